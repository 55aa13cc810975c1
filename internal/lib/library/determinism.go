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
	{Modes: "$det_rest(:Goal) is det", Traits: machine.NoEffects, Control: detRest},
}

// expectDet makes it an error for the next call not to succeed just once. culprit and reason go into that error.
func expectDet(m *machine.Machine, culprit term.Term, reason string) {
	m.Otherwise(func() *machine.Step {
		panic(notDet(m, culprit, "fail", term.NewAtom(reason)).Because("it is meant to succeed once, and failed"))
	})
	f := m.PushFrame(2, m.Height())
	f.Slots[0], f.Slots[1], m.Continuation = culprit, term.NewAtom(reason), detExit
}

var detExit = &machine.Step{Run: func(m *machine.Machine, _ *machine.Step) *machine.Step {
	f := m.Frame
	if m.PopFrame(); m.Height() > int(f.Base) {
		panic(notDet(m, f.Slots[0], "nondet", f.Slots[1]).Because("it is meant to succeed once, and left a choice point"))
	}
	m.Cut(int(f.Base) - 1)
	return m.Succeed()
}}

func notDet(m *machine.Machine, culprit term.Term, outcome string, reason term.Term) *term.Exception {
	m.Blame(nil)
	return &term.Exception{Formal: term.Make("determinism_error", culprit, term.NewAtom("det"), term.NewAtom(outcome), reason)}
}

// isExpected reports whether the next call is the last goal of one for which expectDet has the same culprit,
// and so needs no check of its own. That keeps a loop in constant memory.
func isExpected(m *machine.Machine, culprit term.Term) bool {
	return m.Continuation == detExit && m.Frame.Slots[0] == culprit && m.Height() == int(m.Frame.Base)
}

func declareDet(m *machine.Machine, args []term.Term) bool {
	return declare(func(p *machine.Proc) {
		if !p.Det {
			p.Det = true
			culprit := p.Indicator()
			p.Wrap(func(m *machine.Machine, inner func() *machine.Step) *machine.Step {
				if !isExpected(m, culprit) {
					expectDet(m, culprit, "property")
				}
				return inner()
			})
		}
	})(m, args)
}

func detGoal(m *machine.Machine, args []term.Term) *machine.Step {
	goal := args[0]
	expectDet(m, m.Unqualified(goal), "goal")
	return m.CallTerm(goal)
}

func detRest(m *machine.Machine, args []term.Term) *machine.Step {
	culprit := args[0]
	if c := m.Goal.Clause; c != nil {
		culprit = c.Proc.Indicator()
	}
	expectDet(m, culprit, "guard")
	return m.CallTerm(args[0])
}
