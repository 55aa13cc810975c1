package library

// How terms count as text. Each predicate accepts what its SWI-Prolog namesake does.

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"chessprolog/prolog/internal/machine"
	"chessprolog/prolog/internal/syntax"
	"chessprolog/prolog/internal/term"
)

// atomicText returns the text of a dereferenced atom, string, number or blob.
func atomicText(t term.Term) (string, bool) {
	switch t := t.(type) {
	case term.Atom:
		return t.String(), t != term.Nil
	case term.String:
		return string(t), true
	case term.Int:
		return strconv.FormatInt(int64(t), 10), true
	case *term.BigInt:
		return t.Value.String(), true
	case term.Float:
		return syntax.FormatFloat(float64(t)), true
	case term.Blob:
		return t.String(), true
	}
	return "", false
}

// mustAtomicText is atomicText that raises a type error of that kind.
func mustAtomicText(kind string, t term.Term) string {
	text, ok := atomicText(t)
	if !ok {
		if kind == "atomic" && term.Is(t, term.Nil) {
			kind = "atom"
		}
		panic(term.TypeError(kind, t))
	}
	return text
}

// mustAnyText also accepts a list of codes or of characters.
func mustAnyText(kind string, t term.Term) string {
	if text, ok := atomicText(t); ok {
		return text
	}
	text, fault := spelledText(t)
	if fault != nil {
		if _, tail := term.Skip(t); term.IsVar(tail) {
			panic(term.InstantiationError())
		}
		panic(term.TypeError(kind, t))
	}
	return text
}

// mustStrictText is mustAnyText without numbers.
func mustStrictText(t term.Term) string {
	if term.IsNumber(t) {
		panic(term.TypeError("text", t))
	}
	return mustAnyText("text", t)
}

// spelledText reads a string, a list of codes or a list of characters, or says what is wrong with t.
func spelledText(t term.Term) (string, *term.Exception) {
	if s, ok := t.(term.String); ok {
		return string(s), nil
	}
	items, tail := term.Prefix(t)
	var text strings.Builder
	for _, item := range items {
		read, kind := codeRune, "character_code"
		if holds[term.Atom](items[0]) {
			read, kind = charRune, "character"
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

func mustSpelledText(t term.Term) string {
	text, fault := spelledText(t)
	if fault != nil {
		panic(fault)
	}
	return text
}

func codeRune(t term.Term) (rune, bool) {
	n, ok := t.(term.Int)
	return rune(n), ok && n == term.Int(rune(n)) && utf8.ValidRune(rune(n))
}

func charRune(t term.Term) (rune, bool) {
	a, ok := t.(term.Atom)
	if ok && a > utf8.MaxRune {
		// The replacement character is the one that ichiban does not store as itself.
		return utf8.RuneError, a.String() == string(utf8.RuneError)
	}
	return rune(a), ok
}

// A textForm makes a term of some text.
type textForm func(m *machine.Machine, text string) term.Term

func atomForm(_ *machine.Machine, text string) term.Term   { return term.NewAtom(text) }
func stringForm(_ *machine.Machine, text string) term.Term { return term.String(text) }

func codesForm(m *machine.Machine, text string) term.Term {
	m.Reserve(len(text) * cellBytes)
	return term.Codes(text)
}

func charsForm(m *machine.Machine, text string) term.Term {
	m.Reserve(len(text) * (cellBytes + 8))
	return term.Chars(text)
}

// unifyText binds t to the text in that form. If t is bound, any atomic term with the same text will do.
func unifyText(m *machine.Machine, t term.Term, text string, form textForm) bool {
	if t = term.Deref(t); term.IsVar(t) {
		return m.Unify(t, form(m, text))
	}
	given, ok := atomicText(t)
	return ok && given == text
}

// unifySpelling unifies t with the text as a list in that form. If t is complete, it may be in either form, or a string.
func unifySpelling(m *machine.Machine, t term.Term, text string, form textForm) bool {
	if !term.IsVar(t) {
		if given, fault := spelledText(t); fault == nil {
			return given == text
		}
		mustOpenList(t)
	}
	return m.Unify(t, form(m, text))
}
