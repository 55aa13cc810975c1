// Package shield stands between a teacher's tests and a student's program, which is in the module user.
//
// The tests and their support files live in scopes that no module name leads to. This package says
// what a name means in each of those, and what the program gets when it asks for a library predicate.
package shield

import (
	"fmt"
	"path/filepath"
	"slices"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

type indicator struct {
	name  term.Atom
	arity int
}

func indicatorOf(p *machine.Proc) indicator { return indicator{p.Name, p.Arity} }

func (i indicator) String() string { return fmt.Sprintf("%s/%d", i.name, i.arity) }

// Shield holds the rules of one machine.
type Shield struct {
	m *machine.Machine
	// Support has the files that both sides see, and Tests the helpers that stand outside every group.
	Support, Tests *machine.Scope
	library        *machine.Scope // what lists:Goal means in a test

	banned, required map[indicator]bool
	bodies           map[*machine.Scope]*machine.Scope

	running *Run
	support *names   // once they are needed
	lasting []string // the notes that every later test gets
	// Trusted is true while only the teacher's directives run.
	Trusted bool
	// Changed is set when a predicate is called that can leave something behind, such as assertz/1.
	Changed bool
}

// Of returns the machine's Shield, which it raises if need be.
func Of(m *machine.Machine) *Shield {
	s := machine.State[Shield](m)
	if s.m != nil {
		return s
	}
	*s = Shield{
		m: m, banned: map[indicator]bool{}, required: map[indicator]bool{},
		bodies: map[*machine.Scope]*machine.Scope{},
	}
	s.Support, s.Tests = s.newScope("support", s.inSupport), s.newScope("tests", s.inHelpers)
	s.library = s.newScope("library", s.inLibrary)
	s.Support.SetSyntax(m.User.Syntax())
	fallback := m.OnUnknown
	m.OnUnknown = func(p *machine.Proc) *machine.Proc {
		if helper := s.lend(p); helper != nil || fallback == nil {
			return helper
		}
		return fallback(p)
	}
	m.Vet, m.VetControl = s.vet, s.vetControl
	m.Relink()
	return s
}

func (s *Shield) newScope(name string, resolve func(term.Atom, int) *machine.Proc) *machine.Scope {
	scope := s.m.NewScope(name, machine.UserCode)
	scope.Private, scope.Resolver = true, resolve
	return scope
}

// inSupport resolves a name in a support file: the library's if it has one, and otherwise the program's.
func (s *Shield) inSupport(name term.Atom, arity int) *machine.Proc {
	if library := s.m.LibraryProc(name, arity); library != nil && !s.required[indicator{name, arity}] {
		return s.inTeachers(library, true)
	}
	return s.m.User.Lookup(name, arity)
}

// inHelpers resolves a name in a helper or an option of a test.
func (s *Shield) inHelpers(name term.Atom, arity int) *machine.Proc {
	if s.required[indicator{name, arity}] {
		return s.m.User.Lookup(name, arity)
	}
	shared := s.Support.Lookup(name, arity)
	if library := s.m.LibraryProc(name, arity); library != nil && !shared.IsUsers() && !shared.Imported() {
		return s.inTeachers(library, false)
	}
	if shared.Imported() && !shared.Target().IsUsers() { // straight from its library, past the support file's ban
		return shared.Source()
	}
	return shared
}

// Body returns the scope for the bodies of a group's tests. It is for once the program is loaded.
func (s *Shield) Body(group *machine.Scope) *machine.Scope {
	if len(s.bodies) == 0 {
		s.m.Relink() // inTeachers asks what the program defines
	}
	if s.bodies[group] == nil {
		s.bodies[group] = s.newScope(group.String(), func(name term.Atom, arity int) *machine.Proc {
			return s.inBody(group, indicator{name, arity})
		})
	}
	return s.bodies[group]
}

// inBody resolves a name in the body of a test. It differs from a helper only for the names that the library has.
func (s *Shield) inBody(group *machine.Scope, i indicator) *machine.Proc {
	if s.required[i] {
		return s.m.User.Lookup(i.name, i.arity)
	}
	meant := group.Lookup(i.name, i.arity)
	library := meant.Target()
	own := s.own(i)
	switch fixed := s.isFixed(library); {
	case own != nil && library.IsUsers() && library.Scope == s.Support && len(s.required) == 0:
		return s.noting(meant, nil, "the test uses "+i.String()+" of "+filepath.Base(library.File)+
			", not the submission's; if that is the homework, give it to --require")
	case !library.Defined() || library.IsUsers():
		return meant
	case own != nil && fixed:
		return s.noting(meant, library, "the test uses the library's "+i.String()+", not the submission's")
	case own != nil:
		return s.noting(s.m.User.Lookup(i.name, i.arity), nil, usesOwn(i))
	case s.banned[i] && !fixed:
		return s.m.StandIn(i.name, i.arity, nil, func(*machine.Machine) *machine.Step { panic(notDefined(i, "banned")) })
	case changesClauses(i):
		return s.forward(meant, nil, func() {}) // the clauses belong to the group, where its helpers find them
	}
	return meant
}

// isFixed reports whether a test means the library's predicate even if the program has its own.
func (s *Shield) isFixed(library *machine.Proc) bool {
	return library.Traits.Has(machine.ISO) || len(s.required) > 0 || isBuiltIn(indicatorOf(library))
}

func usesOwn(i indicator) string { return "the test uses the submission's own " + i.String() }

// own returns the program's definition of a name, or nil.
func (s *Shield) own(i indicator) *machine.Proc {
	if p := s.m.User.Lookup(i.name, i.arity).Target(); p.IsUsers() && !p.Scope.Private {
		return p
	}
	return nil
}

// forward makes a stand-in that runs first and then calls p, in the scope of p.
func (s *Shield) forward(p, like *machine.Proc, first func()) *machine.Proc {
	return s.m.StandIn(p.Name, p.Arity, like, func(m *machine.Machine) *machine.Step {
		first()
		m.Prepare(p)
		return m.Enter(p.Target())
	})
}

func (s *Shield) noting(p, like *machine.Proc, note string) *machine.Proc {
	return s.forward(p, like, func() { s.running.note(note) })
}

func notDefined(i indicator, why string) *term.Exception {
	return term.ExistenceError("procedure", term.Indicator(i.name, i.arity)).Because("the library's is " + why + " here")
}

// Share lets the program see what scope defines and imports, or with all false only its dynamic predicates and its libraries.
// It returns the teacher's facts that have replaced the program's own.
func (s *Shield) Share(scope *machine.Scope, all bool) (replaced []*machine.Proc) {
	for _, p := range scope.Known() {
		shared := p.Target()
		private := shared.IsUsers() && !all && !p.Dynamic
		standard := !shared.IsUsers() && s.m.LibraryProc(p.Name, p.Arity) != nil
		if private || standard || s.required[indicatorOf(p)] {
			continue
		}
		if own := s.m.User.Lookup(p.Name, p.Arity); own.IsUsers() && shared.IsUsers() {
			switch {
			case shared.Dynamic || shared.Multifile:
				s.move(own, shared)
			case !slices.ContainsFunc(shared.Clauses(), isRule):
				replaced = append(replaced, shared)
			default:
				continue // a helper of the program's, which happens to have the same name
			}
			s.m.Abolish(own)
		}
		if !shared.IsUsers() { // straight from its library, so that a ban holds
			p = p.Source()
		}
		s.m.User.Import(p, p.Name)
	}
	return replaced
}

func isRule(c *machine.Clause) bool { return len(c.Goals) > 0 }

// move gives the clauses of the program's predicate to the teacher's. Their bodies stay the program's.
func (s *Shield) move(from, to *machine.Proc) {
	for _, c := range from.Clauses() {
		if c.Vars == 0 && !isRule(c) && s.hasFact(to, c.Args()) { // the student has pasted it
			continue
		}
		slots := make([]term.Term, c.Vars)
		rule := term.Pair(term.Neck, s.m.Instantiate(c.Head, slots), s.m.Instantiate(c.Body, slots))
		s.m.Add(to, s.m.User.NewClause(rule, "", nil), false)
	}
}

// hasFact reports whether a file has given p a fact with those ground arguments.
func (s *Shield) hasFact(p *machine.Proc, args []term.Term) bool {
	var cursor machine.Cursor
	s.m.Open(&cursor, p, args)
	for c := cursor.Next(); c != nil; c = cursor.Next() {
		if c.Vars == 0 && !isRule(c) && c.Source != nil && term.Compare(term.List(c.Args()...), term.List(args...)) == 0 {
			return true
		}
	}
	return false
}

// Contents is what a support file defines.
type Contents struct{ Rules, Required bool }

// SupportContents tells of each support file that has been loaded.
func (s *Shield) SupportContents() map[string]Contents {
	files := map[string]Contents{}
	for _, p := range s.Support.Procs() {
		old := files[p.File]
		rules := old.Rules || slices.ContainsFunc(p.Clauses(), isRule)
		files[p.File] = Contents{rules, old.Required || s.required[indicatorOf(p)]}
	}
	return files
}
