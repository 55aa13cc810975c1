package library

import (
	"slices"
	"strings"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

// lambdaBuiltins declares each form of lambda once for each number of arguments that call/N can add.
func lambdaBuiltins() []machine.Builtin {
	const names = ", ?A, ?B, ?C, ?D, ?E, ?F, ?G"
	table := make([]machine.Builtin, 0, 24)
	for _, form := range [...]machine.Builtin{
		{
			Modes: ">>(+Parameters, :Goal/N",
			Doc: "Runs a copy of Goal with the list of Parameters bound to the arguments. " +
				"{X,Y}/Parameters keeps X and Y out of the copy.",
			Example: "maplist([_X,_Y]>>(_Y is 2 * _X), [1,2], L)",
			Output:  "L = [2,4]",
			Control: arrowLambda,
		},
		{
			Modes:   "/(+Free, :Goal/N",
			Doc:     "Runs a copy of Goal that shares only the variables in Free, such as {X,Y}.",
			Example: "call({N}/length([a,b]), N)",
			Output:  "N = 2",
			Control: freeLambda,
		},
		{
			Modes:   `\(:Lambda/N`,
			Doc:     `\X^Y^Goal is another way to write [X,Y]>>Goal.`,
			Example: `maplist(\_X^_Y^(_Y is 2 * _X), [1,2], L)`,
			Output:  "L = [2,4]",
			Control: caretLambda,
		},
	} {
		form.Traits = machine.NoEffects
		start := form.Modes
		for n := range strings.Count(names, ",") + 1 {
			form.Modes = start + names[:n*len(", ?A")] + ") is nondet"
			table = append(table, form)
		}
	}
	return table
}

// copyExcept copies t, and keeps the variables of free shared.
func copyExcept(m *machine.Machine, free, t term.Term) term.Term {
	if _, braced := term.Match(free, term.Curly, 1); !braced && !term.Is(free, term.Curly) {
		panic(term.TypeError("lambda_free", term.Deref(free)).
			Because("write the shared variables in braces, as in {X,Y}/[Z]>>Goal"))
	}
	both := m.RenamePlain(term.Cons(free, t)).(*term.Struct)
	m.Unify(both.Args[0], free)
	return both.Arg(1)
}

func arrowLambda(m *machine.Machine, args []term.Term) *machine.Step {
	var free term.Term = term.Curly
	list, goal, actual := args[0], args[1], args[2:]
	if parts, ok := term.Match(list, term.Slash, 2); ok {
		free, list = parts[0], parts[1]
	}
	lambda := copyExcept(m, free, term.Cons(list, goal)).(*term.Struct)
	parameters := term.MustList(lambda.Args[0])
	if len(parameters) > len(actual) {
		culprit := term.Make(">>", args[0], m.User.WithModule(goal))
		panic(term.DomainError("lambda_parameters", culprit).
			Because("the lambda has more parameters than it was given arguments"))
	}
	for i, parameter := range parameters {
		if !m.Unify(parameter, actual[i]) {
			return m.Fail()
		}
	}
	return m.CallTerm(lambda.Args[1], slices.Clone(actual[len(parameters):])...)
}

func freeLambda(m *machine.Machine, args []term.Term) *machine.Step {
	return m.CallTerm(copyExcept(m, args[0], args[1]), slices.Clone(args[2:])...)
}

func caretLambda(m *machine.Machine, args []term.Term) *machine.Step {
	goal, actual := m.RenamePlain(args[0]), args[1:]
	for ; len(actual) > 0; actual = actual[1:] {
		scope, plain := m.User.Strip(goal)
		parts, ok := term.Match(plain, term.Caret, 2)
		if !ok {
			break
		}
		goal = term.Pair(term.Colon, scope.Prefix(), parts[1])
		if !m.Unify(parts[0], actual[0]) {
			return m.Fail()
		}
	}
	return m.CallTerm(goal, slices.Clone(actual)...)
}
