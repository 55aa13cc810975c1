package compile

import (
	"cmp"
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
	switch t := term.Deref(t).(type) {
	case term.Int:
		return fromInt(int64(t))
	case term.Float:
		return fromFloat(float64(t))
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
		switch name := t.Functor().String(); len(t.Args) {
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
	if n, ok := right.(term.Int); ok {
		constant := fromInt(int64(n))
		return func(m *machine.Machine, r *registers) number { return f(x(m, r), constant) }
	}
	return func(m *machine.Machine, r *registers) number { return f(x(m, r), y(m, r)) }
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
		switch n := value(m, r); n.kind {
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
		return result.match(m, r, t) && (!m.Woken() || wake(m, r))
	}
}

func (c *compiler) comparison(g *machine.Goal, name string) op {
	var holds [3]bool // when the left is less, equal, greater
	switch name {
	case "<", "=<", ">", ">=", "=:=", `=\=`:
		holds[0] = name == "<" || name == "=<" || name == `=\=`
		holds[1] = name == "=<" || name == ">=" || name == "=:="
		holds[2] = name == ">" || name == ">=" || name == `=\=`
	default:
		return nil
	}
	left, right := c.expression(g.Args[0]), c.expression(g.Args[1])
	if left == nil || right == nil {
		return nil
	}
	slowly := c.generic(g)
	return func(m *machine.Machine, r *registers) bool {
		m.Inferences++
		x, y := left(m, r), right(m, r)
		if x.kind == integer && y.kind == integer {
			return holds[cmp.Compare(x.bits, y.bits)+1]
		}
		if a, b, ok := floats(x, y); ok {
			return holds[cmp.Compare(a, b)+1]
		}
		return slowly(m, r)
	}
}

func unary(name string) func(number) number {
	switch name {
	case "-":
		return func(x number) number { return multiply(x, fromInt(-1)) }
	case "abs":
		return func(x number) number {
			if x.bits < 0 { // the sign bit of either kind
				return multiply(x, fromInt(-1))
			}
			return x
		}
	case "sign":
		return func(x number) number {
			if x.kind != integer {
				return number{}
			}
			return fromInt(int64(cmp.Compare(x.bits, 0)))
		}
	case "sqrt":
		return func(x number) number {
			if f, ok := x.float(); ok {
				return fromFloat(math.Sqrt(f))
			}
			return number{}
		}
	}
	return nil
}

func binary(name string) func(x, y number) number {
	switch name {
	case "+":
		return add
	case "-":
		return subtract
	case "*":
		return multiply
	case "/":
		return divide
	case "//":
		return dividing(func(a, b int64) int64 { return a / b })
	case "rem":
		return dividing(func(a, b int64) int64 { return a % b })
	case "mod":
		return dividing(func(a, b int64) int64 { return a%b + b&(a%b>>63) })
	case "min":
		return integral(func(a, b int64) int64 { return min(a, b) })
	case "max":
		return integral(func(a, b int64) int64 { return max(a, b) })
	case `/\`:
		return integral(func(a, b int64) int64 { return a & b })
	case `\/`:
		return integral(func(a, b int64) int64 { return a | b })
	case "xor":
		return integral(func(a, b int64) int64 { return a ^ b })
	case ">>":
		return dividing(func(a, b int64) int64 { return a >> b })
	case "<<":
		return shiftLeft
	}
	return nil
}

func integral(f func(a, b int64) int64) func(x, y number) number {
	return func(x, y number) number {
		if x.kind != integer || y.kind != integer {
			return number{}
		}
		return fromInt(f(x.bits, y.bits))
	}
}

// dividing is integral for a function that is simple only when its right argument is positive.
func dividing(f func(a, b int64) int64) func(x, y number) number {
	return func(x, y number) number {
		if x.kind != integer || y.kind != integer || y.bits <= 0 {
			return number{}
		}
		return fromInt(f(x.bits, y.bits))
	}
}

func shiftLeft(x, y number) number {
	if x.kind != integer || y.kind != integer || y.bits < 0 || x.bits<<y.bits>>y.bits != x.bits {
		return number{}
	}
	return fromInt(x.bits << y.bits)
}

func add(x, y number) number {
	if x.kind == integer && y.kind == integer {
		if sum := x.bits + y.bits; (sum > x.bits) == (y.bits > 0) {
			return fromInt(sum)
		}
	} else if a, b, ok := floats(x, y); ok {
		return fromFloat(a + b)
	}
	return number{}
}

func subtract(x, y number) number {
	if x.kind == integer && y.kind == integer {
		if difference := x.bits - y.bits; (difference < x.bits) == (y.bits > 0) {
			return fromInt(difference)
		}
	} else if a, b, ok := floats(x, y); ok {
		return fromFloat(a - b)
	}
	return number{}
}

func multiply(x, y number) number {
	if x.kind == integer && y.kind == integer {
		if math.Abs(float64(x.bits)*float64(y.bits)) < 1<<62 {
			return fromInt(x.bits * y.bits)
		}
	} else if a, b, ok := floats(x, y); ok {
		return fromFloat(a * b)
	}
	return number{}
}

func divide(x, y number) number {
	a, b, ok := floats(x, y)
	switch {
	case !ok || b == 0:
		return number{}
	case x.kind == integer && y.kind == integer && x.bits%y.bits == 0:
		return fromInt(x.bits / y.bits)
	}
	return fromFloat(a / b)
}
