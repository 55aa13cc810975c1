package shield

import (
	"slices"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

// The module lists is open to the program, which may define predicates in it, and is under its bans.

// withLibraryGoals returns a clause of the teacher's in which lists:Goal, and the like, goes straight to the library.
func (s *Shield) withLibraryGoals(clause term.Term) term.Term {
	name, args, _ := term.Callable(clause)
	if name != term.Neck || len(args) == 0 {
		return clause
	}
	args = slices.Clone(args)
	if _, hasOptions := term.Match(args[0], term.NewAtom("test"), 2); hasOptions {
		args[0] = s.toLibrary(args[0])
	}
	args[len(args)-1] = s.toLibrary(args[len(args)-1])
	if slices.Equal(args, term.MustStruct(clause).Args) {
		return clause // the loader knows where its parts were written
	}
	return term.Apply(name, args)
}

func (s *Shield) toLibrary(t term.Term) term.Term {
	compound, ok := term.Deref(t).(*term.Struct)
	if !ok || term.Walk(t, func(part term.Term) bool { return s.libraryGoal(part) == nil }) {
		return t
	}
	if goal := s.libraryGoal(t); goal != nil {
		return term.Pair(term.Colon, s.library, goal)
	}
	args := slices.Clone(compound.Args)
	for i, arg := range args {
		args[i] = s.toLibrary(arg)
	}
	return term.Apply(compound.Functor(), args)
}

// libraryGoal returns the Goal of lists:Goal if the library has it, or if it may be a banned name short of arguments.
func (s *Shield) libraryGoal(t term.Term) term.Term {
	parts, ok := term.Match(t, term.Colon, 2)
	if !ok {
		return nil
	}
	module, isAtom := term.Deref(parts[0]).(term.Atom)
	name, args, isGoal := term.Callable(parts[1])
	if !isAtom || !isGoal || len(args) > machine.MaxArity || !machine.IsStandardLibrary(module.String()) {
		return nil
	}
	for arity := len(args); arity <= len(args)+mostAdded; arity++ {
		p := Predicate{name.String(), arity}
		isWhole := arity == len(args) && s.libraryProc(p) != nil
		if isWhole || s.isBanned(p) || s.isRequired(p) {
			return parts[1]
		}
	}
	return nil
}

// inLibrary resolves a name in such a goal.
func (s *Shield) inLibrary(name term.Atom, arity int) *machine.Proc {
	if library := s.m.LibraryProc(name, arity); library != nil {
		return library
	}
	return s.tests.Lookup(name, arity)
}

// inTestsModule returns a clause of the tests in which a goal with the prefix of their own module finds their helpers.
// That module is user, unless the file declares one.
func (s *Shield) inTestsModule(clause term.Term) term.Term {
	rule, isRule := term.Match(clause, term.Neck, 2)
	if !isRule {
		return clause
	}
	body := s.withoutOwnPrefix(rule[1])
	if body == rule[1] {
		return clause // the loader knows where its parts were written
	}
	return term.Pair(term.Neck, rule[0], body)
}

// withoutOwnPrefix changes only goals, since data may be handed to the program, which must not get the scope.
func (s *Shield) withoutOwnPrefix(goal term.Term) term.Term {
	name, args, ok := term.Callable(goal)
	if !ok || len(args) == 0 || len(args) > machine.MaxArity {
		return goal
	}
	if name == term.Colon && len(args) == 2 && term.Is(args[0], s.TestsModule) {
		return term.Pair(term.Colon, s.tests, args[1])
	}
	library, changed := s.m.LibraryProc(name, len(args)), slices.Clone(args)
	for i, arg := range args {
		if library != nil && library.TakesModule(i) {
			changed[i] = s.withoutOwnPrefix(arg)
		}
	}
	if slices.Equal(changed, args) {
		return goal
	}
	return term.Apply(name, changed)
}
