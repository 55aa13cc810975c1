// Bare runs a goal on ichiban alone, as the benchmarks' peer: bare FILE.pl -g GOAL.
package main

import (
	"log"
	"os"

	"github.com/ichiban/prolog"
)

func main() {
	if len(os.Args) != 4 {
		log.Fatal("usage: bare FILE.pl -g GOAL")
	}
	program, err := os.ReadFile(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	p := prolog.New(os.Stdin, os.Stdout)
	if err := p.Exec(string(program)); err != nil {
		log.Fatal(err)
	}
	if err := p.QuerySolution(os.Args[3] + ".").Err(); err != nil {
		log.Fatal(err)
	}
}
