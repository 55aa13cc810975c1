package prolog

import (
	"math/big"
	"slices"

	"github.com/ichiban/prolog/engine"

	"chessprolog/internal/engine/convert"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
)

// Term is a Prolog term. It is ichiban's interface: an atom is an [engine.Atom],
// an integer of up to 64 bits an [engine.Integer], a float an [engine.Float],
// and a compound or a list cell an [engine.Compound].
//
// This package takes ichiban's own compounds, lists and variables wherever it takes a Term. What it gives back are
// the host's, whose list cell is '[|]' rather than '.', so read them with [AsList] and [AsCompound].
type Term = engine.Term

// Atom returns the atom with that name.
func Atom(name string) Term { return term.NewAtom(name) }

// Int returns an integer.
func Int(n int) Term { return term.Int(n) }

// BigInt returns an integer of any size. It copies n.
func BigInt(n *big.Int) Term { return term.FromBig(new(big.Int).Set(n)) }

// Float returns a floating-point number.
func Float(f float64) Term { return term.Float(f) }

// String returns a Prolog string, the kind of term that "double quotes" read as.
func String(text string) Term { return term.String(text) }

// Compound returns name(args...), or the atom if there are no arguments.
func Compound(name string, args ...Term) Term {
	if slices.ContainsFunc(args, convert.IsIchibans) {
		return term.NewAtom(name).Apply(slices.Clone(args)...)
	}
	return term.Make(name, args...)
}

// List returns the list of items.
func List(items ...Term) Term {
	if slices.ContainsFunc(items, convert.IsIchibans) {
		return engine.List(slices.Clone(items)...)
	}
	return term.List(items...)
}

// IsVar reports whether t is an unbound variable.
func IsVar(t Term) bool {
	_, ichibans := t.(engine.Variable)
	return ichibans || term.IsVar(t)
}

// AsInt returns the value of t if it is an integer that fits.
func AsInt(t Term) (int, bool) {
	n, ok := term.Deref(t).(term.Int)
	if term.Int(int(n)) != n { // an int may have 32 bits
		return 0, false
	}
	return int(n), ok
}

// AsBigInt returns a copy of the value of t if it is an integer of any size.
func AsBigInt(t Term) (*big.Int, bool) {
	if n := term.ToBig(term.Deref(t)); n != nil {
		return new(big.Int).Set(n), true
	}
	return nil, false
}

// AsFloat returns the value of t if it is a float.
func AsFloat(t Term) (float64, bool) {
	f, ok := term.Deref(t).(term.Float)
	return float64(f), ok
}

// AsString returns the text of t if it is a string.
func AsString(t Term) (string, bool) {
	s, ok := term.Deref(t).(term.String)
	return string(s), ok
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
	var front []Term
	for cell, ok := t.(engine.Compound); ok && convert.IsIchibans(t); cell, ok = t.(engine.Compound) {
		if convert.NameOf(cell) != term.ListCell || cell.Arity() != 2 {
			return nil, false
		}
		front, t = append(front, term.Deref(cell.Arg(0))), cell.Arg(1)
	}
	items, tail := term.Prefix(t)
	switch {
	case !term.Is(tail, term.Nil):
		return nil, false
	case front != nil:
		return append(front, items...), true
	}
	return items, true
}

// AsCompound returns the name and the arguments of t if it is a compound.
func AsCompound(t Term) (name string, args []Term, ok bool) {
	s, ok := term.Deref(t).(engine.Compound)
	if !ok {
		return "", nil, false
	}
	args = make([]Term, s.Arity())
	for i := range args {
		args[i] = term.Deref(s.Arg(i))
	}
	return convert.NameOf(s).String(), args, true
}

// Format returns t as writeq/1 writes it with the standard operators.
func Format(t Term) string {
	return syntax.NewDialect().Format(convert.Imported(t, nil), syntax.Quoted)
}
