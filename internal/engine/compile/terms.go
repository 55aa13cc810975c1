package compile

import (
	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

// node is a template that knows where its variables are. It can build its term, or match one without building it.
type node struct {
	kind     nodeKind
	register uint8
	slot     uint8
	fresh    int // how many of args are new variables
	name     term.Atom
	value    term.Term
	args     []node
}

type nodeKind uint8

const (
	firstUse nodeKind = iota // of a variable, which then goes in its register
	inRegister
	inFrame
	word   // an atom or a small integer
	atomic // any other constant
	ground // a large compound without variables
	compound
)

// unusedRegister takes the value of a variable that its clause mentions just once.
const unusedRegister = uint8(len(registers{}) - 1)

func (n *node) isNewVariable() bool { return n.kind == firstUse }

func (c *compiler) nodes(templates []term.Term) []node {
	nodes := make([]node, len(templates))
	for i, t := range templates {
		nodes[i] = c.node(t)
	}
	return nodes
}

func (c *compiler) node(template term.Term) node {
	switch t := template.(type) {
	case term.Slot:
		if !c.repeated.has(t) {
			return node{kind: firstUse, register: unusedRegister}
		}
		if !c.seen.has(t) {
			return node{kind: firstUse, register: c.define(t)}
		}
		return c.variable(t)
	case term.Atom, term.Int:
		return node{kind: word, value: t}
	case *term.Struct:
		if t.Ground() && !isSmall(t) {
			return node{kind: ground, value: t}
		}
		n := node{kind: compound, name: t.Functor(), args: c.nodes(t.Args)}
		for _, arg := range n.args {
			if arg.isNewVariable() {
				n.fresh++
			}
		}
		return n
	}
	return node{kind: atomic, value: template}
}

// isSmall reports whether a ground compound is better built and matched as any other is.
func isSmall(t *term.Struct) bool {
	return len(t.Args) > 0 && hasAtMost(6, t)
}

// hasAtMost reports whether t has no more than that many parts.
func hasAtMost(parts int, t term.Term) bool {
	return term.Walk(t, func(term.Term) bool {
		parts--
		return parts >= 0
	})
}

// variable locates a variable that has a value.
func (c *compiler) variable(v term.Slot) node {
	if c.inRegister.has(v) {
		return node{kind: inRegister, register: c.register[v]}
	}
	return node{kind: inFrame, slot: c.frameSlot[v]}
}

// resolve is build, dereferenced.
func (n *node) resolve(m *machine.Machine, r *registers) term.Term {
	switch n.kind {
	case inRegister:
		return term.Deref(r[n.register])
	case inFrame:
		return term.Deref(m.Frame.Slots[n.slot])
	case word:
		return n.value
	case compound:
		return n.buildCompound(m, r)
	}
	return n.build(m, r)
}

// build returns the term that n stands for.
func (n *node) build(m *machine.Machine, r *registers) term.Term {
	switch n.kind {
	case inRegister:
		return r[n.register]
	case inFrame:
		return m.Frame.Slots[n.slot]
	case firstUse:
		v := m.NewVar()
		r[n.register] = v
		return v
	case ground:
		return term.CopyGround(n.value.(*term.Struct))
	case compound:
		return n.buildCompound(m, r)
	}
	return n.value
}

// buildCompound stores its arguments dereferenced, so that data does not keep spent variables alive.
func (n *node) buildCompound(m *machine.Machine, r *registers) *term.Struct {
	if n.fresh == 0 && len(n.args) == 2 { // most are list cells or operators
		return term.Pair(n.name, n.args[0].resolve(m, r), n.args[1].resolve(m, r))
	}
	var s *term.Struct
	var vars []term.Var
	if n.fresh == 0 {
		s = term.Blank(n.name, len(n.args))
	} else {
		s, vars = term.BlankWithVars(n.name, len(n.args), n.fresh)
	}
	for i := range n.args {
		arg := &n.args[i]
		if !arg.isNewVariable() {
			s.Args[i] = arg.resolve(m, r)
			continue
		}
		v := m.InitVar(&vars[0])
		vars = vars[1:]
		s.Args[i], r[arg.register] = v, v
	}
	return s
}
