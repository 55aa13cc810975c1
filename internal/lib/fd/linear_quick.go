package fd

// quickSum is a Linear in machine integers, for when its domains are so small that no sum can overflow.
type quickSum struct {
	fits  int64       // 1 once that is so
	quick []quickTerm // the first free of them are not known to be fixed
	free  int64
	rest  int64 // Total, less the fixed terms
}

type quickTerm struct {
	coef int64
	v    *Var
}

func (t quickTerm) term() Term { return Term{Int{n: t.coef}, t.v} }

// tryQuick fills in the quickSum, if the domains allow.
func (l *Linear) tryQuick(s *Solver) bool {
	worst := l.Total.Abs()
	for _, t := range l.Terms {
		if !t.Var.small() {
			return false
		}
		worst = worst.Add(t.Coef.Abs().Mul(Int{n: max(1, -t.Var.lo, t.Var.hi)}))
	}
	if !isSmall(worst.n) {
		return false
	}
	if l.quick == nil {
		l.quick = make([]quickTerm, len(l.Terms))
		for i, t := range l.Terms {
			l.quick[i] = quickTerm{t.Coef.n, t.Var}
		}
	}
	l.free, l.rest = int64(len(l.Terms)), l.Total.n
	s.store(&l.fits, 1)
	return true
}

// measure sets the fixed terms aside. It returns the least and the greatest that the sum less Total can be,
// and the most that one term can vary.
func (q *quickSum) measure(s *Solver) (lo, hi, widest int64) {
	terms, rest := q.quick[:q.free], q.rest
	for i := 0; i < len(terms); {
		t := terms[i]
		a, b := t.coef*t.v.lo, t.coef*t.v.hi
		if a == b {
			last := len(terms) - 1
			terms[i], terms[last] = terms[last], t
			terms, rest = terms[:last], rest-a
			continue
		}
		a, b = min(a, b), max(a, b)
		lo, hi, widest = lo+a, hi+b, max(widest, b-a)
		i++
	}
	if free := int64(len(terms)); free != q.free {
		s.store(&q.free, free)
		s.store(&q.rest, rest)
	}
	return lo - rest, hi - rest, widest
}

func (l *Linear) propagateQuick(s *Solver) bool {
	s.deafen()
	ok := l.narrowToFixpoint(s)
	s.listen()
	return ok
}

func (l *Linear) narrowToFixpoint(s *Solver) bool {
	for {
		lo, hi, widest := l.measure(s)
		switch {
		case l.Relation == NotEqual && l.free == 1:
			return s.avoid(l.quick[0].term(), Int{n: l.rest})
		case l.Relation == NotEqual:
			return l.free > 1 || l.rest != 0
		case lo > 0:
			return false
		case l.Relation == AtMost:
			if hi <= 0 && s.retire() {
				return true
			}
			return widest <= -lo || l.tighten(s, -lo, widest)
		case hi < 0:
			return false
		case l.free == 2 && abs(l.quick[0].coef) == 1 && abs(l.quick[1].coef) == 1:
			return l.propagatePair(s, l.quick[0].term(), l.quick[1].term(), Int{n: l.rest})
		case l.free == 2 && l.pairs(Int{n: l.quick[0].coef}, Int{n: l.quick[1].coef}, Int{n: l.rest}):
			s.listen()
			return l.propagatePair(s, l.quick[0].term(), l.quick[1].term(), Int{n: l.rest})
		case widest <= min(-lo, hi):
			return true
		case !l.tighten(s, -lo, hi):
			return false
		}
		s.step()
	}
}

// tighten lets no term rise more than up above its least value, or fall more than down below its greatest.
func (q *quickSum) tighten(s *Solver, up, down int64) bool {
	for _, t := range q.quick[:q.free] {
		v, coef, rise, fall := t.v, t.coef, up, down
		if coef < 0 {
			coef, rise, fall = -coef, down, up
		}
		if coef*(v.hi-v.lo) <= min(rise, fall) {
			continue
		}
		if coef != 1 {
			rise, fall = rise/coef, fall/coef
		}
		if !s.clamp(v, max(v.lo, v.hi-fall), min(v.hi, v.lo+rise)) {
			return false
		}
	}
	return true
}
