package syntax

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"chessprolog/internal/engine/term"
)

// The escapes of one letter, and the characters that they stand for.
const (
	escapeLetters = "abfnrtves\\'\"`"
	escapedChars  = "\a\b\f\n\r\t\v\x1b \\'\"`"
)

// scanQuoted reads from an opening quote to its partner, and returns the text between.
func (l *lexer) scanQuoted() string {
	start := l.pos
	quote := l.next()
	for {
		r := l.nextLiteral()
		switch {
		case r == eof:
			l.fault = unclosedQuote(start, quote)
			l.fault.Kind, l.fault.detail, l.fault.Incomplete = "end_of_file_in_quoted", term.Atom(quote), true
			return string(l.text)
		case r == quote && l.peek(0) != quote:
			return string(l.text)
		case r == quote:
			l.next()
		case r == '\\':
			if l.skipContinuation() {
				continue
			}
			r = l.scanEscape()
		}
		l.text = utf8.AppendRune(l.text, r)
	}
}

func unclosedQuote(pos Pos, quote rune) *Error {
	hint := fmt.Sprintf("add the closing %c", quote)
	if quote == '\'' {
		hint += `; an apostrophe inside quotes is written twice, as in 'it''s'`
	}
	return &Error{Pos: pos, Message: "this quote is never closed", Hint: hint, Overran: true}
}

// skipContinuation skips an escape that stands for no character, after its backslash.
func (l *lexer) skipContinuation() bool {
	switch {
	case l.accept("c"):
		for IsLayout(l.peek(0)) {
			l.next()
		}
	case l.accept("\n"), l.accept("\r\n"):
		for r := l.peek(0); IsLayout(r) && r != '\n'; r = l.peek(0) {
			l.next()
		}
	default:
		return false
	}
	return true
}

// scanEscape returns the character that an escape stands for, after its backslash.
func (l *lexer) scanEscape() rune {
	start := Pos{l.pos.Line, l.pos.Column - 1}
	r := l.peek(0)
	if digitValue(r) < 8 {
		return l.scanCode(start, 8)
	}
	l.nextLiteral()
	if i := strings.IndexRune(escapeLetters, r); i >= 0 {
		return rune(escapedChars[i])
	}
	switch {
	case r == 'x' && digitValue(l.peek(0)) < 16:
		return l.scanCode(start, 16)
	case r == 'u':
		return l.scanUnicode(start, 4)
	case r == 'U':
		return l.scanUnicode(start, 8)
	}
	if l.fault == nil {
		l.fault = &Error{Pos: start, Kind: "undefined_char_escape", detail: term.Atom(r),
			Message: fmt.Sprintf(`\%c is not an escape sequence`, r), Hint: `inside quotes, write \\ for a backslash`}
	}
	return '?'
}

// scanCode reads the digits of \x41\ or \101\, whose last backslash is optional.
func (l *lexer) scanCode(start Pos, base int) rune {
	code := 0
	for digitValue(l.peek(0)) < base {
		code = min(code*base+digitValue(l.next()), utf8.MaxRune+1)
	}
	l.accept(`\`)
	return l.checkCode(start, code)
}

func (l *lexer) scanUnicode(start Pos, digits int) rune {
	code := 0
	for range digits {
		if digitValue(l.peek(0)) >= 16 {
			l.fail(start, `Illegal \u or \U sequence`, fmt.Sprintf("this escape needs %d hexadecimal digits", digits),
				`♔ is \u2654; for a backslash, write \\`)
			return '?'
		}
		code = code*16 + digitValue(l.next())
	}
	return l.checkCode(start, code)
}

func (l *lexer) checkCode(start Pos, code int) rune {
	if code > utf8.MaxRune || !utf8.ValidRune(rune(code)) {
		l.fail(start, "Illegal character code", "no character has this code", "")
		return '?'
	}
	return rune(code)
}
