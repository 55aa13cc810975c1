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
		head, parts = term.Pair(term.Comma, head, parts[0]), term.MustStruct(parts[1]).Args
	}
	return term.Pair(MatchNeck, head, parts[1])
}

// foldGuard moves each `Argument = Pattern` at the start of a guard into the head, so that it too only matches.
// It does so by binding, which the caller undoes.
func (m *Machine) foldGuard(clause Term, rule []Term) Term {
	left, guarded := term.Match(rule[0], term.Comma, 2)
	if !guarded {
		return clause
	}
	_, args, _ := term.Callable(m.Unqualified(left[0]))
	for guard := left[1]; ; {
		first, rest := guard, Term(nil)
		if parts, ok := term.Match(guard, term.Comma, 2); ok {
			first, rest = parts[0], parts[1]
		}
		sides, ok := term.Match(first, term.Equals, 2)
		isArgument := func(arg Term) bool { return term.IsVar(arg) && term.Deref(arg) == term.Deref(sides[0]) }
		if !ok || !slices.ContainsFunc(args, isArgument) || term.IsVar(sides[1]) ||
			slices.ContainsFunc(term.Variables(sides[1]), func(v *term.Var) bool { return isArgument(v) }) {
			return m.requalify(clause, term.Pair(MatchNeck, term.Pair(term.Comma, left[0], guard), rule[1]))
		}
		if m.Unify(sides[0], sides[1]); rest == nil {
			return m.requalify(clause, term.Pair(MatchNeck, left[0], rule[1]))
		}
		guard = rest
	}
}

// requalify gives t the Module: prefix of like, if that has one.
func (m *Machine) requalify(like, t Term) Term {
	if _, qualified := term.Match(like, term.Colon, 2); qualified {
		return m.ScopeOf(like).WithModule(t)
	}
	return t
}

func (m *Machine) runMatching(p *Proc) *Step {
	args, base := slices.Clone(m.Args[:p.Arity]), len(m.choices)
	var cur Cursor
	m.Open(&cur, p, args)
	var next func() *Step
	next = func() *Step {
		c := cur.Next()
		for c != nil && !term.Subsumes(c.Args(), args, make([]Term, c.Vars)) {
			c = cur.Next()
		}
		if c == nil {
			m.running = nil
			call := p.InModule(term.Apply(p.Name, args))
			panic(term.ExistenceError("matching_rule", call).In(p.Name, p.Arity).Because("no => rule matches this call"))
		}
		m.Otherwise(next)
		copy(m.Registers[:], args)
		m.Base = base
		code := m.enter(c, m.Registers)
		if code == nil {
			return m.Fail()
		}
		if code.Commits {
			m.Cut(base)
		}
		return m.body(code)
	}
	return next()
}

// Matching reports whether the clauses of p are => rules.
func (p *Proc) Matching() bool { return p.matching }
