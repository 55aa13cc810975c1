package library

import (
	"slices"

	"chessprolog/internal/engine/arith"
	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

var sequenceBuiltins = []machine.Builtin{
	{
		Modes:   "call_nth(:Goal, ?N) is nondet",
		Traits:  machine.NoEffects,
		Doc:     "Numbers the answers of Goal from 1, or gives only answer N.",
		Example: "call_nth(member(X, [a,b,c]), 2)",
		Output:  "X = b",
		Control: callNth,
	},
	{
		Modes:   "distinct(:Goal) is nondet",
		Traits:  machine.NoEffects,
		Doc:     "Gives the answers of Goal without repeats.",
		Example: "findall(_X, distinct(member(_X, [b,a,b])), L)",
		Output:  "L = [b,a]",
		Control: distinctAnswers,
	},
	{
		Modes:   "distinct(?Witness, :Goal) is nondet",
		Traits:  machine.NoEffects,
		Doc:     "Gives the first answer of Goal for each value of Witness.",
		Example: "findall(_V, distinct(_K, member(_K-_V, [a-1,a-2,b-3])), L)",
		Output:  "L = [1,3]",
		Control: distinctAnswers,
	},
	{
		Modes:   "findnsols(+N, ?Template, :Goal, -List) is nondet",
		Traits:  machine.NoEffects,
		Doc:     "As findall/3 for the first N answers, and on backtracking the next N.",
		Example: "findnsols(3, _X, between(1, inf, _X), L)",
		Output:  "L = [1,2,3]",
		Control: findnsols,
	},
	{
		Modes:   "findnsols(+N, ?Template, :Goal, -List, ?Tail) is nondet",
		Traits:  machine.NoEffects,
		Doc:     "As findnsols/4, with Tail as the end of the list.",
		Example: "findnsols(2, _X, between(1, inf, _X), L, [end])",
		Output:  "L = [1,2,end]",
		Control: findnsols,
	},
	{
		Modes:   "$fold_answers(+Function, +Expression, :Goal, -Value) is semidet",
		Traits:  machine.NoEffects,
		Control: foldAnswers,
	},
}

func callNth(m *machine.Machine, args []term.Term) *machine.Step {
	wanted := !term.IsVar(args[1])
	if wanted && term.Compare(mustInteger(args[1]), term.Int(1)) < 0 {
		panic(term.DomainError("not_less_than_one", args[1]))
	}
	count := 0
	m.Around(func(values []term.Term) {
		nth, height := values[0], m.Height()
		m.OnExit(func() *machine.Step {
			count++
			ok := m.Unify(nth, term.Int(count))
			if ok && wanted {
				m.Cut(height)
			}
			return m.Proceed(ok)
		})
	}, args[1])
	return m.CallTerm(args[0])
}

func distinctAnswers(m *machine.Machine, args []term.Term) *machine.Step {
	seen := map[uint64][]term.Term{}
	m.Around(func(values []term.Term) {
		witness := values[0]
		m.OnExit(func() *machine.Step {
			hash := variantHash(m, witness)
			if slices.ContainsFunc(seen[hash], func(old term.Term) bool { return m.Variant(old, witness) }) {
				return m.Fail()
			}
			seen[hash] = append(seen[hash], m.Copy(witness))
			return m.Continuation
		})
	}, variableList(term.Variables(args[0]), term.Nil))
	return m.CallTerm(args[len(args)-1])
}

func findnsols(m *machine.Machine, args []term.Term) *machine.Step {
	size, list, tail := mustCount(args[0]), args[3], term.Term(term.Nil)
	if len(args) == 5 {
		tail = args[4]
	}
	var batch []term.Term
	deliver := func() *machine.Step {
		answers := term.PartialList(batch, tail)
		batch = nil
		return m.Proceed(m.Unify(list, answers))
	}
	if size == 0 {
		return deliver()
	}
	// A batch is delivered in the middle of the search, whose bindings must not show.
	search := m.Rename(term.Cons(args[1], args[2])).(*term.Struct)
	m.Otherwise(deliver)
	height := m.Height()
	m.OnExit(func() *machine.Step {
		batch = append(batch, m.Copy(search.Args[0]))
		if len(batch) < size || m.Height() == height {
			return m.Fail()
		}
		return deliver()
	})
	return m.CallTerm(search.Args[1])
}

// foldAnswers combines the values of an expression over all answers, in constant memory. It fails if there are none.
func foldAnswers(m *machine.Machine, args []term.Term) *machine.Step {
	combine, expression, result := arith.Binary(term.MustAtom(args[0])), args[1], args[3]
	if combine == nil {
		panic(term.TypeError("evaluable", term.Indicator(term.MustAtom(args[0]), 2)))
	}
	evaluator := m.LibraryProc(atomIs, 2)
	var total term.Term
	m.Otherwise(func() *machine.Step { return m.Proceed(total != nil && m.Unify(result, total)) })
	m.OnExit(func() *machine.Step {
		m.Blame(evaluator)
		if value := m.Arith.Eval(expression); total == nil {
			total = value
		} else {
			total = combine(&m.Arith, total, value)
		}
		return m.Fail()
	})
	return m.CallTerm(args[2])
}

var atomIs = term.NewAtom("is")
