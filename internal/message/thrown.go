package message

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/message/mistake"
)

// Origin is the query or the directive that was running.
// An error that no clause of the user's is to blame for is placed there.
type Origin struct {
	File     string
	Sentence *syntax.Sentence // may be nil
}

// Place is where the origin starts.
func (o Origin) Place() Place {
	if o.Sentence == nil {
		return Place{}
	}
	return Place{o.File, o.Sentence.Layout.Pos}
}

// Thrown describes an error that nothing caught.
func (r *Reporter) Thrown(e *machine.Error, origin Origin) Message {
	msg := Message{Place: origin.Place()}
	msg.Culprit, msg.Text, msg.Hint = r.Words(e.Ball)
	if e.Entry != nil {
		msg.Culprit = r.show(e.Entry.Indicator())
	}

	var written term.Term // the goal to blame, as it was written
	var names map[*term.Var]string
	if len(e.Stack) > 0 {
		g := e.Stack[0]
		written, names = SourceOf(r.m, g)
		if g.Clause.Source != nil {
			msg.Place = Place{g.Clause.Source.File, g.Pos}
		}
		msg.Stack = r.stack(e.Stack)
	} else if s := origin.Sentence; s != nil {
		written, names = s.Term, NamesIn(s)
		if layout := r.findGoal(s.Term, s.Layout, blamed(r.m, e)); layout != nil {
			msg.Pos = layout.Pos
		}
	}
	_, _, cause, _ := split(e.Ball) // a builtin that gives one knows better what it lacks
	if e.Call != nil && written != nil && cause == "" {
		r.nameUnbound(&msg, e.Call, written, names)
	}
	r.refine(&msg, e, origin)
	if written != nil {
		r.blameWriting(&msg, e, written, names)
		r.explainDot(&msg, e, written, names)
	}
	return msg
}

// refine replaces a hint that comes of the ball alone, where the place of the error tells more.
func (r *Reporter) refine(msg *Message, e *machine.Error, origin Origin) {
	formal, _, message, ok := split(e.Ball)
	if !ok {
		return
	}
	kind, args, _ := term.Callable(formal)
	about := func(what string) bool { return len(args) > 0 && term.Is(args[0], term.NewAtom(what)) }
	switch kind.String() {
	case "resource_error":
		if about("memory") {
			r.explainMemory(msg, r.m.ShortageOf(message), origin)
		}
	case "existence_error":
		isNonterminal := len(e.Stack) > 0 && IsGrammarRule(e.Stack[0].Clause) && takesLists(e.Stack[0])
		if about("procedure") && len(args) == 2 && isNonterminal {
			_, msg.Hint = r.unknownProcedure(args[1], true)
		}
	case "permission_error":
		if about("modify") && len(e.Stack) == 0 && origin.Sentence != nil {
			msg.Hint = cmp.Or(r.CutOff(origin.File, origin.Sentence), msg.Hint)
		}
	case "instantiation_error":
		isConstrained := e.Call != nil && len(term.AttributedVariables(e.Call)) > 0
		if isConstrained && message == "" && isArithmetic(e.Call) {
			msg.Hint = "the variable has constraints and no value yet: label it first, or use #= " +
				"and its kin in place of is/2 and <"
		} else if e.Call != nil && len(e.Stack) > 0 {
			msg.Hint = cmp.Or(r.unboundHint(e.Stack, e.Call, origin), msg.Hint)
		}
	}
}

// explainMemory names the loop that has filled the memory, or takes back the guess that there is one.
func (r *Reporter) explainMemory(msg *Message, shortage machine.Shortage, origin Origin) {
	loop, found := r.loopIn(origin)
	switch {
	case !found:
	case !loop.Absent:
		msg.Hint, msg.Stack = loop.Hint, loop.Evidence
	case shortage.Blame.Endless:
		shortage.Blame.Endless = false
		msg.Text, msg.Hint = shortage.String(), r.memoryHint(shortage)
	}
}

// takesLists reports whether a goal of a grammar rule stands outside braces.
func takesLists(g *machine.Goal) bool {
	if len(g.Args) < 2 {
		return false
	}
	input, isSlot := g.Args[len(g.Args)-2].(term.Slot)
	return isSlot && isAddedList(g.Clause, input)
}

// NamesIn returns the names of the variables of a sentence.
func NamesIn(s *syntax.Sentence) map[*term.Var]string {
	names := map[*term.Var]string{}
	for _, name := range s.Names {
		names[name.Var] = name.Text
	}
	return names
}

// SourceOf returns a call in a clause as it was written, and the names of its variables.
func SourceOf(m *machine.Machine, g *machine.Goal) (term.Term, map[*term.Var]string) {
	slots := make([]term.Term, g.Clause.Vars)
	goal := m.Instantiate(g.Term, slots)
	names := g.Clause.NamesOf(slots)
	for _, v := range term.Variables(goal) {
		if names[v] == "" {
			names[v] = "_"
		}
	}
	return goal, names
}

func (r *Reporter) stack(goals []*machine.Goal) []string {
	const shown = 6
	var lines []string
	for i, g := range goals {
		if i > 0 && g == goals[i-1] {
			if again := " (and again, recursively)"; recurses(g) && !strings.HasSuffix(lines[len(lines)-1], again) {
				lines[len(lines)-1] += again
			}
			continue
		}
		if len(lines) == shown {
			return append(lines, "...")
		}
		where := "(asserted)"
		if source := g.Clause.Source; source != nil {
			where = fmt.Sprintf("at %s:%d", source.File, g.Pos.Line)
		}
		goal, names := SourceOf(r.m, g)
		style := syntax.Style{Quoted: true, Spacing: true, MaxDepth: 8, Names: names}
		text := g.Clause.Proc.Scope.Syntax().Format(goal, style)
		lines = append(lines, fmt.Sprintf("in %s %s: %s", r.show(g.Clause.Proc.Indicator()), where, text))
	}
	return lines
}

// recurses reports whether g, which is on the stack twice in a row, has called its own clause. A goal that calls
// others, such as findall/3, is there twice without that: once as the running goal, and once as their caller.
func recurses(g *machine.Goal) bool { return g.Proc != nil && g.Proc.Target() == g.Clause.Proc }

// blamed returns a test for the goal that raised e, as far as the ball tells.
func blamed(m *machine.Machine, e *machine.Error) func(term.Term) bool {
	var indicator term.Term
	if formal, where, _, ok := split(e.Ball); ok {
		indicator = where
		if name, args, _ := term.Callable(formal); name.String() == "existence_error" && len(args) == 2 &&
			term.Is(args[0], term.NewAtom("procedure")) {
			indicator = m.Unqualified(args[1])
		}
	}
	return func(t term.Term) bool {
		name, args, ok := term.Callable(t)
		isNamed := ok && indicator != nil && term.Compare(term.Indicator(name, len(args)), indicator) == 0
		return isNamed && (e.Call == nil || fits(t, e.Call))
	}
}

// find returns the first part of t that passes the test, or nil.
func find(t term.Term, test func(term.Term) bool) term.Term {
	if test(t) {
		return t
	}
	if s, ok := t.(*term.Struct); ok && !s.Is(term.ListCell, 2) {
		for _, arg := range s.Args {
			if found := find(arg, test); found != nil {
				return found
			}
		}
	}
	return nil
}

// findGoal returns the layout of the first goal in t that passes the test. A term that is only data is passed over.
func (r *Reporter) findGoal(t term.Term, layout *syntax.Layout, test func(term.Term) bool) *syntax.Layout {
	name, args, _ := term.Callable(t)
	if test(t) || layout == nil {
		return layout
	}
	if len(args) == 0 || len(args) > machine.MaxArity {
		return nil
	}
	p := r.m.User.Lookup(name, len(args))
	for i, arg := range args {
		isControl := machine.IsControl(name, len(args)) || IsNamed(t, ":-", "?-", ":")
		if isControl || p.Calls(i).Form != machine.NotCalled {
			if found := r.findGoal(arg, machine.Child(layout, i), test); found != nil {
				return found
			}
		}
	}
	return nil
}

// fits reports whether call can be an instance of the written goal.
func fits(written, call term.Term) bool {
	return align(written, call, func(*term.Var, term.Term) {})
}

// align pairs the variables of a written goal with their values in a call of it.
func align(written, value term.Term, pair func(*term.Var, term.Term)) bool {
	switch w := written.(type) {
	case *term.Var:
		pair(w, value)
		return true
	case *term.Struct:
		values, ok := term.Match(value, w.Functor(), len(w.Args))
		for i := 0; ok && i < len(values); i++ {
			ok = align(w.Args[i], values[i], pair)
		}
		return ok
	}
	return term.Compare(written, value) == 0
}

// nameUnbound rewords an instantiation error so that it names the variable.
func (r *Reporter) nameUnbound(msg *Message, call, written term.Term, names map[*term.Var]string) {
	goal := find(written, func(t term.Term) bool {
		_, isGoal := t.(*term.Struct)
		return isGoal && fits(t, call)
	})
	if goal == nil {
		return
	}
	p, values := r.m.Resolve(call)
	args := goal.(*term.Struct).Args
	unbound := unboundIn(args, values, names, p.Target().IsInput)
	if len(unbound) == 0 {
		unbound = unboundIn(args, values, names, func(int) bool { return true })
	}
	if len(unbound) == 0 {
		return
	}
	verb := "is"
	if len(unbound) > 1 {
		verb = "are"
	}
	msg.Culprit = ""
	msg.Text = fmt.Sprintf("%s %s unbound, and %s needs a value there",
		Enumerate(unbound, "and"), verb, r.show(p.Indicator()))
	msg.Hint = "goals run from left to right: an earlier goal, or the caller, must bind it; check the spelling too"
}

// unboundIn names the variables, in the written arguments that are picked, that have no whole value.
func unboundIn(written, values []term.Term, names map[*term.Var]string, picked func(i int) bool) (unbound []string) {
	note := func(v *term.Var, value term.Term) {
		name := cmp.Or(names[v], "_")
		if !term.IsVar(value) {
			name = "part of " + name
		}
		if !term.Ground(value) && !slices.Contains(unbound, name) {
			unbound = append(unbound, name)
		}
	}
	for i, arg := range written {
		if picked(i) {
			align(arg, values[i], note)
		}
	}
	return unbound
}

// Enumerate joins items as a sentence does: a, b and c.
func Enumerate(items []string, conjunction string) string {
	return mistake.Enumerate(items, conjunction)
}
