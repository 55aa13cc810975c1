package cut

import (
	terms "course/19-terms"
	mini "course/22-prolog"
)

// IfThenElse solves then with the first answer of condition, or otherwise if there is none.
// A cut in the condition stays inside it. One in a branch cuts the whole clause.
func (m Machine) IfThenElse(condition, then, otherwise terms.Term, cut *bool, next mini.Next) bool {
	panic("not written yet: IfThenElse, in 23-cut/negation.go")
}

// Not is \+. It has one answer if goal has none, and it never binds anything.
func (m Machine) Not(goal terms.Term, next mini.Next) bool {
	panic("not written yet: Not, in 23-cut/negation.go")
}
