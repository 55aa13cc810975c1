package compile

import (
	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

// arguments are those of a call, sorted by where they come from.
type arguments struct {
	built                    []placed
	fromRegisters, fromFrame []move
}

// placed is a term to build, and the argument that it becomes.
type placed struct {
	to uint8
	node
}

type move struct{ from, to uint8 }

func (c *compiler) arguments(templates []term.Term) (a arguments) {
	for i, template := range templates {
		n, to := c.node(template), uint8(i)
		switch n.kind {
		case inRegister:
			a.fromRegisters = append(a.fromRegisters, move{n.register, to})
		case inFrame:
			a.fromFrame = append(a.fromFrame, move{n.slot, to})
		default:
			a.built = append(a.built, placed{to, n})
		}
	}
	return a
}

// put sets the machine's Args. It builds first, since that may give a register its value.
func (a *arguments) put(m *machine.Machine, r *registers) {
	if a.built != nil {
		a.build(m, r)
	}
	args := m.Args
	for _, move := range a.fromRegisters {
		args[move.to] = r[move.from]
	}
	if a.fromFrame != nil {
		slots := m.Frame.Slots
		for _, move := range a.fromFrame {
			args[move.to] = slots[move.from]
		}
	}
}

func (a *arguments) build(m *machine.Machine, r *registers) {
	for i := range a.built {
		arg := &a.built[i]
		switch {
		case arg.isNewVariable():
			v := m.NewVar()
			m.Args[arg.to], r[arg.register] = v, v
		case arg.kind == compound:
			m.Args[arg.to] = arg.buildCompound(m, r)
		default:
			m.Args[arg.to] = arg.build(m, r)
		}
	}
}

// call compiles a goal that is not Inline, which ends the block.
func (c *compiler) call(g *machine.Goal) {
	if g.Last {
		c.lastCall(g)
		return
	}
	args := c.arguments(g.Args)
	saver := c.save(c.after[g])
	resume := &machine.Step{Goal: g}
	for v := range c.inFrame.and(c.after[g]).all() {
		resume.Live = append(resume.Live, int(c.frameSlot[v]))
	}
	step, b := c.endBlock()
	step.Run = func(m *machine.Machine, _ *machine.Step) *machine.Step {
		if elsewhere := b.run(m); elsewhere != nil {
			return elsewhere
		}
		r := m.Registers
		args.put(m, r)
		saver.run(m, r)
		m.Goal, m.Continuation = g, resume
		return m.Call(g.Proc)
	}
	c.reenter(resume, g)
}

// lastCall gives up the frame before the call, which is why a loop runs in constant memory.
func (c *compiler) lastCall(g *machine.Goal) {
	args, framed := c.arguments(g.Args), c.framed
	step, b := c.endBlock()
	step.Run = func(m *machine.Machine, _ *machine.Step) *machine.Step {
		if elsewhere := b.run(m); elsewhere != nil {
			return elsewhere
		}
		args.put(m, m.Registers)
		if framed {
			m.PopFrame()
		}
		return m.LastCall(g)
	}
}

// reenter starts a block that other code returns or backtracks to, with the registers lost.
func (c *compiler) reenter(step *machine.Step, g *machine.Goal) {
	c.step, c.inRegister = step, set{}
	if g.Clause.Proc.Scope.Origin == machine.UserCode {
		c.takenOver = c.takeover(g)
	}
	c.reentered = true
}
