package machine

// Transaction remembers how Assert and Retract have changed the database, so that it can be put back.
type Transaction struct {
	m       *Machine
	outer   *Transaction
	changes []clauseChange // oldest first
}

type clauseChange struct {
	clause *Clause
	added  bool // or else erased
}

// Begin opens a transaction, inside the one that is open. End it with Commit or Rollback.
func (m *Machine) Begin() *Transaction {
	m.transaction = &Transaction{m: m, outer: m.transaction}
	return m.transaction
}

// Assert is Add for a change that the open transaction, if there is one, can undo.
func (m *Machine) Assert(p *Proc, c *Clause, first bool) {
	m.Add(p, c, first)
	if t := m.transaction; t != nil {
		t.changes = append(t.changes, clauseChange{c, true})
	}
}

// Retract is Erase for a change that the open transaction, if there is one, can undo.
func (m *Machine) Retract(c *Clause) {
	if t := m.transaction; t != nil && !c.Erased() {
		t.changes = append(t.changes, clauseChange{c, false})
	}
	m.Erase(c)
}

// Commit keeps the changes. The transaction around t may still undo them.
func (t *Transaction) Commit() {
	t.m.transaction = t.outer
	if t.outer != nil {
		t.outer.changes = append(t.outer.changes, t.changes...)
	}
}

// Rollback undoes the changes.
func (t *Transaction) Rollback() {
	t.m.transaction = t.outer
	added, erased := map[*Clause]bool{}, map[*Proc][]*Clause{}
	for _, change := range t.changes {
		c := change.clause
		switch {
		case change.added:
			added[c] = true
			t.m.Erase(c)
		case !added[c]:
			erased[c.Proc] = append(erased[c.Proc], c)
		}
	}
	for p, clauses := range erased {
		if p.Dynamic { // it may have been abolished or replaced since
			t.m.revive(p, clauses)
		}
	}
}
