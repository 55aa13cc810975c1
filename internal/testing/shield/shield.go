// Package shield stands between a teacher's tests and a student's program, which is in the module user.
//
// In plunit all three, the tests, the hand-outs and the program, would share that module. Here the teacher's code
// lives in two scopes that no module name leads to. A name that they do not define means what it does in user,
// so all goes as in plunit, except that neither side can replace the other's helpers.
//
// Start with [Shield] and inTests, which say what a name means to the teacher's code. Then share.go says what the
// program sees of that code, and ban.go what it may not use of the library.
package shield

import (
	"slices"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

// Rules are what the teacher has said of names.
type Rules struct {
	// Banned are the library predicates and control constructs that the program may not use. It may define its own.
	Banned []Predicate
	// Required are the homework: only the program's own definition counts, and never the library's or a hand-out's.
	Required []Predicate
	// Swapped are names that could be either side's, and that have their less usual meaning. See [Doubt].
	Swapped []Predicate
	// Open lets the program call any of the tests' helpers whose name it does not use itself.
	Open bool
}

// Author says whose a file is.
type Author int

// The authors.
const (
	Student Author = iota
	HandOut        // the teacher's, for both sides to use
	Tests          // the teacher's, and secret
)

// Shield applies the rules in one machine.
type Shield struct {
	Rules
	m *machine.Machine

	handOuts *machine.Scope
	tests    *machine.Scope // of the helpers that stand outside every unit
	library  *machine.Scope // what lists:Goal means in the teacher's code

	// Author is the author of the file that is being loaded. While none is, it is Student.
	Author Author
	// TestsModule is the module that the file of tests would be in under plunit.
	TestsModule term.Atom

	reading
	survey   *Survey // nil until the tests are loaded
	running  *Run
	contests []Predicate // those that both a hand-out and the program define
}

// New raises a shield in a machine that has no program yet.
func New(m *machine.Machine, rules Rules) *Shield {
	s := &Shield{Rules: rules, m: m, TestsModule: m.User.Name, reading: newReading()}
	s.handOuts = s.newScope("hand_outs", s.inHandOuts)
	s.tests = s.newScope("tests", s.inTests)
	s.library = s.newScope("library", s.inLibrary)
	ordinary := m.OnUnknown
	m.OnUnknown = func(p *machine.Proc) *machine.Proc {
		if helper := s.helperFor(p); helper != nil {
			return helper
		}
		return ordinary(p)
	}
	m.Intercept, m.InterceptControl = s.standIn, s.standInForControl
	m.Relink()
	return s
}

func (s *Shield) newScope(name string, resolve func(term.Atom, int) *machine.Proc) *machine.Scope {
	scope := s.m.NewScope(name, machine.UserCode)
	scope.Private, scope.Resolver = true, resolve
	scope.SetSyntax(s.m.User.Syntax()) // operators and flags are common, as in one module
	return scope
}

// Scope returns the scope that an author's files are loaded into.
func (s *Shield) Scope(author Author) *machine.Scope {
	switch author {
	case HandOut:
		return s.handOuts
	case Tests:
		return s.tests
	}
	return s.m.User
}

// inTests says what a name means in a file of tests that does not define it.
func (s *Shield) inTests(name term.Atom, arity int) *machine.Proc {
	given := s.handOuts.Lookup(name, arity)
	isFromLibrary := !given.Target().IsUsers()
	switch {
	case !given.IsUsers() && !given.Imported():
		return s.inHandOuts(name, arity)
	case isFromLibrary && s.meansProgram(predicateOf(given)):
		return s.m.User.Lookup(name, arity)
	case isFromLibrary && given.Source() != nil:
		return given.Source() // past the ban that holds in a hand-out
	}
	return given
}

// inHandOuts says what a name means in a hand-out that does not define it.
func (s *Shield) inHandOuts(name term.Atom, arity int) *machine.Proc {
	library := s.m.LibraryProc(name, arity)
	if library != nil && !s.meansProgram(predicateOf(library)) {
		return library
	}
	return s.m.User.Lookup(name, arity)
}

// meansProgram reports whether a name of the library's stands for the program's definition in the teacher's code.
// It does if the body of a test has it. A name that only helpers and options use is part of the testing.
func (s *Shield) meansProgram(p Predicate) bool {
	if s.isRequired(p) {
		return true
	}
	if s.survey == nil || !s.programDefines(p) || isPartOfTesting(p) {
		return false
	}
	return s.survey.inBodies.has(p) != s.isSwapped(p)
}

func (s *Shield) programDefines(p Predicate) bool {
	meant := p.in(s.m.User).Target()
	return meant.IsUsers() && !s.teachersFiles[meant.File] && !meant.Scope.Private
}

func (s *Shield) isBanned(p Predicate) bool   { return slices.Contains(s.Banned, p) }
func (s *Shield) isRequired(p Predicate) bool { return slices.Contains(s.Required, p) }
func (s *Shield) isSwapped(p Predicate) bool  { return slices.Contains(s.Swapped, p) }

// standIn decides what a scope gets for a library predicate.
// Every way to reach a goal ends in such a look-up, so no way evades it.
func (s *Shield) standIn(in *machine.Scope, library *machine.Proc) *machine.Proc {
	p := predicateOf(library)
	isTeachers := in == s.tests || in == s.handOuts
	switch {
	case in == s.library:
		return library
	case in.Private && s.isRequired(p), isTeachers && s.meansProgram(p): // the teacher's code has imported it
		return s.forwardTo(p.in(s.m.User))
	case s.isRequired(p):
		return s.notHomework(in, p)
	case s.isBanned(p) && (!in.Private || in == s.handOuts):
		return s.underBan(library)
	case startsDebugger(p): // it would show the goals of the test, and wait for keys
		return s.withoutDebugger(library)
	case isTeachers && createsPredicate(p):
		return s.creatingInUser(library)
	case !in.Private && showsDelayedGoals(p):
		return s.withoutScopes(library)
	case !in.Private && showsClauses(p):
		return s.choosingClauses(library)
	}
	return library
}

// forwardTo makes a stand-in that calls p, in the scope of p.
func (s *Shield) forwardTo(p *machine.Proc) *machine.Proc {
	return s.m.StandIn(p.Name, p.Arity, nil, func(m *machine.Machine) *machine.Step {
		m.Prepare(p)
		return m.Enter(p.Target())
	})
}
