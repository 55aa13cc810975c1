package arith

// Go's math package is often wrong in the last digit, where the C library behind
// SWI-Prolog nearly always returns the nearest float. Students compare printed
// digits, so these functions work with twice the precision and round once.

import "math"

var (
	one    = wide{hi: 1}
	ln2    = wide{math.Ln2, 2.3190468138462996e-17}
	halfPi = wide{math.Pi / 2, 6.123233995736766e-17}
)

// halfPiRest is what halfPi still lacks.
const halfPiRest = -1.4973849048591698e-33

// expMinusOne sums the series of exp(x)-1, for x within 0.35 of zero.
func expMinusOne(x wide) wide {
	tail := 1.0 // the late terms are so small that floats will do
	for n := 19.0; n > 6; n-- {
		tail = 1 + tail*x.hi/n
	}
	sum := widen(tail)
	for n := 6.0; n > 1; n-- {
		sum = one.add(sum.mul(x).div(widen(n)))
	}
	return sum.mul(x)
}

func expWide(x wide) float64 {
	if math.Abs(x.hi) > 750 {
		return math.Exp(x.hi)
	}
	k := math.Round(x.hi / math.Ln2)
	return math.Ldexp(one.add(expMinusOne(x.sub(ln2.mul(widen(k))))).hi, int(k))
}

func exp(x float64) float64 { return expWide(widen(x)) }

// logWide improves Go's logarithm of the positive x by one step of Newton's method.
func logWide(x float64) wide {
	m, k := math.Frexp(x)
	if m < math.Sqrt2/2 {
		m, k = 2*m, k-1
	}
	guess := math.Log(m)
	correction := widen(m-1).sub(expMinusOne(widen(guess))).hi / m
	return exactSum(guess, correction).add(ln2.mul(widen(float64(k))))
}

func log(x float64) float64 {
	if x <= 0 {
		return math.Log(x)
	}
	return logWide(x).hi
}

func log2(x float64) float64 {
	if x <= 0 {
		return math.Log(x)
	}
	return logWide(x).div(ln2).hi
}

// log10 rounds at the same steps as the C library, which is not always nearest here.
func log10(x float64) float64 {
	const log2High, log2Low = 3.01029995663611771306e-01, 3.69423907715893078616e-13
	if x <= 0 {
		return math.Log(x)
	}
	m, k := math.Frexp(x)
	if k > 0 {
		m, k = 2*m, k-1
	}
	return float64(float64(k)*log2Low) + float64(math.Log10E*log(m)) + float64(k)*log2High
}

func pow(x, y float64) float64 {
	rough := math.Pow(x, y)
	switch {
	case y == 2:
		return x * x
	case rough == 0 || !finite(rough) || math.Abs(x) == 1:
		return rough
	}
	return math.Copysign(expWide(logWide(math.Abs(x)).mul(widen(y))), rough)
}

// sinCos returns the sine and the cosine of x.
func sinCos(x float64) (s, c wide) {
	if x == 0 || math.Abs(x) > 1e14 {
		return widen(math.Sin(x)), widen(math.Cos(x))
	}
	quarters := math.Round(x / halfPi.hi)
	r := widen(x).
		sub(exactProduct(quarters, halfPi.hi)).
		sub(exactProduct(quarters, halfPi.lo)).
		sub(widen(quarters * halfPiRest))
	square := r.mul(r)
	s = one
	for n := 22.0; n > 0; n -= 2 {
		s = one.sub(s.mul(square).div(widen(n * (n + 1))))
	}
	s = s.mul(r)
	c = one.sub(s.mul(s)).sqrt()
	for range int64(quarters) & 3 {
		s, c = c, s.neg()
	}
	return s, c
}

func sin(x float64) float64 {
	s, _ := sinCos(x)
	return s.hi
}

func cos(x float64) float64 {
	_, c := sinCos(x)
	return c.hi
}

func tan(x float64) float64 {
	if x == 0 {
		return x
	}
	s, c := sinCos(x)
	return s.div(c).hi
}

// angle improves Go's angle of the point (x, y) by one step of Newton's method.
func angle(y, x wide) float64 {
	guess := math.Atan2(y.hi, x.hi)
	s, c := sinCos(guess)
	correction := y.mul(c).sub(x.mul(s)).hi / (x.hi*c.hi + y.hi*s.hi)
	if !finite(correction) || y.hi == 0 {
		return guess
	}
	return guess + correction
}

// otherSide is the third side of a right triangle with the side x and the hypotenuse 1.
func otherSide(x float64) wide { return one.sub(exactProduct(x, x)).sqrt() }

func atan2(y, x float64) float64 { return angle(widen(y), widen(x)) }
func atan(x float64) float64     { return angle(widen(x), one) }
func asin(x float64) float64     { return angle(widen(x), otherSide(x)) }
func acos(x float64) float64     { return angle(otherSide(x), widen(x)) }

// The hyperbolic functions use the C library's formulas, so that they round alike.

func sinh(x float64) float64 {
	a, half := math.Abs(x), math.Copysign(0.5, x)
	switch t := math.Expm1(a); {
	case a < 1:
		return half * (2*t - t*t/(t+1))
	case a < 22:
		return half * (t + t/(t+1))
	}
	return 2 * half * cosh(a)
}

func cosh(x float64) float64 {
	switch a := math.Abs(x); {
	case a < math.Ln2/2:
		t := math.Expm1(a)
		return 1 + t*t/(2*(1+t))
	case a < 709:
		return exp(a)/2 + 0.5/exp(a)
	default:
		return exp(a/2) / 2 * exp(a/2)
	}
}

func tanh(x float64) float64 {
	if a := math.Abs(x); a >= 1 {
		return math.Copysign(1-2/(math.Expm1(2*a)+2), x)
	}
	t := math.Expm1(-2 * math.Abs(x))
	return math.Copysign(t/(t+2), x)
}
