package machine

import (
	"cmp"
	"slices"

	"chessprolog/internal/engine/term"
)

// Binding an attributed variable only queues a term.Wakeup. The machine acts on the queue at three points, the same in
// every tier: after the head of a clause has matched, after a builtin has succeeded, and before a builtin calls a goal.

// Solver is the meaning of an attribute, written in Go. Without one, the attribute's module must define
// attr_unify_hook/2, and may define attribute_goals//1.
type Solver struct {
	// Unify runs after a variable with that value of the attribute has been bound to other, which may be another
	// attributed variable. It reports whether that is allowed. It may bind variables, and Schedule goals.
	Unify func(m *Machine, value, other Term) bool
	// Goals returns goals that would constrain v in the same way. What it changes is undone once every variable of
	// the answer has been asked, so it can mark a constraint as already listed.
	Goals func(m *Machine, v *term.Var) []Term
}

// DefineSolver gives the attributes of that module a meaning.
func (m *Machine) DefineSolver(module term.Atom, s *Solver) {
	if m.solvers == nil {
		m.solvers = map[term.Atom]*Solver{}
	}
	m.solvers[module] = s
}

// Schedule has goal called at the next point where goals wake.
func (m *Machine) Schedule(goal Term) { m.Queue(term.Wakeup{Module: atomCall, Value: goal}) }

// RunSolvers acts on the queue for as long as that needs no call of Prolog,
// and reports whether the bindings stand.
func (m *Machine) RunSolvers() bool {
	stack := make([]term.Wakeup, 0, 8)
	for stack = m.TakeWakeups(stack); len(stack) > 0; stack = m.TakeWakeups(stack[:len(stack)-1]) {
		w := stack[len(stack)-1]
		solver := m.solvers[w.Module]
		if w.Module == term.Refusal || (solver != nil && !solver.Unify(m, w.Value, term.Deref(w.Other))) {
			return false
		}
		if solver == nil {
			for _, w := range slices.Backward(stack) {
				m.Queue(w)
			}
			break
		}
		m.Poll()
	}
	return true
}

// Wake runs what is woken to its first answer.
// It is for a builtin that tries a unification, and moves on if that fails.
func (m *Machine) Wake() bool {
	if m.Woken() && !m.RunSolvers() {
		return false
	}
	return !m.Woken() || m.Once(term.True)
}

// CanUnify reports whether a and b unify, and the goals that this wakes succeed. It binds nothing.
func (m *Machine) CanUnify(a, b Term) bool {
	horizon := m.Horizon
	mark := m.Mark()
	ok := m.Unify(a, b) && m.Wake()
	m.Undo(mark)
	m.Horizon = horizon
	return ok
}

var wakeStep, laterWakeupsStep = new(Step), new(Step)

func init() {
	wakeStep.Run = func(m *Machine, _ *Step) *Step { return m.runWakeups(m.TakeWakeups(nil)) }
	laterWakeupsStep.Run = func(m *Machine, _ *Step) *Step {
		later := m.Frame.Slots[0].(*laterWakeups)
		m.PopFrame()
		return m.runWakeups(later.stack)
	}
}

// laterWakeups are those that wait while the goals of an earlier one run.
type laterWakeups struct {
	term.Opaque
	stack []term.Wakeup
}

func (m *Machine) wakeLater(stack []term.Wakeup) {
	m.PushFrame(1, len(m.choices)).Slots[0] = &laterWakeups{stack: stack}
	m.Continuation = laterWakeupsStep
}

// terms gives Suspend three for each wakeup. It reports false if an attribute is a Go object, which cannot be copied.
func (later *laterWakeups) terms() (terms []Term, ok bool) {
	for _, w := range later.stack {
		if _, isObject := w.Value.(term.Portable); isObject || w.Module == term.Refusal {
			return nil, false
		}
		terms = append(terms, w.Module, w.Value, cmp.Or[Term](w.Other, term.Nil))
	}
	return terms, true
}

func (m *Machine) wakeTermsLater(terms []Term) {
	var stack []term.Wakeup
	for three := range slices.Chunk(terms, 3) {
		stack = append(stack, term.Wakeup{Module: three[0].(term.Atom), Value: three[1], Other: three[2]})
	}
	m.wakeLater(stack)
}

// runWakeups acts on each of a stack in turn, and then succeeds. What one of them wakes runs before the next.
func (m *Machine) runWakeups(stack []term.Wakeup) *Step {
	for len(stack) > 0 {
		w, rest := stack[len(stack)-1], stack[:len(stack)-1]
		solver := m.solvers[w.Module]
		if w.Module == term.Refusal || (solver != nil && !solver.Unify(m, w.Value, term.Deref(w.Other))) {
			return m.Fail()
		}
		m.Poll()
		if solver != nil && !m.Woken() {
			stack = rest
			continue
		}
		if len(rest) > 0 {
			m.wakeLater(rest)
		}
		if solver != nil {
			return wakeStep
		}
		m.announceWaking()
		if w.Module == atomCall {
			return m.CallTerm(w.Value)
		}
		return m.CallTerm(term.Pair(term.Colon, w.Module, term.Make("attr_unify_hook", w.Value, w.Other)))
	}
	return m.Continuation
}

func (m *Machine) wakeBefore(goal Term, extra []Term) *Step {
	callLater := func(values []Term) {
		m.OnExit(func() *Step { return m.CallTerm(values[0], values[1:]...) })
	}
	m.Around(callLater, append([]Term{goal}, extra...)...)
	return wakeStep
}

// wakeAfterHead is for when matching the head of c has woken something.
// If goals must run, the walker runs the body after them.
func (m *Machine) wakeAfterHead(c *Clause) bool {
	if m.debugger == nil && !m.RunSolvers() {
		return false
	}
	return !m.Woken() || m.Detour(Then(func() *Step {
		// This only finds the variables, unless the occurs check refused a binding.
		slots, ok := m.Match(c, m.Registers[:])
		if ok {
			m.Continuation = m.begin(c, slots)
		}
		return m.Proceed(ok)
	}))
}

// Detour makes the failure that compiled code is about to report lead to step, and not to a choice point.
// It returns false.
func (m *Machine) Detour(step *Step) bool {
	m.detour = step
	return false
}

// Detoured reports whether the failure in hand is a Detour.
func (m *Machine) Detoured() bool { return m.detour != nil }

var detourCode = &Code{Body: &Step{Run: func(m *Machine, _ *Step) *Step {
	step := m.detour
	m.detour = nil
	return step
}}}

// Takeover gives the walker a frame for c, in place of the one that its compiled code has if it is framed.
func (m *Machine) Takeover(c *Clause, slots []Term, framed bool) {
	base := m.Base
	if framed {
		base = int(m.Frame.Base)
		m.PopFrame()
	}
	m.pushWalkerFrame(c, slots, base)
}

// Start returns the walker's step that runs g.
func (g *Goal) Start() *Step { return &g.start }

// After returns the walker's step that follows g if that is a call, and otherwise takes its alternative.
func (g *Goal) After() *Step { return &g.after }
