// Package tree draws the search for the answers of a goal: as Prolog makes it, a goal at a time (search.go), and as
// the textbook's SLD tree (sld.go). Start with node.go. drawing.go lays a tree out as text and for Graphviz.
package tree

import (
	"fmt"
	"slices"
	"strings"

	"chessprolog/internal/engine/machine"
)

// Kind says what a Node stands for.
type Kind string

// The kinds of node.
const (
	Goal    Kind = "goal"
	Choice  Kind = "choice" // a clause, or an answer of a builtin; it labels an edge
	Success Kind = "success"
	Failure Kind = "failure"
	Pruned  Kind = "pruned"
	Stopped Kind = "stopped" // by a loop, a limit or an error
	Remark  Kind = "remark"  // a sentence of an explanation
)

// Node is a part of a proof, of an explanation, or of the tree of a search.
type Node struct {
	Kind Kind   `json:"kind"`
	Text string `json:"text"`
	// Note is what why/1 writes after a %.
	Note string `json:"note,omitempty"`
	// File and Line are those of the clause, or of the place where the goal is written. They are zero if there is none.
	File     string  `json:"file,omitempty"`
	Line     int     `json:"line,omitempty"`
	Children []*Node `json:"children,omitempty"`
}

// Add gives n one more child, and returns that.
func (n *Node) Add(kind Kind, text string) *Node {
	child := &Node{Kind: kind, Text: text}
	n.Children = append(n.Children, child)
	return child
}

// Of places n at a clause, which may be nil.
func (n *Node) Of(c *machine.Clause) *Node {
	if c != nil && c.Source != nil {
		n.File, n.Line = c.Source.File, c.Source.Pos.Line
	}
	return n
}

// At places n where a goal is written, which may be nil.
func (n *Node) At(site *machine.Goal) *Node {
	if site != nil && site.Clause != nil && site.Clause.Source != nil {
		n.File, n.Line = site.Clause.Source.File, site.Pos.Line
	}
	return n
}

// Elide leaves only the first and the last few children, if there are many. what names them, in the plural.
func (n *Node) Elide(first, last int, what string) {
	extra := len(n.Children) - first - last
	if extra > 1 {
		gap := &Node{Kind: Remark, Text: fmt.Sprintf("... %d more %s ...", extra, what)}
		n.Children = slices.Replace(n.Children, first, first+extra, gap)
	}
}

// Outline lays nodes out a line each, with children indented below their parent.
func Outline(nodes []*Node) []string { return outline(nodes, 0) }

func outline(nodes []*Node, depth int) (lines []string) {
	const deepestIndent = 30
	for _, n := range nodes {
		line := strings.Repeat("  ", min(depth, deepestIndent)) + n.Text
		if n.Note != "" {
			line += "  % " + n.Note
		}
		lines = append(lines, line)
		lines = append(lines, outline(n.Children, depth+1)...)
	}
	return lines
}

// markFailures ends each branch that leads nowhere.
func (n *Node) markFailures() {
	for _, child := range n.Children {
		child.markFailures()
	}
	if len(n.Children) == 0 && (n.Kind == Goal || n.Kind == Choice) {
		n.Add(Failure, "fails")
	}
}
