// Package trial puts queries to your own Prolog, for the tests of lessons 22, 23 and 27.
package trial

import (
	"io"
	"testing"

	terms "course/19-terms"
	mini "course/22-prolog"
	"course/check"
	"course/reader"
)

// Solver is your Solve, on a machine that the test has loaded.
type Solver func(m *mini.Machine, goal terms.Term, next mini.Next)

// Answers gives the value of template in each answer of goal, as check.Join does. It asks for no more than most.
func Answers(solve Solver, program, template, goal string, most int) string {
	m, err := mini.New(program, io.Discard)
	if err != nil {
		panic(err)
	}
	both := reader.Term("both((" + template + "), (" + goal + "))").(*terms.Compound)
	var answers []string
	err = mini.Catch(func() {
		solve(m, both.Args[1], func() bool {
			answers = append(answers, reader.Text(both.Args[0]))
			return len(answers) < most
		})
	})
	switch {
	case err != nil:
		answers = append(answers, "a mini.Error")
	case m.Mark() != 0:
		return check.Join(answers) + ", and it leaves bindings that it has not undone"
	}
	return check.Join(answers)
}

// Compare fails the test at the first goal for which your Prolog and ichiban differ on the values of X and Y.
func Compare(t *testing.T, solve Solver, program string, goals []string) {
	t.Helper()
	prolog := check.Load(t, program)
	for _, goal := range goals {
		check.Same(t, "X-Y in each answer of  ?- "+goal+".", prolog.Answers("X-Y", goal), func() string {
			return Answers(solve, program, "X-Y", goal, 1000)
		})
	}
}
