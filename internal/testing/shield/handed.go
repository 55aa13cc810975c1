package shield

import (
	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

// A helper that takes a goal, and has no meta_predicate, calls it in the teacher's scope.
// Such a goal must still mean what it does for the test or the program that has handed it over.

// inTeachers resolves a library name for a helper, or with shared for a support file, which the program can call too.
func (s *Shield) inTeachers(library *machine.Proc, shared bool) *machine.Proc {
	i := indicatorOf(library)
	own := s.own(i) != nil
	if !own && !s.banned[i] || s.isFixed(library) && !(shared && s.banned[i]) {
		return library
	}
	allowed := s.vet(s.library, library)
	return s.m.StandIn(i.name, i.arity, library, func(m *machine.Machine) *machine.Step {
		switch fromTest := s.running.passes(i); {
		case s.Trusted || s.teacherCalls(i) || fromTest && s.isFixed(library):
		case fromTest && own:
			s.running.note(usesOwn(i))
			for n, arg := range m.Args[:i.arity] {
				if library.TakesModule(n) && m.ScopeOf(arg).Private {
					m.Args[n] = m.Unqualified(arg)
				}
			}
			return m.Call(m.User.Lookup(i.name, i.arity))
		case fromTest && !shared:
			panic(notDefined(i, "banned"))
		case !fromTest && shared && s.banned[i] && !s.supportNames().data.has(i):
			panic(s.violation(i))
		}
		return m.Enter(allowed)
	})
}

// teacherCalls reports whether the teacher's own text has the goal that is being called.
func (s *Shield) teacherCalls(i indicator) bool {
	if g := s.m.Goal; s.isWritten(i) && g.Clause.Source != nil && g.Clause.Proc.Scope.Private {
		return true
	}
	return s.supportNames().closures.has(i) || s.running != nil && s.running.names().closures.has(i)
}

// supportNames reads the support files, once they are loaded.
func (s *Shield) supportNames() *names {
	if s.support == nil {
		r := newReader(s, s.Support)
		for _, p := range s.Support.Procs() {
			r.helper(p)
		}
		s.support = r.names
	}
	return s.support
}

// showsAttributes reports whether the last argument gets the goals that wait on a variable.
func showsAttributes(i indicator) bool {
	return i.arity == 2 && isNamed(i, "frozen", "get_attrs") || i.arity == 3 && isNamed(i, "copy_term", "get_attr")
}

// withoutScopes keeps the goal that a test has delayed from leading the program to the test's helpers.
func (s *Shield) withoutScopes(library *machine.Proc) *machine.Proc {
	return s.m.StandIn(library.Name, library.Arity, library, func(m *machine.Machine) *machine.Step {
		last, found := library.Arity-1, m.NewVar()
		wanted, args := m.Args[last], append(m.Args[:last:last], found)
		return m.Proceed(library.Builtin.Func(m, args) && m.Unify(wanted, s.inUser(found)))
	})
}

// inUser returns t with user in the place of each private scope.
func (s *Shield) inUser(t term.Term) term.Term {
	open := term.Walk(t, func(part term.Term) bool {
		scope, isScope := part.(*machine.Scope)
		return !isScope || !scope.Private
	})
	if open {
		return t
	}
	if !term.Acyclic(t) {
		panic(term.PermissionError("access", "private_procedure", term.NewAtom("tests")))
	}
	compound, ok := term.Deref(t).(*term.Struct)
	if !ok {
		return s.m.User.Prefix()
	}
	args := make([]term.Term, len(compound.Args))
	for n, arg := range compound.Args {
		args[n] = s.inUser(arg)
	}
	return term.Apply(compound.Functor(), args)
}
