package machine

import (
	"fmt"

	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
)

// Kind is the shape of a Goal.
type Kind uint8

// The kinds of goal, with the parts that each has.
const (
	CallGoal   Kind = iota // Proc(Args...)
	CutGoal                // !
	AndGoal                // A, B
	OrGoal                 // A ; B
	IfGoal                 // A -> B ; C, where C may be nil
	SoftIfGoal             // A *-> B ; C, likewise
	NotGoal                // \+ A
)

// Goal is a node of a clause body, or of a goal given to call/1.
type Goal struct {
	Kind    Kind
	Last    bool // nothing in the clause follows it
	Tested  bool // it stands in a condition or a negation
	Det     bool // it is a cut that is written $, after which the clause must succeed just once
	traced  bool // a last call that error messages should still see
	atHome  bool // a call in the module where its clause was written
	A, B, C *Goal
	Term    Term // as it was written; a template, if Clause is set
	Proc    *Proc
	Args    []Term // likewise
	// HeightSlot holds the height of the choice point of a condition:
	// this goal's own, or for a cut that of the condition around it. Otherwise it is -1.
	HeightSlot int
	Clause     *Clause
	Pos        syntax.Pos

	scope        *Scope // in which Term is read
	start, after Step
	next         *Step // what follows it in the walker
}

// IsControl reports whether the machine itself runs a goal of that name and arity.
func IsControl(name term.Atom, arity int) bool { return isControl(name, arity) }

func isControl(name term.Atom, arity int) bool {
	switch name {
	case term.Comma, term.Semicolon, term.Bar, term.IfThen, term.SoftIf:
		return arity == 2
	case term.Not:
		return arity == 1
	}
	return name == term.Cut && arity == 0
}

var (
	atomCall = term.NewAtom("call")
	atomDet  = term.NewAtom("$")
)

// noCondition is the HeightSlot of a goal that neither is a condition nor cuts one.
const noCondition = -1

// maxGoalDepth bounds the nesting of control constructs, which also stops a cyclic goal.
const maxGoalDepth = min(200_000, term.MaxDepth)

// goalBuilder turns a body into Goals, and checks all of it before any of it runs.
type goalBuilder struct {
	m               *Machine
	clause          *Clause
	home            *Scope // where the clause was written
	whole           Term   // the culprit of a type error
	slots           int
	depth           int
	prefixed        bool // the goal at hand is under a Module: prefix that the clause itself has
	hasVariableGoal bool
}

// Child returns the layout of argument i, or nil if that is not known.
func Child(layout *syntax.Layout, i int) *syntax.Layout {
	if layout == nil || i >= len(layout.Args) {
		return nil
	}
	return layout.Args[i]
}

// build reads t. A cut in it goes to the condition with that height slot, or to the clause if that is noCondition.
func (b *goalBuilder) build(t Term, scope *Scope, condition int, layout *syntax.Layout) *Goal {
	b.depth++
	if b.depth > maxGoalDepth {
		reason := fmt.Sprintf("a goal is nested more than %d levels deep", maxGoalDepth)
		panic(term.ResourceError("goal_depth").Because(reason))
	}
	b.m.Poll()
	outer := b.prefixed
	if _, qualified := term.Match(t, term.Colon, 2); qualified && scope == b.home {
		b.prefixed = true
	}
	g := b.buildGoal(t, scope, condition, layout)
	b.prefixed = outer
	b.depth--
	return g
}

func (b *goalBuilder) buildGoal(t Term, scope *Scope, condition int, layout *syntax.Layout) *Goal {
	g := &Goal{Term: t, Tested: condition != noCondition, HeightSlot: noCondition, Clause: b.clause, scope: scope}
	if layout != nil {
		g.Pos = layout.Pos
	} else if b.clause != nil && b.clause.Source != nil {
		g.Pos = b.clause.Source.Pos
	}
	scope, t = scope.Strip(t)
	g.atHome = scope == b.home
	if _, isSlot := t.(term.Slot); isSlot || term.IsVar(t) {
		g.Proc, g.Args = scope.Lookup(atomCall, 1), []Term{t}
		g.atHome = g.atHome && !b.prefixed // Module:Goal is called as a whole, with Module as its context
		b.hasVariableGoal = true
		return g
	}
	name, args, callable := term.Callable(t)
	if !callable {
		panic(term.TypeError("callable", b.whole))
	}
	isDetCut := name == atomDet && len(args) == 0
	if isDetCut {
		name = term.Cut
	}
	if !isControl(name, len(args)) {
		g.Proc, g.Args = scope.Lookup(name, len(args)), args
		if b.clause != nil && scope.Origin != UserCode {
			g.Args = scope.qualifyArgs(args, g.Proc.target.goals)
		}
		return g
	}
	if b.m.InterceptControl != nil {
		if standIn := b.m.InterceptControl(scope, name, len(args)); standIn != nil {
			g.Proc, g.Args = standIn, args
			return g
		}
	}
	if name == term.Comma && g.Tested && term.Is(args[0], atomDet) { // in a condition, $ covers only the rest of that
		return b.build(term.Pair(term.Comma, term.Cut, term.New(atomDet, args[1])), scope, condition, nil)
	}
	g.Det = isDetCut && !g.Tested
	return b.control(g, name, args, condition, func(i, condition int) *Goal {
		return b.build(args[i], scope, condition, Child(layout, i))
	})
}

type partBuilder func(i, condition int) *Goal

// control completes g, which is the control construct name(args...). part builds argument i of it.
func (b *goalBuilder) control(g *Goal, name term.Atom, args []Term, condition int, part partBuilder) *Goal {
	switch name {
	case term.Cut:
		g.Kind, g.HeightSlot = CutGoal, condition
	case term.Not:
		g.Kind, g.HeightSlot = NotGoal, b.newHeightSlot()
		g.A = part(0, g.HeightSlot)
	case term.IfThen, term.SoftIf:
		g.Kind, g.HeightSlot = IfGoal, b.newHeightSlot()
		if name == term.SoftIf {
			g.Kind = SoftIfGoal
		}
		g.A, g.B = part(0, g.HeightSlot), part(1, condition)
	case term.Comma:
		g.Kind, g.A, g.B = AndGoal, part(0, condition), part(1, condition)
	default:
		left, right := part(0, condition), part(1, condition)
		_, qualified := term.Match(args[0], term.Colon, 2) // M:(If -> Then) takes no else branch
		if left.lacksElse() && !qualified {
			left.C, left.Term, left.scope = right, g.Term, g.scope
			return left
		}
		g.Kind, g.A, g.B = OrGoal, left, right
	}
	return g
}

func (g *Goal) lacksElse() bool { return (g.Kind == IfGoal || g.Kind == SoftIfGoal) && g.C == nil }

func (b *goalBuilder) newHeightSlot() int {
	b.slots++
	return b.slots - 1
}

func (c *Clause) buildBody(home, scope *Scope, written Term, layout *syntax.Layout) {
	b := goalBuilder{m: scope.m, clause: c, home: home, whole: written, slots: c.Vars}
	body := b.build(c.Body, scope, noCondition, layout)
	c.Slots, c.Goals = b.slots, body.Conjuncts()
	for i := len(c.Goals) - 1; i >= 0; i-- {
		g := c.Goals[i]
		c.start = conjunctStep(i, g, g.link(c.start))
	}
	if b.hasVariableGoal {
		c.Body = wrapVariables(c.Body)
	}
}

// wrapVariables writes each variable goal of a template as call(Goal), which is what clause/2 must give.
func wrapVariables(body Term) Term {
	if _, isSlot := body.(term.Slot); isSlot {
		return term.New(atomCall, body)
	}
	if name, args, _ := term.Callable(body); isControl(name, len(args)) {
		return term.Apply(name, mapAll(args, wrapVariables))
	}
	return body
}

// Conjuncts flattens a conjunction.
func (g *Goal) Conjuncts() []*Goal {
	var goals []*Goal
	for ; g.Kind == AndGoal; g = g.B {
		goals = append(goals, g.A.Conjuncts()...)
	}
	return append(goals, g)
}

// Each visits g and the goals inside it, left to right.
func (g *Goal) Each(visit func(*Goal)) {
	if g != nil {
		visit(g)
		g.A.Each(visit)
		g.B.Each(visit)
		g.C.Each(visit)
	}
}

// markTraced notes the last calls of a user's clause, other than plain recursion.
func (g *Goal) markTraced(owner *Proc) {
	if owner.Scope.Origin != UserCode {
		return
	}
	g.Each(func(g *Goal) {
		isLastCall := g.Kind == CallGoal && g.Last
		g.traced = isLastCall && g.Proc != owner && !g.Proc.target.Inline
	})
}

// IsUsers reports whether g stands in one of the user's clauses.
func (g *Goal) IsUsers() bool {
	return g != nil && g.Clause != nil && g.Clause.Proc.Scope.Origin == UserCode
}
