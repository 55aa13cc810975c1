package library

import (
	"slices"

	"chessprolog/internal/engine/arith"
	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

var listBuiltins = []machine.Builtin{
	{
		Modes:   "member(?Item, ?List) is nondet",
		Traits:  machine.NoEffects,
		Doc:     "Item is in List.",
		Example: "member(X-5, [pawn-1,rook-5])",
		Output:  "X = rook",
		Func:    member,
	},
	{
		Modes:   "memberchk(?Item, ?List) is semidet",
		Traits:  machine.Repeatable,
		Doc:     "The first answer of member/2.",
		Example: "memberchk(rook-V, [pawn-1,rook-5])",
		Output:  "V = 5",
		Func:    memberchk,
	},
	{
		Modes:   "length(?List, ?Length) is nondet",
		Traits:  machine.ISO | machine.NoEffects,
		Doc:     "List has Length items. It can make a list of fresh variables.",
		Example: "length([a,b,c], N)",
		Output:  "N = 3",
		Func:    listLength,
	},
	{
		Modes:   "nth0(?Index, ?List, ?Item) is nondet",
		Traits:  machine.NoEffects,
		Doc:     "Item is at Index in List, counted from 0.",
		Example: "nth0(1, [a,b,c], X)",
		Output:  "X = b",
		Func:    nth0,
	},
	{
		Modes:   "nth1(?Index, ?List, ?Item) is nondet",
		Traits:  machine.NoEffects,
		Doc:     "Item is at Index in List, counted from 1.",
		Example: "nth1(I, [a,b,c], c)",
		Output:  "I = 3",
		Func:    nth1,
	},
	{
		Modes:   "numlist(+Low, +High, -List) is semidet",
		Traits:  machine.NoEffects,
		Doc:     "List holds the integers from Low to High.",
		Example: "numlist(1, 4, L)",
		Output:  "L = [1,2,3,4]",
		Func:    numlist,
	},
	{
		Modes:   "sum_list(+Numbers, -Sum) is det",
		Traits:  machine.NoEffects,
		Doc:     "Adds up a list.",
		Example: "sum_list([1,2,3], S)",
		Output:  "S = 6",
		Func:    sumList,
	},
	{
		Modes:   "max_list(+Numbers, -Max) is semidet",
		Traits:  machine.NoEffects,
		Doc:     "Max is the greatest of the Numbers. It fails for [].",
		Example: "max_list([3,9,5], M)",
		Output:  "M = 9",
		Func:    maxList,
	},
	{
		Modes:   "min_list(+Numbers, -Min) is semidet",
		Traits:  machine.NoEffects,
		Doc:     "Min is the least of the Numbers. It fails for [].",
		Example: "min_list([3,1,5], M)",
		Output:  "M = 1",
		Func:    minList,
	},
	{
		Modes:   "list_to_set(+List, -Set) is det",
		Traits:  machine.NoEffects,
		Doc:     "Set has the first occurrence of each item of List, in order.",
		Example: "list_to_set([b,a,b,c], L)",
		Output:  "L = [b,a,c]",
		Func:    listToSet,
	},
	{
		Modes:   "get_assoc(+Key, +Assoc, ?Value) is semidet",
		Traits:  machine.NoEffects,
		Doc:     "Key has Value in the association tree.",
		Example: "list_to_assoc([rook-5], _A), get_assoc(rook, _A, V)",
		Output:  "V = 5",
		Func:    getAssoc,
	},
	{
		Modes:  "$member_from(?Item, ?List, ?Index, +First) is nondet",
		Traits: machine.NoEffects,
		Func:   memberFrom,
	},
	{
		Modes:  "$must_be_list(@Term) is det",
		Traits: machine.NoEffects,
		Func:   requireList,
	},
	{
		Modes:  "$must_be_open_list(@Term) is det",
		Traits: machine.NoEffects,
		Func:   requireOpenList,
	},
}

// reservedList is term.List for a list that may be long.
func reservedList(m *machine.Machine, items []term.Term) term.Term {
	m.Reserve(len(items) * machine.CellBytes)
	return term.List(items...)
}

// freshList returns n fresh variables followed by tail.
func freshList(m *machine.Machine, n int, tail term.Term) term.Term {
	m.Reserve(n * (machine.CellBytes + machine.VariableBytes))
	var list term.Term
	end := &list
	for range n { // from the front, since age orders variables
		m.Poll()
		cell := term.Cons(m.NewVar(), nil)
		*end, end = cell, &cell.Args[1]
	}
	*end = tail
	return list
}

// mustOpenList expects a list that ends in [] or in a variable.
func mustOpenList(t term.Term) (length int, tail term.Term) {
	length, tail = term.Skip(t)
	if !term.IsVar(tail) && !term.Is(tail, term.Nil) {
		panic(term.TypeError("list", t))
	}
	return length, tail
}

// requireOpenList checks an argument for the Prolog half of the library, so it takes no blame itself.
func requireOpenList(m *machine.Machine, args []term.Term) bool {
	m.Blame(nil)
	mustOpenList(args[0])
	return true
}

func requireList(m *machine.Machine, args []term.Term) bool {
	m.Blame(nil)
	if _, tail := mustOpenList(args[0]); term.IsVar(tail) {
		panic(term.InstantiationError())
	}
	return true
}

func member(m *machine.Machine, args []term.Term) bool {
	return eachMember(m, args[0], args[1], nil, 0)
}

func memberFrom(m *machine.Machine, args []term.Term) bool {
	return eachMember(m, args[0], args[1], args[2], mustCount(args[3]))
}

// isLazy reports whether binding the end of a partial list wakes a goal, which may be what makes its next item.
func isLazy(tail term.Term) bool {
	v, ok := tail.(*term.Var)
	return ok && v.Attributes() != nil
}

// lazyMember returns the goal that asks a lazy list for one more cell, and only then searches on.
func lazyMember(m *machine.Machine, item, tail, index term.Term, place int) term.Term {
	if index == nil {
		index = m.NewVar()
	}
	grow := term.Pair(term.Equals, tail, term.Cons(m.NewVar(), m.NewVar()))
	return term.Pair(term.Comma, grow, term.Make("$member_from", item, tail, index, term.Int(place)))
}

// eachMember unifies item with each item of list in turn, and index, unless it is nil, with its place.
// It goes on past the end of a partial list.
func eachMember(m *machine.Machine, item, list, index term.Term, first int) bool {
	place, added := first, 0
	return m.Choose(func() (ok, more bool) {
		if cell, isCell := term.Match(list, term.ListCell, 2); isCell {
			list = term.Deref(cell[1])
			_, more = term.Match(list, term.ListCell, 2)
			more = more || term.IsVar(list)
			ok = m.Unify(item, cell[0])
		} else if isLazy(list) {
			m.Schedule(lazyMember(m, item, list, index, place))
			return true, false
		} else if term.IsVar(list) {
			ok, more = m.Unify(list, freshList(m, added, term.Cons(item, m.NewVar()))), true
			added++
		}
		place++
		if !ok && place > longList {
			m.Tick() // the list may have no end, and the inference limit must see the search
		}
		return ok && (index == nil || m.Unify(index, term.Int(place-1))), more
	})
}

// longList is the length at which a search checks that its list has an end.
const longList = 1 << 16

func memberchk(m *machine.Machine, args []term.Term) bool {
	item, list := args[0], args[1]
	for seen := 0; ; seen++ {
		cell, ok := term.Match(list, term.ListCell, 2)
		if !ok {
			break
		}
		m.Poll()
		if unifyOrUndo(m, item, term.Deref(cell[0])) {
			return true
		}
		list = cell[1]
		if seen == longList {
			if _, tail := term.Skip(list); holds[*term.Struct](tail) {
				mustOpenList(args[1])
			}
		}
	}
	_, tail := mustOpenList(list)
	if isLazy(tail) {
		return m.Once(lazyMember(m, item, tail, nil, 0))
	}
	return term.IsVar(tail) && m.Unify(tail, term.Cons(item, m.NewVar()))
}

// unifyOrUndo unifies two dereferenced terms and runs the goals that this wakes. If either fails, it binds nothing.
func unifyOrUndo(m *machine.Machine, a, b term.Term) bool {
	if term.IsAtomic(a) && term.IsAtomic(b) { // there is nothing to bind
		return m.Unify(a, b)
	}
	horizon := m.Horizon
	mark := m.Mark()
	ok := m.Unify(a, b) && m.Wake()
	if !ok {
		m.Undo(mark)
	}
	m.Horizon = horizon
	return ok
}

func listLength(m *machine.Machine, args []term.Term) bool {
	length := args[1]
	if !term.IsVar(length) {
		mustNotBeNegative(length)
	}
	known, tail := mustOpenList(args[0])
	switch {
	case !term.IsVar(tail):
		return m.Unify(length, term.Int(known))
	case !term.IsVar(length):
		missing := mustCount(length) - known
		return missing >= 0 && m.Unify(tail, freshList(m, missing, term.Nil))
	case tail == length:
		return false
	}
	added := -1
	return m.Choose(func() (ok, more bool) {
		added++
		return m.Unify(tail, freshList(m, added, term.Nil)) && m.Unify(length, term.Int(known+added)), true
	})
}

func nth0(m *machine.Machine, args []term.Term) bool { return nthItem(m, args, 0) }
func nth1(m *machine.Machine, args []term.Term) bool { return nthItem(m, args, 1) }

func nthItem(m *machine.Machine, args []term.Term, first int) bool {
	index, list, item := args[0], args[1], args[2]
	if term.IsVar(index) {
		return eachMember(m, item, list, index, first)
	}
	if term.Compare(mustInteger(index), term.Int(first)) < 0 {
		return false
	}
	for skip := mustCount(index) - first; ; skip-- {
		cell, ok := term.Match(list, term.ListCell, 2)
		switch {
		case !ok:
			return term.IsVar(list) && m.Unify(list, freshList(m, skip, term.Cons(item, m.NewVar())))
		case skip == 0:
			return m.Unify(item, cell[0])
		}
		list = cell[1]
		m.Poll()
	}
}

func numlist(m *machine.Machine, args []term.Term) bool {
	low, n := mustInteger(args[0]), mustInteger(args[1])
	if term.Compare(low, n) > 0 {
		return false
	}
	count := mustCount(differenceOf(m, n, low)) + 1
	m.Reserve(count * (machine.CellBytes + 8))
	var list term.Term = term.Nil
	for range count {
		m.Poll()
		list, n = term.Cons(n, list), differenceOf(m, n, term.Int(1))
	}
	return m.Unify(args[2], list)
}

// foldValues combines start with the value of each expression by an arithmetic function.
func foldValues(m *machine.Machine, function term.Atom, start term.Term, expressions []term.Term) term.Term {
	combine := arith.Binary(function)
	for _, expression := range expressions {
		m.Poll()
		start = combine(&m.Arith, m.Arith.Eval(start), m.Arith.Eval(expression))
	}
	return start
}

func sumList(m *machine.Machine, args []term.Term) bool {
	return m.Unify(args[1], foldValues(m, term.Plus, term.Int(0), term.MustList(args[0])))
}

var atomMax, atomMin = term.NewAtom("max"), term.NewAtom("min")

func maxList(m *machine.Machine, args []term.Term) bool { return extremeItem(m, args, atomMax) }
func minList(m *machine.Machine, args []term.Term) bool { return extremeItem(m, args, atomMin) }

func extremeItem(m *machine.Machine, args []term.Term, function term.Atom) bool {
	items := term.MustList(args[0])
	return len(items) > 0 && m.Unify(args[1], foldValues(m, function, items[0], items[1:]))
}

func listToSet(m *machine.Machine, args []term.Term) bool {
	items := term.MustList(args[0])
	firsts := sortedPlaces(m, items, sortOrder{direction: 1, unique: true})
	slices.Sort(firsts)
	return m.Unify(args[1], listOfPlaces(m, items, firsts))
}

func getAssoc(m *machine.Machine, args []term.Term) bool {
	const key, value, left, right = 0, 1, 3, 4
	for tree := args[1]; !term.Is(tree, 't'); m.Poll() {
		node, ok := term.Match(tree, 't', 5)
		if !ok {
			panic(term.TypeError("btree", tree))
		}
		switch term.Compare(args[0], node[key]) {
		case 0:
			return m.Unify(args[2], node[value])
		case -1:
			tree = node[left]
		default:
			tree = node[right]
		}
	}
	return false
}
