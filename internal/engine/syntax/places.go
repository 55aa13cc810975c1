package syntax

import (
	"iter"
	"slices"
	"strings"

	"chessprolog/internal/engine/term"
)

// This file gives tools that point into a text more places than a load needs.

// PlaceItems makes the layouts of a TextSource reach into lists, whose cells then have Args as any compound does.
func PlaceItems(src Source) { src.(*textSource).placesItems = true }

func placesItems(src Source) bool {
	s, ok := src.(*textSource)
	return ok && s.placesItems
}

// listLayout has the places of the items of a list, and of what follows its bar.
type listLayout struct {
	items []*Layout
	rest  *Layout
}

// link returns the Args of the first cell, or nil if no item is placed. end is the place of the closing bracket.
func (l listLayout) link(end Pos) []*Layout {
	if len(l.items) == 0 {
		return nil
	}
	cell := l.rest
	if cell == nil {
		cell = &Layout{Pos: end}
	}
	cells, links := make([]Layout, len(l.items)), make([][2]*Layout, len(l.items))
	for i, item := range slices.Backward(l.items) {
		links[i] = [2]*Layout{item, cell}
		cells[i] = Layout{Pos: item.Pos, Args: links[i][:]}
		cell = &cells[i]
	}
	return cell.Args
}

// Token is a token or a comment.
type Token struct {
	Kind       TokenKind
	Start, End Pos
	// Text is the name of an atom, without its quotes. Of anything else, it is what is written.
	Text string
}

// TokenKind says what a Token is.
type TokenKind uint8

// The kinds of Token.
const (
	AtomToken TokenKind = iota
	VariableToken
	LiteralToken // a number or a string
	PunctuationToken
	StopToken
	CommentToken
)

// Tokens splits a text as the reader does. It needs no operators, and goes on after any fault.
func Tokens(source string) []Token {
	if rest, ok := strings.CutPrefix(source, "#"); ok { // the loader skips such a first line
		source = "%" + rest
	}
	return slices.Collect(TokensFrom(source, Pos{1, 1}))
}

// TokensFrom is Tokens for the rest of a text, which starts at that place. It reads no further than it is asked to.
func TokensFrom(rest string, at Pos) iter.Seq[Token] {
	return func(yield func(Token) bool) {
		var l lexer
		l.start(TextSource(rest))
		l.pos = at
		for {
			for IsLayout(l.peek(0)) {
				l.next()
			}
			if l.peek(0) == eof {
				return
			}
			start, from := l.pos, l.bytes
			kind, name := l.scanAny()
			text := rest[min(from, len(rest)):min(l.bytes, len(rest))]
			if kind == AtomToken && strings.HasPrefix(text, "'") {
				text = name.String()
			}
			if !yield(Token{kind, start, l.pos, text}) {
				return
			}
		}
	}
}

// scanAny passes over a token or a comment. name is that of an atom.
func (l *lexer) scanAny() (kind TokenKind, name term.Atom) {
	switch {
	case l.peek(0) == '%':
		l.skipLine()
		return CommentToken, name
	case l.peek(0) == '/' && l.peek(1) == '*':
		l.skipComment()
		return CommentToken, name
	}
	var t token
	l.scanToken(&t)
	switch t.kind {
	case nameToken, quotedToken:
		return AtomToken, t.name
	case variableToken:
		return VariableToken, name
	case punctToken:
		return PunctuationToken, name
	case stopToken:
		return StopToken, name
	}
	return LiteralToken, name
}
