package tree

import (
	"slices"
	"strings"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/explain/ports"
)

// search listens to a run, and builds its tree. A library predicate is one step, whatever it calls.
type search struct {
	limits
	m        *machine.Machine
	watcher  *ports.Watcher
	ancestry ports.Ancestry
	point    *Node // where the next goal goes; backtracking restores it
	calls    map[*ports.Box]*call
	closed   []*call // since the last event; if the next is a commit, that is what has closed them
	forks    []fork
	stopped  bool
	testing  bool // the query has a condition or a negation
}

// call is a goal in the tree.
type call struct {
	*Node
	progress
	vars       []*term.Var
	names      ports.Names
	untried    []*machine.Clause // whose heads match
	hasChoices bool              // a builtin may have more answers
}

// fork is a disjunction or an if-then-else whose second branch has not been tried.
type fork struct {
	goal   *machine.Goal
	at     *Node
	height int // of its choice point
	second string
}

// Search returns the search for all the answers of goal, and binds nothing.
// If an error ends the search, the tree goes as far as that.
func Search(m *machine.Machine, goal term.Term) (root *Node, err error) {
	root = &Node{Kind: Choice}
	s := &search{m: m, limits: newLimits(m, goal), point: root, calls: map[*ports.Box]*call{}}
	s.watcher = ports.NewWatcher(m, s)
	s.watcher.Meter = &s.meter
	vars, names := term.Variables(goal), ports.NamesFor(m, goal, nil)
	m.Try(func() bool {
		err = s.watcher.Observe(goal, func() bool {
			s.point.Add(Success, s.success(bindings(m, vars, names)))
			if !s.hasRoom() {
				s.stop(s.point, tooManySteps)
			}
			return !s.stopped
		})
		return true
	})
	if err != nil && !s.stopped {
		s.stop(latest(root), stoppedBy(m, err))
	}
	root.markFailures()
	return root, unlessBound(err)
}

// latest returns the node under n at which the search last stood.
func latest(n *Node) *Node {
	for _, child := range slices.Backward(n.Children) {
		if child.Kind == Goal || child.Kind == Choice {
			return latest(child)
		}
		if child.Kind != Pruned {
			break
		}
	}
	return n
}

// bindings lists those of vars that now have a value.
func bindings(m *machine.Machine, vars []*term.Var, names ports.Names) string {
	namesNow := ports.Names{}
	for _, v := range vars {
		if free, ok := term.Deref(v).(*term.Var); ok {
			namesNow[free] = names[v]
		}
	}
	var parts []string
	for _, v := range vars {
		name := names[v]
		if name == "" || name[0] == '_' || term.IsVar(v) {
			continue
		}
		for _, inner := range term.Variables(v) {
			if namesNow[inner] == "" {
				namesNow[inner] = "_"
			}
		}
		parts = append(parts, name+" = "+ports.WriteWithin(m, v, namesNow, ports.Operand))
	}
	return strings.Join(parts, ", ")
}

func (s *search) stop(at *Node, why string) {
	at.Add(Stopped, why)
	s.stopped = true
}

// count counts a node, and ends the run if there is no room for it.
func (s *search) count() {
	if !s.hasRoom() {
		s.stop(s.point, tooManySteps)
		panic(ports.ErrBound)
	}
}

// showsInside reports whether the goals inside b belong in the tree. A nil b is the query.
func (s *search) showsInside(b *ports.Box) bool {
	return b == nil || (b.Proc.Visible() && s.calls[b] != nil)
}

func (s *search) moveTo(n *Node) { ports.Set(s.m, &s.point, n) }

// Port implements ports.Listener.
func (s *search) Port(p ports.Port, b *ports.Box) ports.Action {
	s.closed = nil
	if p == ports.Call && s.showsInside(b.Parent) {
		return s.enter(b)
	}
	c := s.calls[b]
	switch {
	case c == nil:
	case p == ports.Fail:
		c.untried, c.hasChoices = nil, false
	case p == ports.Exit && b.Proc.Visible():
		c.answers++
	case p == ports.Exit:
		c.hasChoices = b.HasChoices(s.m)
		s.moveTo(c.Add(Choice, bindings(s.m, c.vars, c.names)))
		if len(c.Children) > 1 {
			s.count()
		}
	}
	return ports.GoOn
}

// enter adds a call to the tree. It fails one that is a loop, so that the other branches can be drawn.
func (s *search) enter(b *ports.Box) ports.Action {
	s.count()
	c := &call{progress: s.begin(b.Goal), vars: term.Variables(b.Goal), names: ports.NamesFor(s.m, b.Goal, b)}
	c.Node = s.point.Add(Goal, ports.WriteCall(s.m, b.Proc, b.Goal, c.names)).At(b.Site)
	s.calls[b] = c
	s.moveTo(c.Node)

	b.Called = c.called
	caller := s.ancestry.Enter(b)
	if caller != nil && s.endsBranch(&c.progress, &s.calls[caller].progress) {
		c.Add(Stopped, endlessLoop)
		if s.isTested(b) { // to fail here would prove something
			s.stopped = true
			panic(ports.ErrBound)
		}
		return ports.FailBox
	}
	if b.Proc.Visible() && !b.Proc.Tabled {
		c.untried = ports.MatchingClauses(s.m, b.Proc, b.Args())
	}
	return ports.GoOn
}

// isTested reports whether b, or one of its callers, stands in a condition or a negation.
func (s *search) isTested(b *ports.Box) bool {
	for ; b != nil; b = b.Parent {
		tested := s.testing
		if b.Site != nil {
			tested = b.Site.Tested
		}
		if tested {
			return true
		}
	}
	return false
}

// Matched implements ports.Listener.
func (s *search) Matched(b *ports.Box) {
	c := s.calls[b]
	if c == nil {
		return
	}
	c.untried = c.untried[slices.Index(c.untried, b.Clause)+1:]
	label := ports.PlaceOf(b.Clause)
	if bound := bindings(s.m, c.vars, c.names); bound != "" {
		label += ", " + bound
	}
	s.moveTo(c.Add(Choice, label).Of(b.Clause))
}

// Closed implements ports.Listener. The machine cuts first, and only then says which goal has committed.
func (s *search) Closed(b *ports.Box) {
	if c := s.calls[b]; c != nil {
		s.closed = append(s.closed, c)
	}
}

// Control implements ports.Listener.
func (s *search) Control(g *machine.Goal, event machine.Event) {
	if !s.showsInside(s.watcher.Current()) {
		return
	}
	switch event {
	case machine.Branched:
		s.branch(g)
	case machine.Reverted:
		s.revert(g)
	case machine.Committed:
		s.commit(g)
	}
}

func (s *search) text(g *machine.Goal) string {
	goal := s.watcher.Instance(g)
	return ports.Write(s.m, goal, ports.NamesFor(s.m, goal, s.watcher.Current().Inside()))
}

func (s *search) branch(g *machine.Goal) {
	if g.Clause == nil && g.Kind != machine.OrGoal {
		s.testing = true
	}
	switch {
	case g.Kind == machine.NotGoal:
		s.moveTo(s.point.Add(Goal, s.text(g)).At(g))
	case g.Kind == machine.OrGoal:
		s.forks = append(s.forks, fork{g, s.point, s.m.Height(), s.text(g.B)})
	case g.C != nil:
		s.forks = append(s.forks, fork{g, s.point, s.m.Height(), s.text(g.C)})
	}
}

func (s *search) revert(g *machine.Goal) {
	s.forks = slices.DeleteFunc(s.forks, func(f fork) bool { return f.height >= s.m.Height() })
	if g.Kind == machine.NotGoal {
		s.moveTo(s.point.Add(Choice, negationHolds))
	}
}

// commit shows what the cut, the condition or the negation g has left untried.
func (s *search) commit(g *machine.Goal) {
	switch {
	case g.Kind == machine.NotGoal:
		s.point.Add(Failure, negationFails)
	case g.Kind == machine.CutGoal:
		s.moveTo(s.point.Add(Goal, "!").At(g))
	default: // what follows needs a node of its own, beside those that are left untried
		s.moveTo(s.point.Add(Choice, ""))
	}
	reason := reasonOf(g)
	for _, c := range s.closed {
		c.addUntried(c.untried, reason)
		if c.hasChoices {
			c.Add(Pruned, "further answers are "+reason)
		}
	}
	s.closed = nil
	if g.Kind == machine.CutGoal {
		s.cutClauses(g, reason)
	}
	s.cutForks(g, reason)
}

// cutClauses shows the clauses below the one that has the cut g, unless the cut is local to a condition.
func (s *search) cutClauses(g *machine.Goal, reason string) {
	b := s.watcher.Current()
	if c := s.calls[b]; c != nil && g.Clause == b.Clause && g.HeightSlot < 0 {
		c.addUntried(c.untried, reason)
		c.untried = nil
	}
}

// cutForks shows the second branches that have lost their choice points, innermost first.
func (s *search) cutForks(g *machine.Goal, reason string) {
	for i, f := range slices.Backward(s.forks) {
		isOwn := f.goal == g && f.height == s.heightOf(g)
		switch {
		case isOwn:
			f.at.Add(Pruned, "the else branch "+f.second+" is not tried")
		case f.height >= s.m.Height():
			f.at.Add(Pruned, "the branch "+f.second+" is "+reason)
		default:
			continue
		}
		s.forks = slices.Delete(s.forks, i, i+1)
	}
}

// heightOf returns the height of the choice point of the condition g, in the present frame.
func (s *search) heightOf(g *machine.Goal) int { return int(s.m.Frame.Slots[g.HeightSlot].(term.Int)) }
