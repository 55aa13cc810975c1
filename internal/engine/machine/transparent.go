package machine

import "slices"

// The context module is the one that a call gives to its goal arguments. It is the module in which the call is
// written, except in the clauses of a transparent predicate, which keep the context of their caller for all
// the goals that name no other module.

// contexts is what the machine knows of context modules.
type contexts struct {
	caller  *Scope // the context of the latest call of a transparent predicate
	current *Scope // the context of the innermost transparent predicate that is running
	forced  *Scope // the context that @/2 gives to the next call
	inUse   bool   // some predicate is declared transparent, so even a goal written in user may have another context
}

// Caller returns the context module in which the running Transparent builtin is called.
func (m *Machine) Caller() *Scope {
	if m.contexts.caller == nil {
		return m.User
	}
	return m.contexts.caller
}

// contextOf returns the context module of the call that is starting by the name p.
func (m *Machine) contextOf(p *Proc) *Scope {
	if forced := m.contexts.forced; forced != nil {
		m.contexts.forced = nil
		return forced
	}
	if m.contexts.current == nil || m.Goal == nil || m.Goal.Clause == nil {
		return p.Scope
	}
	if m.Goal.Proc == p && m.Goal.Clause.Proc.Traits.Has(Transparent) && m.Goal.atHome {
		return m.contexts.current
	}
	return p.Scope
}

// SetTransparent makes the clauses of the user's predicate p run in the context module of their caller.
func (p *Proc) SetTransparent() {
	if p.Traits.Has(Transparent) {
		return
	}
	p.Traits |= Transparent
	p.Wrap(func(m *Machine, clauses func() *Step) *Step {
		outer := m.contexts.current
		if m.Caller() != outer {
			m.switchContext(m.Caller())
			m.OnExit(func() *Step {
				m.switchContext(outer)
				return m.Succeed()
			})
		}
		return clauses()
	})
	p.Scope.relink()
	if m := p.Scope.m; !m.contexts.inUse {
		m.contexts.inUse = true
		m.User.relink()
	}
}

func (m *Machine) switchContext(to *Scope) {
	from := m.contexts.current
	m.OnUndo(func() { m.contexts.current = from })
	m.contexts.current = to
}

// CallInContext calls a goal that is no control construct, with context as its context module.
func (m *Machine) CallInContext(goal Term, context *Scope) *Step {
	p, args := m.Resolve(goal)
	args = slices.Clone(args)
	for i, arg := range args {
		if p.TakesModule(i) {
			args[i] = context.WithModule(arg)
		}
	}
	if p.needsPrepare && p.target.Traits.Has(Transparent) {
		m.contexts.forced = context
	}
	copy(m.Args[:], args)
	return m.Call(p)
}
