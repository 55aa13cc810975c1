package fd

import (
	"math/big"
	"math/bits"
)

// Operator is an arithmetic function that is not linear.
type Operator uint8

// The operators. Those from Abs on ignore their second argument.
const (
	Times Operator = iota
	Quotient
	FloorQuotient
	Mod
	Rem
	Power
	Min
	Max
	BitAnd
	BitOr
	BitXor
	ShiftLeft
	ShiftRight
	Abs
	HighestBit
	LowestBit
	BitCount
)

// Divides reports whether op has no value when its second argument is 0.
func (op Operator) Divides() bool { return Quotient <= op && op <= Rem }

// Apply returns the value of op at the integers x and y, if it has one.
func Apply(host Host, op Operator, x, y Int) (value Int, ok bool) {
	if op.Divides() && y.Is(0) {
		return zero, false
	}
	switch op {
	case Times:
		if x.big != nil || y.big != nil {
			host.Reserve((x.bitLen() + y.bitLen()) / 8)
		}
		return x.Mul(y), true
	case Quotient:
		if x.Sign() != y.Sign() {
			return x.ceilDiv(y), true
		}
		return x.floorDiv(y), true
	case FloorQuotient:
		return x.floorDiv(y), true
	case Mod:
		return x.mod(y), true
	case Rem:
		if x.Sign() != y.Sign() {
			y = y.Neg()
		}
		return x.mod(y), true
	case Power:
		return power(host, x, y)
	case Min:
		return least(x, y), true
	case Max:
		return greatest(x, y), true
	case Abs:
		return x.Abs(), true
	}
	return applyToBits(host, op, x, y)
}

func applyToBits(host Host, op Operator, x, y Int) (value Int, ok bool) {
	z := new(big.Int)
	switch op {
	case BitAnd:
		z.And(x.Big(), y.Big())
	case BitOr:
		z.Or(x.Big(), y.Big())
	case BitXor:
		z.Xor(x.Big(), y.Big())
	case ShiftLeft, ShiftRight:
		if places := abs(y.n); x.Is(0) || (op == ShiftRight) == (y.n > 0) {
			z.Rsh(x.Big(), uint(min(places, int64(x.bitLen()))))
		} else {
			host.Reserve(int(places / 8))
			z.Lsh(x.Big(), uint(places))
		}
	case HighestBit:
		return Of(int64(x.bitLen() - 1)), x.n > 0
	case LowestBit:
		return Of(int64(x.Big().TrailingZeroBits())), x.n > 0
	case BitCount:
		for _, word := range x.Big().Bits() {
			value.n += int64(bits.OnesCount(uint(word)))
		}
		return value, x.n >= 0
	}
	return OfBig(z), true
}

// Function says that Z is the value of Operator at X and Y.
type Function struct {
	Operator Operator
	X, Y, Z  *Var
}

// Function posts the constraint of that name.
func (s *Solver) Function(op Operator, x, y, z *Var) {
	switch {
	case op == Times && x == y:
		op, y = Power, s.Constant(two)
	case op.Divides():
		s.Remove(y, zero)
	case x == y && (op == Min || op == Max):
		s.Linear(&Linear{Terms: []Term{{one, x}, {minusOne, z}}})
		return
	}
	s.post(&Function{op, x, y, z}, onShape, x, y, z)
}

// Vars implements Propagator.
func (f *Function) Vars() []*Var { return []*Var{f.X, f.Y, f.Z} }

func (f *Function) restate(s *Solver) {
	s.retire()
	s.Function(f.Operator, f.X.Root(), f.Y.Root(), f.Z.Root())
}

func (f *Function) propagate(s *Solver) bool {
	x, y, z := f.X, f.Y, f.Z
	if x.Fixed() && y.Fixed() {
		value, ok := Apply(s.Host, f.Operator, x.Min(), y.Min())
		return ok && s.retire() && s.Assign(z, value)
	}
	switch f.Operator {
	case Times:
		return s.product(x, y, z)
	case Quotient, FloorQuotient, Mod, Rem:
		return f.divide(s)
	case Power:
		return s.power(x, y, z)
	case Min:
		return s.extremum(x, y, z, Span.neg)
	case Max:
		return s.extremum(x, y, z, func(p Span) Span { return p })
	case Abs:
		known := z.Fixed()
		ok := s.Restrict(z, x.magnitudes()) && s.Restrict(x, z.Join(z.neg()))
		return ok && (!known || s.retire())
	}
	return true
}

var naturals = Domain{hi: supMark}

// magnitudes returns the absolute values of the members.
func (d Domain) magnitudes() Domain {
	if d.lo >= 0 {
		return d
	}
	if positive := d.Intersect(naturals); !positive.Empty() {
		return positive.Join(d.neg().Intersect(naturals))
	}
	return d.neg()
}

// extremum enforces z = max(x, y), as seen through flip, which makes it min by negating.
func (s *Solver) extremum(x, y, z *Var, flip func(Span) Span) bool {
	p, q := flip(x.hull()), flip(y.hull())
	if !s.within(z, flip(Span{greatest(p.Lo, q.Lo), greatest(p.Hi, q.Hi)})) {
		return false
	}
	r := flip(z.hull())
	switch below := flip(Span{Inf, r.Hi}); {
	case !s.within(x, below) || !s.within(y, below):
		return false
	case r.Lo.equal(r.Hi) && (x.Equal(z.Domain) || y.Equal(z.Domain)):
		return s.retire()
	case flip(x.hull()).Hi.less(flip(y.hull()).Lo):
		return s.identify(y, z)
	case flip(y.hull()).Hi.less(flip(x.hull()).Lo):
		return s.identify(x, z)
	case x.Intersect(z.Domain).Empty():
		return s.equate(y, z)
	case y.Intersect(z.Domain).Empty():
		return s.equate(x, z)
	}
	return true
}

// product enforces z = x*y.
func (s *Solver) product(x, y, z *Var) bool {
	if y.Fixed() {
		x, y = y, x
	}
	switch {
	case x.Fixed() && x.lo == 0:
		return s.retire() && s.Assign(z, zero)
	case x.Fixed() && x.lo == 1:
		return s.identify(y, z)
	case x == z && !x.Has(zero):
		return s.retire() && s.Assign(y, one)
	case y == z && !y.Has(zero):
		return s.retire() && s.Assign(x, one)
	case x.Fixed():
		return s.scale(z, x.Min(), y, zero)
	case !s.within(z, x.hull().times(y.hull())):
		return false
	case !z.Has(zero) && !(s.Remove(x, zero) && s.Remove(y, zero)):
		return false
	}
	return s.factor(x, y, z) && s.factor(y, x, z)
}

// identify is for a constraint that has come down to x = y. Outside a search, it makes way for that equation.
func (s *Solver) identify(x, y *Var) bool {
	if s.searching {
		return s.equate(x, y)
	}
	s.Linear(&Linear{Terms: []Term{{one, x}, {minusOne, y}}})
	return s.retire()
}

// factor narrows x to the bounds of z/y, for each sign of y.
func (s *Solver) factor(x, y, z *Var) bool {
	if y.Has(zero) && z.Has(zero) {
		return true
	}
	found := None
	for _, half := range [...]Domain{{lo: -supMark, hi: -1}, {lo: 1, hi: supMark}} {
		if divisors := y.Intersect(half); !divisors.Empty() {
			p := z.hull().over(divisors.hull())
			found = found.Join(Range(p.Lo, p.Hi))
		}
	}
	return s.Restrict(x, found)
}

// cover is the least span that holds all those that were added.
type cover struct {
	Span
	any bool
}

func (c *cover) add(p Span) {
	switch {
	case p.empty():
	case c.any:
		c.Span = Span{least(c.Lo, p.Lo), greatest(c.Hi, p.Hi)}
	default:
		c.Span, c.any = p, true
	}
}

func (c *cover) narrow(s *Solver, v *Var) bool {
	if !c.any {
		return s.wipe(v)
	}
	return s.within(v, c.Span)
}

// times returns the bounds of the products of members of p and q.
func (p Span) times(q Span) Span {
	if p.Lo.n >= 0 && q.Lo.n >= 0 {
		return Span{p.Lo.Mul(q.Lo), p.Hi.Mul(q.Hi)}
	}
	a, b, c, d := p.Lo.Mul(q.Lo), p.Lo.Mul(q.Hi), p.Hi.Mul(q.Lo), p.Hi.Mul(q.Hi)
	return Span{least(least(a, b), least(c, d)), greatest(greatest(a, b), greatest(c, d))}
}

// over returns the bounds of the exact quotients of members of p and q, where q does not hold 0.
func (p Span) over(q Span) Span {
	if q.Lo.n < 0 {
		p, q = p.neg(), q.neg()
	}
	return Span{least(p.Lo.ceilDiv(q.Lo), p.Lo.ceilDiv(q.Hi)), greatest(p.Hi.floorDiv(q.Lo), p.Hi.floorDiv(q.Hi))}
}
