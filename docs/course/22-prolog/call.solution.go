package mini

import (
	terms "course/19-terms"
	unify "course/20-unification"
)

// Call is Solve for a predicate of the program: it tries each of its clauses in order.
// If there are none, it panics with an Error.
func (m *Machine) Call(goal terms.Term, next Next) bool {
	key, _ := Split(goal)
	if m.Clauses[key] == nil {
		panic(Error("unknown procedure " + key))
	}
	for _, clause := range m.Clauses[key] {
		_, parts := Split(unify.Rename(clause))
		mark, more := m.Mark(), true
		if m.Unify(parts[0], goal) {
			more = m.Solve(parts[1], next)
		}
		m.Undo(mark)
		if !more {
			return false
		}
	}
	return true
}
