// Package search is backtracking in Go: each predicate with several answers is an iterator.
package search

import "iter"

// Between is between/3.
func Between(low, high int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for n := low; n <= high; n++ {
			if !yield(n) {
				return
			}
		}
	}
}

// Diagonal yields the row and the column of each square of the long diagonal, as diagonal/3 does.
func Diagonal(size int) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for row := range Between(1, size) {
			for column := range Between(1, size) {
				if row+column == size+1 && !yield(row, column) {
					return
				}
			}
		}
	}
}
