package loader

import (
	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

// functor is the name and the arity of a term.
type functor struct {
	name  term.Atom
	arity int
}

// currentFunctor searches the program when it is asked, since a table of functors would slow every other program.
func currentFunctor(m *machine.Machine, args []term.Term) bool {
	var found []functor
	seen := map[functor]bool{}
	note := func(name term.Atom, arity int) {
		f := functor{name, arity}
		if !seen[f] && m.CanUnify(args[0], name) && m.CanUnify(args[1], term.Int(arity)) {
			seen[f], found = true, append(found, f)
		}
	}
	noteParts := func(t term.Term) {
		m.Poll()
		term.Walk(t, func(part term.Term) bool {
			if s, ok := part.(*term.Struct); ok {
				note(s.Functor(), len(s.Args))
			}
			return true
		})
	}
	for _, goal := range m.OpenGoals() {
		noteParts(goal)
	}
	for _, module := range m.Modules() {
		for _, p := range module.Procs() {
			note(p.Name, p.Arity)
			for _, c := range p.Clauses() {
				noteParts(c.Head)
				noteParts(c.Body)
			}
		}
	}
	for _, p := range m.LibraryProcs() {
		note(p.Name, p.Arity)
	}
	return machine.OneOf(m, found, func(f functor) bool {
		return m.Unify(args[0], f.name) && m.Unify(args[1], term.Int(f.arity))
	})
}
