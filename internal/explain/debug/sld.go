package debug

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/text"
)

// resolver draws an SLD tree. The machine has no list of the remaining goals, so this is a small interpreter of its own
// for the user's clauses. It leaves each call of a library predicate to the machine, as one step.
type resolver struct {
	m *machine.Machine
	pruner
	query  []*term.Var
	names  names
	blanks int // how many variables have got a number for a name
	nodes  int
}

// resolvent is a list of goals to prove. An entry without a goal is a mark, which acts when it is reached.
type resolvent struct {
	goal   *machine.Goal
	in     *activation
	mark   func() (goOn bool)
	cutsTo *barrier // of a mark that commits
	next   *resolvent
}

// activation is a clause in use.
type activation struct {
	slots  []term.Term
	scope  *machine.Scope
	cut    *barrier
	caller *pending
	tested bool
}

// pending is a call whose proof is under way.
type pending struct {
	record
	proc   *machine.Proc
	called *snapshot
	round  int
	caller *pending
}

// barrier is a choice that a cut goes back to.
type barrier struct{ _ bool }

// SLDTree returns the SLD tree of goal. It binds nothing, and raises errors as a builtin does.
func SLDTree(m *machine.Machine, goal term.Term) *Node {
	r := &resolver{m: m, pruner: newPruner(m, goal), query: term.Variables(goal), names: names{}}
	for v, name := range namesFor(m, goal, nil) {
		if name != "_" {
			r.names[v] = name
		}
	}
	root := &Node{Kind: ChoiceNode}
	func() {
		defer func() {
			if cause := recover(); cause != nil && cause != errBound {
				panic(cause)
			}
		}()
		m.Try(func() bool { return r.solve(r.meta(goal, activation{scope: m.User}, nil), root, 1) != nil })
	}()
	root.markFailures()
	return root
}

// meta puts a goal that is given as a term before next. A cut in it is its own.
func (r *resolver) meta(goal term.Term, in activation, next *resolvent) *resolvent {
	if term.MustCallable(r.m.Unqualified(goal)); term.Is(r.m.Unqualified(goal), term.True) {
		return next
	}
	head := term.Make("goal", term.List(variablesOf(goal)...))
	c := in.scope.NewClause(term.Pair(term.Neck, head, goal), "", nil)
	in.slots, _ = r.m.Match(c, head.(*term.Struct).Args)
	in.cut = new(barrier)
	return push(c.Goals, &in, next)
}

func variablesOf(t term.Term) (vars []term.Term) {
	for _, v := range term.Variables(t) {
		vars = append(vars, v)
	}
	return vars
}

func push(goals []*machine.Goal, in *activation, next *resolvent) *resolvent {
	for _, g := range slices.Backward(goals) {
		next = &resolvent{goal: g, in: in, next: next}
	}
	return next
}

// solve draws the tree of goals under an edge. It returns the barrier of a cut that has been passed and is still to act, or nil.
func (r *resolver) solve(goals *resolvent, edge *Node, depth int) *barrier {
	if goals != nil && goals.goal == nil {
		if goals.mark != nil && !goals.mark() {
			edge.add(FailureNode, "proved, so the negation fails")
			return goals.cutsTo
		}
		return outermost(r.solve(goals.next, edge, depth), goals.cutsTo)
	}
	if r.nodes++; r.nodes >= maxNodes {
		edge.add(StoppedNode, tooManySteps)
		panic(errBound)
	}
	if goals == nil {
		edge.add(SuccessNode, r.success(r.unifier(r.query)))
		return nil
	}
	g, in := goals.goal, goals.in
	node := edge.add(GoalNode, r.text(goals)).at(g)
	switch g.Kind {
	case machine.CutGoal:
		return outermost(r.solve(goals.next, node, depth), in.cut)
	case machine.CallGoal:
		return r.call(r.m.Instantiate(g.Term, in.slots), goals, node, depth)
	}
	return r.branch(goals, node, depth)
}

// outermost picks between a cut and one that was passed after it, which goes back at least as far.
func outermost(later, earlier *barrier) *barrier {
	if later != nil {
		return later
	}
	return earlier
}

// branch draws a disjunction, a condition or a negation.
func (r *resolver) branch(goals *resolvent, node *Node, depth int) (cut *barrier) {
	g, in, own := goals.goal, goals.in, new(barrier)
	condition := *in
	condition.cut, condition.tested = new(barrier), true
	first, second, labels, held := push(g.A.Conjuncts(), in, goals.next), g.B, [2]string{"left branch", "right branch"}, false
	switch g.Kind {
	case machine.NotGoal:
		first = push(g.A.Conjuncts(), &condition, &resolvent{mark: func() bool { return false }, cutsTo: own})
		labels = [2]string{"try to prove it", "so the negation holds"}
	case machine.IfGoal, machine.SoftIfGoal:
		then := &resolvent{mark: func() bool { held = true; return true }, next: push(g.B.Conjuncts(), in, goals.next)}
		if g.Kind == machine.IfGoal {
			then.cutsTo = own
		}
		first, second, labels = push(g.A.Conjuncts(), &condition, then), g.C, [2]string{"if", "else"}
	}
	r.m.Try(func() bool {
		cut = r.solve(first, node.add(ChoiceNode, labels[0]), depth)
		return true
	})
	switch {
	case second == nil && g.Kind != machine.NotGoal, cut == own && g.Kind == machine.NotGoal:
	case held:
		node.add(PrunedNode, "else is not tried")
	case cut != nil && cut != condition.cut:
		node.add(PrunedNode, "the right branch is removed by a cut")
	case second == nil:
		return r.solve(goals.next, node.add(ChoiceNode, labels[1]), depth)
	default:
		return r.solve(push(second.Conjuncts(), in, goals.next), node.add(ChoiceNode, labels[1]), depth)
	}
	if cut == own || cut == condition.cut {
		return nil
	}
	return cut
}

func (r *resolver) call(goal term.Term, goals *resolvent, node *Node, depth int) *barrier {
	p, in := goals.goal.Proc.Target(), goals.in
	_, args, _ := term.Callable(r.m.Unqualified(goal))
	if inner := r.unwrap(p, goal, args); inner != nil {
		next := r.meta(inner, *in, goals.next)
		cut := r.solve(next, node, depth)
		if next != goals.next && cut == next.in.cut {
			return nil
		}
		return cut
	}
	if p.Visible() && !p.Tabled {
		return r.resolve(p, args, goals, node, depth)
	}
	var cut *barrier
	vars := term.Variables(goal)
	t := &trial{m: r.m, meter: r.meter}
	err := solveUnder(r.m, t, term.Pair(term.Colon, in.scope, goal), func() bool {
		r.meter = t.meter
		cut = r.solve(goals.next, node.add(ChoiceNode, braced(r.unifier(vars))), depth)
		t.meter = r.meter
		return cut == nil
	})
	if r.meter = t.meter; errors.Is(err, errBound) {
		node.add(StoppedNode, tooManyCalls)
	}
	if err != nil {
		panic(err)
	}
	return cut
}

// unwrap returns the goal that call/N or phrase/2,3 stands for, or nil.
func (r *resolver) unwrap(p *machine.Proc, goal term.Term, args []term.Term) term.Term {
	if term.IsVar(goal) || p.Visible() {
		return nil
	}
	if name, _, _ := term.Callable(r.m.Unqualified(goal)); name != p.Name { // it is written as a variable
		return goal
	}
	if !listed("|call|phrase|", p.Name.String()) {
		return nil
	}
	name, given, ok := term.Callable(args[0])
	extra := args[1:]
	if p.Name.String() == "phrase" {
		extra = append(slices.Clone(extra), term.Nil)[:2]
		ok = ok && r.m.User.Lookup(name, len(given)+2).Target().Visible()
	}
	if !ok || name == term.Colon {
		return nil
	}
	return term.Apply(name, slices.Concat(given, extra))
}

// resolve draws an edge for each clause whose head unifies with the call.
func (r *resolver) resolve(p *machine.Proc, args []term.Term, goals *resolvent, node *Node, depth int) (cut *barrier) {
	const room, mostPruned = 200, 5
	goal := term.Apply(p.Name, args)
	self := &pending{record: record{acted: r.acted}, proc: p, called: snap(goal, room), caller: goals.in.caller}
	for above := self.caller; above != nil && self.round == 0; above = above.caller {
		if above.proc != p || !sameShape(above.called.goal, self.called.goal) {
			continue
		}
		self.round = above.round + 1
		if why := r.ends(self.called, above.called, &above.record, self.round); why != "" {
			if node.add(StoppedNode, why); goals.in.tested { // to fail here would prove something
				panic(errBound)
			}
			return nil
		}
	}
	own, pruned := new(barrier), 0
	exit := &resolvent{mark: func() bool { self.answers++; return true }, next: goals.next}
	for _, c := range matching(r.m, p, args) {
		switch {
		case cut == nil:
			in := &activation{slots: make([]term.Term, c.Slots), scope: p.Scope, cut: own, caller: self, tested: goals.in.tested}
			r.m.Try(func() bool {
				head, vars := r.renameApart(c, in.slots, depth), term.Variables(goal)
				if vars = append(term.Variables(head), vars...); r.m.Unify(head, goal) && r.m.Wake() {
					edge := node.add(ChoiceNode, strings.TrimSpace(placeOf(c)+" "+braced(r.unifier(vars)))).of(c)
					cut = r.solve(push(c.Goals, in, exit), edge, depth+1)
				}
				return true
			})
		case pruned < mostPruned:
			pruned++
			node.add(PrunedNode, placeOf(c)+" is removed by a cut").of(c)
		}
	}
	if cut == own {
		return nil
	}
	return cut
}

// renameApart gives c fresh variables, numbered by the depth of the step, and returns its head.
func (r *resolver) renameApart(c *machine.Clause, slots []term.Term, depth int) term.Term {
	taken := func(name string) bool {
		return slices.ContainsFunc(r.query, func(v *term.Var) bool { return r.names[v] == name })
	}
	for i := range c.Vars {
		v, name := r.m.NewVar(), c.Name(term.Slot(i))
		if slots[i] = v; name == "" {
			continue
		}
		if unicode.IsDigit(rune(name[len(name)-1])) {
			name += "_"
		}
		for taken(name + strconv.Itoa(depth)) {
			name += "_"
		}
		r.names[v] = name + strconv.Itoa(depth)
	}
	return r.m.Instantiate(c.Head, slots)
}

// write names any variable that has no name yet.
func (r *resolver) write(t term.Term, priority int) string {
	for _, v := range term.Variables(t) {
		if r.names[v] == "" {
			r.blanks++
			r.names[v] = "_" + strconv.Itoa(r.blanks)
		}
	}
	const longest = 500
	return text.Clip(writeWithin(r.m, t, r.names, priority), longest)
}

func (r *resolver) text(goals *resolvent) string {
	const most = 30
	var parts []string
	for ; goals != nil && len(parts) < most; goals = goals.next {
		if goals.goal != nil {
			parts = append(parts, r.write(r.m.Instantiate(goals.goal.Term, goals.in.slots), argument))
		}
	}
	if goals != nil {
		parts = append(parts, "...")
	}
	return "← " + strings.Join(parts, ", ")
}

// unifier lists those of vars that have a name and have just been bound.
func (r *resolver) unifier(vars []*term.Var) string {
	var parts []string
	for _, v := range vars {
		const most = 30
		if name := r.names[v]; name != "" && term.Deref(v) != v && len(parts) < most {
			parts = append(parts, name+" = "+r.write(v, operand))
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
