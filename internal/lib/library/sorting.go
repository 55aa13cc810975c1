package library

import (
	"cmp"
	"slices"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

var sortingBuiltins = []machine.Builtin{
	{
		Modes:   "sort(+List, -Sorted) is det",
		Traits:  machine.ISO | machine.Repeatable,
		Doc:     "Sorts in the standard order of terms, and removes duplicates.",
		Example: "sort([c,a,b,a], L)",
		Output:  "L = [a,b,c]",
		Func:    sortSet,
	},
	{
		Modes:   "msort(+List, -Sorted) is det",
		Traits:  machine.Repeatable,
		Doc:     "As sort/2, but keeps duplicates.",
		Example: "msort([c,a,b,a], L)",
		Output:  "L = [a,a,b,c]",
		Func:    msort,
	},
	{
		Modes:  "sort(+Key, +Order, +List, -Sorted) is det",
		Traits: machine.NoEffects,
		Doc: "Sorts by argument Key of each item, or that key of a dict, or by the whole if Key is 0. " +
			"Order @< or @> removes duplicates; @=< or @>= keeps them in order.",
		Example: "sort(2, @>=, [pawn-1,queen-9,rook-5], L)",
		Output:  "L = [queen-9,rook-5,pawn-1]",
		Func:    sortByKey,
	},
	{
		Modes:   "keysort(+Pairs, -Sorted) is det",
		Traits:  machine.ISO | machine.NoEffects,
		Doc:     "Sorts Key-Value pairs by key. Those with equal keys keep their order.",
		Example: "keysort([b-1,a-2,b-0], L)",
		Output:  "L = [a-2,b-1,b-0]",
		Func:    keysort,
	},
}

type sortOrder struct {
	direction int  // 1 for ascending, -1 for descending
	unique    bool // of equal keys, only the first stays
}

// sortedPlaces returns the indices of keys in sorted order. Equal keys keep their order.
func sortedPlaces(m *machine.Machine, keys []term.Term, order sortOrder) []int {
	places := make([]int, len(keys))
	for i := range places {
		places[i] = i
	}
	slices.SortFunc(places, func(i, j int) int {
		m.Poll()
		return cmp.Or(order.direction*term.Compare(keys[i], keys[j]), i-j)
	})
	if order.unique {
		return slices.CompactFunc(places, func(i, j int) bool {
			m.Poll()
			return term.Compare(keys[i], keys[j]) == 0
		})
	}
	return places
}

func listOfPlaces(m *machine.Machine, items []term.Term, places []int) term.Term {
	m.Reserve(len(places) * machine.CellBytes)
	var list term.Term = term.Nil
	for _, i := range slices.Backward(places) {
		list = term.Cons(items[i], list)
	}
	return list
}

// sortList sorts list by the key of each item, or by the items themselves if key is nil.
func sortList(m *machine.Machine, list term.Term, order sortOrder, key func(term.Term) term.Term) term.Term {
	items := term.MustList(list)
	keys := items
	if key != nil {
		keys = make([]term.Term, len(items))
		for i, item := range items {
			m.Poll()
			keys[i] = key(item)
		}
	}
	return listOfPlaces(m, items, sortedPlaces(m, keys, order))
}

func sortSet(m *machine.Machine, args []term.Term) bool {
	return m.Unify(args[1], sortList(m, args[0], sortOrder{direction: 1, unique: true}, nil))
}

func msort(m *machine.Machine, args []term.Term) bool {
	return m.Unify(args[1], sortList(m, args[0], sortOrder{direction: 1}, nil))
}

func keysort(m *machine.Machine, args []term.Term) bool {
	return m.Unify(args[1], sortList(m, args[0], sortOrder{direction: 1}, func(item term.Term) term.Term {
		pair, ok := term.Match(item, term.Minus, 2)
		if !ok {
			panic(term.TypeError("pair", item))
		}
		return term.Deref(pair[0])
	}))
}

func sortByKey(m *machine.Machine, args []term.Term) bool {
	path, order := keyPath(args[0]), mustSortOrder(args[1])
	return m.Unify(args[3], sortList(m, args[2], order, func(item term.Term) term.Term {
		for _, step := range path {
			item = partAt(item, step)
		}
		return item
	}))
}

// partAt returns the value of a key in a dict, or a numbered argument of any other compound.
func partAt(item, step term.Term) term.Term {
	if d, isDict := term.AsDict(item); isDict {
		value := d.Get(step)
		if value == nil {
			panic(d.MissingKey(step))
		}
		return value
	}
	s := term.MustStruct(item)
	n, isNumber := step.(term.Int)
	switch {
	case !isNumber:
		panic(term.TypeError("dict", s))
	case int64(n) > int64(len(s.Args)):
		panic(&term.Exception{Formal: term.Make("existence_error", term.NewAtom("argument"), n, s)})
	}
	return s.Arg(int(n) - 1)
}

// keyPath reads the key of sort/4: 0, the number of an argument, a key of a dict,
// or a list of those that leads inwards.
func keyPath(key term.Term) []term.Term {
	if key == term.Int(0) {
		return nil
	}
	steps := []term.Term{key}
	if term.IsList(key) {
		steps = term.MustList(key)
	}
	for _, step := range steps {
		if !isTrueAtom(step) && term.MustInt(step) < 1 {
			panic(term.DomainError("not_less_than_one", step))
		}
	}
	return steps
}

func mustSortOrder(t term.Term) sortOrder {
	switch term.MustAtom(t).String() {
	case "@<", "<":
		return sortOrder{direction: 1, unique: true}
	case "@=<", "=<":
		return sortOrder{direction: 1}
	case "@>", ">":
		return sortOrder{direction: -1, unique: true}
	case "@>=", ">=":
		return sortOrder{direction: -1}
	}
	panic(term.DomainError("order", t))
}
