package fd

// A reified constraint is tied to a variable, Truth, which is 1 if the constraint holds and 0 if not.

func (s *Solver) decide(truth *Var, holds bool) bool {
	value := zero
	if holds {
		value = one
	}
	return s.Assign(truth, value) && s.retire()
}

// Reified is a Linear with its truth.
type Reified struct {
	Yes, No *Linear
	Truth   *Var
}

// Reify posts that truth says whether l holds. It keeps no part of l.
func (s *Solver) Reify(l *Linear, truth *Var) {
	l = l.Simplified()
	switch {
	case len(l.Terms) == 0 && l.Relation.Holds(zero, l.Total):
		s.Assign(truth, one)
	case len(l.Terms) == 0:
		s.Assign(truth, zero)
	case len(l.Terms) == 1:
		s.Member(l.Terms[0].Var, l.Solutions(), truth)
	case s.Restrict(truth, Boolean):
		events := onChange
		if l.Relation == AtMost {
			events = onBounds
		}
		p := &Reified{l, l.Negated(), truth}
		s.post(p, events, p.Vars()...)
	}
}

// Vars implements Propagator.
func (p *Reified) Vars() []*Var { return append(p.Yes.Vars(), p.Truth) }

func (p *Reified) propagate(s *Solver) bool {
	switch {
	case p.Truth.lo == 1:
		return p.Yes.propagate(s)
	case p.Truth.hi == 0:
		return p.No.propagate(s)
	}
	holds, known := p.Yes.decided(s)
	return !known || s.decide(p.Truth, holds)
}

func (p *Reified) restate(s *Solver) {
	s.retire()
	s.Reify(p.Yes, p.Truth)
}

// Member is "X is in Set" with its truth, or with Negated, "X is not in Set".
type Member struct {
	X       *Var
	Set     Domain
	Negated bool
	Truth   *Var
}

// Member posts that truth says whether x is in d.
func (s *Solver) Member(x *Var, d Domain, truth *Var) {
	if !s.Restrict(truth, Boolean) {
		return
	}
	p := &Member{X: x, Set: d, Truth: truth}
	if d.lo == -supMark && d.hi == supMark {
		p.Set, p.Negated = d.Complement(), true
	}
	w := watcher{Constraint: s.post(p, onFix, truth), events: onChange}
	if p.Set.bits == 1 {
		w.events, w.value = onChange|onValue, p.Set.lo
	}
	s.watch(x, w)
}

// Vars implements Propagator.
func (p *Member) Vars() []*Var { return []*Var{p.X, p.Truth} }

func (p *Member) propagate(s *Solver) bool {
	if p.Truth.Fixed() {
		s.retire()
		switch {
		case (p.Truth.lo == 1) != p.Negated:
			return s.Restrict(p.X, p.Set)
		case p.Set.bits == 1:
			return s.Remove(p.X, p.Set.Min())
		case p.Set.lo == -supMark && p.Set.spans == nil:
			return s.atLeast(p.X, p.Set.Max().Add(one))
		case p.Set.hi == supMark && p.Set.spans == nil:
			return s.atMost(p.X, p.Set.Min().Sub(one))
		}
		return s.Restrict(p.X, p.Set.Complement())
	}
	switch common := p.X.Intersect(p.Set); {
	case common.Empty():
		return s.decide(p.Truth, p.Negated)
	case common.Equal(p.X.Domain):
		return s.decide(p.Truth, !p.Negated)
	}
	return true
}

// Connective is a truth table. Bit 2p+q is its value at p and q.
type Connective uint8

// The connectives. Not ignores its second argument.
const (
	And        Connective = 0b1000
	Or         Connective = 0b1110
	Xor        Connective = 0b0110
	Implies    Connective = 0b1011
	Equivalent Connective = 0b1001
	Not        Connective = 0b0011
)

// At returns the value of the connective at p and q, which are 0 or 1.
func (c Connective) At(p, q int64) int64 { return int64(c >> (2*p + q) & 1) }

// Logic is a connective of P and Q, with its truth.
type Logic struct {
	Connective  Connective
	P, Q, Truth *Var
}

// Logic posts the constraint of that name.
func (s *Solver) Logic(c Connective, p, q, truth *Var) {
	if s.Restrict(p, Boolean) && s.Restrict(q, Boolean) && s.Restrict(truth, Boolean) {
		s.post(&Logic{c, p, q, truth}, onFix, p, q, truth)
	}
}

// Vars implements Propagator.
func (l *Logic) Vars() []*Var { return []*Var{l.P, l.Q, l.Truth} }

func (l *Logic) propagate(s *Solver) bool {
	var ps, qs, truths uint64 // the values that some row of the table supports
	rows := int64(0)
	for p := l.P.lo; p <= l.P.hi; p++ {
		for q := l.Q.lo; q <= l.Q.hi; q++ {
			t := l.Connective.At(p, q)
			// A variable that stands in two places has one value in both.
			coherent := (p == q || l.P != l.Q) &&
				(p == t || l.P != l.Truth) &&
				(q == t || l.Q != l.Truth)
			if coherent && l.Truth.lo <= t && t <= l.Truth.hi {
				ps, qs, truths, rows = ps|1<<p, qs|1<<q, truths|1<<t, rows+1
			}
		}
	}
	s.deafen()
	ok := s.Restrict(l.P, bitmap(0, ps)) && s.Restrict(l.Q, bitmap(0, qs)) && s.Restrict(l.Truth, bitmap(0, truths))
	s.listen()
	if ok && l.Truth.Fixed() && rows == (l.P.hi-l.P.lo+1)*(l.Q.hi-l.Q.lo+1) {
		s.retire()
	}
	return ok
}

// Comparison says that Sign is that of X - Y. It only finds Sign, and leaves X and Y alone.
type Comparison struct{ X, Y, Sign *Var }

// Compare posts a Comparison, and returns its Sign.
func (s *Solver) Compare(x, y *Var) *Var {
	p := &Comparison{x, y, s.NewVar(interval(-1, 1))}
	s.post(p, onBounds, x, y)
	return p.Sign
}

// Vars implements Propagator. It leaves out Sign, which no other constraint is on.
func (p *Comparison) Vars() []*Var { return []*Var{p.X, p.Y} }

func (p *Comparison) propagate(s *Solver) bool {
	switch {
	case p.X.Max().less(p.Y.Min()):
		return s.retire() && s.Assign(p.Sign, minusOne)
	case p.Y.Max().less(p.X.Min()):
		return s.retire() && s.Assign(p.Sign, one)
	case p.X.Root() == p.Y.Root(), p.X.Fixed() && p.Y.Fixed():
		return s.retire() && s.Assign(p.Sign, zero)
	}
	return true
}

func (p *Comparison) restate(s *Solver) { p.propagate(s) }
