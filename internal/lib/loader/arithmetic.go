package loader

// library(arithmetic): predicates that a program uses as arithmetic functions. See functions.go.

import (
	"chessprolog/internal/engine/arith"
	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/message"
)

// Arithmetic returns library(arithmetic).
func Arithmetic() machine.Library {
	return machine.Library{Title: "Arithmetic functions of your own", Builtins: arithmeticBuiltins}
}

var arithmeticBuiltins = []machine.Builtin{
	{
		Modes:  "arithmetic_function(:Indicator) is det",
		Traits: machine.Declares | machine.NoGoals,
		Doc: "Lets the clauses and queries that follow use Name/Arity in is/2 and in comparisons. " +
			"It stands for the predicate with one more argument, which is the result.",
		Example: "arithmetic_function(succ_or_zero/1), arithmetic_expression_value(succ_or_zero(7), X)",
		Output:  "X = 8",
		Func:    declareFunction,
	},
	{
		Modes:  "arithmetic_expression_value(:Expression, -Value) is nondet",
		Traits: machine.NoEffects | machine.NoGoals,
		Doc: "As is/2, but it knows the functions of arithmetic_function/1 in an expression " +
			"that is built at run time.",
		Example: "arithmetic_expression_value(1 + 2, X)",
		Output:  "X = 3",
		Control: expressionValue,
	},
}

var atomIs = term.NewAtom("is")

// function is a name that arithmetic_function/1 has declared in a scope.
type function struct {
	scope *machine.Scope
	name  term.Atom
	arity int
}

func declareFunction(m *machine.Machine, args []term.Term) bool {
	scope, indicator := m.User.Strip(args[0])
	parts, ok := term.Match(indicator, term.Slash, 2)
	if !ok {
		panic(term.TypeError("predicate_indicator", indicator))
	}
	scope, name := scope.Strip(parts[0])
	declared := function{scope, term.MustAtom(name), term.MustNatural(parts[1])}
	l := Of(m)
	if l.functions == nil {
		l.functions = map[function]bool{}
	}
	l.functions[declared] = true
	return true
}

func expressionValue(m *machine.Machine, args []term.Term) *machine.Step {
	scope, expression := m.User.Strip(args[0])
	if !term.Acyclic(expression) {
		panic(term.TypeError("expression", expression).Because("cyclic term"))
	}
	goal := lifter{Loader: Of(m), scope: scope}.goal(Placed{Term: term.Pair(atomIs, args[1], expression)})
	return m.CallTerm(scope.WithModule(goal.Term))
}

// isFunction reports whether t is a call of a declared function. A built-in function cannot be replaced.
func (f lifter) isFunction(t term.Term) bool {
	name, args, callable := term.Callable(t)
	if !callable || arith.Exists(name, len(args)) {
		return false
	}
	isDeclaredIn := func(scope *machine.Scope) bool { return f.functions[function{scope, name, len(args)}] }
	inTestUnit := f.reading != nil && isDeclaredIn(f.reading.home())
	return inTestUnit || isDeclaredIn(f.scope) || isDeclaredIn(f.m.User)
}

// arithmetic takes the declared functions out of g, if that is is/2 or a comparison.
func (f lifter) arithmetic(g Placed, before *[]Placed) Placed {
	name, args, _ := term.Callable(g.Term)
	switch {
	case len(f.functions) == 0 || len(args) != 2:
		return g
	case name == atomIs && term.IsVar(args[0]) && f.isFunction(args[1]):
		return f.call(g.arg(1), g.arg(0), before)
	case name == atomIs:
		return g.withArgs(g.arg(0), f.expression(g.arg(1), before))
	case message.IsComparison(name):
		return f.operands(g, before)
	}
	return g
}

func (f lifter) expression(e Placed, before *[]Placed) Placed {
	if !f.isFunction(e.Term) {
		return f.operands(e, before)
	}
	result := e.leaf(f.m.NewVar())
	goal := f.call(e, result, before)
	*before = append(*before, goal)
	return result
}

func (f lifter) operands(e Placed, before *[]Placed) Placed {
	args := e.args()
	for i, arg := range args {
		args[i] = f.deeper().expression(arg, before)
	}
	return e.withArgs(args...)
}

// call returns the goal for a declared function. Arguments that are written as expressions are worked out first.
func (f lifter) call(e, result Placed, before *[]Placed) Placed {
	name, _, _ := term.Callable(e.Term)
	args := f.operands(e, before).args()
	for i, arg := range args {
		if !term.IsVar(arg.Term) && !term.IsNumber(arg.Term) {
			args[i] = arg.leaf(f.m.NewVar())
			*before = append(*before, arg.compound(atomIs, args[i], arg))
		}
	}
	return e.compound(name, append(args, result)...)
}
