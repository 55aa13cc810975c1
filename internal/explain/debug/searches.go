package debug

import (
	"math"
	"slices"

	"chessprolog/internal/engine/term"
	"chessprolog/internal/message"
)

// This file tells a search for a number that is only long from one that has gone past its end.

// searches reports whether a recursion counts until a test holds, and nothing tells when that will be: the test is a
// predicate of the user's, or arithmetic such as a remainder. A search for the next perfect number is long, and no loop.
func (e *explainer) searches(c *cycle) bool {
	counts, measures := false, false
	for i := range c.first.proc.Arity {
		t := trendOf(c.levels, i)
		counts = counts || t == rises || t == falls
		measures = measures || t == grows
	}
	procs := c.procs()
	return c.hasBaseCase() && !e.countsPastStop(c) && slices.ContainsFunc(e.tests, func(t test) bool {
		via := t.record.via
		if via == nil || !slices.Contains(procs, via.Proc) || slices.Contains(procs, t.proc) || t.site == nil {
			return false
		}
		// It decides on an end if it has failed in a base case, chooses a branch, or guards the recursion.
		decides := t.site.Tested || !t.held && escapes(via, procs) || t.proc != nil && message.IsComparison(t.proc.Name)
		return decides && (counts || measures && t.name() == "length") && isOpaque(t.box)
	})
}

// nears reports whether the comparison b, which has refused a generator's latest answer, came closer than it did at first.
func (e *explainer) nears(b *box) bool {
	distance := func(b *box) float64 { return math.Abs(estimate(b.called.args()[0]) - estimate(b.called.args()[1])) }
	return b != nil && b.proc != nil && b.proc.Arity == 2 && (message.IsComparison(b.proc.Name) || listed("|=|==|", b.name())) &&
		slices.ContainsFunc(e.tests, func(first test) bool {
			return !first.held && first.site == b.site && first.proc == b.proc && distance(b) < distance(first.box)
		})
}

// isOpaque reports whether b tests a number in a way that gap cannot follow.
func isOpaque(b *box) bool {
	args := b.called.args()
	if term.Walk(b.called.goal, func(part term.Term) bool { return !term.IsNumber(part) }) {
		return false
	}
	if b.proc != nil && len(args) == 2 && (message.IsComparison(b.proc.Name) || listed(`|=|==|\=|\==|`, b.name())) {
		return math.IsNaN(estimate(args[0]) - estimate(args[1]))
	}
	return true
}

// hintThroughBase finds a cycle of numbers that has the base case in it, as 4, 2, 1 has.
func (e *explainer) hintThroughBase(c *cycle) bool {
	caller := c.first
	for _, l := range c.links {
		s := e.sourceOf(l.record.via)
		for i := range caller.proc.Arity {
			for _, base := range e.stops(caller.proc, i) {
				if base.value == nil || base.distance(caller) != 0 || s.clause.Proc != caller.proc || !term.IsVar(s.Args()[i]) {
					continue
				}
				guard := term.Make(">", s.Args()[i], base.value)
				if ends, answers := e.ends(s.withBody(conjoin(guard, s.Body))); ends && answers >= e.found && len(c.links) > 1 {
					return e.hint("missing_guard", s.clause,
						"%s passes its base case at %s, and comes round to it again: "+
							"add the guard %s > %s at the start of the clause %s", indicator(e.m, caller.proc),
						placeOf(base.clause), e.show(s, s.Args()[i]), e.show(s, base.value), s.where())
				}
			}
		}
		caller = l.box
	}
	return false
}
