package mini_test

import (
	"testing"

	terms "course/19-terms"
	mini "course/22-prolog"
	"course/check"
	"course/trial"
)

func solve(m *mini.Machine, goal terms.Term, next mini.Next) { m.Solve(goal, next) }

func TestSolveAgreesWithProlog(t *testing.T) {
	simple := []string{"true", "fail", "X = a", "X = b", "Y = X", "g(X,a) = g(b,b)"}
	goals := simple
	for _, shape := range [][2]string{{", ", ""}, {" ; ", ""}, {" ; ", ", "}, {", ", " ; "}} {
		for _, a := range simple {
			for _, b := range simple {
				if shape[1] == "" {
					goals = append(goals, a+shape[0]+b)
				} else {
					goals = append(goals, "("+a+shape[0]+b+")"+shape[1]+"(Y = a ; Y = b)")
				}
			}
		}
	}
	trial.Compare(t, solve, "", goals)
}

func TestSolveStopsWhenAsked(t *testing.T) {
	for _, goal := range []string{"X = a ; X = b", "(X = a ; X = b), (Y = c ; Y = d)"} {
		check.Want(t, "X in  ?- "+goal+".  when next returns false", "a", func() string {
			return trial.Answers(solve, "", "X", goal, 1)
		})
	}
}
