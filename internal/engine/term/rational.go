package term

import (
	"cmp"
	"io"
	"math"
	"math/big"

	"github.com/ichiban/prolog/engine"
)

// Rational is a fraction that is not a whole number, such as 1r3. Make one with Fraction, and never change it.
type Rational struct{ Value *big.Rat }

// Fraction returns numerator/denominator, as an integer if it is one.
// They must be in lowest terms, with a positive denominator.
func Fraction(numerator, denominator *big.Int) Term {
	if denominator.BitLen() == 1 {
		return FromBig(numerator)
	}
	value := new(big.Rat).SetInt(numerator)
	value.Denom().Set(denominator) // SetFrac would look for a common factor again
	return &Rational{value}
}

// ToRat returns the value of an integer or a Rational, which must not be changed, or nil for any other term.
func ToRat(t Term) *big.Rat {
	if r, ok := t.(*Rational); ok {
		return r.Value
	}
	if n := ToBig(t); n != nil {
		return new(big.Rat).SetInt(n)
	}
	return nil
}

// Float returns the nearest float, which may be infinite.
func (r *Rational) Float() float64 {
	f, _ := r.Value.Float64()
	return f
}

// String returns the number as Prolog text.
func (r *Rational) String() string { return r.Value.Num().String() + "r" + r.Value.Denom().String() }

// WriteTerm implements engine.Term.
func (r *Rational) WriteTerm(w io.Writer, _ *engine.WriteOptions, _ *engine.Env) error {
	_, err := io.WriteString(w, r.String())
	return err
}

// Compare implements engine.Term.
func (r *Rational) Compare(t Term, env *engine.Env) int { return Compare(r, env.Resolve(t)) }

func (r *Rational) equals(other *Rational) bool {
	return r.Value.Num().Cmp(other.Value.Num()) == 0 && r.Value.Denom().Cmp(other.Value.Denom()) == 0
}

// CompareExact orders two numbers, neither of which is a float.
func CompareExact(a, b Term) int {
	if x, y := ToBig(a), ToBig(b); x != nil && y != nil {
		return x.Cmp(y)
	}
	return ToRat(a).Cmp(ToRat(b))
}

// compareToExact orders a float that is not NaN and a number that is not a float. As in SWI-Prolog,
// a fraction is rounded first. That stops where floats skip integers, or the order would have cycles.
func compareToExact(x float64, exact Term) int {
	const lastDenseInteger = 1 << 53
	r, isFraction := exact.(*Rational)
	switch {
	case math.IsInf(x, 0):
		return cmp.Compare(x, 0)
	case isFraction && math.Abs(x) < lastDenseInteger:
		return cmp.Compare(x, r.Float())
	case isFraction:
		return new(big.Rat).SetFloat64(x).Cmp(r.Value)
	}
	return big.NewFloat(x).Cmp(new(big.Float).SetInt(ToBig(exact)))
}
