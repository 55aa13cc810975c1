package plunit

import (
	"cmp"
	"slices"

	"chessprolog/internal/engine/term"
	"chessprolog/internal/text"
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
	result := Result{Verdict: Failed, Detail: "the goal fails", Got: "no answer", IsRestated: true}
	t.solve(body, func(open bool) bool {
		result = Result{Verdict: Pass}
		if open && !o.nondet {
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
func (t Test) expectation(o options, names variableNames) (Wants, string) {
	switch {
	case o.throws != nil:
		return AnException, "the exception " + t.written(o.throws, names)
	case o.all != nil || o.set != nil:
		return TheseAnswers, "the answers " + t.written(cmp.Or(o.all, o.set), names)
	case o.fails:
		return NoAnswer, "no answer"
	case len(o.checks) > 0:
		return AnAnswer, t.written(o.checks[0], names)
	}
	return AnAnswer, "an answer"
}

// differs is the result of two values that should be equal.
func (t Test) differs(expected, got term.Term) Result {
	r := Result{Verdict: Wrong, Expected: t.show(expected), Got: t.show(got), Difference: new(Difference)}
	r.Detail, r.IsRestated = "expected "+r.Expected+", got "+r.Got, true
	expectedText, expectsText := term.Deref(expected).(term.String)
	gotText, isText := term.Deref(got).(term.String)
	if expectsText && isText {
		const longest = 10 * maxShown
		r.Difference.ExpectedText = text.Clip(string(expectedText), longest)
		r.Difference.GotText = text.Clip(string(gotText), longest)
	}
	return r
}

// answersDiffer is the result of two lists of answers that should be equal.
func (t Test) answersDiffer(expected, got []term.Term) Result {
	const mostKept = 100
	r := t.differs(term.List(expected...), term.List(got...))
	if len(expected) > mostKept || len(got) > mostKept {
		return r
	}
	i := t.fresh()
	o := readOptions(t.m, i.head.Args[1])
	r.Difference.Template = t.written(term.MustStruct(cmp.Or(o.all, o.set)).Args[0], i.names)
	for _, answer := range expected {
		r.Difference.Expected = append(r.Difference.Expected, t.show(answer))
	}
	for _, answer := range got {
		r.Difference.Got = append(r.Difference.Got, t.show(answer))
	}
	return r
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
		return t.differs(expected, got)
	}
	detail := t.show(check) + " does not hold"
	return Result{Verdict: Wrong, Detail: detail, Got: detail, IsRestated: true}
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
		return Result{Verdict: Pass, Unknown: t.unknownIn(thrown)}
	}
	result := t.errorResult(thrown)
	return result.withDetail(wanted + ", got: " + result.Detail)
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
		return t.answersDiffer(wanted, answers)
	}
	return Result{Verdict: Pass}
}

func sorted(items []term.Term) []term.Term {
	slices.SortFunc(items, term.Compare)
	return slices.CompactFunc(items, func(a, b term.Term) bool { return term.Compare(a, b) == 0 })
}
