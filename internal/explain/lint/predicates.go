package lint

import (
	"fmt"
	"slices"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/message"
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
		c.warn(base.file, base.head.layout, "dropped_accumulator",
			fmt.Sprintf("%s builds a value in argument %d, and this base case drops it", p.named(), a.Accumulator+1),
			fmt.Sprintf("hand it back: write one variable as both argument %d and argument %d", a.Accumulator+1, a.Result+1))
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
			if i := slices.IndexFunc(committing,
				func(above *clause) bool { return c.m.CanUnify(above.head.term, head) }); i >= 0 {
				c.warn(cl.file, cl.head.layout, "unreachable", "this clause of "+p.named().String()+" can never be reached",
					fmt.Sprintf("the clause on line %d matches whatever this one does, and commits at once; "+
						"put the special case first", committing[i].head.layout.Pos.Line))
			}
		}
		if len(committing) < mostCompared && startsWithCut(cl) {
			committing = append(committing, cl)
		}
	}
}

// checkBaseCase reports a predicate whose every clause calls it again, unless that may be a loop that ends by other means.
func (c *Checker) checkBaseCase(p *predicate) (reported bool) {
	takesApart, mayLeave := false, false
	for _, cl := range p.clauses {
		goals := cl.body.conjuncts()
		if !slices.ContainsFunc(goals, func(g phrase) bool { return keyOf(g.term) == p.key }) {
			return false
		}
		takesApart = takesApart || slices.ContainsFunc(cl.rule().Args(), func(arg term.Term) bool { return !term.IsVar(arg) })
		mayLeave = mayLeave || slices.ContainsFunc(goals, func(g phrase) bool {
			k := keyOf(g.term)
			builtin := c.library(k)
			return k != p.key && (builtin == nil ||
				!builtin.Traits.Has(machine.Quick) && !slices.Contains([]string{"write", "writeln", "nl"}, k.name.String()))
		})
	}
	if mayLeave && !takesApart && !p.clauses[0].grammar {
		return false
	}
	first := p.clauses[0]
	hint := "add a base case: a clause for the smallest input, which does not recurse"
	for _, other := range c.predicates {
		if len(other.clauses) == 1 && term.Is(other.clauses[0].body.term, term.True) &&
			message.MayMean(other.named(), p.named()) {
			hint = fmt.Sprintf("is the fact for %s on line %d meant as its base case?", other.named(),
				other.clauses[0].head.layout.Pos.Line)
		}
	}
	c.warn(first.file, first.head.layout, "no_base_case",
		"every clause of "+p.named().String()+" calls it again, so it can never succeed", hint)
	return true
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
		if steps++; len(calls) > longest || steps > mostSteps || c.mayCommit(q.clauses[:n], call) {
			return false
		}
		if q.clauses[n] == cl && slices.ContainsFunc(calls, func(earlier term.Term) bool { return c.m.Variant(earlier, call) }) {
			return true
		}
		next := c.firstCall(q.clauses[n], call)
		callee := q.clauses[n].module.find(keyOf(next))
		if callee == nil || callee.tabled || !c.isFixed(callee) || len(callee.clauses) > mostClauses {
			return false
		}
		for i := range callee.clauses {
			if returns(callee, i, next, append(calls[:len(calls):len(calls)], call)) {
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

func (c *Checker) reportLeftRecursion(p *predicate, cl *clause, n int, callee *predicate) {
	goals := cl.body.conjuncts()
	calls := slices.DeleteFunc(slices.Clone(goals[1:]), func(g phrase) bool {
		builtin := c.library(keyOf(g.term))
		return !cl.grammar && cl.module.find(keyOf(g.term)) == nil && builtin != nil && builtin.Traits.Has(machine.Quick)
	})
	if n > 0 && len(calls) == 0 && (len(goals) > 1 || p.arity == 0) { // a generator, such as nat(N) :- nat(M), N is M+1
		return
	}
	table := "put `:- table " + p.named().String() + ".` above it"
	text, hint := "left recursion: "+p.named().String()+" calls itself before it does anything else", table
	switch other := slices.IndexFunc(calls, func(g phrase) bool { return keyOf(g.term) != p.key }); {
	case callee != p:
		text = fmt.Sprintf("left recursion: %s starts by calling %s, which leads straight back to it", p.named(), callee.named())
		if hint = "define one of them without the other, or " + table; cl.grammar {
			hint = "make one of the rules read something first, or " + table
		}
	case cl.grammar:
		hint = "make the rule read something before it calls itself, or " + table
	case term.Compare(cl.head.term, goals[0].term) == 0:
		hint = "the call has the same arguments as the head; it must be for a smaller problem"
	case other >= 0:
		hint = "move " + cl.show(calls[other].term) + " before the recursive call, or " + table
	case len(goals) == 1 && n == 0 && len(p.clauses) > 1 || len(calls) == 0 && len(goals) > 1:
		hint = "put the base case first, and make the call for a smaller problem"
	default:
		hint = "give the facts a name of their own and start the rule with that, or " + table
	}
	c.warn(cl.file, goals[0].layout, "left_recursion", text, hint)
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
	c.warn(cl.file, at.layout, "list_pattern",
		fmt.Sprintf("%s is a list of exactly %d items, but %s is used as the rest of a list", cl.show(list), items,
			cl.show(rest)),
		"write "+cl.show(cure))
}
