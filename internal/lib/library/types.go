package library

import (
	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

var typeBuiltins = []machine.Builtin{
	{
		Modes:   "var(@Term) is semidet",
		Traits:  machine.ISO | machine.Quick,
		Doc:     "Term is an unbound variable.",
		Example: "var(X), X = 1",
		Output:  "X = 1",
		Func:    testVar,
	},
	{
		Modes:   "nonvar(@Term) is semidet",
		Traits:  machine.ISO | machine.Quick,
		Doc:     "Term is not an unbound variable.",
		Example: "member(X, [_,a]), nonvar(X)",
		Output:  "X = a",
		Func:    testNonvar,
	},
	{
		Modes:   "atom(@Term) is semidet",
		Traits:  machine.ISO | machine.Quick,
		Doc:     "Term is an atom. The empty list is not one.",
		Example: `member(X, [1,"a",[],a]), atom(X)`,
		Output:  "X = a",
		Func:    testAtom,
	},
	{
		Modes:   "number(@Term) is semidet",
		Traits:  machine.ISO | machine.Quick,
		Doc:     "Term is an integer, a fraction or a float.",
		Example: "member(X, ['1',1+1,1.5]), number(X)",
		Output:  "X = 1.5",
		Func:    testNumber,
	},
	{
		Modes:   "integer(@Term) is semidet",
		Traits:  machine.ISO | machine.Quick,
		Doc:     "Term is an integer.",
		Example: "member(X, [1.0,1]), integer(X)",
		Output:  "X = 1",
		Func:    testInteger,
	},
	{
		Modes:   "rational(@Term) is semidet",
		Traits:  machine.NoEffects,
		Doc:     "Term is an integer, or a fraction such as 1r3.",
		Example: "member(X, [0.5,1/2,1r2]), rational(X)",
		Output:  "X = 1r2",
		Func:    testRational,
	},
	{
		Modes:   "rational(@Term, -Numerator, -Denominator) is semidet",
		Traits:  machine.NoEffects,
		Doc:     "Term is an integer or a fraction, with those parts in lowest terms.",
		Example: "rational(6r8, N, D)",
		Output:  "N = 3, D = 4",
		Func:    rationalParts,
	},
	{
		Modes:   "float(@Term) is semidet",
		Traits:  machine.ISO | machine.Quick,
		Doc:     "Term is a float.",
		Example: "member(X, [1,1.0]), float(X)",
		Output:  "X = 1.0",
		Func:    testFloat,
	},
	{
		Modes:   "string(@Term) is semidet",
		Traits:  machine.Repeatable,
		Doc:     "Term is a string.",
		Example: `member(X, [a,"a"]), string(X)`,
		Output:  `X = "a"`,
		Func:    testString,
	},
	{
		Modes:   "atomic(@Term) is semidet",
		Traits:  machine.ISO | machine.Quick,
		Doc:     "Term is neither a variable nor a compound.",
		Example: "member(X, [f(a),1]), atomic(X)",
		Output:  "X = 1",
		Func:    testAtomic,
	},
	{
		Modes:   "compound(@Term) is semidet",
		Traits:  machine.ISO | machine.Quick,
		Doc:     "Term has arguments, as a list with items does.",
		Example: "member(X, [a,[],[a]]), compound(X)",
		Output:  "X = [a]",
		Func:    testCompound,
	},
	{
		Modes:   "callable(@Term) is semidet",
		Traits:  machine.ISO | machine.Quick,
		Doc:     "Term is an atom or a compound.",
		Example: "member(X, [1,a]), callable(X)",
		Output:  "X = a",
		Func:    testCallable,
	},
	{
		Modes:   "is_list(@Term) is semidet",
		Traits:  machine.Repeatable,
		Doc:     "Term is a list that ends in [].",
		Example: "member(X, [[a|_],[a]]), is_list(X)",
		Output:  "X = [a]",
		Func:    testList,
	},
	{
		Modes:   "ground(@Term) is semidet",
		Traits:  machine.ISO | machine.Repeatable,
		Doc:     "Term holds no unbound variable.",
		Example: "member(X, [f(_),f(a)]), ground(X)",
		Output:  "X = f(a)",
		Func:    testGround,
	},
	{
		Modes:   "cyclic_term(@Term) is semidet",
		Traits:  machine.NoEffects,
		Doc:     "Term contains itself.",
		Example: "_T = f(_T), (cyclic_term(_T) -> X = yes ; X = no)",
		Output:  "X = yes",
		Func:    testCyclic,
	},
	{
		Modes:   "acyclic_term(@Term) is semidet",
		Traits:  machine.ISO | machine.NoEffects,
		Doc:     "Term is finite.",
		Example: "X = f(a), acyclic_term(X)",
		Output:  "X = f(a)",
		Func:    testAcyclic,
	},
	{
		Modes:   "blob(@Term, ?Type) is semidet",
		Traits:  machine.NoEffects,
		Doc:     "Term is an atom (text), [] (reserved_symbol) or a handle such as a stream.",
		Example: "blob(a, Type)",
		Output:  "Type = text",
		Func:    testBlob,
	},
}

func holds[T term.Term](t term.Term) bool {
	_, ok := t.(T)
	return ok
}

// isTrueAtom leaves out [], which SWI-Prolog keeps apart from the atoms.
func isTrueAtom(t term.Term) bool {
	a, ok := t.(term.Atom)
	return ok && a != term.Nil
}

func testVar(_ *machine.Machine, args []term.Term) bool      { return term.IsVar(args[0]) }
func testNonvar(_ *machine.Machine, args []term.Term) bool   { return !term.IsVar(args[0]) }
func testAtom(_ *machine.Machine, args []term.Term) bool     { return isTrueAtom(args[0]) }
func testNumber(_ *machine.Machine, args []term.Term) bool   { return term.IsNumber(args[0]) }
func testInteger(_ *machine.Machine, args []term.Term) bool  { return term.IsInteger(args[0]) }
func testFloat(_ *machine.Machine, args []term.Term) bool    { return holds[term.Float](args[0]) }
func testString(_ *machine.Machine, args []term.Term) bool   { return holds[term.String](args[0]) }
func testAtomic(_ *machine.Machine, args []term.Term) bool   { return term.IsAtomic(args[0]) }
func testCompound(_ *machine.Machine, args []term.Term) bool { return holds[*term.Struct](args[0]) }
func testList(_ *machine.Machine, args []term.Term) bool     { return term.IsList(args[0]) }
func testGround(_ *machine.Machine, args []term.Term) bool   { return term.Ground(args[0]) }
func testCyclic(_ *machine.Machine, args []term.Term) bool   { return !term.Acyclic(args[0]) }
func testAcyclic(_ *machine.Machine, args []term.Term) bool  { return term.Acyclic(args[0]) }

func testRational(_ *machine.Machine, args []term.Term) bool {
	return term.IsInteger(args[0]) || holds[*term.Rational](args[0])
}

func rationalParts(m *machine.Machine, args []term.Term) bool {
	r := term.ToRat(args[0])
	return r != nil && m.Unify(args[1], term.FromBig(r.Num())) && m.Unify(args[2], term.FromBig(r.Denom()))
}

func testCallable(m *machine.Machine, args []term.Term) bool {
	return testAtom(m, args) || (testCompound(m, args) && !term.IsDict(args[0]))
}

func testBlob(m *machine.Machine, args []term.Term) bool {
	var kind string
	switch t := args[0]; {
	case isTrueAtom(t):
		kind = "text"
	case term.Is(t, term.Nil):
		kind = "reserved_symbol"
	case holds[*record](t):
		kind = "record"
	case holds[clauseReference](t):
		kind = "clause"
	case holds[term.Blob](t):
		kind = "stream"
	default:
		return false
	}
	return m.Unify(args[1], term.NewAtom(kind))
}
