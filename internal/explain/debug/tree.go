package debug

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

// A search tree stops at maxNodes goals and answers, or at maxHidden calls, those inside library predicates included.
const maxNodes, maxHidden = 300, 100_000

const (
	tooManySteps = "stopped here: the tree is limited to 300 steps"
	tooManyCalls = "stopped here: this goal makes more than 100000 calls"
)

// grower builds the tree of a search. A library predicate is one step, whatever it calls.
type grower struct {
	watcher
	pruner
	ancestry
	point   *Node // where the next goal goes; backtracking restores it
	open    map[*box]*openGoal
	forks   []fork
	nodes   int
	stopped bool
	testing bool // the query has a condition or a negation
}

// openGoal is a call that may still have alternatives.
type openGoal struct {
	*Node
	record
	round   int // how many of its callers are the same call
	vars    []*term.Var
	names   names
	untried []*machine.Clause // whose heads match
	more    bool              // a builtin has left a choice point
}

// fork is a disjunction whose second branch has not been tried.
type fork struct {
	goal *machine.Goal
	at   *Node
	in   *box
	text string
}

// SearchTree returns the search for all the answers of goal. It binds nothing, and raises errors as a builtin does.
func SearchTree(m *machine.Machine, goal term.Term) *Node {
	root := &Node{Kind: ChoiceNode}
	g := &grower{point: root, open: map[*box]*openGoal{}, pruner: newPruner(m, goal)}
	g.m, g.listener, g.metered = m, g, &g.meter
	vars, known := term.Variables(goal), namesFor(m, goal, nil)
	var err error
	m.Try(func() bool {
		err = g.observe(goal, func() bool {
			g.point.add(SuccessNode, g.success(bindings(m, vars, known)))
			return g.count()
		})
		return true
	})
	if errors.Is(err, errBound) && !g.stopped {
		g.stop(tooManyCalls)
	} else if err != nil && !errors.Is(err, errBound) {
		panic(err)
	}
	g.closed(nil)
	root.markFailures()
	return root
}

// pruner ends the branches of a tree that only repeat themselves.
type pruner struct {
	meter
	finite bool // a trial has shown that the search ends
	stuck  bool // a branch has been ended that Prolog would never leave
}

func newPruner(m *machine.Machine, goal term.Term) pruner {
	t := &trial{m: m, meter: meter{most: 10 * maxNodes, dry: true}}
	return pruner{meter: meter{most: maxHidden}, finite: t.run(goal, maxNodes).ended}
}

// ends says why to end the branch at a call that repeats its caller, or returns "". A caller that has given answers
// will give more on each round, so a few rounds are shown.
func (p *pruner) ends(call, caller *snapshot, made *record, round int) string {
	const mostRounds = 3
	if p.finite || call.partial || caller.partial || made.acted != p.acted || made.answers > 0 && round < mostRounds {
		return ""
	}
	p.stuck = true
	return "loops: this call repeats one above it, so the branch never ends"
}

func (p *pruner) success(bindings string) string {
	text := "success"
	if p.stuck {
		text += " (never reached)"
	}
	return strings.TrimSuffix(text+": "+bindings, ": ")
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
			parts = append(parts, name+" = "+writeWithin(m, v, now, operand))
		}
	}
	return strings.Join(parts, ", ")
}

// count reports whether the tree may grow further, and marks the place if not.
func (g *grower) count() bool {
	if g.nodes++; g.nodes >= maxNodes {
		g.stop(tooManySteps)
	}
	return !g.stopped
}

func (g *grower) stop(why string) {
	g.point.add(StoppedNode, why)
	g.stopped = true
}

// shown reports whether the goals inside b belong in the tree.
func (g *grower) shown(b *box) bool { return b == nil || b.proc.Visible() && g.open[b] != nil }

func (g *grower) move(to *Node) { set(g.m, &g.point, to) }

func (g *grower) port(p port, b *box) action {
	o := g.open[b]
	switch {
	case p == callPort && !g.shown(b.parent):
	case p == callPort:
		if !g.count() {
			panic(errBound)
		}
		o = &openGoal{vars: term.Variables(b.goal), names: namesFor(g.m, b.goal, b)}
		o.Node, g.open[b] = g.point.add(GoalNode, writeCall(g.m, b.proc, b.goal, o.names)).at(b.site), o
		if _, args, _ := term.Callable(b.goal); b.proc.Visible() && !b.proc.Tabled {
			o.untried = matching(g.m, b.proc, args)
		}
		g.move(o.Node)
		return g.prune(b, o)
	case o == nil:
	case b.proc.Visible():
		if p == exitPort {
			o.answers++
		}
	case p == exitPort:
		o.more = g.m.Height() > b.height+1
		g.move(o.add(ChoiceNode, bindings(g.m, o.vars, o.names)))
		if len(o.Children) > 1 && !g.count() {
			panic(errBound)
		}
	case p == failPort:
		o.more = false
	}
	return goOn
}

// matching lists the clauses of p whose heads unify with args.
func matching(m *machine.Machine, p *machine.Proc, args []term.Term) (clauses []*machine.Clause) {
	var cur machine.Cursor
	m.Open(&cur, p, args)
	for c := cur.Next(); c != nil; c = cur.Next() {
		if m.Poll(); firstMisfit(m, c, args) == len(args) {
			clauses = append(clauses, c)
		}
	}
	return clauses
}

// prune fails b if it is a loop, so that the other branches can be drawn.
func (g *grower) prune(b *box, o *openGoal) action {
	const room = 200
	b.called, o.acted = snap(b.goal, room), g.acted
	caller := g.ancestry.enter(b)
	if caller == nil {
		return goOn
	}
	o.round = g.open[caller].round + 1
	why := g.ends(b.called, caller.called, &g.open[caller].record, o.round)
	if why == "" {
		return goOn
	}
	o.untried = nil
	o.add(StoppedNode, why)
	for ; b != nil; b = b.parent {
		if b.site != nil && b.site.Tested || b.site == nil && g.testing { // to fail here would prove something
			g.stopped = true
			panic(errBound)
		}
	}
	return failBox
}

func (g *grower) clause(b *box) {
	if o := g.open[b]; o != nil {
		o.untried = slices.DeleteFunc(o.untried, func(c *machine.Clause) bool { return c == b.clause })
		g.move(o.add(ChoiceNode, strings.TrimSuffix(placeOf(b.clause)+", "+bindings(g.m, o.vars, o.names), ", ")).of(b.clause))
	}
}

func (g *grower) control(goal *machine.Goal, event machine.Event) {
	if !g.shown(g.current) {
		return
	}
	g.testing = g.testing || goal.Clause == nil && goal.Kind != machine.OrGoal && goal.Kind != machine.CutGoal
	text := func(goal *machine.Goal) string {
		t := g.instance(goal)
		return write(g.m, t, namesFor(g.m, t, g.current.inside()))
	}
	switch {
	case goal.Kind == machine.CutGoal:
		g.move(g.point.add(GoalNode, "!").at(goal))
	case goal.Kind == machine.OrGoal && event == machine.Branched:
		g.forks = append(g.forks, fork{goal, g.point, g.current, text(goal.B)})
	case goal.Kind == machine.OrGoal:
		g.forks = slices.DeleteFunc(g.forks, func(f fork) bool { return f.goal == goal && f.at == g.point })
	case goal.Kind == machine.NotGoal && event == machine.Branched:
		g.move(g.point.add(GoalNode, text(goal)).at(goal))
	case goal.Kind == machine.NotGoal && event == machine.Reverted:
		g.move(g.point.add(ChoiceNode, "so the negation holds"))
	case goal.Kind == machine.NotGoal:
		g.point.add(FailureNode, "proved, so the negation fails")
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
			o.add(PrunedNode, placeOf(c)+" is removed by a cut").of(c)
		}
		if len(o.untried) > most {
			o.add(PrunedNode, fmt.Sprintf("%d more clauses are removed by a cut", len(o.untried)-most))
		}
		if o.more {
			o.add(PrunedNode, "further answers are removed by a cut")
		}
	}
	g.forks = slices.DeleteFunc(g.forks, func(f fork) bool {
		if f.in == b {
			f.at.add(PrunedNode, "the branch "+f.text+" is removed by a cut")
		}
		return f.in == b
	})
}

// markFailures ends each branch that leads nowhere.
func (n *Node) markFailures() {
	for _, child := range n.Children {
		child.markFailures()
	}
	if len(n.Children) == 0 && (n.Kind == GoalNode || n.Kind == ChoiceNode) {
		n.add(FailureNode, "fails")
	}
}
