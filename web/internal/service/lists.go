package service

import (
	"slices"
	"strconv"
	"strings"

	"chessprolog/internal/host"
	"chessprolog/prolog"
)

// listsIn finds the lists of integers that the variables of a query hold at a step of its run, so that the page can
// draw them as queens while a search builds them. written is the query as it was read, and live is the one that runs.
func listsIn(written, live prolog.Term, variables []host.Binding) (lists []string) {
	if prolog.IsVar(written) {
		at := slices.IndexFunc(variables, func(v host.Binding) bool { return v.Value == written })
		if list := integerList(live); at >= 0 && list != "" {
			return []string{variables[at].Name + " = " + list}
		}
		return nil
	}
	name, writtenArgs, _ := prolog.AsCompound(written)
	_, liveArgs, _ := prolog.AsCompound(live)
	if isCell(name, writtenArgs) || len(writtenArgs) != len(liveArgs) { // a long list would slow every step
		return nil
	}
	for i := range writtenArgs {
		for _, list := range listsIn(writtenArgs[i], liveArgs[i], variables) {
			if !slices.Contains(lists, list) {
				lists = append(lists, list)
			}
		}
	}
	return lists
}

// integerList writes a short list of integers and variables, such as [2,_|_]. For any other term it returns "".
func integerList(t prolog.Term) string {
	const longest = 100
	var items []string
	name, cell, _ := prolog.AsCompound(t)
	for isCell(name, cell) && len(items) < longest {
		if n, isInteger := prolog.AsInt(cell[0]); isInteger {
			items = append(items, strconv.Itoa(n))
		} else if prolog.IsVar(cell[0]) {
			items = append(items, "_")
		} else {
			return ""
		}
		t = cell[1]
		name, cell, _ = prolog.AsCompound(t)
	}
	switch {
	case len(items) == 0 || isCell(name, cell):
		return ""
	case prolog.IsVar(t):
		return "[" + strings.Join(items, ",") + "|_]"
	}
	return "[" + strings.Join(items, ",") + "]"
}
