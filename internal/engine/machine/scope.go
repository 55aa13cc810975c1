package machine

import (
	"cmp"
	"maps"
	"slices"

	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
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

// Scope is a namespace: a module of the user's, or a file of the library.
//
// It has a Proc of its own for each name that it mentions. That stands for the scope's own definition if there is one,
// or else for what the scope imports, or for what the name means in the parent scope, or for the library's public
// predicate. So a user's append/3 wins without changing the library's.
type Scope struct {
	term.Opaque
	Name   term.Atom
	Origin Origin
	m      *Machine
	procs  map[key]*Proc
	byName map[term.Atom]*Proc // one of each name; Proc.namesake leads to the other arities
	parent *Scope

	// Resolver, if set, stands in for the parent and the library. It may return nil, and Relink asks it again.
	Resolver func(name term.Atom, arity int) *Proc
	// Private keeps the scope from the goal arguments of a predicate outside the private scopes,
	// which could look around in it.
	Private bool
	// HasProgram is true of a test unit that has loaded a file which is no module. Its clauses are kept outside.
	HasProgram bool
	// Unknown is the value of the flag unknown.
	Unknown Unknown
	syntax  *syntax.Dialect

	Module
}

// NewScope returns an empty namespace that no module name leads to.
func (m *Machine) NewScope(name string, origin Origin) *Scope {
	s := &Scope{Name: term.NewAtom(name), Origin: origin, m: m}
	if origin == UserCode {
		m.scopes = append(m.scopes, s)
	}
	return s
}

// Nest is NewScope for a scope in which every name that it does not define means what it does in s.
func (s *Scope) Nest(name string) *Scope {
	nested := s.m.NewScope(name, s.Origin)
	nested.parent, nested.Unknown, nested.Private = s, s.Unknown, s.Private
	return nested
}

func (s *Scope) String() string { return s.Name.String() }

// Syntax returns the scope's flags and operators. It has those of its parent too, unless it redefines them.
func (s *Scope) Syntax() *syntax.Dialect {
	if s.syntax == nil && s.parent != nil {
		s.syntax = s.parent.Syntax().Nest()
	} else if s.syntax == nil {
		s.syntax = syntax.NewDialect()
	}
	return s.syntax
}

// SetSyntax replaces what Syntax returns.
func (s *Scope) SetSyntax(d *syntax.Dialect) { s.syntax = d }

type key uint64

func keyOf(name term.Atom, arity int) key { return key(name)<<8 | key(arity) }

// Lookup returns the scope's name for a predicate, whether or not it is defined.
func (s *Scope) Lookup(name term.Atom, arity int) *Proc {
	if arity > MaxArity {
		panic(term.RepresentationError("max_procedure_arity").Because("a predicate takes at most 255 arguments"))
	}
	if p := s.procs[keyOf(name, arity)]; p != nil {
		return p
	}
	p := &Proc{Name: name, Arity: arity, Scope: s, run: runUnknown}
	s.enter(p)
	p.inherit()
	return p
}

func (s *Scope) enter(p *Proc) {
	if s.procs == nil {
		s.procs, s.byName = map[key]*Proc{}, map[term.Atom]*Proc{}
	}
	s.procs[keyOf(p.Name, p.Arity)] = p
	p.namesake, s.byName[p.Name] = s.byName[p.Name], p
}

// Own returns the predicate to which the scope's clauses for that name belong, and defines it if need be.
func (s *Scope) Own(name term.Atom, arity int) *Proc {
	p := s.Lookup(name, arity)
	switch meant := p.target; {
	case p.defined:
		return p
	case meant.Traits.Has(ISO):
		panic(term.PermissionError("modify", "static_procedure", term.Indicator(name, arity)))
	case meant != p && meant.Scope == s: // a public predicate of this library file
		return meant
	}
	p.run, p.defined, p.imported = runClauses, true, false
	p.link()
	return p
}

// Shared returns the user's predicate, defined elsewhere, that assert/1 and its kin change under that name, or nil.
// As in SWI-Prolog, that is one which the scope imports, or has already called in its parent.
func (s *Scope) Shared(name term.Atom, arity int) *Proc {
	p := s.Lookup(name, arity)
	definedElsewhere := p.target != p && p.target.IsUsers()
	if !definedElsewhere {
		return nil
	}
	if p.imported || p.called || s.StandsForUser() {
		return p.target
	}
	return nil
}

// StandsForUser reports whether the scope would be one module with the user's program, were it not kept apart.
// A test unit is a module of its own, unless the program has been loaded into it.
func (s *Scope) StandsForUser() bool { return !s.IsModule() && (s.parent == nil || s.HasProgram) }

// Procs lists the predicates that the scope defines, by name and arity.
func (s *Scope) Procs() []*Proc { return sortedProcs(s.procs) }

// Known lists the names that the scope defines or imports, by name and arity.
func (s *Scope) Known() []*Proc {
	procs := slices.Collect(maps.Values(s.procs))
	return sorted(slices.DeleteFunc(procs, func(p *Proc) bool { return !p.isKnown() }))
}

func (p *Proc) isKnown() bool { return p.defined || p.imported }

// Names lists the scope's names for the user's predicates, its own and those that it imports, by name and arity.
// If only is an atom, they are those with that name.
func (s *Scope) Names(only Term) (procs []*Proc) {
	if name, ok := only.(term.Atom); ok {
		for p := s.byName[name]; p != nil; p = p.namesake {
			procs = append(procs, p)
		}
	} else {
		procs = slices.Collect(maps.Values(s.procs))
	}
	procs = slices.DeleteFunc(procs, func(p *Proc) bool { return !p.target.IsUsers() || !p.isKnown() })
	if !s.IsModule() && s.Origin == UserCode { // tests ask what the program has
		for _, p := range cmp.Or(s.parent, s.m.User).Names(only) {
			if own := s.Lookup(p.Name, p.Arity); !own.isKnown() && own.target.IsUsers() {
				procs = append(procs, own)
			}
		}
	}
	return sorted(procs)
}

// Named lists the predicates of that name: those that user has or imports, or else those of the other modules,
// or else the library's.
func (m *Machine) Named(name term.Atom) (procs []*Proc) {
	for _, s := range m.Modules() {
		for _, p := range s.Names(name) {
			if !slices.Contains(procs, p.target) {
				procs = append(procs, p.target)
			}
		}
		if s == m.User && len(procs) > 0 {
			break
		}
	}
	if len(procs) > 0 {
		return procs
	}
	return slices.DeleteFunc(m.LibraryProcs(), func(p *Proc) bool { return p.Name != name })
}

func sortedProcs(table map[key]*Proc) []*Proc {
	procs := slices.Collect(maps.Values(table))
	return sorted(slices.DeleteFunc(procs, func(p *Proc) bool { return !p.defined }))
}

func sorted(procs []*Proc) []*Proc {
	slices.SortFunc(procs, func(p, q *Proc) int {
		return cmp.Or(term.Compare(p.Name, q.Name), cmp.Compare(p.Arity, q.Arity))
	})
	return procs
}
