package machine

import (
	terms "course/19-terms"
	mini "course/22-prolog"
)

// Run calls answer for each answer of goal, until that returns false, and then undoes its bindings.
// It tells answer whether no choice point is left, and it leaves none for a clause that MayMatch rules out.
// A goal is "A, B", one of mini.Builtins, or a predicate of the program. Run never calls itself.
func Run(m *mini.Machine, goal terms.Term, answer func(last bool) bool) {
	panic("not written yet: Run, in 27-machine/loop.go")
}
