package machine

import (
	"iter"
	"slices"

	"chessprolog/internal/engine/term"
)

// choice is a choice point.
//
// ichiban's promises cannot serve: its second cut in a clause removes the
// caller's alternatives, a spent promise stays on its stack, and it cannot tell
// whether an answer is the last.
type choice struct {
	mark         term.Mark
	frame        *Frame
	continuation *Step
	retry        *Step // runs on backtracking, with this choice point still on top
	floor        int32 // see frameStack
	saved        int32 // where its arguments start in Machine.saved
	hook         *Hook
	clauses      []*Clause // with later, those still to try
	later        *Cursor
}

// Hook is the Go side of a choice point. Any field may be nil.
type Hook struct {
	// next makes the next answer of builtin, which goal has called.
	next    func() (ok, more bool)
	builtin *Proc
	goal    *Goal

	// OnCut runs after the choice point is removed by anything but backtracking.
	OnCut func()
	// Passing is set before OnCut if it is an error, thrown after the goal had succeeded,
	// that removes the choice point.
	Passing *Error
	// OnError hears of an error that passes by while its goal runs, with the
	// state restored and the choice point gone. It returns nil to let the error go on.
	OnError func(*Error) *Step
	// Catcher, if set, keeps OnError to the errors that unify with it. As in SWI-Prolog,
	// that is tested with the bindings of the moment of the throw.
	Catcher Term
	// recovery is set if this is the hook of catch/3.
	recovery Term
	// exited is bound while the goal that the hook encloses has succeeded and not been re-entered.
	exited *term.Var
}

// retries returns the predicate whose other clauses the choice point is for, or nil.
func (c *choice) retries() *Proc {
	if c.retry != retryStep {
		return nil
	}
	return c.clauses[0].Proc
}

// Height is the number of choice points.
func (m *Machine) Height() int { return len(m.choices) }

func (m *Machine) push(mark term.Mark, retry *Step) *choice {
	n := len(m.choices)
	if n == cap(m.choices) {
		m.growChoices()
	}
	m.choices = m.choices[:n+1]
	c := &m.choices[n]
	c.mark = mark
	c.frame, c.continuation = m.Frame, m.Continuation
	c.retry, c.hook = retry, nil
	c.saved = int32(len(m.saved))
	m.floor = m.framesInUse()
	c.floor = m.floor
	return c
}

// growChoices doubles the stack. The small steps of append would copy a runaway search many times over
// before it met the memory limit.
func (m *Machine) growChoices() {
	const choiceBytes = 88
	size := max(16, 2*len(m.choices))
	m.Reserve(choiceBytes * size)
	m.choices = append(make([]choice, 0, size), m.choices...)
	m.saved = slices.Grow(m.saved, len(m.saved))
}

// PushChoice adds a choice point. Backtracking restores the present state and runs retry, which must call PopChoice.
func (m *Machine) PushChoice(retry *Step) { m.push(m.Mark(), retry) }

// PopChoice removes the newest choice point, without telling its hook.
func (m *Machine) PopChoice() {
	top := len(m.choices) - 1
	if n := len(m.hooked); n > 0 && m.hooked[n-1] == top {
		m.hooked = m.hooked[:n-1]
	}
	m.truncate(top)
}

// truncate removes the choice points from height up, without telling their hooks.
func (m *Machine) truncate(height int) {
	m.saved = m.saved[:m.choices[height].saved]
	m.choices = m.choices[:height]
	m.floor = 0
	if height > 0 {
		newest := &m.choices[height-1]
		m.Horizon, m.floor = newest.mark.Clock, newest.floor
	}
}

// Otherwise adds a choice point that runs f once.
func (m *Machine) Otherwise(f func() *Step) {
	m.PushChoice(Then(func() *Step {
		m.PopChoice()
		return f()
	}))
}

// Attach gives the newest choice point a hook.
func (m *Machine) Attach(h *Hook) {
	top := len(m.choices) - 1
	m.choices[top].hook = h
	if h.OnCut != nil {
		m.hooked = append(m.hooked, top)
	}
}

// Fail backtracks to the newest choice point.
func (m *Machine) Fail() *Step {
	if m.detour != nil {
		return detourCode.Body
	}
	retry := m.restore()
	if m.debugger != nil {
		return m.debugger.Backtrack(retry)
	}
	return retry
}

// restore goes back to the state of the newest choice point, and returns its alternative.
func (m *Machine) restore() *Step {
	c := &m.choices[len(m.choices)-1]
	m.Undo(c.mark)
	m.Frame, m.Continuation = c.frame, c.continuation
	return c.retry
}

// Cut removes the choice points above height.
func (m *Machine) Cut(height int) {
	if len(m.choices) > height {
		m.cut(height)
	}
}

func (m *Machine) cut(height int) {
	for len(m.hooked) > 0 {
		newest := len(m.hooked) - 1
		at := m.hooked[newest]
		if at < height {
			break
		}
		m.hooked = m.hooked[:newest]
		hook := m.choices[at].hook
		m.truncate(at)
		hook.OnCut()
	}
	if len(m.choices) > height {
		m.truncate(height)
	}
}

// Disable takes away the alternative of the choice point at height, and leaves those above it: a soft cut.
func (m *Machine) Disable(height int) {
	if height == len(m.choices)-1 {
		m.PopChoice()
		return
	}
	m.choices[height].retry = spentStep
}

// PushSpent adds a choice point with no alternative, as a place for a Hook.
func (m *Machine) PushSpent() { m.PushChoice(spentStep) }

var spentStep = &Step{Run: func(m *Machine, _ *Step) *Step {
	m.PopChoice()
	return m.Fail()
}}

// Enclose puts h around the next call. The newest choice point, which the caller
// has just added, carries it, and goes when the call succeeds for the last time.
func (m *Machine) Enclose(h *Hook) {
	height := len(m.choices) - 1
	h.exited = m.NewVar()
	m.Attach(h)
	m.OnExit(func() *Step {
		if len(m.choices) == height+1 {
			m.Cut(height)
		} else {
			m.Bind(h.exited, term.True)
		}
		return m.Continuation
	})
}

// Choose gives a builtin several answers; the builtin returns its result.
// next runs now and again on each backtrack, with earlier bindings undone. It
// reports whether it made an answer, and whether it is worth calling again.
func (m *Machine) Choose(next func() (ok, more bool)) bool {
	return m.choose(&Hook{next: next})
}

func (m *Machine) choose(h *Hook) bool {
	h.builtin, h.goal = m.running, m.Goal
	if h.builtin.Inline {
		panic(term.PermissionError("backtrack_into", "procedure", h.builtin.Indicator()).
			Because("its mode line must say nondet or multi"))
	}
	m.PushChoice(nextAnswerStep)
	m.Attach(h)
	return m.advance(h)
}

var nextAnswerStep = &Step{Run: func(m *Machine, _ *Step) *Step {
	h := m.choices[len(m.choices)-1].hook
	m.running, m.Goal = h.builtin, h.goal
	m.Tick()
	return m.Proceed(m.advance(h))
}}

// advance looks for the next answer of a builtin, whose choice point is the newest.
func (m *Machine) advance(h *Hook) bool {
	for {
		ok, more := h.next()
		if !more {
			m.Cut(len(m.choices) - 1)
		}
		if ok || !more {
			return ok
		}
		m.Undo(m.choices[len(m.choices)-1].mark)
		m.Poll()
	}
}

// OneOf is Choose over a slice: answer makes the bindings for an item, and reports whether they fit.
func OneOf[T any](m *Machine, items []T, answer func(T) bool) bool {
	return len(items) > 0 && m.Choose(func() (ok, more bool) {
		item := items[0]
		items = items[1:]
		return answer(item), len(items) > 0
	})
}

// Each is OneOf for an iterator. It stays one item ahead, so that the last answer leaves no choice point.
func Each[T any](m *Machine, items iter.Seq[T], answer func(T) bool) bool {
	pull, stop := iter.Pull(items)
	ahead, more := pull()
	return more && m.choose(&Hook{OnCut: stop, next: func() (bool, bool) {
		item := ahead
		ahead, more = pull()
		return answer(item), more
	}})
}

// TopIsEnclosure reports whether the newest choice point was given to Enclose, and so is no real alternative.
func (m *Machine) TopIsEnclosure() bool {
	h := m.choices[len(m.choices)-1].hook
	return h != nil && h.exited != nil
}

// TopIsSpent reports whether the newest choice point only fails, as that of a missing else branch does.
func (m *Machine) TopIsSpent() bool {
	retry := m.choices[len(m.choices)-1].retry
	return retry == spentStep || retry.Next == failStep
}
