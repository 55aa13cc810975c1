// Neighbour is the course's exercise in Go. It runs a file of plunit tests on the builtin in neighbour.go.
package main

import (
	"context"
	"io"
	"log"
	"os"

	"chessprolog/prolog"
)

func passes(b prolog.Builtin, tests string, report io.Writer) (bool, error) {
	p := prolog.New(prolog.Options{Stdout: report, Stderr: report})
	defer p.Close()
	if err := p.Install(prolog.Library{Title: "Exercise", Builtins: []prolog.Builtin{b}}); err != nil {
		return false, err
	}
	if err := p.Consult(context.Background(), tests); err != nil {
		return false, err
	}
	return p.Once(context.Background(), "run_tests")
}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("give the path of neighbour.plt")
	}
	if ok, err := passes(builtin, os.Args[1], os.Stdout); err != nil {
		log.Fatal(err)
	} else if !ok {
		os.Exit(1)
	}
}
