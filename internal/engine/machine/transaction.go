package machine

import "math"

// Transaction remembers how Assert and Retract have changed the database, so that it can be put back.
type Transaction struct {
	m     *Machine
	outer *Transaction
	added []*Clause
	// before has the clauses of each predicate as they were when it first lost one.
	before map[*Proc][]*Clause
}

// Begin opens a transaction, inside the one that is open. End it with Commit or Rollback.
func (m *Machine) Begin() *Transaction {
	m.transaction = &Transaction{m: m, outer: m.transaction, before: map[*Proc][]*Clause{}}
	return m.transaction
}

// Assert is Add for a change that the open transaction, if there is one, can undo.
func (m *Machine) Assert(p *Proc, c *Clause, first bool) {
	m.Add(p, c, first)
	if t := m.transaction; t != nil {
		t.added = append(t.added, c)
	}
}

// Retract is Erase for a change that the open transaction, if there is one, can undo.
func (m *Machine) Retract(c *Clause) {
	if t := m.transaction; t != nil && t.before[c.Proc] == nil {
		t.before[c.Proc] = c.Proc.Clauses()
	}
	m.Erase(c)
}

// Commit keeps the changes. The transaction around t may still undo them.
func (t *Transaction) Commit() {
	t.m.transaction = t.outer
	if t.outer == nil {
		return
	}
	t.outer.added = append(t.outer.added, t.added...)
	for p, clauses := range t.before {
		if t.outer.before[p] == nil {
			t.outer.before[p] = clauses
		}
	}
}

// Rollback undoes the changes.
func (t *Transaction) Rollback() {
	t.m.transaction = t.outer
	for p, clauses := range t.before {
		if p.Dynamic { // it may have been abolished or redefined since
			t.m.Arrange(p, clauses)
		}
	}
	for _, c := range t.added {
		t.m.Erase(c)
	}
}

// Arrange makes clauses, which p has or once had, its only ones, in that order.
// Calls that have begun go on as before, and references to those clauses stay good.
func (m *Machine) Arrange(p *Proc, clauses []*Clause) {
	staying := make(map[*Clause]bool, len(clauses))
	for _, c := range clauses {
		staying[c] = true
	}
	for _, c := range p.Clauses() {
		if !staying[c] {
			m.Erase(c)
		}
	}
	p.index = index{compiled: p.compiled}
	for _, c := range clauses {
		born := c.born
		c.died = math.MaxInt64
		m.Add(p, c, false)
		c.born = born
	}
}
