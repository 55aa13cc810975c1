package fd

import "slices"

// Relation compares a sum with a constant.
type Relation uint8

// The other comparisons are these with the signs or the constant changed.
const (
	Equal Relation = iota
	NotEqual
	AtMost
)

// Holds reports whether a stands in the relation to b.
func (r Relation) Holds(a, b Int) bool {
	if r == AtMost {
		return !b.less(a)
	}
	return a.equal(b) == (r == Equal)
}

// Term is a multiple of a variable.
type Term struct {
	Coef Int
	Var  *Var
}

// Linear says that the sum of Terms stands in Relation to Total.
type Linear struct {
	Terms    []Term
	Relation Relation
	Total    Int

	quickSum
	paired int64 // 1 once the last two variables of an equation are watched for holes
}

// Simplified returns the same constraint with each variable once, none of them fixed, and the least coefficients.
func (l *Linear) Simplified() *Linear {
	out := &Linear{Terms: make([]Term, 0, len(l.Terms)), Relation: l.Relation, Total: l.Total}
	var places map[*Var]int
	if len(l.Terms) > 16 {
		places = make(map[*Var]int, len(l.Terms))
	}
	for _, t := range l.Terms {
		v := t.Var.Root()
		if v.Fixed() {
			out.Total = out.Total.Sub(t.Coef.Mul(v.Min()))
			continue
		}
		at := places[v] - 1
		if places == nil {
			at = slices.IndexFunc(out.Terms, func(u Term) bool { return u.Var == v })
		}
		if at >= 0 {
			out.Terms[at].Coef = out.Terms[at].Coef.Add(t.Coef)
			continue
		}
		out.Terms = append(out.Terms, Term{t.Coef, v})
		if places != nil {
			places[v] = len(out.Terms)
		}
	}
	out.Terms = slices.DeleteFunc(out.Terms, func(t Term) bool { return t.Coef.Is(0) })
	out.divide()
	return out
}

func (l *Linear) divide() {
	var factor Int
	for _, t := range l.Terms {
		factor = gcd(t.Coef, factor)
		if factor.Is(1) {
			return
		}
	}
	if factor.Is(0) {
		return
	}
	total, exact := l.Total.Over(factor)
	if !exact && l.Relation != AtMost {
		l.Terms, l.Total = nil, one
		return
	}
	l.Total = total
	for i, t := range l.Terms {
		l.Terms[i].Coef = t.Coef.floorDiv(factor)
	}
}

// Negated returns the constraint that holds when l does not.
func (l *Linear) Negated() *Linear {
	if l.Relation != AtMost {
		return &Linear{Terms: l.Terms, Relation: Equal + NotEqual - l.Relation, Total: l.Total}
	}
	terms := make([]Term, len(l.Terms))
	for i, t := range l.Terms {
		terms[i] = Term{t.Coef.Neg(), t.Var}
	}
	return &Linear{Terms: terms, Relation: AtMost, Total: l.Total.Neg().Sub(one)}
}

// Solutions returns the values that satisfy a simplified constraint of one term.
func (l *Linear) Solutions() Domain {
	edge := l.Total.Mul(l.Terms[0].Coef)
	switch {
	case l.Relation == Equal:
		return Only(edge)
	case l.Relation == NotEqual:
		return All.without(edge)
	case l.Terms[0].Coef.Is(1):
		return Range(Inf, edge)
	}
	return Range(edge, Sup)
}

// IsDifference reports whether the sum is one variable less another.
func (l *Linear) IsDifference() bool {
	return len(l.Terms) == 2 && abs(l.Terms[0].Coef.n) == 1 && l.Terms[0].Coef.n == -l.Terms[1].Coef.n
}

// Linear posts l, and keeps no part of it.
func (s *Solver) Linear(l *Linear) {
	l = l.Simplified()
	switch {
	case len(l.Terms) == 0:
		if !l.Relation.Holds(zero, l.Total) {
			s.Fail()
		}
	case len(l.Terms) == 1 && l.Relation == NotEqual:
		if value, exact := l.Total.Over(l.Terms[0].Coef); exact {
			s.Remove(l.Terms[0].Var, value)
		}
	case len(l.Terms) == 1:
		s.Restrict(l.Terms[0].Var, l.Solutions())
	case l.Relation == NotEqual && l.IsDifference() && isSmall(l.Total.n):
		s.differ(&Difference{X: l.Terms[0].Var, Y: l.Terms[1].Var, Gap: l.Total.n * l.Terms[0].Coef.n})
	default:
		c := s.post(l, 0)
		for _, t := range l.Terms {
			s.watch(t.Var, watcher{Constraint: c, events: l.events(t)})
		}
	}
}

func (l *Linear) events(t Term) event {
	switch {
	case l.Relation == Equal:
		return onBounds
	case l.Relation == NotEqual:
		return onFix
	case t.Coef.Sign() > 0:
		return onMin
	}
	return onMax
}

// Entailed reports whether l is an inequality that the bounds of its variables make true.
// Its propagator may not have noticed, since it watches only the bounds that could make it false.
func (l *Linear) Entailed() bool {
	return l.Relation == AtMost && !l.Total.less(l.reach(one).bound(Sup))
}

// Vars implements Propagator.
func (l *Linear) Vars() []*Var {
	vars := make([]*Var, len(l.Terms))
	for i, t := range l.Terms {
		vars[i] = t.Var
	}
	return vars
}

func (l *Linear) restate(s *Solver) {
	s.retire()
	s.Linear(l)
}

func (l *Linear) propagate(s *Solver) bool {
	if l.fits != 0 || l.tryQuick(s) {
		return l.propagateQuick(s)
	}
	var buffer [3]Term
	free, rest := l.lastTwo(buffer[:0])
	switch {
	case len(free) == 0:
		return l.Relation.Holds(zero, rest)
	case l.Relation == NotEqual:
		return len(free) > 1 || s.avoid(free[0], rest)
	case l.Relation == Equal && len(free) == 2 && l.pairs(free[0].Coef, free[1].Coef, rest):
		return l.propagatePair(s, free[0], free[1], rest)
	}
	if l.Entailed() {
		return s.retire()
	}
	return l.limit(s, minusOne) && (l.Relation == AtMost || l.limit(s, one))
}

// lastTwo appends the terms that are not fixed, and returns what they must add up to. It stops at a third.
func (l *Linear) lastTwo(free []Term) (_ []Term, rest Int) {
	rest = l.Total
	for _, t := range l.Terms {
		if t.Var.Fixed() {
			rest = rest.Sub(t.Coef.Mul(t.Var.Min()))
			continue
		}
		free = append(free, t)
		if len(free) > 2 {
			break
		}
	}
	return free, rest
}

// avoid keeps the last free term of a disequality from being rest.
func (s *Solver) avoid(t Term, rest Int) bool {
	value, exact := rest.Over(t.Coef)
	return (!exact || s.Remove(t.Var, value)) && s.retire()
}

// pairs reports whether ax + by = rest carries holes from one domain to the other, as it does in SWI-Prolog.
func (l *Linear) pairs(a, b, rest Int) bool {
	unitA, unitB := abs(a.n) == 1, abs(b.n) == 1
	switch {
	case unitA && unitB:
		return true
	case unitA || unitB:
		return rest.Is(0) && len(l.Terms) == 2
	}
	return false
}

// propagatePair enforces a + b = rest, where one coefficient at least is 1 or -1.
func (l *Linear) propagatePair(s *Solver, a, b Term, rest Int) bool {
	if abs(a.Coef.n) != 1 {
		a, b = b, a
	}
	x, y, factor, offset := a.Var, b.Var, b.Coef.Mul(a.Coef).Neg(), rest.Mul(a.Coef)
	if l.paired == 0 {
		s.store(&l.paired, 1)
		s.watch(x, watcher{Constraint: s.running, events: onShape})
		s.watch(y, watcher{Constraint: s.running, events: onShape})
		if factor.Is(1) && offset.Is(0) {
			s.noteEqual(x, y)
		}
	}
	return s.scale(x, factor, y, offset)
}

// scale enforces x = factor*y + offset, for a factor other than 0.
func (s *Solver) scale(x *Var, factor Int, y *Var, offset Int) bool {
	areBitmaps := x.bits != 0 && y.bits != 0
	switch {
	case factor.Is(1) && areBitmaps && isSmall(offset.n):
		return s.keep(x, y.window(x.lo-offset.n)) && s.keep(y, x.window(y.lo+offset.n))
	case factor.Is(1):
		return s.Restrict(x, y.shift(offset)) && s.Restrict(y, x.shift(offset.Neg()))
	case factor.Is(-1):
		return s.Restrict(x, y.neg().shift(offset)) && s.Restrict(y, x.neg().shift(offset))
	}
	k := Span{factor, factor}
	return s.Restrict(y, x.shift(offset.Neg()).image(func(p Span) Span { return p.over(k) })) &&
		s.Restrict(x, y.image(k.times).shift(offset))
}

// reach is the least or the greatest that a sum can be: the sum of the finite extremes of its terms,
// and a count of the infinite ones.
type reach struct {
	finite   Int
	infinite int
}

func (r reach) bound(infinity Int) Int {
	if r.infinite > 0 {
		return infinity
	}
	return r.finite
}

// extreme returns the greatest value of t if side is 1, and the least if it is -1.
func (t Term) extreme(side Int) Int {
	if t.Coef.Sign() == side.Sign() {
		return t.Coef.Mul(t.Var.Max())
	}
	return t.Coef.Mul(t.Var.Min())
}

func (l *Linear) reach(side Int) (r reach) {
	for _, t := range l.Terms {
		if e := t.extreme(side); e.Finite() {
			r.finite = r.finite.Add(e)
		} else {
			r.infinite++
		}
	}
	return r
}

// limit narrows each term to what Total leaves for it when all the others are at their extremes on one side.
func (l *Linear) limit(s *Solver, side Int) bool {
	r := l.reach(side)
	if r.infinite > 1 {
		return true
	}
	for _, t := range l.Terms {
		left := l.Total.Sub(r.finite)
		if own := t.extreme(side); own.Finite() {
			if r.infinite > 0 {
				continue
			}
			left = left.Add(own)
		}
		allowed := Span{Inf, left.floorDiv(t.Coef)}
		if t.Coef.Sign() == side.Sign() {
			allowed = Span{left.ceilDiv(t.Coef), Sup}
		}
		if !s.within(t.Var, allowed) {
			return false
		}
	}
	return true
}

// decided reports whether the domains decide the constraint already, and which way.
func (l *Linear) decided(s *Solver) (holds, known bool) {
	var below, above int // the signs of the least and the greatest sum, less Total
	var last Term        // the only free term, if there is just one
	var rest Int
	if l.fits != 0 || l.tryQuick(s) {
		lo, hi, _ := l.measure(s)
		below, above = Int{n: lo}.Sign(), Int{n: hi}.Sign()
		if l.free == 1 {
			last, rest = l.quick[0].term(), Of(l.rest)
		}
	} else {
		below, above = l.reach(minusOne).bound(Inf).Cmp(l.Total), l.reach(one).bound(Sup).Cmp(l.Total)
		if free, left := l.lastTwo(make([]Term, 0, 3)); len(free) == 1 {
			last, rest = free[0], left
		}
	}
	switch {
	case l.Relation == AtMost:
		return above <= 0, above <= 0 || below > 0
	case below == 0 && above == 0:
		return l.Relation == Equal, true
	case last.Var != nil:
		value, exact := rest.Over(last.Coef)
		return l.Relation == NotEqual, !exact || !last.Var.Has(value)
	}
	return l.Relation == NotEqual, below > 0 || above < 0
}
