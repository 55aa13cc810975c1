package search

import "iter"

// Queens is queens/2, with its answers in the same order. Each is a new slice.
// It looks for an answer only when that is asked for.
func Queens(size int) iter.Seq[[]int] {
	panic("not written yet: Queens, in 21-iterators/queens.go")
}
