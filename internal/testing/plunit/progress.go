package plunit

import (
	"strings"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/explain/why"
)

// A body that fails is best explained by the furthest of its goals that it reached.
// So it runs with a mark before each goal.

// progress is how far the body of a test has got.
type progress struct {
	marks int       // how many it has passed
	goal  term.Term // a copy of the goal after the last of them, as it first stood there
	names variableNames
	of    instance
}

func conjuncts(body term.Term) (goals []term.Term) {
	for {
		parts, ok := term.Match(body, term.Comma, 2)
		if !ok {
			return append(goals, body)
		}
		goals, body = append(goals, parts[0]), parts[1]
	}
}

// marked returns the body of i with its marks, and starts a new record of progress.
func (t Test) marked(i instance) term.Term {
	stateOf(t.m).progress = progress{of: i}
	if t.m.Debugging() {
		return i.body
	}
	goals, reached := conjuncts(i.body), term.NewAtom("$test_reached")
	var body term.Term
	for n := len(goals) - 1; n >= 0; n-- {
		rest := goals[n]
		if body != nil {
			rest = term.Pair(term.Comma, rest, body)
		}
		body = term.Pair(term.Comma, term.Pair(reached, term.Int(n+1), goals[n]), rest)
	}
	return body
}

func noteProgress(m *machine.Machine, args []term.Term) bool {
	p := &stateOf(m).progress
	if n, ok := args[0].(term.Int); ok && int(n) > p.marks {
		p.marks, p.goal, p.names = int(n), m.Copy(args[1]), variableNames{}
		originals, copies := term.Variables(args[1]), term.Variables(p.goal)
		for i := range min(len(originals), len(copies)) {
			p.names[copies[i]] = p.of.names[originals[i]]
		}
	}
	return true
}

// stuck adds to the result of a body that fails the goal at which it does.
func (t Test) stuck(r Result) Result {
	p := stateOf(t.m).progress
	if p.goal == nil {
		return r
	}
	written := conjuncts(t.fresh().body)
	if len(written) == 1 || p.marks > len(written) {
		return r
	}
	got, expected, isEquation := equation(p.goal)
	if !isEquation {
		r.Stuck = t.written(p.goal, p.names)
		r.Got = "no answer for " + r.Stuck
		return r
	}
	if t.expectsFirst(p.marks - 1) {
		got, expected = expected, got
	}
	r.Expected, r.Got, r.Unequal = t.show(expected), t.show(got), true
	return r
}

// expectsFirst reports whether goal n of the body, an equation, has the expected value on its left, against the custom.
func (t Test) expectsFirst(n int) bool {
	i := t.fresh()
	left, right, _ := equation(conjuncts(i.body)[n])
	if v, isVar := term.Deref(left).(*term.Var); isVar {
		return strings.HasPrefix(i.names[v], "Exp") || strings.HasPrefix(i.names[v], "Want")
	}
	return right != nil && term.Ground(left) && !term.Ground(right)
}

// Explain returns what why/1 says of the last goal that the latest test reached,
// if that is one of the program's and has no answer. It must be called inside a query.
func (t Test) Explain() string {
	p := stateOf(t.m).progress
	name, args, ok := term.Callable(p.goal)
	if !ok || len(args) > machine.MaxArity {
		return ""
	}
	if t.Group.Scope.Lookup(name, len(args)).IsUsers() || !t.m.User.Lookup(name, len(args)).Target().IsUsers() {
		return ""
	}
	return excerpt(why.WhyNot(t.m, p.goal, p.names))
}
