package ports

import (
	"strings"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

// Watcher is a machine.Debugger that turns a run into ports, in SWI-Prolog's order:
// Redo is for the call that owns the choice point, and a call that has given its last answer has no Fail.
type Watcher struct {
	// Meter, if set, bounds the run.
	Meter *Meter

	m        *machine.Machine
	listener Listener
	current  *Box    // backtracking restores it
	refuted  *Box    // a negation in it has just failed, after which SWI-Prolog shows no Redo
	waking   *waking // the goals that are being woken, if any; backtracking restores it
}

// NewWatcher returns a Watcher that is not yet watching.
func NewWatcher(m *machine.Machine, listener Listener) *Watcher {
	return &Watcher{m: m, listener: listener}
}

// Observe runs a goal under w, and calls more at each answer, which says whether to go on.
func (w *Watcher) Observe(goal term.Term, more func() bool) error {
	return solveUnder(w.m, w, w.Meter, goal, more)
}

// Current returns the innermost call that is running, or nil in the query.
func (w *Watcher) Current() *Box { return w.current }

// Reset forgets the calls of the last query.
func (w *Watcher) Reset() { w.current, w.waking = nil, nil }

// Instance returns g as it stands in the present frame.
func (w *Watcher) Instance(g *machine.Goal) term.Term {
	if g.Clause == nil {
		return g.Term
	}
	return w.m.Instantiate(g.Term, w.m.Frame.Slots)
}

// Set changes a variable until backtracking changes it back.
func Set[T any](m *machine.Machine, variable *T, value T) {
	old := *variable
	*variable = value
	m.OnUndo(func() { *variable = old })
}

// shows reports whether a call of p gets a box.
// The insides of the library get none, except where it calls a goal that the user has given it.
func (w *Watcher) shows(p *machine.Proc) bool {
	switch {
	case p.Visible():
		return true
	case isHidden(p):
		return false
	case w.isWaking():
		return true
	case w.current == nil:
		g := w.m.Goal
		return g == nil || g.Clause == nil || g.Clause.Proc.Visible()
	}
	caller := w.current.Proc
	callsGoals := caller.Builtin != nil && caller.Builtin.Control != nil
	return caller.Visible() || callsGoals
}

func isHidden(p *machine.Proc) bool {
	if p.Builtin == nil {
		return false
	}
	name := p.Name.String()
	return name == "call" || strings.HasPrefix(name, "$") || p.Builtin.Traits.Has(machine.Untraced)
}

// waking is a run of woken goals, inside the call whose binding woke them.
type waking struct{ in *Box }

// Waking is called by the machine before it calls a woken goal.
func (w *Watcher) Waking() {
	outer := w.waking
	Set(w.m, &w.waking, &waking{w.current})
	w.m.OnExit(func() *machine.Step {
		Set(w.m, &w.waking, outer)
		return w.m.Continuation
	})
}

func (w *Watcher) isWaking() bool { return w.waking != nil && w.waking.in == w.current }

// Call implements machine.Debugger.
func (w *Watcher) Call(p *machine.Proc) *machine.Step {
	m := w.m
	if w.Meter != nil && !w.Meter.admit(m, p) {
		return m.Succeed()
	}
	if !w.shows(p) {
		return m.Enter(p)
	}
	b := &Box{Proc: p, Goal: term.Apply(p.Name, m.Args[:p.Arity]), Parent: w.current, Depth: 1, Woken: w.isWaking()}
	if b.Parent != nil {
		b.Depth = b.Parent.Depth + 1
	}
	if !b.Woken {
		b.Site, b.SiteSlots = m.Site()
	}
	return w.enter(b)
}

// enter sets a trap on each way out of the box, and then makes the call.
func (w *Watcher) enter(b *Box) *machine.Step {
	m := w.m
	b.height, b.retrying, b.Clause = m.Height(), false, nil
	m.Otherwise(func() *machine.Step { return w.fail(b) })
	m.Enclose(&machine.Hook{
		OnCut: func() { w.listener.Closed(b) },
		OnError: func(*machine.Error) *machine.Step {
			if w.listener.Port(Exception, b) == RetryBox {
				return w.enter(b)
			}
			return nil
		},
	})
	m.OnExit(func() *machine.Step { return w.exit(b) })
	Set(m, &w.current, b)
	return w.report(Call, b, func() *machine.Step {
		copy(m.Args[:], b.Args())
		return m.Enter(b.Proc)
	})
}

func (w *Watcher) exit(b *Box) *machine.Step {
	return w.report(Exit, b, func() *machine.Step {
		Set(w.m, &w.current, b.Parent)
		b.reentered = false
		w.m.OnUndo(func() { b.reentered = true })
		return w.m.Continuation
	})
}

func (w *Watcher) fail(b *Box) *machine.Step {
	if b.retrying || w.listener.Port(Fail, b) == RetryBox {
		return w.enter(b)
	}
	w.listener.Closed(b)
	return w.m.Fail()
}

// report tells the listener of a port of a box that is open, and goes on with next unless it says otherwise.
func (w *Watcher) report(p Port, b *Box, next func() *machine.Step) *machine.Step {
	action := w.listener.Port(p, b)
	if action == GoOn {
		return next()
	}
	b.retrying = action == RetryBox
	w.m.Cut(b.height + 1)
	return w.m.Fail()
}

// Backtrack implements machine.Debugger.
func (w *Watcher) Backtrack(retry *machine.Step) *machine.Step {
	if w.m.TopIsSpent() {
		return retry
	}
	b, refuted := w.current, w.refuted
	w.refuted = nil
	if b == nil || b == refuted {
		return retry
	}
	innerCallFails := w.m.TopIsEnclosure()
	withinLibrary := !b.Proc.Visible() && !b.reentered
	if innerCallFails || withinLibrary {
		return retry
	}
	b.reentered = false
	return machine.Then(func() *machine.Step {
		return w.report(Redo, b, func() *machine.Step { return retry })
	})
}

// Clause implements machine.Debugger.
func (w *Watcher) Clause(c *machine.Clause, slots []term.Term) {
	if b := w.current; b != nil && b.Proc == c.Proc {
		b.Clause, b.Slots = c, slots
		w.listener.Matched(b)
	}
}

// Control implements machine.Debugger.
func (w *Watcher) Control(g *machine.Goal, event machine.Event) {
	if g.Kind == machine.NotGoal && event == machine.Committed {
		w.refuted = w.current
	}
	if w.current == nil || w.current.Proc.Visible() {
		w.listener.Control(g, event)
	}
}

// solveUnder runs a goal with d as the debugger. meter may be nil.
func solveUnder(m *machine.Machine, d machine.Debugger, meter *Meter, goal term.Term, more func() bool) (err error) {
	defer m.SetDebugger(m.Debugger())
	m.SetDebugger(d)
	if meter != nil {
		outer := m.Arith.OnVarying
		defer func() { m.Arith.OnVarying = outer }()
		m.Arith.OnVarying = meter.noteEffect
	}
	q := m.Solve(m.Context(), goal)
	defer func() {
		closing := q.Close()
		if err == nil {
			err = closing
		}
	}()
	found, err := q.Next()
	for found && more() {
		found, err = q.Next()
	}
	return err
}
