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

type placed struct {
	to uint8
	node
}

type move struct{ from, to uint8 }

func (c *compiler) arguments(templates []term.Term) (a arguments) {
	for i, template := range templates {
		switch n, to := c.node(template), uint8(i); n.kind {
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
	for _, move := range a.fromFrame {
		args[move.to] = m.Frame.Slots[move.from]
	}
}

func (a *arguments) build(m *machine.Machine, r *registers) {
	for i := range a.built {
		arg := &a.built[i]
		m.Args[arg.to] = arg.build(m, r)
	}
}

// call compiles a goal that is not Inline, which ends the block.
func (c *compiler) call(g *machine.Goal) {
	args, framed := c.arguments(g.Args), c.framed
	if g.Last {
		step, b := c.endBlock()
		step.Run = func(m *machine.Machine, _ *machine.Step) *machine.Step {
			if elsewhere := b.run(m); elsewhere != nil {
				return elsewhere
			}
			if args.put(m, m.Registers); framed {
				m.PopFrame()
			}
			return m.LastCall(g)
		}
		return
	}
	saver, resume := c.save(c.after[g]), &machine.Step{Goal: g}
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

// reenter starts a block that other code returns or backtracks to, with the registers lost.
func (c *compiler) reenter(step *machine.Step, g *machine.Goal) {
	c.step, c.inRegister = step, set{}
	if g.Clause.Proc.Scope.Origin == machine.UserCode {
		c.takenOver = c.takeover(g)
	}
	c.reentered = true
}
