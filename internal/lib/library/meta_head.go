package library

import (
	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

// metaHead returns what meta_predicate/1 says of p, or would say of a predicate with its mode line.
// It is nil if no argument needs the caller's module.
func metaHead(p *machine.Proc) term.Term {
	if p.Meta != nil {
		return p.Meta
	}
	specifiers, isMeta := make([]term.Term, p.Arity), false
	for i := range specifiers {
		specifiers[i] = metaSpecifier(p, i)
		isMeta = isMeta || p.TakesModule(i)
	}
	if !isMeta {
		return nil
	}
	return term.Apply(p.Name, specifiers)
}

func metaSpecifier(p *machine.Proc, i int) term.Term {
	called := p.Calls(i)
	switch {
	case p.Quantifies(i):
		return term.Caret
	case called.Form == machine.Closure && called.Extra != machine.UnknownExtra:
		return term.Int(called.Extra)
	case called.Form == machine.GrammarBody:
		return term.NewAtom("//")
	case p.TakesModule(i):
		return term.Colon
	case p.IsInput(i):
		return term.Plus
	}
	return term.NewAtom("?")
}
