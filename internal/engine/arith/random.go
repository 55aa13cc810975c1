package arith

import (
	"math/big"
	"math/rand/v2"

	"chessprolog/internal/engine/term"
)

// Random returns the generator, which starts from an unpredictable seed unless Seed was called.
func (e *Evaluator) Random() *rand.Rand {
	e.readsVarying()
	if e.Rand == nil {
		e.Seed(rand.Uint64())
	}
	return e.Rand
}

// Seed restarts the generator, so that the same numbers follow the same seed.
func (e *Evaluator) Seed(seed uint64) { e.Rand = rand.New(rand.NewPCG(seed, 0x9e3779b97f4a7c15)) }

// RandomFloat returns a float that lies strictly between 0 and 1.
func (e *Evaluator) RandomFloat() float64 {
	for {
		if f := e.Random().Float64(); f != 0 {
			return f
		}
	}
}

func random(e *Evaluator, x term.Term) term.Term {
	if f, ok := x.(term.Float); ok && finite(float64(f)) && signOf(fractionalPart(e, x)) == 0 {
		x = wholeFloat(float64(f))
	}
	if n, ok := x.(term.Int); ok && n > 0 {
		return term.Int(e.Random().Int64N(int64(n)))
	}
	limit := atLeast(1, x, "random", 1)
	// Two spare words make the bias of the remainder too small to observe.
	words := make([]big.Word, len(limit.Bits())+2)
	for i := range words {
		words[i] = big.Word(e.Random().Uint64())
	}
	n := new(big.Int).SetBits(words)
	return e.result(n.Mod(n, limit))
}
