package plunit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"chessprolog/prolog/internal/term"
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
	result := Result{Failed, "the goal fails"}
	t.solve(body, func(open bool) bool {
		if result = (Result{Verdict: Pass}); open && !o.nondet {
			result.Detail = leftChoice
		}
		return false
	})
	switch {
	case o.fails && result.Verdict == Pass:
		return Result{Wrong, "the goal succeeds, and should fail"}
	case o.fails:
		return Result{Verdict: Pass}
	case result.Verdict == Pass:
		for _, check := range o.checks {
			if !t.m.Once(t.scoped(check)) {
				return t.mismatch(check)
			}
		}
	}
	return result
}

func (t Test) mismatch(check term.Term) Result {
	if name, sides, _ := term.Callable(check); len(sides) == 2 && slices.Contains([]string{"=", "==", "=:=", "=@="}, name.String()) {
		return Result{Wrong, "expected " + t.show(sides[1]) + ", got " + t.show(sides[0])}
	}
	return Result{Wrong, t.show(check) + " does not hold"}
}

func (t Test) expectThrow(expected, body term.Term) Result {
	ok, err := t.m.Attempt(t.m.Context(), body)
	thrown, wanted := t.thrown(err), "expected the exception "+t.show(expected)
	switch {
	case ok:
		return Result{Wrong, wanted + ", but the goal succeeds"}
	case thrown == nil:
		return Result{Failed, wanted + ", but the goal fails"}
	case t.m.Once(term.Make("subsumes_term", expected, thrown.Ball)):
		return Result{Verdict: Pass}
	}
	result := t.errorResult(thrown)
	return Result{result.Verdict, wanted + ", got: " + result.Detail}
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
		return Result{Wrong, "expected " + t.show(expected) + ", got " + t.show(term.List(answers...))}
	}
	return Result{Verdict: Pass}
}

func sorted(items []term.Term) []term.Term {
	slices.SortFunc(items, term.Compare)
	return slices.CompactFunc(items, func(a, b term.Term) bool { return term.Compare(a, b) == 0 })
}

// trimmedLines splits text into lines without trailing white space, and drops blank lines at the end.
func trimmedLines(text string) (lines []string) {
	for line := range strings.Lines(strings.TrimRight(text, " \t\r\n")) {
		lines = append(lines, strings.TrimRight(line, " \t\r\n"))
	}
	return lines
}

// compareOutput describes the first difference, or returns "". In a square grid, such as a board, it names the cell.
func compareOutput(expectedText, gotText string) string {
	expected, got := trimmedLines(expectedText), trimmedLines(gotText)
	at := 0
	for at < len(expected) && at < len(got) && expected[at] == got[at] {
		at++
	}
	switch {
	case at == len(expected) && at == len(got):
		return ""
	case at == len(got):
		return fmt.Sprintf("line %d: expected %s, got nothing", at+1, quote(expected[at]))
	case at == len(expected):
		return fmt.Sprintf("line %d: expected nothing, got %s", at+1, quote(got[at]))
	}
	wanted, cells := strings.Fields(expected[at]), strings.Fields(got[at])
	if top := gridTop(expected); at >= top && len(cells) == len(wanted) {
		for i, cell := range cells {
			if cell != wanted[i] {
				return fmt.Sprintf("row %d, column %d: expected %s, got %.40s", at-top+1, i+1, wanted[i], cell)
			}
		}
	}
	return fmt.Sprintf("line %d: expected %s, got %s", at+1, quote(expected[at]), quote(got[at]))
}

// gridTop returns the first of the N last lines if each has N words, and otherwise len(lines).
func gridTop(lines []string) int {
	size := len(strings.Fields(lines[len(lines)-1]))
	top := len(lines) - size
	if top < 0 || len(lines) == 1 || slices.ContainsFunc(lines[top:], func(line string) bool { return len(strings.Fields(line)) != size }) {
		return len(lines)
	}
	return top
}

func quote(line string) string { return fmt.Sprintf("%.100q", line) }
