package search_test

import (
	"fmt"
	"slices"
	"testing"

	search "course/21-iterators"
	"course/check"
)

func TestChooseAgreesWithProlog(t *testing.T) {
	prolog := check.Load(t, program)
	for _, items := range check.Sequences(4, 1, 2, 3) {
		goal := "choose(" + check.List(items) + ", Item, Rest)"
		check.Same(t, goal, prolog.Answers("Item-Rest", goal), func() string {
			var chosen []int
			var rests [][]int // read afterwards, so a slice that is used again shows
			for item, rest := range search.Choose(slices.Clone(items)) {
				chosen, rests = append(chosen, item), append(rests, rest)
			}
			var answers []string
			for i, item := range chosen {
				answers = append(answers, fmt.Sprint(item, "-", check.List(rests[i])))
			}
			return check.Join(answers)
		})
	}
}

func TestChooseStopsWhenAsked(t *testing.T) {
	check.Want(t, "how often Choose calls a yield that returns false", "1", func() string {
		calls := 0
		search.Choose([]int{1, 2, 3})(func(int, []int) bool {
			calls++
			return false
		})
		return fmt.Sprint(calls)
	})
}
