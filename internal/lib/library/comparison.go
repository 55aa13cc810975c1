package library

import (
	"slices"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

var comparisonBuiltins = []machine.Builtin{
	{
		Modes:   "=(?X, ?Y) is semidet",
		Traits:  machine.ISO | machine.Quick,
		Doc:     "Unifies the terms: binds their variables so that they become the same.",
		Example: "at(P, e4) = at(pawn, S)",
		Output:  "P = pawn, S = e4",
		Func:    unifyTerms,
	},
	{
		Modes:   `\=(@X, @Y) is semidet`,
		Traits:  machine.ISO | machine.Quick,
		Doc:     "The terms do not unify.",
		Example: `member(X, [a,b]), X \= a`,
		Output:  "X = b",
		Func:    notUnifiable,
	},
	{
		Modes:   "==(@X, @Y) is semidet",
		Traits:  machine.ISO | machine.Quick,
		Doc:     "The terms are already the same. It binds nothing.",
		Example: "member(X, [1.0,1]), X == 1",
		Output:  "X = 1",
		Func:    termsIdentical,
	},
	{
		Modes:   `\==(@X, @Y) is semidet`,
		Traits:  machine.ISO | machine.Quick,
		Doc:     "The terms are not yet the same.",
		Example: `member(X, [a,b]), X \== a`,
		Output:  "X = b",
		Func:    termsDiffer,
	},
	{
		Modes:   "@<(@X, @Y) is semidet",
		Traits:  machine.ISO | machine.Quick,
		Doc:     "X comes before Y in the standard order: variables, numbers, strings, atoms, compounds.",
		Example: "member(X, [b,9]), X @< a",
		Output:  "X = 9",
		Func:    termBefore,
	},
	{
		Modes:   "@>(@X, @Y) is semidet",
		Traits:  machine.ISO | machine.Quick,
		Doc:     "X comes after Y in the standard order.",
		Example: "member(X, [9,b]), X @> a",
		Output:  "X = b",
		Func:    termAfter,
	},
	{
		Modes:   "@=<(@X, @Y) is semidet",
		Traits:  machine.ISO | machine.Quick,
		Doc:     "X does not come after Y in the standard order.",
		Example: "member(X, [b,a]), X @=< a",
		Output:  "X = a",
		Func:    termNotAfter,
	},
	{
		Modes:   "@>=(@X, @Y) is semidet",
		Traits:  machine.ISO | machine.Quick,
		Doc:     "X does not come before Y in the standard order.",
		Example: "member(X, [a,b]), X @>= b",
		Output:  "X = b",
		Func:    termNotBefore,
	},
	{
		Modes:   "compare(?Order, @X, @Y) is semidet",
		Traits:  machine.ISO | machine.Repeatable,
		Doc:     "Order is <, = or >, as X stands to Y in the standard order.",
		Example: "compare(_Order, king, queen), writeln(_Order)",
		Output:  "<",
		Func:    compareTerms,
	},
	{
		Modes:   "=@=(@X, @Y) is semidet",
		Traits:  machine.Repeatable,
		Doc:     "The terms differ only in the names of their variables.",
		Example: "(f(_A, _B) =@= f(_B, _A) -> X = yes ; X = no)",
		Output:  "X = yes",
		Func:    areVariants,
	},
	{
		Modes:   `\=@=(@X, @Y) is semidet`,
		Traits:  machine.Repeatable,
		Doc:     "The terms differ in more than the names of their variables.",
		Example: `(f(_A, _A) \=@= f(_, _) -> X = yes ; X = no)`,
		Output:  "X = yes",
		Func:    areNotVariants,
	},
	{
		Modes:   "?=(@X, @Y) is semidet",
		Traits:  machine.NoEffects,
		Doc:     "No binding can change whether the terms are the same.",
		Example: "(?=(_, a) -> X = settled ; X = open)",
		Output:  "X = open",
		Func:    comparisonSettled,
	},
	{
		Modes:   "same_term(@X, @Y) is semidet",
		Traits:  machine.NoEffects,
		Doc:     "The terms are one and the same in memory, so that setarg/3 changes both.",
		Example: "(same_term(f(_A), f(_A)) -> X = yes ; X = no)",
		Output:  "X = no",
		Func:    sameTerm,
	},
	{
		Modes:   "unifiable(@X, @Y, -Bindings) is semidet",
		Traits:  machine.NoEffects,
		Doc:     "Bindings lists the Variable=Value that would unify the terms.",
		Example: "unifiable(f(_X), f(1), [_ = Value])",
		Output:  "Value = 1",
		Func:    unifiable,
	},
}

func unifyTerms(m *machine.Machine, args []term.Term) bool   { return m.Unify(args[0], args[1]) }
func notUnifiable(m *machine.Machine, args []term.Term) bool { return !m.CanUnify(args[0], args[1]) }

func termOrder(args []term.Term) int { return term.Compare(args[0], args[1]) }

func termsIdentical(_ *machine.Machine, args []term.Term) bool { return termOrder(args) == 0 }
func termsDiffer(_ *machine.Machine, args []term.Term) bool    { return termOrder(args) != 0 }
func termBefore(_ *machine.Machine, args []term.Term) bool     { return termOrder(args) < 0 }
func termAfter(_ *machine.Machine, args []term.Term) bool      { return termOrder(args) > 0 }
func termNotAfter(_ *machine.Machine, args []term.Term) bool   { return termOrder(args) <= 0 }
func termNotBefore(_ *machine.Machine, args []term.Term) bool  { return termOrder(args) >= 0 }

func compareTerms(m *machine.Machine, args []term.Term) bool {
	orders := [...]term.Atom{'<', '=', '>'}
	if !term.IsVar(args[0]) && !slices.Contains(orders[:], term.MustAtom(args[0])) {
		panic(term.DomainError("order", args[0]))
	}
	return m.Unify(args[0], orders[termOrder(args[1:])+1])
}

func areVariants(m *machine.Machine, args []term.Term) bool {
	a, b := args[0], args[1]
	if !m.Variant(a, b) {
		return false
	}
	isUnconstrained := len(term.AttributedVariables(term.Cons(a, b))) == 0
	return isUnconstrained || m.Variant(withConstraints(m, a), withConstraints(m, b))
}

func withConstraints(m *machine.Machine, t term.Term) term.Term {
	copied, goals := m.CopyWithGoals(t)
	return term.Cons(copied, term.List(goals...))
}

func areNotVariants(m *machine.Machine, args []term.Term) bool { return !areVariants(m, args) }

func comparisonSettled(m *machine.Machine, args []term.Term) bool {
	return termsIdentical(m, args) || !m.Store.CanUnify(args[0], args[1])
}

func sameTerm(m *machine.Machine, args []term.Term) bool {
	if _, compound := args[0].(*term.Struct); compound {
		return args[0] == args[1]
	}
	return termsIdentical(m, args)
}

func unifiable(m *machine.Machine, args []term.Term) bool {
	bindings, ok := m.Unifier(args[0], args[1])
	var list term.Term = term.Nil
	for _, binding := range bindings {
		list = term.Cons(term.Pair(term.Equals, binding[0], binding[1]), list)
	}
	return ok && m.Unify(args[2], list)
}
