package library

import (
	"chessprolog/prolog/internal/machine"
	"chessprolog/prolog/internal/term"
)

var determinismBuiltins = []machine.Builtin{
	{
		Modes:   "det(:Indicators) is det",
		Doc:     "Makes it an error for the predicates to fail, or to leave a choice point.",
		Example: "dynamic(side/1), det(side/1), catch(side(_), error(E, _), true)",
		Output:  "E = determinism_error(side/1,det,fail,property)",
		Func:    declareDet,
	},
	{
		Modes:   "$(:Goal) is det",
		Doc:     "Runs Goal. It is an error if that fails, or leaves a choice point.",
		Example: "catch($(1 > 2), error(E, _), true)",
		Output:  "E = determinism_error(1>2,det,fail,goal)",
		Control: detGoal,
	},
	{
		Modes:   "$ is det",
		Doc:     "A cut, after which it is an error for the rest of the clause to fail, or to leave a choice point.",
		Example: "member(X, [a,b]), $, true",
		Output:  "X = a",
		Control: construct(term.Cut),
	},
	{Modes: "$det_rest(:Goal) is det", Control: detRest},
}

// expectDet makes it an error for the next call not to succeed just once. culprit and reason go into that error.
func expectDet(m *machine.Machine, culprit func() term.Term, reason string) {
	fault := func(outcome, message string) *machine.Step {
		m.Blame(nil)
		formal := term.Make("determinism_error", culprit(), term.NewAtom("det"), term.NewAtom(outcome), term.NewAtom(reason))
		panic(&term.Exception{Formal: formal, Message: message})
	}
	height := m.Height()
	m.Otherwise(func() *machine.Step { return fault("fail", "it is meant to succeed once, and failed") })
	m.OnExit(func() *machine.Step {
		if m.Height() > height+1 {
			return fault("nondet", "it is meant to succeed once, and left a choice point")
		}
		m.Cut(height)
		return m.Succeed()
	})
}

func declareDet(m *machine.Machine, args []term.Term) bool {
	return declare(func(p *machine.Proc) {
		if !p.Det {
			p.Det = true
			p.Wrap(func(m *machine.Machine, inner func() *machine.Step) *machine.Step {
				expectDet(m, p.Indicator, "property")
				return inner()
			})
		}
	})(m, args)
}

func detGoal(m *machine.Machine, args []term.Term) *machine.Step {
	goal := args[0]
	expectDet(m, func() term.Term { return m.Unqualified(goal) }, "goal")
	return m.CallTerm(goal)
}

func detRest(m *machine.Machine, args []term.Term) *machine.Step {
	culprit := args[0]
	if c := m.Goal.Clause; c != nil {
		culprit = c.Proc.Indicator()
	}
	expectDet(m, func() term.Term { return culprit }, "guard")
	return m.CallTerm(args[0])
}
