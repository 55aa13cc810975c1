package machine

import "chessprolog/internal/engine/term"

// GrammarSlash is the // of Name//Arity.
var GrammarSlash = term.NewAtom("//")

// SplitIndicator reads Name/Arity or Name//Arity.
func SplitIndicator(t Term) (term.Atom, int) {
	if parts, ok := term.Match(t, term.Slash, 2); ok {
		return term.MustAtom(parts[0]), term.MustNatural(parts[1])
	}
	if parts, ok := term.Match(t, GrammarSlash, 2); ok {
		return term.MustAtom(parts[0]), term.MustNatural(parts[1]) + 2
	}
	panic(term.TypeError("predicate_indicator", t))
}

// StripIndicator is Strip that also takes the prefix off the name in (Module:Name)/Arity.
func (s *Scope) StripIndicator(t Term) (*Scope, Term) {
	s, t = s.Strip(t)
	if name, parts, _ := term.Callable(t); len(parts) == 2 && (name == term.Slash || name == GrammarSlash) {
		s, plain := s.Strip(parts[0])
		return s, term.Pair(name, plain, parts[1])
	}
	return s, t
}

// EachItem visits the parts of a declaration, which is a conjunction, a list, or any mixture of the two.
// Each comes without its Module: prefixes, and with the scope that those name.
func (s *Scope) EachItem(t Term, visit func(in *Scope, item Term)) {
	if !term.Acyclic(t) {
		panic(term.RepresentationError("acyclic_term"))
	}
	type part struct {
		in *Scope
		t  Term
	}
	for pending := []part{{s, t}}; len(pending) > 0; s.m.Poll() {
		next := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		in, item := next.in.StripIndicator(next.t)
		if name, parts, _ := term.Callable(item); len(parts) == 2 && (name == term.Comma || name == term.ListCell) {
			pending = append(pending, part{in, parts[1]}, part{in, parts[0]})
		} else if !term.Is(item, term.Nil) {
			visit(in, item)
		}
	}
}
