package term

// Cons returns [head|tail].
func Cons(head, tail Term) *Struct { return Pair(ListCell, head, tail) }

// List returns the proper list of items.
func List(items ...Term) Term { return PartialList(items, Nil) }

// PartialList returns items followed by tail.
func PartialList(items []Term, tail Term) Term {
	for i := len(items) - 1; i >= 0; i-- {
		tail = Cons(items[i], tail)
	}
	return tail
}

// Codes returns the list of the character codes of s.
func Codes(s string) Term {
	return runeList(s, func(r rune) Term { return Int(r) })
}

// Chars returns the list of the characters of s.
func Chars(s string) Term {
	return runeList(s, func(r rune) Term { return Atom(r) })
}

func runeList(s string, item func(rune) Term) Term {
	var list Term
	end := &list
	for _, r := range s {
		cell := Cons(item(r), nil)
		*end = cell
		end = &cell.Args[1]
	}
	*end = Nil
	return list
}

// Skip counts the list cells at the start of t, and returns what follows them:
// Nil for a proper list, a *Var for a partial one, and a list cell for a cyclic one.
func Skip(t Term) (length int, tail Term) {
	var landmark *Struct // Brent's cycle detection: it moves at each power of two
	for {
		t = Deref(t)
		cell, ok := t.(*Struct)
		if !ok || !cell.Is(ListCell, 2) || cell == landmark {
			return length, t
		}
		if length&(length-1) == 0 {
			landmark = cell
		}
		length++
		t = cell.Args[1]
	}
}

// IsList reports whether t is a proper list.
func IsList(t Term) bool {
	_, tail := Skip(t)
	return Is(tail, Nil)
}

// Prefix returns the dereferenced items at the start of t, and the tail that Skip returns.
func Prefix(t Term) (items []Term, tail Term) {
	n, tail := Skip(t)
	items = make([]Term, n)
	for i := range items {
		cell := Deref(t).(*Struct)
		items[i], t = Deref(cell.Args[0]), cell.Args[1]
	}
	return items, tail
}
