package main

import (
	"encoding/json"
	"encoding/xml"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

var exams = flag.Int("exams", 5, "how many random assignments to grade")

// task is a predicate that is set as homework. The first of its definitions is right.
type task struct {
	exports     string
	definitions []string
	goals       [][2]string // each with the value that it gives R
}

// Some have a name that the library has too. OWN stands for a helper of the student's with the name of one of the tests'.
var tasks = []task{
	{"last/2", []string{"last(L, X) :- append(_, [X], L).", "last([X|_], X).", "last(L, X) :- member(X, L)."},
		[][2]string{{"last([1,2,3], R)", "3"}, {"sample(L), last(L, R)", "c"}}},
	{"union/3", []string{
		"union(set(A), set(B), set(C)) :- append(A, B, C).", "union(A, _, A).", "union(_, _, _) :- throw(todo).",
	}, [][2]string{{"union(set([1]), set([2]), R)", "set([1,2])"}}},
	{"plus/3", []string{"plus(0, Y, Y).\nplus(s(X), Y, s(Z)) :- plus(X, Y, Z).", "plus(_, Y, Y)."},
		[][2]string{{"plus(s(0), s(0), R)", "s(s(0))"}}},
	{"my_map/3", []string{
		":- meta_predicate my_map(2, ?, ?).\nmy_map(G, Xs, Ys) :- OWN(Xs, _), maplist(G, Xs, Ys).\nOWN(L, L-L).",
		"my_map(_, Xs, Xs).", "my_map(_, [], []).",
	}, [][2]string{{"my_map(twice, [1,2], R)", "[2,4]"}, {"my_map([X,Y]>>twice(X, Y), [3], R)", "[6]"}}},
	{"fib/2", []string{
		":- table fib/2.\nfib(0, 0).\nfib(1, 1).\nfib(N, F) :- N > 1, A is N-1, B is N-2, fib(A, X), fib(B, Y), F is X+Y.",
		"fib(N, N).", "fib(N, F) :- F is N / none.",
	}, [][2]string{{"fib(1, R)", "1"}, {"fib(20, R)", "6765"}}},
	{"ticket/1", []string{
		":- dynamic issued/1.\nticket(N) :- aggregate_all(count, issued(_), M), N is M+1, assertz(issued(N)).",
		"ticket(N) :- flag(tickets, M, M+1), N is M+1.", "ticket(1).",
	}, [][2]string{{"ticket(R)", "NEXT"}}},
	{"letters/1", []string{
		"letters(S) :- atom_string(ab, S).", `letters("ab").`, "letters(S) :- atom_chars(ab, S).",
	}, [][2]string{{"letters(R)", `"ab"`}}},
	{"grandchild/2", []string{
		"grandchild(X, Z) :- child(X, Y), child(Y, Z).", "grandchild(X, Z) :- child(X, Z).",
	}, [][2]string{{"grandchild(ann, R)", "cy"}}},
	{"neighbour/2", []string{
		"neighbour(X, Y) :- edge(X, Y).", "neighbour(X, Y) :- edge(Y, X).",
	}, [][2]string{{"neighbour(a, R)", "b"}}},
	{"greeting//1", []string{"greeting(N) --> [hello, N].", "greeting(you) --> [hello]."},
		[][2]string{{"phrase(greeting(R), [hello, you])", "you"}}},
}

// shapes are the ways to write a test of GOAL, which should give R the VALUE.
var shapes = []string{
	"test(NAME, R == VALUE) :- GOAL.",
	"test(NAME) :- GOAL, R == VALUE.",
	"test(NAME, all(R == [VALUE])) :- GOAL.",
	"test(NAME, [nondet, set(R == [VALUE])]) :- GOAL.",
	"test(NAME) :- GOAL, assertion(R == VALUE).",
	"test(NAME, [forall(member(E, [VALUE])), true(R == E)]) :- GOAL.",
	"test(NAME, Rs == [VALUE]) :- findall(R, (GOAL), Rs).",
	"test(NAME, [setup(assertz(want(VALUE))), cleanup(retractall(want(_)))]) :- GOAL, want(R).",
	"test(NAME, throws(done)) :- GOAL, R == VALUE, throw(done).",
}

func pick[T any](r *rand.Rand, items ...T) T { return items[r.IntN(len(items))] }

// assignment has two parts, each with some of the tasks.
type assignment struct {
	teachers map[string]string // the files
	flags    []string
	parts    [2][]task
	byName   bool              // the tests load part1.pl and part2.pl
	tests    []string          // as Unit:Name, in order
	asks     map[string]string // the exports of the task of each test
}

const handOut = "child(ann, bo).\nchild(bo, cy).\n"

func randomAssignment(r *rand.Rand) assignment {
	a := assignment{teachers: map[string]string{"family.pl": handOut}, asks: map[string]string{}, byName: pick(r, true, false)}
	for _, t := range tasks {
		part := r.IntN(len(a.parts))
		a.parts[part] = append(a.parts[part], t)
	}
	source := pick(r, "", ":- use_module(library(plunit)).\n")
	if !a.byName { // ahead of a student's module, it would keep the library's last/2 in its place
		source += pick(r, "", ":- use_module(library(lists)).\n")
	}
	if pick(r, true, false) {
		source += ":- consult(family).\n"
	} else {
		a.flags = []string{"--with", "family.pl"}
	}
	if a.byName {
		source += pick(r, ":- [part1, part2].\n", ":- ensure_loaded(part1).\n:- ensure_loaded('part2.pl').\n")
	}
	source += "edge(a, b).\nsample([a,b,c]).\ntwice(X, Y) :- Y is 2*X.\n"
	tickets := 0
	for unit := range 1 + r.IntN(3) {
		source += fmt.Sprintf(":- begin_tests(unit%d).\n", unit)
		for n := range 4 + r.IntN(8) {
			task, name := pick(r, tasks...), fmt.Sprintf("t%d_%d", unit, n)
			goal := pick(r, task.goals...)
			if goal[1] == "NEXT" {
				tickets++
				goal[1] = fmt.Sprint(tickets)
			}
			source += strings.NewReplacer("NAME", name, "GOAL", goal[0], "VALUE", goal[1]).Replace(pick(r, shapes...)) + "\n"
			a.tests, a.asks[name] = append(a.tests, fmt.Sprintf("unit%d:%s", unit, name)), task.exports
		}
		source += fmt.Sprintf(":- end_tests(unit%d).\n", unit)
	}
	a.teachers["tests.pl"] = source

	solution := a.submission(r, true)
	for name, text := range solution.files {
		a.teachers["solution/"+name] = strings.ReplaceAll(text, "OWN", "paired")
	}
	if a.byName && pick(r, true, false) { // starters lie beside the tests
		a.teachers["part1.pl"], a.teachers["part2.pl"] = "% to do\n", "% to do\n"
	}
	return a
}

type submission struct {
	files   map[string]string
	written map[string]bool // by the exports of the task
}

func (a assignment) submission(r *rand.Rand, isRight bool) submission {
	s := submission{map[string]string{}, map[string]bool{}}
	for i, part := range a.parts {
		var exports, clauses []string
		for _, t := range part {
			definition := pick(r, t.definitions[0], pick(r, t.definitions...))
			if isRight {
				definition = t.definitions[0]
			} else if r.IntN(6) == 0 {
				continue // the student has not got that far
			}
			exports, clauses, s.written[t.exports] = append(exports, t.exports), append(clauses, definition), true
		}
		name := fmt.Sprint("part", i+1)
		header := pick(r, "", "", ":- module("+name+", ["+strings.Join(exports, ", ")+"]).\n")
		header += pick(r, "", "", ":- set_prolog_flag(double_quotes, chars).\n", ":- set_prolog_flag(double_quotes, codes).\n")
		if !isRight && !strings.Contains(header, "module") {
			header += pick(r, "", "", ":- ensure_loaded(family).\n", "edge(a, z).\n")
		}
		footer := "\n"
		if !isRight {
			footer = pick(r, "\n", "\n", "\nnot Prolog.\n", "\n:- initialization(write(hello)).\n")
		}
		s.files[name+".pl"] = header + strings.Join(clauses, "\n") + footer
	}
	return s
}

// TestGradeAgreesWithSWIProlog compares each verdict of grade, and of test, with plunit's in the assembled folder.
// All of its assignments and submissions are sound, so none may be held or stopped.
//
// The exceptions to the rule are made good on plunit's side: there the student's helper has a name of its own,
// and a test of a task that the student has left out counts as failed.
func TestGradeAgreesWithSWIProlog(t *testing.T) {
	if _, err := exec.LookPath("swipl"); err != nil {
		t.Skip("swipl is not installed")
	}
	for seed := range *exams {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			r, dir := rand.New(rand.NewPCG(uint64(seed), 0)), t.TempDir()
			a := randomAssignment(r)
			writeFiles(t, dir, a.teachers, "")
			class := map[string]submission{}
			for _, student := range []string{"ann", "bo", "cy"} {
				class[student] = a.submission(r, false)
				writeFiles(t, filepath.Join(dir, "class", student), class[student].files, "twice")
			}
			graded := passedByGrade(t, dir, slices.Concat(a.flags, []string{"--solution", "solution", "--each", "class", "tests.pl"}))
			for student, s := range class {
				want := a.passedBySWIProlog(t, s)
				tested := passedByTest(t, a.assemble(t, s, "twice"), slices.Concat(a.flags, a.arguments()))
				tested = slices.DeleteFunc(tested, func(name string) bool { return !s.written[a.asks[name]] })
				if !slices.Equal(graded[student], want) || !slices.Equal(tested, want) {
					t.Errorf("swipl passes %v\ngrade %v\ntest %v\n%v\n%s\n%s\n%s", want, graded[student], tested,
						a.flags, a.teachers["tests.pl"], s.files["part1.pl"], s.files["part2.pl"])
				}
			}
		})
	}
}

func writeFiles(t *testing.T, dir string, files map[string]string, ownHelper string) {
	for name, text := range files {
		writeFile(t, filepath.Join(dir, name), strings.ReplaceAll(text, "OWN", ownHelper))
	}
}

// assemble makes the folder of the rule.
func (a assignment) assemble(t *testing.T, s submission, ownHelper string) string {
	dir, files := t.TempDir(), maps.Clone(s.files)
	files["family.pl"], files["tests.pl"] = handOut, a.teachers["tests.pl"]
	writeFiles(t, dir, files, ownHelper)
	return dir
}

// arguments are the files to load after any hand-out, in order.
func (a assignment) arguments() (files []string) {
	if !a.byName {
		files = append(files, "part1.pl", "part2.pl")
	}
	return append(files, "tests.pl")
}

func (a assignment) passedBySWIProlog(t *testing.T, s submission) (passed []string) {
	files := a.arguments()
	if a.flags != nil {
		files = slices.Insert(files, 0, "family.pl")
	}
	goal := fmt.Sprintf("load_files(['%s']), forall((member(U:T, [%s]), run_tests(U:T)), format('~npassed ~w~n', [T]))",
		strings.Join(files, "','"), strings.Join(a.tests, ","))
	out, _, _ := execute(t, a.assemble(t, s, "paired"), "", "swipl", "-q", "-g", goal, "-t", "halt")
	for line := range strings.Lines(out) {
		if name, ok := strings.CutPrefix(strings.TrimSpace(line), "passed "); ok && s.written[a.asks[name]] {
			passed = append(passed, name)
		}
	}
	return passed
}

// passedByGrade returns the tests that each submission passes. No mark may be held.
func passedByGrade(t *testing.T, dir string, args []string) map[string][]string {
	out, complaints, status := execute(t, dir, "", "chessprolog", append([]string{"grade", "--format", "json"}, args...)...)
	var rows []struct{ Submission, Test, Verdict string }
	if err := json.Unmarshal([]byte(out), &rows); err != nil || status != 0 {
		t.Fatalf("grade %v has status %d\n%s", args, status, complaints)
	}
	passed := map[string][]string{}
	for _, row := range rows {
		if row.Verdict == "pass" {
			passed[row.Submission] = append(passed[row.Submission], row.Test)
		}
	}
	return passed
}

func passedByTest(t *testing.T, dir string, args []string) (passed []string) {
	out, complaints, _ := execute(t, dir, "", "chessprolog", append([]string{"test", "--format", "junit"}, args...)...)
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
