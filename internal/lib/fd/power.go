package fd

import (
	"math"
	"math/big"
)

// power returns x^y. A negative y needs x to be -1, 0 or 1, and as in SWI-Prolog, 0 then gives 0.
func power(host Host, x, y Int) (value Int, ok bool) {
	switch {
	case y.Is(0), x.Is(-1) && !y.odd():
		return one, true
	case abs(x.n) <= 1:
		return x, true
	case y.n < 0:
		return zero, false
	}
	if bits := float64(x.bitLen()-1) * float64(y.n); bits > 1<<16 {
		host.Reserve(int(min(bits/8, math.MaxInt/2)))
	}
	value = one
	for bit := y.bitLen() - 1; bit >= 0; bit-- {
		value = value.Mul(value)
		if y.n>>bit&1 != 0 {
			value = value.Mul(x)
		}
		if value.big != nil {
			host.Tick()
		}
	}
	return value, true
}

// powerBound returns x^y for x and y that are not negative, or otherwise if that is infinite or too long to be of use.
func (s *Solver) powerBound(x, y, otherwise Int) Int {
	const longest = 1 << 20
	switch {
	case y.Is(0):
		return one
	case x.n <= 1 || y.Is(1):
		return x
	case y.Is(2) && x.big == nil:
		return x.Mul(x)
	case !x.Finite() || y.n > longest || int64(x.bitLen())*y.n > longest:
		return otherwise
	}
	value, _ := power(s.Host, x, y)
	return value
}

// floorRoot returns the greatest r with r^n ≤ z, where z ≥ 0 and n ≥ 1.
func (s *Solver) floorRoot(z, n Int) Int {
	switch {
	case !z.Finite() || z.n <= 1 || n.Is(1):
		return z
	case n.n >= int64(z.bitLen()):
		return one
	}
	if z.n < 1<<50 && n.Is(2) {
		return Int{n: int64(math.Sqrt(float64(z.n)))}
	}
	// Newton's method falls to the root from any guess above it.
	guess := OfBig(new(big.Int).Lsh(big.NewInt(1), uint(int64(z.bitLen())/n.n+1)))
	for lower := n.Sub(one); ; {
		s.step()
		divisor, _ := power(s.Host, guess, lower)
		next := guess.Mul(lower).Add(z.floorDiv(divisor)).floorDiv(n)
		if !next.less(guess) {
			return guess
		}
		guess = next
	}
}

func (s *Solver) ceilRoot(z, n Int) Int {
	if z.n <= 0 {
		return zero
	}
	return s.floorRoot(z.Sub(one), n).Add(one)
}

// floorLog returns the greatest n with base^n ≤ z, or -1, where base ≥ 2.
func (s *Solver) floorLog(z, base Int) Int {
	switch {
	case !z.Finite():
		return z
	case z.n <= 0:
		return minusOne
	case z.less(base):
		return zero
	}
	s.step()
	half := s.floorLog(z, base.Mul(base))
	n := half.Add(half).Add(one)
	if value, _ := power(s.Host, base, n); z.less(value) {
		return n.Sub(one)
	}
	return n
}

// power enforces z = x^y, where x or y is not fixed.
func (s *Solver) power(x, y, z *Var) bool {
	switch {
	case y.bits == 1 && y.lo == 0, x.bits == 1 && x.lo == 1: // x^0 and 1^y
		return s.retire() && s.Assign(z, one)
	case y.Fixed() && y.lo > 0:
		return s.fixedPower(x, y.Min(), z)
	case y.hi < 0:
		return s.within(x, Span{minusOne, one}) && s.within(z, Span{minusOne, one})
	case !z.Has(one) && !s.Remove(y, zero), x.lo >= 0 && !s.atLeast(z, zero), !x.Has(zero) && !s.Remove(z, zero):
		return false
	case x.bits == 1 && x.lo == 0:
		return s.atMost(z, one) &&
			(z.lo == 0 || s.Assign(y, zero)) && // only 0^0 is 1
			(y.Has(zero) || s.Assign(z, zero))
	}
	base, size := x.magnitudes().hull(), z.magnitudes().hull()
	if size.Lo.n >= 2 {
		base.Lo = greatest(base.Lo, two)
		if !s.atLeast(y, s.floorLog(size.Lo.Sub(one), greatest(base.Hi, two)).Add(one)) {
			return false
		}
	}
	if base.Lo.n >= 2 && !s.within(y, Span{zero, s.floorLog(size.Hi, base.Lo)}) {
		return false
	}
	if y.lo >= 1 {
		base = base.meet(Span{s.ceilRoot(size.Lo, y.Max()), s.floorRoot(size.Hi, y.Min())})
	}
	size = Span{zero, greatest(one, s.powerBound(base.Hi, greatest(y.Max(), zero), Sup))}
	if y.lo >= 0 && base.Lo.n >= 1 {
		size.Lo = s.powerBound(base.Lo, y.Min(), one)
	}
	return s.magnitudeWithin(x, base) && s.magnitudeWithin(z, size)
}

// fixedPower enforces z = x^n, for a positive n.
func (s *Solver) fixedPower(x *Var, n Int, z *Var) bool {
	if n.Is(1) {
		return s.identify(x, z)
	}
	last := z.Fixed() // then all that is left of x will do
	roots := None
	var values cover
	for _, negative := range [...]bool{false, true} {
		flipped := negative && n.odd()
		size := z.hull().negIf(flipped).meet(Span{zero, Sup})
		if size.empty() {
			continue
		}
		r := Span{s.ceilRoot(size.Lo, n), s.floorRoot(size.Hi, n)}.negIf(negative)
		if part := x.Intersect(Range(r.Lo, r.Hi)); !part.Empty() {
			base := part.hull().negIf(negative)
			roots = roots.Join(part)
			values.add(Span{s.powerBound(base.Lo, n, one), s.powerBound(base.Hi, n, Sup)}.negIf(flipped))
		}
	}
	ok := s.Restrict(x, roots) && values.narrow(s, z)
	return ok && (!last || s.retire())
}

func (s *Solver) magnitudeWithin(v *Var, size Span) bool {
	return s.Restrict(v, Union([]Span{size.neg(), size}))
}
