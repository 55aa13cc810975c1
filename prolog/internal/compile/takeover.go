package compile

import (
	"chessprolog/prolog/internal/machine"
	"chessprolog/prolog/internal/term"
)

// Compiled code keeps variables in registers, and cannot stop between two goals that run in line. When it must, because
// the debugger has been turned on or a binding has woken a goal, it hands the rest of the clause to the walker.

// leaving returns what moves the clause, as it stands at this point, into a frame of the walker's.
func (c *compiler) leaving() func(*machine.Machine) {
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
	leave := c.leaving()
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
	return detour(c.takeover(g))
}

// wakeInCondition is wakeAfter for the goals of condition, a part of construct that has no choice point to return to.
func (c *compiler) wakeInCondition(construct, condition *machine.Goal) op {
	if !repeatable(condition, true) { // it is a single goal, so the first answer of what it wakes is all that counts
		return func(m *machine.Machine, _ *registers) bool { return m.Wake() }
	}
	leave := c.leaving()
	return detour(func(m *machine.Machine) *machine.Step {
		leave(m)
		return construct.Start()
	})
}

// detour stays in compiled code if solvers written in Go can deal with all that is woken. Otherwise it takes that way out.
func detour(way func(*machine.Machine) *machine.Step) op {
	step := &machine.Step{Run: func(m *machine.Machine, _ *machine.Step) *machine.Step { return way(m) }}
	return func(m *machine.Machine, _ *registers) bool { return m.Settle() && (!m.Woken() || m.Detour(step)) }
}
