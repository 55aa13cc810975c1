package syntax

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"chessprolog/internal/engine/term"
)

// QuoteAtom returns name as writeq/1 writes it: in quotes if it would not read back without.
func QuoteAtom(name string) string {
	if isBare(name) {
		return name
	}
	return quote(name, '\'')
}

func isBare(name string) bool {
	switch first := firstRune(name); {
	case name == "", name == ".", strings.HasPrefix(name, "/*"):
		return false
	case StartsName(first):
		return all(name, IsAlphanumeric)
	case IsSymbol(first):
		return all(name, IsSymbol)
	case isSolo(first):
		return name == string(first) && !unicode.In(first, unicode.Mn, unicode.Mc, unicode.Cf)
	}
	return name == "[]" || name == "{}"
}

func all(s string, test func(rune) bool) bool {
	for _, r := range s {
		if !test(r) {
			return false
		}
	}
	return true
}

func quote(text string, mark rune) string { return quoteWith(text, mark, false) }

// quoteWith writes a character that cannot be seen as \uXXXX if unicodeEscapes is set, and otherwise as ISO's \xXX\.
func quoteWith(text string, mark rune, unicodeEscapes bool) string {
	var b strings.Builder
	b.Grow(len(text) + 2)
	b.WriteRune(mark)
	for _, r := range text {
		switch {
		case r == mark, r == '\\':
			b.WriteByte('\\')
			b.WriteRune(r)
		case '\a' <= r && r <= '\r':
			b.WriteByte('\\')
			b.WriteByte(escapeLetters[strings.IndexRune(escapedChars, r)])
		case unicode.IsPrint(r):
			b.WriteRune(r)
		case unicodeEscapes && r > 0xFFFF:
			fmt.Fprintf(&b, `\U%08X`, r)
		case unicodeEscapes:
			fmt.Fprintf(&b, `\u%04X`, r)
		default:
			fmt.Fprintf(&b, `\x%X\`, r)
		}
	}
	b.WriteRune(mark)
	return b.String()
}

func numberText(n term.Term) string {
	switch n := n.(type) {
	case term.Int:
		return strconv.FormatInt(int64(n), 10)
	case term.Float:
		return FormatFloat(float64(n))
	case *term.Rational:
		return n.String()
	}
	return term.ToBig(n).String()
}

// VariableName returns the name that '$VAR'(n) is written as: A to Z, then A1 and so on.
func VariableName(n int) string {
	switch {
	case n < 0:
		return "S_" + strconv.Itoa(n)[1:]
	case n < 26:
		return string(rune('A' + n))
	}
	return string(rune('A'+n%26)) + strconv.Itoa(n/26)
}

// IsVariableName reports whether text reads as a variable.
func IsVariableName(text string) bool {
	return text != "" && StartsVariable(firstRune(text)) && all(text, IsAlphanumeric)
}
