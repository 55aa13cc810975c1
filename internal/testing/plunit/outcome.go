package plunit

import (
	"cmp"
	"slices"

	"chessprolog/internal/engine/term"
)

// leftChoice is the detail of a test that passes, but leaves a choice point without the option nondet.
const leftChoice = "it succeeds, but leaves a choice point"

// outcome runs the body of a test and compares what happens with what the options expect.
func (t Test) outcome(o options, body term.Term) Result {
	switch {
	case o.throws != nil:
		return t.expectThrow(o.throws, body)
	case o.all != nil || o.set != nil:
		return t.expectAnswers(cmp.Or(o.all, o.set), o.set != nil, body)
	}
	result := Result{Verdict: Failed, Detail: "the goal fails", Got: "no answer"}
	t.solve(body, func(open bool) bool {
		if result = (Result{Verdict: Pass}); open && !o.nondet {
			result.Detail = leftChoice
		}
		return false
	})
	switch {
	case o.fails && result.Verdict == Pass:
		return Result{Verdict: Wrong, Detail: "the goal succeeds, and should fail", Got: "an answer"}
	case o.fails:
		return Result{Verdict: Pass}
	case result.Verdict == Pass:
		for _, check := range o.checks {
			if !t.m.Once(t.scoped(check)) {
				return t.mismatch(check)
			}
		}
		return result
	}
	return t.stuck(result)
}

// expectation says what the options ask of the body.
func (t Test) expectation(o options, names variableNames) string {
	switch {
	case o.throws != nil:
		return "the exception " + t.written(o.throws, names)
	case o.all != nil || o.set != nil:
		return "the answers " + t.written(cmp.Or(o.all, o.set), names)
	case o.fails:
		return "no answer"
	case len(o.checks) > 0:
		return t.written(o.checks[0], names)
	}
	return "an answer"
}

func differs(expected, got string) Result {
	return Result{Verdict: Wrong, Detail: "expected " + expected + ", got " + got, Expected: expected, Got: got}
}

// equation returns the two sides of a goal that compares them for equality.
func equation(goal term.Term) (got, expected term.Term, ok bool) {
	name, sides, _ := term.Callable(goal)
	if len(sides) != 2 || !slices.Contains([]string{"=", "==", "=:=", "=@="}, name.String()) {
		return nil, nil, false
	}
	return sides[0], sides[1], true
}

func (t Test) mismatch(check term.Term) Result {
	if got, expected, ok := equation(check); ok {
		return differs(t.show(expected), t.show(got))
	}
	detail := t.show(check) + " does not hold"
	return Result{Verdict: Wrong, Detail: detail, Got: detail}
}

func (t Test) expectThrow(expected, body term.Term) Result {
	ok, err := t.m.Attempt(t.m.Context(), body)
	thrown, wanted := t.thrown(err), "expected the exception "+t.show(expected)
	switch {
	case ok:
		return Result{Verdict: Wrong, Detail: wanted + ", but the goal succeeds", Got: "an answer"}
	case thrown == nil:
		return Result{Verdict: Failed, Detail: wanted + ", but the goal fails", Got: "no answer"}
	case t.m.Once(t.scoped(term.Make("subsumes_term", expected, thrown.Ball))):
		return Result{Verdict: Pass}
	}
	result := t.errorResult(thrown)
	result.Detail = wanted + ", got: " + result.Detail
	return result
}

func (t Test) expectAnswers(comparison term.Term, asSet bool, body term.Term) Result {
	name, sides := term.MustCallable(comparison)
	var answers []term.Term
	t.solve(body, func(bool) bool {
		answers = append(answers, t.m.Copy(sides[0]))
		return true
	})
	expected := sides[1]
	if asSet {
		answers, expected = sorted(answers), term.List(sorted(term.MustList(expected))...)
	}
	wanted, same := term.MustList(expected), true
	for i := 0; same && i < len(wanted) && len(wanted) == len(answers); i++ {
		same = t.m.Once(t.scoped(term.Pair(name, answers[i], wanted[i])))
	}
	if !same || len(wanted) != len(answers) {
		return differs(t.show(expected), t.show(term.List(answers...)))
	}
	return Result{Verdict: Pass}
}

func sorted(items []term.Term) []term.Term {
	slices.SortFunc(items, term.Compare)
	return slices.CompactFunc(items, func(a, b term.Term) bool { return term.Compare(a, b) == 0 })
}
