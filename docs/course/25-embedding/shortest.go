package club

import (
	"context"

	"github.com/ichiban/prolog"
)

// Shortest returns the squares of the first answer of route/4. If ctx ends first, it returns an error.
func Shortest(ctx context.Context, p *prolog.Interpreter, size int, from, to Square) ([]Square, error) {
	panic("not written yet: Shortest, in 25-embedding/shortest.go")
}
