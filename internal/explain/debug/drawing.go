package debug

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
)

// Drawing draws the tree. An only child goes straight below its parent, so that indentation shows choices.
func (n *Node) Drawing() string {
	var b strings.Builder
	var draw func(n *Node, first, rest string)
	draw = func(n *Node, first, rest string) {
		if n.Text != "" || len(n.Children) > 1 && first != rest {
			b.WriteString(strings.TrimRight(first+n.Text, " ") + "\n")
			first = rest
		}
		for i, child := range n.Children {
			switch {
			case len(n.Children) == 1:
				draw(child, first, rest)
			case i == len(n.Children)-1:
				draw(child, rest+"└─ ", rest+"   ")
			default:
				draw(child, rest+"├─ ", rest+"│  ")
			}
		}
	}
	draw(n, "", "")
	return b.String()
}

const dotPreamble = "digraph search {\n  node [shape=box, fontname=monospace];\n  edge [fontname=monospace, fontsize=10];\n"

func dotStyle(kind Kind) string {
	switch kind {
	case ChoiceNode:
		return ", shape=point"
	case SuccessNode:
		return ", style=filled, fillcolor=palegreen"
	case FailureNode:
		return ", shape=plain, fontcolor=red"
	case PrunedNode:
		return ", style=dashed, color=gray50, fontcolor=gray50"
	case StoppedNode:
		return ", style=filled, fillcolor=khaki"
	}
	return ""
}

// DOT describes the tree for Graphviz, with each choice as the label of an edge.
func (n *Node) DOT() string {
	quote := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;", "\n", `\n`).Replace
	var b strings.Builder
	b.WriteString(dotPreamble)
	count := 0
	var draw func(n *Node, parent int, label string)
	draw = func(n *Node, parent int, label string) {
		if n.Kind == ChoiceNode && len(n.Children) == 1 {
			draw(n.Children[0], parent, n.Text)
			return
		}
		count++
		id, text := count, n.Text
		if n.Kind == ChoiceNode {
			label, text = text, ""
		}
		fmt.Fprintf(&b, "  n%d [label=\"%s\"%s];\n", id, quote(text), dotStyle(n.Kind))
		if parent > 0 {
			fmt.Fprintf(&b, "  n%d -> n%d [label=\"%s\"];\n", parent, id, quote(label))
		}
		for _, child := range n.Children {
			draw(child, id, "")
		}
	}
	draw(n, 0, "")
	return b.String() + "}\n"
}

// drawing makes a builtin of a tree: it prints that, or writes it as DOT if it has a second argument.
func drawing(tree func(*machine.Machine, term.Term) *Node) func(*machine.Machine, []term.Term) bool {
	return func(m *machine.Machine, args []term.Term) bool {
		goal, file := args[0], args[len(args)-1]
		if len(args) == 2 {
			writeDOT(m, file, tree(m, goal))
			return true
		}
		text := tree(m, goal).Drawing()
		if m.Streams.Out.Column() > 0 {
			text = "\n" + text
		}
		fmt.Fprint(m.Streams.Out, text)
		return true
	}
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
