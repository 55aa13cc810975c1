package builtins

import (
	"chessprolog/internal/text"
	"chessprolog/prolog"
)

// abridged returns as much of t as a message has room for, with ... for the
// rest. It ends even if t is cyclic.
func abridged(t prolog.Term) prolog.Term {
	const mostTerms, mostRunes = 200, 120
	room := mostTerms
	var abridge func(prolog.Term) prolog.Term
	abridge = func(t prolog.Term) prolog.Term {
		if whole, ok := prolog.AsText(t); ok {
			if clipped := text.Clip(whole, mostRunes); clipped != whole {
				return prolog.Atom(clipped)
			}
		}
		name, args, ok := prolog.AsCompound(t)
		if !ok {
			return t
		}
		room -= len(args)
		if room < 0 {
			return prolog.Atom("...")
		}
		for i, arg := range args {
			args[i] = abridge(arg)
		}
		return prolog.Compound(name, args...)
	}
	return abridge(t)
}

// quote writes a user's term into a message.
func quote(t prolog.Term) string { return prolog.Format(abridged(t)) }
