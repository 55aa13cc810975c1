package search

import (
	"iter"
	"slices"
)

// Queens is queens/2, with its answers in the same order. Each is a new slice.
// It looks for an answer only when that is asked for.
func Queens(size int) iter.Seq[[]int] {
	return func(yield func([]int) bool) {
		place(slices.Collect(Between(1, size)), nil, yield)
	}
}

// place reports whether more answers are wanted.
func place(free, above []int, yield func([]int) bool) bool {
	if len(free) == 0 {
		return yield(slices.Clone(above))
	}
	for column, rest := range Choose(free) {
		if safe(above, column) && !place(rest, append(above, column), yield) {
			return false
		}
	}
	return true
}

func safe(above []int, column int) bool {
	for row, other := range above {
		distance := len(above) - row
		if other-column == distance || column-other == distance {
			return false
		}
	}
	return true
}
