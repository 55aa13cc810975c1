package machine

import (
	"cmp"
	"math"
	"slices"
)

// This file puts clauses elsewhere than at the ends of a predicate, for reloading and for transactions.
// Calls that have begun go on as before, and references to the clauses stay good.

// inOrder compares the places of two clauses of one predicate. Those of asserta/1 count down from zero.
func inOrder(a, b *Clause) int { return cmp.Compare(a.born, b.born) }

// Arrange puts all the clauses of p in the given order.
func (m *Machine) Arrange(p *Proc, clauses []*Clause) {
	p.index = index{compiled: p.compiled}
	for _, c := range clauses {
		m.Add(p, c, false)
	}
}

// revive brings erased clauses of p back, each to its old place.
func (m *Machine) revive(p *Proc, clauses []*Clause) {
	const mostOneByOne = 16 // each may cost a pass over the predicate, as a new index does
	if len(clauses) > mostOneByOne {
		m.reviveMany(p, clauses)
		return
	}
	m.generation++
	p.switches, p.callsSinceChange = nil, 0
	for _, c := range slices.Backward(clauses) {
		c.died = math.MaxInt64
		p.all.revive(c)
		m.noteChange(c)
	}
}

func (m *Machine) reviveMany(p *Proc, clauses []*Clause) {
	all := append(p.Clauses(), clauses...)
	slices.SortFunc(all, inOrder)
	p.index = index{compiled: p.compiled}
	for _, c := range all {
		born := c.born // an outer transaction may yet revive its neighbours
		c.died = math.MaxInt64
		m.Add(p, c, false)
		c.born = born
	}
}

// revive is insert for a clause that was erased.
func (g *group) revive(c *Clause) {
	g.sequence.revive(c)
	for t := g.tables; t != nil; t = t.next {
		t.groupOf(c).revive(c)
	}
}

func (s *sequence) revive(c *Clause) {
	switch {
	case s.size == 0 || inOrder(c, s.peek()) < 0:
		s.add(c, true)
	case s.hasEntry(c):
		s.erased--
	default:
		*s = s.compacted()
		at, _ := slices.BinarySearchFunc(s.back, c, inOrder)
		s.back = slices.Insert(s.back, at, c)
		s.size++
	}
}

func (s *sequence) hasEntry(c *Clause) bool {
	_, found := slices.BinarySearchFunc(s.back, c, inOrder)
	for l := s.front; l != nil && inOrder(l.clause, c) <= 0; l = l.next {
		found = found || l.clause == c
	}
	return found
}
