package shield

import (
	"slices"

	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
)

// Tests may compare an answer with the teacher's own, which is in a module that any code can name.

// Reference is a predicate of a module that the tests call beside the answer's predicate of the same name.
type Reference struct {
	// Module is the name of the module, or of its file.
	Module string
	// Alias is the name that the tests import it under, if they do.
	Alias string
	// IsUsed is true if the student's files have either name.
	IsUsed bool

	predicate Predicate
}

// noteReferences looks for a clause with both model:sum(L, A) and sum(L, B), and for an import of sum/2 as another name.
func (s *Shield) noteReferences(clause term.Term) {
	unqualified := map[Predicate]int{}
	var qualified []Reference
	term.Walk(clause, func(part term.Term) bool {
		if name, args, ok := term.Callable(part); ok {
			unqualified[Predicate{name.String(), len(args)}]++
		}
		if sides, ok := term.Match(part, term.Colon, 2); ok {
			module, isNamed := term.Deref(sides[0]).(term.Atom)
			name, args, isGoal := term.Callable(sides[1])
			p := Predicate{name.String(), len(args)}
			if isNamed && isGoal {
				unqualified[p]--
				qualified = append(qualified, Reference{Module: module.String(), predicate: p})
			}
		}
		if args, ok := term.Match(part, term.NewAtom("use_module"), 2); ok {
			s.noteRenamings(args[0], args[1])
		}
		return true
	})
	for _, r := range qualified {
		if unqualified[r.predicate] > 0 && !slices.Contains(s.references, r) {
			s.references = append(s.references, r)
		}
	}
}

func (s *Shield) noteRenamings(file, imports term.Term) {
	module, isNamed := term.Deref(file).(term.Atom)
	items, _ := term.Prefix(imports)
	for _, item := range items {
		sides, isRenaming := term.Match(item, term.NewAtom("as"), 2)
		if !isNamed || !isRenaming {
			continue
		}
		predicates, _ := ParsePredicates(s.m.Syntax.Format(sides[0], syntax.Plain)) // the loader reports a malformed one
		for _, p := range predicates {
			s.references = append(s.references, Reference{module.String(), s.m.Syntax.Format(sides[1], syntax.Plain), false, p})
		}
	}
}

// References lists the references of the tests.
func (s *Shield) References() (all []Reference) {
	for _, r := range s.references {
		if s.testNames[r.predicate] {
			r.IsUsed = s.studentNames[Predicate{Name: r.Module}] || s.studentNames[Predicate{r.Alias, r.predicate.Arity}]
			all = append(all, r)
		}
	}
	return all
}
