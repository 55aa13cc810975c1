package debug

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"chessprolog/prolog/internal/machine"
	"chessprolog/prolog/internal/term"
)

// A search tree stops at maxNodes goals and answers, or at maxHidden calls inside library predicates.
const maxNodes, maxHidden = 300, 100_000

type nodeKind int

const (
	goalNode   nodeKind = iota
	choiceNode          // a clause, or an answer of a builtin; it labels an edge
	successNode
	failureNode
	prunedNode
	stoppedNode
)

type node struct {
	kind     nodeKind
	text     string
	children []*node
}

func (n *node) add(kind nodeKind, text string) *node {
	child := &node{kind: kind, text: text}
	n.children = append(n.children, child)
	return child
}

// grower builds the tree of a search. A library predicate is one step, whatever it calls.
type grower struct {
	watcher
	point         *node // where the next goal goes; backtracking restores it
	open          map[*box]*openGoal
	forks         []fork
	nodes, hidden int
	stopped       bool
}

// openGoal is a call that may still have alternatives.
type openGoal struct {
	*node
	vars    []*term.Var
	names   names
	untried []*machine.Clause // whose heads match
	more    bool              // a builtin has left a choice point
}

// fork is a disjunction whose second branch has not been tried.
type fork struct {
	goal *machine.Goal
	at   *node
	in   *box
	text string
}

func searchTree(m *machine.Machine, args []term.Term) bool {
	root := &node{kind: choiceNode}
	g := &grower{point: root, open: map[*box]*openGoal{}}
	g.m, g.listener = m, g
	vars, known := term.Variables(args[0]), namesFor(m, args[0], nil)
	var err error
	m.Try(func() bool {
		err = g.observe(args[0], func() bool {
			g.point.add(successNode, strings.TrimSuffix("success: "+bindings(m, vars, known), ": "))
			return g.count()
		})
		return true
	})
	if err != nil && !errors.Is(err, errBound) {
		panic(err)
	}
	g.closed(nil)
	root.markFailures()
	if len(args) == 1 {
		fmt.Fprint(m.Streams.Out, root.asText())
	} else {
		writeDOT(m, args[1], root)
	}
	return true
}

// bindings lists those of vars that now have a value.
func bindings(m *machine.Machine, vars []*term.Var, known names) string {
	var parts []string
	now := names{}
	for _, v := range vars {
		if free, ok := term.Deref(v).(*term.Var); ok {
			now[free] = known[v]
		}
	}
	for _, v := range vars {
		if name := known[v]; name != "" && name[0] != '_' && !term.IsVar(v) {
			for _, inner := range term.Variables(v) {
				if now[inner] == "" {
					now[inner] = "_"
				}
			}
			parts = append(parts, name+" = "+write(m, v, now))
		}
	}
	return strings.Join(parts, ", ")
}

// count reports whether the tree may grow further, and marks the place if not.
func (g *grower) count() bool {
	if g.nodes++; g.nodes >= maxNodes {
		g.stop(fmt.Sprintf("stopped here: the tree is limited to %d steps", maxNodes))
	}
	return !g.stopped
}

func (g *grower) stop(why string) {
	g.point.add(stoppedNode, why)
	g.stopped = true
}

// shown reports whether the goals inside b belong in the tree.
func (g *grower) shown(b *box) bool { return b == nil || b.proc.Visible() && g.open[b] != nil }

func (g *grower) move(to *node) { set(g.m, &g.point, to) }

func (g *grower) port(p port, b *box) action {
	o := g.open[b]
	switch {
	case p == callPort && !g.shown(b.parent):
		if g.hidden++; g.hidden > maxHidden {
			g.stop(fmt.Sprintf("stopped here: this goal makes more than %d calls", maxHidden))
			panic(errBound)
		}
	case p == callPort:
		if !g.count() {
			panic(errBound)
		}
		o = &openGoal{vars: term.Variables(b.goal), names: namesFor(g.m, b.goal, b)}
		o.node, g.open[b] = g.point.add(goalNode, write(g.m, b.goal, o.names)), o
		if _, args, _ := term.Callable(b.goal); b.proc.Visible() {
			o.untried = slices.DeleteFunc(b.proc.Clauses(), func(c *machine.Clause) bool { return firstMisfit(g.m, c, args) < len(args) })
		}
		g.move(o.node)
	case o == nil || b.proc.Visible():
	case p == exitPort:
		o.more = g.m.Height() > b.height+1
		g.move(o.add(choiceNode, bindings(g.m, o.vars, o.names)))
		if len(o.children) > 1 && !g.count() {
			panic(errBound)
		}
	case p == failPort:
		o.more = false
	}
	return goOn
}

func (g *grower) clause(b *box) {
	if o := g.open[b]; o != nil {
		o.untried = slices.DeleteFunc(o.untried, func(c *machine.Clause) bool { return c == b.clause })
		g.move(o.add(choiceNode, strings.TrimSuffix(placeOf(b.clause)+", "+bindings(g.m, o.vars, o.names), ", ")))
	}
}

func (g *grower) control(goal *machine.Goal, event machine.Event) {
	if !g.shown(g.current) {
		return
	}
	text := func(goal *machine.Goal) string {
		t := g.instance(goal)
		return write(g.m, t, namesFor(g.m, t, g.current.inside()))
	}
	switch {
	case goal.Kind == machine.CutGoal:
		g.move(g.point.add(goalNode, "!"))
	case goal.Kind == machine.OrGoal && event == machine.Branched:
		g.forks = append(g.forks, fork{goal, g.point, g.current, text(goal.B)})
	case goal.Kind == machine.OrGoal:
		g.forks = slices.DeleteFunc(g.forks, func(f fork) bool { return f.goal == goal && f.at == g.point })
	case goal.Kind == machine.NotGoal && event == machine.Branched:
		g.move(g.point.add(goalNode, text(goal)))
	case goal.Kind == machine.NotGoal && event == machine.Reverted:
		g.move(g.point.add(choiceNode, "so the negation holds"))
	case goal.Kind == machine.NotGoal:
		g.point.add(failureNode, "proved, so the negation fails")
	}
}

// closed shows as pruned what b, or the query if b is nil, has left untried.
func (g *grower) closed(b *box) {
	if g.stopped {
		return
	}
	const most = 5
	if o := g.open[b]; o != nil {
		for _, c := range o.untried[:min(most, len(o.untried))] {
			o.add(prunedNode, placeOf(c)+" is removed by a cut")
		}
		if len(o.untried) > most {
			o.add(prunedNode, fmt.Sprintf("%d more clauses are removed by a cut", len(o.untried)-most))
		}
		if o.more {
			o.add(prunedNode, "further answers are removed by a cut")
		}
	}
	g.forks = slices.DeleteFunc(g.forks, func(f fork) bool {
		if f.in == b {
			f.at.add(prunedNode, "the branch "+f.text+" is removed by a cut")
		}
		return f.in == b
	})
}

// markFailures ends each branch that leads nowhere.
func (n *node) markFailures() {
	for _, child := range n.children {
		child.markFailures()
	}
	if len(n.children) == 0 && n.kind <= choiceNode {
		n.add(failureNode, "fails")
	}
}
