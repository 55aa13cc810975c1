package unify

import terms "course/19-terms"

// Unify makes a and b the same by binding their variables, and reports whether it can.
// If it cannot, it may have bound some already: the caller undoes those.
func (t *Trail) Unify(a, b terms.Term) bool {
	panic("not written yet: Unify, in 20-unification/unify.go")
}
