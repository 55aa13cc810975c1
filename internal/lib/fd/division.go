package fd

// The four divisions differ only in signs. Each splits into cases which, with some of
// the three variables negated, are floor division or its remainder by a positive number.

type divisionCase struct {
	negX, negY, negZ bool
	natural          bool // the case takes only an x that is not negative, once negated
}

var divisionCases = [...][]divisionCase{
	Quotient: {
		{natural: true},
		{natural: true, negX: true, negZ: true},
		{natural: true, negY: true, negZ: true},
		{natural: true, negX: true, negY: true},
	},
	FloorQuotient: {{}, {negX: true, negY: true}},
	Mod:           {{}, {negX: true, negY: true, negZ: true}},
	Rem: {
		{natural: true},
		{natural: true, negX: true, negZ: true},
		{natural: true, negY: true},
		{natural: true, negX: true, negY: true, negZ: true},
	},
}

func (p Span) negIf(negate bool) Span {
	if negate {
		return p.neg()
	}
	return p
}

func (f *Function) divide(s *Solver) bool {
	isQuotient := f.Operator == Quotient || f.Operator == FloorQuotient
	byOne := f.Y.bits == 1 && f.Y.lo == 1
	leavesWhole := !isQuotient && f.X.Min().Sign() >= 0 && f.X.Max().less(f.Y.Min())
	switch {
	case !isQuotient && (byOne || f.X == f.Y):
		return s.retire() && s.Assign(f.Z, zero)
	case f.X == f.Y:
		return s.retire() && s.Assign(f.Z, one)
	case byOne || leavesWhole:
		return s.identify(f.X, f.Z)
	case isQuotient && f.Y.Fixed() && f.X.Finite():
		if !f.carryHoles(s) {
			return false
		}
	}
	last := isQuotient && f.Y.Fixed() && f.Z.Fixed() // then all that is left of X will do
	var xs, ys, zs cover
	for _, c := range divisionCases[f.Operator] {
		x, y, z := f.X.hull().negIf(c.negX), f.Y.hull().negIf(c.negY).meet(Span{one, Sup}), f.Z.hull().negIf(c.negZ)
		if c.natural {
			x = x.meet(Span{zero, Sup})
		}
		if x.empty() || y.empty() {
			continue
		}
		if isQuotient {
			x, y, z = narrowQuotient(x, y, z)
		} else {
			x, y, z = narrowRemainder(x, y, z)
		}
		if !x.empty() && !y.empty() && !z.empty() {
			xs.add(x.negIf(c.negX))
			ys.add(y.negIf(c.negY))
			zs.add(z.negIf(c.negZ))
		}
	}
	ok := zs.narrow(s, f.Z) && xs.narrow(s, f.X) && ys.narrow(s, f.Y)
	return ok && (!last || s.retire())
}

// carryHoles leaves in Z only the quotients of members of X, given a fixed Y.
func (f *Function) carryHoles(s *Solver) bool {
	return s.Restrict(f.Z, f.X.image(func(p Span) Span {
		a, _ := Apply(s.Host, f.Operator, p.Lo, f.Y.Min())
		b, _ := Apply(s.Host, f.Operator, p.Hi, f.Y.Min())
		return Span{least(a, b), greatest(a, b)}
	}))
}

// narrowQuotient applies z*y ≤ x < (z+1)*y.
func narrowQuotient(x, y, z Span) (_, _, _ Span) {
	lowest := least(x.Lo.floorDiv(y.Lo), x.Lo.floorDiv(y.Hi))
	highest := greatest(x.Hi.floorDiv(y.Lo), x.Hi.floorDiv(y.Hi))
	z = z.meet(Span{lowest, highest})
	if z.empty() {
		return x, y, z
	}
	next := Span{z.Lo.Add(one), z.Hi.Add(one)}
	x = x.meet(Span{z.times(y).Lo, next.times(y).Hi.Sub(one)})
	if z.Lo.n > 0 {
		y.Hi = least(y.Hi, x.Hi.floorDiv(z.Lo))
	} else if z.Lo.n < 0 && x.Hi.n < 0 {
		y.Lo = greatest(y.Lo, x.Hi.ceilDiv(z.Lo))
	}
	if next.Hi.n < 0 {
		y.Hi = least(y.Hi, x.Lo.ceilDiv(next.Hi).Sub(one))
	} else if next.Hi.n > 0 && x.Lo.n > 0 {
		y.Lo = greatest(y.Lo, x.Lo.floorDiv(next.Hi).Add(one))
	}
	return x, y, z
}

// narrowRemainder applies z = x mod y.
func narrowRemainder(x, y, z Span) (_, _, _ Span) {
	z = z.meet(Span{zero, y.Hi.Sub(one)})
	if x.Lo.n >= 0 {
		z.Hi, x.Lo = least(z.Hi, x.Hi), greatest(x.Lo, z.Lo)
		if x.Hi.less(y.Lo) {
			return x.meet(z), y, x.meet(z)
		}
		if z.Hi.less(x.Lo) { // y goes into x at least once
			y.Hi = least(y.Hi, x.Hi.Sub(z.Lo))
		}
	}
	y.Lo = greatest(y.Lo, z.Lo.Add(one))
	if z.empty() || !y.Lo.equal(y.Hi) {
		return x, y, z
	}
	modulus := y.Lo
	if x.Lo.Finite() {
		if r := x.Lo.mod(modulus); r.less(z.Lo) || z.Hi.less(r) {
			x.Lo = x.Lo.Add(z.Lo.Sub(r).mod(modulus))
		}
	}
	if x.Hi.Finite() {
		if r := x.Hi.mod(modulus); r.less(z.Lo) || z.Hi.less(r) {
			x.Hi = x.Hi.Sub(r.Sub(z.Hi).mod(modulus))
		}
	}
	if x.Lo.Finite() && x.Lo.floorDiv(modulus).equal(x.Hi.floorDiv(modulus)) {
		z = z.meet(Span{x.Lo.mod(modulus), x.Hi.mod(modulus)})
	}
	return x, y, z
}
