package clpfd

import (
	"chessprolog/internal/engine/term"
	"chessprolog/internal/lib/fd"
)

// reader turns arithmetic into linear sums. Each part that is not linear gets a variable, and a constraint of its own.
type reader struct {
	*store
	depth int
	// In an equation such as Z #= X*Y, the product needs no variable but Z.
	whole, result term.Term
	// In a reified constraint, a division by zero must not fail. It makes the constraint false, by way of conditions.
	reified    bool
	conditions []claim
}

// sum is terms + constant.
type sum struct {
	terms    []fd.Term
	constant fd.Int
}

// compare posts a comparison.
func (s *store) compare(c comparison, left, right term.Term) {
	r := reader{store: s}
	left, right = unmarked(left), unmarked(right)
	leaf, other := term.Deref(left), term.Deref(right)
	if !isLeaf(leaf) {
		leaf, other = other, leaf
	}
	compound, _ := other.(*term.Struct)
	switch {
	case c == equal && term.IsVar(leaf) && term.IsVar(other):
		s.m.Unify(leaf, other)
		s.variable(leaf)
		return
	case compound == nil || !isLeaf(leaf):
	case c == equal:
		r.whole, r.result = compound, leaf
	case c == notEqual && s.notApart(compound, leaf):
		return
	}
	s.Linear(r.comparison(c, left, right))
}

// notApart posts abs(X-Y) #\= Gap, as the queens puzzle has it, if the terms are of that form.
func (s *store) notApart(e *term.Struct, gap term.Term) bool {
	n, isInt := gap.(term.Int)
	if op, _ := s.operator(e); op != fd.Abs || !isInt || n > 1<<32 {
		return false
	}
	sides, ok := term.Match(e.Args[0], term.Minus, 2)
	if !ok || !isLeaf(sides[0]) || !isLeaf(sides[1]) {
		return false
	}
	s.NotApart(s.variable(sides[0]), s.variable(sides[1]), int64(n))
	return true
}

func isLeaf(t term.Term) bool { return term.IsVar(t) || term.IsInteger(t) }

func (r *reader) comparison(c comparison, left, right term.Term) *fd.Linear {
	total := sum{terms: make([]fd.Term, 0, 4)}
	if term.IsVar(left) && r.whole != nil {
		// In X #= Y+2, X is the younger. That shows only in the order of an answer's goals, which follows SWI-Prolog's.
		total.terms = append(total.terms, fd.Term{Coef: fd.Of(c.sign)})
		r.add(&total, fd.Of(-c.sign), right)
		total.terms[0].Var = r.variable(left)
		return c.of(total)
	}
	r.add(&total, fd.Of(c.sign), left)
	r.add(&total, fd.Of(-c.sign), right)
	return c.of(total)
}

// of returns the constraint, given sign*(Left - Right).
func (c comparison) of(total sum) *fd.Linear {
	return &fd.Linear{Terms: total.terms, Relation: c.relation, Total: fd.Of(c.total).Sub(total.constant)}
}

func (r *reader) descend() {
	r.depth++
	if r.depth > term.MaxDepth {
		panic(term.TooDeep())
	}
	r.m.Poll()
}

// add adds factor*t to total.
func (r *reader) add(total *sum, factor fd.Int, t term.Term) {
	switch t := term.Deref(t).(type) {
	case term.Int, *term.BigInt:
		total.constant = total.constant.Add(factor.Mul(mustInteger(t)))
	case *term.Var:
		total.terms = append(total.terms, fd.Term{Coef: factor, Var: r.variable(t)})
	case *term.Struct:
		r.descend()
		r.addCompound(total, factor, t)
		r.depth--
	default:
		panic(notArithmetic(t))
	}
}

func notArithmetic(t term.Term) *term.Exception {
	e := term.DomainError("clpfd_expression", t)
	if _, ok := term.Match(t, term.Slash, 2); ok {
		return e.Because("constraints are on integers, so divide with // or div")
	}
	return e
}

func (r *reader) addCompound(total *sum, factor fd.Int, e *term.Struct) {
	switch {
	case e.Is(term.Plus, 2):
		r.add(total, factor, e.Args[0])
		r.add(total, factor, e.Args[1])
	case e.Is(term.Minus, 2):
		r.add(total, factor, e.Args[0])
		r.add(total, factor.Neg(), e.Args[1])
	case e.Is(term.Minus, 1):
		r.add(total, factor.Neg(), e.Args[0])
	case e.Is('\\', 1):
		r.add(total, factor.Neg(), e.Args[0])
		total.constant = total.constant.Sub(factor)
	case isMark(e):
		total.terms = append(total.terms, fd.Term{Coef: factor, Var: r.variable(e.Args[0])})
	case e.Is(r.exactly, 2):
		total.terms = append(total.terms, fd.Term{Coef: factor, Var: r.exactQuotient(e)})
	default:
		value := r.function(e)
		for _, t := range value.terms {
			total.terms = append(total.terms, fd.Term{Coef: factor.Mul(t.Coef), Var: t.Var})
		}
		total.constant = total.constant.Add(factor.Mul(value.constant))
	}
}

func (r *reader) sum(t term.Term) (total sum) {
	r.add(&total, fd.Of(1), t)
	return total
}

func (total sum) times(factor fd.Int) sum {
	for i, t := range total.terms {
		total.terms[i].Coef = factor.Mul(t.Coef)
	}
	return sum{total.terms, factor.Mul(total.constant)}
}

func (r *reader) function(e *term.Struct) sum {
	op, ok := r.operator(e)
	if !ok {
		panic(notArithmetic(e))
	}
	x, y := r.sum(e.Args[0]), sum{}
	if len(e.Args) == 2 {
		y = r.sum(e.Args[1])
	}
	switch {
	case op == fd.Times && x.terms == nil:
		return y.times(x.constant)
	case op == fd.Times && y.terms == nil:
		return x.times(y.constant)
	case x.terms == nil && y.terms == nil:
		switch value, ok := fd.Apply(r.Host, op, x.constant, y.constant); {
		case ok:
			return sum{constant: value}
		case op == fd.BitCount:
			panic(term.DomainError("not_less_than_zero", integerTerm(x.constant)))
		case op > fd.Abs:
			panic(term.DomainError("not_less_than_one", integerTerm(x.constant)))
		}
	}
	left, right := r.value(x), r.value(y)
	if op.Divides() {
		right = r.divisor(right)
	}
	var z *fd.Var
	if r.whole == term.Term(e) {
		z = r.variable(r.result)
	} else {
		z = r.auxiliary()
	}
	r.Function(op, left, right, z)
	return sum{terms: []fd.Term{{Coef: fd.Of(1), Var: z}}}
}

// value returns a variable that equals total.
func (s *store) value(total sum) *fd.Var {
	switch {
	case len(total.terms) == 0:
		return s.Constant(total.constant)
	case len(total.terms) == 1 && total.terms[0].Coef.Is(1) && total.constant.Is(0):
		return total.terms[0].Var
	}
	v := s.auxiliary()
	total.terms = append(total.terms, fd.Term{Coef: fd.Of(-1), Var: v})
	s.Linear(equal.of(total))
	return v
}

// divisor returns y, or in a reified constraint, a variable that is 1 where y is 0.
func (r *reader) divisor(y *fd.Var) *fd.Var {
	if !r.reified || !y.Has(fd.Of(0)) {
		return y
	}
	isZero := claim{y, fd.Only(fd.Of(0))}
	r.conditions = append(r.conditions, isZero.not())
	return r.value(sum{terms: []fd.Term{{Coef: fd.Of(1), Var: y}, {Coef: fd.Of(1), Var: r.boolean(isZero)}}})
}

// exactQuotient reads X rdiv Y, which has a value only if there is no remainder.
func (r *reader) exactQuotient(e *term.Struct) *fd.Var {
	x, y, z := r.value(r.sum(e.Args[0])), r.divisor(r.value(r.sum(e.Args[1]))), r.auxiliary()
	if !r.reified {
		r.Remove(y, fd.Of(0))
		r.Function(fd.Times, z, y, x)
		return z
	}
	remainder := r.auxiliary()
	r.Function(fd.Quotient, x, y, z)
	r.Function(fd.Rem, x, y, remainder)
	r.conditions = append(r.conditions, claim{remainder, fd.Only(fd.Of(0))})
	return z
}

func (s *store) postSum(args []term.Term) { s.weigh(nil, s.variables(args[0]), args[1], args[2]) }

func (s *store) postScalarProduct(args []term.Term) {
	weights, vars := mustIntegers(args[0]), s.variables(args[1])
	if len(weights) != len(vars) {
		s.Fail()
		return
	}
	s.weigh(weights, vars, args[2], args[3])
}

// weigh compares a sum of vars with right. Without weights, each counts once.
func (s *store) weigh(weights []fd.Int, vars []*fd.Var, relation, right term.Term) {
	c := s.comparisonNamed(relation, "scalar_product_relation")
	checkMarks(s.m, right)
	total := sum{terms: make([]fd.Term, len(vars), len(vars)+1)}
	for i, v := range vars {
		total.terms[i] = fd.Term{Coef: fd.Of(c.sign), Var: v}
		if weights != nil {
			total.terms[i].Coef = weights[i].Mul(fd.Of(c.sign))
		}
	}
	r := reader{store: s}
	r.add(&total, fd.Of(-c.sign), right)
	s.Linear(c.of(total))
}

func (s *store) comparisonNamed(name term.Term, kind string) comparison {
	if term.IsVar(name) {
		panic(term.InstantiationError())
	}
	atom, _ := term.Deref(name).(term.Atom)
	c, ok := s.comparisons[atom]
	if !ok {
		panic(term.DomainError(kind, name))
	}
	return c
}

func (s *store) postChain(args []term.Term) {
	s.variables(args[0])
	items, c := term.MustList(args[0]), s.comparisonNamed(args[1], "chain_relation")
	if c == notEqual {
		panic(term.DomainError("chain_relation", args[1]))
	}
	for i := 1; i < len(items); i++ {
		s.compare(c, items[i-1], items[i])
	}
}
