package builtins_test

import (
	"context"
	"fmt"
	"log"

	"chessprolog/builtins"
	"chessprolog/builtins/board"
	"chessprolog/prolog"
)

func ExampleLibrary() {
	p := prolog.New(prolog.Options{})
	if err := p.Install(builtins.Library()); err != nil {
		log.Fatal(err)
	}
	for answer, err := range p.Query(context.Background(), "initial_position(_P), move_san(_P, move(g1, _, _), San)") {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(answer)
	}
	// Output:
	// San = 'Nf3'
	// San = 'Nh3'
}

func ExampleBoard() {
	empty := prolog.Builtin{
		Modes: "empty(+Size, +Pieces, ?Square) is nondet",
		Doc:   "Nothing stands on Square.",
		Func: func(c *prolog.Call) bool {
			b := builtins.Board(c, c.Arg(0), c.Arg(1))
			return prolog.Each(c, board.Squares(b.Size()), func(s board.Square) bool {
				return b.At(s).IsEmpty() && builtins.UnifySquare(c, b.Size(), c.Arg(2), s)
			})
		},
	}
	p := prolog.New(prolog.Options{})
	if err := p.Install(prolog.Library{Builtins: []prolog.Builtin{empty}}); err != nil {
		log.Fatal(err)
	}
	for answer, err := range p.Query(context.Background(), "empty(2, [[wk,1,1],[bk,2,2]], Square)") {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(answer)
	}
	// Output:
	// Square = [1,2]
	// Square = [2,1]
}
