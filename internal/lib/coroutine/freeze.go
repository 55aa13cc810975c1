package coroutine

import (
	"slices"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

// The attribute is a goal, or '$and'(Earlier, Later) of two such. So two variables are joined in one step.

var (
	atomBoth     = term.NewAtom("$and")
	atomFreeze   = term.NewAtom("freeze")
	freezeSolver = machine.Solver{Unify: thaw, Goals: freezeGoals}
)

func freeze(m *machine.Machine, args []term.Term) *machine.Step {
	v, unbound := args[0].(*term.Var)
	if !unbound {
		return m.CallTerm(args[1])
	}
	m.DefineSolver(atomFreeze, &freezeSolver)
	addGoals(m, v, args[1])
	return m.Succeed()
}

func addGoals(m *machine.Machine, v *term.Var, tree term.Term) {
	if earlier := v.Attr(atomFreeze); earlier != nil {
		tree = term.Pair(atomBoth, earlier, tree)
	}
	m.PutAttr(v, atomFreeze, tree)
}

func leaves(m *machine.Machine, tree term.Term) (goals []term.Term) {
	for pending := []term.Term{tree}; len(pending) > 0; m.Poll() {
		tree, pending = pending[len(pending)-1], pending[:len(pending)-1]
		if parts, ok := term.Match(tree, atomBoth, 2); ok {
			pending = append(pending, parts[1], parts[0])
		} else {
			goals = append(goals, tree)
		}
	}
	return goals
}

func thaw(m *machine.Machine, tree, other term.Term) bool {
	if v, unbound := other.(*term.Var); unbound {
		addGoals(m, v, tree)
		return true
	}
	for _, goal := range leaves(m, tree) {
		m.Schedule(goal)
	}
	return true
}

func freezeGoals(m *machine.Machine, v *term.Var) []term.Term {
	goals := leaves(m, v.Attr(atomFreeze))
	for i, goal := range goals {
		goals[i] = term.Pair(atomFreeze, v, m.User.WithModule(goal))
	}
	return goals
}

func frozen(m *machine.Machine, args []term.Term) bool {
	// The goals are about a copy, so its variables are unified with their originals again.
	vars := variableList(term.Variables(term.Cons(args[0], variableList(term.AttributedVariables(args[0])))))
	copies, goals := m.CopyWithGoals(vars)
	m.Unify(copies, vars)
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
