package compile

import (
	"cmp"
	"math"
)

// unary and binary return the compiled form of an arithmetic function, or nil if it has none.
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
		return dividing(modulo)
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

// modulo is never negative, for a positive b.
func modulo(a, b int64) int64 {
	remainder := a % b
	if remainder < 0 {
		return remainder + b
	}
	return remainder
}

func shiftLeft(x, y number) number {
	if x.kind != integer || y.kind != integer || y.bits < 0 {
		return number{}
	}
	shifted := x.bits << y.bits
	if overflowed := shifted>>y.bits != x.bits; overflowed {
		return number{}
	}
	return fromInt(shifted)
}

// add gives up if the sum overflows, which shows as a move in the wrong direction. So does subtract.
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
