package unify

import terms "course/19-terms"

// Rename is copy_term/2. It returns a copy of t with a new variable, of the same name, for each free one.
// It leaves t as it is.
func Rename(t terms.Term) terms.Term {
	panic("not written yet: Rename, in 20-unification/rename.go")
}
