package clpfd

import (
	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/lib/fd"
)

// claim says that x is in a set. Every formula comes down to one, if need be about a new variable that is 1
// when it holds. Claims about the same variable combine as sets, so X #= 1 #\/ X #= 5 is just X in 1\/5.
type claim struct {
	x   *fd.Var
	set fd.Domain
}

func isTrue(v *fd.Var) claim { return claim{v, fd.Only(fd.Of(1))} }

func (c claim) not() claim { return claim{c.x, c.set.Complement()} }

// where returns the values of x for which the truth of c is bit.
func (c claim) where(bit int64) fd.Domain {
	if bit == 1 {
		return c.set
	}
	return c.set.Complement()
}

// formula is the builtin for each connective.
func formula(m *machine.Machine, args []term.Term) bool {
	checkMarks(m, args...)
	return storeOf(m).run((*store).postFormula, args)
}

// postFormula posts the goal that is being opened, whose functor is a connective.
func (s *store) postFormula([]term.Term) {
	r := reader{store: s}
	r.impose(s.Origin.(term.Term))
}

func (r *reader) impose(t term.Term) {
	r.descend()
	defer func() { r.depth-- }()
	if f, ok := term.Deref(t).(*term.Struct); ok && len(f.Args) == 2 {
		left, right := unmarked(f.Arg(0)), unmarked(f.Arg(1))
		if c, ok := r.comparisons[f.Functor()]; ok {
			r.compare(c, left, right)
			return
		}
		switch connective := r.connectives[f.Functor()]; {
		case connective == fd.And:
			r.impose(left)
			r.impose(right)
			return
		case connective == fd.Equivalent && isLeaf(right):
			r.tie(left, r.claim(right, nil).x)
			return
		case connective == fd.Equivalent:
			r.tie(right, r.boolean(r.claim(left, nil)))
			return
		}
	}
	c := r.claim(t, nil)
	r.Restrict(c.x, c.set)
}

// tie makes truth tell whether the formula t holds.
func (r *reader) tie(t term.Term, truth *fd.Var) {
	switch c := r.claim(t, truth); {
	case term.IsVar(t):
		if !r.m.Unify(t, termOf(truth)) {
			r.Fail()
		}
	case c.x != truth || !c.set.Equal(isTrue(truth).set):
		r.Member(c.x, c.set, truth)
	}
}

// claim reads a formula. If that needs a new variable for its truth, it takes spare unless that is nil.
func (r *reader) claim(t term.Term, spare *fd.Var) claim {
	r.descend()
	defer func() { r.depth-- }()
	switch f := term.Deref(t).(type) {
	case *term.Var, term.Int:
		if n, isInt := f.(term.Int); !isInt || n == 0 || n == 1 {
			v := r.variable(f)
			r.Restrict(v, fd.Boolean)
			return isTrue(v)
		}
	case *term.Struct:
		connective, isConnective := r.connectives[f.Functor()]
		c, isComparison := r.comparisons[f.Functor()]
		switch {
		case isMark(f) && isLeaf(f.Args[0]):
			return r.claim(f.Args[0], nil)
		case connective == fd.Xor && len(f.Args) == 1:
			return r.claim(f.Args[0], nil).not()
		case len(f.Args) != 2:
		case isConnective:
			return r.combine(connective, r.claim(f.Args[0], nil), r.claim(f.Args[1], nil), spare)
		case isComparison:
			return r.comparisonClaim(c, f.Args[0], f.Args[1], spare)
		case f.Functor() == r.in:
			return claim{r.variable(f.Args[0]), r.domain(f.Args[1])}
		case f.Functor() == term.NewAtom("tuples_in"):
			return r.tuplesClaim(f.Args[0], f.Args[1])
		}
	}
	panic(term.DomainError("clpfd_reifiable_expression", t))
}

func (s *store) comparisonClaim(c comparison, left, right term.Term, spare *fd.Var) claim {
	r := reader{store: s, reified: true}
	l := r.comparison(c, left, right)
	if r.conditions == nil {
		return s.linearClaim(l, spare)
	}
	defined := s.certainty(true)
	for _, condition := range r.conditions {
		defined = s.combine(fd.And, defined, condition, nil)
	}
	return s.combine(fd.And, defined, s.linearClaim(l, nil), spare)
}

func (s *store) linearClaim(l *fd.Linear, spare *fd.Var) claim {
	l = l.Simplified()
	switch {
	case len(l.Terms) == 0:
		return s.certainty(l.Relation.Holds(fd.Of(0), l.Total))
	case len(l.Terms) == 1:
		return claim{l.Terms[0].Var, l.Solutions()}
	case spare == nil:
		spare = s.auxiliary()
	}
	s.Reify(l, spare)
	return isTrue(spare)
}

func (s *store) certainty(holds bool) claim {
	if holds {
		return isTrue(s.Constant(fd.Of(1)))
	}
	return isTrue(s.Constant(fd.Of(0)))
}

func (s *store) combine(connective fd.Connective, p, q claim, spare *fd.Var) claim {
	if p.x.Fixed() {
		p = p.about(q.x)
	} else if q.x.Fixed() {
		q = q.about(p.x)
	}
	if p.x == q.x {
		set := fd.None
		for row := range int64(4) {
			if connective.At(row/2, row%2) == 1 {
				set = set.Join(p.where(row / 2).Intersect(q.where(row % 2)))
			}
		}
		return claim{p.x, set}
	}
	if connective == impliedBy {
		connective, p, q = fd.Implies, q, p
	}
	left, right := s.boolean(p), s.boolean(q)
	if spare == nil {
		spare = s.auxiliary()
	}
	s.Logic(connective, left, right, spare)
	return isTrue(spare)
}

// about restates a claim whose variable is fixed as one about x.
func (c claim) about(x *fd.Var) claim {
	if c.set.Has(c.x.Min()) {
		return claim{x, fd.All}
	}
	return claim{x, fd.None}
}

// boolean returns a variable that is 1 if c holds, and otherwise 0.
func (s *store) boolean(c claim) *fd.Var {
	if c.x.Intersect(fd.Boolean).Equal(c.x.Domain) && c.set.Has(fd.Of(1)) && !c.set.Has(fd.Of(0)) {
		return c.x
	}
	truth := s.auxiliary()
	s.Member(c.x, c.set, truth)
	return truth
}

func (s *store) tuplesClaim(tuples, relation term.Term) claim {
	rows, all := mustRows(relation), s.certainty(true)
	for _, tuple := range term.MustList(tuples) {
		vars, some := s.variables(tuple), s.certainty(false)
		for _, row := range rows {
			match := s.certainty(len(row) == len(vars))
			for i := range min(len(row), len(vars)) {
				match = s.combine(fd.And, match, claim{vars[i], fd.Only(row[i])}, nil)
			}
			some = s.combine(fd.Or, some, match, nil)
			s.m.Poll()
		}
		all = s.combine(fd.And, all, some, nil)
	}
	return all
}
