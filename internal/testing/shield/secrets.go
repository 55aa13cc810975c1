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

// choosingClauses shows the clauses of the tests' helpers that are no secret.
// Where something is banned, it hides those of the library, which name its scopes. No ban holds in those.
func (s *Shield) choosingClauses(library *machine.Proc) *machine.Proc {
	hidesLibrary := len(s.Banned)+len(s.Required) > 0
	if !hidesLibrary && !s.Open && len(s.Swapped) == 0 {
		return library
	}
	return s.m.StandIn(library.Name, library.Arity, library, func(m *machine.Machine) *machine.Step {
		head := m.Unqualified(m.Args[0])
		if term.IsVar(head) {
			return m.Enter(library)
		}
		p, _ := m.Resolve(m.Args[0])
		if hidesLibrary && p.Defined() && !p.Target().IsUsers() {
			panic(term.PermissionError("access", "private_procedure", p.Indicator()))
		}
		if name := predicateOf(p); !p.Defined() && s.running != nil && (s.Open || s.isSwapped(name)) {
			m.Args[0] = term.Pair(term.Colon, s.running.test.Unit, head)
		}
		return m.Enter(library)
	})
}
