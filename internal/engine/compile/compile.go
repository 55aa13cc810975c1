// Package compile turns the clauses of hot predicates into Go closures. Nothing
// depends on it: without it, every clause stays on ichiban's VM.
//
// A variable lives in a register from its first occurrence, so most never
// become a *term.Var. Those that must outlast a call move to a frame, which is
// made only when a path needs one. Builtins that leave no choice point run in
// line, and a condition made only of them needs no choice point either.
//
// Start with [Clause]. terms.go matches and builds terms, call.go passes arguments,
// and control.go has the control constructs.
package compile

import (
	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

// HotAfter is how many clauses of a predicate run on the VM before it is
// compiled. Compiling a clause costs about as much as a few runs there.
const HotAfter = 16

// maxParts bounds the size of a clause that is worth compiling.
const maxParts = 5000

type (
	registers = machine.Registers
	// op is a goal or a part of one that leaves no choice point. It reports whether it succeeds.
	op func(m *machine.Machine, r *registers) bool
	// exit ends a block.
	exit func(m *machine.Machine, r *registers) *machine.Step
)

type compiler struct {
	clause *machine.Clause
	liveness
	state
	frameSlot  map[term.Slot]uint8    // grows while compiling
	inlineArgs map[*machine.Goal]bool // the calls of arg/3 that run in line
	frameSize  *int                   // final only at the end

	step *machine.Step // the block being built; nil if this path has ended
	ops  []op
	// reentered is true of a block that other code returns or backtracks to. takenOver may then replace it.
	reentered bool
	takenOver func(m *machine.Machine) *machine.Step // for when the debugger has been turned on meanwhile
	// onWake, inside a condition that runs in line, is what follows a binding that has woken a goal.
	onWake op
	// restart, likewise, has the walker run the whole construct.
	restart *machine.Step
}

// Clause compiles c. It returns nil if c is too large.
func Clause(c *machine.Clause) *machine.Code {
	fitsRegisters := c.Proc.Arity+c.Slots <= int(unusedRegister)
	if !fitsRegisters || !hasAtMost(maxParts, term.Pair(term.Neck, c.Head, c.Body)) {
		return nil
	}
	comp := compiler{
		clause:     c,
		frameSlot:  map[term.Slot]uint8{},
		inlineArgs: map[*machine.Goal]bool{},
		frameSize:  new(int),
	}
	comp.analyse(c)
	comp.findInlineArgs()
	comp.head()
	code := &machine.Code{Head: comp.take()}
	if code.Head == nil {
		code.Head = succeed
	}

	goals := c.Goals
	for ; len(goals) > 0 && comp.runsInLine(goals[0]); goals = goals[1:] {
		comp.inline(goals[0])
	}
	code.Guard = comp.take()
	if len(goals) > 0 && goals[0].Kind == machine.CutGoal {
		code.Commits = true
		if !goals[0].Det { // $ has more to do than to cut
			goals = goals[1:]
		}
	}
	if len(goals) > 0 {
		code.Body = new(machine.Step)
		comp.step = code.Body
		for _, g := range goals {
			comp.goal(g)
		}
		comp.leave()
	}
	*comp.frameSize = len(comp.frameSlot)
	return code
}

// head compiles the unification of the head. A variable that is a whole argument stays in that argument's register.
func (c *compiler) head() {
	args := c.clause.Args()
	placed := make([]bool, len(args))
	for i, arg := range args {
		if v, ok := arg.(term.Slot); ok && !c.seen.has(v) {
			c.define(v)
			c.register[v] = uint8(i)
			placed[i] = true
		}
	}
	for i, arg := range args {
		switch {
		case placed[i]:
		case c.clause.Matching:
			c.emit(subsumeRegister(uint8(i), c.node(arg)))
		default:
			c.emit(matchRegister(uint8(i), c.node(arg)))
		}
	}
}

func (c *compiler) emit(o op) { c.ops = append(c.ops, o) }

// take returns the ops emitted so far as one, or nil if there are none.
func (c *compiler) take() op {
	ops := c.ops
	c.ops = nil
	return sequence(ops)
}

// sequence joins ops into one. Short runs are spelt out, since that is quicker than a loop.
func sequence(ops []op) op {
	switch len(ops) {
	case 0:
		return nil
	case 1:
		return ops[0]
	case 2:
		a, b := ops[0], ops[1]
		return func(m *machine.Machine, r *registers) bool { return a(m, r) && b(m, r) }
	case 3:
		a, b, c := ops[0], ops[1], ops[2]
		return func(m *machine.Machine, r *registers) bool { return a(m, r) && b(m, r) && c(m, r) }
	}
	return func(m *machine.Machine, r *registers) bool {
		for _, o := range ops {
			if !o(m, r) {
				return false
			}
		}
		return true
	}
}

func succeed(*machine.Machine, *registers) bool { return true }

// block is a run of ops, which some exit follows.
type block struct {
	ops       op // may be nil
	reentered bool
	takenOver func(m *machine.Machine) *machine.Step
}

// run returns nil to go on to the exit, or else the step to take instead.
func (b *block) run(m *machine.Machine) *machine.Step {
	if b.reentered {
		if m.Debugging() && b.takenOver != nil {
			return b.takenOver(m)
		}
		m.Continuation = nil
	}
	if b.ops != nil && !b.ops(m, m.Registers) {
		return m.Fail()
	}
	return nil
}

// endBlock returns the present block, and its step, whose Run the caller must set.
func (c *compiler) endBlock() (*machine.Step, *block) {
	step, b := c.step, &block{c.take(), c.reentered, c.takenOver}
	c.step = nil
	c.reentered, c.takenOver = false, nil
	return step, b
}

// finish ends the present block with e.
func (c *compiler) finish(e exit) {
	step, b := c.endBlock()
	step.Run = func(m *machine.Machine, _ *machine.Step) *machine.Step {
		if elsewhere := b.run(m); elsewhere != nil {
			return elsewhere
		}
		return e(m, m.Registers)
	}
}
