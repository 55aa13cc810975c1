package tree

import (
	"cmp"
	"fmt"
	"strings"
)

// Drawing draws the tree. An only child goes straight below its parent, so that indentation shows choices.
func (n *Node) Drawing() string {
	var b strings.Builder
	// first stands before the first line of a node, and rest before the others.
	var draw func(n *Node, first, rest string)
	draw = func(n *Node, first, rest string) {
		forksAtOnce := len(n.Children) > 1 && first != rest
		if n.Text != "" || forksAtOnce {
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

const dotPreamble = `digraph search {
  node [shape=box, fontname=monospace];
  edge [fontname=monospace, fontsize=10];
`

func dotStyle(kind Kind) string {
	switch kind {
	case Choice:
		return ", shape=point"
	case Success:
		return ", style=filled, fillcolor=palegreen"
	case Failure:
		return ", shape=plain, fontcolor=red"
	case Pruned:
		return ", style=dashed, color=gray50, fontcolor=gray50"
	case Stopped:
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
		if n.Kind == Choice && len(n.Children) == 1 {
			draw(n.Children[0], parent, cmp.Or(n.Text, label))
			return
		}
		count++
		id, text := count, n.Text
		if n.Kind == Choice {
			label, text = cmp.Or(text, label), ""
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
