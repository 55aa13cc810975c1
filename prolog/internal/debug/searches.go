package debug

import (
	"math"
	"slices"

	"chessprolog/prolog/internal/diagnose"
	"chessprolog/prolog/internal/term"
)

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
		decides := t.site.Tested || !t.held && escapes(via, procs) || t.proc != nil && diagnose.IsComparison(t.proc.Name)
		return decides && (counts || measures && t.name() == "length") && isOpaque(t.box)
	})
}

// nears reports whether the comparison b, which has refused a generator's latest answer, came closer than it did at first.
func (e *explainer) nears(b *box) bool {
	distance := func(b *box) float64 { return math.Abs(estimate(b.called.args()[0]) - estimate(b.called.args()[1])) }
	return b != nil && b.proc != nil && b.proc.Arity == 2 && (diagnose.IsComparison(b.proc.Name) || listed("|=|==|", b.name())) &&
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
	if b.proc != nil && len(args) == 2 && (diagnose.IsComparison(b.proc.Name) || listed(`|=|==|\=|\==|`, b.name())) {
		return math.IsNaN(estimate(args[0]) - estimate(args[1]))
	}
	return true
}
