package clpfd

import (
	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/lib/fd"
)

// Many programs use #= and its kin just as is/2 and </2. Such goals are answered here, without the solver.

// comparing makes the builtin for a comparison.
func comparing(c *comparison) func(*machine.Machine, []term.Term) bool {
	post := func(s *store, args []term.Term) { s.compare(*c, args[0], args[1]) }
	return func(m *machine.Machine, args []term.Term) bool {
		a, knownA := quickValue(args[0])
		b, knownB := quickValue(args[1])
		if knownA && knownB {
			return c.relation.Holds(fd.Of(c.sign*(a-b)), fd.Of(c.total))
		}
		checkMarks(m, args...)
		if knownB && c.relation == fd.Equal && term.IsVar(args[0]) {
			return m.Unify(args[0], term.Int(b))
		}
		if holds, done := compareDirectly(m, c, args[0], args[1]); done {
			return holds
		}
		return storeOf(m).run(post, args)
	}
}

// compareDirectly deals with a comparison that has no variable, or a linear equation that has one.
func compareDirectly(m *machine.Machine, c *comparison, left, right term.Term) (holds, done bool) {
	e := evaluation{m: m, solving: c.relation == fd.Equal}
	if !e.add(left, fd.Of(c.sign), 0) || !e.add(right, fd.Of(-c.sign), 0) {
		return false, false
	}
	if e.unknown == nil {
		return c.relation.Holds(e.constant, fd.Of(c.total)), true
	}
	value, exact := e.constant.Neg().Over(e.coef)
	return exact && m.Unify(e.unknown, integerTerm(value)), true
}

// quickValue evaluates the commonest expressions: a modest integer, or the sum or difference of two.
func quickValue(t term.Term) (n int64, ok bool) {
	e, isCompound := t.(*term.Struct)
	if !isCompound {
		return modest(t)
	}
	if len(e.Args) != 2 || (e.Functor() != term.Plus && e.Functor() != term.Minus) {
		return 0, false
	}
	a, okA := modest(e.Arg(0))
	b, okB := modest(e.Arg(1))
	if e.Functor() == term.Minus {
		b = -b
	}
	return a + b, okA && okB
}

func modest(t term.Term) (int64, bool) {
	n, ok := t.(term.Int)
	return int64(n), ok && -1<<60 < n && n < 1<<60
}

// evaluation is the sum coef*unknown + constant.
type evaluation struct {
	m              *machine.Machine
	solving        bool // an unknown is allowed
	unknown        *term.Var
	coef, constant fd.Int
}

// add adds factor*t, and reports whether it could. It leaves errors for the general reader to raise.
func (e *evaluation) add(t term.Term, factor fd.Int, depth int) bool {
	const deepest = 12 // which also bounds the work that is lost
	switch t := term.Deref(t).(type) {
	case term.Int, *term.BigInt:
		e.constant = e.constant.Add(factor.Mul(mustInteger(t)))
		return true
	case *term.Var:
		ok := e.solving && e.unknown == nil && !factor.Is(0)
		e.unknown, e.coef = t, factor
		return ok
	case *term.Struct:
		switch {
		case depth > deepest:
			return false
		case t.Is(term.Plus, 2):
			return e.add(t.Args[0], factor, depth+1) && e.add(t.Args[1], factor, depth+1)
		case t.Is(term.Minus, 2):
			return e.add(t.Args[0], factor, depth+1) && e.add(t.Args[1], factor.Neg(), depth+1)
		case t.Is(term.Minus, 1):
			return e.add(t.Args[0], factor.Neg(), depth+1)
		case t.Is('*', 2):
			for i, arg := range t.Args {
				if n, ok := integer(arg); ok {
					return e.add(t.Args[1-i], factor.Mul(n), depth+1)
				}
			}
		}
		return e.addFunction(t, factor, depth)
	}
	return false
}

func (e *evaluation) addFunction(t *term.Struct, factor fd.Int, depth int) bool {
	op, ok := storeOf(e.m).operator(t)
	if !ok {
		return false
	}
	var operands [2]fd.Int
	for i, arg := range t.Args {
		inner := evaluation{m: e.m}
		if !inner.add(arg, fd.Of(1), depth+1) {
			return false
		}
		operands[i] = inner.constant
	}
	value, ok := fd.Apply(e.m, op, operands[0], operands[1])
	e.constant = e.constant.Add(factor.Mul(value))
	return ok
}
