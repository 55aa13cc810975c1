package syntax

import (
	"fmt"
	"unicode/utf8"

	"chessprolog/internal/engine/term"
	"chessprolog/internal/text"
)

type tokenKind uint8

const (
	nameToken     tokenKind = iota // an unquoted atom
	quotedToken                    // 'an atom'
	variableToken                  // X
	numberToken                    // without its sign
	stringToken                    // "text" or `text`
	punctToken                     // one of ( ) [ ] { } , |
	stopToken                      // the full stop
	endToken                       // the end of the input
)

type token struct {
	kind       tokenKind
	spaced     bool      // layout or a comment comes before it
	mark       rune      // the punctuation, or the kind of quote
	name       term.Atom // of an atom or of punctuation
	text       string    // of a variable or a string
	number     term.Term
	start, end Pos
}

func (t *token) is(mark rune) bool { return t.kind == punctToken && t.mark == mark }

func (t *token) isAtom() bool { return t.kind == nameToken || t.kind == quotedToken }

func (t *token) isName(name string) bool { return t.kind == nameToken && t.name.String() == name }

func (t *token) isLast() bool { return t.kind == stopToken || t.kind == endToken }

func (t *token) opens() bool { return t.is('(') || t.is('[') || t.is('{') }

func (t *token) closes() bool { return t.is(')') || t.is(']') || t.is('}') }

// lexer splits one clause into tokens. It goes on to the full stop after a
// fault, so that the next clause can be read.
type lexer struct {
	scanner
	tokens []token
	text   []byte // of the token being scanned
	fault  *Error // the first one
	first  Offset // of the first token
}

func (l *lexer) fail(pos Pos, kind, message, hint string) {
	if l.fault == nil {
		l.fault = &Error{Pos: pos, Kind: kind, Message: message, Hint: hint}
	}
}

func (l *lexer) startClause() {
	l.tokens, l.fault = l.tokens[:0], nil
	if l.pos == (Pos{1, 1}) && l.peek(0) == '#' && l.peek(1) == '!' {
		l.skipLine()
	}
}

// scanTokens adds to tokens until there are that many, or the last is a stopToken or an endToken, which it reports.
func (l *lexer) scanTokens(most int) (ended bool) {
	const tokenBytes = 100 // with the room that append adds
	for !ended && len(l.tokens) < most {
		spaced := l.skipLayout()
		if len(l.tokens) == 0 {
			l.first = Offset{l.pos, l.chars, l.bytes}
		}
		l.limits.Poll()
		if len(l.tokens) == cap(l.tokens) {
			l.limits.Reserve(tokenBytes * len(l.tokens))
		}
		l.tokens = append(l.tokens, token{spaced: spaced, start: l.pos})
		t := &l.tokens[len(l.tokens)-1]
		l.scanToken(t)
		t.end, ended = l.pos, t.isLast()
	}
	return ended
}

// skipClause passes over the rest of the clause, and keeps only its last token.
func (l *lexer) skipClause() {
	for kept := len(l.tokens); !l.scanTokens(kept + 1); {
		l.tokens = l.tokens[:kept]
	}
}

func (l *lexer) scanToken(t *token) {
	l.text = l.text[:0]
	switch r := l.peek(0); {
	case r == eof:
		t.kind = endToken
	case StartsName(r):
		t.name = l.scanName(IsAlphanumeric)
	case r == '{' && l.peek(1) == '|' && StartsName(l.peek(2)):
		t.name = term.Curly
		l.skipQuasiQuotation()
	case r == '(', r == ')', r == ',', r == '[', r == ']', r == '|', r == '{', r == '}':
		t.kind, t.mark, t.name = punctToken, r, term.Atom(l.next())
	case StartsVariable(r):
		l.scanWhile(IsAlphanumeric)
		t.kind, t.text = variableToken, string(l.text)
	case isDigit(r):
		t.kind, t.number = numberToken, l.scanNumber()
	case r == '\'':
		t.kind, t.mark, t.name = quotedToken, r, term.NewAtom(l.scanQuoted())
	case r == '"', r == '`':
		t.kind, t.mark, t.text = stringToken, r, l.scanQuoted()
	case r == '.' && endsClause(l.peek(1)):
		l.next()
		t.kind = stopToken
	case IsSymbol(r):
		t.name = l.scanName(IsSymbol)
	case isSolo(r):
		t.name = term.Atom(l.next())
	case text.Fault(r) != "":
		l.failForEncoding(l.pos, r)
		l.next()
		t.name = term.Nil // any name will do, as the clause is lost
	default:
		l.fail(l.pos, "illegal_character", fmt.Sprintf("the character %U cannot stand outside quotes", r),
			"it may be invisible, and come from pasted text: delete it, or type the line again")
		t.name = term.Atom(l.next())
	}
}

// nextLiteral is next for a character that stands for itself, as in quotes.
func (l *lexer) nextLiteral() rune {
	if r := l.peek(0); text.IsStray(r) {
		l.failForEncoding(l.pos, r)
	}
	return l.next()
}

func endsClause(r rune) bool { return r == eof || r == '%' || IsLayout(r) }

func (l *lexer) scanWhile(belongs func(rune) bool) {
	for belongs(l.peek(0)) {
		l.text = utf8.AppendRune(l.text, l.next())
	}
}

func (l *lexer) scanName(belongs func(rune) bool) term.Atom {
	l.scanWhile(belongs)
	return term.NewAtom(string(l.text))
}

// skipLayout skips white space and comments, and reports whether there were any.
func (l *lexer) skipLayout() bool {
	for skipped := false; ; skipped = true {
		switch r := l.peek(0); {
		case IsLayout(r):
			l.next()
		case r == '%':
			l.skipLine()
		case r == '/' && l.peek(1) == '*':
			l.skipComment()
		default:
			return skipped
		}
	}
}

func (l *lexer) skipLine() {
	for r := l.peek(0); r != '\n' && r != '\r' && r != eof; r = l.peek(0) {
		l.next()
	}
}

// skipComment skips a block comment. They nest, as in SWI-Prolog.
func (l *lexer) skipComment() {
	start := l.pos
	l.accept("/*")
	hint := "end it with */"
	for depth, last := 1, eof; depth > 0; {
		r := l.next()
		switch {
		case r == eof:
			l.fault = &Error{Pos: start, Kind: "end_of_file_in_block_comment", Incomplete: true,
				Message: "this comment is never closed", Hint: hint}
			return
		case last == '/' && r == '*':
			depth++
			hint = fmt.Sprintf("comments nest, so the /* on line %d needs a */ of its own", l.pos.Line)
		case last == '*' && r == '/':
			depth--
		}
		last = r
	}
}
