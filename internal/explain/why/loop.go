package why

import (
	"strings"

	"chessprolog/internal/engine/term"
	"chessprolog/internal/explain/ports"
	"chessprolog/internal/explain/tree"
	"chessprolog/internal/explain/why/run"
	"chessprolog/internal/message"
)

// loop says where a search was given up, and shows what it was doing.
func (r *report) loop() {
	l, asked, after := r.Loop, r.Asked.Text(r.M), ""
	if r.Found > 0 {
		after = " after " + message.Count(r.Found, "answer")
	}
	switch {
	case l.Certain:
		r.say("%s never ends%s.", asked, after)
	case l.TooDeep:
		r.say("%s goes on%s until the calls are nested %d deep, where why/1 gives up.", asked, after, r.Depth)
	default:
		r.say("%s goes on%s for %d calls, where why/1 gives up.", asked, after, min(r.Made, r.Calls))
	}
	switch l.Shape {
	case run.Repeats:
		r.repeats(l.Cycle)
	case run.Constrained:
		r.addCycleCall(r.say("This call leads to one like it, with other constraints:"), l.Cycle.First)
	case run.Nests:
		r.nests(l.Cycle)
	case run.Generates:
		r.generates()
	case run.Busy:
		r.busy()
	}
}

func (r *report) repeats(c *run.Cycle) {
	calls := r.say("This call leads to the same call again:")
	r.addCycleCall(calls, c.First)
	for _, l := range c.Links {
		r.addCycleCall(calls, l.Call)
	}
	calls.Elide(3, 2, "calls")
	r.failureSlice(c)
	r.cycleInData(c)
}

func (r *report) nests(c *run.Cycle) {
	const shown = 5
	calls := r.say("The calls start:")
	for _, call := range c.Levels[:shown] {
		r.addCycleCall(calls, call)
	}
	calls.Add(tree.Remark, "...")
	switch {
	case r.Loop.MayEnd:
		r.say("They may be on their way to an end, and only long.")
	case r.HadEffects && run.HasBaseCase(c.Procs()...): // an effect may yet lead to it
	default:
		r.failureSlice(c)
		r.cycleInData(c)
	}
}

func (r *report) generates() {
	l := r.Loop
	r.addCall(r.say("This call gives answers without end:"), l.Generator)
	if l.Refusing != nil {
		r.addCall(r.say("This goal refuses them, and so asks for the next:"), l.Refusing)
	}
	if l.Cycle != nil {
		r.failureSlice(l.Cycle)
	}
	if l.MayEnd {
		r.say("The answers are coming closer to passing it, so the search may only be long.")
	}
}

func (r *report) busy() {
	const most = 4
	path := r.Loop.Path
	if len(path) == 0 {
		return
	}
	list := r.say("It was last in:")
	for _, call := range path[:min(most, len(path))] {
		r.addCall(list, call)
	}
}

// addCycleCall shows a call, and that of a grammar rule with its input.
func (r *report) addCycleCall(under *tree.Node, call *run.Call) {
	goal, names := call.Called.Instance(r.M)
	text := ports.Write(r.M, goal, names)
	if _, args, _ := term.Callable(goal); r.Loop.Cycle.IsGrammar() && len(args) >= 2 {
		text = ports.Write(r.M, withoutLists(goal), names) + " on " + ports.Write(r.M, args[len(args)-2], names)
	}
	addGoal(under, text, call.Site)
}

func (r *report) cycleInData(c *run.Cycle) {
	if !r.InData(c) {
		return
	}
	data := r.say("The data goes round in a cycle:")
	for _, l := range c.Lookups() {
		addLine(data, l)
	}
	data.Elide(6, 2, "steps")
}

// failureSlice shows the clauses of the cycle, each as far as the call that goes round.
func (r *report) failureSlice(c *run.Cycle) {
	const most = 6
	slice := r.say("This much of the program loops by itself:")
	for _, l := range c.Links {
		in, written := r.Origin(l.Call)
		if in.Clause == nil {
			continue
		}
		if text := ports.PlaceOf(in.Clause) + ": " + r.clauseUpTo(in, written); !hasChild(slice, text) {
			slice.Add(tree.Goal, text).Of(in.Clause)
		}
	}
	slice.Elide(most, 0, "clauses")
}

// clauseUpTo writes a clause as far as the goal that holds last, which may be nil.
func (r *report) clauseUpTo(in *run.Source, last term.Term) string {
	neck, end := " :- ", "."
	if in.IsNonterminal(in.Head) {
		neck = " --> "
	}
	isOther := func(part term.Term) bool { return term.Compare(part, last) != 0 }
	var parts []string
	goals := message.Conjuncts(in.Body)
	for i, goal := range goals {
		if text := r.goalAsWritten(in, goal); text != "[]" {
			parts = append(parts, text)
		}
		if last != nil && i < len(goals)-1 && !term.Walk(goal, isOther) {
			end = ", ..."
			break
		}
	}
	return in.Show(in.Head) + neck + strings.Join(parts, ", ") + end
}

// goalAsWritten undoes the translation of a grammar rule.
func (r *report) goalAsWritten(in *run.Source, goal term.Term) string {
	text := ports.WriteWithin(r.M, goal, message.WithBlanks(goal, in.Names), ports.Argument)
	if !in.IsNonterminal(in.Head) {
		return text
	}
	if sides, ok := term.Match(goal, term.Equals, 2); ok && in.Show(sides[0]) == "_" {
		terminals, _ := term.Prefix(sides[1])
		return in.Show(term.List(terminals...))
	}
	if in.IsNonterminal(goal) {
		return in.Show(goal)
	}
	return "{" + text + "}"
}
