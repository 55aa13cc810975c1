package cut

import (
	terms "course/19-terms"
	mini "course/22-prolog"
)

// Cut is the goal !. It goes on with next, and then stops the search. It sets the flag
// if the cut is the only reason to stop, that is, if next wanted more answers.
func Cut(cut *bool, next mini.Next) bool {
	panic("not written yet: Cut, in 23-cut/cut.go")
}

// Call is as in lesson 22, but gives each body to m.Body, with a flag of this call's own.
// A stop that a cut in these clauses has caused ends here: the caller goes on.
func (m Machine) Call(goal terms.Term, next mini.Next) bool {
	panic("not written yet: Call, in 23-cut/cut.go")
}
