package machine

import (
	"slices"

	"chessprolog/internal/engine/term"
)

// Proc is a predicate, or a scope's name for one that is defined elsewhere or may come to exist.
type Proc struct {
	target       *Proc // itself, or the predicate that it stands for
	run          func(*Machine, *Proc) *Step
	needsPrepare bool // a call must first go through prepare
	Name         term.Atom
	Arity        int
	Scope        *Scope // nil for a builtin

	Builtin       *Builtin
	Inline        bool   // a builtin that leaves no choice point and needs no continuation
	Traits        Traits // of a builtin
	modes         string // the mode line of one of the library's
	goals, inputs uint64 // as in Signature
	load          func() // reads its library file; nil once that is done
	standIn       bool

	source    *Proc   // what it stands for unless it is defined; nil means the library's
	followers []*Proc // those whose source it is
	namesake  *Proc   // the next of the scope with the same name, and another arity
	imported  bool    // source is an import, not the parent's
	exported  bool
	called    bool // a call has gone by this name

	defined bool
	Declarations
	calls int // on ichiban's VM
	index
}

// Declarations are what a program has said of one of its predicates.
type Declarations struct {
	Dynamic, Discontiguous, Multifile, Det, Tabled bool

	Meta Term   // the head given to meta_predicate/1, or nil
	File string // the file that defines it
}

// Target returns the predicate that a call of p runs.
func (p *Proc) Target() *Proc { return p.target }

// Defined reports whether calling p raises no existence error.
func (p *Proc) Defined() bool { return p.target.defined }

// IsUsers reports whether p is itself a definition in the user's program.
func (p *Proc) IsUsers() bool { return p.defined && p.Scope != nil && p.Scope.Origin == UserCode }

// OnlyDeclared reports whether p has no clause, and no declaration that says whether it is static.
func (p *Proc) OnlyDeclared() bool {
	declared := p.Meta != nil || p.Det || p.Tabled || p.Traits.Has(Transparent)
	return declared && p.all.size == 0
}

// Imported reports whether p stands for what its scope has imported.
func (p *Proc) Imported() bool { return p.imported }

// Source returns the name in another scope that p imports or inherits, or nil.
func (p *Proc) Source() *Proc { return p.source }

// Exported reports whether the scope of p exports it.
func (p *Proc) Exported() bool { return p.exported }

// TakesModule reports whether argument i of p is a goal, or otherwise depends on the caller's module.
func (p *Proc) TakesModule(i int) bool { return p.target.goals>>i&1 != 0 }

func (p *Proc) isPublic() bool {
	return (p.exported && p.Scope.Origin != UserCode) || p.Scope.m.LibraryProc(p.Name, p.Arity) == p
}

// Indicator returns Name/Arity, with the prefix of its module if that is one of the user's other than user.
func (p *Proc) Indicator() Term { return p.InModule(term.Indicator(p.Name, p.Arity)) }

// InModule gives t the prefix that Indicator has.
func (p *Proc) InModule(t Term) Term {
	s := p.Scope
	if s == nil || s == s.m.User {
		return t
	}
	if s.IsModule() && s.Origin == UserCode {
		return term.Pair(term.Colon, s.Name, t)
	}
	return t
}

// Load reads the library file that defines p, if that is still to be done.
func (p *Proc) Load() {
	if load := p.load; load != nil {
		p.load, p.run = nil, runClauses
		load()
	}
}

// SetMeta declares the user's predicate p a meta-predicate.
// goals has bit i set if argument i is to carry the caller's module.
func (p *Proc) SetMeta(head Term, goals uint64) {
	p.Meta, p.goals = head, goals
	p.spread()
}

// Wrap has each call of the user's predicate p go to around, with its arguments in Args.
// inner runs the call as before.
func (p *Proc) Wrap(around func(m *Machine, inner func() *Step) *Step) {
	run, m := p.run, p.Scope.m
	inner := func() *Step { return run(m, p) }
	p.run = func(m *Machine, _ *Proc) *Step { return around(m, inner) }
}

// StandIn makes a predicate for Machine.Intercept or a Resolver to return. run finds the arguments in Args.
// They have their module if like, which may be nil, takes goals.
func (m *Machine) StandIn(name term.Atom, arity int, like *Proc, run func(*Machine) *Step) *Proc {
	p := &Proc{Name: name, Arity: arity, defined: true, standIn: true}
	p.target = p
	p.run = func(m *Machine, _ *Proc) *Step { return run(m) }
	if like != nil {
		p.Scope, p.Builtin, p.Traits = like.Scope, like.Builtin, like.Traits&ISO
		p.modes, p.goals, p.inputs = like.modes, like.goals, like.inputs
	}
	return p
}

// Abolish removes a user's predicate with all its clauses and declarations.
func (m *Machine) Abolish(p *Proc) {
	for _, c := range p.Clauses() {
		m.Erase(c)
	}
	p.defined, p.run = false, runUnknown
	p.Declarations, p.Traits, p.goals = Declarations{}, 0, 0
	p.inherit()
}

// inherit makes p stand for what its name means outside its scope.
func (p *Proc) inherit() {
	s := p.Scope
	switch {
	case s.Resolver != nil:
		p.follow(s.Resolver(p.Name, p.Arity))
	case s.parent == nil, p.exported, s.libraryFirst && s.m.LibraryProc(p.Name, p.Arity) != nil:
		p.follow(nil)
	default:
		p.follow(s.parent.Lookup(p.Name, p.Arity))
	}
}

// follow sets the source of p.
func (p *Proc) follow(source *Proc) {
	for q := source; q != nil; q = q.source {
		if q == p { // two scopes each expect the other to define it
			source = nil
			break
		}
	}
	if p.source != source {
		if p.source != nil {
			p.source.followers = slices.DeleteFunc(p.source.followers, func(f *Proc) bool { return f == p })
		}
		p.source = source
		if source != nil {
			source.followers = append(source.followers, p)
		}
	}
	p.link()
}

// link works out the target of p, and passes a change on.
func (p *Proc) link() {
	m, old := p.Scope.m, p.target
	p.target = p
	switch {
	case p.defined:
	case p.source != nil && (p.imported || p.source.Defined()):
		p.target = p.source.target
	case p.source == nil && p.Scope.Resolver == nil:
		if library := m.LibraryProc(p.Name, p.Arity); library != nil {
			p.target = library
		}
	}
	if m.Intercept != nil && p.Scope.Origin == UserCode && p.target.inLibrary() {
		p.target = m.Intercept(p.Scope, p.target)
	}
	if old != nil && old != p.target && old.Inline {
		m.discardCode()
	}
	p.spread()
}

func (p *Proc) inLibrary() bool { return p.defined && !p.IsUsers() && !p.standIn }

// spread passes a change in the meaning of p on to its followers.
func (p *Proc) spread() {
	inherited := p.target != p && p.target.IsUsers() && !p.imported
	p.needsPrepare = p.wrapsGoals() || (inherited && !p.called)
	for _, f := range p.followers {
		f.link()
	}
}

// Relink works out every name of the user's scopes again, after a change to Intercept or to a Resolver.
func (m *Machine) Relink() {
	for _, s := range m.scopes {
		s.relink()
	}
}

func (s *Scope) relink() {
	for _, p := range s.procs {
		if p.imported || p.defined {
			p.link()
		} else {
			p.inherit()
		}
	}
}

// discardCode drops all compiled clauses, since they may have the old meaning of a name built in.
func (m *Machine) discardCode() {
	for _, p := range m.compiled {
		for _, c := range p.Clauses() {
			c.code = nil
		}
		p.compiled = false
	}
	m.compiled = nil
}

// Unknown is what a call of an unknown procedure does.
type Unknown uint8

// The values of the flag unknown.
const (
	UnknownRaises Unknown = iota
	UnknownWarns
	UnknownFails
)

func runUnknown(m *Machine, p *Proc) *Step {
	m.running = nil
	if m.OnUnknown != nil {
		if other := m.OnUnknown(p); other != nil {
			return m.Call(other)
		}
	}
	if p.Scope.Unknown != UnknownRaises {
		return m.Fail()
	}
	panic(term.ExistenceError("procedure", p.Indicator()))
}
