package machine

import (
	"slices"

	"chessprolog/internal/engine/term"
)

// A goal that is passed as an argument must keep the meaning that it has for the caller. One with no Module: prefix
// means what it does in user. So calls from any other module wrap such arguments at run time. The library wraps
// only the goals that are written in it, once, and passes its callers' goals on as they are.

// Strip removes the Module: prefixes of t, and returns the scope that the innermost names, or else s.
func (s *Scope) Strip(t Term) (*Scope, Term) {
	for range term.MaxDepth {
		t = term.Deref(t)
		parts, ok := term.Match(t, term.Colon, 2)
		if !ok {
			return s, t
		}
		switch module := term.Deref(parts[0]).(type) {
		case *Scope:
			s = module
		case term.Atom:
			s = s.m.Module(module)
		default:
			return s, t
		}
		t = parts[1]
	}
	panic(term.TooDeep())
}

// Resolve finds the predicate of a goal or a head, which may have Module: prefixes.
func (m *Machine) Resolve(goal Term) (p *Proc, args []Term) {
	s, goal := m.User.Strip(goal)
	name, args := term.MustCallable(goal)
	return s.Lookup(name, len(args)), args
}

// ScopeOf returns the scope that the Module: prefixes of t name.
func (m *Machine) ScopeOf(t Term) *Scope {
	s, _ := m.User.Strip(t)
	return s
}

// Unqualified returns t without its Module: prefixes.
func (m *Machine) Unqualified(t Term) Term {
	_, t = m.User.Strip(t)
	return t
}

// Prefix returns what stands for s before a colon.
func (s *Scope) Prefix() Term {
	if s.named && s.m.modules[s.Name] == s {
		return s.Name
	}
	return s
}

// WithModule returns goal with the prefix of s, unless it has one.
func (s *Scope) WithModule(goal Term) Term {
	if _, qualified := term.Match(goal, term.Colon, 2); qualified {
		return goal
	}
	return term.Pair(term.Colon, s.Prefix(), goal)
}

// wrapsGoals reports whether a call by the name p passes its context module on.
func (p *Proc) wrapsGoals() bool {
	switch {
	case p.Scope == nil || p.Scope.Origin != UserCode:
		return false
	case p.target.Traits.Has(Transparent):
		return true
	case p.target.goals == 0:
		return false
	}
	return p.Scope != p.Scope.m.User || p.target.IsUsers() || p.Scope.m.contexts.inUse
}

// Prepare readies the arguments in Args for the target of p.
func (m *Machine) Prepare(p *Proc) {
	if p.needsPrepare {
		m.prepare(p)
	}
}

func (m *Machine) prepare(p *Proc) {
	p.called, p.needsPrepare = true, p.wrapsGoals()
	if !p.needsPrepare {
		return
	}
	context := m.contextOf(p)
	isPublic := p.target.IsUsers() && !p.target.Scope.Private
	handOver := func(s *Scope) *Scope {
		if s.Private && isPublic {
			return m.User
		}
		return s
	}
	if p.target.Traits.Has(Transparent) {
		m.contexts.caller = handOver(context)
	}
	for i := range p.Arity {
		if p.TakesModule(i) {
			s, goal := context.Strip(m.Args[i])
			m.Args[i] = handOver(s).WithModule(goal)
		}
	}
}

// Qualify ties the literal goals in a template of the library's to s.
func (s *Scope) Qualify(goal Term) Term {
	name, args, ok := term.Callable(goal)
	if !ok {
		return goal
	}
	switch name {
	case term.Cut, term.True, term.Colon, term.ListCell, term.Nil:
		return goal
	}
	switch {
	case isControl(name, len(args)):
		return term.Apply(name, s.qualifyArgs(args, 0b11))
	case name == term.Caret && len(args) == 2:
		return term.Apply(name, s.qualifyArgs(args, 0b10))
	}
	return term.Pair(term.Colon, s, term.Apply(name, s.qualifyArgs(args, s.Lookup(name, len(args)).target.goals)))
}

func (s *Scope) qualifyArgs(args []Term, goals uint64) []Term {
	if goals == 0 {
		return args
	}
	args = slices.Clone(args)
	for i, arg := range args {
		if goals>>i&1 != 0 {
			args[i] = s.Qualify(arg)
		}
	}
	return args
}
