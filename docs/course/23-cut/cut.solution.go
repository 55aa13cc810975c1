package cut

import (
	terms "course/19-terms"
	unify "course/20-unification"
	mini "course/22-prolog"
)

// Cut is the goal !. It goes on with next, and then stops the search. It sets the flag
// if the cut is the only reason to stop, that is, if next wanted more answers.
func Cut(cut *bool, next mini.Next) bool {
	if next() {
		*cut = true
	}
	return false
}

// Call is as in lesson 22, but gives each body to m.Body, with a flag of this call's own.
// A stop that a cut in these clauses has caused ends here: the caller goes on.
func (m Machine) Call(goal terms.Term, next mini.Next) bool {
	key, _ := mini.Split(goal)
	if m.Clauses[key] == nil {
		panic(mini.Error("unknown procedure " + key))
	}
	cut := false
	for _, clause := range m.Clauses[key] {
		_, parts := mini.Split(unify.Rename(clause))
		mark, more := m.Mark(), true
		if m.Unify(parts[0], goal) {
			more = m.Body(parts[1], &cut, next)
		}
		m.Undo(mark)
		if !more {
			return cut
		}
	}
	return true
}
