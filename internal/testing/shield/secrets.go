package shield

import (
	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

// A few library predicates look inside the machine, and so could lead the program to the teacher's scopes.

func startsDebugger(p Predicate) bool {
	return p.isNamed("trace", "gtrace", "debug", "spy") && p.Arity < 3 // debug/3 only prints
}

func (s *Shield) withoutDebugger(library *machine.Proc) *machine.Proc {
	if s.Open {
		return library
	}
	return s.m.StandIn(library.Name, library.Arity, library, (*machine.Machine).Succeed)
}

// showsDelayedGoals reports whether the last argument gets the goals that wait on a variable.
func showsDelayedGoals(p Predicate) bool {
	return p.Arity == 2 && p.isNamed("frozen", "get_attrs") || p.Arity == 3 && p.isNamed("copy_term", "get_attr")
}

// withoutScopes keeps the goal that a test has delayed from leading the program to the test's helpers.
func (s *Shield) withoutScopes(library *machine.Proc) *machine.Proc {
	return s.m.StandIn(library.Name, library.Arity, library, func(m *machine.Machine) *machine.Step {
		last := library.Arity - 1
		wanted, found := m.Args[last], m.NewVar()
		args := append(m.Args[:last:last], found)
		return m.Proceed(library.Builtin.Func(m, args) && m.Unify(wanted, s.inUser(found)))
	})
}

// inUser returns t with user in the place of each private scope.
func (s *Shield) inUser(t term.Term) term.Term {
	if !hasPrivateScope(t) {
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
	for i, arg := range compound.Args {
		args[i] = s.inUser(arg)
	}
	return term.Apply(compound.Functor(), args)
}

func hasPrivateScope(t term.Term) bool {
	return !term.Walk(t, func(part term.Term) bool {
		scope, isScope := part.(*machine.Scope)
		return !isScope || !scope.Private
	})
}

func showsClauses(p Predicate) bool { return p.Name == "clause" }

// withoutLibraryClauses hides the clauses of the library, which name its scopes. No ban holds in those.
func (s *Shield) withoutLibraryClauses(library *machine.Proc) *machine.Proc {
	return s.m.StandIn(library.Name, library.Arity, library, func(m *machine.Machine) *machine.Step {
		if !term.IsVar(m.Unqualified(m.Args[0])) {
			p, _ := m.Resolve(m.Args[0])
			if p.Defined() && !p.Target().IsUsers() {
				panic(term.PermissionError("access", "private_procedure", p.Indicator()))
			}
		}
		return m.Enter(library)
	})
}
