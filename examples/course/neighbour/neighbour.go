package main

import "chessprolog/prolog"

var builtin = prolog.Builtin{
	Modes:   "neighbour(+Row, +Column, ?Square) is nondet",
	Doc:     "Square touches the square in that row and column, on a board of size 8.",
	Example: "neighbour(1, 1, S)",
	Output:  "S = [1,2]",
	Func:    neighbour,
}

func neighbour(c *prolog.Call) bool {
	// Write your code here.
	return false
}
