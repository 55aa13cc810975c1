package hint

import (
	"slices"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/explain/ports"
)

// kind tells the values of one argument from those of another: a list, a number, or a name with an arity.
type kind struct {
	name  term.Atom
	arity int
}

var (
	anyKind    = kind{arity: -1}
	listKind   = kind{arity: -2}
	numberKind = kind{arity: -3}
)

// kindOfTerm returns anyKind for a variable, a string, or what a snapshot has left out.
func kindOfTerm(t term.Term) kind {
	name, args, callable := term.Callable(t)
	switch {
	case term.IsNumber(t):
		return numberKind
	case !callable:
		return anyKind
	case name == term.Nil || name == term.ListCell:
		return listKind
	}
	return kind{name, len(args)}
}

// kindsOf lists the kinds that p is known to take as argument i. For a predicate of the user's, its heads say that.
func kindsOf(p *machine.Proc, i int) (kinds []kind) {
	const mostClauses = 200
	if !p.Visible() {
		if known := libraryKinds(p.Name.String()); len(known) == p.Arity && known[i] != anyKind {
			return known[i : i+1]
		}
		return nil
	}
	clauses := p.Clauses()
	for _, c := range clauses[:min(len(clauses), mostClauses)] {
		arg := c.Args()[i]
		if k := kindOfTerm(arg); !ports.IsSlot(arg) && !slices.Contains(kinds, k) {
			kinds = append(kinds, k)
		}
	}
	return kinds
}

// kindOf returns the one kind that p takes as argument i, or anyKind.
func kindOf(p *machine.Proc, i int) kind {
	if kinds := kindsOf(p, i); len(kinds) == 1 {
		return kinds[0]
	}
	return anyKind
}

// libraryKinds has the arguments of the predicates on lists that a beginner uses.
func libraryKinds(name string) []kind {
	switch name {
	case "append":
		return []kind{listKind, listKind, listKind}
	case "member", "memberchk":
		return []kind{anyKind, listKind}
	case "select":
		return []kind{anyKind, listKind, listKind}
	case "nth0", "nth1":
		return []kind{numberKind, listKind, anyKind}
	case "last":
		return []kind{listKind, anyKind}
	case "length", "sum_list", "max_list", "min_list":
		return []kind{listKind, numberKind}
	case "reverse", "sort", "msort", "permutation":
		return []kind{listKind, listKind}
	}
	return nil
}
