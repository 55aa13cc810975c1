package clpb

import (
	"cmp"
	"slices"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/lib/bdd"
)

// The oldest unbound variable of a group speaks for it, so that each goal is given once.

func (g *group) unboundMembers() []*variable {
	members := slices.DeleteFunc(slices.Clone(g.members), func(v *variable) bool { return !v.unbound() })
	slices.SortFunc(members, func(a, b *variable) int { return cmp.Compare(a.number, b.number) })
	return members
}

func (g *group) oldestUnbound() (oldest *variable) {
	for _, member := range g.members {
		if (oldest == nil || member.number < oldest.number) && member.unbound() {
			oldest = member
		}
	}
	return oldest
}

// speakerFor returns the variable that speaks for the group of v.
func speakerFor(v *variable) *variable {
	g := v.group()
	if g.speaker != nil && g.speaker.unbound() {
		return g.speaker
	}
	return cmp.Or(g.oldestUnbound(), v)
}

// Portable implements term.Portable. A copy of the speaker gets clpb(Variables, Formula), and one of any other
// variable gets the speaker. The formula is posted when a constraint or a binding first touches the copy.
func (v *variable) Portable(*term.Var) term.Term {
	if speaker := speakerFor(v); speaker != v {
		return speaker.prolog
	}
	var members []term.Term
	for _, member := range v.group().unboundMembers() {
		members = append(members, member.prolog)
	}
	return term.Pair(v.store.module, term.List(members...), term.New('*', term.List(v.group().formulas...)))
}

// reviveCopies posts the constraints of each variable of t that is a copy which nothing has touched yet.
// It reports whether they still hold.
func (s *store) reviveCopies(t term.Term) bool {
	for _, p := range term.Variables(t) {
		attribute := p.Attr(s.module) // nil too if an earlier one has bound it
		if attribute == nil || s.live(p) != nil {
			continue
		}
		s.m.PutAttr(p, s.module, nil)
		if !s.revive(attribute) {
			return false
		}
	}
	return true
}

// revive posts the formula that a copied attribute holds or leads to.
func (s *store) revive(attribute term.Term) bool {
	parts, isSpeaker := term.Match(attribute, s.module, 2)
	if !isSpeaker {
		return s.reviveCopies(attribute)
	}
	members, formula := parts[0], parts[1]
	if !s.reviveCopies(members) {
		return false
	}
	s.variablesOf(members) // in their old order
	return s.post(formula)
}

func residualGoals(m *machine.Machine, p *term.Var) (goals []term.Term) {
	s := open(m)
	s.reviveCopies(p)
	v := s.live(p)
	if v == nil || speakerFor(v) != v {
		return nil
	}
	var formulas []term.Term
	r, listed := s.newReader(), map[bdd.Node]bool{bdd.True: true}
	for _, part := range r.conjuncts(term.New('*', term.List(v.group().formulas...)), nil) {
		if f := r.read(part); !listed[f] {
			listed[f], formulas = true, append(formulas, cmp.Or(s.equation(f), part))
		}
	}
	mentioned := map[*variable]bool{}
	for _, member := range s.variablesOf(term.List(formulas...)) {
		mentioned[member] = true
	}
	for _, member := range v.group().unboundMembers() {
		if !mentioned[member] { // all that is left to say is that it is Boolean
			formulas = append(formulas, term.Make("=:=", member.prolog, member.prolog))
		}
	}
	for _, formula := range formulas {
		goals = append(goals, term.Pair(term.Colon, s.module, term.Make("sat", formula)))
	}
	return goals
}

// mostTerms bounds the forms that an answer shows, which can be exponentially longer than what was posted.
const mostTerms = 32

// conjuncts adds to parts some formulas whose conjunction is t. A*B+C gives A+C and B+C.
func (r *reader) conjuncts(t term.Term, parts []term.Term) []term.Term {
	r.descend()
	defer func() { r.depth-- }()
	name, args, _ := term.Callable(restated(t))
	switch {
	case name == '*' && len(args) == 1:
		args = term.MustList(args[0])
		fallthrough
	case name == '*' && len(args) > 0:
		for _, arg := range args {
			parts = r.conjuncts(arg, parts)
		}
		return parts
	case name == '+' && len(args) == 2:
		left, right := r.conjuncts(args[0], nil), r.conjuncts(args[1], nil)
		if count := len(left) * len(right); count == 1 || count > mostTerms {
			break
		}
		for _, a := range left {
			for _, b := range right {
				parts = append(parts, term.Pair('+', a, b))
			}
		}
		return parts
	}
	return append(parts, t)
}

// restated returns a sum or a product for an implication, or for the negation of a sum or a product.
func restated(t term.Term) term.Term {
	not := func(f term.Term) term.Term { return term.New('~', f) }
	if sides, ok := term.Match(t, term.NewAtom("=<"), 2); ok {
		return term.Pair('+', not(sides[0]), sides[1])
	}
	if sides, ok := term.Match(t, term.NewAtom(">="), 2); ok {
		return term.Pair('+', not(sides[1]), sides[0])
	}
	if negated, ok := term.Match(t, '~', 1); ok {
		if sides, ok := term.Match(negated[0], '+', 2); ok {
			return term.Pair('*', not(sides[0]), not(sides[1]))
		}
		if sides, ok := term.Match(negated[0], '*', 2); ok {
			return term.Pair('+', not(sides[0]), not(sides[1]))
		}
	}
	return t
}

// equation writes f as SWI-Prolog does, as an exclusive or of products. It returns nil if that would be long.
func (s *store) equation(f bdd.Node) term.Term {
	products, ok := s.Polynomial(f, mostTerms)
	if !ok {
		return nil
	}
	relation, rest := `=\=`, products
	if len(rest) > 0 && len(rest[0]) == 0 { // 1#X#Y says that X and Y are equal
		relation, rest = "=:=", rest[1:]
	}
	if len(rest) < 2 || len(rest[0]) > 1 {
		return s.sum(products)
	}
	return term.Make(relation, s.sum(rest[:1]), s.sum(rest[1:]))
}

func (s *store) sum(products [][]bdd.Variable) term.Term {
	var terms []term.Term
	for _, product := range products {
		var factors []term.Term
		for _, number := range product {
			factors = append(factors, s.variables[number].prolog)
		}
		terms = append(terms, chain('*', factors, bit(true)))
	}
	return chain('#', terms, bit(false))
}

// chain joins items with an operator that groups to the left.
func chain(operator term.Atom, items []term.Term, empty term.Term) term.Term {
	if len(items) == 0 {
		return empty
	}
	whole := items[0]
	for _, item := range items[1:] {
		whole = term.Pair(operator, whole, item)
	}
	return whole
}
