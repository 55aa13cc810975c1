package machine

import (
	"slices"

	"chessprolog/internal/engine/term"
)

// The walker runs control constructs, which ichiban gets wrong or recompiles on
// each call. It works on a frame in which every variable has its slot.

// link ties the steps of g together and returns the first. next follows g; nil means that the clause ends.
func (g *Goal) link(next *Step) *Step {
	g.Last = next == nil
	if g.Last {
		next = exitStep
	}
	branch := func(b *Goal) *Step {
		switch {
		case b == nil:
			return failStep
		case g.Last:
			return b.link(nil)
		}
		return b.link(next)
	}
	g.start.Goal, g.next = g, next
	switch g.Kind {
	case CallGoal:
		g.start.Run = runCall
		g.after = Step{Run: runNext, Goal: g, Next: next}
		if g.Last {
			g.after.Run = runExit
		}
	case CutGoal:
		g.start.Run, g.start.Next = runCut, next
	case AndGoal:
		g.start.Run, g.start.Next = runNext, g.A.link(branch(g.B))
	case OrGoal:
		g.after = Step{Run: runAlternative, Goal: g, Next: branch(g.B)}
		g.start.Run, g.start.Next = runBranch, branch(g.A)
	case IfGoal, SoftIfGoal:
		g.after = Step{Run: runAlternative, Goal: g, Next: branch(g.C)}
		commit := &Step{Run: runCommit, Goal: g, Next: branch(g.B)}
		g.start.Run, g.start.Next = runBranch, g.A.link(commit)
	case NotGoal:
		g.after = Step{Run: runAlternative, Goal: g, Next: next}
		commit := &Step{Run: runCommit, Goal: g, Next: failStep}
		g.start.Run, g.start.Next = runBranch, g.A.link(commit)
	}
	return &g.start
}

var failStep = &Step{Run: func(m *Machine, _ *Step) *Step { return m.Fail() }}

func runNext(_ *Machine, s *Step) *Step { return s.Next }

func runCall(m *Machine, s *Step) *Step {
	g := s.Goal
	if g.Clause == nil {
		copy(m.Args[:], g.Args)
		return m.invoke(g)
	}
	for i, arg := range g.Args {
		m.Args[uint8(i)] = m.Instantiate(arg, m.Frame.Slots)
	}
	return m.invoke(g)
}

// invoke calls g, whose arguments are in Args.
func (m *Machine) invoke(g *Goal) *Step {
	if g.Last && m.debugger == nil {
		m.PopFrame()
		return m.LastCall(g)
	}
	if g.Last {
		m.Frame.lastCalls = 0
	}
	m.Goal, m.Continuation = g, &g.after
	return m.Call(g.Proc)
}

func (m *Machine) heightOf(g *Goal) int { return int(m.Frame.Slots[g.HeightSlot].(term.Int)) }

func runCut(m *Machine, s *Step) *Step {
	g := s.Goal
	if g.HeightSlot == noCondition {
		m.Cut(int(m.Frame.Base))
	} else {
		m.Cut(m.heightOf(g) + 1)
	}
	m.notify(g, Committed)
	if g.Det {
		m.ExpectDetRest(g.Culprit(), true)
	}
	return s.Next
}

func runBranch(m *Machine, s *Step) *Step {
	if g := s.Goal; g.HeightSlot != noCondition {
		m.Frame.Slots[g.HeightSlot] = term.Int(len(m.choices))
	}
	m.notify(s.Goal, Branched)
	m.PushChoice(&s.Goal.after)
	return s.Next
}

func runAlternative(m *Machine, s *Step) *Step {
	m.PopChoice()
	m.notify(s.Goal, Reverted)
	return s.Next
}

func runCommit(m *Machine, s *Step) *Step {
	if s.Goal.Kind == SoftIfGoal {
		m.Disable(m.heightOf(s.Goal))
	} else {
		m.Cut(m.heightOf(s.Goal))
	}
	m.notify(s.Goal, Committed)
	return s.Next
}

// CallTerm calls goal with extra arguments added, as call/N does.
func (m *Machine) CallTerm(goal Term, extra ...Term) *Step {
	if m.Woken() {
		return m.wakeBefore(goal, slices.Clone(extra))
	}
	scope, goal := m.User.Strip(goal)
	name, args := term.MustCallable(goal)
	arity := len(args) + len(extra)
	isQualified := name == term.Colon && arity == 2
	if isQualified || isControl(name, arity) {
		if len(extra) > 0 {
			goal = term.Apply(name, slices.Concat(args, extra))
		}
		return m.walk(scope, goal)
	}
	m.callee = scope.Lookup(name, arity)
	copy(m.Args[len(args):], extra) // first, since extra may be part of Args
	copy(m.Args[:], args)
	return callStep
}

// callStep keeps call(call(...)) off the Go stack.
var callStep = &Step{Run: func(m *Machine, _ *Step) *Step { return m.Call(m.callee) }}

// walk runs a control construct that is given to call/1.
func (m *Machine) walk(scope *Scope, goal Term) *Step {
	if parts, ok := term.Match(m.Unqualified(goal), term.Colon, 2); ok {
		panic(term.TypeError("module", term.Deref(parts[0])))
	}
	b := goalBuilder{m: m, whole: goal}
	start := b.build(goal, scope, noCondition, nil).link(nil)
	m.PushFrame(b.slots, len(m.choices))
	return start
}

// begin starts the body of c, whose head has matched. slots are as Match returns them.
func (m *Machine) begin(c *Clause, slots []Term) *Step {
	next := m.Continuation
	if c.Goals != nil {
		m.pushWalkerFrame(c, slots, m.Base)
		next = c.start
	}
	if m.debugger != nil && c.Proc.Visible() {
		m.debugger.Clause(c, slots)
	}
	return next
}

// pushWalkerFrame pushes a frame for c, and gives the variables that have no value yet a fresh one.
func (m *Machine) pushWalkerFrame(c *Clause, slots []Term, base int) {
	for i, value := range slots[:c.Vars] {
		if value == nil {
			slots[i] = m.NewVar()
		}
	}
	// It is not on the frameStack, since a debugger may keep its slots.
	m.Frame = &Frame{
		Parent: m.Frame, Return: m.Continuation,
		Slots: slots, Base: int32(base), above: m.framesInUse(),
	}
	m.Continuation = nil
}
