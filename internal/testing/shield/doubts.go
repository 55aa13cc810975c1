package shield

import (
	"maps"
	"slices"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

// Doubt is some names that could be either side's. [Rules.Swapped] gives them their other meaning.
type Doubt struct {
	Kind  DoubtKind
	Names []Predicate
	// ChecksNothing is true of a name [InBody] whose definition in the program looks at nothing.
	ChecksNothing bool
}

// DoubtKind says why there is a doubt.
type DoubtKind int

// Each kind has a usual meaning.
const (
	// InBody is a library name that the program defines and a test calls. Usually the test gets the program's.
	InBody DoubtKind = iota
	// InHelper is the same for a name in the teacher's helpers and options. Usually they get the library's.
	InHelper
	// Helpers are the tests' own, and the program names or inspects them. Usually it does not see them.
	Helpers
	// Contested are defined by a hand-out and by the program. Usually the teacher's code gets the hand-out's.
	Contested
)

// Doubts lists the doubts about the program that is loaded.
func (s *Shield) Doubts() (doubts []Doubt) {
	add := func(kind DoubtKind, names ...Predicate) {
		names = slices.DeleteFunc(names, func(p Predicate) bool { return s.isSwapped(p) || s.isRequired(p) })
		if len(names) > 0 {
			doubts = append(doubts, Doubt{kind, names, kind == InBody && s.checksNothing(names[0])})
		}
	}
	for _, p := range s.Written() {
		isTeachersToo := p.Arity > machine.MaxArity || p.in(s.tests).IsUsers() || p.in(s.handOuts).IsUsers()
		switch {
		case isTeachersToo || !s.isRedefinable(p) || isPartOfTesting(p):
		case s.survey.inBodies.has(p):
			add(InBody, p)
		case s.testNames.has(p) || s.handOutNames.has(p):
			add(InHelper, p)
		}
	}
	helpers := slices.SortedFunc(maps.Keys(s.survey.helpers), comparePredicates)
	add(Helpers, slices.DeleteFunc(helpers, func(p Predicate) bool {
		return !s.studentNames.has(p) || !s.isHelper(p.in(s.tests))
	})...)
	inUnits := slices.SortedFunc(maps.Keys(s.survey.unitHelpers), comparePredicates)
	add(Helpers, slices.DeleteFunc(inUnits, func(p Predicate) bool { return !s.studentNames.has(p) })...)
	if s.inspectsPredicates() {
		add(Helpers, slices.SortedFunc(maps.Keys(s.survey.programs), comparePredicates)...)
	}
	add(Contested, slices.Clone(s.contests)...)
	return doubts
}

// inspectsPredicates reports whether the program may look at a predicate that it is given, and not just call it.
func (s *Shield) inspectsPredicates() bool {
	inspectors := []Predicate{{"clause", 2}, {"current_predicate", 1}, {"predicate_property", 2}}
	return slices.ContainsFunc(inspectors, func(p Predicate) bool { return s.studentNames[p] })
}

// checksNothing reports whether the program has a fact for a library name that accepts anything, like member(_, _),
// or that stands where the library's would call a goal, like with_output_to(string("3"), _).
func (s *Shield) checksNothing(p Predicate) bool {
	clauses := p.in(s.m.User).Target().Clauses()
	if takesGoals(s.libraryProc(p)) && !slices.ContainsFunc(clauses, isRule) {
		return true
	}
	return slices.ContainsFunc(clauses, func(c *machine.Clause) bool {
		_, args, _ := term.Callable(s.m.Instantiate(c.Head, make([]term.Term, c.Vars)))
		isBound := func(arg term.Term) bool { return !term.IsVar(arg) }
		fitsAll := c.Vars == len(args) && !slices.ContainsFunc(args, isBound)
		return fitsAll && (!isRule(c) || term.Is(c.Body, term.Cut))
	})
}
