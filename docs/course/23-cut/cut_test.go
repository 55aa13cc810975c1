package cut_test

import (
	"slices"
	"strings"
	"testing"

	terms "course/19-terms"
	mini "course/22-prolog"
	cut "course/23-cut"
	"course/check"
	"course/trial"
)

func solve(m *mini.Machine, goal terms.Term, next mini.Next) {
	cut.Machine{Machine: m}.Solve(goal, next)
}

const facts = "n(1). n(2). "

// want checks the answers of p(X, Y), for a caller that has a choice of its own.
func want(t *testing.T, rules, wanted string) {
	t.Helper()
	program := facts + rules
	check.Want(t, program+"\nX-Y in each answer of  ?- p(X, Y) ; X = 0, Y = 0.", wanted, func() string {
		return trial.Answers(solve, program, "X-Y", "p(X, Y) ; X = 0, Y = 0", 100)
	})
}

func TestCutAgreesWithProlog(t *testing.T) {
	for _, goals := range check.Sequences(3, "n(X)", "n(Y)", "fail", "!")[1:] {
		if at := slices.Index(goals, "!"); slices.Contains(goals[at+1:], "!") {
			continue // ichiban itself gets a second cut wrong, so the next test has those
		}
		program := facts + "p(X, Y) :- " + strings.Join(goals, ", ") + ". p(3, 3)."
		const goal = "p(X, Y) ; X = 0, Y = 0"
		wanted := check.Load(t, program).Answers("X-Y", goal)
		check.Same(t, program+"\nX-Y in each answer of  ?- "+goal+".", wanted, func() string {
			return trial.Answers(solve, program, "X-Y", goal, 100)
		})
	}
}

func TestTwoCutsAndACutInABranch(t *testing.T) {
	want(t, "p(X, Y) :- n(X), !, n(Y), !. p(3, 3).", "1-1 ; 0-0")
	want(t, "p(X, Y) :- n(X), (X = 1, ! ; true), n(Y). p(3, 3).", "1-1 ; 1-2 ; 0-0")
	want(t, "p(X, Y) :- n(X), q(Y). q(Y) :- n(Y), !.", "1-1 ; 2-1 ; 0-0")
	want(t, "p(X, Y) :- n(X), q(Y), !. p(3, 3). q(Y) :- n(Y), !.", "1-1 ; 0-0")
}

func TestACutStillStopsWhenAsked(t *testing.T) {
	const program = facts + "p(X) :- n(X), !."
	check.Want(t, program+"\nX in  ?- p(X) ; X = 0.  when next returns false", "1", func() string {
		return trial.Answers(solve, program, "X", "p(X) ; X = 0", 1)
	})
}
