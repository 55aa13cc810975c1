package club

import (
	"context"

	"github.com/ichiban/prolog"
)

// Shortest returns the squares of the first answer of route/4. If ctx ends first, it returns an error.
func Shortest(ctx context.Context, p *prolog.Interpreter, size int, from, to Square) ([]Square, error) {
	var answer struct{ Squares [][]int }
	solution := p.QuerySolutionContext(ctx, "route(?, ?, ?, Squares).",
		size, []int{from.Row, from.Column}, []int{to.Row, to.Column})
	if err := solution.Scan(&answer); err != nil {
		return nil, err
	}
	var squares []Square
	for _, pair := range answer.Squares {
		squares = append(squares, Square{pair[0], pair[1]})
	}
	return squares, nil
}
