// Builtins answers the query on its command line, with two predicates of its own.
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"

	"chessprolog/prolog"
)

var library = prolog.Library{Title: "Squares", Builtins: []prolog.Builtin{{
	Modes:   "shade(+Row, +Column, ?Shade) is semidet",
	Doc:     "Shade is light or dark, the colour of that square.",
	Example: "shade(1, 1, S)",
	Output:  "S = light",
	Func:    shade,
}, {
	Modes:   "grains(?Square, ?Grains) is nondet",
	Doc:     "With one grain on the first square and twice as many on each next, Square has Grains.",
	Example: "grains(4, G)",
	Output:  "G = 8",
	Func:    grains,
}}}

func shade(c *prolog.Call) bool {
	row, column := c.Int(c.Arg(0)), c.Int(c.Arg(1))
	if (row+column)%2 == 0 {
		return c.Unify(c.Arg(2), prolog.Atom("light"))
	}
	return c.Unify(c.Arg(2), prolog.Atom("dark"))
}

func grains(c *prolog.Call) bool {
	squares := func(yield func(int) bool) {
		for square := 1; square < 64 && yield(square); square++ { // the 64th would overflow an int
		}
	}
	return prolog.Each(c, squares, func(square int) bool {
		return c.Unify(c.Arg(0), prolog.Int(square)) && c.Unify(c.Arg(1), prolog.Int(1<<(square-1)))
	})
}

func main() {
	log.SetFlags(0)
	p := prolog.New(prolog.Options{Stdout: os.Stdout, Stderr: os.Stderr})
	if err := p.Install(library); err != nil {
		log.Fatal(err)
	}
	for answer, err := range p.Query(context.Background(), strings.Join(os.Args[1:], " ")) {
		if err != nil {
			fmt.Println(err)
		} else if bindings := answer.String(); bindings != "" {
			fmt.Println(bindings)
		}
	}
}
