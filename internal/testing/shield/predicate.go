package shield

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

// Predicate is a name and an arity. It means the same in every machine.
type Predicate struct {
	Name  string
	Arity int
}

func predicateOf(p *machine.Proc) Predicate { return Predicate{p.Name.String(), p.Arity} }

func (p Predicate) String() string { return p.Name + "/" + strconv.Itoa(p.Arity) }

func (p Predicate) in(scope *machine.Scope) *machine.Proc {
	return scope.Lookup(term.NewAtom(p.Name), p.Arity)
}

func (s *Shield) libraryProc(p Predicate) *machine.Proc {
	return s.m.LibraryProc(term.NewAtom(p.Name), p.Arity)
}

// ParsePredicates reads name/arity or name//arity, or several with commas or spaces between them.
// The cut is ! or cut.
func ParsePredicates(list string) (all []Predicate, err error) {
	for _, word := range strings.Fields(strings.ReplaceAll(list, ",", " ")) {
		if word == "!" || word == "cut" {
			word = "!/0"
		}
		slash := strings.LastIndexByte(word, '/')
		arity, err := strconv.ParseUint(word[slash+1:], 10, 8)
		name, isGrammarRule := strings.CutSuffix(word[:max(slash, 0)], "/")
		if isGrammarRule {
			arity += 2
		}
		if err != nil || name == "" || arity > machine.MaxArity {
			return nil, fmt.Errorf("expected name/arity, such as findall/3, or the word cut, but found %q", word)
		}
		all = append(all, Predicate{strings.Trim(name, "()'"), int(arity)})
	}
	return all, nil
}

// isPartOfTesting reports whether a test gets the library's predicate by that name, whatever the program defines.
func isPartOfTesting(p Predicate) bool {
	return p == Predicate{"assertion", 1} || strings.HasPrefix(p.Name, "$")
}

func (p Predicate) isNamed(names ...string) bool { return slices.Contains(names, p.Name) }
