package loader

import (
	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

// This file has the predicates that depend on, or choose, the module of their caller.

func stripModule(m *machine.Machine, args []term.Term) bool {
	scope, plain := m.User.Strip(args[0])
	return m.Unify(args[1], scope.Prefix()) && m.Unify(args[2], plain)
}

func contextModule(m *machine.Machine, args []term.Term) bool {
	scope, module := m.User.Strip(args[0])
	return m.Unify(module, scope.Prefix())
}

func moduleTransparent(m *machine.Machine, args []term.Term) bool {
	m.User.EachItem(args[0], func(scope *machine.Scope, indicator term.Term) {
		scope.Own(machine.SplitIndicator(indicator)).SetTransparent()
	})
	return true
}

func callInContext(m *machine.Machine, args []term.Term) *machine.Step {
	context := m.Module(term.MustAtom(args[1]))
	scope, goal := m.User.Strip(args[0])
	name, parts := term.MustCallable(goal)
	if !machine.IsControl(name, len(parts)) {
		return m.CallInContext(args[0], context)
	}
	return m.CallTerm(eachInContext(m, scope, goal, context.Name, 0))
}

// eachInContext writes @/2 around each call in a control construct.
func eachInContext(m *machine.Machine, scope *machine.Scope, goal, context term.Term, depth int) term.Term {
	m.Poll()
	if depth > maxGoalDepth {
		panic(term.TooDeep())
	}
	scope, goal = scope.Strip(goal)
	name, parts, _ := term.Callable(goal)
	if !machine.IsControl(name, len(parts)) {
		return scope.WithModule(term.Make("@", goal, context))
	}
	wrapped := make([]term.Term, len(parts))
	for i, part := range parts {
		wrapped[i] = eachInContext(m, scope, part, context, depth+1)
	}
	return term.Apply(name, wrapped)
}

func callMain(m *machine.Machine, _ []term.Term) *machine.Step {
	caller, arguments := m.Caller(), m.NewVar()
	readArguments := term.Make("current_prolog_flag", term.NewAtom("argv"), arguments)
	return m.CallTerm(and(readArguments, caller.WithModule(term.Make("main", arguments))))
}
