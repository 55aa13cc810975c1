package runner

import (
	"cmp"
	"hash"
	"hash/fnv"
	"slices"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/testing/shield"
)

// Where two of the student's files define one predicate, the later replaces the earlier.
// They may be two versions of the work, and then nothing says which counts.

// definitions has what each of the student's files says of each predicate, in the order of loading.
type definitions map[*machine.Proc][]definition

type definition struct {
	file    string
	clauses hash.Hash64 // of their text, whatever their layout and their variables' names
}

// clash is a predicate that two files define differently.
type clash struct{ predicate, first, second string }

func (c clash) hold() *Hold {
	return &Hold{
		Cause: c.first + " and " + c.second + " both define " + c.predicate,
		Cure:  "keep the file that counts, or rename the predicate in one",
	}
}

func (s *Session) noteDefinition(clause term.Term) {
	if !s.trial.Marking || s.ready || s.shield.Author != shield.Student || len(s.folder.programs) < 2 {
		return
	}
	scope, head, _ := s.loader.Scope().Split(clause)
	name, args, ok := term.Callable(head)
	if !ok || name.String() == "test" && len(args) <= 2 {
		return
	}
	p := scope.Lookup(name, len(args))
	if p.Exported() { // two modules may each export it
		p = s.Machine.User.Lookup(name, len(args))
	}
	i := slices.IndexFunc(s.definitions[p], func(d definition) bool { return d.file == s.file })
	if i < 0 {
		i = len(s.definitions[p])
		s.definitions[p] = append(s.definitions[p], definition{s.file, fnv.New64a()})
	}
	style := syntax.Style{Quoted: true, Names: syntax.NameVariables(clause, nil)}
	s.definitions[p][i].clauses.Write([]byte(s.Machine.Syntax.Format(clause, style)))
}

// findClashes lists the clashes over predicates that the tests may come to call.
func (s *Session) findClashes() (clashes []clash) {
	if len(s.definitions) == 0 {
		return nil
	}
	reached := s.shield.Reached(s.parts())
	for p, all := range s.definitions {
		if !reached[p.Target()] || p.Target().Multifile {
			continue
		}
		for i, first := range all {
			for _, second := range all[i+1:] {
				switch {
				case first.clauses.Sum64() == second.clauses.Sum64():
				case s.areApart(first.file, second.file):
					s.HasNamesakes = true
				default:
					clashes = append(clashes, clash{s.show(p.Indicator()), first.file, second.file})
				}
			}
		}
	}
	slices.SortStableFunc(clashes, func(a, b clash) int { return cmp.Compare(a.predicate, b.predicate) })
	return clashes
}
