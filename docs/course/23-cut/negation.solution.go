package cut

import (
	terms "course/19-terms"
	mini "course/22-prolog"
)

// IfThenElse solves then with the first answer of condition, or otherwise if there is none.
// A cut in the condition stays inside it. One in a branch cuts the whole clause.
func (m Machine) IfThenElse(condition, then, otherwise terms.Term, cut *bool, next mini.Next) bool {
	found, more := false, true
	m.Solve(condition, func() bool {
		found, more = true, m.Body(then, cut, next)
		return false
	})
	if found {
		return more
	}
	return m.Body(otherwise, cut, next)
}

// Not is \+. It has one answer if goal has none, and it never binds anything.
func (m Machine) Not(goal terms.Term, next mini.Next) bool {
	return m.IfThenElse(goal, terms.Atom("fail"), terms.Atom("true"), new(bool), next)
}
