package arith

// Conversions to and from floats, and the errors that floats raise.

import (
	"math"
	"math/big"

	"chessprolog/internal/engine/term"
)

func finite(f float64) bool { return f-f == 0 }

func isNaN(x term.Term) bool {
	f, ok := x.(term.Float)
	return ok && f != f
}

// checked returns f, unless it is an infinity or NaN: those are errors when they are computed.
func checked(f float64) term.Float {
	switch {
	case finite(f):
		return term.Float(f)
	case f != f:
		panic(term.EvaluationError("undefined"))
	}
	panic(term.EvaluationError("float_overflow"))
}

// toFloat returns the float nearest to the number x.
func toFloat(x term.Term) float64 {
	switch x := x.(type) {
	case term.Int:
		return float64(x)
	case term.Float:
		return float64(x)
	case *term.Rational:
		return float64(checked(x.Float()))
	}
	f, _ := term.ToBig(x).Float64()
	return float64(checked(f))
}

func finiteFloat(x term.Term) float64 { return float64(checked(toFloat(x))) }

func onFloat(f func(float64) float64) unary {
	return func(_ *Evaluator, x term.Term) term.Term { return checked(f(finiteFloat(x))) }
}

func onFloats(f func(x, y float64) float64) binary {
	return func(_ *Evaluator, x, y term.Term) term.Term { return checked(f(finiteFloat(x), finiteFloat(y))) }
}

// rounding makes a function from numbers to integers. Infinities and NaN pass through it.
func rounding(round func(float64) float64) unary {
	return func(e *Evaluator, x term.Term) term.Term {
		if f, ok := x.(term.Float); ok && finite(float64(f)) {
			return wholeFloat(round(float64(f)))
		}
		if r, ok := x.(*term.Rational); ok {
			return e.roundFraction(r, round)
		}
		return x
	}
}

// wholeFloat converts a finite float that has no fraction.
func wholeFloat(f float64) term.Term {
	if math.Abs(f) < 1<<63 {
		return term.Int(f)
	}
	n, _ := big.NewFloat(f).Int(nil)
	return term.FromBig(n)
}

func integerPart(e *Evaluator, x term.Term) term.Term {
	if f, ok := x.(term.Float); ok {
		return checked(math.Trunc(float64(f)))
	}
	return rounding(math.Trunc)(e, x)
}

func fractionalPart(e *Evaluator, x term.Term) term.Term {
	f, ok := x.(term.Float)
	switch {
	case !ok:
		return subtract(e, x, integerPart(e, x))
	case math.IsInf(float64(f), 0):
		return term.Float(math.Copysign(0, float64(f)))
	}
	_, fraction := math.Modf(float64(f))
	return checked(fraction)
}

// lgamma is defined only for positive numbers, as in SWI-Prolog.
func lgamma(x float64) float64 {
	if x <= 0 {
		return math.Inf(1)
	}
	y, _ := math.Lgamma(x)
	return y
}
