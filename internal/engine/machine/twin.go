package machine

// Twin returns a predicate like p that has no clauses yet, and that no name leads to. A Debugger can Enter it in place of p.
func (p *Proc) Twin() *Proc {
	twin := &Proc{Name: p.Name, Arity: p.Arity, Scope: p.Scope, run: runClauses, defined: true}
	twin.target = twin
	return twin
}

// announceWaking tells the debugger, if it cares, that the next call is of a goal that a binding has woken.
func (m *Machine) announceWaking() {
	if d, ok := m.debugger.(interface{ Waking() }); ok {
		d.Waking()
	}
}
