package compile

import (
	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

// runsInLine reports whether g can run in line: it calls no predicate, and leaves no choice point.
func (c *compiler) runsInLine(g *machine.Goal) bool {
	switch g.Kind {
	case machine.CallGoal:
		return g.Proc.Target().Inline || c.inlineArgs[g]
	case machine.AndGoal:
		return c.runsInLine(g.A) && c.runsInLine(g.B)
	case machine.NotGoal:
		return c.decidable(g.A)
	}
	return false
}

// decidable reports whether the condition g can run in line, with no choice point.
func (c *compiler) decidable(g *machine.Goal) bool {
	return (g.Kind == machine.CallGoal && c.runsInLine(g)) || c.repeatable(g, true)
}

// repeatable reports whether g can run in line, be undone, and run again.
// With committed, only its first answer is wanted.
func (c *compiler) repeatable(g *machine.Goal, committed bool) bool {
	switch g.Kind {
	case machine.CallGoal:
		return c.runsInLine(g) && g.Proc.Target().Traits.Has(machine.Repeatable)
	case machine.AndGoal:
		return c.repeatable(g.A, false) && c.repeatable(g.B, committed)
	case machine.OrGoal:
		return committed && c.repeatable(g.A, true) && c.repeatable(g.B, true)
	case machine.NotGoal:
		return c.repeatable(g.A, true)
	}
	return false
}

// keepsRegisters reports whether g, which may be nil, neither calls a predicate nor leaves a choice point.
func (c *compiler) keepsRegisters(g *machine.Goal) bool {
	switch {
	case g == nil || g.Kind == machine.CutGoal:
		return true
	case g.Kind == machine.AndGoal:
		return c.keepsRegisters(g.A) && c.keepsRegisters(g.B)
	case g.Kind == machine.IfGoal:
		return c.decidable(g.A) && c.keepsRegisters(g.B) && c.keepsRegisters(g.C)
	}
	return c.runsInLine(g)
}

// inline compiles a goal that runsInLine.
func (c *compiler) inline(g *machine.Goal) {
	switch g.Kind {
	case machine.CallGoal:
		c.emit(c.builtin(g))
	case machine.AndGoal:
		c.inline(g.A)
		c.inline(g.B)
	case machine.OrGoal:
		c.initialise(mentioned(g).and(c.after[g]))
		before := c.state
		left := c.condition(g, g.A, true)
		c.state = before
		right := c.condition(g, g.B, true)
		c.state = before
		c.emit(func(m *machine.Machine, r *registers) bool { return left(m, r) || (!m.Detoured() && right(m, r)) })
	case machine.NotGoal:
		before := c.state
		test := c.condition(g, g.A, false)
		c.state = before
		c.emit(func(m *machine.Machine, r *registers) bool { return !test(m, r) && !m.Detoured() })
	}
}

// condition compiles g, a decidable part of construct, to an op that leaves no binding if it fails.
// Without keep, it leaves none if it succeeds either.
func (c *compiler) condition(construct, g *machine.Goal, keep bool) op {
	outer, onWake, restart := c.ops, c.onWake, c.restart
	c.ops = nil
	if outermost := onWake == nil; outermost {
		c.restart = c.handOver(construct)
		if c.repeatable(g, true) {
			c.onWake = detour(c.restart)
		} else {
			c.onWake = wakeOnce
		}
	}
	c.inline(g)
	test := c.take()
	c.ops, c.onWake, c.restart = outer, onWake, restart
	if onlyTests(g) {
		return test
	}
	return func(m *machine.Machine, r *registers) bool {
		horizon := m.Horizon
		mark := m.Mark()
		ok := test(m, r)
		if !ok || !keep {
			m.Undo(mark)
		}
		m.Horizon = horizon
		return ok
	}
}

// goal compiles any goal.
func (c *compiler) goal(g *machine.Goal) {
	switch {
	case c.step == nil: // it follows a goal that never succeeds
	case g.Kind == machine.AndGoal:
		c.goal(g.A)
		c.goal(g.B)
	case c.runsInLine(g):
		c.inline(g)
	case g.Kind == machine.CallGoal:
		c.call(g)
	case g.Kind == machine.CutGoal:
		c.cut(g)
	case g.Kind == machine.IfGoal && c.decidable(g.A):
		c.decide(g)
	default:
		c.branch(g)
	}
}

// leave ends the present path with the success of the clause.
func (c *compiler) leave() {
	switch {
	case c.step == nil:
	case c.framed:
		c.finish(func(m *machine.Machine, _ *registers) *machine.Step {
			m.PopFrame()
			return m.Continuation
		})
	default:
		c.finish(func(m *machine.Machine, _ *registers) *machine.Step { return m.Continuation })
	}
}

func (c *compiler) fail() {
	if c.step != nil {
		c.finish(func(m *machine.Machine, _ *registers) *machine.Step { return m.Fail() })
	}
}

func (c *compiler) cut(g *machine.Goal) {
	switch {
	case g.HeightSlot >= 0:
		height := c.height(g)
		c.emit(func(m *machine.Machine, r *registers) bool {
			m.Cut(height(m, r) + 1)
			return true
		})
	case c.framed:
		c.emit(func(m *machine.Machine, _ *registers) bool {
			m.Cut(int(m.Frame.Base))
			return true
		})
	default:
		c.emit(func(m *machine.Machine, _ *registers) bool {
			m.Cut(m.Base)
			return true
		})
	}
	if g.Det {
		culprit, framed := g.Culprit(), c.framed
		c.emit(func(m *machine.Machine, _ *registers) bool {
			m.ExpectDetRest(culprit, framed)
			return true
		})
	}
}

// height reads the height slot of a condition.
func (c *compiler) height(g *machine.Goal) func(*machine.Machine, *registers) int {
	slot := c.variable(term.Slot(g.HeightSlot))
	return func(m *machine.Machine, r *registers) int { return int(slot.build(m, r).(term.Int)) }
}

// decide compiles an if-then-else whose condition is decidable.
func (c *compiler) decide(g *machine.Goal) {
	before, j := c.state, c.newJoin(g)
	test := c.condition(g, g.A, true)
	yes, no := new(machine.Step), new(machine.Step)
	c.finish(func(m *machine.Machine, r *registers) *machine.Step {
		if test(m, r) {
			return yes.Run(m, yes)
		}
		if m.Detoured() {
			return m.Fail()
		}
		return no.Run(m, no)
	})
	c.step = yes
	c.arm(g.B, j)
	c.step, c.state = no, before
	c.arm(g.C, j)
	c.step, c.state = j.step, j.state
}

// branch compiles a construct that needs a choice point.
func (c *compiler) branch(g *machine.Goal) {
	j, alternative := c.newJoin(g), new(machine.Step)
	other, needed := g.C, c.before[g.C]
	switch g.Kind {
	case machine.OrGoal:
		other, needed = g.B, c.before[g.B]
	case machine.NotGoal:
		needed = c.after[g]
	}
	saver := c.save(needed)
	before := c.state
	c.emit(func(m *machine.Machine, r *registers) bool {
		saver.run(m, r)
		m.PushChoice(alternative)
		return true
	})

	if g.Kind == machine.OrGoal {
		c.arm(g.A, j)
	} else {
		c.commitAfter(g)
		c.arm(g.B, j)
	}

	c.state = before
	c.reenter(alternative, g)
	c.emit(func(m *machine.Machine, _ *registers) bool {
		m.PopChoice()
		return true
	})
	if g.Kind == machine.NotGoal {
		c.arrive(j)
	} else {
		c.arm(other, j)
	}
	c.step, c.state = j.step, j.state
}

// commitAfter compiles the condition of g, whose choice point is the newest, and the removal of that.
func (c *compiler) commitAfter(g *machine.Goal) {
	reg := c.define(term.Slot(g.HeightSlot))
	c.emit(func(m *machine.Machine, r *registers) bool {
		r[reg] = term.Int(m.Height() - 1)
		return true
	})
	c.goal(g.A)
	if c.step == nil { // the condition never succeeds
		return
	}
	height, commit := c.height(g), (*machine.Machine).Cut
	if g.Kind == machine.SoftIfGoal {
		commit = (*machine.Machine).Disable
	}
	c.emit(func(m *machine.Machine, r *registers) bool {
		commit(m, height(m, r))
		return true
	})
}

// join is where the arms of a construct meet. All bring the variables that are needed later to the same places.
type join struct {
	of    *machine.Goal
	step  *machine.Step // nil until an arm arrives
	state state
	// arrived is the variables that have a value there.
	arrived set
}

func (c *compiler) newJoin(g *machine.Goal) *join {
	return &join{of: g, arrived: c.seen.or(mentioned(g)).and(c.after[g])}
}

// arm compiles one arm of a construct. A missing one fails.
func (c *compiler) arm(g *machine.Goal, j *join) {
	if g == nil {
		c.fail()
		return
	}
	c.goal(g)
	c.arrive(j)
}

// arrive ends an arm: with the clause, or with a jump to the join.
func (c *compiler) arrive(j *join) {
	if j.of.Last || c.step == nil {
		c.leave()
		return
	}
	c.initialise(j.arrived)
	if !c.keepsRegisters(j.of) {
		saver := c.save(j.arrived)
		c.emit(func(m *machine.Machine, r *registers) bool {
			saver.run(m, r)
			return true
		})
		c.inRegister = set{}
	}
	if j.step == nil {
		j.step = new(machine.Step)
	}
	c.seen = j.arrived
	c.inRegister = c.inRegister.and(j.arrived)
	c.inFrame = c.inFrame.and(j.arrived)
	j.state = c.state
	next := j.step
	c.finish(func(*machine.Machine, *registers) *machine.Step { return next })
}
