package tree

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/explain/ports"
	"chessprolog/internal/text"
)

// namer writes the terms of an SLD tree, in which each variable has one name throughout.
type namer struct {
	m      *machine.Machine
	query  []*term.Var
	names  ports.Names
	blanks int // how many variables have got a number for a name
}

// mostShown bounds the goals of a node and the bindings of an edge.
const mostShown = 30

func newNamer(m *machine.Machine, goal term.Term) namer {
	n := namer{m: m, query: term.Variables(goal), names: ports.Names{}}
	for v, name := range ports.NamesFor(m, goal, nil) {
		if name != "_" {
			n.names[v] = name
		}
	}
	return n
}

// renameApart fills slots with fresh variables for c, numbered by the depth of the step.
func (n *namer) renameApart(c *machine.Clause, slots []term.Term, depth int) {
	step := strconv.Itoa(depth)
	for i := range c.Vars {
		v, name := n.m.NewVar(), c.Name(term.Slot(i))
		slots[i] = v
		if name == "" {
			continue
		}
		if unicode.IsDigit(rune(name[len(name)-1])) {
			name += "_"
		}
		for n.queryHas(name + step) {
			name += "_"
		}
		n.names[v] = name + step
	}
}

func (n *namer) queryHas(name string) bool {
	return slices.ContainsFunc(n.query, func(v *term.Var) bool { return n.names[v] == name })
}

// write also names any variable that has no name yet.
func (n *namer) write(t term.Term, priority int) string {
	const longest = 500
	for _, v := range term.Variables(t) {
		if n.names[v] == "" {
			n.blanks++
			n.names[v] = "_" + strconv.Itoa(n.blanks)
		}
	}
	return text.Clip(ports.WriteWithin(n.m, t, n.names, priority), longest)
}

func (n *namer) resolventText(goals *resolvent) string {
	var parts []string
	for ; goals != nil; goals = goals.next {
		if goals.goal == nil {
			continue
		}
		if len(parts) == mostShown {
			parts = append(parts, "...")
			break
		}
		goal := n.m.Instantiate(goals.goal.Term, goals.in.slots)
		parts = append(parts, n.write(goal, ports.Argument))
	}
	return "← " + strings.Join(parts, ", ")
}

// unifier lists those of vars that have a name and have just been bound.
func (n *namer) unifier(vars []*term.Var) string {
	var parts []string
	for _, v := range vars {
		if name := n.names[v]; name != "" && term.Deref(v) != v && len(parts) < mostShown {
			parts = append(parts, name+" = "+n.write(v, ports.Operand))
		}
	}
	return strings.Join(parts, ", ")
}

func braced(unifier string) string {
	if unifier == "" {
		return ""
	}
	return "{" + unifier + "}"
}
