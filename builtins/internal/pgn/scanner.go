package pgn

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"unicode/utf8"
)

// ErrNotText is the error for a file with a zero byte in it.
var ErrNotText = errors.New("this is not a text file; if it is compressed, unpack it first")

// Place is a line and a column, both from 1.
type Place struct{ Line, Column int }

// scanner hands out the bytes of a file, and keeps its place in it.
type scanner struct {
	in     *bufio.Reader
	window []byte // the unread part of in's buffer, which saves a call for each byte
	filled int    // how long the window was before any of it was read
	at     Place
	err    error // what ends the input after the window: io.EOF at best
}

// ahead returns the unread bytes: at least n, unless the input ends first.
func (s *scanner) ahead(n int) []byte {
	if len(s.window) < n && s.err == nil {
		s.in.Discard(s.filled - len(s.window))
		_, s.err = s.in.Peek(n)
		s.window, _ = s.in.Peek(s.in.Buffered())
		s.filled = len(s.window)
		if zero := bytes.IndexByte(s.window, 0); zero >= 0 {
			s.window, s.err = s.window[:zero], ErrNotText
		}
	}
	return s.window
}

// failure returns the error that has cut the input short, once reading has come to it.
func (s *scanner) failure() error {
	if len(s.window) > 0 || s.err == io.EOF {
		return nil
	}
	return s.err
}

// peek returns the next byte, or 0 once the input has ended.
func (s *scanner) peek() byte {
	if len(s.window) == 0 && len(s.ahead(1)) == 0 {
		return 0
	}
	return s.window[0]
}

// skip passes over n bytes that have been looked at, and hold no line end.
func (s *scanner) skip(n int) {
	for _, c := range s.window[:n] {
		if utf8.RuneStart(c) {
			s.at.Column++
		}
	}
	s.window = s.window[n:]
}

// read is peek, and moves on. It returns every kind of line end as '\n'.
func (s *scanner) read() byte {
	c := s.peek()
	if c == 0 {
		return 0
	}
	if s.skip(1); c != '\r' && c != '\n' {
		return c
	}
	if c == '\r' && s.peek() == '\n' {
		s.skip(1)
	}
	s.at = Place{s.at.Line + 1, 1}
	return '\n'
}

// restOfLine returns the rest of the line, or at least maxTag bytes of it, and leaves it unread.
func (s *scanner) restOfLine() []byte {
	for n := 1; ; n = len(s.window) + 1 {
		text := s.ahead(n)
		for i, c := range text {
			if c == '\n' || c == '\r' {
				return text[:i]
			}
		}
		if len(text) < n || len(text) >= maxTag {
			return text
		}
	}
}

func (s *scanner) skipLine() {
	for c := s.peek(); c != 0 && c != '\n' && c != '\r'; c = s.peek() {
		s.skip(1)
	}
}
