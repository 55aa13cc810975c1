package machine

// Frame is the state of a clause that has goals still to run.
type Frame struct {
	Parent    *Frame // with Return, where to go when the clause is done
	Return    *Step
	Slots     []Term
	vm        *activation // set while ichiban's VM runs the clause
	Base      int32       // the number of choice points that a cut leaves
	above     int32       // the place on the frameStack of a frame that it calls
	lastCalls int32       // in a frame that only records a last call: how many such are in a row
}

// frameStack is where frames come from. As on the stack of Warren's machine, a new one goes above both the
// present frame and those that a choice point can return to. So a frame that a return, a cut or backtracking
// leaves behind is used again.
type frameStack struct {
	frames []*Frame
	floor  int32 // the number of frames that choice points protect
}

// framesInUse is the place of the next frame.
func (m *Machine) framesInUse() int32 {
	if f := m.Frame; f != nil && f.above > m.floor {
		return f.above
	}
	return m.floor
}

// PushFrame makes Frame a new frame that returns to the present continuation.
// Its slots hold leftovers until they are set.
func (m *Machine) PushFrame(slots, base int) *Frame {
	at := int(m.framesInUse())
	var f *Frame
	if at < len(m.frames) && slots <= cap(m.frames[at].Slots) {
		f = m.frames[at]
	} else {
		f = m.allocateFrame(at, slots)
	}
	f.Slots = f.Slots[:slots]
	f.Base = int32(base)
	f.Parent, f.Return = m.Frame, m.Continuation
	m.Frame, m.Continuation = f, nil
	return f
}

// allocateFrame puts a new frame at the end of the stack, or in place of one that is too small.
func (m *Machine) allocateFrame(at, slots int) *Frame {
	f := newFrame(slots)
	f.above = int32(at + 1)
	if at == len(m.frames) {
		m.frames = append(m.frames, f)
	} else {
		m.frames[at] = f
	}
	return f
}

// dropSpareFrames lets go of the frames that are not in use, and so of the terms that they still point to.
func (m *Machine) dropSpareFrames() {
	used := m.framesInUse()
	clear(m.frames[used:])
	m.frames = m.frames[:used]
}

// newFrame makes a small frame and its slots in one allocation.
func newFrame(slots int) *Frame {
	switch slots {
	case 0, 1, 2:
		b := new(framed[[2]Term])
		b.Slots = b.slots[:]
		return &b.Frame
	case 3, 4:
		b := new(framed[[4]Term])
		b.Slots = b.slots[:]
		return &b.Frame
	case 5, 6:
		b := new(framed[[6]Term])
		b.Slots = b.slots[:]
		return &b.Frame
	}
	return &Frame{Slots: make([]Term, slots)}
}

type framed[S [2]Term | [4]Term | [6]Term] struct {
	Frame
	slots S
}

// PopFrame restores the continuation that Frame was pushed on.
func (m *Machine) PopFrame() { m.Frame, m.Continuation = m.Frame.Parent, m.Frame.Return }

func runExit(m *Machine, _ *Step) *Step {
	m.PopFrame()
	return m.Continuation
}

var exitStep = &Step{Run: runExit}

// OnExit arranges for f to run each time that the next call succeeds.
// It runs with the present continuation restored.
func (m *Machine) OnExit(f func() *Step) {
	m.PushFrame(0, len(m.choices))
	m.Continuation = Then(func() *Step {
		m.PopFrame()
		return f()
	})
}

// CommitOnExit arranges to cut back to height when the next call succeeds, and then to succeed or fail.
func (m *Machine) CommitOnExit(height int, succeed bool) {
	m.PushFrame(0, height)
	if succeed {
		m.Continuation = commitAndExit
	} else {
		m.Continuation = commitAndFail
	}
}

var (
	commitAndExit = &Step{Run: runCommitExit}
	commitAndFail = &Step{Run: func(m *Machine, _ *Step) *Step {
		runCommitExit(m, nil)
		return m.Fail()
	}}
)

func runCommitExit(m *Machine, _ *Step) *Step {
	m.Cut(int(m.Frame.Base))
	return runExit(m, nil)
}

// maxLastCalls is how many last calls in a row leave a trace for error messages.
// Later ones overwrite the newest, so loops still run in constant memory.
const maxLastCalls = 4

// LastCall calls g, the last goal of a clause whose frame is gone.
func (m *Machine) LastCall(g *Goal) *Step {
	m.Goal = g
	if g.traced {
		m.recordLastCall(g)
	}
	return m.Call(g.Proc)
}

// recordLastCall leaves an empty frame that says that g is running.
func (m *Machine) recordLastCall(g *Goal) {
	var inRow int32
	if m.Continuation.followsLastCall() {
		inRow = m.Frame.lastCalls
	}
	if inRow < maxLastCalls {
		m.PushFrame(0, len(m.choices)).lastCalls = inRow + 1
	}
	m.Continuation = &g.after
}

// followsLastCall reports whether the continuation s has only to pop its frame.
func (s *Step) followsLastCall() bool { return s.Goal != nil && s.Goal.Last }

// EachCaller visits the goals that are waiting for the present call, innermost first, until visit returns false.
func (m *Machine) EachCaller(visit func(*Goal) bool) {
	for f, next := m.Frame, m.Continuation; ; f, next = f.Parent, f.Return {
		waits := next != nil && next.Goal != nil
		if waits && !visit(next.Goal) {
			return
		}
		if f == nil {
			return
		}
	}
}
