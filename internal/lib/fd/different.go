package fd

// Disequalities are most of the work in many puzzles, and have nothing to say until a variable is
// fixed. So they bypass the queue: each variable lists its rivals, which lose a value when it gets one.

// rival says that other differs from the variable plus offset. With no other, the constraint is an AllDifferent.
type rival struct {
	other  *Var
	offset int64
	by     *Constraint
}

func (s *Solver) addRival(v *Var, r rival) {
	s.saveLinks(v)
	v.rivals = append(v.rivals, r)
}

// exclude takes the value of the newly fixed v from its rivals.
func (s *Solver) exclude(v *Var) {
	value := v.Min()
	for i := range v.rivals {
		r := &v.rivals[i]
		other := r.other
		switch {
		case other == nil:
			s.running = r.by
			if !r.by.Rule.(*AllDifferent).exclude(s, v) {
				return
			}
		case other.bits == 0 || value.big != nil:
			s.running = r.by
			if !s.Remove(other, value.Add(Int{n: r.offset})) {
				return
			}
		default:
			if bit := uint64(1) << uint64(value.n+r.offset-other.lo); other.bits&bit != 0 {
				s.running = r.by
				if !s.set(other, bitmap(other.lo, other.bits&^bit)) {
					return
				}
			}
		}
	}
}

// Difference says that X - Y is not Gap, or with Absolute, that |X - Y| is not.
type Difference struct {
	X, Y     *Var
	Gap      int64
	Absolute bool
}

// NotApart posts |x - y| ≠ gap, for a small gap.
func (s *Solver) NotApart(x, y *Var, gap int64) {
	if gap >= 0 {
		s.differ(&Difference{x, y, gap, gap > 0})
	}
}

func (s *Solver) differ(p *Difference) {
	if p.X == p.Y || p.X.Fixed() || p.Y.Fixed() {
		p.propagate(s)
		return
	}
	c := s.newConstraint(p)
	s.addRival(p.X, rival{p.Y, -p.Gap, c})
	s.addRival(p.Y, rival{p.X, p.Gap, c})
	if p.Absolute {
		s.addRival(p.X, rival{p.Y, p.Gap, c})
		s.addRival(p.Y, rival{p.X, -p.Gap, c})
	}
}

// Vars implements Propagator.
func (p *Difference) Vars() []*Var { return []*Var{p.X, p.Y} }

// propagate serves when there is no second variable to wait for.
func (p *Difference) propagate(s *Solver) bool {
	known, other, gap := p.Y, p.X, Int{n: p.Gap}
	switch {
	case p.X.Root() == p.Y.Root():
		return p.Gap != 0 || s.Fail()
	case p.X.Fixed():
		known, other, gap = p.X, p.Y, gap.Neg()
	}
	return s.Remove(other, known.Min().Add(gap)) && (!p.Absolute || s.Remove(other, known.Min().Sub(gap)))
}

func (p *Difference) restate(s *Solver) {
	if p.propagate(s) {
		s.retire()
	}
}

// AllDifferent says that no two of Items are equal. It acts only when one of them is fixed.
type AllDifferent struct{ Items []*Var }

// AllDifferent posts the constraint of that name.
func (s *Solver) AllDifferent(items []*Var) {
	p := &AllDifferent{items}
	c := s.newConstraint(p)
	for _, v := range items {
		if last := len(v.rivals) - 1; last >= 0 && v.rivals[last].by == c {
			s.Fail() // it is in the list twice
		}
		s.addRival(v, rival{by: c})
	}
	s.enqueue(c)
}

// Vars implements Propagator.
func (p *AllDifferent) Vars() []*Var { return p.Items }

// propagate runs once, for the items that are fixed from the start.
func (p *AllDifferent) propagate(s *Solver) bool {
	for _, v := range p.Items {
		if v.Fixed() && !p.exclude(s, v) {
			return false
		}
	}
	return true
}

func (p *AllDifferent) exclude(s *Solver, fixed *Var) bool {
	s.step()
	value := fixed.Min()
	for _, v := range p.Items {
		if bit := uint64(1) << uint64(value.n-v.lo); v.bits&bit != 0 {
			if v != fixed && !s.set(v, bitmap(v.lo, v.bits&^bit)) {
				return false
			}
		} else if v.bits == 0 && v != fixed && !s.Remove(v, value) {
			return false
		}
	}
	return true
}

func (p *AllDifferent) restate(s *Solver) { s.Fail() }
