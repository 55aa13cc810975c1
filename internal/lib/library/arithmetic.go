package library

import (
	"math"
	"math/big"

	"chessprolog/internal/engine/arith"
	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

var arithmeticBuiltins = []machine.Builtin{
	{
		Modes:   "is(?Value, +Expression) is semidet",
		Traits:  machine.ISO | machine.Quick,
		Doc:     "Value is the number that Expression comes to. Integers have any size, and 1r3 is an exact fraction.",
		Example: "X is 2**70 // 3",
		Output:  "X = 393530540239137101141",
		Func:    evaluate,
	},
	{
		Modes:   "=:=(+X, +Y) is semidet",
		Traits:  machine.ISO | machine.Quick,
		Doc:     "The expressions have equal values.",
		Example: "member(X, [1,2.0]), X =:= 1 + 1",
		Output:  "X = 2.0",
		Func:    valuesEqual,
	},
	{
		Modes:   `=\=(+X, +Y) is semidet`,
		Traits:  machine.ISO | machine.Quick,
		Doc:     "The expressions have different values.",
		Example: `member(X, [2,3]), X =\= 1 + 1`,
		Output:  "X = 3",
		Func:    valuesDiffer,
	},
	{
		Modes:   "<(+X, +Y) is semidet",
		Traits:  machine.ISO | machine.Quick,
		Doc:     "The value of X is less than that of Y.",
		Example: "member(X, [2,1]), X < 2",
		Output:  "X = 1",
		Func:    valueLess,
	},
	{
		Modes:   ">(+X, +Y) is semidet",
		Traits:  machine.ISO | machine.Quick,
		Doc:     "The value of X is greater than that of Y.",
		Example: "member(X, [2,3]), X > 2",
		Output:  "X = 3",
		Func:    valueGreater,
	},
	{
		Modes:   "=<(+X, +Y) is semidet",
		Traits:  machine.ISO | machine.Quick,
		Doc:     "The value of X is at most that of Y.",
		Example: "member(X, [3,2]), X =< 2",
		Output:  "X = 2",
		Func:    valueAtMost,
	},
	{
		Modes:   ">=(+X, +Y) is semidet",
		Traits:  machine.ISO | machine.Quick,
		Doc:     "The value of X is at least that of Y.",
		Example: "member(X, [1,2]), X >= 2",
		Output:  "X = 2",
		Func:    valueAtLeast,
	},
	{
		Modes:   "between(+Low, +High, ?N) is nondet",
		Traits:  machine.NoEffects,
		Doc:     "N is an integer from Low to High, which may be inf.",
		Example: "between(1, inf, N), N * N > 50",
		Output:  "N = 8",
		Func:    between,
	},
	{
		Modes:   "succ(?N, ?Next) is semidet",
		Traits:  machine.Repeatable,
		Doc:     "Next is N + 1, and neither is negative. One of them must be known.",
		Example: "succ(N, 8)",
		Output:  "N = 7",
		Func:    succ,
	},
	{
		Modes:   "succ_or_zero(?N, ?Next) is semidet",
		Traits:  machine.NoEffects,
		Doc:     "As succ/2, but 0 comes before 0.",
		Example: "succ_or_zero(N, 0)",
		Output:  "N = 0",
		Func:    succOrZero,
	},
	{
		Modes:   "plus(?X, ?Y, ?Sum) is semidet",
		Traits:  machine.Repeatable,
		Doc:     "Sum is X + Y. Two of the three integers must be known.",
		Example: "plus(3, Y, 8)",
		Output:  "Y = 5",
		Func:    plus,
	},
	{
		Modes:   "divmod(+N, +Divisor, -Quotient, -Remainder) is det",
		Traits:  machine.NoEffects,
		Doc:     "Does div and mod at once.",
		Example: "divmod(27, 8, Row, Column)",
		Output:  "Row = 3, Column = 3",
		Func:    divmod,
	},
	{
		Modes:   "nth_integer_root_and_remainder(+Degree, +N, -Root, -Remainder) is det",
		Traits:  machine.NoEffects,
		Doc:     "N is Root ** Degree + Remainder, with the Root furthest from zero.",
		Example: "nth_integer_root_and_remainder(2, 70, Root, Rest)",
		Output:  "Root = 8, Rest = 6",
		Func:    integerRoot,
	},
	{
		Modes:   "current_arithmetic_function(+Head) is semidet",
		Traits:  machine.NoEffects,
		Doc:     "is/2 knows the function with the name and arity of Head.",
		Example: "member(F, [half(8),abs(8)]), current_arithmetic_function(F)",
		Output:  "F = abs(8)",
		Func:    knownFunction,
	},
	{
		Modes: "set_random(+Option) is det",
		Doc: "seed(N) makes the random numbers that follow the same in every run, " +
			"and seed(random) unpredictable again.",
		Example: "set_random(seed(7)), random(_X), set_random(seed(7)), random(_Y), D is _X - _Y",
		Output:  "D = 0.0",
		Func:    setRandom,
	},
}

func evaluate(m *machine.Machine, args []term.Term) bool {
	return m.Unify(args[0], m.Arith.Eval(args[1]))
}

// valueOrder returns the sign of X - Y, or NaN, which fails every test but !=.
func valueOrder(m *machine.Machine, args []term.Term) float64 {
	order, ordered := arith.Compare(m.Arith.Eval(args[0]), m.Arith.Eval(args[1]))
	if !ordered {
		return math.NaN()
	}
	return float64(order)
}

func valuesEqual(m *machine.Machine, args []term.Term) bool  { return valueOrder(m, args) == 0 }
func valuesDiffer(m *machine.Machine, args []term.Term) bool { return valueOrder(m, args) != 0 }
func valueLess(m *machine.Machine, args []term.Term) bool    { return valueOrder(m, args) < 0 }
func valueGreater(m *machine.Machine, args []term.Term) bool { return valueOrder(m, args) > 0 }
func valueAtMost(m *machine.Machine, args []term.Term) bool  { return valueOrder(m, args) <= 0 }
func valueAtLeast(m *machine.Machine, args []term.Term) bool { return valueOrder(m, args) >= 0 }

func sumOf(m *machine.Machine, x, y term.Term) term.Term {
	return arith.Binary(term.Plus)(&m.Arith, x, y)
}

func differenceOf(m *machine.Machine, x, y term.Term) term.Term {
	return arith.Binary(term.Minus)(&m.Arith, x, y)
}

// mustInteger expects a dereferenced integer of any size.
func mustInteger(t term.Term) term.Term {
	if !term.IsInteger(t) {
		panic(term.TypeError("integer", t))
	}
	return t
}

// mustNotBeNegative expects a dereferenced integer of any size from 0 up.
func mustNotBeNegative(t term.Term) term.Term {
	if term.Compare(mustInteger(t), term.Int(0)) < 0 {
		panic(term.DomainError("not_less_than_zero", t))
	}
	return t
}

// mustCount is mustNotBeNegative for a size or a position. Any that is past all memory counts as the same.
func mustCount(t term.Term) int {
	const beyondMemory = math.MaxInt >> 10
	if n, ok := t.(term.Int); ok && n >= 0 && n < beyondMemory {
		return int(n)
	}
	mustNotBeNegative(t)
	return beyondMemory
}

var atomInf, atomInfinite = term.NewAtom("inf"), term.NewAtom("infinite")

func between(m *machine.Machine, args []term.Term) bool {
	next, high, n := mustInteger(args[0]), args[1], args[2]
	endless := term.Is(high, atomInf) || term.Is(high, atomInfinite)
	if !endless {
		mustInteger(high)
	}
	inRange := func(n term.Term) bool { return endless || term.Compare(n, high) <= 0 }
	v, unbound := n.(*term.Var)
	if !unbound {
		return term.Compare(next, mustInteger(n)) <= 0 && inRange(n)
	}
	if n, ok := next.(term.Int); ok && holds[term.Int](high) {
		last := high.(term.Int)
		return n <= last && m.Choose(func() (ok, more bool) {
			m.Bind(v, n)
			more = n < last
			n++
			return true, more
		})
	}
	return inRange(next) && m.Choose(func() (ok, more bool) {
		m.Bind(v, next)
		next = sumOf(m, next, term.Int(1))
		return true, inRange(next)
	})
}

func succ(m *machine.Machine, args []term.Term) bool {
	n, next := args[0], args[1]
	if term.IsVar(n) {
		return mustNotBeNegative(next) != term.Int(0) && m.Unify(n, differenceOf(m, next, term.Int(1)))
	}
	mustNotBeNegative(n)
	if !term.IsVar(next) {
		mustNotBeNegative(next)
	}
	return m.Unify(next, sumOf(m, n, term.Int(1)))
}

func succOrZero(m *machine.Machine, args []term.Term) bool {
	if args[1] == term.Int(0) {
		return m.Unify(args[0], args[1])
	}
	return succ(m, args)
}

func plus(m *machine.Machine, args []term.Term) bool {
	x, y, sum := args[0], args[1], args[2]
	switch {
	case term.IsVar(x):
		return m.Unify(x, differenceOf(m, mustInteger(sum), mustInteger(y)))
	case term.IsVar(y):
		return m.Unify(y, differenceOf(m, mustInteger(sum), mustInteger(x)))
	}
	total := sumOf(m, mustInteger(x), mustInteger(y))
	if !term.IsVar(sum) {
		mustInteger(sum)
	}
	return m.Unify(sum, total)
}

func divmod(m *machine.Machine, args []term.Term) bool {
	n, divisor := mustInteger(args[0]), mustInteger(args[1])
	return m.Unify(args[2], m.Arith.Eval(term.Make("div", n, divisor))) &&
		m.Unify(args[3], m.Arith.Eval(term.Make("mod", n, divisor)))
}

func integerRoot(m *machine.Machine, args []term.Term) bool {
	degree, n := term.MustInt(args[0]), term.ToBig(mustInteger(args[1]))
	switch {
	case degree < 1:
		panic(term.DomainError("not_less_than_one", args[0]))
	case n.Sign() < 0 && degree%2 == 0:
		panic(term.EvaluationError("undefined"))
	}
	root := m.Arith.FloorRoot(new(big.Int).Abs(n), int64(degree))
	if n.Sign() < 0 {
		root.Neg(root)
	}
	rest := new(big.Int).Exp(root, big.NewInt(int64(degree)), nil)
	return m.Unify(args[2], term.FromBig(root)) && m.Unify(args[3], term.FromBig(rest.Sub(n, rest)))
}

func knownFunction(m *machine.Machine, args []term.Term) bool {
	name, parts := term.MustCallable(m.Unqualified(args[0]))
	return arith.Exists(name, len(parts))
}

func setRandom(m *machine.Machine, args []term.Term) bool {
	option, ok := args[0].(*term.Struct)
	switch {
	case !ok || len(option.Args) != 1:
		panic(term.TypeError("random_option", args[0]))
	case option.Functor().String() != "seed":
		panic(term.DomainError("random_option", option))
	}
	switch seed := option.Arg(0); {
	case term.IsNumber(seed):
		m.Arith.Seed(variantHash(m, seed))
	case term.Is(seed, term.NewAtom("random")):
		m.Arith.Rand = nil
	default:
		panic(term.TypeError("seed", seed))
	}
	return true
}
