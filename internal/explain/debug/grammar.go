package debug

import (
	"fmt"
	"slices"
	"strings"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/message"
)

// parse is how far a grammar has read. What it expected there says more than the deepest failure does.
type parse struct {
	input []term.Term          // of the first grammar rule that was called, up to maxInput items
	cells map[*term.Struct]int // where in the input each of its list cells is
	start *box
	read  int
	stops []parseStop // the failures after reading that much
}

const maxInput = 10_000

// parseStop is a failure in a grammar rule.
type parseStop struct {
	*box
	expected term.Term // the next terminal, or [] for the end of the input; nil if something other than a terminal failed
}

func isGrammar(b *box) bool {
	return b != nil && b.clause != nil && message.IsGrammarRule(b.clause)
}

// isNonterminal reports whether t, the head or a goal of s, has got its last two arguments from the translation of -->.
func (s *source) isNonterminal(t term.Term) bool {
	name, args, _ := term.Callable(t)
	if s.clause == nil || len(args) < 2 || name == term.Equals || name == term.ListCell || !message.IsGrammarRule(s.clause) {
		return false
	}
	rest, ok := term.Deref(args[len(args)-1]).(*term.Var)
	return ok && s.names[rest] == "" && s.Uses(rest) > 1
}

// noteParse records the failure of b, if it is in a grammar rule and no other has read further.
func (e *explainer) noteParse(b *box) {
	const mostStops = 50
	rule := b.parent
	if !isGrammar(rule) || b.site == nil || b.proc != nil && b.proc.Visible() && len(b.record.attempts) > 0 && isGrammar(b) {
		return
	}
	if e.parse.start == nil || e.parse.start.record.done {
		e.parse = startParse(rule)
	}
	read, stop := e.parse.position(b)
	if read > e.parse.read {
		e.parse.read, e.parse.stops = read, nil
	}
	if read == e.parse.read && len(e.parse.stops) < mostStops {
		e.parse.stops = append(e.parse.stops, stop)
	}
}

func startParse(rule *box) parse {
	for isGrammar(rule.parent) {
		rule = rule.parent
	}
	p := parse{start: rule}
	args := rule.goal.(*term.Struct).Args
	if _, generates := rule.called.args()[len(args)-2].(term.Slot); generates {
		return p
	}
	p.cells = map[*term.Struct]int{}
	for rest := term.Deref(args[len(args)-2]); len(p.input) < maxInput; {
		cell, ok := term.Match(rest, term.ListCell, 2)
		if !ok {
			break
		}
		p.cells[rest.(*term.Struct)] = len(p.input)
		p.input, rest = append(p.input, term.Deref(cell[0])), term.Deref(cell[1])
	}
	return p
}

// offset returns how much of the input lies before a list, or -1 if that is not a rest of it.
func (p *parse) offset(list term.Term) int {
	cell, _ := term.Deref(list).(*term.Struct)
	if at, ok := p.cells[cell]; ok {
		return at
	} else if term.Is(list, term.Nil) && p.cells != nil {
		return len(p.input)
	}
	return -1
}

// position returns how much had been read when the goal b of a grammar rule failed.
func (p *parse) position(b *box) (read int, stop parseStop) {
	c, stop, read := b.site.Clause, parseStop{box: b}, -1
	out := c.Args()[len(c.Args())-1]
	for slot := range term.Slot(c.Vars) {
		if slot != out && c.Name(slot) == "" && message.Occurrences(slot, c.Body) > 0 {
			read = max(read, p.offset(b.siteSlots[slot]))
		}
	}
	sides, isEquation := term.Match(b.goal, term.Equals, 2)
	if slot, ok := firstArg(b.site).(term.Slot); !isEquation || !ok || c.Name(slot) != "" {
		if args := b.called.args(); read > 0 && !isGrammar(b) &&
			slices.Contains(args, p.input[read-1]) { // it has refused that item
			read--
		}
		return read, stop
	}
	have, want := sides[0], sides[1]
	if b.site.Args[0] == out {
		have, want = want, have
	}
	for read = p.offset(have); read >= 0; read++ {
		expected, more := term.Match(want, term.ListCell, 2)
		if !more {
			stop.expected = term.Nil
			break
		}
		if read == len(p.input) || !term.IsVar(expected[0]) && term.Compare(expected[0], p.input[read]) != 0 {
			stop.expected = term.List(snap(term.List(expected[0]), maxInput).args()[0])
			break
		}
		want = expected[1]
	}
	return read, stop
}

func firstArg(g *machine.Goal) term.Term {
	if len(g.Args) == 0 {
		return nil
	}
	return g.Args[0]
}

// reportParse explains a failure in the grammar's own terms, and reports whether it is a grammar's.
func (e *explainer) reportParse() bool {
	const most = 8
	p := &e.parse
	if len(p.stops) == 0 || p.start.record.answers > 0 || len(p.input) == maxInput ||
		!slices.ContainsFunc(e.chain(), func(f *failure) bool { return f.proc == p.start.proc }) {
		return false
	}
	read, found := "reads nothing", "the input ends"
	if p.read > 0 {
		read = "reads " + e.items(p.input[:p.read])
	}
	if p.read < len(p.input) {
		found = "finds " + e.items(p.input[p.read:p.read+1])
	}
	list := e.say("At its furthest, %s %s, and then %s. There:", e.nonterminal(p.start), read, found)
	for _, stop := range p.stops {
		text := e.nonterminal(stop.parent) + " " + e.expectation(stop)
		if !slices.ContainsFunc(list.Children, func(n *Node) bool { return n.Text == text }) {
			list.call(text, stop.site).Kind = FailureNode
		}
	}
	list.elide(most, 0, "rules")
	e.reportDisagreement()
	return true
}

// reportDisagreement shows a rule that has the item at which the parse stopped, and that the arguments of the call ruled out.
func (e *explainer) reportDisagreement() {
	p := &e.parse
	for _, stop := range p.stops {
		rule := stop.parent
		goal, known := rule.called.revive(e.m)
		name, args, _ := term.Callable(goal)
		own := len(args) - 2
		rest, _ := term.Prefix(args[own])
		if p.read == len(p.input) || stop.expected == nil || len(rest) == 0 || term.Compare(rest[0], p.input[p.read]) != 0 {
			continue
		}
		for n, r := range e.rulesOf(rule.proc) {
			s := e.sourceOf(rule.proc.Clauses()[n])
			sides, ok := term.Match(message.Conjuncts(r.Body)[0], term.Equals, 2)
			if !ok || firstMisfit(e.m, s.clause, args) >= own {
				continue
			}
			if items, _ := term.Prefix(sides[1]); len(items) == 1 && term.Compare(items[0], p.input[p.read]) == 0 {
				e.say("%s %s would read %s, but the call is %s.", e.show(s, s.Head), s.where(), e.items(items),
					write(e.m, term.Apply(name, args[:own]), known))
				return
			}
		}
	}
}

func (e *explainer) nonterminal(b *box) string {
	return message.Predicate{Name: b.proc.Name, Arity: b.proc.Arity, Grammar: true}.String()
}

func (e *explainer) expectation(stop parseStop) string {
	if items, _ := term.Prefix(stop.expected); len(items) == 1 {
		if _, unbound := items[0].(term.Slot); unbound {
			return "expects one more item"
		}
		return "expects " + e.items(items)
	} else if stop.expected != nil {
		return "is complete, but input is left over"
	}
	s, written := e.origin(stop.box)
	goal, known := stop.called.revive(e.m)
	if name, args, _ := term.Callable(goal); written != nil && s.isNonterminal(written) {
		return fmt.Sprintf("calls %s, which matches no rule", write(e.m, term.Apply(name, args[:len(args)-2]), known))
	}
	return "needs " + write(e.m, goal, known) + ", which fails"
}

// items writes terminals as a grammar would: character codes as text, and anything else as a list.
func (e *explainer) items(items []term.Term) string {
	const most = 12
	prefix, text := "", ""
	if len(items) > most {
		prefix, items = "... ", items[len(items)-most:]
	}
	for _, item := range items {
		code, ok := item.(term.Int)
		if !ok || !e.parse.readsCodes() || !isCode(code) {
			list, known := (&snapshot{goal: term.List(items...), vars: make([]*term.Var, maxInput/10)}).revive(e.m)
			return prefix + write(e.m, list, known)
		}
		text += string(rune(code))
	}
	return prefix + write(e.m, term.String(text), nil)
}

func isCode(t term.Term) bool {
	code, ok := t.(term.Int)
	return ok && (code >= ' ' && code <= 0x10FFFF || strings.ContainsRune("\t\n\r", rune(code)))
}

// readsCodes reports whether the grammar works on character codes, by its input or by what it expects.
func (p *parse) readsCodes() bool {
	other := func(t term.Term) bool { return !isCode(t) }
	return len(p.input) > 0 && !slices.ContainsFunc(p.input, other) || len(p.input) > 0 && !term.IsNumber(p.input[0])
}

// suspectCodes notices a rule that wants character codes where the input has atoms, or the other way round.
func (e *explainer) suspectCodes() bool {
	p := &e.parse
	if p.read >= len(p.input) {
		return false
	}
	startsWith := func(text, code term.Term) bool {
		n, ok := code.(term.Int)
		return ok && isCode(n) && !term.IsNumber(text) && strings.HasPrefix(message.TextOf(text), string(rune(n)))
	}
	for _, stop := range p.stops {
		items, _ := term.Prefix(stop.expected)
		switch found := p.input[p.read]; {
		case len(items) != 1:
		case startsWith(found, items[0]):
			return e.hint("text_type", stop.site.Clause,
				"text in double quotes in the rule at %s stands for character codes, but the input has %s: write "+
					"[%[2]s] in the rule, or give it codes, made with atom_codes/2 or `back quotes`",
				placeOf(stop.site.Clause), write(e.m, found, nil))
		case startsWith(items[0], found):
			return e.hint("text_type", stop.site.Clause,
				"the input is character codes, but the rule at %s wants %s: write \"%s\" in the rule",
				placeOf(stop.site.Clause), e.items(items), message.TextOf(items[0]))
		}
	}
	return false
}
