package arith

// The functions that take any kind of number.

import (
	"cmp"
	"math"
	"math/big"
	"math/bits"

	"chessprolog/internal/engine/term"
)

// small returns x and y if both fit in 64 bits.
func small(x, y term.Term) (a, b term.Int, ok bool) {
	a, ok = x.(term.Int)
	if ok {
		b, ok = y.(term.Int)
	}
	return a, b, ok
}

func isFloat(x term.Term) bool {
	_, ok := x.(term.Float)
	return ok
}

// signOf returns -1, 0 or 1. It is 0 for NaN.
func signOf(x term.Term) int {
	switch x := x.(type) {
	case term.Int:
		return cmp.Compare(x, 0)
	case *term.BigInt:
		return x.Value.Sign()
	case *term.Rational:
		return x.Value.Sign()
	}
	order, _ := Compare(x, term.Int(0))
	return order
}

// signBit tells -0.0 from 0.0, unlike signOf.
func signBit(x term.Term) bool {
	if f, ok := x.(term.Float); ok {
		return math.Signbit(float64(f))
	}
	return signOf(x) < 0
}

func add(e *Evaluator, x, y term.Term) term.Term {
	if a, b, ok := small(x, y); ok {
		if sum := a + b; (sum > a) == (b > 0) {
			return sum
		}
	}
	if isFloat(x) || isFloat(y) {
		return checked(toFloat(x) + toFloat(y))
	}
	if isFraction(x) || isFraction(y) {
		return e.addFractions(x, y)
	}
	return e.result(new(big.Int).Add(term.ToBig(x), term.ToBig(y)))
}

func subtract(e *Evaluator, x, y term.Term) term.Term {
	if a, b, ok := small(x, y); ok {
		if difference := a - b; (difference < a) == (b > 0) {
			return difference
		}
	}
	if isFloat(x) || isFloat(y) {
		return checked(toFloat(x) - toFloat(y))
	}
	if isFraction(x) || isFraction(y) {
		c, d := parts(y)
		return e.addFractions(x, term.Fraction(new(big.Int).Neg(c), d))
	}
	return e.result(new(big.Int).Sub(term.ToBig(x), term.ToBig(y)))
}

func multiply(e *Evaluator, x, y term.Term) term.Term {
	if a, b, ok := small(x, y); ok && bits.Len64(magnitude(a))+bits.Len64(magnitude(b)) < 64 {
		return a * b
	}
	if isFloat(x) || isFloat(y) {
		return checked(toFloat(x) * toFloat(y))
	}
	if isFraction(x) || isFraction(y) {
		c, d := parts(y)
		return e.multiplyFractions(x, c, d)
	}
	return e.result(product(term.ToBig(x), term.ToBig(y)))
}

// divide gives an integer when one integer divides another exactly, and otherwise a float.
// With a fraction on either side, or with PreferRationals, it is rdiv.
func divide(e *Evaluator, x, y term.Term) term.Term {
	if !isFloat(x) && !isFloat(y) {
		if e.PreferRationals || isFraction(x) || isFraction(y) {
			return rdiv(e, x, y)
		}
		if signOf(y) == 0 {
			panic(zeroDivisor("/"))
		}
		if signOf(remainder(e, x, y)) == 0 {
			return quotient(e, x, y)
		}
	}
	if f, ok := y.(term.Float); ok && !isFloat(x) && math.IsInf(float64(f), 0) {
		return term.Int(0)
	}
	a, b := toFloat(x), toFloat(y)
	if b == 0 && a != 0 && finite(a) {
		panic(zeroDivisor("/"))
	}
	return checked(a / b)
}

func zeroDivisor(function string) *term.Exception {
	return term.EvaluationError("zero_divisor").In(term.NewAtom(function), 2)
}

func power(e *Evaluator, x, y term.Term) term.Term {
	switch {
	case signOf(y) == 0 && !isNaN(y), x == term.Int(1):
		return term.Int(1)
	case signOf(x) == 0 && !isNaN(x) && signOf(y) < 0:
		panic(zeroDivisor("**"))
	case x == term.Int(0) && !isNaN(y):
		return x
	case isFraction(y):
		return e.fractionalPower(x, y.(*term.Rational))
	case isFloat(x) || isFloat(y):
		return checked(pow(finiteFloat(x), finiteFloat(y)))
	case isFraction(x), e.PreferRationals && signOf(y) < 0:
		return e.exactPower(x, term.ToBig(y))
	}
	base, exponent := term.ToBig(x), term.ToBig(y)
	switch {
	case x == term.Int(-1):
		return term.Int(1 - 2*int(exponent.Bit(0)))
	case exponent.Sign() < 0:
		return checked(pow(toFloat(x), toFloat(y)))
	}
	if a, n, ok := small(x, y); ok && n < 64 && bits.Len64(magnitude(a))*int(n) < 64 {
		result := term.Int(1)
		for range n {
			result *= a
		}
		return result
	}
	return e.result(bigPower(base, exponent))
}

// bigPower takes a base other than 0, and an exponent that is not negative.
func bigPower(base, exponent *big.Int) *big.Int {
	if base.BitLen() == 1 { // 1 or -1, for which the exponent may have any size
		exponent = big.NewInt(int64(exponent.Bit(0)))
	}
	times, _ := exponent.Float64()
	checkSize(log2Big(base) * times)
	return new(big.Int).Exp(base, exponent, nil)
}

// log2Big estimates the logarithm of the magnitude of n, which is not 0.
func log2Big(n *big.Int) float64 {
	var mantissa big.Float
	exponent := new(big.Float).SetPrec(53).SetInt(n).MantExp(&mantissa)
	m, _ := mantissa.Float64()
	return float64(exponent) + math.Log2(math.Abs(m))
}

func negate(e *Evaluator, x term.Term) term.Term {
	switch f, ok := x.(term.Float); {
	case !ok:
		return subtract(e, term.Int(0), x)
	case f != f:
		return x
	default:
		return -f
	}
}

func abs(e *Evaluator, x term.Term) term.Term {
	if signBit(x) {
		return negate(e, x)
	}
	return x
}

func sign(_ *Evaluator, x term.Term) term.Term {
	switch {
	case isNaN(x):
		return x
	case isFloat(x):
		return term.Float(signOf(x))
	}
	return term.Int(signOf(x))
}

func copysign(e *Evaluator, x, y term.Term) term.Term {
	if signBit(x) != signBit(y) {
		return negate(e, x)
	}
	return x
}

func maximum(_ *Evaluator, x, y term.Term) term.Term { return extreme(x, y, 1) }
func minimum(_ *Evaluator, x, y term.Term) term.Term { return extreme(x, y, -1) }

// extreme returns the number that lies further in the direction.
// NaN always loses, -0.0 is below the other zeros, and a float wins a tie.
func extreme(x, y term.Term, direction int) term.Term {
	order, ordered := Compare(x, y)
	switch {
	case !ordered && isNaN(x):
		return y
	case !ordered:
		return x
	case order == 0 && signBit(x) != signBit(y):
		if signBit(x) == (direction < 0) {
			return x
		}
	case order == direction, order == 0 && isFloat(x):
		return x
	}
	return y
}
