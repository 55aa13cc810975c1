package machine

import (
	"fmt"
	"math"
	"slices"
)

// Blame is the predicate that was busy when a limit was met.
type Blame struct {
	Predicate string // its indicator, or ""
	Endless   bool   // it is so deep in itself that it may never end
}

// String ends the message of the limit.
func (b Blame) String() string {
	switch {
	case b.Endless:
		return ": " + b.Predicate + " seems to call itself without end"
	case b.Predicate != "":
		return " in " + b.Predicate
	}
	return ""
}

// blame sees only the stacks; message.Stopped finds the cause.
func (m *Machine) blame() Blame {
	const sampled, runaway = 10_000, 1_000
	counts := map[*Proc]int{}
	var seen []*Proc
	count := func(p *Proc) {
		counts[p]++
		if counts[p] == 1 && (p.IsUsers() || p.isPublic()) {
			seen = append(seen, p)
		}
	}
	countOwner := func(g *Goal) {
		if g != nil && g.Clause != nil && g.Clause.Proc != nil {
			count(g.Clause.Proc)
		}
	}
	callers := 0
	m.EachCaller(func(g *Goal) bool {
		countOwner(g)
		callers++
		return callers < sampled
	})
	// The choice points that pile up may be those of facts. Then it is their caller that goes round.
	for _, c := range m.choices[max(0, len(m.choices)-sampled):] {
		if p := c.retries(); p != nil {
			count(p)
		}
		if c.continuation != nil {
			countOwner(c.continuation.Goal)
		}
	}
	slices.SortStableFunc(seen, func(p, q *Proc) int { return counts[q] - counts[p] })
	name := func(p *Proc) string {
		if p.IsUsers() && p.Scope.IsModule() && p.Scope != m.User {
			return fmt.Sprintf("%s:%s/%d", p.Scope, p.Name, p.Arity)
		}
		return fmt.Sprintf("%s/%d", p.Name, p.Arity)
	}
	for _, p := range seen {
		if counts[p] > runaway && p.mayRecurse() {
			return Blame{Predicate: name(p), Endless: true}
		}
	}
	switch {
	case m.Goal.IsUsers():
		return Blame{Predicate: name(m.Goal.Clause.Proc)}
	case len(seen) > 0:
		return Blame{Predicate: name(seen[0])}
	}
	return Blame{}
}

// mayRecurse reports whether the clauses of p lead back to it, or to a goal that is known only when it runs.
func (p *Proc) mayRecurse() (found bool) {
	const mostClauses = 1000
	reached := map[*Proc]bool{}
	todo := []*Proc{p}
	visit := func(g *Goal) {
		if g.Kind != CallGoal || reached[g.Proc.target] {
			return
		}
		callee := g.Proc.target
		reached[callee] = true
		todo = append(todo, callee)
		found = found || callee == p || callee.goals != 0
	}
	for ; len(todo) > 0 && !found; todo = todo[1:] {
		clauses := todo[0].Clauses()
		for _, c := range clauses[:min(mostClauses, len(clauses))] {
			for _, conjunct := range c.Goals {
				conjunct.Each(visit)
			}
		}
	}
	return found
}

// Unmetered keeps the work of finding a cause from counting as the program's inferences.
// It returns what undoes that.
func (m *Machine) Unmetered() (resume func()) {
	count, last, most := m.Inferences, m.lastInference, m.MaxInferences
	m.lastInference, m.MaxInferences = math.MaxInt64-1, 0
	return func() {
		m.Inferences, m.lastInference, m.MaxInferences = count, last, most
		m.checkAt.Store(0)
	}
}
