// Chessprolog is a Prolog for learning, with a chessboard to think on.
//
// To make the same command with builtins of your own, copy this file and add your library to the list.
package main

import (
	_ "embed"
	"os"

	"chessprolog/builtins"
	"chessprolog/cli"
	"chessprolog/prolog"
)

var (
	//go:embed show.pl
	showSource string
	//go:embed facts.pl
	factsSource string
)

func main() { os.Exit(cli.Main(os.Args[1:], chess()...)) }

func chess() []prolog.Library {
	boards := prolog.Library{Title: "Boards", Optional: true, Sources: []prolog.Source{
		{Name: "show.pl", Text: showSource, Model: true},
		{Name: "facts.pl", Text: factsSource, Model: true},
	}}
	return []prolog.Library{boards, builtins.Library()}
}
