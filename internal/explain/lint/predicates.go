package lint

import (
	"fmt"
	"slices"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/message"
	"chessprolog/internal/message/mistake"
)

// This file judges the clauses of a predicate together.

// mostClauses bounds the predicates whose recursion is studied, since each clause is compared with the others.
const mostClauses = 200

func (c *Checker) checkPredicate(p *predicate) {
	c.checkReachable(p)
	isRule := func(cl *clause) bool { return !term.Is(cl.body.term, term.True) }
	if len(p.clauses) > mostClauses || !slices.ContainsFunc(p.clauses, isRule) {
		return
	}
	if !c.checkBaseCase(p) && !p.tabled {
		for i, cl := range p.clauses {
			c.checkLeftRecursion(p, cl, i)
		}
	}
	rules := make([]message.Rule, len(p.clauses))
	for i, cl := range p.clauses {
		rules[i] = cl.rule()
	}
	for _, cl := range p.clauses {
		c.checkListPattern(cl, rules)
	}
	if a, certain, ok := message.DroppedAccumulator(rules); ok && certain {
		base := p.clauses[a.Base]
		head, names := a.Cure(base.head.term, base.nameOf(), c.m.NewVar())
		cure := base.module.syntax().Format(head, syntax.Style{Quoted: true, Spacing: true, Names: names})
		found := mistake.DroppedAccumulator(base.show(base.head.term), p.named().String(), cure)
		c.noteFix(base, base.head, found, c.replacement(base, base.head, head, names))
	}
}

// freeze returns a copy of t whose variables are constants that appear nowhere else.
func (c *Checker) freeze(t term.Term) term.Term {
	t = c.m.Copy(t)
	for i, v := range term.Variables(t) {
		c.m.Bind(v, term.Make("$frozen", term.Int(i)))
	}
	return c.m.Copy(t)
}

func startsWithCut(cl *clause) bool { return cl.body.conjuncts()[0].is(term.Cut, 0) }

func hasCut(cl *clause) bool { return message.Occurrences(term.Cut, cl.body.term) > 0 }

// checkReachable reports each clause that an earlier one always cuts off.
func (c *Checker) checkReachable(p *predicate) {
	const mostCompared = 100
	var committing []*clause
	for _, cl := range p.clauses {
		if len(committing) > 0 {
			head := c.freeze(cl.head.term)
			covers := func(above *clause) bool { return c.m.CanUnify(above.head.term, head) }
			if i := slices.IndexFunc(committing, covers); i >= 0 {
				c.warn(cl.file, cl.head.layout, "unreachable",
					"this clause of "+p.named().String()+" can never be reached",
					fmt.Sprintf("the clause on line %d matches whatever this one does, and commits at once; "+
						"put the special case first", committing[i].head.layout.Pos.Line))
			}
		}
		if len(committing) < mostCompared && startsWithCut(cl) {
			committing = append(committing, cl)
		}
	}
}

// checkBaseCase reports a predicate whose every clause calls it again,
// unless it may be a loop that ends by other means.
func (c *Checker) checkBaseCase(p *predicate) (reported bool) {
	recurses := func(g phrase) bool { return keyOf(g.term) == p.key }
	mayLeave := func(g phrase) bool {
		return !recurses(g) && !c.hasTraits(g, machine.Quick) && !c.hasTraits(g, machine.Prints)
	}
	isPattern := func(arg term.Term) bool { return !term.IsVar(arg) }
	takesApart, hasExit := p.clauses[0].grammar, false
	for _, cl := range p.clauses {
		goals := cl.body.conjuncts()
		if !slices.ContainsFunc(goals, recurses) {
			return false
		}
		takesApart = takesApart || slices.ContainsFunc(cl.rule().Args(), isPattern)
		hasExit = hasExit || slices.ContainsFunc(goals, mayLeave)
	}
	if hasExit && !takesApart {
		return false
	}
	first := p.clauses[0]
	c.note(first, first.head, mistake.NoBaseCase(p.named().String(), "", c.strayFact(p)))
	return true
}

// hasTraits reports whether g calls a builtin that has them.
func (c *Checker) hasTraits(g phrase, traits machine.Traits) bool {
	builtin := c.library(keyOf(g.term))
	return builtin != nil && builtin.Traits.Has(traits)
}

// strayFact names a lone fact that may be meant as the base case of p, or returns "".
func (c *Checker) strayFact(p *predicate) string {
	for _, other := range c.predicates {
		isLoneFact := len(other.clauses) == 1 && term.Is(other.clauses[0].body.term, term.True)
		if isLoneFact && message.MayMean(other.named(), p.named()) {
			return fmt.Sprintf("%s on line %d", other.named(), other.clauses[0].head.layout.Pos.Line)
		}
	}
	return ""
}

// checkLeftRecursion follows the first goals from the nth clause of p, and reports if they come back to the same call.
func (c *Checker) checkLeftRecursion(p *predicate, cl *clause, n int) {
	if term.Is(cl.body.term, term.True) {
		return
	}
	head, steps := c.freeze(cl.head.term), 0
	var through []*predicate
	var returns func(q *predicate, n int, call term.Term, calls []term.Term) bool
	returns = func(q *predicate, n int, call term.Term, calls []term.Term) bool {
		const longest, mostSteps = 8, 500
		steps++
		if len(calls) > longest || steps > mostSteps || c.mayCommit(q.clauses[:n], call) {
			return false
		}
		isSame := func(earlier term.Term) bool { return c.m.Variant(earlier, call) }
		if q.clauses[n] == cl && slices.ContainsFunc(calls, isSame) {
			return true
		}
		next := c.firstCall(q.clauses[n], call)
		callee := q.clauses[n].module.find(keyOf(next))
		mayLoop := callee != nil && !callee.tabled
		if !mayLoop || !c.isFixed(callee) || len(callee.clauses) > mostClauses {
			return false
		}
		for i := range callee.clauses {
			if returns(callee, i, next, append(slices.Clip(calls), call)) {
				through = append(through, callee)
				return true
			}
		}
		return false
	}
	if returns(p, n, head, nil) {
		c.reportLeftRecursion(p, cl, n, through[len(through)-1])
	}
}

// mayCommit reports whether one of the clauses may cut away those below it.
func (c *Checker) mayCommit(clauses []*clause, call term.Term) bool {
	return slices.ContainsFunc(clauses, func(cl *clause) bool { return hasCut(cl) && c.m.CanUnify(cl.head.term, call) })
}

// firstCall returns the first goal of cl for that call, or nil if the head does not match.
func (c *Checker) firstCall(cl *clause, call term.Term) (first term.Term) {
	c.m.Try(func() bool {
		if c.m.Unify(cl.head.term, call) && term.Acyclic(call) {
			first = c.m.Copy(cl.body.conjuncts()[0].term)
		}
		return true
	})
	return first
}

// reportLeftRecursion is for cl, the nth clause of p, whose first goal calls callee.
func (c *Checker) reportLeftRecursion(p *predicate, cl *clause, n int, callee *predicate) {
	goals := cl.body.conjuncts()
	first := goals[0]
	// steps are the later goals that do more than test and compute.
	steps := slices.DeleteFunc(slices.Clone(goals[1:]), func(g phrase) bool {
		return !cl.grammar && cl.module.find(keyOf(g.term)) == nil && c.hasTraits(g, machine.Quick)
	})
	generates := len(steps) == 0 && (len(goals) > 1 || p.arity == 0) // as nat(N) :- nat(M), N is M+1 does
	if generates && n > 0 {
		return
	}
	step := slices.IndexFunc(steps, func(g phrase) bool { return keyOf(g.term) != p.key })
	recursion := mistake.LeftRecursion{Predicate: p.named().String(), Tables: true}
	var found mistake.Mistake
	switch {
	case cl.grammar:
		found = recursion.Grammar()
	case callee != p:
		found = recursion.Mutual(callee.named().String())
	case term.Compare(cl.head.term, first.term) == 0:
		found = recursion.SameArguments()
	case step >= 0:
		found = recursion.Misordered(cl.show(steps[step].term), cl.show(first.term))
	case generates && len(p.clauses) > 1:
		found = recursion.BaseCaseLast()
	case len(goals) == 1:
		found = recursion.Symmetric()
	default:
		found = recursion.NoStep()
	}
	found.Cause = "left_recursion"
	c.note(cl, first, found)
}

// checkListPattern reports [H,T] whose T is treated as the rest of the list.
func (c *Checker) checkListPattern(cl *clause, rules []message.Rule) {
	list, cure := message.CommaForBar(cl.rule(), rules)
	if list == nil {
		return
	}
	at := cl.head
	if i := slices.Index(cl.rule().Args(), list); i >= 0 {
		at = cl.head.arg(i)
	}
	items, _ := term.Skip(list)
	_, rest := term.Skip(cure)
	found := mistake.CommaForBar(cl.show(list), items, cl.show(rest), cl.show(cure))
	if at.term == list {
		c.noteCure(cl, at, found, cure)
	} else {
		c.note(cl, at, found)
	}
}
