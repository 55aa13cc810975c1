package clpfd

import (
	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/lib/fd"
)

func integer(t term.Term) (n fd.Int, ok bool) {
	switch t := term.Deref(t).(type) {
	case term.Int:
		return fd.Of(int64(t)), true
	case *term.BigInt:
		return fd.OfBig(t.Value), true
	}
	return n, false
}

func mustInteger(t term.Term) fd.Int {
	n, ok := integer(t)
	if !ok {
		panic(term.TypeError("integer", t))
	}
	return n
}

func mustIntegers(list term.Term) []fd.Int {
	items := term.MustList(list)
	values := make([]fd.Int, len(items))
	for i, item := range items {
		values[i] = mustInteger(item)
	}
	return values
}

// integerTerm returns an integer, inf or sup.
func integerTerm(n fd.Int) term.Term {
	if small, ok := n.Small(); ok {
		return term.Int(small)
	}
	if !n.Finite() {
		return term.NewAtom(n.String())
	}
	return term.FromBig(n.Big())
}

// domain reads N, Low..High, or a union of those.
func (s *store) domain(t term.Term) fd.Domain {
	if !term.Acyclic(t) {
		panic(term.DomainError("clpfd_domain", t))
	}
	bound := func(t, whole term.Term, name term.Atom, infinity fd.Int) fd.Int {
		switch n, ok := integer(t); {
		case ok:
			return n
		case term.IsVar(t):
			panic(term.InstantiationError().
				Because("the bounds of a domain must be known; #>= and #=< can take variables"))
		case !term.Is(t, name):
			panic(term.DomainError("clpfd_domain", whole))
		}
		return infinity
	}
	var spans []fd.Span
	for todo := []term.Term{t}; len(todo) > 0; {
		part := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		if sides, ok := term.Match(part, s.union, 2); ok {
			todo = append(todo, sides...)
		} else if ends, ok := term.Match(part, s.to, 2); ok {
			spans = append(spans, fd.Span{Lo: bound(ends[0], t, s.inf, fd.Inf), Hi: bound(ends[1], t, s.sup, fd.Sup)})
		} else if n, ok := integer(part); ok {
			spans = append(spans, fd.Span{Lo: n, Hi: n})
		} else if term.IsVar(part) {
			panic(term.InstantiationError())
		} else {
			panic(term.DomainError("clpfd_domain", t))
		}
		s.m.Poll()
	}
	return fd.Union(spans)
}

// domainTerm is the reverse of domain, for one that is not empty.
func (s *store) domainTerm(d fd.Domain) (t term.Term) {
	for _, p := range d.Spans() {
		part := integerTerm(p.Lo)
		if p.Lo.Cmp(p.Hi) != 0 || d.Fixed() {
			part = term.Pair(s.to, part, integerTerm(p.Hi))
		}
		if t != nil {
			part = term.Pair(s.union, t, part)
		}
		t = part
	}
	return t
}

func (s *store) postIn(args []term.Term) { s.Restrict(s.variable(args[0]), s.domain(args[1])) }

func (s *store) postIns(args []term.Term) {
	vars, d := s.variables(args[0]), s.domain(args[1])
	for _, v := range vars {
		s.Restrict(v, d)
	}
}

// reflecting makes a builtin that tells something of a variable or an integer, and leaves a plain variable plain.
func reflecting(tell func(*store, *fd.Var) term.Term) func(*machine.Machine, []term.Term) bool {
	return func(m *machine.Machine, args []term.Term) bool {
		s := storeOf(m)
		if v, ok := args[0].(*term.Var); ok && v.Attr(s.module) == nil {
			return m.Unify(args[1], tell(s, s.NewVar(fd.All)))
		}
		subject, answer := args[0], args[1]
		start := s.open(nil)
		v := s.variable(subject)
		return s.close(start) && m.Unify(answer, tell(s, v))
	}
}

func (s *store) domainOf(v *fd.Var) term.Term { return s.domainTerm(v.Domain) }

func (*store) minOf(v *fd.Var) term.Term { return integerTerm(v.Min()) }

func (*store) maxOf(v *fd.Var) term.Term { return integerTerm(v.Max()) }

func (*store) sizeOf(v *fd.Var) term.Term { return integerTerm(v.Size()) }

func (*store) degreeOf(v *fd.Var) term.Term { return term.Int(v.Degree()) }

func isConstrained(m *machine.Machine, args []term.Term) bool {
	v, ok := args[0].(*term.Var)
	return ok && v.Attr(storeOf(m).module) != nil
}
