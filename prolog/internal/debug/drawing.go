package debug

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"chessprolog/prolog/internal/machine"
	"chessprolog/prolog/internal/syntax"
	"chessprolog/prolog/internal/term"
)

// asText draws the tree. An only child goes straight below its parent, so that indentation shows choices.
func (n *node) asText() string {
	var b strings.Builder
	var draw func(n *node, first, rest string)
	draw = func(n *node, first, rest string) {
		if n.text != "" || len(n.children) > 1 && first != rest {
			b.WriteString(strings.TrimRight(first+n.text, " ") + "\n")
			first = rest
		}
		for i, child := range n.children {
			switch {
			case len(n.children) == 1:
				draw(child, first, rest)
			case i == len(n.children)-1:
				draw(child, rest+"└─ ", rest+"   ")
			default:
				draw(child, rest+"├─ ", rest+"│  ")
			}
		}
	}
	draw(n, "", "")
	return b.String()
}

var dotStyles = [...]string{
	goalNode:    "",
	choiceNode:  ", shape=point",
	successNode: ", style=filled, fillcolor=palegreen",
	failureNode: ", shape=plain, fontcolor=red",
	prunedNode:  ", style=dashed, color=gray50, fontcolor=gray50",
	stoppedNode: ", style=filled, fillcolor=khaki",
}

// asDOT describes the tree for Graphviz, with each choice as the label of an edge.
func (n *node) asDOT() string {
	quote := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;", "\n", `\n`).Replace
	var b strings.Builder
	b.WriteString("digraph search {\n  node [shape=box, fontname=monospace];\n  edge [fontname=monospace, fontsize=10];\n")
	count := 0
	var draw func(n *node, parent int, label string)
	draw = func(n *node, parent int, label string) {
		if n.kind == choiceNode && len(n.children) == 1 {
			draw(n.children[0], parent, n.text)
			return
		}
		count++
		id, text := count, n.text
		if n.kind == choiceNode {
			label, text = text, ""
		}
		fmt.Fprintf(&b, "  n%d [label=\"%s\"%s];\n", id, quote(text), dotStyles[n.kind])
		if parent > 0 {
			fmt.Fprintf(&b, "  n%d -> n%d [label=\"%s\"];\n", parent, id, quote(label))
		}
		for _, child := range n.children {
			draw(child, id, "")
		}
	}
	draw(n, 0, "")
	return b.String() + "}\n"
}

func writeDOT(m *machine.Machine, file term.Term, root *node) {
	if !term.IsAtomic(file) {
		panic(term.TypeError("file_path", file))
	}
	if term.Is(file, term.Minus) {
		_, _ = io.WriteString(m.Streams.Out, root.asDOT()) // a stream raises its own errors
		return
	}
	m.CheckAccess("open", "source_sink", file)
	if err := os.WriteFile(m.Syntax.Format(file, syntax.Plain), []byte(root.asDOT()), 0o666); err != nil {
		panic(term.PermissionError("open", "source_sink", file).Because(fmt.Sprint(errors.Unwrap(err))))
	}
}
