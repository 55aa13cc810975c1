package lesson

import (
	"context"
	"errors"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/unicode"
)

const samplePage = "# Réti\n\nIntro.\n\n```text\n### Exercise: only quoted\n```\n\n" +
	"```console\n$ chessprolog twice.pl\n?- X = 1.\nX = 1.\n\n?- fail.\nfalse.\n```\n\n" +
	"```console\n$ chessprolog -q true\n```\n\n" +
	"### Exercise: Twice\n\nSee [a page](x.md), and edit [twice.pl](twice.pl).\n\n" +
	"<details><summary>Hint 1</summary>\n\nFirst.\n\n</details>\n<details><summary>Hint 2</summary>Second.</details>\n\n## End\n"

const sampleTests = `% ban: plus/3
:- begin_tests(twice).
% A comment, with :- and 'a quote.
test('it doesn\'t matter, :- or not', set(N == [4])) :- twice(2, N).
test(same, fail) :- twice(1, 3).
test(same, fail) :- twice(0'%, 75).
:- end_tests(twice).
`

func sample(page string) fstest.MapFS {
	return fstest.MapFS{
		"1/README.md":         {Data: []byte(page)},
		"1/twice.pl":          {Data: []byte("% Write here.\n")},
		"1/twice.plt":         {Data: []byte(sampleTests)},
		"1/twice.solution.pl": {Data: []byte("twice(N, M) :- M is 2 * N.\n")},
		"pictures/board.svg":  {},
	}
}

func mustRead(t *testing.T, files fstest.MapFS) *Course {
	t.Helper()
	c, err := Read(files)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestRead(t *testing.T) {
	c := mustRead(t, sample(samplePage))
	if len(c.Lessons) != 1 || len(c.Lessons[0].Blocks) != 5 {
		t.Fatalf("got %+v", c.Lessons[0])
	}
	l, e := c.Lessons[0], c.Exercise("twice")
	want := &Example{[]string{"twice.pl"}, []Query{{"X = 1.", "X = 1."}, {"fail.", "false."}}}
	if !reflect.DeepEqual(l.Blocks[1].Example, want) {
		t.Errorf("the example is %+v", l.Blocks[1].Example)
	}
	if e.Title != "Twice" || strings.Join(e.Hints, "|") != "First.|Second." || !strings.HasSuffix(e.Task, "(twice.pl).") {
		t.Errorf("the exercise is %+v", e)
	}
	if len(l.Files) != 2 || l.Files[1].Name != "twice.pl" {
		t.Errorf("a student gets %+v", l.Files)
	}
}

func TestPagesAsPeopleSaveThem(t *testing.T) {
	want := mustRead(t, sample(samplePage))
	windows := strings.ReplaceAll(samplePage, "\n", "\r\n")
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows)
	for _, page := range []string{windows, "\uFEFF" + samplePage, wide} {
		if got := mustRead(t, sample(page)); !reflect.DeepEqual(got, want) {
			t.Errorf("%.20q reads differently", page)
		}
	}
}

func TestFaultyCourses(t *testing.T) {
	for page, want := range map[string]string{
		"":                                   "1/README.md:1:1: a page starts with its title",
		"# A\n\n### Exercise: B\n":           "1/README.md:3:1: an exercise needs a link",
		"# A\n### Exercise: B\n[b](b.pl)":    "1/README.md:2:1: this exercise needs the file b.pl",
		"# A\n### Exercise: B\n<details>\n":  "1/README.md:3:1: this hint has no </details>",
		samplePage + samplePage:              "there is already an exercise twice.pl in 1",
		"# A\n" + strings.Repeat(" ", 1<<20): "1/README.md: the file is larger than 1 MB",
	} {
		if _, err := Read(sample(page)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %s", page, err, want)
		}
	}
}

func TestExplanations(t *testing.T) {
	e := mustRead(t, sample(samplePage)).Exercise("twice")
	for answer, want := range map[string]string{
		"twice(_, 5).":                                "it doesn't matter, :- or not.\n\n    ?- twice(2, N).\n",
		"twice(2, 4). twice(37, _).":                  "?- twice(0'%, 75).\n\nIt should fail, but it succeeds.",
		"twice(N, M) :- plus(N, N, M).":               "plus/3 is not allowed",
		"twice(_, _) :- halt.":                        "stops Prolog",
		":- repeat, fail.":                            "twice.pl does not define twice/2",
		":- [twice_solution, 'twice.solution'].":      "twice.pl does not load",
		"twice(_, N) :- between(1, inf, N).":          "Its first answers are:\n    N = 1 ;",
		"twice(_, _) :- open('../a.txt', write, _).":  "sandbox",
		"twice(_, _) :- repeat, tab(100000), fail.":   "stopped after printing 1 MB",
		e.Solution + strings.Repeat(" ", MaxFile):     "larger than 1 MB",
		"twice(_, L) :- L = [a|L].":                   "This test does not pass",
		"twice(_, _) :- throw(oops).":                 "oops",
		"member(_, _). twice(_, _) :- member(_, []).": "Got:      _",
	} {
		result, err := e.Check(t.Context(), answer, nil)
		if err != nil || result.Passed || !strings.Contains(result.Explanation, want) {
			t.Errorf("%.50s: error %v, and no %q in\n%s", answer, err, want, result.Explanation)
		}
	}
}

// A fault of the teacher's, or a stop by the student, is no verdict on the answer.
func TestCheckErrors(t *testing.T) {
	e := mustRead(t, sample(samplePage)).Exercise("twice")
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := e.Check(ctx, e.Solution, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("after a stop, got %v", err)
	}
	for tests, want := range map[string]string{
		"":              "1/twice.plt:1:1: there are no tests",
		"test(":         "the tests do not load",
		"% ban: plus":   "1/twice.plt:1:1: expected name/arity",
		"\n% ban: no/9": "1/twice.plt:2:1: there is no built-in predicate no/9",
	} {
		e.Tests = tests
		if _, err := e.Check(t.Context(), e.Solution, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", tests, err, want)
		}
	}
}

func TestSkippedTestsAreNoPass(t *testing.T) {
	e := &Exercise{Name: "a", Tests: ":- begin_tests(a).\ntest(a, condition(fail)) :- true.\n:- end_tests(a).\n"}
	if passed, err := e.Passes(t.Context(), "", nil); passed || err != nil {
		t.Errorf("got %v, %v", passed, err)
	}
}

func TestAnswersHaveTheLessonsFiles(t *testing.T) {
	files := sample(samplePage)
	files["1/two.pl"] = &fstest.MapFile{Data: []byte("two(2).\n")}
	files["1/one.txt"] = &fstest.MapFile{Data: []byte("1.\n")}
	const answer = ":- [two].\ntwice(N, M) :- two(T), open('one.txt', read, In), read(In, One), M is N*T*One.\n"
	result, err := mustRead(t, files).Exercise("twice").Check(t.Context(), answer, nil)
	if err != nil || !result.Passed {
		t.Errorf("error %v\n%s", err, result.Explanation)
	}
}
