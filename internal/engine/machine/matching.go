package machine

import (
	"slices"

	"chessprolog/internal/engine/term"
)

// The rule `Head, Guard => Body` is stored as `Head :- Guard, !, Body`. What differs is how it is picked:
// the head must match without binding the call, and it is an error if no rule applies.

// MatchNeck is =>.
var MatchNeck = term.NewAtom("=>")

func matchingRule(left, right Term) (head, body Term) {
	body = term.Pair(term.Comma, term.Cut, right)
	if parts, guarded := term.Match(left, term.Comma, 2); guarded {
		return parts[0], term.Pair(term.Comma, parts[1], body)
	}
	return left, body
}

// Written returns an instance of c as it was written. slots receives its variables.
func (m *Machine) Written(c *Clause, slots []Term) Term {
	head, body := m.Instantiate(c.Head, slots), m.Instantiate(c.Body, slots)
	switch {
	case c.Goals == nil:
		return head
	case !c.Matching:
		return term.Pair(term.Neck, head, body)
	}
	parts := term.MustStruct(m.Unqualified(body)).Args
	if !term.Is(parts[0], term.Cut) {
		head = term.Pair(term.Comma, head, parts[0])
		parts = term.MustStruct(parts[1]).Args
	}
	return term.Pair(MatchNeck, head, parts[1])
}

// foldGuard looks at the unifications that start the guard of a rule. It moves each one of an argument with a pattern
// into the head, as SWI-Prolog does, so that it too only matches. It does so by binding, which the caller undoes.
func (m *Machine) foldGuard(clause Term, rule []Term) Term {
	left, guarded := term.Match(rule[0], term.Comma, 2)
	if !guarded || !term.Acyclic(clause) {
		return clause
	}
	head := left[0]
	_, args, _ := term.Callable(m.Unqualified(head))
	var kept []Term
	guard := left[1]
	for guard != nil {
		first, rest := splitConjunction(guard)
		sides, isUnification := term.Match(first, term.Equals, 2)
		if !isUnification && !term.Is(first, term.True) {
			break
		}
		if isUnification && (isPatternFor(args, sides[0], sides[1]) || isPatternFor(args, sides[1], sides[0])) {
			m.Unify(sides[0], sides[1])
		} else {
			kept = append(kept, first)
		}
		guard = rest
	}
	if guard != nil {
		kept = append(kept, guard)
	}
	return m.requalify(clause, term.Pair(MatchNeck, conjunction(head, kept), rule[1]))
}

// isPatternFor reports whether variable is one of args, and pattern can take its place there.
func isPatternFor(args []Term, variable, pattern Term) bool {
	v, ok := term.Deref(variable).(*term.Var)
	if !ok || term.IsVar(pattern) || slices.Contains(term.Variables(pattern), v) {
		return false
	}
	return slices.ContainsFunc(args, func(arg Term) bool { return term.Deref(arg) == Term(v) })
}

// splitConjunction returns the first goal of a conjunction, and the others or nil.
func splitConjunction(goals Term) (first, rest Term) {
	first = goals
	for {
		parts, ok := term.Match(first, term.Comma, 2)
		if !ok {
			break
		}
		first = parts[0]
		if rest == nil {
			rest = parts[1]
		} else {
			rest = term.Pair(term.Comma, parts[1], rest)
		}
	}
	return first, rest
}

func conjunction(first Term, others []Term) Term {
	goals := append([]Term{first}, others...)
	joined := goals[len(others)]
	for _, goal := range slices.Backward(goals[:len(others)]) {
		joined = term.Pair(term.Comma, goal, joined)
	}
	return joined
}

// requalify gives t the Module: prefix of like, if that has one.
func (m *Machine) requalify(like, t Term) Term {
	if _, qualified := term.Match(like, term.Colon, 2); qualified {
		return m.ScopeOf(like).WithModule(t)
	}
	return t
}

// refuses reports whether c is a => rule whose head does not match the arguments in r as they stand.
func (c *Clause) refuses(r *Registers) bool {
	return c.Matching && !term.Subsumes(c.Args(), r[:c.Proc.Arity], make([]Term, c.Vars))
}

// rulesOf lists the rules of p that cur has, and then its noRuleClause.
func rulesOf(p *Proc, cur *Cursor) (rules []*Clause) {
	for c := cur.Next(); c != nil; c = cur.Next() {
		rules = append(rules, c)
	}
	return append(rules, p.noRuleClause())
}

// noRuleClause returns a clause to try after the rules of p, which raises the error.
func (p *Proc) noRuleClause() *Clause { return &Clause{Proc: p, code: noRuleCode} }

var noRuleCode = &Code{Head: func(m *Machine, r *Registers) bool {
	p := m.trying.Proc
	m.running = nil
	call := p.InModule(term.Apply(p.Name, r[:p.Arity]))
	panic(term.ExistenceError("matching_rule", call).In(p.Name, p.Arity).Because("no => rule matches this call"))
}}

// Matching reports whether the clauses of p are => rules.
func (p *Proc) Matching() bool { return p.matching }
