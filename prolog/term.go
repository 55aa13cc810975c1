package prolog

import (
	"github.com/ichiban/prolog/engine"

	"chessprolog/prolog/internal/syntax"
	"chessprolog/prolog/internal/term"
)

// Term is a Prolog term. It is ichiban's interface: an atom is an [engine.Atom],
// an integer of up to 64 bits an [engine.Integer], a float an [engine.Float],
// and a compound or a list cell an [engine.Compound].
type Term = engine.Term

// Atom returns the atom with that name.
func Atom(name string) Term { return term.NewAtom(name) }

// Int returns an integer.
func Int(n int) Term { return term.Int(n) }

// String returns a Prolog string, the kind of term that "double quotes" read as.
func String(text string) Term { return term.String(text) }

// Compound returns name(args...), or the atom if there are no arguments.
func Compound(name string, args ...Term) Term { return term.Make(name, args...) }

// List returns the list of items.
func List(items ...Term) Term { return term.List(items...) }

// IsVar reports whether t is an unbound variable.
func IsVar(t Term) bool { return term.IsVar(t) }

// AsInt returns the value of t if it is an integer that fits.
func AsInt(t Term) (int, bool) {
	n, ok := term.Deref(t).(term.Int)
	return int(n), ok
}

// AsAtom returns the name of t if it is an atom.
func AsAtom(t Term) (string, bool) {
	if a, ok := term.Deref(t).(term.Atom); ok && a != term.Nil {
		return a.String(), true
	}
	return "", false
}

// AsText returns the text of t if it is an atom or a string.
func AsText(t Term) (string, bool) {
	if s, ok := term.Deref(t).(term.String); ok {
		return string(s), true
	}
	return AsAtom(t)
}

// AsList returns the items of t if it is a proper list.
func AsList(t Term) ([]Term, bool) {
	items, tail := term.Prefix(t)
	if !term.Is(tail, term.Nil) {
		return nil, false
	}
	return items, true
}

// AsCompound returns the name and the arguments of t if it is a compound.
func AsCompound(t Term) (name string, args []Term, ok bool) {
	s, ok := term.Deref(t).(*term.Struct)
	if !ok {
		return "", nil, false
	}
	args = make([]Term, len(s.Args))
	for i := range args {
		args[i] = s.Arg(i)
	}
	return s.Functor().String(), args, true
}

// Format returns t as writeq/1 writes it with the standard operators.
func Format(t Term) string { return syntax.NewDialect().Format(t, syntax.Quoted) }
