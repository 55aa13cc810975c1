package compile

import (
	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

// copying returns a body for c if all that it does is to copy an item from one list to another, and otherwise nil:
//
//	app([X|From], Any, [X|To]) :- app(From, Any, To).
//
// Such a clause is the inner loop of many programs, so the body makes its further calls in one Go loop.
func (c *compiler) copying() *machine.Step {
	clause := c.clause
	from, to, ok := copiedLists(clause)
	if !ok {
		return nil
	}
	g := clause.Goals[0]
	args := c.arguments(g.Args)
	return &machine.Step{Run: func(m *machine.Machine, _ *machine.Step) *machine.Step {
		args.put(m, m.Registers)
		if hole, ok := term.Deref(m.Args[to]).(*term.Var); ok && m.Repeats(clause) && m.BindsPlainly(hole) {
			m.Args[from], m.Args[to] = copyItems(m, m.Args[from], hole)
		}
		return m.LastCall(g)
	}}
}

// copiedLists returns the places of the two lists, if c has the shape that copying needs.
func copiedLists(c *machine.Clause) (from, to uint8, ok bool) {
	if len(c.Goals) != 1 || c.Goals[0].Kind != machine.CallGoal || c.Goals[0].Proc != c.Proc {
		return 0, 0, false
	}
	var places []uint8
	var items []term.Term
	var passed set
	for i, arg := range c.Args() {
		if cell, ok := term.Match(arg, term.ListCell, 2); ok {
			places, items, arg = append(places, uint8(i)), append(items, cell[0]), cell[1]
		}
		v, ok := arg.(term.Slot)
		if !ok || passed.has(v) || c.Goals[0].Args[i] != arg {
			return 0, 0, false
		}
		passed = passed.with(v)
	}
	if len(places) != 2 {
		return 0, 0, false
	}
	item, ok := items[0].(term.Slot)
	return places[0], places[1], ok && items[1] == items[0] && !passed.has(item)
}

// copyItems binds hole to the items of list, as far as it goes or until the limits are due, and returns the tails of both.
// The cells between need no variable, since nothing can see them before they are filled in.
func copyItems(m *machine.Machine, list term.Term, hole *term.Var) (rest, newHole term.Term) {
	var copied term.Term
	end := &copied
	for {
		cell, ok := term.Match(list, term.ListCell, 2)
		if !ok || !m.TickUnlessDue() {
			break
		}
		twin := term.Cons(term.Deref(cell[0]), nil)
		*end, end, list = twin, &twin.Args[1], cell[1]
	}
	if copied == nil {
		return list, hole
	}
	*end = m.NewVar()
	m.Bind(hole, copied)
	return list, *end
}
