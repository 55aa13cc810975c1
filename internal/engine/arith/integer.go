package arith

// Division and its kin, which take only integers.

import (
	"math"
	"math/big"

	"chessprolog/internal/engine/term"
)

// MaxBits is the size of the largest integer, or part of a fraction: about 5 million digits,
// which print in a few seconds.
const MaxBits = 1 << 24

// maxWork bounds the multiplications of machine words in one gcd or powm, which cannot be interrupted.
const maxWork = 1 << 29

// checkSize refuses a result of that many bits before the work starts.
func checkSize(bits float64) {
	if bits > MaxBits {
		panic(term.ResourceError("integer_size").Because("the result would have more than 5 million digits"))
	}
}

func checkWork(work float64) {
	if work > maxWork {
		panic(term.ResourceError("integer_size").Because("these integers are too large for this function"))
	}
}

// result turns n into a term.
func (e *Evaluator) result(n *big.Int) term.Term {
	e.charge(n)
	return term.FromBig(n)
}

// charge counts a large n against the program's limits.
func (e *Evaluator) charge(n *big.Int) {
	if size := n.BitLen(); size > 1<<16 {
		checkSize(float64(size))
		e.poll()
		if e.Reserve != nil {
			e.Reserve(size / 8)
		}
	}
}

// integer returns x, which the function requires to be an integer.
func integer(x term.Term, function string, arity int) term.Term {
	if isFloat(x) || isFraction(x) {
		panic(term.TypeError("integer", x).In(term.NewAtom(function), arity))
	}
	return x
}

func integers(x, y term.Term, function string) (a, b *big.Int) {
	return term.ToBig(integer(x, function, 2)), term.ToBig(integer(y, function, 2))
}

// atLeast returns the integer x, which the function requires to be at least 0 or 1.
func atLeast(least int, x term.Term, function string, arity int) *big.Int {
	if signOf(integer(x, function, arity)) < least {
		domain := "not_less_than_zero"
		if least == 1 {
			domain = "not_less_than_one"
		}
		panic(term.DomainError(domain, x).In(term.NewAtom(function), arity))
	}
	return term.ToBig(x)
}

func magnitude(n term.Int) uint64 {
	if n < 0 {
		return -uint64(n)
	}
	return uint64(n)
}

// smallDivision is small for a division that can neither fail nor overflow.
func smallDivision(x, y term.Term) (a, b term.Int, ok bool) {
	a, b, ok = small(x, y)
	return a, b, ok && b != 0 && a != math.MinInt64
}

// bigDivision rounds the quotient towards zero, or downwards if floored is set.
func bigDivision(x, y term.Term, function string, floored bool) (q, r *big.Int) {
	a, b := integers(x, y, function)
	if b.Sign() == 0 {
		panic(zeroDivisor(function))
	}
	q, r = new(big.Int).QuoRem(a, b, new(big.Int))
	if floored && r.Sign() == -b.Sign() {
		q.Sub(q, big.NewInt(1))
		r.Add(r, b)
	}
	return q, r
}

func quotient(e *Evaluator, x, y term.Term) term.Term {
	if a, b, ok := smallDivision(x, y); ok {
		return a / b
	}
	q, _ := bigDivision(x, y, "//", false)
	return e.result(q)
}

func remainder(e *Evaluator, x, y term.Term) term.Term {
	if a, b, ok := smallDivision(x, y); ok {
		return a % b
	}
	_, r := bigDivision(x, y, "rem", false)
	return e.result(r)
}

func flooredQuotient(e *Evaluator, x, y term.Term) term.Term {
	if a, b, ok := smallDivision(x, y); ok {
		if a%b != 0 && a^b < 0 {
			return a/b - 1
		}
		return a / b
	}
	q, _ := bigDivision(x, y, "div", true)
	return e.result(q)
}

func modulo(e *Evaluator, x, y term.Term) term.Term {
	if a, b, ok := smallDivision(x, y); ok {
		r := a % b
		if r != 0 && r^b < 0 {
			r += b
		}
		return r
	}
	_, r := bigDivision(x, y, "mod", true)
	return e.result(r)
}

func gcd(e *Evaluator, x, y term.Term) term.Term {
	if a, b, ok := small(x, y); ok && a != math.MinInt64 && b != math.MinInt64 {
		for b != 0 {
			a, b = b, a%b
		}
		return max(a, -a)
	}
	return e.result(bigGCD(integers(x, y, "gcd")))
}

func gcdWork(a, b *big.Int) float64 {
	words := float64(min(len(a.Bits()), len(b.Bits())))
	return words * words
}

func bigGCD(a, b *big.Int) *big.Int {
	checkWork(gcdWork(a, b))
	return new(big.Int).GCD(nil, nil, a, b)
}

func lcm(e *Evaluator, x, y term.Term) term.Term {
	a, b := integers(x, y, "lcm")
	if a.Sign() == 0 || b.Sign() == 0 {
		return term.Int(0)
	}
	return abs(e, multiply(e, term.FromBig(new(big.Int).Quo(a, bigGCD(a, b))), y))
}

func powm(x, y, z term.Term) term.Term {
	base, exponent, modulus := atLeast(0, x, "powm", 3), atLeast(0, y, "powm", 3), atLeast(1, z, "powm", 3)
	words := float64(len(modulus.Bits()))
	checkWork(float64(exponent.BitLen()) * words * words)
	return term.FromBig(new(big.Int).Exp(base, exponent, modulus))
}
