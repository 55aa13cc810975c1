package main

import (
	"slices"
	"strings"
	"testing"

	"chessprolog/prolog"
)

func solution(c *prolog.Call) bool {
	row, column := c.Int(c.Arg(0)), c.Int(c.Arg(1))
	var squares []prolog.Term
	for r := max(row-1, 1); r <= min(row+1, 8); r++ {
		for col := max(column-1, 1); col <= min(column+1, 8); col++ {
			if r != row || col != column {
				squares = append(squares, prolog.List(prolog.Int(r), prolog.Int(col)))
			}
		}
	}
	return prolog.Each(c, slices.Values(squares), func(square prolog.Term) bool {
		return c.Unify(c.Arg(2), square)
	})
}

func TestExercise(t *testing.T) {
	const tests = "../../../docs/course/18-builtins/neighbour.plt"
	var report strings.Builder
	solved := builtin
	solved.Func = solution
	if ok, err := passes(solved, tests, &report); !ok {
		t.Errorf("the solution does not pass: %v\n%s", err, &report)
	}
	if ok, err := passes(builtin, tests, &report); ok || err != nil {
		t.Errorf("the starter should load, and not pass: %v", err)
	}
}
