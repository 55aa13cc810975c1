package compile

import (
	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

// Programs that work on any term spend their time in functor/3 and arg/3. Their usual cases are compiled here.

var atomArg = term.NewAtom("arg")

// findInlineArgs notes the calls of arg/3 whose position is likely to be known,
// since the clause has mentioned it before.
func (c *compiler) findInlineArgs() {
	known := slotsIn(c.clause.Head)
	for _, conjunct := range c.clause.Goals {
		conjunct.Each(func(g *machine.Goal) {
			if callsArg(g) {
				c.inlineArgs[g] = slotsIn(g.Args[0]).without(known) == set{}
			}
			known = known.or(slotsIn(g.Args...))
		})
	}
}

// callsArg reports whether g calls the builtin arg/3.
func callsArg(g *machine.Goal) bool {
	if g.Kind != machine.CallGoal || g.Proc.Name != atomArg {
		return false
	}
	return len(g.Args) == 3 && g.Proc.Target().Traits.Has(machine.Repeatable)
}

// arg compiles one of inlineArgs. It leaves an unbound position, and every error, to the walker.
func (c *compiler) arg(g *machine.Goal) op {
	handOver := c.handOver(g)
	position, whole, part := c.node(g.Args[0]), c.node(g.Args[1]), c.node(g.Args[2])
	wake := c.wakeAfter(g)
	return func(m *machine.Machine, r *registers) bool {
		n, known := position.resolve(m, r).(term.Int)
		s, compound := whole.resolve(m, r).(*term.Struct)
		if !known || !compound || n < 0 {
			return m.Detour(handOver)
		}
		m.Inferences++
		if n == 0 || n > term.Int(len(s.Args)) {
			return false
		}
		if part.isNewVariable() {
			r[part.register] = s.Args[n-1]
			return true
		}
		return part.match(m, r, s.Args[n-1]) && wake.ifNeeded(m, r)
	}
}

// functor compiles functor/3 for a compound. It returns nil if the first argument is not written as a variable.
func (c *compiler) functor(g *machine.Goal) op {
	if _, variable := g.Args[0].(term.Slot); !variable {
		return nil
	}
	before := c.state
	slowly := c.generic(g)
	c.state = before
	if whole := g.Args[0].(term.Slot); !c.seen.has(whole) && c.repeated.has(whole) {
		return c.newCompound(g, slowly)
	}
	args := c.nodes(g.Args)
	wake := c.wakeAfter(g)
	return func(m *machine.Machine, r *registers) bool {
		m.Inferences++
		s, compound := args[0].resolve(m, r).(*term.Struct)
		if !compound || len(s.Args) == 0 {
			return slowly(m, r)
		}
		name, arity := s.Functor(), term.Int(len(s.Args))
		return args[1].match(m, r, name) && args[2].match(m, r, arity) && wake.ifNeeded(m, r)
	}
}

// newCompound is functor for a first argument that is a new variable.
func (c *compiler) newCompound(g *machine.Goal, slowly op) op {
	const small = 16
	args := c.nodes(g.Args)
	return func(m *machine.Machine, r *registers) bool {
		m.Inferences++
		r[args[0].register] = nil // in case it is the name or the arity too
		name, named := args[1].resolve(m, r).(term.Atom)
		arity, _ := args[2].resolve(m, r).(term.Int)
		if !named || arity < 1 || arity > small {
			return slowly(m, r)
		}
		s, vars := term.BlankWithVars(name, int(arity), int(arity))
		for i := range s.Args {
			s.Args[i] = m.InitVar(&vars[i])
		}
		r[args[0].register] = s
		return true
	}
}
