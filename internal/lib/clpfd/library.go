package clpfd

import (
	_ "embed"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
)

//go:embed clpfd.pl
var source string

// Library returns library(clpfd).
func Library() machine.Library {
	return machine.Library{
		Title:     "Constraints on integers: library(clpfd)",
		Builtins:  builtins,
		File:      "clpfd.pl",
		Source:    source,
		Origin:    machine.LibraryCode,
		Module:    "clpfd",
		Operators: Operators,
	}
}

var builtins = []machine.Builtin{
	{
		Modes:   "#=(?Expr1, ?Expr2) is semidet",
		Traits:  machine.NoEffects,
		Doc:     "The two integer expressions are equal. Unlike is/2, it works in every direction.",
		Example: "17 #= 3*X + 2",
		Output:  "X = 5",
		Func:    comparing(&equal),
	},
	{
		Modes:   `#\=(?Expr1, ?Expr2) is semidet`,
		Traits:  machine.NoEffects,
		Doc:     "The two integer expressions differ.",
		Example: `X in 1..2, X #\= 1`,
		Output:  "X = 2",
		Func:    comparing(&notEqual),
	},
	{
		Modes:   "#<(?Expr1, ?Expr2) is semidet",
		Traits:  machine.NoEffects,
		Doc:     "Expr1 is less than Expr2.",
		Example: "X in 1..8, X #< 2",
		Output:  "X = 1",
		Func:    comparing(&below),
	},
	{
		Modes:   "#=<(?Expr1, ?Expr2) is semidet",
		Traits:  machine.NoEffects,
		Doc:     "Expr1 is at most Expr2.",
		Example: "X in 1..8, 2*X #=< 3",
		Output:  "X = 1",
		Func:    comparing(&atMost),
	},
	{
		Modes:   "#>(?Expr1, ?Expr2) is semidet",
		Traits:  machine.NoEffects,
		Doc:     "Expr1 is greater than Expr2.",
		Example: "X*X #= 144, X #> 0",
		Output:  "X = 12",
		Func:    comparing(&above),
	},
	{
		Modes:   "#>=(?Expr1, ?Expr2) is semidet",
		Traits:  machine.NoEffects,
		Doc:     "Expr1 is at least Expr2.",
		Example: "X in 1..8, X #>= 8",
		Output:  "X = 8",
		Func:    comparing(&atLeast),
	},
	{
		Modes:   "in(?Var, +Domain) is semidet",
		Traits:  machine.NoEffects,
		Doc:     `Var is in Domain: an integer, Low..High, or Domain1 \/ Domain2. Low may be inf, and High sup.`,
		Example: `X in 1..3 \/ 7..9, X in 4..7`,
		Output:  "X = 7",
		Func:    posting((*store).postIn),
	},
	{
		Modes:   "ins(+Vars, +Domain) is semidet",
		Traits:  machine.NoEffects,
		Doc:     "Each of Vars is in Domain.",
		Example: "[X,Y] ins 1..2, X #< Y",
		Output:  "X = 1, Y = 2",
		Func:    posting((*store).postIns),
	},
	{
		Modes:  "#<==>(?P, ?Q) is semidet",
		Traits: machine.NoEffects,
		Doc: "P and Q both hold or both do not. Each is a comparison, in/2, a connective, or a variable " +
			"that is 0 or 1.",
		Example: "X #> 3 #<==> B, X = 5",
		Output:  "X = 5, B = 1",
		Func:    formula,
	},
	{
		Modes:   "#==>(?P, ?Q) is semidet",
		Traits:  machine.NoEffects,
		Doc:     "If P holds then so does Q.",
		Example: "X #> 3 #==> Y #= 0, X = 5",
		Output:  "X = 5, Y = 0",
		Func:    formula,
	},
	{
		Modes:   "#<==(?P, ?Q) is semidet",
		Traits:  machine.NoEffects,
		Doc:     "P holds if Q does.",
		Example: "Y #= 0 #<== X #> 3, X = 5",
		Output:  "Y = 0, X = 5",
		Func:    formula,
	},
	{
		Modes:   `#\/(?P, ?Q) is semidet`,
		Traits:  machine.NoEffects,
		Doc:     "P or Q holds, or both do.",
		Example: `X #= 1 #\/ Y #= 1, X = 2`,
		Output:  "X = 2, Y = 1",
		Func:    formula,
	},
	{
		Modes:   `#/\(?P, ?Q) is semidet`,
		Traits:  machine.NoEffects,
		Doc:     "P and Q both hold.",
		Example: `X #> 1 #/\ X #< 3`,
		Output:  "X = 2",
		Func:    formula,
	},
	{
		Modes:   `#\(?P, ?Q) is semidet`,
		Traits:  machine.NoEffects,
		Doc:     "Exactly one of P and Q holds.",
		Example: `P #\ Q, P = 1`,
		Output:  "P = 1, Q = 0",
		Func:    formula,
	},
	{
		Modes:   `#\(?P) is semidet`,
		Traits:  machine.NoEffects,
		Doc:     "P does not hold.",
		Example: `X in 1..3, #\ X in 1..2`,
		Output:  "X = 3",
		Func:    formula,
	},
	{
		Modes:   "all_different(+Vars) is semidet",
		Traits:  machine.NoEffects,
		Doc:     "No two of Vars are equal. It acts each time that one gets a value.",
		Example: "[X,Y] ins 1..2, all_different([X,Y]), X = 1",
		Output:  "X = 1, Y = 2",
		Func:    posting((*store).postAllDifferent),
	},
	{
		Modes:   "all_distinct(+Vars) is semidet",
		Traits:  machine.NoEffects,
		Doc:     "As all_different/1, but it removes every value that is in no solution of it.",
		Example: "[_X,_Y] ins 1..2, Z in 1..3, all_distinct([_X,_Y,Z]), _X = 1",
		Output:  "Z = 3",
		Func:    posting((*store).postAllDistinct),
	},
	{
		Modes:   "sum(+Vars, +Comparison, ?Expr) is semidet",
		Traits:  machine.NoEffects,
		Doc:     `The sum of Vars compares with Expr by #=, #\=, #<, #=<, #> or #>=.`,
		Example: "[X,Y] ins 1..4, sum([X,Y], #=, 8)",
		Output:  "X = 4, Y = 4",
		Func:    posting((*store).postSum),
	},
	{
		Modes:   "scalar_product(+Weights, +Vars, +Comparison, ?Expr) is semidet",
		Traits:  machine.NoEffects,
		Doc:     "As sum/3, with each of Vars multiplied by an integer.",
		Example: "[R,N] ins 0..2, scalar_product([5,3], [R,N], #=, 13)",
		Output:  "R = 2, N = 1",
		Func:    posting((*store).postScalarProduct),
	},
	{
		Modes:   "element(?Index, +Vars, ?Value) is semidet",
		Traits:  machine.NoEffects,
		Doc:     "Value is at Index in Vars, counted from 1.",
		Example: "element(I, [1,3,5,9], V), V #> 5",
		Output:  "I = 4, V = 9",
		Func:    posting((*store).postElement),
	},
	{
		Modes:   "tuples_in(+Tuples, +Rows) is semidet",
		Traits:  machine.NoEffects,
		Doc:     "Each of Tuples, a list of variables, is one of Rows, a list of integers.",
		Example: "tuples_in([[1,X],[X,Y]], [[1,2],[2,5]])",
		Output:  "X = 2, Y = 5",
		Func:    posting((*store).postTuplesIn),
	},
	{
		Modes:   "global_cardinality(+Vars, +Pairs) is semidet",
		Traits:  machine.NoEffects,
		Doc:     "Each of Vars is a Key of the Key-Count Pairs, and each Key is there Count times.",
		Example: "global_cardinality([1,X,1], [1-2,5-N])",
		Output:  "X = 5, N = 1",
		Func:    posting((*store).postCardinality),
	},
	{
		Modes:   "circuit(+Vars) is semidet",
		Traits:  machine.NoEffects,
		Doc:     "Going from each place in Vars to the place that it holds makes one round trip of them all.",
		Example: "circuit([2,X,Y])",
		Output:  "X = 3, Y = 1",
		Func:    posting((*store).postCircuit),
	},
	{
		Modes:   "cumulative(+Tasks) is semidet",
		Traits:  machine.NoEffects,
		Doc:     "As cumulative/2, with a limit of 1.",
		Example: "S in 0..2, cumulative([task(0,2,_,1,a), task(S,3,E,1,b)])",
		Output:  "S = 2, E = 5",
		Func:    posting((*store).postCumulative),
	},
	{
		Modes:  "cumulative(+Tasks, +Options) is semidet",
		Traits: machine.NoEffects,
		Doc: "The task(Start, Duration, End, Use, Name) terms that run at any one time use at most the " +
			"limit(L) of Options.",
		Example: "S in 0..2, cumulative([task(0,2,_,2,a), task(S,3,E,2,b)], [limit(3)])",
		Output:  "S = 2, E = 5",
		Func:    posting((*store).postCumulative),
	},
	{
		Modes:   "serialized(+Starts, +Durations) is semidet",
		Traits:  machine.NoEffects,
		Doc:     "Tasks with those starts and integer durations do not overlap.",
		Example: "S in 0..2, serialized([0,S], [2,3])",
		Output:  "S = 2",
		Func:    posting((*store).postSerialized),
	},
	{
		Modes:   "chain(+Vars, +Comparison) is semidet",
		Traits:  machine.NoEffects,
		Doc:     "Each of Vars compares with the next by #=, #<, #=<, #> or #>=.",
		Example: "chain([1,X,Y,4], #<)",
		Output:  "X = 2, Y = 3",
		Func:    posting((*store).postChain),
	},
	{
		Modes:   "lex_chain(+Lists) is semidet",
		Traits:  machine.NoEffects,
		Doc:     "Lists, which have the same length, are in dictionary order.",
		Example: "X in 0..1, lex_chain([[1,5],[X,7]])",
		Output:  "X = 1",
		Func:    posting((*store).postLexChain),
	},
	{
		Modes:   "zcompare(?Order, ?A, ?B) is semidet",
		Traits:  machine.NoEffects,
		Doc:     "As compare/3 for integers, but it works before they are known.",
		Example: "zcompare(>, X, 7), X #< 9",
		Output:  "X = 8",
		Func:    zcompare,
	},
	{
		Modes:   "transpose(+Rows, -Columns) is semidet",
		Traits:  machine.NoEffects,
		Doc:     "Columns are those of the matrix Rows, a list of lists of one length.",
		Example: "transpose([[a,b,c],[d,e,f]], Columns)",
		Output:  "Columns = [[a,d],[b,e],[c,f]]",
		Func:    transpose,
	},
	{
		Modes:   "label(+Vars) is nondet",
		Traits:  machine.NoEffects,
		Doc:     "Gives each of Vars a value, from left to right and the least first.",
		Example: "[X,Y] ins 1..8, X + Y #= 12, label([X,Y])",
		Output:  "X = 4, Y = 8",
		Control: label,
	},
	{
		Modes:  "labeling(+Options, +Vars) is nondet",
		Traits: machine.NoEffects,
		Doc: "As label/1. Options pick the variable (leftmost, ff, ffc, min, max), the value (up, down), " +
			"the split (step, enum, bisect), and put the best answers first (min(Expr), max(Expr)).",
		Example: "[X,Y] ins 1..8, X + Y #= 12, labeling([max(X*Y)], [X,Y])",
		Output:  "X = 6, Y = 6",
		Control: labelWithOptions,
	},
	{
		Modes:   "indomain(?Var) is nondet",
		Traits:  machine.NoEffects,
		Doc:     "Var takes each value of its domain, the least first.",
		Example: `findall(_X, (_X in 1..2 \/ 8, indomain(_X)), L)`,
		Output:  "L = [1,2,8]",
		Control: indomain,
	},
	{
		Modes:   "fd_var(@Term) is semidet",
		Traits:  machine.NoEffects,
		Doc:     "Term is a variable with a domain.",
		Example: "X #> 0, fd_var(X)",
		Output:  "X in 1..sup",
		Func:    isConstrained,
	},
	{
		Modes:   "fd_dom(?Var, -Domain) is det",
		Traits:  machine.NoEffects,
		Doc:     "Domain is what is left to Var, as in/2 takes it.",
		Example: `X in 1..8, X #\= 4, fd_dom(X, D)`,
		Output:  `D = 1..3\/5..8, X in 1..3\/5..8`,
		Func:    reflecting((*store).domainOf),
	},
	{
		Modes:   "fd_inf(?Var, -Least) is det",
		Traits:  machine.NoEffects,
		Doc:     "Least is the lower bound of Var, or inf.",
		Example: "X #> 3, fd_inf(X, Least)",
		Output:  "Least = 4, X in 4..sup",
		Func:    reflecting((*store).minOf),
	},
	{
		Modes:   "fd_sup(?Var, -Greatest) is det",
		Traits:  machine.NoEffects,
		Doc:     "Greatest is the upper bound of Var, or sup.",
		Example: "X #< 3, fd_sup(X, Greatest)",
		Output:  "Greatest = 2, X in inf..2",
		Func:    reflecting((*store).maxOf),
	},
	{
		Modes:   "fd_size(?Var, -Size) is det",
		Traits:  machine.NoEffects,
		Doc:     "Size is the number of values left to Var, or sup.",
		Example: `X in 1..8, X #\= 4, fd_size(X, N)`,
		Output:  `N = 7, X in 1..3\/5..8`,
		Func:    reflecting((*store).sizeOf),
	},
	{
		Modes:   "fd_degree(?Var, -Count) is det",
		Traits:  machine.NoEffects,
		Doc:     "Count is the number of constraints that wait on Var.",
		Example: `X #\= Y, fd_degree(X, N)`,
		Output:  `N = 1, X#\=Y`,
		Func:    reflecting((*store).degreeOf),
	},
}

// Operators returns those that come with the library.
func Operators() (operators []syntax.Operator) {
	define := func(priority int, specifier syntax.Specifier, names ...string) {
		for _, name := range names {
			op := syntax.Operator{Name: term.NewAtom(name), Priority: priority, Specifier: specifier}
			operators = append(operators, op)
		}
	}
	define(760, syntax.YFX, "#<==>")
	define(750, syntax.XFY, "#==>")
	define(750, syntax.YFX, "#<==")
	define(740, syntax.YFX, `#\/`)
	define(730, syntax.YFX, `#\`)
	define(720, syntax.YFX, `#/\`)
	define(710, syntax.FY, `#\`)
	define(700, syntax.XFX, "#=", `#\=`, "#<", "#=<", "#>", "#>=", "in", "ins", "in_set")
	define(450, syntax.XFX, "..")
	return operators
}
