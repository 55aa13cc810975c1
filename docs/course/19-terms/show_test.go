package terms_test

import (
	"fmt"
	"testing"

	terms "course/19-terms"
	"course/check"
)

func TestShowAgreesWithProlog(t *testing.T) {
	prolog := check.Load(t, program)
	for size := 1; size <= 3; size++ {
		var squares []terms.Piece
		for n := range size * size {
			squares = append(squares, terms.Piece{Row: 1 + n/size, Column: 1 + n%size})
		}
		for _, pieces := range check.Sequences(2, squares...) {
			var entries []string
			for i, p := range pieces {
				pieces[i].ID = []string{"wk", "bn"}[i]
				entries = append(entries, fmt.Sprintf("[%s,%d,%d]", pieces[i].ID, p.Row, p.Column))
			}
			goal := fmt.Sprintf("show(%d, %s)", size, check.List(entries))
			check.Same(t, goal, prolog.Output(goal), func() string { return terms.Show(size, pieces) })
		}
	}
}
