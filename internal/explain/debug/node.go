package debug

import (
	"fmt"
	"strings"

	"chessprolog/internal/engine/machine"
)

// Kind says what a Node stands for.
type Kind string

// The kinds of node.
const (
	GoalNode    Kind = "goal"
	ChoiceNode  Kind = "choice" // a clause, or an answer of a builtin; it labels an edge
	SuccessNode Kind = "success"
	FailureNode Kind = "failure"
	PrunedNode  Kind = "pruned"
	StoppedNode Kind = "stopped"
	RemarkNode  Kind = "remark" // a sentence of an explanation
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

func (n *Node) add(kind Kind, text string) *Node {
	child := &Node{Kind: kind, Text: text}
	n.Children = append(n.Children, child)
	return child
}

// of places n at a clause.
func (n *Node) of(c *machine.Clause) *Node {
	if c != nil && c.Source != nil {
		n.File, n.Line = c.Source.File, c.Source.Pos.Line
	}
	return n
}

// at places n where a goal is written.
func (n *Node) at(site *machine.Goal) *Node {
	if site != nil && n.of(site.Clause).File != "" {
		n.Line = site.Pos.Line
	}
	return n
}

// call adds a goal, with a note of where it is written.
func (n *Node) call(text string, site *machine.Goal) *Node {
	child := n.add(GoalNode, text).at(site)
	if place := siteOf(site); place != "" {
		child.Note = "at " + place
	}
	return child
}

// elide leaves only the first and the last few children, if there are many.
func (n *Node) elide(first, last int, what string) {
	if extra := len(n.Children) - first - last; extra > 1 {
		gap := &Node{Kind: RemarkNode, Text: fmt.Sprintf("... %d more %s ...", extra, what)}
		n.Children = append(append(n.Children[:first:first], gap), n.Children[first+extra:]...)
	}
}

// outline lays nodes out a line each, with children indented below their parent.
func outline(nodes []*Node, depth int) (lines []string) {
	const mostIndent = 30
	for _, n := range nodes {
		line := strings.Repeat("  ", min(depth, mostIndent)) + n.Text
		if n.Note != "" {
			line += "  % " + n.Note
		}
		lines = append(append(lines, line), outline(n.Children, depth+1)...)
	}
	return lines
}
