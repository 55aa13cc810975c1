package clpfd

import (
	"math/rand/v2"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/lib/fd"
)

// labeling is a call of labeling/2.
//
// The search runs in the solver, behind a single Prolog choice point, and Prolog's variables are bound only
// at a solution. If it fixes a variable that has goals frozen on it, it pauses to let them run, and a new
// search goes on from there.
type labeling struct {
	*store
	strategy fd.Strategy
	vars     []*fd.Var
	costs    []*fd.Var // what min(Expr) and max(Expr) ask to be low, the most important first
	count    term.Term // of upto_in(Count)
	self     *machine.Proc
}

func label(m *machine.Machine, args []term.Term) *machine.Step {
	return startLabeling(m, term.Nil, args[0])
}

func labelWithOptions(m *machine.Machine, args []term.Term) *machine.Step {
	return startLabeling(m, args[0], args[1])
}

func indomain(m *machine.Machine, args []term.Term) *machine.Step {
	return startLabeling(m, term.Nil, term.List(args[0]))
}

func startLabeling(m *machine.Machine, options, list term.Term) *machine.Step {
	l := &labeling{store: storeOf(m), self: m.Running()}
	l.strategy.Urgent = hasOtherGoals
	items := term.MustList(options)
	start := l.open(nil)
	l.vars = l.variables(list)
	if !l.Propagate() {
		return m.Fail()
	}
	for _, v := range l.vars {
		if !v.Finite() {
			panic(term.InstantiationError().
				Because("a variable has infinitely many values; give it bounds, as in X in 1..8"))
		}
	}
	l.readOptions(items, options)
	return l.then(l.close(start), func() *machine.Step { return l.optimise(l.costs) })
}

func hasOtherGoals(v *fd.Var) bool {
	owner, ok := v.Owner.(*variable)
	if !ok {
		return v.Owner != nil
	}
	attributes := owner.prolog.Attributes()
	return attributes != nil && attributes.Next != nil
}

func (l *labeling) readOptions(items []term.Term, options term.Term) {
	chosen := map[string]term.Term{}
	for _, option := range items {
		kind := l.readOption(option)
		switch earlier := chosen[kind]; {
		case kind == "" || earlier == nil:
			chosen[kind] = option
		case term.Compare(earlier, option) == 0:
			panic(term.DomainError("nonrepeating_labeling_options", options))
		default:
			panic(term.DomainError("consistent_labeling_options", options))
		}
	}
}

// readOption returns the kind of the option, if only one of that kind is allowed.
func (l *labeling) readOption(option term.Term) (kind string) {
	if term.IsVar(option) {
		panic(term.InstantiationError())
	}
	atom, args, _ := term.Callable(option)
	name, s := atom.String(), &l.strategy
	if len(args) > 0 {
		name += "()"
	}
	selections := map[string]fd.Selection{
		"leftmost": fd.Leftmost, "ff": fd.FirstFail, "ffc": fd.MostConstrained,
		"min": fd.LowestMin, "max": fd.HighestMax, "random_variable()": fd.RandomVariable,
	}
	orders := map[string]fd.Order{"up": fd.Up, "down": fd.Down, "random_value()": fd.RandomValue}
	branchings := map[string]fd.Branching{"step": fd.Step, "enum": fd.Enum, "bisect": fd.Bisect}
	if selection, ok := selections[name]; ok {
		s.Selection, kind = selection, "selection"
	} else if order, ok := orders[name]; ok {
		s.Order, kind = order, "order"
	} else if branching, ok := branchings[name]; ok {
		s.Branching, kind = branching, "branching"
	}
	switch {
	case len(args) > 1:
	case kind != "":
		if len(args) == 1 {
			s.Random = rand.New(rand.NewPCG(uint64(term.MustInt(args[0])), 0))
		}
		return kind
	case name == "min()" || name == "max()":
		r, sign := reader{store: l.store}, fd.Of(1)
		if name == "max()" {
			sign = fd.Of(-1)
		}
		l.costs = append(l.costs, l.value(r.sum(args[0]).times(sign)))
		return ""
	case name == "upto_in" || name == "upto_in()":
		s.Skip = func(v *fd.Var) bool { return v.Root().Degree() == 0 }
		if len(args) == 1 {
			l.count = args[0]
		}
		return "consistency"
	case name == "upto_ground":
		return "consistency"
	}
	panic(term.DomainError("labeling_option", option))
}

// then runs the goals that have been woken, and next after them.
func (l *labeling) then(ok bool, next func() *machine.Step) *machine.Step {
	switch {
	case !ok:
		return l.m.Fail()
	case !l.m.Woken():
		return next()
	}
	l.m.OnExit(next)
	return l.m.Succeed()
}

// optimise gives the solutions in order of their costs. It finds the lowest by branch and bound,
// gives those that have it, and then starts again without it.
func (l *labeling) optimise(costs []*fd.Var) *machine.Step {
	if len(costs) == 0 {
		return l.search(&l.strategy)
	}
	m, goal := l.m, &fd.Objective{Cost: costs[0], Best: fd.Sup}
	narrow := func(change func(*fd.Var, fd.Int) bool, rest []*fd.Var) *machine.Step {
		start := l.open(nil)
		change(goal.Cost, goal.Best)
		return l.then(l.close(start), func() *machine.Step { return l.optimise(rest) })
	}
	m.Otherwise(func() *machine.Step {
		if goal.Best == fd.Sup {
			return m.Fail()
		}
		m.Otherwise(func() *machine.Step { return narrow(l.Remove, costs) })
		return narrow(l.Assign, costs[1:])
	})
	m.OnExit(func() *machine.Step {
		m.Blame(l.self)
		if !goal.Cost.Fixed() {
			panic(term.InstantiationError().
				Because("the Expr of min(Expr) or max(Expr) has a variable that is not labelled"))
		}
		if goal.Cost.Min().Cmp(goal.Best) < 0 {
			goal.Best = goal.Cost.Min()
		}
		return m.Fail()
	})
	bounded := l.strategy
	bounded.Goal, bounded.Skip = goal, nil
	return l.search(&bounded)
}

func (l *labeling) search(strategy *fd.Strategy) *machine.Step {
	m, start, search := l.m, l.open(nil), l.NewSearch(l.vars, strategy)
	next := machine.Then(func() *machine.Step {
		m.Blame(l.self)
		outcome := search.Next()
		if !search.More() {
			m.PopChoice()
		}
		switch {
		case outcome == fd.Exhausted || !l.publish(start):
			return m.Fail()
		case outcome == fd.Paused:
			return l.then(true, func() *machine.Step { return l.search(strategy) })
		}
		return m.Proceed(l.count == nil || strategy.Skip == nil || m.Unify(l.count, integerTerm(l.combinations())))
	})
	m.PushChoice(next)
	return next
}

// combinations counts the ways to give values to the variables that were skipped.
func (l *labeling) combinations() fd.Int {
	count, seen := fd.Of(1), map[*fd.Var]bool{}
	for _, v := range l.vars {
		v = v.Root()
		if !seen[v] {
			count, seen[v] = count.Mul(v.Size()), true
		}
	}
	return count
}
