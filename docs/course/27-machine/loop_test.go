package machine_test

import (
	"fmt"
	"io"
	"runtime"
	"testing"

	terms "course/19-terms"
	mini "course/22-prolog"
	machine "course/27-machine"
	"course/check"
	"course/reader"
	"course/trial"
)

func solve(m *mini.Machine, goal terms.Term, next mini.Next) {
	machine.Run(m, goal, func(bool) bool { return next() })
}

func TestRunAgreesWithProlog(t *testing.T) {
	goals := []string{"true", "fail", "X = a", "X = a, Y = X", "X = a, X = b"}
	for _, items := range check.Sequences(3, "a", "b") {
		list := check.List(items)
		goals = append(goals, "len("+list+", X)", "join("+list+", [c], X)", "join(X, Y, "+list+")",
			"join(X, [b|_], "+list+"), len(X, Y)")
	}
	trial.Compare(t, solve, program, goals)
}

func TestRunStopsWhenAsked(t *testing.T) {
	check.Want(t, "N in  ?- len(_, N).  when answer returns false the third time", "0 ; 1 ; 2", func() string {
		return trial.Answers(solve, program, "N", "len(_, N)", 3)
	})
}

// atEachAnswer lists what look says at each answer of goal.
func atEachAnswer(goal string, look func(last bool) string) string {
	m, err := mini.New(program, io.Discard)
	if err != nil {
		panic(err)
	}
	var seen []string
	machine.Run(m, reader.Term(goal), func(last bool) bool {
		seen = append(seen, look(last))
		return true
	})
	return check.Join(seen)
}

func TestRunKnowsTheLastAnswer(t *testing.T) {
	for _, c := range []struct{ goal, wanted string }{{"len([a,b], N)", "true"}, {"join(X, Y, [a])", "false ; false"}} {
		check.Want(t, "last in each answer of  ?- "+c.goal+".", c.wanted, func() string {
			return atEachAnswer(c.goal, func(last bool) string { return fmt.Sprint(last) })
		})
	}
}

func TestRunTakesNoGoStack(t *testing.T) {
	check.Want(t, "the Go stack at the answer of  ?- countdown(1000).", "under 100 calls", func() string {
		return atEachAnswer("countdown(1000)", func(bool) string {
			if runtime.Callers(0, make([]uintptr, 100)) == 100 {
				return "100 calls or more"
			}
			return "under 100 calls"
		})
	})
}
