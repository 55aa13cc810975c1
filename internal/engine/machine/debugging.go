package machine

// Debugger watches a run. While there is none, each place that would notify it costs one test.
type Debugger interface {
	// Call runs p on the arguments in Args. Enter runs it without coming back here.
	Call(p *Proc) *Step
	// Clause says that the head of a visible clause has matched, with these values for its variables.
	Clause(c *Clause, slots []Term)
	// Backtrack says that the machine is back at a choice point. It returns retry, or a step to take instead.
	Backtrack(retry *Step) *Step
	// Control says what a control construct has just done, in the present frame.
	Control(g *Goal, event Event)
}

// Event is something that a control construct does.
type Event int

// The events of control constructs.
const (
	Branched  Event = iota // it left a choice point and took its first branch
	Reverted               // it took its second branch
	Committed              // its condition succeeded, or it is a cut
)

// SetDebugger routes the run through d, or stops doing so if d is nil.
func (m *Machine) SetDebugger(d Debugger) {
	m.debugger = d
	m.checkAt.Store(0)
}

// Debugger returns what SetDebugger was last given.
func (m *Machine) Debugger() Debugger { return m.debugger }

// Debugging reports whether there is a Debugger.
func (m *Machine) Debugging() bool { return m.debugger != nil }

// Enter is Call for the Debugger.
func (m *Machine) Enter(p *Proc) *Step { return p.run(m, p) }

// Visible reports whether the debugger shows the inside of p.
func (p *Proc) Visible() bool { return p.defined && p.Scope != nil && p.Scope.Origin != LibraryCode }

func (m *Machine) notify(g *Goal, event Event) {
	if m.debugger != nil {
		m.debugger.Control(g, event)
	}
}

// watchedCode runs a clause in the walker, where every goal goes through Call.
var watchedCode = &Code{
	Head: func(m *Machine, r *Registers) (ok bool) {
		if m.trying.refuses(r) {
			return false
		}
		m.matched, ok = m.Match(m.trying, r[:])
		return ok
	},
	Body: &Step{Run: func(m *Machine, _ *Step) *Step { return m.begin(m.trying, m.matched) }},
}

// Site returns the goal that is making the present call and the values of its
// clause's variables, if the walker or the VM runs that clause. Otherwise it returns nil.
func (m *Machine) Site() (*Goal, []Term) {
	g := m.Goal
	if g == nil || g.Clause == nil {
		return nil, nil
	}
	if m.Continuation != &g.after || len(m.Frame.Slots) != g.Clause.Slots {
		return nil, nil
	}
	return g, m.Frame.Slots
}

// WithoutClauses returns a predicate like p that has no clauses yet, and that no name leads to.
// A Debugger can Enter it in place of p.
func (p *Proc) WithoutClauses() *Proc {
	empty := &Proc{Name: p.Name, Arity: p.Arity, Scope: p.Scope, run: runClauses, defined: true}
	empty.target = empty
	return empty
}

// announceWaking tells the debugger, if it cares, that the next call is of a goal that a binding has woken.
func (m *Machine) announceWaking() {
	if d, ok := m.debugger.(interface{ Waking() }); ok {
		d.Waking()
	}
}
