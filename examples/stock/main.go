// Stock gives the chess builtins to a plain ichiban interpreter, and asks it where a knight can go.
package main

import (
	"log"
	"os"

	ichiban "github.com/ichiban/prolog"

	"chessprolog/builtins"
	"chessprolog/prolog"
)

const program = `
jump(From, To) :- knight_movable(8, [[wn,8,7]], From, Square), square_name(8, Square, To).
main :- jump(g1, To), write(To), nl, fail.
main.
`

func main() {
	p := ichiban.New(os.Stdin, os.Stdout)
	if err := prolog.Register(&p.VM, os.Stdout, builtins.Library()); err != nil {
		log.Fatal(err)
	}
	if err := p.Exec(program + ":- initialization(main)."); err != nil {
		log.Fatal(err)
	}
}
