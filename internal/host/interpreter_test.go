package host

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"chessprolog/internal/engine/machine"
)

// session is an interpreter whose output is kept, and whose errors fail the test.
type session struct {
	*Interpreter
	t         *testing.T
	out, errs strings.Builder
}

func newSession(t *testing.T, options Options, program string) *session {
	s := &session{t: t}
	options.Stdout, options.Stderr = &s.out, &s.errs
	s.Interpreter = New(options)
	s.load(program)
	return s
}

func (s *session) load(program string) {
	s.t.Helper()
	if err := s.ConsultText(s.t.Context(), "test.pl", program); err != nil {
		s.t.Fatal(err, &s.errs)
	}
	s.errs.Reset()
}

func (s *session) run(goal string) {
	s.t.Helper()
	if ok, err := s.Once(s.t.Context(), goal); !ok || err != nil {
		s.t.Fatalf("%s: %v, %v", goal, ok, err)
	}
}

func TestModelCodeStaysOnTheVM(t *testing.T) {
	const source = "%!  count(+N) is det.\ncount(0) :- !.\ncount(N) :- M is N-1, count(M).\n"
	for _, model := range []bool{true, false} {
		s := newSession(t, Options{}, "")
		if err := s.Install(Library{Sources: []Source{{Name: "count.pl", Text: source, Model: model}}}); err != nil {
			t.Fatal(err)
		}
		s.run("count(1000)")
		if runs := s.m.VMRuns(); model != (runs >= 1000) {
			t.Errorf("with Model %v, ichiban ran %d clauses", model, runs)
		}
	}
}

// TestHotPredicates changes a predicate after it has been compiled, and expects what the VM alone gives.
func TestHotPredicates(t *testing.T) {
	const program = `
:- dynamic sign/2.
sign(N, Sign) :- ( N < 0 -> Sign = minus ; Sign = plus ).
twice(N, M) :- plus(N, N, M).
heat :- forall(between(1, 100, N), (sign(N, _), twice(N, _))).
`
	transcript := func(options Options, tier string) string {
		s := newSession(t, options, program)
		for _, goal := range []string{
			"listing(sign/2)",
			"forall(sign(1, S), (writeln(S), assertz((sign(N, again) :- N > 0))))",
			"findall(S, sign(1, S), L), print(L), retract((sign(_, _) :- _ > 0))",
			"spy(sign/2), sign(-1, _), nospy(sign/2), nodebug",
			"statistics(inferences, A), heat, statistics(inferences, B), C is B-A, print(C)",
			"assertz((plus(_, _, own) :- true)), twice(1, M), print(M)",
		} {
			s.run("heat, predicate_property(sign(_, _), runs_on(" + tier + "))")
			s.run(goal)
		}
		_, err := s.Once(t.Context(), "sign(_, _)")
		fmt.Fprint(&s.out, err, &s.errs)
		s.load("sign(_, new).")
		s.run("findall(S, sign(1, S), L), print(L)")
		return s.out.String()
	}
	got, want := transcript(Options{}, "closures"), transcript(Options{NoCompile: true}, "ichiban")
	if got != want || !strings.Contains(want, "[plus,again]") || !strings.Contains(want, "own") ||
		!strings.HasSuffix(want, "[new]") {
		t.Errorf("compiled:\n%s\non the VM:\n%s", got, want)
	}
}

func TestCancel(t *testing.T) {
	s := newSession(t, Options{}, "stubborn :- catch((repeat, fail), _, stubborn).")
	ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
	defer cancel()
	if _, err := s.Once(ctx, "stubborn"); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("the error is %v", err)
	}
	s.run("X = 1, X == 1")
}

// TestConcurrentInterpreters is for the race detector.
func TestConcurrentInterpreters(t *testing.T) {
	file, _ := batch(20, false, "run")
	outputs := make([]string, 4)
	var running sync.WaitGroup
	for i := range outputs {
		s := newSession(t, Options{MaxMemory: 1 << 30}, harness+file)
		running.Go(func() {
			_, err := s.Once(t.Context(), `op(700, xfx, beats), nb_setval(k, 1), main, numlist(1, 500, L),
				foldl([X,A,B]>>(B is A+X), L, 0, Sum), format("~q ~w", [beats(a, b), Sum])`)
			outputs[i] = fmt.Sprint(&s.out, " ", err)
		})
	}
	running.Wait()
	if len(slices.Compact(outputs)) != 1 || !strings.HasSuffix(outputs[0], "a beats b 125250 <nil>") {
		t.Errorf("the interpreters print %q", outputs)
	}
}

func TestInstallRejectsABadModeLine(t *testing.T) {
	err := New(Options{}).Install(Library{Builtins: []machine.Builtin{{Modes: "double/2"}}})
	if err == nil || !strings.Contains(err.Error(), "double/2") {
		t.Errorf("the error is %v", err)
	}
}
