package syntax

import (
	"unicode"
	"unicode/utf8"
)

// IsLayout reports whether r separates tokens.
func IsLayout(r rune) bool {
	if r < utf8.RuneSelf {
		return r == ' ' || ('\t' <= r && r <= '\r')
	}
	return unicode.In(r, unicode.Z)
}

// IsAlphanumeric reports whether r can continue a name or a variable.
func IsAlphanumeric(r rune) bool {
	if r < utf8.RuneSelf {
		return isASCIILetter(r) || isDigit(r) || r == '_'
	}
	if isLetter(r) {
		return true
	}
	return r > unicode.MaxLatin1 &&
		unicode.In(r, unicode.Mn, unicode.Mc, unicode.Nd, unicode.Pc, unicode.Other_ID_Continue)
}

// IsSymbol reports whether r can be part of a name such as =.. or ♔.
func IsSymbol(r rune) bool {
	switch r {
	case '#', '$', '&', '*', '+', '-', '.', '/', ':', '<', '=', '>', '?', '@', '\\', '^', '~':
		return true
	}
	return r >= utf8.RuneSelf && unicode.In(r, unicode.S, unicode.P)
}

// StartsVariable reports whether a variable can start with r.
func StartsVariable(r rune) bool {
	if r < utf8.RuneSelf {
		return ('A' <= r && r <= 'Z') || r == '_'
	}
	return isLetter(r) && unicode.In(r, unicode.Lu, unicode.Other_Uppercase)
}

// StartsName reports whether an unquoted alphanumeric atom can start with r.
func StartsName(r rune) bool {
	if r < utf8.RuneSelf {
		return 'a' <= r && r <= 'z'
	}
	return isLetter(r) && !StartsVariable(r)
}

// isSolo reports whether r is an atom by itself, whatever follows.
func isSolo(r rune) bool {
	if r < utf8.RuneSelf {
		return r == '!' || r == ';'
	}
	return unicode.In(r, unicode.No, unicode.M, unicode.Cf)
}

func isLetter(r rune) bool { return unicode.In(r, unicode.L, unicode.Nl, unicode.Other_ID_Start) }

func isASCIILetter(r rune) bool { return ('a' <= r && r <= 'z') || ('A' <= r && r <= 'Z') }

func isLatin1(r rune) bool { return r <= unicode.MaxLatin1 }

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

// digitValue returns the value of r as a digit, which is 36 or more if it is none.
func digitValue(r rune) int {
	switch {
	case isDigit(r):
		return int(r - '0')
	case 'a' <= r && r <= 'z':
		return int(r-'a') + 10
	case 'A' <= r && r <= 'Z':
		return int(r-'A') + 10
	}
	return 36
}
