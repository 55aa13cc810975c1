package library

import (
	"slices"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

var findallBuiltins = []machine.Builtin{
	{
		Modes:   "findall(?Template, :Goal, -List) is det",
		Traits:  machine.ISO | machine.NoEffects,
		Doc:     "List holds Template for each answer of Goal, in order.",
		Example: "findall(_X, between(1, 3, _X), L)",
		Output:  "L = [1,2,3]",
		Control: findall,
	},
	{
		Modes:   "findall(?Template, :Goal, -List, ?Tail) is det",
		Traits:  machine.NoEffects,
		Doc:     "As findall/3, with Tail as the end of the list.",
		Example: "findall(_X, between(1, 2, _X), L, [end])",
		Output:  "L = [1,2,end]",
		Control: findall,
	},
	{
		Modes:  "bagof(?Template, :^Goal, -List) is nondet",
		Traits: machine.ISO | machine.NoEffects,
		Doc: "As findall/3, but fails with no answers, " +
			"and gives a list for each value of the other variables of Goal.",
		Example: "bagof(_P, member(C-_P, [white-k,black-q,white-r]), L)",
		Output:  "C = black, L = [q]",
		Control: bagof,
	},
	{
		Modes:   "setof(?Template, :^Goal, -Set) is nondet",
		Traits:  machine.ISO | machine.NoEffects,
		Doc:     "As bagof/3, with each list sorted and free of duplicates.",
		Example: "setof(_X, member(_X, [c,a,c]), L)",
		Output:  "L = [a,c]",
		Control: setof,
	},
}

// collectAnswers gathers a copy of template for each answer of goal, and then runs finish.
func collectAnswers(
	m *machine.Machine, template, goal term.Term, finish func([]term.Term) *machine.Step,
) *machine.Step {
	var answers []term.Term
	m.Otherwise(func() *machine.Step { return finish(answers) })
	m.PushFrame(0, m.Height())
	m.Continuation = machine.Then(func() *machine.Step {
		answers = append(answers, m.Copy(template))
		return m.Fail()
	})
	return m.CallTerm(goal)
}

func findall(m *machine.Machine, args []term.Term) *machine.Step {
	list, tail := args[2], term.Term(term.Nil)
	if len(args) == 4 {
		tail = args[3]
	}
	return collectAnswers(m, args[0], args[1], func(answers []term.Term) *machine.Step {
		m.Reserve(64 * len(answers))
		return m.Proceed(m.Unify(list, term.PartialList(answers, tail)))
	})
}

func bagof(m *machine.Machine, args []term.Term) *machine.Step {
	return groupAnswers(m, args, func(bag []term.Term) []term.Term { return bag })
}

func setof(m *machine.Machine, args []term.Term) *machine.Step {
	return groupAnswers(m, args, func(bag []term.Term) []term.Term {
		slices.SortStableFunc(bag, term.Compare)
		return slices.CompactFunc(bag, func(a, b term.Term) bool { return term.Compare(a, b) == 0 })
	})
}

func groupAnswers(m *machine.Machine, args []term.Term, arrange func([]term.Term) []term.Term) *machine.Step {
	template, list, self := args[0], args[2], m.Running()
	witness, goal := freeVariables(m, template, args[1])
	return collectAnswers(m, term.Pair(term.Minus, witness, template), goal, func(answers []term.Term) *machine.Step {
		m.Blame(self)
		return m.Proceed(machine.OneOf(m, byWitness(m, answers), func(group []term.Term) bool {
			bag := make([]term.Term, len(group))
			for i, answer := range group {
				pair := answer.(*term.Struct).Args
				bag[i] = pair[1]
				if !m.Unify(witness, pair[0]) {
					return false
				}
			}
			return m.Unify(list, term.List(arrange(bag)...))
		}))
	})
}

// freeVariables strips Var^ from goal, and lists its variables that are neither so marked nor in template.
func freeVariables(m *machine.Machine, template, goal term.Term) (witness, inner term.Term) {
	bound := []term.Term{template}
	scope := m.User
	for {
		scope, goal = scope.Strip(goal)
		parts, ok := term.Match(goal, term.Caret, 2)
		if !ok {
			break
		}
		bound, goal = append(bound, parts[0]), parts[1]
		if len(bound) > term.MaxDepth {
			panic(term.TooDeep())
		}
	}
	marked := term.List(bound...)
	var free []term.Term
	for _, v := range term.Variables(term.Cons(marked, goal))[len(term.Variables(marked)):] {
		free = append(free, v)
	}
	return term.List(free...), scope.WithModule(goal)
}

// byWitness groups Witness-Template pairs whose witnesses are variants, in the standard order of the witnesses.
func byWitness(m *machine.Machine, answers []term.Term) [][]term.Term {
	witness := func(answer term.Term) term.Term { return answer.(*term.Struct).Args[0] }
	// Variants become equal when each takes its variables from the same row.
	var row []term.Term
	for _, answer := range answers {
		for i, v := range term.Variables(witness(answer)) {
			if i == len(row) {
				row = append(row, m.NewVar())
			}
			m.Bind(v, row[i])
		}
	}
	order := func(a, b term.Term) int { return term.Compare(witness(a), witness(b)) }
	slices.SortStableFunc(answers, order)
	var groups [][]term.Term
	for start, i := 0, 1; i <= len(answers); i++ {
		if i == len(answers) || order(answers[start], answers[i]) != 0 {
			groups, start = append(groups, answers[start:i]), i
		}
	}
	return groups
}
