package oracle

import (
	"slices"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/explain/ports"
)

// This is Shapiro's algorithmic debugging. A wrong call is followed into a wrong call that it makes, until one is
// wrong though all of its own calls are right. The solution says which are.

// fault is what is known of where a mistake is.
type fault struct {
	call   goal            // the innermost call that is known to go wrong
	clause *machine.Clause // nil unless it is sure
	// partner, if set, is another clause that would do as well: a case falls between the two.
	partner *machine.Clause
}

// trace is the top of a run: what the clauses of the query's predicate have done.
type trace struct {
	calls []innerCall
	// culprit is the clause that gave the first unwanted answer, or nil.
	culprit *machine.Clause
}

// innerCall is a call of one of the program's own predicates.
type innerCall struct {
	goal
	from       *machine.Clause
	isPortable bool
}

func (c *comparison) descend(m mismatch) fault {
	const deepest = 20
	for range deepest {
		if m.got.ending != finished {
			break
		}
		t, isWhole := c.trace(m)
		if !isWhole {
			break
		}
		inner, isExplained := c.wrongCallIn(t)
		if inner.query == nil {
			if isExplained && !mayLackClause(t.culprit, m) {
				return fault{call: m.goal, clause: t.culprit}
			}
			break
		}
		m = inner
	}
	return fault{call: m.goal}
}

// trace runs a query again, up to its first unwanted answer.
func (c *comparison) trace(m mismatch) (t trace, isWhole bool) {
	const mostCalls = 200
	p := c.student
	var root *ports.Box
	hear := func(port ports.Port, b *ports.Box) {
		switch {
		case port != ports.Call || !p.owns(b.Proc):
		case root == nil:
			root = b
		case p.callerOf(b) != root:
		case isPortable(b.Goal):
			t.calls = append(t.calls, innerCall{newGoal(b.Goal, m.test), root.Clause, true})
		default:
			t.calls = append(t.calls, innerCall{from: root.Clause})
		}
	}
	err := p.try(func() error {
		call, variables := p.instance(m.goal)
		return p.watch(p.inTest(m.test, call), 2*m.got.calls, hear, func() bool {
			if root != nil && !m.expected.has(answer{key: keyOf(term.List(variables...))}) {
				t.culprit = root.Clause
			}
			return t.culprit == nil
		})
	})
	return t, err == nil && len(t.calls) <= mostCalls
}

// wrongCallIn returns the first call that is surely wrong, if any. Otherwise it reports whether all are surely right.
// The solution cannot judge a helper that it lacks or has for another job, or a call that the exercise is not about.
func (c *comparison) wrongCallIn(t trace) (wrong mismatch, areRight bool) {
	areRight = true
	for _, call := range t.calls {
		if t.culprit != nil && call.from != t.culprit && !followsCut(t.culprit) {
			continue
		}
		if !call.isPortable {
			areRight = false
			continue
		}
		expected := c.solution.ask(call.goal, solutionCalls)
		got := c.student.ask(call.goal, usualCalls(expected))
		switch {
		case !expected.isDefinite():
			areRight = false
		case got.agreesWith(expected):
		case got.contradicts(expected) && c.isAskable(call.goal):
			return mismatch{&query{goal: call.goal, expected: expected}, got}, false
		default:
			areRight = false
		}
	}
	return mismatch{}, areRight
}

// isAskable reports whether g is valid, and has a mode of the tests.
func (c *comparison) isAskable(g goal) bool {
	t := c.topicOf(g.predicate)
	hasItsMode := func(s seed) bool { return modeOf(s.goal) == modeOf(g) }
	return t != nil && t.isCovered && slices.ContainsFunc(t.seeds, hasItsMode) && c.isValid(g)
}

// mayLackClause reports whether a wrong answer may only have fallen through to the culprit: the clauses before it
// take their cases with a cut, and none has given the right answer.
func mayLackClause(culprit *machine.Clause, m mismatch) bool {
	return culprit != nil && followsCut(culprit) && m.expected.hasUnwanted(m.got)
}

func followsCut(clause *machine.Clause) bool {
	clauses, hasCut := clause.Proc.Clauses(), false
	for _, earlier := range clauses[:max(slices.Index(clauses, clause), 0)] {
		for _, conjunct := range earlier.Goals {
			conjunct.Each(func(g *machine.Goal) { hasCut = hasCut || g.Kind == machine.CutGoal })
		}
	}
	return hasCut
}
