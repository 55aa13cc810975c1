package lint

import (
	"slices"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/message"
)

// This file walks the goals that are given to another goal, as to findall/3 or maplist/2.

// goalArguments walks each argument of g that its predicate calls.
func (w *walk) goalArguments(g phrase, in setting) {
	k := keyOf(g.term)
	in.tested = true
	for i := range k.arity {
		arg := g.arg(i)
		if _, _, callable := term.Callable(arg.term); !callable {
			continue
		}
		how, inner := in.module.calls(k, i), in
		if how.Form == machine.NotCalled {
			continue
		}
		inner.caught = in.caught || catches(g, i)
		w.apart(func() {
			w.seeShared(arg.term)
			w.argument(g, arg, how, inner)
		})
	}
}

// catches reports whether g provides for the errors of its argument i.
func catches(g phrase, i int) bool {
	switch keyOf(g.term).String() {
	case "catch/3", "catch_with_backtrace/3":
		return i == 0
	case "on_exception/3":
		return i == 1
	}
	return false
}

// seeShared takes each variable of a goal that the clause also has elsewhere to be bound.
// Nothing says when the goal is called: that may be after the other arguments, or, as with freeze/2, much later.
func (w *walk) seeShared(goal term.Term) {
	if w.uses == nil {
		w.uses = countVariables(w.cl.body.term)
	}
	for v, inside := range countVariables(goal) {
		if w.uses[v] > inside {
			w.see(v)
		}
	}
}

func countVariables(t term.Term) map[*term.Var]int {
	counts := map[*term.Var]int{}
	term.Walk(t, func(part term.Term) bool {
		if v, ok := part.(*term.Var); ok {
			counts[v]++
		}
		return true
	})
	return counts
}

func (w *walk) argument(g, arg phrase, how machine.GoalArgument, in setting) {
	switch {
	case how.Form == machine.GrammarBody:
		input := w.newList(w.cl)
		w.see(input)
		w.goal(w.translate(w.cl, arg, input, w.newList(w.cl)), in)
	case how.Form == machine.GoalList:
		for ; arg.is(term.ListCell, 2); arg = arg.arg(1) {
			w.goal(arg.arg(0), in)
		}
	case how.Extra == machine.UnknownExtra:
		w.lambda(g, arg, in)
	default:
		w.closure(arg, how.Extra, in)
	}
}

// lambda walks the goal of a lambda, or of apply/2, whose other arguments say how many it is called with.
func (w *walk) lambda(g, goal phrase, in setting) {
	k := keyOf(g.term)
	switch k.name.String() {
	case "apply":
		if list := g.arg(1).term; term.IsList(list) {
			w.closure(goal, len(term.MustList(list)), in)
		}
	case "/":
		w.closure(goal, k.arity-2, in)
	case ">>":
		parameters := g.arg(0)
		if parameters.is(term.Slash, 2) {
			parameters = parameters.arg(1)
		}
		if term.IsList(parameters.term) {
			w.closure(goal, k.arity-2-len(term.MustList(parameters.term)), in)
		}
	case `\`:
		extra := k.arity - 1
		for ; extra > 0 && goal.is(term.Caret, 2); extra-- {
			w.see(goal.arg(0).term)
			goal = goal.arg(1)
		}
		w.closure(goal, extra, in)
	}
}

// closure walks a goal that is called with more arguments, which may have any value.
func (w *walk) closure(g phrase, extra int, in setting) {
	in.module, g = w.unqualify(in.module, g)
	name, args, callable := term.Callable(g.term)
	if !callable || extra < 0 || g.is(term.Colon, 2) {
		return
	}
	if extra > 0 {
		args = slices.Clone(args)
		for range extra {
			v := w.m.NewVar()
			w.see(v)
			args = append(args, v)
		}
		g.term = term.Apply(name, args)
	}
	w.goal(g, in)
}

// calls says how the predicate k, which is defined, calls its argument i.
func (m *module) calls(k key, i int) machine.GoalArgument {
	proc := m.lookup(k)
	if own := m.find(k); own != nil && proc.Meta == nil {
		for len(own.calls) <= i {
			own.calls = append(own.calls, m.checker.inferCalls(own, len(own.calls)))
		}
		return own.calls[i]
	}
	return proc.Calls(i)
}

// inferCalls is for a predicate without meta_predicate/1, as a student writes one. It calls argument i if some clause
// does, and no clause looks at that argument first, as an interpreter would.
func (c *Checker) inferCalls(p *predicate, i int) (how machine.GoalArgument) {
	const mostClauses = 20
	if len(p.clauses) > mostClauses || !c.isFixed(p) || p.module.scope != c.m.User {
		return how
	}
	for _, cl := range p.clauses {
		v := cl.rule().Args()[i]
		if !term.IsVar(v) || message.Occurrences(v, cl.head.term) > 1 {
			return machine.GoalArgument{}
		}
		goals := cl.body.conjuncts()
		first := slices.IndexFunc(goals, func(g phrase) bool { return message.Occurrences(v, g.term) > 0 })
		if first < 0 || (keyOf(goals[first].term) == p.key && goals[first].arg(i).term == v) {
			continue
		}
		use := cl.module.useOf(v, goals[first])
		disagrees := how.Form != machine.NotCalled && use != how
		if use.Form == machine.NotCalled || disagrees {
			return machine.GoalArgument{}
		}
		how = use
	}
	return how
}

// useOf says how g calls the variable v, if that is the first thing that g does with it.
func (m *module) useOf(v term.Term, g phrase) machine.GoalArgument {
	if g.term == v {
		return machine.GoalArgument{Form: machine.Closure}
	}
	k := keyOf(g.term)
	for i := range k.arity {
		if message.Occurrences(v, g.arg(i).term) == 0 {
			continue
		}
		if machine.IsControl(k.name, k.arity) {
			return m.useOf(v, g.arg(i))
		}
		proc := m.lookup(k)
		if proc == nil || catches(g, i) {
			break
		}
		how := proc.Calls(i)
		if how.IsGoal() {
			return m.useOf(v, g.arg(i))
		}
		if g.arg(i).term == v && how.Extra != machine.UnknownExtra {
			return how
		}
		break
	}
	return machine.GoalArgument{}
}
