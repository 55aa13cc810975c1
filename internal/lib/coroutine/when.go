package coroutine

import (
	"cmp"
	"slices"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

// A goal of when/2 waits as the record when(Done, Condition, Goal, Shown), on each variable whose binding could matter.
// Condition is what is still to be tested, and Shown what an answer shows of it.

var (
	atomWhen      = term.NewAtom("when")
	atomNonvar    = term.NewAtom("nonvar")
	atomGround    = term.NewAtom("ground")
	atomAllGround = term.NewAtom("all_ground")
	atomDecidable = term.NewAtom("?=")
	whenSolver    = machine.Solver{Unify: recheckConditions, Goals: whenGoals}
)

func when(m *machine.Machine, args []term.Term) *machine.Step {
	if !isCondition(m, args[0], 0) {
		panic(term.DomainError("when_condition", args[0]))
	}
	m.DefineSolver(atomWhen, &whenSolver)
	await(m, args[0], args[1], args[0])
	return m.Succeed()
}

func isCondition(m *machine.Machine, t term.Term, depth int) bool {
	m.Poll()
	if depth > term.MaxDepth {
		panic(term.TooDeep())
	}
	if term.IsVar(t) {
		panic(term.InstantiationError())
	}
	switch name, parts, _ := term.Callable(t); name {
	case atomNonvar, atomGround:
		return len(parts) == 1
	case term.Comma, term.Semicolon:
		return len(parts) == 2 && isCondition(m, parts[0], depth+1) && isCondition(m, parts[1], depth+1)
	default:
		return name == atomDecidable && len(parts) == 2
	}
}

func await(m *machine.Machine, condition, goal, shown term.Term) {
	left := remaining(m, condition)
	if left == nil {
		m.Schedule(goal)
		return
	}
	left, triggers := watch(m, left)
	record := term.New(atomWhen, m.NewVar(), left, goal, shown)
	for _, v := range triggers {
		wait(m, v, atomWhen, record)
	}
}

// remaining returns the part of a condition that does not hold yet, or nil.
func remaining(m *machine.Machine, condition term.Term) term.Term {
	m.Poll()
	name, parts := term.MustCallable(condition)
	switch name {
	case atomNonvar:
		if term.IsVar(parts[0]) {
			return condition
		}
	case atomGround:
		return unground(term.List(parts[0]))
	case atomAllGround:
		return unground(parts[0])
	case atomDecidable:
		if bindings, _ := m.Unifier(parts[0], parts[1]); len(bindings) > 0 {
			return condition
		}
	default:
		a, b := remaining(m, parts[0]), remaining(m, parts[1])
		switch {
		case a != nil && b != nil:
			return term.Pair(name, a, b)
		case name == term.Comma:
			return cmp.Or(a, b)
		}
	}
	return nil
}

// watch returns the variables whose binding could make what remains of a condition hold, and the condition to test
// then.
func watch(m *machine.Machine, left term.Term) (condition term.Term, triggers []*term.Var) {
	name, parts := term.MustCallable(left)
	switch name {
	case atomNonvar:
		return left, term.Variables(parts[0])
	case atomAllGround:
		return left, term.Variables(term.MustStruct(parts[0]).Args[0])
	case atomDecidable:
		decided := watchDecision(m, parts[0], parts[1])
		return term.New(atomNonvar, decided), []*term.Var{decided}
	case term.Comma: // the second can wait until the first holds
		a, first := watch(m, parts[0])
		return term.Pair(name, a, parts[1]), first
	}
	a, first := watch(m, parts[0])
	b, second := watch(m, parts[1])
	return term.Pair(name, a, b), append(first, second...)
}

// unground is remaining for a list of terms that must be ground. What is left lists only their variables,
// so a term whose variables are bound in turn is walked only once.
func unground(t term.Term) term.Term {
	for {
		cell, ok := term.Match(t, term.ListCell, 2)
		if !ok {
			return nil
		}
		t = cell[1]
		if vars := term.Variables(cell[0]); len(vars) > 0 {
			for _, v := range slices.Backward(vars) {
				t = term.Cons(v, t)
			}
			return term.New(atomAllGround, t)
		}
	}
}

func partsOf(record term.Term) []term.Term {
	parts, ok := term.Match(record, atomWhen, 4)
	if !ok {
		panic(term.TypeError("when_attribute", record))
	}
	return parts
}

func waitingRecord(m *machine.Machine, record term.Term) (parts []term.Term, waiting bool) {
	parts = partsOf(record)
	return parts, finish(m, parts[0])
}

func recheckConditions(m *machine.Machine, records, other term.Term) bool {
	all := oldestFirst(records)
	if v, aliased := other.(*term.Var); aliased { // as in SWI-Prolog, its goals go after these
		all = append(all, oldestFirst(v.Attr(atomWhen))...)
		m.PutAttr(v, atomWhen, nil)
	}
	for _, record := range all {
		if parts, waiting := waitingRecord(m, record); waiting {
			if name, _ := term.MustCallable(parts[1]); name != atomAllGround { // it may wait on other variables too
				forget(m, parts[1], atomWhen, func(record term.Term) bool { return !term.IsVar(partsOf(record)[0]) })
			}
			await(m, parts[1], parts[2], parts[3])
		}
	}
	return true
}

func whenGoals(m *machine.Machine, v *term.Var) (goals []term.Term) {
	for _, record := range oldestFirst(v.Attr(atomWhen)) {
		if parts, waiting := waitingRecord(m, record); waiting {
			goals = append(goals, term.Pair(atomWhen, unmet(m, parts[3]), m.User.WithModule(parts[2])))
		}
	}
	return goals
}

// unmet drops the conjuncts of a condition that hold.
func unmet(m *machine.Machine, condition term.Term) term.Term {
	if parts, ok := term.Match(condition, term.Comma, 2); ok {
		for i, part := range parts {
			if remaining(m, part) == nil {
				return unmet(m, parts[1-i])
			}
		}
	}
	return condition
}
