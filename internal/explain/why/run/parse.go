package run

import (
	"slices"
	"strings"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/explain/ports"
	"chessprolog/internal/message"
)

// Parse is how far a grammar has read. What it expected there says more than the deepest failure does.
type Parse struct {
	// Start is the first grammar rule that was called, and Input what that was given.
	Start *Call
	Input []term.Term
	// Read counts the items before the furthest failure, and Stops has the failures there.
	Read  int
	Stops []ParseStop

	offsets map[*term.Struct]int // where in the input each of its list cells is; nil if the grammar generates
}

const maxInput = 10_000

// ParseStop is a failure in a grammar rule.
type ParseStop struct {
	*Call
	// Expected is the terminal that was wanted, as a part of a snapshot. It is nil if something else failed.
	Expected term.Term
	// LeftOver says that the end of the input was wanted.
	LeftOver bool
}

// IsGrammar reports whether the call, which may be nil, is running a grammar rule.
func (c *Call) IsGrammar() bool {
	return c != nil && c.Clause != nil && message.IsGrammarRule(c.Clause)
}

// failedParse returns the parse, if that is what has made the query fail.
func (r *recorder) failedParse() *Parse {
	p := &r.parse
	if len(p.Stops) == 0 || p.Start.Answers > 0 || len(p.Input) == maxInput {
		return nil
	}
	if !slices.ContainsFunc(r.Failures, func(f *Failure) bool { return f.Proc == p.Start.Proc }) {
		return nil
	}
	return p
}

// note records the failure of c, if it is in a grammar rule and no other has read further.
func (p *Parse) note(c *Call) {
	const mostStops = 50
	failedInside := c.IsUsers() && len(c.attempts) > 0 && c.IsGrammar() // and so has been noted there
	if !c.Caller.IsGrammar() || c.Site == nil || failedInside {
		return
	}
	if p.Start == nil || p.Start.done {
		*p = startParse(c.Caller)
	}
	read, stop := p.position(c)
	if read > p.Read {
		p.Read, p.Stops = read, nil
	}
	if read == p.Read && len(p.Stops) < mostStops {
		p.Stops = append(p.Stops, stop)
	}
}

func startParse(rule *Call) Parse {
	for rule.Caller.IsGrammar() {
		rule = rule.Caller
	}
	p := Parse{Start: rule}
	input := rule.Proc.Arity - 2
	if ports.IsSlot(rule.Called.Args()[input]) {
		return p
	}
	p.offsets = map[*term.Struct]int{}
	rest := term.Deref(rule.Args()[input])
	for len(p.Input) < maxInput {
		cell, ok := term.Match(rest, term.ListCell, 2)
		if !ok {
			break
		}
		p.offsets[rest.(*term.Struct)] = len(p.Input)
		p.Input = append(p.Input, term.Deref(cell[0]))
		rest = term.Deref(cell[1])
	}
	return p
}

// offset returns how much of the input lies before a list, or -1 if that is not a rest of it.
func (p *Parse) offset(list term.Term) int {
	cell, _ := term.Deref(list).(*term.Struct)
	if at, ok := p.offsets[cell]; ok {
		return at
	}
	if term.Is(list, term.Nil) && p.offsets != nil {
		return len(p.Input)
	}
	return -1
}

// position returns how much had been read when c, a goal of a grammar rule, failed.
func (p *Parse) position(c *Call) (read int, stop ParseStop) {
	rule := c.Site.Clause
	output := rule.Args()[len(rule.Args())-1]
	if readsTerminals(c.Site) {
		have, want := c.Args()[0], c.Args()[1]
		if c.Site.Args[0] == output {
			have, want = want, have
		}
		return p.firstMismatch(c, have, want)
	}
	read = -1
	for slot := range term.Slot(rule.Vars) {
		isRest := slot != output && rule.Name(slot) == "" && message.Occurrences(slot, rule.Body) > 0
		if isRest {
			read = max(read, p.offset(c.SiteSlots[slot]))
		}
	}
	refusedLastItem := read > 0 && !c.IsGrammar() && slices.Contains(c.Called.Args(), p.Input[read-1])
	if refusedLastItem {
		read--
	}
	return read, ParseStop{Call: c}
}

// readsTerminals reports whether g is an equation that the translation has made, which has no name on its left.
func readsTerminals(g *machine.Goal) bool {
	sides, isEquation := term.Match(g.Term, term.Equals, 2)
	if !isEquation {
		return false
	}
	slot, isSlot := sides[0].(term.Slot)
	return isSlot && g.Clause.Name(slot) == ""
}

// firstMismatch compares the rest of the input with the terminals that c wants.
func (p *Parse) firstMismatch(c *Call, have, want term.Term) (read int, stop ParseStop) {
	stop.Call = c
	for read = p.offset(have); read >= 0; read++ {
		cell, more := term.Match(want, term.ListCell, 2)
		if !more {
			stop.LeftOver = true
			break
		}
		terminal := cell[0]
		if read == len(p.Input) || (!term.IsVar(terminal) && term.Compare(terminal, p.Input[read]) != 0) {
			stop.Expected = ports.Snap(term.List(terminal), maxInput).Args()[0]
			break
		}
		want = cell[1]
	}
	return read, stop
}

// Next returns the item at which the parse has stopped, or nil at the end of the input.
func (p *Parse) Next() term.Term {
	if p.Read >= len(p.Input) {
		return nil
	}
	return p.Input[p.Read]
}

// Show writes terminals as a grammar would: character codes as text, and anything else as a list.
func (p *Parse) Show(m *machine.Machine, items ...term.Term) string {
	const most = 12
	prefix := ""
	if len(items) > most {
		prefix, items = "... ", items[len(items)-most:]
	}
	if p.hasCodes() && areCodes(items) {
		var text strings.Builder
		for _, code := range items {
			text.WriteRune(rune(code.(term.Int)))
		}
		return prefix + ports.Write(m, term.String(text.String()), nil)
	}
	blanks := ports.Snapshot{Goal: term.List(items...), Vars: make([]*term.Var, maxInput)}
	list, names := blanks.Instance(m)
	return prefix + ports.Write(m, list, names)
}

// hasCodes reports whether an integer in this parse stands for a character, as it does unless the input is numbers.
func (p *Parse) hasCodes() bool {
	return len(p.Input) > 0 && (areCodes(p.Input) || !term.IsNumber(p.Input[0]))
}

func areCodes(items []term.Term) bool {
	return !slices.ContainsFunc(items, func(item term.Term) bool { return !IsCode(item) })
}

// IsCode reports whether t is the code of a character that text may hold.
func IsCode(t term.Term) bool {
	code, ok := t.(term.Int)
	isLayout := code == '\t' || code == '\n' || code == '\r'
	inRange := ' ' <= code && code <= 0x10FFFF
	return ok && (inRange || isLayout)
}

// Nonterminal returns Name//Arity for a call of a grammar rule.
func (c *Call) Nonterminal() string {
	return message.Predicate{Name: c.Proc.Name, Arity: c.Proc.Arity, Grammar: true}.String()
}
