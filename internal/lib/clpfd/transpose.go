package clpfd

import (
	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

// transpose is in Go because many programs import the library for it alone, and so need not wait for clpfd.pl to be
// read.
func transpose(m *machine.Machine, args []term.Term) bool {
	lists, tail := term.Prefix(args[0])
	if !term.Is(tail, term.Nil) && !term.IsVar(tail) {
		panic(&term.Exception{Formal: term.Make("type_error", term.Make("list", term.NewAtom("list")), args[0])})
	} else if term.IsVar(tail) {
		panic(term.InstantiationError())
	}
	const cellBytes = 64
	rows := make([][]term.Term, len(lists))
	for i, list := range lists {
		rows[i] = term.MustList(list)
		m.Reserve(cellBytes * len(rows[i]))
	}
	var columns []term.Term
	for i := len(rows) - 1; i >= 0; i-- {
		if len(rows[i]) != len(rows[0]) {
			return false
		}
		for j, item := range rows[i] {
			if j == len(columns) {
				columns = append(columns, term.Nil)
			}
			columns[j] = term.Cons(item, columns[j])
		}
	}
	return m.Unify(args[1], term.List(columns...))
}
