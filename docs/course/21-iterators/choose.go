package search

import "iter"

// Choose is choose/3. It yields each item in turn, with a new slice of the others. It leaves items as it is.
func Choose(items []int) iter.Seq2[int, []int] {
	panic("not written yet: Choose, in 21-iterators/choose.go")
}
