package compile

import (
	"math"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

// Compiled arithmetic covers small integers and ordinary floats, and builds no
// term. At anything else, an error included, it gives up, and the builtin does the whole goal.

// number is an unboxed value.
type number struct {
	bits int64
	kind numberKind
}

type numberKind uint8

const (
	gaveUp numberKind = iota
	integer
	float
)

func fromInt(n int64) number { return number{n, integer} }

func fromFloat(f float64) number {
	if f-f != 0 { // infinite or NaN
		return number{}
	}
	return number{int64(math.Float64bits(f)), float}
}

// floats converts both numbers, if that is exact.
func floats(x, y number) (a, b float64, ok bool) {
	a, aOK := x.float()
	b, bOK := y.float()
	return a, b, aOK && bOK
}

func (x number) float() (float64, bool) {
	const exact = 1 << 53
	if x.kind == integer {
		return float64(x.bits), -exact <= x.bits && x.bits <= exact
	}
	return math.Float64frombits(uint64(x.bits)), x.kind == float
}

func unbox(t term.Term) number {
	t = term.Deref(t)
	if n, ok := t.(term.Int); ok { // quicker than a type switch
		return fromInt(int64(n))
	}
	if f, ok := t.(term.Float); ok {
		return fromFloat(float64(f))
	}
	return number{}
}

type expression func(m *machine.Machine, r *registers) number

// expression returns nil if t holds what compiled arithmetic does not cover.
func (c *compiler) expression(t term.Term) expression {
	switch t := t.(type) {
	case term.Slot:
		if !c.seen.has(t) {
			return nil
		}
		v := c.variable(t)
		if reg := v.register; v.kind == inRegister {
			return func(_ *machine.Machine, r *registers) number { return unbox(r[reg]) }
		}
		slot := v.slot
		return func(m *machine.Machine, _ *registers) number { return unbox(m.Frame.Slots[slot]) }
	case term.Int, term.Float:
		constant := unbox(t)
		return func(*machine.Machine, *registers) number { return constant }
	case *term.Struct:
		name := t.Functor().String()
		switch len(t.Args) {
		case 1:
			if f, x := unary(name), c.expression(t.Args[0]); f != nil && x != nil {
				return func(m *machine.Machine, r *registers) number { return f(x(m, r)) }
			}
		case 2:
			return c.binary(name, t.Args[0], t.Args[1])
		}
	}
	return nil
}

func (c *compiler) binary(name string, left, right term.Term) expression {
	f, x, y := binary(name), c.expression(left), c.expression(right)
	if f == nil || x == nil || y == nil {
		return nil
	}
	if name == "/" {
		return func(m *machine.Machine, r *registers) number {
			if m.Arith.PreferRationals {
				return number{}
			}
			return divide(x(m, r), y(m, r))
		}
	}
	a := c.operand(left, x)
	if n, ok := right.(term.Int); ok {
		constant := fromInt(int64(n))
		if register := a.register; a.inRegister { // as in N-1, the commonest of all
			return func(_ *machine.Machine, r *registers) number { return f(unbox(r[register]), constant) }
		}
		return func(m *machine.Machine, r *registers) number { return f(x(m, r), constant) }
	}
	b := c.operand(right, y)
	return func(m *machine.Machine, r *registers) number { return f(a.value(m, r), b.value(m, r)) }
}

// operand is an expression that needs no call in the usual case, which is an integer in a register.
type operand struct {
	inRegister bool
	register   uint8
	evaluate   expression
}

func (c *compiler) operand(t term.Term, evaluate expression) *operand {
	if v, ok := t.(term.Slot); ok && c.inRegister.has(v) {
		return &operand{true, c.register[v], evaluate}
	}
	return &operand{evaluate: evaluate}
}

func (o *operand) value(m *machine.Machine, r *registers) number {
	if o.inRegister {
		if n, ok := term.Deref(r[o.register]).(term.Int); ok {
			return fromInt(int64(n))
		}
	}
	return o.evaluate(m, r)
}

func (c *compiler) is(g *machine.Goal) op {
	value := c.expression(g.Args[1])
	if value == nil || !term.IsAtomic(g.Args[0]) { // a Slot counts as atomic
		return nil
	}
	before := c.state
	slowly := c.generic(g)
	c.state = before
	result := c.node(g.Args[0])
	wake := c.wakeAfter(g)
	return func(m *machine.Machine, r *registers) bool {
		m.Inferences++
		var t term.Term
		n := value(m, r)
		switch n.kind {
		case integer:
			t = term.Int(n.bits)
		case float:
			t = term.Float(math.Float64frombits(uint64(n.bits)))
		default:
			return slowly(m, r)
		}
		if result.kind == firstUse {
			r[result.register] = t
			return true
		}
		return result.match(m, r, t) && wake.ifNeeded(m, r)
	}
}

// orders is a set of the ways in which two numbers can compare.
type orders uint8

const (
	less orders = 1 << iota
	equal
	greater
)

func orderOf[T int64 | float64](a, b T) orders {
	switch {
	case a < b:
		return less
	case a > b:
		return greater
	}
	return equal
}

// acceptedOrders returns those for which a comparison holds, or none if name is no comparison.
func acceptedOrders(name string) orders {
	switch name {
	case "<":
		return less
	case "=<":
		return less | equal
	case ">":
		return greater
	case ">=":
		return greater | equal
	case "=:=":
		return equal
	case `=\=`:
		return less | greater
	}
	return 0
}

func (c *compiler) comparison(g *machine.Goal, name string) op {
	accepted := acceptedOrders(name)
	if accepted == 0 {
		return nil
	}
	left, right := c.expression(g.Args[0]), c.expression(g.Args[1])
	if left == nil || right == nil {
		return nil
	}
	first, second := c.operand(g.Args[0], left), c.operand(g.Args[1], right)
	slowly := c.generic(g)
	return func(m *machine.Machine, r *registers) bool {
		m.Inferences++
		x, y := first.value(m, r), second.value(m, r)
		if x.kind == integer && y.kind == integer {
			return accepted&orderOf(x.bits, y.bits) != 0
		}
		if a, b, ok := floats(x, y); ok {
			return accepted&orderOf(a, b) != 0
		}
		return slowly(m, r)
	}
}
