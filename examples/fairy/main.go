// Fairy adds the camel, which leaps three squares one way and one the other.
package main

import (
	"context"
	"fmt"
	"log"

	"chessprolog/builtins"
	"chessprolog/builtins/board"
	"chessprolog/prolog"
)

func camelMovable(c *prolog.Call) bool {
	b := builtins.Board(c, c.Arg(0), c.Arg(1))
	row, column := c.Int(c.Arg(2)), c.Int(c.Arg(3))
	return prolog.Each(c, board.Squares(b.Size()), func(to board.Square) bool {
		area := (to.Row - row) * (to.Column - column)
		return area*area == 9 && b.At(to).IsEmpty() && builtins.UnifySquare(c, b.Size(), c.Arg(4), to)
	})
}

func main() {
	chess := builtins.Library()
	chess.Builtins = append(chess.Builtins,
		prolog.Builtin{Modes: "camel_movable(+Size, +Pieces, +Row, +Column, ?To) is nondet", Func: camelMovable})
	p := prolog.New(prolog.Options{})
	if err := p.Install(chess); err != nil {
		log.Fatal(err)
	}
	const query = "camel_movable(8, [[wp,7,5]], 8, 2, _To), square_name(8, _To, Square)"
	for answer, err := range p.Query(context.Background(), query) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(answer)
	}
}
