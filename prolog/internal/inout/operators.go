package inout

import (
	"slices"

	"chessprolog/prolog/internal/machine"
	"chessprolog/prolog/internal/syntax"
	"chessprolog/prolog/internal/term"
)

var operatorBuiltins = []machine.Builtin{
	{
		Modes:   "op(+Priority, +Type, +Names) is det",
		Doc:     "Makes a name, or each of a list, an operator. Priority 0 removes it.",
		Example: "op(700, xfx, takes), writeq(takes(rook, pawn)), nl",
		Output:  "rook takes pawn",
		Func:    defineOperators,
	},
	{
		Modes:   "current_op(?Priority, ?Type, ?Name) is nondet",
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

func defineOperators(m *machine.Machine, args []term.Term) bool {
	op := syntax.Operator{Priority: mustPriority(args[0]), Specifier: mustSpecifier(args[1])}
	names := []term.Term{m.Unqualified(args[2])}
	if name, single := names[0].(term.Atom); !single || name == term.Nil {
		names = term.MustList(names[0])
	}
	for _, name := range names {
		switch op.Name = term.MustAtom(m.Unqualified(name)); {
		case op.Name == term.Comma:
			panic(term.PermissionError("modify", "operator", op.Name))
		case op.Name == term.Bar && (op.Specifier.Fixity() != syntax.Infix || 0 < op.Priority && op.Priority <= 1000):
			panic(term.PermissionError("create", "operator", op.Name))
		}
		m.Syntax.Define(op)
	}
	return true
}

func currentOperator(m *machine.Machine, args []term.Term) bool {
	if !term.IsVar(args[0]) {
		mustPriority(args[0])
	}
	if !term.IsVar(args[1]) {
		mustSpecifier(args[1])
	}
	name := m.Unqualified(args[2])
	if !term.IsVar(name) {
		term.MustAtom(name)
	}
	matches := func(op syntax.Operator) bool {
		return m.Unify(name, op.Name) && m.Unify(args[0], term.Int(op.Priority)) &&
			m.Unify(args[1], term.NewAtom(op.Specifier.String()))
	}
	found := slices.DeleteFunc(m.Syntax.Operators(), func(op syntax.Operator) bool {
		return !m.Try(func() bool { return matches(op) })
	})
	return machine.OneOf(m, found, matches)
}
