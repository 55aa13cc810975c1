package shield

import (
	"maps"
	"slices"

	"chessprolog/internal/engine/machine"
)

// Doubt is some names that could be either side's. [Rules.Swapped] gives them their other meaning.
type Doubt struct {
	Kind  DoubtKind
	Names []Predicate
}

// DoubtKind says why there is a doubt.
type DoubtKind int

// Each kind has a usual meaning.
const (
	// InBody is a library name that the program defines and a test calls. Usually the test gets the program's.
	InBody DoubtKind = iota
	// InHelper is the same for a name in the teacher's helpers and options. Usually they get the library's.
	InHelper
	// Helpers are the tests' own, and the program has their names. Usually it does not see them.
	Helpers
	// Contested are defined by a hand-out and by the program. Usually the teacher's code gets the hand-out's.
	Contested
)

// Doubts lists the doubts about the program that is loaded.
func (s *Shield) Doubts() (doubts []Doubt) {
	add := func(kind DoubtKind, names ...Predicate) {
		names = slices.DeleteFunc(names, func(p Predicate) bool { return s.isSwapped(p) || s.isRequired(p) })
		if len(names) > 0 {
			doubts = append(doubts, Doubt{kind, names})
		}
	}
	for _, p := range s.Written() {
		isTeachersToo := p.Arity > machine.MaxArity || p.in(s.tests).IsUsers() || p.in(s.handOuts).IsUsers()
		switch {
		case isTeachersToo || !s.isRedefinable(p) || isBuiltIn(p):
		case s.survey.inBodies.has(p):
			add(InBody, p)
		case s.testNames.has(p) || s.handOutNames.has(p):
			add(InHelper, p)
		}
	}
	helpers := slices.SortedFunc(maps.Keys(s.survey.helpers), comparePredicates)
	add(Helpers, slices.DeleteFunc(helpers, func(p Predicate) bool {
		return !s.studentNames[p] || !s.isHelper(p.in(s.tests))
	})...)
	inUnits := slices.SortedFunc(maps.Keys(s.survey.unitHelpers), comparePredicates)
	add(Helpers, slices.DeleteFunc(inUnits, func(p Predicate) bool { return !s.studentNames[p] })...)
	add(Contested, slices.Clone(s.contests)...)
	return doubts
}
