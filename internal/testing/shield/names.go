package shield

import (
	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

// mostAdded is how many arguments call/N can add to a goal.
const mostAdded = 7

// terms is a set of atoms and compounds, by name and arity.
type terms map[indicator]bool

// has reports whether one of them can become a goal of that predicate.
func (t terms) has(i indicator) bool {
	for added := range min(i.arity, mostAdded) + 1 {
		if t[indicator{i.name, i.arity - added}] {
			return true
		}
	}
	return false
}

// names are what some of the teacher's clauses mention.
type names struct {
	data     terms // which may be handed to another to call
	closures terms // the goals of options, and those that helpers give to the library, as to findall/3
}

// role is where a goal stands.
type role int

const (
	inTest role = iota
	inHelper
	asClosure
)

// reader goes through a test and the helpers that it calls, and tells their goals from their data.
type reader struct {
	*names
	shield *Shield
	scope  *machine.Scope
	seen   map[*machine.Proc]bool
}

func newReader(s *Shield, scope *machine.Scope) reader {
	return reader{&names{terms{}, terms{}}, s, scope, map[*machine.Proc]bool{}}
}

func (r reader) options(list term.Term) {
	items, _ := term.Prefix(list)
	for _, option := range append(items, list) {
		name, args, _ := term.Callable(option)
		if len(args) == 1 && isNamed(indicator{name, 1}, "forall", "setup") {
			r.goal(args[0], 0, asClosure)
		} else if len(args) == 1 && isNamed(indicator{name, 1}, "true", "condition", "cleanup") {
			checks := reader{&names{terms{}, r.closures}, r.shield, r.scope, map[*machine.Proc]bool{}} // their data is secret
			checks.goal(args[0], 0, asClosure)
		}
	}
}

// goal reads a goal that may get up to that many more arguments.
func (r reader) goal(t term.Term, added int, as role) {
	name, args, ok := term.Callable(t)
	if !ok || len(args)+added > machine.MaxArity {
		return
	}
	if (name == term.Caret || name == term.Colon) && len(args) == 2 {
		r.goal(args[1], added, as)
		return
	}
	if as == asClosure {
		r.closures[indicator{name, len(args)}] = true
	}
	var library *machine.Proc
	for arity := len(args); arity <= len(args)+added; arity++ {
		switch p := r.scope.Lookup(name, arity).Target(); {
		case p.IsUsers() && p.Scope.Private:
			r.helper(p)
		case p.Defined() && !p.IsUsers() && library == nil && (as != inTest || r.shield.own(indicator{name, arity}) == nil):
			library = p
		}
	}
	if as == inHelper && !machine.IsControl(name, len(args)) {
		as = asClosure
	}
	for i, arg := range args {
		if library != nil && library.TakesModule(i) {
			r.goal(arg, mostAdded, as)
		} else {
			r.datum(arg)
		}
	}
}

func (r reader) helper(p *machine.Proc) {
	if r.seen[p] {
		return
	}
	r.seen[p] = true
	for _, c := range p.Clauses() {
		if c.Source == nil && p.Dynamic { // the program may have asserted it
			continue
		}
		for _, arg := range c.Args() {
			r.datum(arg)
		}
		r.goal(c.Body, 0, inHelper)
	}
}

func (r reader) datum(t term.Term) {
	term.Walk(t, func(part term.Term) bool {
		if name, args, ok := term.Callable(part); ok {
			r.data[indicator{name, len(args)}] = true
		}
		return true
	})
}
