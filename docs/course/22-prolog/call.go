package mini

import terms "course/19-terms"

// Call is Solve for a predicate of the program: it tries each of its clauses in order.
// If there are none, it panics with an Error.
func (m *Machine) Call(goal terms.Term, next Next) bool {
	panic("not written yet: Call, in 22-prolog/call.go")
}
