package main

import (
	"encoding/json"
	"encoding/xml"
	"flag"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

var exams = flag.Int("exams", 8, "how many random files of tests to grade")

// task is a predicate that is set as homework. The first of its definitions is right.
type task struct {
	export      string
	definitions []string
	goals       []string // each has the result R
	results     []string // of the goals
}

// Several have a name that the library has too.
var tasks = []task{
	{"last/2", []string{"last(L, X) :- append(_, [X], L).", "last([X|_], X).", "last(L, X) :- member(X, L)."},
		[]string{"last([1,2,3], R)", "sample(L), last(L, R)", "numlist(1, 4, L), G = last(L, R), G"}, []string{"3", "c", "4"}},
	{"union/3", []string{
		"union(set(A), set(B), set(C)) :- append(A, B, C).", "union(A, _, A).", "union(_, _, _) :- throw(todo)."},
		[]string{"union(set([1]), set([2]), R)", "foldl(union, [set([a])], set([]), R)"}, []string{"set([1,2])", "set([a])"}},
	{"my_map/3", []string{"my_map(G, Xs, Ys) :- maplist(G, Xs, Ys).", "my_map(_, Xs, Xs).", "my_map(_, [], [])."},
		[]string{"my_map(twice, [1,2], R)", "my_map(succ, [1], R)", "my_map([X,Y]>>twice(X, Y), [3], R)"},
		[]string{"[2,4]", "[2]", "[6]"}},
	{"fib/2", []string{
		":- table fib/2.\nfib(0, 0).\nfib(1, 1).\nfib(N, F) :- N > 1, A is N-1, B is N-2, fib(A, X), fib(B, Y), F is X+Y.",
		":- dynamic memo/2.\nfib(N, F) :- ( memo(N, G) -> true ; " +
			"G is round(((1+5**0.5)/2)**N / 5**0.5), assertz(memo(N, G)) ), F = G.",
		"fib(N, N)."},
		[]string{"fib(1, R)", "fib(20, R)"}, []string{"1", "6765"}},
	{"half/2", []string{
		":- use_module(library(clpfd)).\nhalf(X, H) :- X #= 2*H.", "half(X, H) :- H is X // 2.", "half(X, H) :- H is X / H."},
		[]string{"half(8, R)", "half(R, 3)", "dif(R, 1), half(4, R)"}, []string{"4", "6", "2"}},
	{"flip/2, op(650, xfx, or)", []string{"flip(A or B, B or A).", "flip(X, X)."},
		[]string{"flip(a or b, R)"}, []string{"(b or a)"}},
	{"greeting//1", []string{"greeting(N) --> [hello, N], { write(hi) }.", "greeting(_) --> [hello, _], { halt }."},
		[]string{"phrase(greeting(R), [hello, you])"}, []string{"you"}},
}

// shapes are the ways to write a test of the goal G, whose result R should be W.
var shapes = []string{
	"test(N, R == W) :- G.", "test(N) :- G, R == W.", "test(N, all(R == [W])) :- G.", "test(N, [nondet, set(R == [W])]) :- G.",
	"test(N) :- G, assertion(R == W).", "test(N, fail) :- G, R \\== W.", "test(N, [condition(pending), true(R == W)]) :- G.",
	"test(N, [forall(member(E, [W, W])), true(R == E)]) :- G.", "test(N, Rs == [W]) :- findall(R, (G), Rs).",
	"test(N, [setup(assertz(want(W))), cleanup(retractall(want(_)))]) :- G, want(R).", "test(N, throws(todo)) :- G, R = _.",
	"test(N, blocked(later)) :- G, R = _.", "test(N, output(hi)) :- G, R = _.",
}

func pick[T any](r *rand.Rand, items []T) T { return items[r.IntN(len(items))] }

func randomTests(r *rand.Rand) string {
	text := pick(r, []string{"", ":- use_module(library(plunit)).\n", ":- initialization(main).\nmain :- run_tests, halt.\n"}) +
		"pending :- current_prolog_flag(argv, ['--all'|_]).\nsample([a,b,c]).\ntwice(X, Y) :- Y is 2*X.\n"
	for unit := range 1 + r.IntN(3) {
		text += fmt.Sprintf(":- begin_tests(unit%d).\n", unit)
		for n := range 4 + r.IntN(8) {
			task := pick(r, tasks)
			i := r.IntN(len(task.goals))
			blanks := strings.NewReplacer("N", fmt.Sprintf("t%d_%d", unit, n), "G", task.goals[i], "W", task.results[i])
			text += blanks.Replace(pick(r, shapes)) + "\n"
		}
		text += fmt.Sprintf(":- end_tests(unit%d).\n", unit)
	}
	return text + ":- begin_tests(always).\ntest(always) :- true.\n:- end_tests(always).\n"
}

func randomSubmission(r *rand.Rand) string {
	var exports, clauses []string
	for _, task := range tasks {
		if r.IntN(6) == 0 && !strings.Contains(task.export, "op(") {
			continue // the student has not got that far
		}
		definition := pick(r, []string{task.definitions[0], pick(r, task.definitions)})
		exports, clauses = append(exports, task.export), append(clauses, definition)
	}
	header := pick(r, []string{":- op(650, xfx, or).", ":- module(homework, [" + strings.Join(exports, ", ") + "])."})
	return header + "\n" + strings.Join(clauses, "\n") + pick(r, []string{"\n", "\n:- halt.\n", "\nnot Prolog.\n"})
}

// TestGradeAgreesWithTest checks, for honest submissions, that grade passes exactly the tests that test does.
func TestGradeAgreesWithTest(t *testing.T) {
	for seed := range *exams {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			r, dir := rand.New(rand.NewPCG(uint64(seed), 0)), t.TempDir()
			tests, arguments := randomTests(r), pick(r, [][]string{nil, {"--", "--all"}})
			writeFile(t, filepath.Join(dir, "tests.pl"), tests)
			names := []string{"a.pl", "b.pl", "c.pl"}
			for _, name := range names {
				writeFile(t, filepath.Join(dir, name), randomSubmission(r))
			}
			command := slices.Concat([]string{"grade", "--format", "json", "tests.pl"}, names, arguments)
			out, complaints, _ := execute(t, dir, "", "chessprolog", command...)
			var rows []struct{ Submission, Test, Verdict string }
			if err := json.Unmarshal([]byte(out), &rows); err != nil {
				t.Fatalf("%v\n%s\n%s", err, complaints, tests)
			}
			for _, name := range names {
				var graded []string
				for _, row := range rows {
					if row.Submission == name && row.Verdict == "pass" {
						graded = append(graded, row.Test)
					}
				}
				tested := passedByTest(t, dir, append([]string{name, "tests.pl"}, arguments...))
				if !slices.Equal(graded, tested) || tested == nil {
					t.Errorf("grade passes %v\nand test %v\n%s\n%s", graded, tested, tests, readFile(t, filepath.Join(dir, name)))
				}
			}
		})
	}
}

func passedByTest(t *testing.T, dir string, args []string) (passed []string) {
	out, complaints, _ := execute(t, dir, "", "chessprolog", append([]string{"test", "--bare", "--format", "junit"}, args...)...)
	var report struct {
		Cases []struct {
			Name    string     `xml:"name,attr"`
			Reasons []struct{} `xml:",any"`
		} `xml:"testsuite>testcase"`
	}
	if err := xml.Unmarshal([]byte(out), &report); err != nil {
		t.Fatalf("%v\n%s", err, complaints)
	}
	for _, c := range report.Cases {
		if c.Reasons == nil {
			passed = append(passed, c.Name)
		}
	}
	return passed
}
