package inout

import (
	"slices"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
)

var operatorBuiltins = []machine.Builtin{
	{
		Modes:   "op(+Priority, +Type, +Names) is det",
		Traits:  machine.ISO | machine.Declares,
		Doc:     "Makes a name, or each of a list, an operator. Priority 0 removes it.",
		Example: "op(700, xfx, takes), writeq(takes(rook, pawn)), nl",
		Output:  "rook takes pawn",
		Func:    defineOperators,
	},
	{
		Modes:   "current_op(?Priority, ?Type, ?Name) is nondet",
		Traits:  machine.ISO | machine.NoEffects,
		Doc:     "Name is an operator of that priority and type.",
		Example: "current_op(P, T, is)",
		Output:  "P = 700, T = xfx",
		Func:    currentOperator,
	},
}

func mustPriority(t term.Term) int {
	priority := term.MustInt(t)
	if priority < 0 || priority > syntax.MaxPriority {
		panic(term.DomainError("operator_priority", t).Because("priorities run from 0 to 1200"))
	}
	return priority
}

func mustSpecifier(t term.Term) syntax.Specifier {
	specifier, ok := syntax.ParseSpecifier(term.MustAtom(t).String())
	if !ok {
		panic(term.DomainError("operator_specifier", t).Because("the types are xfx, xfy, yfx, fx, fy, xf and yf"))
	}
	return specifier
}

// dialectOf splits Module:Name into the syntax of that module and Name. A plain name belongs to otherwise.
func dialectOf(m *machine.Machine, otherwise *syntax.Dialect, t term.Term) (*syntax.Dialect, term.Term) {
	scope, plain := m.User.Strip(t)
	if _, qualified := term.Match(t, term.Colon, 2); !qualified {
		return otherwise, plain
	}
	return scope.Syntax(), plain
}

func defineOperators(m *machine.Machine, args []term.Term) bool {
	op := syntax.Operator{Priority: mustPriority(args[0]), Specifier: mustSpecifier(args[1])}
	shared, plain := dialectOf(m, m.Syntax, args[2])
	names := []term.Term{plain}
	if name, single := plain.(term.Atom); !single || name == term.Nil {
		names = term.MustList(plain)
	}
	for _, name := range names {
		dialect, name := dialectOf(m, shared, name)
		op.Name = term.MustAtom(name)
		switch {
		case op.Name == term.Comma:
			panic(term.PermissionError("modify", "operator", op.Name))
		case op.Name == term.Bar && !suitsBar(op):
			panic(term.PermissionError("create", "operator", op.Name))
		}
		dialect.Define(op)
	}
	return true
}

// suitsBar reports whether the standard lets | be such an operator: an infix one that binds more loosely than a comma.
func suitsBar(op syntax.Operator) bool {
	return op.Specifier.Fixity() == syntax.Infix && (op.Priority <= 0 || op.Priority > 1000)
}

func currentOperator(m *machine.Machine, args []term.Term) bool {
	if !term.IsVar(args[0]) {
		mustPriority(args[0])
	}
	if !term.IsVar(args[1]) {
		mustSpecifier(args[1])
	}
	dialect, name := dialectOf(m, m.Syntax, args[2])
	if !term.IsVar(name) {
		term.MustAtom(name)
	}
	matches := func(op syntax.Operator) bool {
		return m.Unify(name, op.Name) && m.Unify(args[0], term.Int(op.Priority)) &&
			m.Unify(args[1], term.NewAtom(op.Specifier.String()))
	}
	found := slices.DeleteFunc(dialect.Operators(), func(op syntax.Operator) bool {
		return !m.Try(func() bool { return matches(op) })
	})
	return machine.OneOf(m, found, matches)
}
