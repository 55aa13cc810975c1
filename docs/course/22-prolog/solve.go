package mini

import terms "course/19-terms"

// Solve calls next once for each answer of goal, while the bindings of that answer are in place.
// It stops and returns false as soon as next does, and otherwise returns true, even if there was no answer.
// Either way, it undoes its bindings first.
//
// A goal is "A, B", or "A ; B", or one of the Builtins. Any other is for m.Call.
func (m *Machine) Solve(goal terms.Term, next Next) bool {
	panic("not written yet: Solve, in 22-prolog/solve.go")
}
