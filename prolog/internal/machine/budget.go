package machine

// Budget is an inference limit on one goal, within that of the query.
type Budget struct {
	last    int64  // the last inference that may be made
	overrun *Error // what the next throws; nil if the limit is the query's
}

// Spend allows that many more inferences, after which overrun is thrown, unless a limit that is already set comes first.
// It returns the budget for Restore.
func (m *Machine) Spend(inferences int64, overrun *Error) (outer Budget) {
	outer = Budget{m.lastInference, m.overrun}
	if inferences < m.lastInference-m.Inferences {
		m.Restore(Budget{m.Inferences + inferences, overrun})
	}
	return outer
}

// Restore goes back to the budget from before Spend.
func (m *Machine) Restore(b Budget) {
	m.lastInference, m.overrun = b.last, b.overrun
	m.checkAt.Store(0)
}
