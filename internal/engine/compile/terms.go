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
	inRegister nodeKind = iota
	inFrame
	firstUse // of a variable, which then goes in its register
	onlyUse
	word   // an atom or a small integer, which == compares
	atomic // any other
	ground // a compound without variables
	compound
)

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
			return node{kind: onlyUse}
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
			if arg.kind == firstUse || arg.kind == onlyUse {
				n.fresh++
			}
		}
		return n
	}
	return node{kind: atomic, value: template}
}

// isSmall reports whether a ground compound is better built and matched as any other is.
func isSmall(t *term.Struct) bool {
	parts := 0
	return len(t.Args) > 0 && term.Walk(t, func(term.Term) bool { parts++; return parts <= 6 })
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
	if n.kind == inRegister {
		return term.Deref(r[n.register])
	}
	return term.Deref(n.build(m, r))
}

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
	case onlyUse:
		return m.NewVar()
	case ground:
		return term.CopyGround(n.value.(*term.Struct))
	case compound:
		return n.buildCompound(m, r)
	}
	return n.value
}

// buildCompound stores its arguments dereferenced, so that data does not keep spent variables alive.
func (n *node) buildCompound(m *machine.Machine, r *registers) *term.Struct {
	var s *term.Struct
	var vars []term.Var
	if n.fresh == 0 {
		s = term.Blank(n.name, len(n.args))
	} else {
		s, vars = term.BlankWithVars(n.name, len(n.args), n.fresh)
	}
	for i := range n.args {
		switch arg := &n.args[i]; arg.kind {
		case inRegister:
			s.Args[i] = term.Deref(r[arg.register])
		case firstUse:
			v := m.InitVar(&vars[0])
			s.Args[i], r[arg.register], vars = v, v, vars[1:]
		case onlyUse:
			s.Args[i], vars = m.InitVar(&vars[0]), vars[1:]
		case compound:
			s.Args[i] = arg.buildCompound(m, r)
		case word:
			s.Args[i] = arg.value
		default:
			s.Args[i] = term.Deref(arg.build(m, r))
		}
	}
	return s
}

func (n *node) match(m *machine.Machine, r *registers, t term.Term) bool {
	switch n.kind {
	case firstUse:
		r[n.register] = t
		return true
	case onlyUse:
		return true
	case word:
		return matchWord(m, n.value, t)
	case ground:
		return m.UnifyTemplate(n.value, nil, t)
	case compound:
		return n.matchCompound(m, r, t)
	}
	return m.Unify(n.build(m, r), t)
}

func (n *node) matchCompound(m *machine.Machine, r *registers, t term.Term) bool {
	t = term.Deref(t)
	s, ok := t.(*term.Struct)
	if !ok {
		v, unbound := t.(*term.Var)
		if unbound {
			m.Bind(v, n.buildCompound(m, r))
		}
		return unbound
	}
	args := n.args
	if !s.Is(n.name, len(args)) {
		return false
	}
	for i, value := range s.Args {
		switch arg := &args[i]; arg.kind { // as match does, without a call for the common kinds
		case firstUse:
			r[arg.register] = value
		case onlyUse:
		case inRegister:
			ok = m.Unify(r[arg.register], value)
		case word:
			ok = matchWord(m, arg.value, value)
		case compound:
			ok = arg.matchCompound(m, r, value)
		default:
			ok = arg.match(m, r, value)
		}
		if !ok {
			return false
		}
	}
	return true
}

func matchWord(m *machine.Machine, word, t term.Term) bool {
	switch t := term.Deref(t).(type) {
	case *term.Var:
		m.Bind(t, word)
		return true
	case term.Atom:
		a, ok := word.(term.Atom)
		return ok && a == t
	case term.Int:
		n, ok := word.(term.Int)
		return ok && n == t
	}
	return false
}

// matchRegister matches an argument of the head. The commonest shapes have closures of their own.
func matchRegister(arg uint8, n node) op {
	switch {
	case n.kind == word:
		word := n.value
		return func(m *machine.Machine, r *registers) bool { return matchWord(m, word, r[arg]) }
	case n.kind == inRegister:
		other := n.register
		return func(m *machine.Machine, r *registers) bool { return m.Unify(r[other], r[arg]) }
	case n.kind == compound && len(n.args) == 2 && n.args[1].kind == firstUse && n.args[0].kind == firstUse:
		name, head, tail := n.name, n.args[0].register, n.args[1].register
		return func(m *machine.Machine, r *registers) bool {
			if s, ok := term.Deref(r[arg]).(*term.Struct); ok && s.Is(name, 2) {
				r[head], r[tail] = s.Args[0], s.Args[1]
				return true
			}
			return n.matchCompound(m, r, r[arg])
		}
	case n.kind == compound && len(n.args) == 2 && n.args[1].kind == firstUse && n.args[0].kind == inRegister:
		name, head, tail := n.name, n.args[0].register, n.args[1].register
		return func(m *machine.Machine, r *registers) bool {
			if v, ok := term.Deref(r[arg]).(*term.Var); ok {
				cell, vars := term.BlankWithVars(name, 2, 1)
				rest := m.InitVar(&vars[0])
				cell.Args[0], cell.Args[1], r[tail] = term.Deref(r[head]), rest, rest
				m.Bind(v, cell)
				return true
			}
			return n.matchCompound(m, r, r[arg])
		}
	case n.kind == compound:
		return func(m *machine.Machine, r *registers) bool { return n.matchCompound(m, r, r[arg]) }
	}
	return func(m *machine.Machine, r *registers) bool { return n.match(m, r, r[arg]) }
}
