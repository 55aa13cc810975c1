package machine

import (
	"slices"
	"strings"

	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
)

// Module is the part of a Scope that only one with a module name has.
type Module struct {
	File      string // the file that declares it, if any
	Exports   []*Proc
	Operators []syntax.Operator // those that it exports

	named bool
	// libraryFirst is true of a name such as lists, for lists:append/3 to be the library's whatever user defines.
	libraryFirst bool
}

// IsModule reports whether Name leads to the scope.
func (mod *Module) IsModule() bool { return mod.named }

// standardLibraries are the libraries whose predicates are always there.
const standardLibraries = `
 aggregate ansi_term apply apply_macros arithmetic assoc backcomp between charsio codesio csv ctypes date
 dcg/basics dcg/high_order debug dialect dicts dif edinburgh edit error filesex gensym hashtable heaps listing lists
 main memfile nb_set occurs option ordsets pairs pio plunit portray_text porter_stem
 pprint prolog_code pure_input quintus random rbtrees readln readutil shell solution_sequences sort statistics
 strings system tables tabling terms thread time ugraphs utf8 varnumbers when writef yall
`

// IsStandardLibrary reports whether library(name) needs no loading.
func IsStandardLibrary(name string) bool {
	return slices.Contains(strings.Fields(standardLibraries), name)
}

// Modules lists the scopes that have a module name, user first.
func (m *Machine) Modules() []*Scope {
	return slices.DeleteFunc(slices.Clone(m.scopes), func(s *Scope) bool { return !s.named })
}

// FindModule returns the module of that name, or nil.
func (m *Machine) FindModule(name term.Atom) *Scope { return m.modules[name] }

// Module returns the module of that name, which it makes if need be.
func (m *Machine) Module(name term.Atom) *Scope {
	if s := m.modules[name]; s != nil {
		return s
	}
	s := m.LibraryModule(name.String())
	if library := s; s == nil || m.Intercept != nil {
		s = m.User.Nest(name.String())
		s.named, s.libraryFirst = true, IsStandardLibrary(strings.Replace(name.String(), "dcg_", "dcg/", 1))
		if library != nil { // Intercept hears nothing of a library's own scope
			s.Resolver = library.Lookup
		}
	}
	m.modules[name] = s
	return s
}

// DeclareModule returns the module that a file names, with no exports yet. The name is the user's,
// even if a library has it too.
func (m *Machine) DeclareModule(name term.Atom, file string) *Scope {
	s := m.modules[name]
	if s == nil || s.Origin != UserCode {
		s = m.User.Nest(name.String())
		s.named, m.modules[name] = true, s
	}
	for _, p := range s.Exports {
		p.exported = false
	}
	s.Module = Module{File: file, named: true}
	if s != m.User {
		s.relink()
	}
	return s
}

// Export adds a name to what s exports.
func (s *Scope) Export(name term.Atom, arity int) {
	if p := s.Lookup(name, arity); !p.exported {
		p.exported, s.Exports = true, append(s.Exports, p)
		if !p.defined && !p.imported {
			p.inherit()
		}
	}
}

// Import makes name mean source in s. If s already has its own meaning for the name, it returns that
// and changes nothing.
func (s *Scope) Import(source *Proc, name term.Atom) (clash *Proc) {
	p := s.Lookup(name, source.Arity)
	switch {
	case p == source, p.imported && p.source.origin() == source.origin():
		return nil
	case p.defined, p.imported && p.target.IsUsers():
		return p.target
	}
	if source.source == p && !source.imported { // it was only looking to s for a definition
		source.follow(nil)
	}
	p.imported = true
	p.follow(source)
	return nil
}

// origin follows imports to the name that was first exported.
func (p *Proc) origin() *Proc {
	for p != nil && p.imported {
		p = p.source
	}
	return p
}

// LibraryModule returns the scope of a library whose names exist only where it is imported, or nil if
// there is no such library.
func (m *Machine) LibraryModule(name string) *Scope {
	at := slices.IndexFunc(m.Libraries, func(lib Library) bool { return lib.Module == name })
	if at < 0 || name == "" {
		return nil
	}
	lib := &m.Libraries[at]
	if lib.scope == nil {
		s := m.NewScope(name, LibraryCode)
		lib.scope, s.named = s, true
		if lib.Operators != nil {
			s.Operators = lib.Operators()
		}
		for _, op := range s.Operators {
			s.Syntax().Define(op)
		}
		for d := range m.Declare(lib, s) {
			sig, _ := ParseModes(d.Modes)
			if s.procs[keyOf(sig.Name, sig.Arity)] == nil {
				p := d.proc(sig)
				s.enter(p)
				p.exported = !strings.HasPrefix(sig.Name.String(), "$")
				if p.exported {
					s.Exports = append(s.Exports, p)
				}
			}
		}
	}
	return lib.scope
}

// Mentions reports whether a clause, a goal or a declaration in s has used that name.
func (s *Scope) Mentions(name term.Atom, arity int) bool {
	return arity <= MaxArity && s.procs[keyOf(name, arity)] != nil
}
