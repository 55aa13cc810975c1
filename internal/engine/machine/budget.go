package machine

// Budget is an inference limit on one goal, within that of the query.
type Budget struct {
	last    int64  // the last inference that may be made
	overrun *Error // what the next throws; nil if the limit is the query's
	outer   *Budget
}

// Spend allows that many more inferences, after which overrun is thrown,
// unless a limit that is already set comes first. It returns the budget for Restore.
func (m *Machine) Spend(inferences int64, overrun *Error) (outer Budget) {
	outer = m.budget
	if outer.last != m.lastInference { // it is left over from an earlier query
		outer = Budget{last: m.lastInference}
	}
	if inferences < m.lastInference-m.Inferences {
		m.Restore(Budget{m.Inferences + inferences, overrun, &outer})
	}
	return outer
}

// Restore goes back to the budget from before Spend.
func (m *Machine) Restore(b Budget) {
	m.budget, m.lastInference = b, b.last
	m.checkAt.Store(0)
}

// overrun returns the error for one inference too many.
func (m *Machine) overrun() error {
	b := m.budget
	if b.overrun == nil || b.last != m.lastInference {
		return m.outOfInferences()
	}
	m.Restore(*b.outer) // for whatever catches it
	return b.overrun
}
