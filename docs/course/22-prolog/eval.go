package mini

import terms "course/19-terms"

// Eval works out an expression of integers, +, -, * and abs, as is/2 does.
// For a free variable or anything else, it panics with an Error.
func Eval(t terms.Term) int {
	panic("not written yet: Eval, in 22-prolog/eval.go")
}
