package search_test

import (
	"fmt"
	"slices"
	"testing"

	search "course/21-iterators"
	"course/check"
)

func TestQueensAgreesWithProlog(t *testing.T) {
	prolog := check.Load(t, program)
	for size := 1; size <= 6; size++ {
		goal := fmt.Sprintf("queens(%d, Columns)", size)
		check.Same(t, goal, prolog.Answers("Columns", goal), func() string {
			var answers []string
			for _, columns := range slices.Collect(search.Queens(size)) {
				answers = append(answers, check.List(columns))
			}
			return check.Join(answers)
		})
	}
}

func TestQueensStopsWhenAsked(t *testing.T) {
	const first = "[1,3,5,2,10,12,14,4,13,9,6,15,7,11,8]"
	check.Want(t, "the first of the 2,279,184 answers of Queens(15), with no search for the others", first, func() string {
		for columns := range search.Queens(15) {
			return check.List(columns)
		}
		return check.NoAnswer
	})
}
