package machine

import (
	"cmp"
	"maps"
	"slices"

	"chessprolog/prolog/internal/term"
)

// Origin says whose code a Scope holds.
type Origin int

const (
	// UserCode is the user's program.
	UserCode Origin = iota
	// LibraryCode is hidden from the debugger and from error messages.
	LibraryCode
	// ModelCode is library code that is meant to be read: the debugger shows it, and it never leaves ichiban's VM.
	ModelCode
)

// Scope is a namespace. The user's program is one, and each library file is
// another. A name that a scope does not define means the library's public
// predicate, so a user's append/3 wins without changing the library's.
type Scope struct {
	term.Opaque
	name   string
	Origin Origin
	m      *Machine
	procs  map[key]*Proc
	parent *Scope // if set, it has the names that this scope does not declare
	shield *Shield
}

// NewScope returns an empty namespace.
func (m *Machine) NewScope(name string, origin Origin) *Scope {
	return &Scope{name: name, Origin: origin, m: m}
}

// Nest returns a scope for tests. What it declares is its own, and every other name means what it does in s.
func (s *Scope) Nest(name string) *Scope {
	return &Scope{name: name, Origin: s.Origin, m: s.m, parent: s}
}

// Declare makes a name the scope's own. Clauses that call it must be made afterwards.
func (s *Scope) Declare(name term.Atom, arity int) {
	if s.procs[keyOf(name, arity)] == nil && !s.Lookup(name, arity).target.Protected {
		s.enter(name, arity)
	}
}

func (s *Scope) String() string { return s.name }

type key uint64

func keyOf(name term.Atom, arity int) key { return key(name)<<8 | key(arity) }

// Proc is a predicate, or a name for one that may come to exist.
type Proc struct {
	target *Proc // itself, or the library predicate that it stands for
	run    func(*Machine, *Proc) *Step
	Name   term.Atom
	Arity  int
	Scope  *Scope // nil for a builtin

	Builtin *Builtin
	Inline  bool // a builtin that leaves no choice point and needs no continuation
	Class
	banned        bool
	goals, inputs uint64 // as in Signature
	load          func()

	defined                           bool
	Dynamic, Discontiguous, Multifile bool
	File                              string // the file that defines it
	calls                             int    // on ichiban's VM
	index
}

// Class is what the machine may assume of a standard predicate.
type Class struct {
	Protected  bool // an ISO builtin, which no program may redefine
	Repeatable bool // an Inline builtin that does nothing but test and bind, so that it may be undone and run again
	Pure       bool // a Repeatable one that is too quick to need the limits checked
}

// Target returns the predicate that a call of p runs.
func (p *Proc) Target() *Proc { return p.target }

// Defined reports whether calling p raises no existence error.
func (p *Proc) Defined() bool { return p.target.defined }

// IsUsers reports whether the user's program defines p.
func (p *Proc) IsUsers() bool { return p.defined && p.Scope != nil && p.Scope.Origin == UserCode }

func (p *Proc) isPublic() bool { return p.Scope.m.LibraryProc(p.Name, p.Arity) == p }

// Indicator returns Name/Arity.
func (p *Proc) Indicator() Term { return term.Indicator(p.Name, p.Arity) }

// Load reads the library file that defines p, if that is still to be done.
func (p *Proc) Load() {
	if load := p.load; load != nil {
		p.load, p.run = nil, runClauses
		load()
	}
}

// Lookup returns the scope's name for a predicate, whether or not it is defined.
func (s *Scope) Lookup(name term.Atom, arity int) *Proc {
	if arity > MaxArity {
		panic(term.RepresentationError("max_procedure_arity").Because("a predicate takes at most 255 arguments"))
	}
	if p := s.procs[keyOf(name, arity)]; p != nil {
		return p
	}
	if s.shield != nil {
		if p := s.shield.proxy(name, arity); p != nil {
			return p
		}
	}
	if s.parent != nil {
		return s.parent.Lookup(name, arity)
	}
	return s.enter(name, arity)
}

func (s *Scope) enter(name term.Atom, arity int) *Proc {
	p := &Proc{Name: name, Arity: arity, Scope: s}
	p.undefine()
	if s.procs == nil {
		s.procs = map[key]*Proc{}
	}
	s.procs[keyOf(name, arity)] = p
	return p
}

func (p *Proc) undefine() {
	p.defined, p.Dynamic, p.Discontiguous, p.Multifile, p.File = false, false, false, false, ""
	p.run = runUnknown
	p.target = cmp.Or(p.Scope.m.LibraryProc(p.Name, p.Arity), p)
}

func runUnknown(m *Machine, p *Proc) *Step {
	if m.UnknownFails {
		return m.Fail()
	}
	m.running = nil
	panic(term.ExistenceError("procedure", p.Indicator()))
}

// Own returns the predicate to which the scope's clauses for that name belong, and defines it if need be.
func (s *Scope) Own(name term.Atom, arity int) *Proc {
	p := s.Lookup(name, arity)
	switch library := p.target; {
	case p.defined:
		return p
	case library.Protected:
		panic(term.PermissionError("modify", "static_procedure", p.Indicator()))
	case library != p && library.Scope == s:
		return library
	case library.Inline:
		s.m.discardCode()
	}
	p.target, p.run, p.defined = p, runClauses, true
	return p
}

// Abolish removes a user's predicate with all its clauses and declarations.
func (m *Machine) Abolish(p *Proc) {
	for _, c := range p.Clauses() {
		m.Erase(c)
	}
	p.undefine()
}

// discardCode drops the user's compiled clauses, which may have the old meaning of a name built in.
func (m *Machine) discardCode() {
	for _, p := range m.User.procs {
		if p.compiled {
			for _, c := range p.Clauses() {
				c.code = nil
			}
			p.compiled = false
		}
	}
}

// Procs lists the predicates that the scope defines, by name and arity.
func (s *Scope) Procs() []*Proc { return sortedProcs(s.procs) }

// Named lists the predicates of that name: the user's if there are any, and otherwise the library's.
func (m *Machine) Named(name term.Atom) []*Proc {
	other := func(p *Proc) bool { return p.Name != name }
	if procs := slices.DeleteFunc(m.User.Procs(), other); len(procs) > 0 {
		return procs
	}
	return slices.DeleteFunc(m.LibraryProcs(), other)
}

func sortedProcs(table map[key]*Proc) []*Proc {
	procs := slices.DeleteFunc(slices.Collect(maps.Values(table)), func(p *Proc) bool { return !p.defined })
	slices.SortFunc(procs, func(p, q *Proc) int {
		return cmp.Or(term.Compare(p.Name, q.Name), cmp.Compare(p.Arity, q.Arity))
	})
	return procs
}

// DeclareModule makes name:Goal mean the user's Goal. Under other module names the library comes first.
func (m *Machine) DeclareModule(name term.Atom) { m.modules[name] = true }

// qualifier is what the Module: prefixes of a goal come to.
type qualifier struct {
	scope        *Scope
	libraryFirst bool
}

// strip removes the Module: prefixes of t.
func (q qualifier) strip(t Term) (qualifier, Term) {
	for range term.MaxDepth {
		t = term.Deref(t)
		parts, ok := term.Match(t, term.Colon, 2)
		if !ok {
			return q, t
		}
		switch module := term.Deref(parts[0]).(type) {
		case *Scope:
			q = qualifier{scope: module}
		case term.Atom:
			q = qualifier{q.scope.m.User, !q.scope.m.modules[module]}
		default:
			return q, t
		}
		t = parts[1]
	}
	panic(term.TooDeep())
}

func (q qualifier) lookup(name term.Atom, arity int) *Proc {
	p := q.scope.Lookup(name, arity)
	if q.libraryFirst && !p.target.banned {
		return cmp.Or(q.scope.m.LibraryProc(name, arity), p)
	}
	return p
}

// Resolve finds the predicate of a goal or a head, which may have Module: prefixes.
func (m *Machine) Resolve(goal Term) (p *Proc, args []Term) {
	q, goal := qualifier{scope: m.User}.strip(goal)
	name, args := term.MustCallable(goal)
	return q.lookup(name, len(args)), args
}

// ScopeOf returns the scope that the Module: prefixes of t name.
func (m *Machine) ScopeOf(t Term) *Scope {
	q, _ := qualifier{scope: m.User}.strip(t)
	return q.scope
}

// Unqualified returns t without its Module: prefixes.
func (m *Machine) Unqualified(t Term) Term {
	_, t = qualifier{scope: m.User}.strip(t)
	return t
}

// Qualify ties the literal goals in a template to s, so that they keep their meaning when they are passed to call/N.
func (s *Scope) Qualify(goal Term) Term {
	name, args, ok := term.Callable(goal)
	if !ok || name == term.Cut || name == term.True || name == term.Colon || name == term.ListCell || name == term.Nil {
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

// WithModule returns goal with the prefix of s, unless it has one.
func (s *Scope) WithModule(goal Term) Term {
	if _, qualified := term.Match(goal, term.Colon, 2); qualified {
		return goal
	}
	return term.Pair(term.Colon, term.NewAtom(s.name), goal)
}
