package terms

// Pieces reads a list of [Id, Row, Column]. It reports false if t has any other shape.
func Pieces(t Term) ([]Piece, bool) {
	entries, ok := itemsOf(t)
	var pieces []Piece
	for _, entry := range entries {
		parts, isList := itemsOf(entry)
		if !isList || len(parts) != 3 {
			return nil, false
		}
		id, isAtom := parts[0].(Atom)
		row, isRow := parts[1].(Int)
		column, isColumn := parts[2].(Int)
		if !isAtom || !isRow || !isColumn {
			return nil, false
		}
		pieces = append(pieces, Piece{string(id), int(row), int(column)})
	}
	return pieces, ok
}

// itemsOf returns the items of a list, and reports whether it ends in [].
func itemsOf(list Term) (items []Term, ok bool) {
	for {
		first, rest, isCell := Uncons(list)
		if !isCell {
			return items, Deref(list) == Nil
		}
		items, list = append(items, first), rest
	}
}
