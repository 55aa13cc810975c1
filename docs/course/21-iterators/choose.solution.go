package search

import (
	"iter"
	"slices"
)

// Choose is choose/3. It yields each item in turn, with a new slice of the others. It leaves items as it is.
func Choose(items []int) iter.Seq2[int, []int] {
	return func(yield func(int, []int) bool) {
		for i, item := range items {
			if !yield(item, slices.Concat(items[:i], items[i+1:])) {
				return
			}
		}
	}
}
