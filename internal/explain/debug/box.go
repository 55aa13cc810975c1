// Package debug watches a run through its ports, for the tracer, why/1,2 and search_tree/1,2, and draws SLD trees.
package debug

import (
	"strings"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

// box is one call that the user may see.
type box struct {
	proc   *machine.Proc
	goal   term.Term
	parent *box // nil for a goal of the query
	depth  int
	height int // of the choice point that reports its failure

	site      *machine.Goal // where it was written; may be nil
	siteSlots []term.Term
	clause    *machine.Clause // the one that is running, or ran last
	slots     []term.Term

	restart bool // the user asked to retry it
	revived bool // it had exited, and backtracking has come back into it
	woken   bool // a binding has woken it

	called *snapshot // set by the listeners that look for loops
	record *record   // set by the explainer
}

type port uint8

const (
	callPort port = 1 << iota
	exitPort
	redoPort
	failPort
	exceptionPort
)

// action is a listener's answer to a port.
type action int

const (
	goOn action = iota
	retryBox
	failBox
)

// listener hears what a watcher sees.
type listener interface {
	port(p port, b *box) action
	// clause says that the head of b.clause has matched.
	clause(b *box)
	control(g *machine.Goal, event machine.Event)
	// closed says that b can give no more answers, because it has given its last or has been cut.
	closed(b *box)
}

// watcher is a machine.Debugger that turns a run into ports, in SWI-Prolog's order:
// Redo is for the call that owns the choice point, and a call that has given its last answer has no Fail.
type watcher struct {
	m        *machine.Machine
	listener listener
	current  *box    // backtracking restores it
	refuted  *box    // a negation in it has just failed, after which SWI-Prolog shows no Redo
	waking   *waking // the goals that are being woken, if any; backtracking restores it
	metered  *meter  // may be nil
}

// set changes a variable until backtracking changes it back.
func set[T any](m *machine.Machine, variable *T, value T) {
	old := *variable
	*variable = value
	m.OnUndo(func() { *variable = old })
}

// shows reports whether a call of p gets a box. The insides of the library do not, except where it calls the user back.
func (w *watcher) shows(p *machine.Proc) bool {
	switch name := p.Name.String(); {
	case p.Visible():
		return true
	case p.Builtin != nil && (name == "call" || strings.HasPrefix(name, "$") || isCommand(p.Builtin)):
		return false
	case w.isWaking():
		return true
	case w.current == nil:
		g := w.m.Goal
		return g == nil || g.Clause == nil || g.Clause.Proc.Visible()
	}
	caller := w.current.proc
	return caller.Visible() || caller.Builtin != nil && caller.Builtin.Control != nil
}

// waking is a run of woken goals, inside the call whose binding woke them.
type waking struct{ in *box }

// Waking is called by the machine before it calls a woken goal.
func (w *watcher) Waking() {
	outer := w.waking
	set(w.m, &w.waking, &waking{w.current})
	w.m.OnExit(func() *machine.Step {
		set(w.m, &w.waking, outer)
		return w.m.Continuation
	})
}

func (w *watcher) isWaking() bool { return w.waking != nil && w.waking.in == w.current }

// Call implements machine.Debugger.
func (w *watcher) Call(p *machine.Proc) *machine.Step {
	m := w.m
	if w.metered != nil && !w.metered.admit(m, p) {
		return m.Succeed()
	}
	if !w.shows(p) {
		return m.Enter(p)
	}
	b := &box{proc: p, goal: term.Apply(p.Name, m.Args[:p.Arity]), parent: w.current, depth: 1, woken: w.isWaking()}
	if b.parent != nil {
		b.depth = b.parent.depth + 1
	}
	if !b.woken {
		b.site, b.siteSlots = m.Site()
	}
	return w.enter(b)
}

func (w *watcher) enter(b *box) *machine.Step {
	m := w.m
	b.height, b.restart, b.clause = m.Height(), false, nil
	m.Otherwise(func() *machine.Step {
		if b.restart || w.listener.port(failPort, b) == retryBox {
			return w.enter(b)
		}
		w.listener.closed(b)
		return m.Fail()
	})
	m.Enclose(&machine.Hook{
		OnCut: func() { w.listener.closed(b) },
		OnError: func(*machine.Error) *machine.Step {
			if w.listener.port(exceptionPort, b) == retryBox {
				return w.enter(b)
			}
			return nil
		},
	})
	m.OnExit(func() *machine.Step {
		return w.at(exitPort, b, func() *machine.Step {
			set(m, &w.current, b.parent)
			b.revived = false
			m.OnUndo(func() { b.revived = true })
			return m.Continuation
		})
	})
	set(m, &w.current, b)
	return w.at(callPort, b, func() *machine.Step {
		_, args, _ := term.Callable(b.goal)
		copy(m.Args[:], args)
		return m.Enter(b.proc)
	})
}

// at reports a port of a box that is open, and goes on with next unless the listener says otherwise.
func (w *watcher) at(p port, b *box, next func() *machine.Step) *machine.Step {
	answer := w.listener.port(p, b)
	if answer == goOn {
		return next()
	}
	b.restart = answer == retryBox
	w.m.Cut(b.height + 1)
	return w.m.Fail()
}

// Backtrack implements machine.Debugger.
func (w *watcher) Backtrack(retry *machine.Step) *machine.Step {
	if w.m.TopIsSpent() {
		return retry
	}
	b, refuted := w.current, w.refuted
	w.refuted = nil
	// The choice point is b's own, unless it reports the failure of a call inside b.
	if b == nil || w.m.TopIsEnclosure() || b == refuted || !b.proc.Visible() && !b.revived {
		return retry
	}
	b.revived = false
	return machine.Then(func() *machine.Step {
		return w.at(redoPort, b, func() *machine.Step { return retry })
	})
}

// Clause implements machine.Debugger.
func (w *watcher) Clause(c *machine.Clause, slots []term.Term) {
	if b := w.current; b != nil && b.proc == c.Proc {
		b.clause, b.slots = c, slots
		w.listener.clause(b)
	}
}

// Control implements machine.Debugger.
func (w *watcher) Control(g *machine.Goal, event machine.Event) {
	if g.Kind == machine.NotGoal && event == machine.Committed {
		w.refuted = w.current
	}
	if b := w.current; b == nil || b.proc.Visible() {
		w.listener.control(g, event)
	}
}

// instance returns g as it stands in the present frame.
func (w *watcher) instance(g *machine.Goal) term.Term {
	if g.Clause == nil {
		return g.Term
	}
	return w.m.Instantiate(g.Term, w.m.Frame.Slots)
}

// observe runs a goal under a watcher of its own, and hands each answer to more, which says whether to go on.
func (w *watcher) observe(goal term.Term, more func() bool) error {
	return solveUnder(w.m, w, goal, more)
}

func solveUnder(m *machine.Machine, d machine.Debugger, goal term.Term, more func() bool) (err error) {
	outer := m.Debugger()
	defer m.SetDebugger(outer)
	m.SetDebugger(d)
	q := m.Solve(m.Context(), goal)
	defer func() {
		if closing := q.Close(); err == nil {
			err = closing
		}
	}()
	found, err := q.Next()
	for found && more() {
		found, err = q.Next()
	}
	return err
}
