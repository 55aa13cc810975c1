package club_test

import (
	"context"
	_ "embed"
	"fmt"
	"testing"
	"time"

	club "course/25-embedding"
	"course/check"
)

//go:embed club.pl
var rules string

func TestShortestAgreesWithProlog(t *testing.T) {
	prolog, p := check.Load(t, rules), open(t)
	for _, pair := range [][2]int{{1, 2}, {2, 4}, {3, 1}, {1, 4}, {4, 3}, {2, 2}} {
		from, to := club.Square{Row: 1, Column: 2}, club.Square{Row: pair[0], Column: pair[1]}
		goal := fmt.Sprintf("route(4, [1,2], [%d,%d], Squares)", to.Row, to.Column)
		check.Same(t, "the first answer of "+goal, prolog.Answers("Squares", "once("+goal+")"), func() string {
			squares, err := club.Shortest(context.Background(), p, 4, from, to)
			if err != nil {
				return "the error " + err.Error()
			}
			var texts []string
			for _, s := range squares {
				texts = append(texts, check.List([]int{s.Row, s.Column}))
			}
			return check.List(texts)
		})
	}
}

func TestShortestGivesUpWithItsContext(t *testing.T) {
	p := open(t)
	ctx, cancel := context.WithTimeout(context.Background(), 50*time.Millisecond)
	defer cancel()
	check.Want(t, "Shortest to the middle of a board of size 3, with a context that ends after 50 ms", "an error", func() string {
		squares, err := club.Shortest(ctx, p, 3, club.Square{Row: 1, Column: 1}, club.Square{Row: 2, Column: 2})
		if err != nil {
			return "an error"
		}
		return fmt.Sprint(squares)
	})
}
