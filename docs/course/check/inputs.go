package check

import (
	"fmt"
	"slices"
	"strings"
)

// Terms returns the text of every term of up to most parts, the smallest first.
// They are made of the leaves, f/1, g/2 and list cells.
func Terms(most int, leaves ...string) []string {
	bySize := [][]string{nil, leaves}
	for size := 2; size <= most; size++ {
		var made []string
		for _, inner := range bySize[size-1] {
			made = append(made, "f("+inner+")")
		}
		for left := 1; left < size-1; left++ {
			for _, a := range bySize[left] {
				for _, b := range bySize[size-1-left] {
					made = append(made, "g("+a+","+b+")", "["+a+"|"+b+"]")
				}
			}
		}
		bySize = append(bySize, made)
	}
	return slices.Concat(bySize...)
}

// Sequences returns every sequence of up to most of the items, the shortest first.
func Sequences[T any](most int, items ...T) [][]T {
	all := [][]T{nil}
	for next := 0; len(all[next]) < most; next++ {
		for _, item := range items {
			all = append(all, append(slices.Clone(all[next]), item))
		}
	}
	return all
}

// List writes a slice as a Prolog list.
func List[T any](items []T) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = fmt.Sprint(item)
	}
	return "[" + strings.Join(texts, ",") + "]"
}
