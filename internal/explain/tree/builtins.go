package tree

import (
	"errors"
	"fmt"
	"io"
	"os"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
)

// Builtins returns the predicates that draw trees.
func Builtins() []machine.Builtin {
	return []machine.Builtin{
		{
			Modes: "search_tree(:Goal) is det",
			Doc: "Prints the search for all the answers of Goal, with its successes, its " +
				"failures and what cuts removed.",
			Example: "search_tree(member(X, [a,b]))",
			Output:  "member(X, [a, b])\n├─ X = a\n│  success: X = a\n└─ X = b\n   success: X = b",
			Func:    builtin(Search),
		},
		{
			Modes:   "search_tree(:Goal, +File) is det",
			Doc:     "Writes that tree to File, or to the output if File is -, for Graphviz.",
			Example: "search_tree(fail, -)",
			Output: dotPreamble +
				"  n1 [label=\"fail\"];\n  n2 [label=\"fails\", shape=plain, fontcolor=red];\n" +
				"  n1 -> n2 [label=\"\"];\n}",
			Func: builtin(Search),
		},
		{
			Modes: "sld_tree(:Goal) is det",
			Doc: "Prints the textbook's tree: each node has all the remaining goals, and each " +
				"edge a clause and its unifier.",
			Example: "sld_tree((X = 1, X < 2))",
			Output:  "← X=1, X<2\n{X = 1}\n← 1<2\nsuccess: X = 1",
			Func:    builtin(SLD),
		},
		{
			Modes:   "sld_tree(:Goal, +File) is det",
			Doc:     "Writes that tree to File, or to the output if File is -, for Graphviz.",
			Example: "sld_tree(fail, -)",
			Output: dotPreamble +
				"  n1 [label=\"← fail\"];\n  n2 [label=\"fails\", shape=plain, fontcolor=red];\n" +
				"  n1 -> n2 [label=\"\"];\n}",
			Func: builtin(SLD),
		},
	}
}

// builtin prints a tree, or writes it as DOT if it has a second argument. It then raises any error of the goal's.
func builtin(build func(*machine.Machine, term.Term) (*Node, error)) func(*machine.Machine, []term.Term) bool {
	return func(m *machine.Machine, args []term.Term) bool {
		goal, file, toFile := args[0], args[len(args)-1], len(args) == 2
		root, err := build(m, goal)
		if toFile {
			writeDOT(m, file, root)
		} else {
			printDrawing(m, root)
		}
		if err != nil {
			panic(err)
		}
		return true
	}
}

func printDrawing(m *machine.Machine, root *Node) {
	if m.Streams.Out.Column() > 0 {
		fmt.Fprintln(m.Streams.Out)
	}
	fmt.Fprint(m.Streams.Out, root.Drawing())
}

func writeDOT(m *machine.Machine, file term.Term, root *Node) {
	if !term.IsAtomic(file) {
		panic(term.TypeError("file_path", file))
	}
	if term.Is(file, term.Minus) {
		_, _ = io.WriteString(m.Streams.Out, root.DOT()) // a stream raises its own errors
		return
	}
	m.CheckAccess("open", "source_sink", file)
	if err := os.WriteFile(m.Syntax.Format(file, syntax.Plain), []byte(root.DOT()), 0o666); err != nil {
		panic(term.PermissionError("open", "source_sink", file).Because(fmt.Sprint(errors.Unwrap(err))))
	}
}
