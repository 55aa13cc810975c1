package term

import "math"

// Unify unifies a and b. After a failure, some bindings may remain for backtracking to undo.
func (s *Store) Unify(a, b Term) bool {
	a, b = Deref(a), Deref(b)
	if x, ok := a.(*Var); ok {
		// The younger variable points to the older, which keeps chains and the trail short.
		// A plain one points to an attributed one, whose age is negative.
		y, ok := b.(*Var)
		if !ok || y.age < x.age {
			s.Bind(x, b)
		} else if x != y {
			s.Bind(y, a)
		}
		return true
	}
	if y, ok := b.(*Var); ok {
		s.Bind(y, a)
		return true
	}
	if x, ok := a.(Atom); ok {
		y, ok := b.(Atom)
		return ok && x == y
	}
	if x, ok := a.(*Struct); ok {
		y, ok := b.(*Struct)
		var watch cycleWatch
		return ok && s.unifyStructs(x, y, &watch)
	}
	return sameAtomic(a, b)
}

// sameAtomic reports whether b is the atomic term a.
func sameAtomic(a, b Term) bool {
	switch x := a.(type) {
	case Int:
		y, ok := b.(Int)
		return ok && x == y
	case Float:
		y, ok := b.(Float)
		return ok && sameFloat(float64(x), float64(y))
	case *BigInt:
		y, ok := b.(*BigInt)
		return ok && x.Value.Cmp(y.Value) == 0
	case *Rational:
		y, ok := b.(*Rational)
		return ok && x.equals(y)
	}
	return a == b
}

// sameFloat differs from ==: 0.0 is not -0.0, and NaN is NaN.
func sameFloat(x, y float64) bool {
	return math.Float64bits(x) == math.Float64bits(y) || (math.IsNaN(x) && math.IsNaN(y))
}

// unifyStructs loops on the last argument, which keeps long lists off the Go stack.
func (s *Store) unifyStructs(x, y *Struct, watch *cycleWatch) bool {
next:
	for run := 0; x != y; run++ {
		if x.name != y.name || len(x.Args) != len(y.Args) {
			return false
		}
		if watch.revisits(x, y, run) {
			break
		}
		for i, arg := range x.Args {
			a, b := Deref(arg), Deref(y.Args[i])
			p, _ := a.(*Struct)
			q, _ := b.(*Struct)
			switch {
			case p == nil || q == nil:
				if !s.Unify(a, b) {
					return false
				}
			case i == len(x.Args)-1:
				x, y = p, q
				continue next
			default:
				watch.descend()
				if !s.unifyStructs(p, q, watch) {
					return false
				}
				watch.depth--
			}
		}
		break
	}
	return true
}

// CanUnify reports whether a and b unify, whatever their attributes say. It binds nothing.
func (s *Store) CanUnify(a, b Term) bool {
	horizon := s.Horizon
	mark := s.Mark()
	ok := s.Unify(a, b) && !s.refused(mark)
	s.Undo(mark)
	s.Horizon = horizon
	return ok
}

// Unifier returns the bindings, each a variable and its value, that would make a and b identical. It wakes nothing.
func (s *Store) Unifier(a, b Term) (bindings [][2]Term, ok bool) {
	ok = s.Try(func() bool {
		start := s.Mark()
		if !s.Unify(a, b) || s.refused(start) {
			return false
		}
		for _, v := range s.trail[start.trail:] {
			if saved, ok := v.ref.(*savedVar); ok {
				v = saved.of
			}
			bindings = append(bindings, [2]Term{v, v.ref})
		}
		return true
	})
	return bindings, ok
}

// Variant reports whether a and b differ only in the names of their variables.
func (s *Store) Variant(a, b Term) bool {
	a, b = s.CopyPlain(a), s.CopyPlain(b)
	as, bs := Variables(a), Variables(b)
	if len(as) != len(bs) {
		return false
	}
	for i, v := range as {
		v.ref = bs[i]
	}
	return Compare(a, b) == 0
}
