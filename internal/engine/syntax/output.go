package syntax

import (
	"io"
	"unicode/utf8"

	"chessprolog/internal/engine/term"
)

// output joins tokens, with a space only where two would read as something else.
type output struct {
	out      io.Writer // if nil, buffer keeps everything
	buffer   []byte
	err      error
	last     rune      // the end of the last token, or 0 if anything may follow
	prefix   term.Atom // the prefix operator just written, or 0
	afterKey bool      // the colon of a dict's key has just been written
}

// token writes text, and reports whether it needed a space before it.
func (o *output) token(text string) (spaced bool) {
	if text == "" {
		return false
	}
	spaced = o.wouldFuse(firstRune(text))
	if spaced {
		o.buffer = append(o.buffer, ' ')
	}
	o.text(text)
	return spaced
}

// text writes text with no space before it.
func (o *output) text(text string) {
	if text != "" {
		o.punct(text)
		o.last, _ = utf8.DecodeLastRuneInString(text)
	}
}

// punct writes text that needs no space on either side.
func (o *output) punct(text string) {
	o.buffer = append(o.buffer, text...)
	o.last, o.prefix, o.afterKey = 0, 0, false
	if o.out != nil && len(o.buffer) >= 4096 {
		o.flush()
	}
}

func (o *output) wouldFuse(next rune) bool {
	switch {
	case o.last == 0:
		return false
	case o.prefix != 0 && (next == '(' || next == '{'), o.prefix == term.Minus && isDigit(next):
		return true
	case o.afterKey && next == '(':
		return true
	case next == '\'':
		return o.last == next || isDigit(o.last)
	case next == '"':
		return o.last == next
	}
	if IsAlphanumeric(o.last) && IsAlphanumeric(next) {
		return true
	}
	return IsSymbol(o.last) && IsSymbol(next)
}

func (o *output) flush() error {
	if o.err == nil && len(o.buffer) > 0 {
		_, o.err = o.out.Write(o.buffer)
	}
	o.buffer = o.buffer[:0]
	return o.err
}
