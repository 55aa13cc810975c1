package compile

import (
	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

// builtin compiles a call of an Inline builtin. Each op counts its inference, as Machine.Call does.
func (c *compiler) builtin(g *machine.Goal) op {
	p := g.Proc.Target()
	if c.inlineArgs[g] {
		return c.arg(g)
	}
	if p.Traits.Has(machine.ISO) && p.Name.String() == "functor" {
		if special := c.functor(g); special != nil {
			return special
		}
	}
	if !p.Traits.Has(machine.Quick) {
		run := c.generic(g)
		return func(m *machine.Machine, r *registers) bool {
			m.Goal = g
			m.Tick()
			return run(m, r)
		}
	}
	name := p.Name.String()
	if test := typeTest(name); test != nil {
		arg := c.node(g.Args[0])
		return func(m *machine.Machine, r *registers) bool {
			m.Inferences++
			return test(arg.resolve(m, r))
		}
	}
	var special op
	switch name {
	case "true", "fail", "false":
		result := name == "true"
		special = func(m *machine.Machine, _ *registers) bool {
			m.Inferences++
			return result
		}
	case "=":
		special = c.unify(g)
	case "==", `\==`, `\=`:
		special = c.distinguish(name, c.nodes(g.Args))
	case "is":
		special = c.is(g)
	default:
		special = c.comparison(g, name)
	}
	if special != nil {
		return special
	}
	run := c.generic(g)
	return func(m *machine.Machine, r *registers) bool {
		m.Inferences++
		return run(m, r)
	}
}

// generic runs the builtin's own Go function, which is also what raises every error.
func (c *compiler) generic(g *machine.Goal) op {
	p, args := g.Proc.Target(), c.arguments(g.Args)
	wake := c.wakeAfter(g)
	return func(m *machine.Machine, r *registers) bool {
		args.put(m, r)
		m.Goal = g
		m.Prepare(g.Proc)
		return m.RunInline(p) && wake.ifNeeded(m, r)
	}
}

// onlyTests reports whether a goal that runsInLine never binds a variable.
func onlyTests(g *machine.Goal) bool {
	if g.Kind == machine.CallGoal {
		p := g.Proc.Target()
		return p.Traits.Has(machine.Quick) && p.Name != term.Equals && p.Name.String() != "is"
	}
	return g.Kind == machine.NotGoal || (onlyTests(g.A) && onlyTests(g.B))
}

func typeTest(name string) func(term.Term) bool {
	switch name {
	case "var":
		return term.IsVar
	case "nonvar":
		return func(t term.Term) bool { return !term.IsVar(t) }
	case "integer":
		return term.IsInteger
	case "number":
		return term.IsNumber
	case "atomic":
		return term.IsAtomic
	case "atom":
		return func(t term.Term) bool {
			a, ok := t.(term.Atom)
			return ok && a != term.Nil
		}
	case "compound":
		return func(t term.Term) bool {
			_, ok := t.(*term.Struct)
			return ok
		}
	}
	return nil
}

// unify builds one side and matches the other against it.
// The side to build is a variable that has a value, if there is one.
func (c *compiler) unify(g *machine.Goal) op {
	built, matched := g.Args[0], g.Args[1]
	known := func(t term.Term) bool {
		v, ok := t.(term.Slot)
		return ok && c.seen.has(v)
	}
	_, isVar := built.(term.Slot)
	if !known(built) && (isVar || known(matched)) {
		built, matched = matched, built
	}
	value, pattern := c.node(built), c.node(matched)
	wake := c.wakeAfter(g)
	if value.kind == inRegister {
		match := matchRegister(value.register, pattern)
		return func(m *machine.Machine, r *registers) bool {
			m.Inferences++
			return match(m, r) && wake.ifNeeded(m, r)
		}
	}
	return func(m *machine.Machine, r *registers) bool {
		m.Inferences++
		return pattern.match(m, r, value.build(m, r)) && wake.ifNeeded(m, r)
	}
}

// distinguish compiles ==, \== and \=.
func (c *compiler) distinguish(name string, args []node) op {
	byUnifying, want := name == `\=`, name == "=="
	return func(m *machine.Machine, r *registers) bool {
		m.Inferences++
		a := args[0].resolve(m, r)
		b := args[1].resolve(m, r)
		switch a := a.(type) {
		case term.Atom:
			if b, ok := b.(term.Atom); ok {
				return (a == b) == want
			}
		case term.Int:
			if b, ok := b.(term.Int); ok {
				return (a == b) == want
			}
		}
		if byUnifying {
			return !m.CanUnify(a, b)
		}
		return (term.Compare(a, b) == 0) == want
	}
}
