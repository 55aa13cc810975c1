package mini_test

import (
	_ "embed"
	"testing"

	"course/check"
	"course/trial"
)

//go:embed family.pl
var family string

func TestCallRunsTheFamilyProgram(t *testing.T) {
	var goals []string
	for _, name := range []string{"parent", "grandparent", "sibling", "ancestor"} {
		for _, old := range []string{"tom", "bob", "ann", "X"} {
			for _, young := range []string{"bob", "pat", "jim", "X", "Y"} {
				goals = append(goals, name+"("+old+", "+young+")")
			}
		}
	}
	trial.Compare(t, solve, family, append(goals, "generations(tom, X, Y)"))
}

func TestCallStopsWhenAsked(t *testing.T) {
	const program = "count(0). count(s(N)) :- count(N)."
	check.Want(t, program+"\nX in  ?- count(X).  when next returns false the third time", "0 ; s(0) ; s(s(0))", func() string {
		return trial.Answers(solve, program, "X", "count(X)", 3)
	})
}

func TestCallOfAnUnknownPredicate(t *testing.T) {
	check.Want(t, "?- cousin(X, Y).  which has no clauses", "a mini.Error", func() string {
		return trial.Answers(solve, family, "X", "cousin(X, Y)", 1)
	})
}
