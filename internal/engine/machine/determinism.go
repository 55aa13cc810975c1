package machine

import "chessprolog/internal/engine/term"

// det/1, $/1 and $/0 make it an error for a goal to fail, or to leave a choice point.
// The goal runs above a frame that checks its success, and a choice point that catches its failure.
// The frame's slots are the culprit and the reason.

var atomGuard = term.NewAtom("guard")

var (
	detExitStep = &Step{Run: func(m *Machine, _ *Step) *Step {
		check := m.Frame
		m.PopFrame()
		if len(m.choices) > int(check.Base) {
			panic(m.notDet(check, "nondet").Because("it is meant to succeed once, and left a choice point"))
		}
		m.Cut(int(check.Base) - 1)
		return m.Continuation
	}}
	detFailStep = &Step{Run: func(m *Machine, _ *Step) *Step {
		check := m.Frame
		m.PopFrame()
		m.PopChoice()
		panic(m.notDet(check, "fail").Because("it is meant to succeed once, and failed"))
	}}
)

func (m *Machine) notDet(check *Frame, outcome string) *term.Exception {
	m.running = nil
	culprit, reason := check.Slots[0], check.Slots[1]
	formal := term.Make("determinism_error", culprit, term.NewAtom("det"), term.NewAtom(outcome), reason)
	return &term.Exception{Formal: formal}
}

// ExpectDet makes it an error for the next call not to succeed just once. culprit and reason go into that error.
func (m *Machine) ExpectDet(culprit, reason Term) {
	check := m.pendingDetCheck(m.Frame, m.Continuation)
	if check == nil {
		check = m.PushFrame(2, len(m.choices)+1)
		m.Continuation = detExitStep
		m.PushChoice(detFailStep)
	}
	check.Slots[0], check.Slots[1] = culprit, reason
}

// pendingDetCheck returns the frame of a check that is the very next thing to do, with no choice point
// in between, or nil. That check can serve for a last call too, which keeps a loop in constant memory.
func (m *Machine) pendingDetCheck(f *Frame, next *Step) *Frame {
	for range maxLastCalls {
		if !next.followsLastCall() {
			break
		}
		f, next = f.Parent, f.Return
	}
	if next != detExitStep || int(f.Base) != len(m.choices) {
		return nil
	}
	return f
}

// ExpectDetRest is what $/0 does after its cut: ExpectDet for the rest of the running clause, which may be framed.
func (m *Machine) ExpectDetRest(culprit Term, framed bool) {
	if !framed {
		m.ExpectDet(culprit, atomGuard)
		m.Base = len(m.choices) // a later cut must spare the check
		return
	}
	// The check goes between the clause's frame and its caller's.
	own, next := m.Frame, m.Continuation
	if m.pendingDetCheck(own.Parent, own.Return) == nil {
		m.floor = m.framesInUse() // so that it does not take the place of own
	}
	m.PopFrame()
	m.ExpectDet(culprit, atomGuard)
	own.Parent, own.Return, own.Base = m.Frame, m.Continuation, int32(len(m.choices))
	m.Frame, m.Continuation = own, next
}

// Culprit returns what a determinism error of the $/0 goal g blames.
func (g *Goal) Culprit() Term {
	if g.Clause == nil {
		return term.Indicator(atomCall, 1)
	}
	return g.Clause.Proc.Indicator()
}
