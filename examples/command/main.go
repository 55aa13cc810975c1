// Command is the whole of chessprolog, with one more builtin.
package main

import (
	"os"

	"chessprolog/builtins"
	"chessprolog/cli"
	"chessprolog/prolog"
)

var double = prolog.Builtin{
	Modes: "double(+N, -Twice) is det",
	Doc:   "Twice is two times N.",
	Func:  func(c *prolog.Call) bool { return c.Unify(c.Arg(1), prolog.Int(2*c.Int(c.Arg(0)))) },
}

func main() {
	mine := prolog.Library{Title: "Mine", Builtins: []prolog.Builtin{double}}
	os.Exit(cli.Main(os.Args[1:], builtins.Library(), mine))
}
