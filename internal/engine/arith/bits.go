package arith

// Integers as strings of bits, in two's complement.

import (
	"math/big"
	"math/bits"

	"chessprolog/internal/engine/term"
)

func bitAnd(e *Evaluator, x, y term.Term) term.Term {
	if a, b, ok := small(x, y); ok {
		return a & b
	}
	return e.result(new(big.Int).And(integers(x, y, `/\`)))
}

func bitOr(e *Evaluator, x, y term.Term) term.Term {
	if a, b, ok := small(x, y); ok {
		return a | b
	}
	return e.result(new(big.Int).Or(integers(x, y, `\/`)))
}

func bitXor(e *Evaluator, x, y term.Term) term.Term {
	if a, b, ok := small(x, y); ok {
		return a ^ b
	}
	return e.result(new(big.Int).Xor(integers(x, y, "xor")))
}

func complement(e *Evaluator, x term.Term) term.Term {
	return subtract(e, term.Int(-1), integer(x, `\`, 1))
}

func shiftLeft(e *Evaluator, x, y term.Term) term.Term {
	if a, n, ok := small(x, y); ok && 0 <= n && n < 64 {
		if shifted := a << n; shifted>>n == a { // no bit is lost
			return shifted
		}
	}
	return e.shift(integers(x, y, "<<"))
}

func shiftRight(e *Evaluator, x, y term.Term) term.Term {
	if a, n, ok := small(x, y); ok && n >= 0 {
		return a >> n
	}
	a, n := integers(x, y, ">>")
	return e.shift(a, new(big.Int).Neg(n))
}

// shift moves a to the left by n places, or to the right if n is negative.
func (e *Evaluator) shift(a, n *big.Int) term.Term {
	places, _ := n.Float64()
	if places < 0 || a.Sign() == 0 {
		return e.result(new(big.Int).Rsh(a, uint(min(max(-places, 0), float64(a.BitLen())))))
	}
	checkSize(float64(a.BitLen()) + places)
	return e.result(new(big.Int).Lsh(a, uint(places)))
}

func msb(_ *Evaluator, x term.Term) term.Term {
	if n, ok := x.(term.Int); ok && n > 0 {
		return term.Int(bits.Len64(uint64(n)) - 1)
	}
	return term.Int(atLeast(1, x, "msb", 1).BitLen() - 1)
}

func lsb(_ *Evaluator, x term.Term) term.Term {
	if n, ok := x.(term.Int); ok && n > 0 {
		return term.Int(bits.TrailingZeros64(uint64(n)))
	}
	return term.Int(atLeast(1, x, "lsb", 1).TrailingZeroBits())
}

func popcount(_ *Evaluator, x term.Term) term.Term {
	count := 0
	for _, word := range atLeast(0, x, "popcount", 1).Bits() {
		count += bits.OnesCount(uint(word))
	}
	return term.Int(count)
}

func getbit(_ *Evaluator, x, y term.Term) term.Term {
	integers(x, y, "bit")
	a, n := atLeast(0, x, "bit", 2), atLeast(0, y, "bit", 2)
	if !n.IsInt64() || n.Int64() > int64(a.BitLen()) {
		return term.Int(0)
	}
	return term.Int(a.Bit(int(n.Int64())))
}
