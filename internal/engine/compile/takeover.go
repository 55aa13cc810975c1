package compile

import (
	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

// Compiled code keeps variables in registers, and cannot stop between two goals that run in line. When it must, because
// the debugger has been turned on or a binding has woken a goal, it hands the rest of the clause to the walker.

// moveToWalker returns what moves the clause, as it stands at this point, into a frame of the walker's.
func (c *compiler) moveToWalker() func(*machine.Machine) {
	type place struct {
		of term.Slot
		at node
	}
	var places []place
	for v := range c.seen.and(c.inRegister.or(c.inFrame)).all() {
		places = append(places, place{v, c.variable(v)})
	}
	clause, framed := c.clause, c.framed
	return func(m *machine.Machine) {
		slots := make([]term.Term, clause.Slots)
		for _, p := range places {
			slots[p.of] = p.at.build(m, m.Registers)
		}
		m.Takeover(clause, slots, framed)
	}
}

// takeover goes on in the walker after g if that is a call, and otherwise with the alternative of g,
// whose choice point is still on top.
func (c *compiler) takeover(g *machine.Goal) func(*machine.Machine) *machine.Step {
	leave := c.moveToWalker()
	return func(m *machine.Machine) *machine.Step {
		leave(m)
		m.Continuation = g.After()
		return m.Succeed()
	}
}

// wakeAfter compiles what follows the Inline goal g when it has woken something.
func (c *compiler) wakeAfter(g *machine.Goal) op {
	if c.onWake != nil {
		return c.onWake
	}
	way := c.takeover(g)
	return detour(&machine.Step{Run: func(m *machine.Machine, _ *machine.Step) *machine.Step { return way(m) }})
}

// ifNeeded runs wake, an op from wakeAfter, if a binding has woken something.
func (wake op) ifNeeded(m *machine.Machine, r *registers) bool { return !m.Woken() || wake(m, r) }

// wakeOnce serves a condition that is a single goal and cannot be repeated.
// The first answer of what it wakes is all that counts.
func wakeOnce(m *machine.Machine, _ *registers) bool { return m.Wake() }

// handOver returns the step that has the walker run g, which compiled code is about to start.
// Inside a condition, which has no choice point to return to, it runs all of that.
func (c *compiler) handOver(g *machine.Goal) *machine.Step {
	if c.restart != nil {
		return c.restart
	}
	leave := c.moveToWalker()
	return &machine.Step{Run: func(m *machine.Machine, _ *machine.Step) *machine.Step {
		leave(m)
		return g.Start()
	}}
}

// detour stays in compiled code if solvers written in Go can deal with all that is woken. Otherwise it goes to step.
func detour(step *machine.Step) op {
	return func(m *machine.Machine, _ *registers) bool {
		if !m.RunSolvers() {
			return false
		}
		return !m.Woken() || m.Detour(step)
	}
}
