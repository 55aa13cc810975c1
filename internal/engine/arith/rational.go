package arith

// Exact fractions. math/big's Rat takes a gcd of the whole result at each step, and cannot be
// told to refuse a huge one, so these functions work on the two parts.

import (
	"math"
	"math/big"

	"chessprolog/internal/engine/term"
)

func isFraction(x term.Term) bool {
	_, ok := x.(*term.Rational)
	return ok
}

// parts returns the numerator and the denominator of a number that is not a float. They must not be changed.
func parts(x term.Term) (numerator, denominator *big.Int) {
	if r, ok := x.(*term.Rational); ok {
		return r.Value.Num(), r.Value.Denom()
	}
	return term.ToBig(x), big.NewInt(1)
}

// fraction is result for two parts that have no common factor.
func (e *Evaluator) fraction(numerator, denominator *big.Int) term.Term {
	if denominator.Sign() < 0 {
		numerator, denominator = new(big.Int).Neg(numerator), new(big.Int).Neg(denominator)
	}
	e.charge(numerator)
	e.charge(denominator)
	return term.Fraction(numerator, denominator)
}

func product(a, b *big.Int) *big.Int {
	checkSize(float64(a.BitLen() + b.BitLen() - 1))
	return new(big.Int).Mul(a, b)
}

// cancel divides a and b, which are not both 0, by their greatest common factor.
func cancel(a, b *big.Int) (restOfA, restOfB, factor *big.Int) {
	factor = bigGCD(a, b)
	if factor.BitLen() == 1 {
		return a, b, factor
	}
	return new(big.Int).Quo(a, factor), new(big.Int).Quo(b, factor), factor
}

// Reduce returns the number a/b, for a positive b. It is false if they are too large to bring to lowest terms.
func Reduce(a, b *big.Int) (term.Term, bool) {
	if gcdWork(a, b) > maxWork {
		return nil, false
	}
	a, b, _ = cancel(a, b)
	return term.Fraction(a, b), true
}

// addFractions relies on this: only a factor that the denominators share can cancel in the sum.
func (e *Evaluator) addFractions(x, y term.Term) term.Term {
	a, b := parts(x)
	c, d := parts(y)
	b, d, shared := cancel(b, d)
	sum := new(big.Int).Add(product(a, d), product(c, b))
	sum, shared, _ = cancel(sum, shared)
	return e.fraction(sum, product(product(b, d), shared))
}

// multiplyFractions returns x * c/d.
func (e *Evaluator) multiplyFractions(x term.Term, c, d *big.Int) term.Term {
	a, b := parts(x)
	a, d, _ = cancel(a, d)
	c, b, _ = cancel(c, b)
	return e.fraction(product(a, c), product(b, d))
}

func mustBeRational(x term.Term, function string, arity int) term.Term {
	if isFloat(x) {
		panic(term.TypeError("rational", x).In(term.NewAtom(function), arity))
	}
	return x
}

func rdiv(e *Evaluator, x, y term.Term) term.Term {
	mustBeRational(x, "rdiv", 2)
	c, d := parts(mustBeRational(y, "rdiv", 2))
	if c.Sign() == 0 {
		panic(zeroDivisor("/"))
	}
	return e.multiplyFractions(x, d, c)
}

// exactPower raises a number that is neither a float nor 0 to an integer.
func (e *Evaluator) exactPower(x term.Term, exponent *big.Int) term.Term {
	a, b := parts(x)
	if exponent.Sign() < 0 {
		a, b, exponent = b, a, new(big.Int).Neg(exponent)
	}
	return e.fraction(bigPower(a, exponent), bigPower(b, exponent))
}

// fractionalPower raises a number other than 0 to a fraction. The result is exact if the root is.
func (e *Evaluator) fractionalPower(x term.Term, y *term.Rational) term.Term {
	exponent, degree := parts(y)
	if signOf(x) < 0 {
		if degree.Bit(0) == 0 {
			panic(term.EvaluationError("undefined"))
		}
		size := power(e, negate(e, x), y)
		if exponent.Bit(0) == 1 {
			return negate(e, size)
		}
		return size
	}
	if !isFloat(x) && degree.IsInt64() {
		a, b := parts(x)
		a, b = e.exactRoot(a, degree.Int64()), e.exactRoot(b, degree.Int64())
		if a != nil && b != nil {
			return e.exactPower(term.Fraction(a, b), exponent)
		}
	}
	return checked(pow(finiteFloat(x), finiteFloat(y)))
}

// exactRoot returns nil unless the root of the positive n is an integer.
func (e *Evaluator) exactRoot(n *big.Int, degree int64) *big.Int {
	root := e.FloorRoot(n, degree)
	if new(big.Int).Exp(root, big.NewInt(degree), nil).Cmp(n) != 0 {
		return nil
	}
	return root
}

// FloorRoot comes down on the root of n, which is not negative, by Newton's method.
func (e *Evaluator) FloorRoot(n *big.Int, degree int64) *big.Int {
	size := int64(n.BitLen())
	if size <= degree {
		return big.NewInt(int64(n.Sign()))
	}
	lower := big.NewInt(degree - 1)
	root := new(big.Int).Lsh(big.NewInt(1), uint(size/degree+1))
	for {
		e.poll()
		next := new(big.Int).Quo(n, new(big.Int).Exp(root, lower, nil))
		next.Add(next, new(big.Int).Mul(root, lower)).Quo(next, big.NewInt(degree))
		if next.Cmp(root) >= 0 {
			return root
		}
		root = next
	}
}

// roundFraction rounds r as round does a float. All that matters is the sign of what
// follows the point, and its side of one half, so a float stands in for that part.
func (e *Evaluator) roundFraction(r *term.Rational, round func(float64) float64) term.Term {
	a, b := parts(r)
	whole, rest := new(big.Int).QuoRem(a, b, new(big.Int))
	sideOfHalf := rest.Lsh(rest, 1).CmpAbs(b)
	standIn := float64(a.Sign()) * (0.5 + 0.25*float64(sideOfHalf))
	return e.result(whole.Add(whole, big.NewInt(int64(round(standIn)))))
}

// rational returns exactly the value that a float has.
func rational(_ *Evaluator, x term.Term) term.Term {
	if !isFloat(x) {
		return x
	}
	if math.IsInf(toFloat(x), 0) {
		panic(term.EvaluationError("rational_overflow"))
	}
	exact := new(big.Rat).SetFloat64(finiteFloat(x))
	return term.Fraction(exact.Num(), exact.Denom())
}

// rationalize follows the continued fraction of a float until that rounds to the float.
func rationalize(e *Evaluator, x term.Term) term.Term {
	if !isFloat(x) {
		return x
	}
	target := math.Abs(toFloat(x))
	a, previousA := big.NewInt(1), big.NewInt(0)
	b, previousB := big.NewInt(0), big.NewInt(1)
	for rest := target; finite(rest); rest = 1 / (rest - math.Floor(rest)) {
		whole := term.ToBig(wholeFloat(math.Floor(rest)))
		a, previousA = new(big.Int).Add(product(whole, a), previousA), a
		b, previousB = new(big.Int).Add(product(whole, b), previousB), b
		if guess := term.Fraction(a, b); toFloat(guess) == target {
			return copysign(e, guess, x)
		}
		if b.BitLen() > 1100 { // no float needs more, so rounding errors have led the search astray
			break
		}
	}
	return rational(e, x)
}

func numerator(_ *Evaluator, x term.Term) term.Term {
	a, _ := parts(mustBeRational(x, "numerator", 1))
	return term.FromBig(a)
}

func denominator(_ *Evaluator, x term.Term) term.Term {
	_, b := parts(mustBeRational(x, "denominator", 1))
	return term.FromBig(b)
}
