package compile

import (
	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

// match unifies t with what n stands for, and builds only the parts that a variable of t needs.
func (n *node) match(m *machine.Machine, r *registers, t term.Term) bool {
	switch n.kind {
	case firstUse:
		r[n.register] = t
		return true
	case inRegister:
		return m.Unify(r[n.register], t)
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
	args, values := n.args, s.Args
	if s.Functor() != n.name || len(values) != len(args) {
		return false
	}
	for i, value := range values {
		arg := &args[i]
		if arg.isNewVariable() {
			r[arg.register] = value
		} else if !arg.match(m, r, value) {
			return false
		}
	}
	return true
}

func matchWord(m *machine.Machine, word, t term.Term) bool {
	t = term.Deref(t)
	if a, ok := t.(term.Atom); ok {
		b, ok := word.(term.Atom)
		return ok && a == b
	}
	if v, ok := t.(*term.Var); ok {
		m.Bind(v, word)
		return true
	}
	a, isInt := t.(term.Int)
	b, ok := word.(term.Int)
	return isInt && ok && a == b
}

// matchRegister compiles the unification of a register with n. The commonest shapes have closures of their own.
func matchRegister(arg uint8, n node) op {
	switch n.kind {
	case word:
		word := n.value
		return func(m *machine.Machine, r *registers) bool { return matchWord(m, word, r[arg]) }
	case inRegister:
		other := n.register
		return func(m *machine.Machine, r *registers) bool { return m.Unify(r[other], r[arg]) }
	case compound:
		if len(n.args) == 2 && n.args[1].isNewVariable() {
			return matchPair(arg, &n)
		}
		return func(m *machine.Machine, r *registers) bool { return n.matchCompound(m, r, r[arg]) }
	}
	return func(m *machine.Machine, r *registers) bool { return n.match(m, r, r[arg]) }
}

// matchPair is matchRegister for a compound such as [Head|Tail], in which Tail is a new variable.
func matchPair(arg uint8, n *node) op {
	name, head, tail := n.name, &n.args[0], n.args[1].register
	if head.isNewVariable() {
		head := head.register
		return func(m *machine.Machine, r *registers) bool {
			if s, ok := term.Deref(r[arg]).(*term.Struct); ok && s.Is(name, 2) {
				r[head], r[tail] = s.Args[0], s.Args[1]
				return true
			}
			return n.matchCompound(m, r, r[arg])
		}
	}
	return func(m *machine.Machine, r *registers) bool {
		t := term.Deref(r[arg])
		if s, ok := t.(*term.Struct); ok {
			if !s.Is(name, 2) {
				return false
			}
			r[tail] = s.Args[1]
			return head.match(m, r, s.Args[0])
		}
		v, unbound := t.(*term.Var)
		if unbound {
			cell := m.OpenPair(name, head.resolve(m, r))
			r[tail] = cell.Args[1]
			m.Bind(v, cell)
		}
		return unbound
	}
}
