package clpfd

import (
	"chessprolog/internal/engine/term"
	"chessprolog/internal/lib/fd"
)

// describe returns a goal for what is left of c, as SWI-Prolog words it, or nil if the domains say it all.
func describe(s *store, c *fd.Constraint) term.Term {
	switch rule := c.Rule.(type) {
	case *fd.Linear:
		return describePosted(rule)
	case *fd.Reified:
		switch {
		case !rule.Truth.Fixed():
			return reified(describeLinear(rule.Yes.Simplified(), true), rule.Truth)
		case rule.Truth.Min().Is(1):
			return describePosted(rule.Yes)
		}
		return describePosted(rule.No)
	case *fd.Difference:
		return describeDifference(rule)
	case *fd.Function:
		return describeFunction(rule)
	case *fd.Member:
		return reified(describeMember(s, rule), rule.Truth)
	case *fd.Logic:
		return describeLogic(s, rule)
	}
	return c.Origin.(term.Term)
}

func reified(goal term.Term, truth *fd.Var) term.Term { return term.Make("#<==>", goal, termOf(truth)) }

func describePosted(l *fd.Linear) term.Term {
	l = l.Simplified()
	if len(l.Terms) == 0 || l.Entailed() {
		return nil
	}
	return describeLinear(l, false)
}

func describeLinear(l *fd.Linear, isReified bool) term.Term {
	var left, right []fd.Term
	units := 0
	for _, t := range l.Terms {
		if t.Coef.Abs().Is(1) {
			units++
		}
		if t.Coef.Sign() > 0 {
			left = append(left, t)
		} else {
			right = append(right, fd.Term{Coef: t.Coef.Neg(), Var: t.Var})
		}
	}
	total, name := l.Total, relationNames[l.Relation]
	var swap bool
	switch {
	case l.Relation == fd.AtMost && l.IsDifference() && total.Is(0):
		name, swap = "#>=", true
	case l.Relation == fd.AtMost && l.IsDifference():
		return term.Make(name, sumTerm(left, fd.Of(0)), sumTerm(right, total))
	case l.Relation == fd.AtMost:
	case len(left) == 0 || len(right) == 0:
		swap = len(left) == 0
	case l.IsDifference():
		swap = !total.Is(0) && (total.Sign() > 0) == (l.Relation == fd.Equal) && !isReified
	case l.Relation == fd.Equal && total.Is(0) && len(l.Terms)+len(l.Terms)-units == 3:
		swap = len(left) == 1 && left[0].Coef.Is(1) // X+Y#=Z, and 2*X#=Z
	}
	if swap {
		left, right, total = right, left, total.Neg()
	}
	if len(right) == 0 || (len(left) > 0 && total.Sign() > 0) {
		return term.Make(name, sumTerm(left, fd.Of(0)), sumTerm(right, total))
	}
	return term.Make(name, sumTerm(left, total.Neg()), sumTerm(right, fd.Of(0)))
}

var relationNames = [...]string{fd.Equal: "#=", fd.NotEqual: `#\=`, fd.AtMost: "#=<"}

func sumTerm(terms []fd.Term, constant fd.Int) (total term.Term) {
	add := func(t term.Term) {
		if total != nil {
			t = term.Pair(term.Plus, total, t)
		}
		total = t
	}
	for _, t := range terms {
		if t.Coef.Is(1) {
			add(termOf(t.Var))
		} else {
			add(term.Pair('*', integerTerm(t.Coef), termOf(t.Var)))
		}
	}
	if total == nil || !constant.Is(0) {
		add(integerTerm(constant))
	}
	return total
}

func describeDifference(d *fd.Difference) term.Term {
	if d.Absolute {
		return term.Make(`#\=`, term.Make("abs", term.Pair(term.Minus, termOf(d.X), termOf(d.Y))), term.Int(d.Gap))
	}
	terms := []fd.Term{{Coef: fd.Of(1), Var: d.X}, {Coef: fd.Of(-1), Var: d.Y}}
	return describeLinear(&fd.Linear{Terms: terms, Relation: fd.NotEqual, Total: fd.Of(d.Gap)}, false)
}

func describeFunction(f *fd.Function) term.Term {
	operands := []term.Term{termOf(f.X), termOf(f.Y)}
	if f.Operator >= fd.Abs {
		operands = operands[:1]
	}
	value := term.Make(operatorNames[f.Operator], operands...)
	if f.Operator <= fd.Power {
		return term.Make("#=", value, termOf(f.Z))
	}
	return term.Make("#=", termOf(f.Z), value)
}

func describeMember(s *store, p *fd.Member) term.Term {
	x := termOf(p.X)
	switch {
	case p.Set.Fixed() && p.Negated:
		return term.Make(`#\=`, x, integerTerm(p.Set.Min()))
	case p.Set.Fixed():
		return term.Make("#=", x, integerTerm(p.Set.Min()))
	case p.Negated:
		return term.Pair(s.in, x, s.domainTerm(p.Set.Complement()))
	case len(p.Set.Spans()) == 1 && p.Set.Max() == fd.Sup:
		return term.Make("#>=", x, integerTerm(p.Set.Min()))
	case len(p.Set.Spans()) == 1 && p.Set.Min() == fd.Inf:
		return term.Make("#=<", x, integerTerm(p.Set.Max()))
	}
	return term.Pair(s.in, x, s.domainTerm(p.Set))
}

func describeLogic(s *store, l *fd.Logic) (goal term.Term) {
	for name, connective := range s.connectives {
		if connective == l.Connective {
			goal = term.Pair(name, termOf(l.P), termOf(l.Q))
		}
	}
	if l.Connective == fd.Implies && l.Truth.Min().Is(1) {
		return goal
	}
	return reified(goal, l.Truth)
}
