package clpb

import (
	"cmp"
	_ "embed"
	"math/big"
	"slices"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/lib/bdd"
)

//go:embed clpb.pl
var source string

// Library returns library(clpb).
func Library() machine.Library {
	return machine.Library{
		Title:     "Constraints on Booleans: library(clpb)",
		Builtins:  builtins,
		File:      "clpb.pl",
		Source:    source,
		Origin:    machine.LibraryCode,
		Module:    "clpb",
		Operators: operators,
	}
}

func operators() []syntax.Operator {
	return []syntax.Operator{
		{Name: '~', Priority: 300, Specifier: syntax.FY},
		{Name: '#', Priority: 500, Specifier: syntax.YFX},
	}
}

var builtins = []machine.Builtin{
	{
		Modes:  "sat(+Formula) is semidet",
		Traits: machine.NoEffects,
		Doc: `Formula is true. It is made of variables, 0, 1, ~ (not), * (and), + (or), # (xor), ` +
			`=:=, =\=, =<, >=, <, >, +(List), *(List), X^Formula (for some X) and card(Counts, List).`,
		Example: "sat(card([2], [A,B,C])), sat(A # B), sat(~A)",
		Output:  "A = 0, B = 1, C = 1",
		Func:    sat,
	},
	{
		Modes:   "taut(+Formula, -Truth) is semidet",
		Traits:  machine.NoEffects,
		Doc:     "Truth is 1 if the constraints make Formula true, and 0 if they make it false. Otherwise it fails.",
		Example: "taut(p * (p =< q) =< q, T)",
		Output:  "T = 1",
		Func:    taut,
	},
	{
		Modes:  "sat_count(+Formula, -Count) is det",
		Traits: machine.NoEffects,
		Doc: "Count is the number of ways to give values to the variables of Formula, so that it and " +
			"the constraints hold.",
		Example: "length(_Xs, 64), sat_count(card([8], _Xs), N)",
		Output:  "N = 4426165368",
		Func:    satCount,
	},
	{Modes: "$labeling_order(+Vars, -Ordered) is semidet", Traits: machine.NoEffects, Func: labelingOrder},
	{Modes: "$heaviest(+Weights, +Vars, -Maximum) is semidet", Traits: machine.NoEffects, Func: heaviest},
}

func sat(m *machine.Machine, args []term.Term) bool { return open(m).post(args[0]) }

func taut(m *machine.Machine, args []term.Term) bool {
	s, formula := open(m), args[0]
	if !s.reviveCopies(formula) {
		return false
	}
	defer s.Truncate(s.Size())
	f, known := s.newReader().read(formula), s.solutionsOf(s.variablesOf(formula))
	switch {
	case !s.satisfiable(s.And(known, f)):
		return m.Unify(args[1], bit(false))
	case s.Implies(known, f) == bdd.True:
		return m.Unify(args[1], bit(true))
	}
	return false
}

func satCount(m *machine.Machine, args []term.Term) bool {
	formula, count := args[0], new(big.Int)
	m.Try(func() bool {
		s := open(m)
		if s.reviveCopies(formula) {
			count = s.count(formula)
		}
		return true
	})
	return m.Unify(args[1], term.FromBig(count))
}

func (s *store) count(formula term.Term) *big.Int {
	f := s.newReader().read(formula)
	vars, counted := s.variablesOf(formula), map[bdd.Variable]bool{}
	for _, v := range vars {
		counted[v.number] = true
	}
	f = s.And(s.solutionsOf(vars), f)
	f = s.Exists(f, func(number bdd.Variable) bool { return !counted[number] && !s.isAtom(number) })
	if len(s.atoms) > 0 {
		f = s.ForAll(f, s.isAtom)
	}
	return s.Count(f, len(vars))
}

// mustBooleans expects a list of variables, zeros and ones.
func mustBooleans(list term.Term) []term.Term {
	items := term.MustList(list)
	for _, item := range items {
		if !term.IsVar(item) && item != bit(false) && item != bit(true) {
			panic(term.DomainError("clpb_variable", item).Because("a Boolean variable is 0 or 1"))
		}
	}
	return items
}

// labelingOrder sorts variables as SWI-Prolog labels them, by their numbers. One with no constraint counts as 0.
func labelingOrder(m *machine.Machine, args []term.Term) bool {
	s := open(m)
	mustBooleans(args[0])
	if !s.reviveCopies(args[0]) {
		return false
	}
	rank := func(item term.Term) bdd.Variable {
		if p, ok := item.(*term.Var); ok && s.live(p) != nil {
			return s.live(p).number
		}
		return 0
	}
	items := term.MustList(args[0])
	slices.SortStableFunc(items, func(a, b term.Term) int { return cmp.Compare(rank(a), rank(b)) })
	return m.Unify(args[1], term.List(items...))
}

func heaviest(m *machine.Machine, args []term.Term) bool {
	s, weights := open(m), term.MustList(args[0])
	if len(weights) != len(mustBooleans(args[1])) || !s.reviveCopies(args[1]) {
		return false
	}
	defer s.Truncate(s.Size())
	total, byVariable := new(big.Int), map[bdd.Variable]*big.Int{}
	for i, item := range term.MustList(args[1]) {
		weight := term.ToBig(weights[i])
		if weight == nil {
			panic(term.TypeError("integer", weights[i]))
		}
		if p, ok := item.(*term.Var); ok { // it may be in the list twice
			number := s.constrain(p).number
			byVariable[number] = new(big.Int).Add(weight, cmp.Or(byVariable[number], new(big.Int)))
		} else if item == bit(true) {
			total.Add(total, weight)
		}
	}
	total.Add(total, s.Heaviest(s.solutionsOf(s.variablesOf(args[1])), byVariable))
	return m.Unify(args[2], term.FromBig(total))
}
