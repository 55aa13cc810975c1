package library

import (
	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

var determinismBuiltins = []machine.Builtin{
	{
		Modes:   "det(:Indicators) is det",
		Traits:  machine.NoGoals,
		Doc:     "Makes it an error for the predicates to fail, or to leave a choice point.",
		Example: "dynamic(side/1), det(side/1), catch(side(_), error(E, _), true)",
		Output:  "E = determinism_error(side/1,det,fail,property)",
		Func:    declareDet,
	},
	{
		Modes:   "$(:Goal) is det",
		Traits:  machine.NoEffects,
		Doc:     "Runs Goal. It is an error if that fails, or leaves a choice point.",
		Example: "catch($(1 > 2), error(E, _), true)",
		Output:  "E = determinism_error(1>2,det,fail,goal)",
		Control: detGoal,
	},
	{
		Modes:   "$ is det",
		Traits:  machine.NoEffects,
		Doc:     "A cut, after which it is an error for the rest of the clause to fail, or to leave a choice point.",
		Example: "member(X, [a,b]), $, true",
		Output:  "X = a",
		Control: construct(term.Cut),
	},
}

var (
	atomGoal     = term.NewAtom("goal")
	atomProperty = term.NewAtom("property")
)

func declareDet(m *machine.Machine, args []term.Term) bool {
	return declare(func(p *machine.Proc) {
		if p.Det {
			return
		}
		p.Det = true
		culprit := p.Indicator()
		p.Wrap(func(m *machine.Machine, inner func() *machine.Step) *machine.Step {
			m.ExpectDet(culprit, atomProperty)
			return inner()
		})
	})(m, args)
}

func detGoal(m *machine.Machine, args []term.Term) *machine.Step {
	goal := args[0]
	m.ExpectDet(m.Unqualified(goal), atomGoal)
	return m.CallTerm(goal)
}
