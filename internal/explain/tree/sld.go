package tree

import (
	"slices"
	"strings"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/explain/ports"
)

// resolver draws an SLD tree. The machine has no list of the remaining goals, so this is a small interpreter of its
// own for the user's clauses. It leaves each call of a library predicate to the machine, as one step.
// A test compares its answers with the machine's on random programs.
type resolver struct {
	limits
	namer
	m       *machine.Machine
	current *Node // the goal that is being called, to which an error belongs
	stopped bool
}

// resolvent is a list of goals to prove. An entry without a goal is a mark, which acts when it is reached.
type resolvent struct {
	goal *machine.Goal
	in   *frame
	mark *mark
	next *resolvent
}

// mark stands at the end of a clause's body, of a condition or of a negated goal.
type mark struct {
	reached func()   // may be nil
	refutes bool     // it ends a negated goal, so the branch fails
	cutsTo  *barrier // nil unless it commits
	reason  string   // why it commits
}

// frame is a clause in use.
type frame struct {
	slots  []term.Term
	scope  *machine.Scope
	cutsTo *barrier
	caller *pending
	tested bool // it runs inside a condition or a negation
}

// pending is a call whose proof is under way.
type pending struct {
	progress
	proc   *machine.Proc
	caller *pending
}

// barrier is a choice that a cut goes back to. Only its address matters, and so it must have a size.
type barrier struct{ _ bool }

// cut has been passed, and removes every alternative on the way back to its barrier. The zero cut removes none.
type cut struct {
	to     *barrier
	reason string
}

// or picks between c and a cut that was passed before it. The later one goes back at least as far.
func (c cut) or(earlier cut) cut {
	if c.to != nil {
		return c
	}
	return earlier
}

// past returns what is left of c once the search is back at these barriers.
func (c cut) past(barriers ...*barrier) cut {
	if slices.Contains(barriers, c.to) {
		return cut{}
	}
	return c
}

// SLD returns the SLD tree of goal, and binds nothing. If an error ends the search, the tree goes as far as that.
func SLD(m *machine.Machine, goal term.Term) (root *Node, err error) {
	root = &Node{Kind: Choice}
	r := &resolver{m: m, limits: newLimits(m, goal), namer: newNamer(m, goal), current: root}
	m.Try(func() bool {
		err = m.Protect(m.Context(), func() {
			goals, _ := r.pushTerm(goal, frame{scope: m.User}, nil)
			r.solve(goals, root, 1)
		})
		return true
	})
	if err != nil && !r.stopped {
		r.current.Add(Stopped, stoppedBy(m, err))
	}
	root.markFailures()
	return root, unlessBound(err)
}

func (r *resolver) stop() {
	r.stopped = true
	panic(ports.ErrBound)
}

// undoing runs f, and takes back its bindings.
func (r *resolver) undoing(f func()) {
	r.m.Try(func() bool {
		f()
		return true
	})
}

func push(goals []*machine.Goal, in *frame, next *resolvent) *resolvent {
	for _, g := range slices.Backward(goals) {
		next = &resolvent{goal: g, in: in, next: next}
	}
	return next
}

// pushTerm puts a goal that is given as a term before next. A cut in it goes back only to own.
func (r *resolver) pushTerm(goal term.Term, in frame, next *resolvent) (goals *resolvent, own *barrier) {
	term.MustCallable(r.m.Unqualified(goal))
	var vars []term.Term
	for _, v := range term.Variables(goal) {
		vars = append(vars, v)
	}
	args := []term.Term{term.List(vars...)}
	c := in.scope.NewClause(term.Pair(term.Neck, term.Make("goal", args...), goal), "", nil)
	in.slots, _ = r.m.Match(c, args)
	in.cutsTo = new(barrier)
	return push(c.Goals, &in, next), in.cutsTo
}

// solve draws the tree of goals under an edge. It returns the cut that has been passed and is still to act.
func (r *resolver) solve(goals *resolvent, edge *Node, depth int) cut {
	if goals != nil && goals.mark != nil {
		return r.pass(goals.mark, goals.next, edge, depth)
	}
	if !r.hasRoom() {
		edge.Add(Stopped, tooManySteps)
		r.stop()
	}
	if goals == nil {
		edge.Add(Success, r.success(r.unifier(r.query)))
		return cut{}
	}
	g := goals.goal
	node := edge.Add(Goal, r.resolventText(goals)).At(g)
	r.current = node
	switch g.Kind {
	case machine.CallGoal:
		return r.call(goals, node, depth)
	case machine.CutGoal:
		return r.solve(goals.next, node, depth).or(cut{goals.in.cutsTo, reasonOf(g)})
	case machine.OrGoal:
		return r.disjunction(goals, node, depth)
	case machine.NotGoal:
		return r.negation(goals, node, depth)
	}
	return r.condition(goals, node, depth)
}

func (r *resolver) pass(k *mark, next *resolvent, edge *Node, depth int) cut {
	if k.reached != nil {
		k.reached()
	}
	commit := cut{k.cutsTo, k.reason}
	if k.refutes {
		edge.Add(Failure, negationFails)
		return commit
	}
	return r.solve(next, edge, depth).or(commit)
}

// branch draws one alternative of node.
func (r *resolver) branch(goals *resolvent, node *Node, label string, depth int) (c cut) {
	r.undoing(func() { c = r.solve(goals, node.Add(Choice, label), depth) })
	return c
}

func (r *resolver) disjunction(goals *resolvent, node *Node, depth int) cut {
	g, in := goals.goal, goals.in
	c := r.branch(push(g.A.Conjuncts(), in, goals.next), node, "left branch", depth)
	if c.to != nil {
		node.Add(Pruned, "the right branch is "+c.reason)
		return c
	}
	return r.branch(push(g.B.Conjuncts(), in, goals.next), node, "right branch", depth)
}

// testing returns the frame for a condition or a negated goal, in which a cut is local.
func (f frame) testing() *frame {
	f.cutsTo, f.tested = new(barrier), true
	return &f
}

func (r *resolver) negation(goals *resolvent, node *Node, depth int) cut {
	proved := false
	end := &mark{reached: func() { proved = true }, refutes: true, cutsTo: new(barrier), reason: byNegation}
	negated := push(goals.goal.A.Conjuncts(), goals.in.testing(), &resolvent{mark: end})
	r.branch(negated, node, "try to prove it", depth)
	if proved {
		return cut{}
	}
	return r.branch(goals.next, node, negationHolds, depth)
}

// condition draws If -> Then ; Else, and the same with *->.
func (r *resolver) condition(goals *resolvent, node *Node, depth int) cut {
	g, in := goals.goal, goals.in
	held := false
	end := &mark{reached: func() { held = true }, reason: byCondition}
	if g.Kind == machine.IfGoal {
		end.cutsTo = new(barrier)
	}
	test := in.testing()
	then := &resolvent{mark: end, next: push(g.B.Conjuncts(), in, goals.next)}
	c := r.branch(push(g.A.Conjuncts(), test, then), node, "if", depth)
	switch {
	case g.C == nil:
	case held:
		node.Add(Pruned, elseNotTried)
	default:
		return r.branch(push(g.C.Conjuncts(), in, goals.next), node, "else", depth)
	}
	return c.past(end.cutsTo, test.cutsTo)
}

func (r *resolver) call(goals *resolvent, node *Node, depth int) cut {
	p, in := goals.goal.Proc.Target(), goals.in
	goal := r.m.Instantiate(goals.goal.Term, in.slots)
	_, args, _ := term.Callable(r.m.Unqualified(goal))
	if p.Visible() && !p.Tabled {
		return r.resolve(p, args, goals, node, depth)
	}
	if inner := r.unwrap(p, goal, args); inner != nil {
		next, own := r.pushTerm(inner, *in, goals.next)
		return r.solve(next, node, depth).past(own)
	}
	var c cut
	vars := term.Variables(goal)
	trial := ports.Trial{M: r.m, Meter: &r.meter}
	err := trial.Solve(term.Pair(term.Colon, in.scope, goal), func() bool {
		c = r.solve(goals.next, node.Add(Choice, braced(r.unifier(vars))), depth)
		r.current = node
		return c.to == nil
	})
	if err != nil {
		panic(err)
	}
	return c
}

// unwrap returns the goal that call/N or phrase/2,3 stands for, or nil. They are no step of their own in a textbook.
func (r *resolver) unwrap(p *machine.Proc, goal term.Term, args []term.Term) term.Term {
	if term.IsVar(goal) || p.Visible() {
		return nil
	}
	if name, _, _ := term.Callable(r.m.Unqualified(goal)); name != p.Name { // it is written as a variable
		return goal
	}
	if len(args) == 0 {
		return nil
	}
	name, given, ok := term.Callable(args[0])
	if !ok || name == term.Colon {
		return nil
	}
	switch p.Name.String() {
	case "call":
		return term.Apply(name, slices.Concat(given, args[1:]))
	case "phrase":
		lists := append(slices.Clone(args[1:]), term.Nil)
		lists = lists[:2] // phrase/2 leaves [], and phrase/3 says what it leaves
		if r.m.User.Lookup(name, len(given)+2).Target().Visible() {
			return term.Apply(name, slices.Concat(given, lists))
		}
	}
	return nil
}

// resolve draws an edge for each clause whose head matches the call.
func (r *resolver) resolve(p *machine.Proc, args []term.Term, goals *resolvent, node *Node, depth int) (c cut) {
	goal := term.Apply(p.Name, args)
	self := &pending{progress: r.begin(goal), proc: p, caller: goals.in.caller}
	if above := self.repeated(); above != nil && r.endsBranch(&self.progress, &above.progress) {
		node.Add(Stopped, endlessLoop)
		if goals.in.tested { // to fail here would prove something
			r.stop()
		}
		return cut{}
	}
	own := new(barrier)
	exit := &resolvent{mark: &mark{reached: func() { self.answers++ }}, next: goals.next}
	clauses := ports.MatchingClauses(r.m, p, args)
	for i, clause := range clauses {
		in := &frame{slots: make([]term.Term, clause.Slots), scope: p.Scope, cutsTo: own, caller: self}
		in.tested = goals.in.tested
		r.undoing(func() {
			if edge := r.unifyHead(clause, in, goal, node, depth); edge != nil {
				c = r.solve(push(clause.Goals, in, exit), edge, depth+1)
			}
		})
		if c.to != nil {
			node.addUntried(clauses[i+1:], c.reason)
			return c.past(own)
		}
	}
	if p.Matching() { // a => rule that is chosen commits, so none has been
		r.current = node
		panic(term.ExistenceError("matching_rule", p.InModule(goal)).In(p.Name, p.Arity))
	}
	return cut{}
}

// repeated returns the nearest caller that is the same call, or nil.
func (p *pending) repeated() *pending {
	for above := p.caller; above != nil; above = above.caller {
		if above.proc == p.proc && ports.SameShape(above.called.Goal, p.called.Goal) {
			return above
		}
	}
	return nil
}

// unifyHead adds the edge for a clause, and returns it. It returns nil if a constraint refuses the head.
func (r *resolver) unifyHead(c *machine.Clause, in *frame, goal term.Term, node *Node, depth int) *Node {
	r.current = node
	r.renameApart(c, in.slots, depth)
	head := r.m.Instantiate(c.Head, in.slots)
	vars := append(term.Variables(head), term.Variables(goal)...)
	if !r.m.Unify(head, goal) || !r.m.Wake() {
		return nil
	}
	label := ports.PlaceOf(c) + " " + braced(r.unifier(vars))
	return node.Add(Choice, strings.TrimSpace(label)).Of(c)
}
