package compile

import (
	"iter"
	"math/bits"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

// set is a set of slots, with a bit for each.
type set [4]uint64

func (s set) has(v term.Slot) bool { return s[v>>6]>>(v&63)&1 != 0 }

func (s set) with(v term.Slot) set {
	s[v>>6] |= 1 << (v & 63)
	return s
}

func (s set) or(t set) set      { return set{s[0] | t[0], s[1] | t[1], s[2] | t[2], s[3] | t[3]} }
func (s set) and(t set) set     { return set{s[0] & t[0], s[1] & t[1], s[2] & t[2], s[3] & t[3]} }
func (s set) without(t set) set { return s.and(set{^t[0], ^t[1], ^t[2], ^t[3]}) }

func (s set) all() iter.Seq[term.Slot] {
	return func(yield func(term.Slot) bool) {
		for i, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(term.Slot(i<<6 + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}

func slotsIn(templates ...term.Term) (s set) {
	for _, t := range templates {
		term.EachSlot(t, func(v term.Slot) { s = s.with(v) })
	}
	return s
}

// liveness knows where each variable is still needed.
type liveness struct {
	before, after map[*machine.Goal]set // the slots that the goal, or what may follow it, mentions
	repeated      set                   // the variables that occur more than once
}

func (l *liveness) analyse(c *machine.Clause) {
	l.before, l.after = map[*machine.Goal]set{}, map[*machine.Goal]set{}
	var live, once set
	for i := len(c.Goals) - 1; i >= 0; i-- {
		live = l.visit(c.Goals[i], live)
	}
	term.EachSlot(term.Pair(term.Neck, c.Head, c.Body), func(v term.Slot) {
		if once.has(v) {
			l.repeated = l.repeated.with(v)
		}
		once = once.with(v)
	})
}

// visit returns what is live before g, which may be nil.
func (l *liveness) visit(g *machine.Goal, after set) (before set) {
	if g == nil {
		return set{}
	}
	height := term.Slot(g.HeightSlot)
	switch g.Kind {
	case machine.CallGoal:
		before = after.or(slotsIn(g.Args...))
	case machine.CutGoal:
		before = after
		if height >= 0 {
			before = after.with(height)
		}
	case machine.AndGoal:
		before = l.visit(g.A, l.visit(g.B, after))
	case machine.OrGoal:
		before = l.visit(g.A, after).or(l.visit(g.B, after))
	case machine.IfGoal, machine.SoftIfGoal:
		then, otherwise := l.visit(g.B, after), l.visit(g.C, after)
		before = l.visit(g.A, then.with(height)).or(otherwise)
	case machine.NotGoal:
		before = l.visit(g.A, set{}.with(height)).or(after)
	}
	l.before[g], l.after[g] = before, after
	return before
}

// mentioned returns the variables in g.
func mentioned(g *machine.Goal) (s set) {
	g.Each(func(g *machine.Goal) { s = s.or(slotsIn(g.Args...)) })
	return s
}

// state says where the variables are at one point of one path through the clause.
type state struct {
	seen                set // those that have a value
	inRegister, inFrame set
	register            [len(registers{})]uint8 // of each variable
	framed              bool                    // the clause has pushed its frame
}

// define notes the first occurrence of v, and returns its register.
func (c *compiler) define(v term.Slot) uint8 {
	c.seen, c.inRegister = c.seen.with(v), c.inRegister.with(v)
	c.register[v] = uint8(c.clause.Proc.Arity + int(v))
	return c.register[v]
}

// initialise gives a fresh variable to each of vars that has no value yet.
func (c *compiler) initialise(vars set) {
	for v := range vars.without(c.seen).all() {
		reg := c.define(v)
		c.emit(func(m *machine.Machine, r *registers) bool {
			r[reg] = m.NewVar()
			return true
		})
	}
}

// saver moves variables from registers to the frame, which it makes if need be.
type saver struct {
	size  *int // nil if the frame exists
	moves []move
}

// save plans to put in the frame those of vars that have a value.
func (c *compiler) save(vars set) saver {
	var s saver
	if !c.framed {
		s.size, c.framed = c.frameSize, true
	}
	for v := range vars.and(c.seen).without(c.inFrame).all() {
		if _, placed := c.frameSlot[v]; !placed {
			c.frameSlot[v] = uint8(len(c.frameSlot))
		}
		s.moves = append(s.moves, move{c.register[v], c.frameSlot[v]})
		c.inFrame = c.inFrame.with(v)
	}
	return s
}

func (s *saver) run(m *machine.Machine, r *registers) {
	f := m.Frame
	if s.size != nil {
		f = m.PushFrame(*s.size, m.Base)
	}
	slots := f.Slots
	for _, move := range s.moves {
		slots[move.to] = r[move.from]
	}
}
