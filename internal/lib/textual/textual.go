// Package textual says how terms count as text. Each predicate accepts what its SWI-Prolog namesake does.
package textual

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
)

// Atomic returns the text of a dereferenced atom, string, number or blob.
func Atomic(t term.Term) (string, bool) {
	switch t := t.(type) {
	case term.Atom:
		return t.String(), t != term.Nil
	case term.String:
		return string(t), true
	case term.Int:
		return strconv.FormatInt(int64(t), 10), true
	case *term.BigInt:
		return t.Value.String(), true
	case *term.Rational:
		return t.String(), true
	case term.Float:
		return syntax.FormatFloat(float64(t)), true
	case term.Blob:
		return t.String(), true
	}
	return "", false
}

// MustAtomic is Atomic that raises a type error of that kind.
func MustAtomic(kind string, t term.Term) string {
	text, ok := Atomic(t)
	if !ok {
		if kind == "atomic" && term.Is(t, term.Nil) {
			kind = "atom"
		}
		panic(term.TypeError(kind, t))
	}
	return text
}

// Any is Atomic that also accepts a list of codes or of characters.
func Any(t term.Term) (string, bool) {
	if text, ok := Atomic(t); ok || term.IsVar(t) {
		return text, ok
	}
	text, fault := Spelled(t)
	return text, fault == nil
}

// MustAny is Any that raises a type error of that kind.
func MustAny(kind string, t term.Term) string {
	text, ok := Any(t)
	if !ok {
		if _, tail := term.Skip(t); term.IsVar(tail) {
			panic(term.InstantiationError())
		}
		if _, fault := Spelled(t); kind == "text" && term.IsList(t) {
			panic(fault) // names the item that is no character
		}
		panic(term.TypeError(kind, t))
	}
	return text
}

// MustStrict is MustAny without numbers.
func MustStrict(t term.Term) string {
	if term.IsNumber(t) {
		panic(term.TypeError("text", t))
	}
	return MustAny("text", t)
}

// Spelled reads a string, a list of codes or a list of characters, or says what is wrong with t.
func Spelled(t term.Term) (string, *term.Exception) {
	if s, ok := t.(term.String); ok {
		return string(s), nil
	}
	items, tail := term.Prefix(t)
	var text strings.Builder
	for _, item := range items {
		read, kind := CodeRune, "character_code"
		if _, isChar := items[0].(term.Atom); isChar {
			read, kind = CharRune, "character"
		}
		r, ok := read(item)
		if !ok {
			return "", term.TypeError(kind, item)
		}
		text.WriteRune(r)
	}
	switch {
	case term.IsVar(tail):
		return "", term.InstantiationError()
	case !term.Is(tail, term.Nil):
		return "", term.TypeError("list", t)
	}
	return text.String(), nil
}

// MustSpelled is Spelled that raises the error.
func MustSpelled(t term.Term) string {
	text, fault := Spelled(t)
	if fault != nil {
		panic(fault)
	}
	return text
}

// CodeRune returns the character that a dereferenced code stands for.
func CodeRune(t term.Term) (rune, bool) {
	n, ok := t.(term.Int)
	return rune(n), ok && n == term.Int(rune(n)) && utf8.ValidRune(rune(n))
}

// CharRune returns the character of a dereferenced atom, if it has just one.
func CharRune(t term.Term) (rune, bool) {
	a, ok := t.(term.Atom)
	if ok && a > utf8.MaxRune {
		// The replacement character is the one that ichiban does not store as itself.
		return utf8.RuneError, a.String() == string(utf8.RuneError)
	}
	return rune(a), ok
}

// A Form makes a term of some text.
type Form func(m *machine.Machine, text string) term.Term

// AtomForm makes an atom.
func AtomForm(_ *machine.Machine, text string) term.Term { return term.NewAtom(text) }

// StringForm makes a string.
func StringForm(_ *machine.Machine, text string) term.Term { return term.String(text) }

// CodesForm makes a list of codes.
func CodesForm(m *machine.Machine, text string) term.Term {
	m.Reserve(len(text) * machine.CellBytes)
	return term.Codes(text)
}

// CharsForm makes a list of characters.
func CharsForm(m *machine.Machine, text string) term.Term {
	m.Reserve(len(text) * (machine.CellBytes + 8))
	return term.Chars(text)
}

// Unify binds t to the text in that form. If t is bound, any atomic term with the same text will do.
func Unify(m *machine.Machine, t term.Term, text string, form Form) bool {
	t = term.Deref(t)
	if term.IsVar(t) {
		return m.Unify(t, form(m, text))
	}
	given, ok := Atomic(t)
	return ok && given == text
}
