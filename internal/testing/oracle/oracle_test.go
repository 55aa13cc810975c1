package oracle_test

import (
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"chessprolog/internal/host"
	"chessprolog/internal/launch"
	"chessprolog/internal/testing/oracle"
	"chessprolog/internal/testing/runner"
)

// compare runs the tests on an answer, and then compares it with the solution, as grade does.
func compare(t testing.TB, tests, solution, answer string) (differences []oracle.Difference, passes bool) {
	t.Helper()
	// The low limit is for the tests alone, so that a loop costs little.
	r := launch.Runner(host.Options{Sandbox: true, MaxInferences: 3000, MaxMemory: 1 << 30}, nil)
	r.Tests = runner.File{Name: "tests.pl", Text: []byte(tests)}
	program := func(name, text string) runner.Answer {
		return runner.Answer{Programs: []runner.File{{Name: name, Text: []byte(text)}}}
	}
	job := oracle.Job{Solution: program("solution.pl", solution), Answer: program("ann.pl", answer), ForTeacher: true}
	report, err := r.Check(t.Context(), job.Answer)
	if err != nil {
		t.Fatal(err)
	}
	for _, lost := range report.Lost() {
		job.Lost = append(job.Lost, lost.Key)
	}
	r.NewMachine = launch.Runner(host.Options{Sandbox: true, MaxMemory: 1 << 30}, nil).NewMachine
	differences, err = oracle.Compare(t.Context(), r, job)
	if err != nil {
		t.Fatal(err)
	}
	return differences, job.Lost == nil
}

// score counts what has come of a set of exercises.
type score struct {
	right, accused            int
	passing, exposed          int // of the wrong programs that pass the tests
	oneFault, located, astray int // astray counts among all the wrong programs
}

// An exercise's comment has a line for each wrong program, with the lines of its faulty clauses.
var label = regexp.MustCompile(`(?m)^(\S+): \w+; lines ([\w,]+); (?:.*; )?(one fault|harder)$`)

func (s *score) add(t *testing.T, path string) {
	archive, err := txtar.ParseFile(path)
	if err != nil {
		t.Fatal(err)
	}
	labels := map[string][]string{}
	for _, found := range label.FindAllStringSubmatch(string(archive.Comment), -1) {
		labels["class/"+found[1]] = found
	}
	tests, solution := string(archive.Files[0].Data), string(archive.Files[1].Data)
	for _, file := range archive.Files[2:] {
		differences, passes := compare(t, tests, solution, string(file.Data))
		name, about := filepath.Base(path)+" "+file.Name, labels[file.Name]
		if about == nil {
			s.right++
			if len(differences) > 0 || !passes {
				s.accused++
				t.Errorf("%s is right, but passes is %v, and it has the differences %v", name, passes, differences)
			}
			continue
		}
		isNamed, isAstray := false, false
		for _, d := range differences {
			isNamed = isNamed || d.Line > 0
			isAstray = isAstray || d.Line > 0 && !slices.Contains(strings.Split(about[2], ","), strconv.Itoa(d.Line))
		}
		isExposed := len(differences) > 0 && differences[0].ForStudent
		hasOneFault := about[3] == "one fault"
		s.passing += count(passes)
		s.exposed += count(passes && isExposed)
		s.oneFault += count(hasOneFault)
		s.located += count(hasOneFault && isNamed && !isAstray)
		s.astray += count(isAstray)
		if !isExposed || isAstray || hasOneFault && !isNamed {
			t.Logf("%s %s (astray: %v)\n%v", filepath.Base(path), about[0], isAstray, differences)
		}
	}
}

func count(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

// TestFigures holds the figures of docs/counterexamples.md. With -v it shows each program that is missed.
func TestFigures(t *testing.T) {
	for folder, want := range map[string]score{
		"tuned": {right: 47, passing: 22, exposed: 22, oneFault: 54, located: 43},
		"fresh": {right: 34, passing: 28, exposed: 28, oneFault: 64, located: 46, astray: 1},
	} {
		t.Run(folder, func(t *testing.T) {
			paths, _ := filepath.Glob("testdata/" + folder + "/*.txtar")
			var got score
			for _, path := range paths {
				got.add(t, path)
			}
			if got != want {
				t.Errorf("got %+v, want %+v", got, want)
			}
		})
	}
}

func TestCases(t *testing.T) {
	const sum = "sum([], 0).\nsum([X|Xs], S) :- sum(Xs, R), S is R + X.\n"
	const sumTests = "test(a, set(S == [0])) :- sum([], S). test(b, set(S == [3])) :- sum([1,2], S)."
	const mapping = "map(_, [], []).\nmap(G, [X|Xs], [Y|Ys]) :- call(G, X, Y), map(G, Xs, Ys).\n"
	for _, c := range []struct {
		name, helpers, tests, solution, answer string
		want                                   string // in the text of the difference; empty for none
		forStudent                             bool
	}{
		{name: "effects are not judged", helpers: "valid_query(_).", tests: sumTests, solution: sum,
			answer: "sum(L, S) :- sum_list(L, T), nb_setval(s, T), nb_getval(s, S)."},
		{name: "captured output is not judged", helpers: "valid_query(_).", tests: sumTests, solution: sum,
			answer: "sum(L, S) :- sum_list(L, N), with_output_to(atom(A), write(N)), atom_number(A, S)."},
		{name: "a table is not judged", helpers: "valid_query(_).", tests: sumTests, solution: sum,
			answer: ":- table sum/2.\n" + sum},
		{name: "printing is left out", helpers: "valid_query(_).", tests: sumTests, solution: sum,
			answer: "sum(L, S) :- writeln(L), sum_list(L, T), S is abs(T).", want: "sum([-1], S)", forStudent: true},
		{name: "rounding is no difference", helpers: "valid_query(_).",
			tests: "test(a, S =:= 3) :- sum([1,2], S).", solution: sum,
			answer: "sum(L, S) :- sum_list(L, T), S is T / 3.0 * 3."},
		{name: "a fraction is no difference", helpers: "valid_query(_).",
			tests: "test(a, H =:= 2) :- half(4, H).", solution: "half(N, H) :- H is N / 2.",
			answer: "half(N, H) :- H is N rdiv 2."},
		{name: "a test takes another answer than the solution's", helpers: "valid_query(_).",
			tests:    "test(a, S == [1,2]) :- set([2,1,2], L), msort(L, S).",
			solution: "set(L, S) :- sort(L, S).", answer: "set(L, S) :- list_to_set(L, S).", want: "set([1, 0], L)"},
		{name: "pieces of strings", helpers: "valid_query(_).", tests: `test(a, N == 2) :- size("ab", N).`,
			solution: "size(S, N) :- string_length(S, N).", answer: `size("ab", 2).`,
			want: `size("", N)`, forStudent: true},
		{name: "a string of the solution's is a name", helpers: "valid_query(_).", tests: `test(a) :- is_kind("odd").`,
			solution: `is_kind("odd").`, answer: `is_kind(S) :- S \== "even".`},
		{name: "slow is not wrong", helpers: "valid_query(_).",
			tests:    "test(a, set(S == [[1,2,3]])) :- order([3,1,2], S).",
			solution: "order(L, S) :- msort(L, S).",
			answer:   "order(L, S) :- permutation(L, P), permutation(P, S), msort(L, M), M == S."},
		{name: "a loop after the answer", helpers: "valid_query(f(N, _)) :- N >= 0.",
			tests:    "test(a, [nondet, F == 2]) :- f(2, F).",
			solution: "f(N, N).", answer: "f(0, 0).\nf(N, F) :- M is N - 1, f(M, G), F is G + 1.",
			want: "F = 0, and then it does not seem to end", forStudent: true},
		{name: "N is N+1", helpers: "valid_query(_).", tests: sumTests, solution: sum,
			answer: "sum([], 0).\nsum([X|Xs], S) :- sum(Xs, S), S is S + X.", want: "ann.pl:2:", forStudent: true},
		{name: "an expression as an argument", helpers: "valid_query(_).", tests: sumTests, solution: sum,
			answer: "sum(L, S) :- go(L, S).\ngo([], 0).\ngo([X|Xs], R + X) :- go(Xs, R).", want: "sum([0], S)", forStudent: true},
		{name: "a cyclic answer", helpers: "valid_query(_).", tests: sumTests, solution: sum,
			answer: "sum(_, S) :- S = f(S, S).", want: "Got:      S = ...", forStudent: true},
		{name: "a lost test's own query", tests: sumTests, solution: sum,
			answer: "sum([], 0).\nsum([X|_], X).", want: "sum([1, 2], S)", forStudent: true},
		{name: "nothing else without valid_query/1", tests: sumTests, solution: sum,
			answer: "sum([], 0).\nsum([X,Y], S) :- S is X + Y.", want: "sum([0], S)"},
		{name: "a hidden test's query", helpers: "valid_query(_).", solution: sum,
			tests:  sumTests + " test(c, hidden) :- L = [777], sum(L, 777).",
			answer: "sum(L, S) :- L \\== [777], sum_list(L, S).", want: "sum([777], 777)"},
		{name: "a helper that the test hands over", helpers: "valid_query(_). double(X, Y) :- Y is 2 * X.",
			solution: mapping,
			tests:    "test(a, set(L == [[2,4]])) :- map(double, [1,2], L).",
			answer:   "map(G, [A,B], [C,D]) :- call(G, A, C), call(G, B, D).", want: "map(double, [], L)", forStudent: true},
	} {
		t.Run(c.name, func(t *testing.T) {
			file := func(more string) string {
				return c.helpers + "\n:- begin_tests(u).\n" + c.tests + "\n" + more + "\n:- end_tests(u).\n"
			}
			differences, _ := compare(t, file(""), c.solution, c.answer)
			if c.want == "" && differences == nil {
				return
			}
			if c.want == "" || len(differences) != 1 {
				t.Fatalf("got the differences %v", differences)
			}
			d := differences[0]
			if !strings.Contains(d.String(), c.want) || d.ForStudent != c.forStudent {
				t.Errorf("for the student: %v\n%s", d.ForStudent, d)
			}
			_, solutionPasses := compare(t, file(d.Test), c.solution, c.solution)
			_, answerPasses := compare(t, file(d.Test), c.solution, c.answer)
			if !solutionPasses || answerPasses {
				t.Errorf("this test does not settle it: %s", d.Test)
			}
		})
	}
}

// BenchmarkCompare times each program of both sets, with its tests.
func BenchmarkCompare(b *testing.B) {
	paths, _ := filepath.Glob("testdata/*/*.txtar")
	var times []time.Duration
	for b.Loop() {
		for _, path := range paths {
			archive, _ := txtar.ParseFile(path)
			for _, file := range archive.Files[2:] {
				start := time.Now()
				compare(b, string(archive.Files[0].Data), string(archive.Files[1].Data), string(file.Data))
				times = append(times, time.Since(start))
			}
		}
	}
	slices.Sort(times)
	b.ReportMetric(times[len(times)/2].Seconds(), "median-s/program")
	b.ReportMetric(times[len(times)-1].Seconds(), "longest-s/program")
}
