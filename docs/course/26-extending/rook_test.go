package extend_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"course/check"
)

func sorted(answers string) string {
	return strings.Join(slices.Sorted(slices.Values(strings.Split(answers, " ; "))), " ; ")
}

func TestRookMoveAgreesWithProlog(t *testing.T) {
	var goals []string
	for size := 1; size <= 3; size++ {
		var squares []string
		for n := range size * size {
			squares = append(squares, fmt.Sprintf("[%d,%d]", 1+n/size, 1+n%size))
		}
		for _, taken := range check.Sequences(1, squares...) {
			for _, from := range squares {
				if !slices.Contains(taken, from) {
					goals = append(goals, fmt.Sprintf("rook_move(%d, %s, %s, To)", size, check.List(taken), from))
				}
			}
		}
	}
	goals = append(goals, "rook_move(8, [[4,2],[6,4]], [4,4], To)", "To = [1,_], rook_move(8, [], [4,4], To)",
		"To = [5,5], rook_move(8, [], [4,4], To)")

	prolog, yours := check.Load(t, rules), extended(t)
	for _, goal := range goals {
		check.Same(t, goal, sorted(prolog.Answers("To", goal)), func() string { return sorted(yours.Answers("To", goal)) })
	}
}

func TestRookMoveChecksItsInput(t *testing.T) {
	yours := extended(t)
	for _, c := range []struct{ goal, wanted string }{
		{"rook_move(big, [], [1,1], To)", "type_error(integer,big)"},
		{"rook_move(8, _, [1,1], To)", "instantiation_error"},
		{"rook_move(8, [[1]], [1,1], To)", "type_error(square,[1])"},
		{"rook_move(8, [], [a,1], To)", "type_error(integer,a)"},
	} {
		check.Want(t, c.goal, c.wanted, func() string { return yours.Answers("To", c.goal) })
	}
}
