package machine

import "chessprolog/internal/engine/term"

// Suspension describes the goals that wait for a call, from the innermost out to some frame. Frames are changed in
// place and reused, so tabling, which must come back to those goals after backtracking, cannot just keep a pointer.
type Suspension struct{ frames []suspendedFrame }

// suspendedFrame is either a frame to push again, or a builtin's setUp to run again.
type suspendedFrame struct {
	resume *Step
	size   int
	live   []int // the slots that need a value

	setUp  func(values []Term)
	values int // how many setUp takes
}

// wrapper is what a builtin has put around its goal. It is in the only slot of a frame that returns by leaveWrapper.
type wrapper struct {
	term.Opaque
	setUp  func(values []Term) // nil if it is not to run again
	values []Term
	// The continuation of the builtin itself.
	frame        *Frame
	continuation *Step
}

var leaveWrapper = &Step{Run: runExit}

// Around runs setUp, which puts frames and choice points around the next call, and lets tabling suspend that call.
// Each time that it is resumed, setUp runs again on copies of values. So setUp must get its terms only from there.
func (m *Machine) Around(setUp func(values []Term), values ...Term) {
	w := &wrapper{setUp: setUp, values: values, frame: m.Frame, continuation: m.Continuation}
	setUp(values)
	m.pushWrapper(w)
}

// AroundOnce is Around for a setUp whose work is over when the call is suspended, as if that had failed.
func (m *Machine) AroundOnce(setUp func()) {
	w := &wrapper{frame: m.Frame, continuation: m.Continuation}
	setUp()
	m.pushWrapper(w)
}

func (m *Machine) pushWrapper(w *wrapper) {
	m.PushFrame(1, len(m.choices)).Slots[0] = w
	m.Continuation = leaveWrapper
}

// Suspend describes the present continuation, as far as the frame whose step is last. values are the terms that it
// needs. s is nil if a goal in between is waiting to see whether the call has an answer, or to see them all.
func (m *Machine) Suspend(last *Step) (s *Suspension, values []Term) {
	s = new(Suspension)
	addSetUp := func(setUp func([]Term), terms ...Term) {
		s.frames = append(s.frames, suspendedFrame{setUp: setUp, values: len(terms)})
		values = append(values, terms...)
	}
	addFrame := func(f *Frame, k *Step, size int, live []int) {
		s.frames = append(s.frames, suspendedFrame{resume: k, size: size, live: live})
		for _, slot := range live {
			values = append(values, f.Slots[slot])
		}
	}
	for f, k := m.Frame, m.Continuation; f != nil; {
		g, outerFrame, outerStep := k.Goal, f.Parent, f.Return
		switch {
		case k == last:
			addFrame(f, k, len(f.Slots), firstSlots(len(f.Slots)))
			return s, values
		case k == leaveWrapper:
			w := f.Slots[0].(*wrapper)
			if setUp := w.setUp; setUp != nil {
				addSetUp(func(values []Term) { m.Around(setUp, values...) }, w.values...)
			}
			outerFrame, outerStep = w.frame, w.continuation
		case k == laterWakeupsStep:
			terms, ok := f.Slots[0].(*laterWakeups).terms()
			if !ok {
				return nil, nil
			}
			addSetUp(m.wakeTermsLater, terms...)
		case k == callSlotStep:
			addFrame(f, k, 1, firstSlots(1))
		case g == nil:
			catch := m.catchOf(f)
			if catch == nil {
				return nil, nil
			}
			addSetUp(func(values []Term) { m.Catch(values[0], values[1]) }, catch.Catcher, catch.recovery)
		case g.Tested:
			return nil, nil
		case g.Last:
		case g.Clause == nil: // the goals of call/1 hold their own arguments, so they are kept as a term
			addFrame(&Frame{Slots: []Term{g.rest()}}, callSlotStep, 1, firstSlots(1))
		case k == &g.after:
			addFrame(f, k, g.Clause.Slots, firstSlots(g.Clause.Vars))
		default:
			addFrame(f, k, len(f.Slots), k.Live)
		}
		f, k = outerFrame, outerStep
	}
	return nil, nil
}

func firstSlots(n int) []int {
	slots := make([]int, n)
	for i := range slots {
		slots[i] = i
	}
	return slots
}

// rest returns the goals that follow g in a goal that was given to call/1.
func (g *Goal) rest() Term {
	if g.next == exitStep {
		return term.True
	}
	next := g.next.Goal
	return term.Pair(term.Comma, term.Pair(term.Colon, next.scope, next.Term), next.rest())
}

var callSlotStep = new(Step)

func init() {
	callSlotStep.Run = func(m *Machine, _ *Step) *Step {
		goal := m.Frame.Slots[0]
		m.PopFrame()
		return m.CallTerm(goal)
	}
}

// Resume makes the goals of s the present continuation, given a copy of its values.
// That may be done many times, with backtracking in between. A cut in the goals goes no further back.
func (m *Machine) Resume(s *Suspension, values []Term) {
	for i := len(s.frames) - 1; i >= 0; i-- {
		saved := &s.frames[i]
		start := len(values) - len(saved.live) - saved.values
		own := values[start:]
		values = values[:start]
		if saved.setUp != nil {
			saved.setUp(own)
			continue
		}
		f := m.PushFrame(saved.size, len(m.choices))
		for j, slot := range saved.live {
			f.Slots[slot] = own[j]
		}
		m.Continuation = saved.resume
	}
}
