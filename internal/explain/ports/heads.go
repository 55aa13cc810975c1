package ports

import (
	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

// MatchingClauses lists the clauses of p that a call with these arguments would enter.
func MatchingClauses(m *machine.Machine, p *machine.Proc, args []term.Term) (clauses []*machine.Clause) {
	var cursor machine.Cursor
	m.Open(&cursor, p, args)
	for c := cursor.Next(); c != nil; c = cursor.Next() {
		m.Poll()
		if headMatches(m, c, args) {
			clauses = append(clauses, c)
		}
	}
	return clauses
}

func headMatches(m *machine.Machine, c *machine.Clause, args []term.Term) bool {
	if c.Matching { // the head of a => rule may bind nothing in the call
		return term.Subsumes(c.Args(), args, make([]term.Term, c.Vars))
	}
	return FirstMismatch(m, c, args) == len(args)
}

// FirstMismatch returns the first of args that does not unify with the head of c, or len(args) if all do.
func FirstMismatch(m *machine.Machine, c *machine.Clause, args []term.Term) (i int) {
	slots := make([]term.Term, c.Vars)
	m.Try(func() bool {
		for i < len(args) && m.Unify(m.Instantiate(c.Args()[i], slots), args[i]) {
			i++
		}
		return true
	})
	return i
}
