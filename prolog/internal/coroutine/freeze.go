package coroutine

import (
	"slices"

	"chessprolog/prolog/internal/machine"
	"chessprolog/prolog/internal/term"
)

var (
	atomFreeze   = term.NewAtom("freeze")
	freezeSolver = machine.Solver{Unify: thaw, Goals: freezeGoals}
)

func freeze(m *machine.Machine, args []term.Term) *machine.Step {
	v, unbound := args[0].(*term.Var)
	if !unbound {
		return m.CallTerm(args[1])
	}
	m.DefineSolver(atomFreeze, &freezeSolver)
	wait(m, v, atomFreeze, args[1])
	return m.Succeed()
}

func thaw(m *machine.Machine, goals, other term.Term) bool {
	for _, goal := range oldestFirst(goals) {
		if v, unbound := other.(*term.Var); unbound {
			wait(m, v, atomFreeze, goal)
		} else {
			m.Schedule(goal)
		}
	}
	return true
}

func freezeGoals(m *machine.Machine, v *term.Var) []term.Term {
	goals := oldestFirst(v.Attr(atomFreeze))
	for i, goal := range goals {
		goals[i] = term.Pair(atomFreeze, v, m.User.WithModule(goal))
	}
	return goals
}

func frozen(m *machine.Machine, args []term.Term) bool {
	// The goals are about a copy, so its variables are unified with their originals again.
	vars := variableList(term.Variables(term.Cons(args[0], variableList(term.AttributedVariables(args[0])))))
	twins, goals := m.CopyWithGoals(vars)
	m.Unify(twins, vars)
	slices.SortFunc(goals, term.Compare)
	var conjunction term.Term = term.True
	for i, goal := range slices.Backward(goals) {
		if i < len(goals)-1 {
			goal = term.Pair(term.Comma, goal, conjunction)
		}
		conjunction = goal
	}
	return m.Unify(args[1], conjunction)
}
