package pgn

import (
	"bufio"
	"compress/gzip"
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"chessprolog/internal/text"
)

// ErrNotText is the error for a file with a zero byte in it.
var ErrNotText = errors.New("this is neither text nor gzip; if it is compressed in another way, unpack it first, " +
	"and if it is UTF-16 without a byte-order mark, " + text.SaveAsUTF8)

const byteOrderMark = string(text.ByteOrderMark)

// maxLine bounds a tag and a line of EPD. A line of moves may have any length.
const maxLine = 16_000

// scanner hands out the bytes of a file, and keeps its place in it.
type scanner struct {
	in     io.Reader
	buffer []byte
	// window is what has been fetched and not yet read. Words are cut from it
	// without copying, so one that outlives its game must be cloned.
	window string
	at     Place
	err    error // what ends the input after the window: io.EOF at best
}

func newScanner(r io.Reader) scanner {
	s := scanner{buffer: make([]byte, 32<<10), at: Place{1, 1}}
	r, s.err = unpacked(r)
	if s.err == nil {
		s.in = text.NewReader(r)
	}
	return s
}

// unpacked returns the content of r if it is gzipped, and otherwise r's own bytes.
func unpacked(r io.Reader) (io.Reader, error) {
	in := bufio.NewReader(r)
	head, err := in.Peek(2)
	switch {
	case err != nil && err != io.EOF:
		return nil, err
	case string(head) != "\x1F\x8B":
		return in, nil
	}
	return gzip.NewReader(in)
}

// decoded returns a word, a tag or a comment as text. PGN's standard encoding is Latin-1, and
// most sites now write UTF-8. A collection often joins both, so each piece is judged alone.
func decoded(piece string) string {
	if utf8.ValidString(piece) {
		return piece
	}
	latin1, _ := charmap.Windows1252.NewDecoder().String(piece) // it adds curly quotes to Latin-1, and never fails
	return latin1
}

// ahead returns the unread bytes: at least n, unless the input ends first.
func (s *scanner) ahead(n int) string {
	for len(s.window) < n && s.err == nil {
		var got int
		old := len(s.window)
		got, s.err = s.in.Read(s.buffer)
		s.window += string(s.buffer[:got])
		if zero := strings.IndexByte(s.window[old:], 0); zero >= 0 {
			s.window, s.err = s.window[:old+zero], ErrNotText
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
	columns := 0
	for _, c := range []byte(s.window[:n]) {
		if utf8.RuneStart(c) {
			columns++
		}
	}
	s.at.Column += columns
	s.window = s.window[n:]
}

// read is peek, and moves on. It returns every kind of line end as '\n'.
func (s *scanner) read() byte {
	c := s.peek()
	if c == 0 {
		return 0
	}
	s.skip(1)
	if c != '\r' && c != '\n' {
		return c
	}
	if c == '\r' && s.peek() == '\n' {
		s.skip(1)
	}
	s.at = Place{s.at.Line + 1, 1}
	return '\n'
}

// lineEnd returns where the first line of text ends, or -1.
func lineEnd(text string) int {
	end := strings.IndexByte(text, '\n')
	if end >= 0 {
		text = text[:end]
	}
	if cr := strings.IndexByte(text, '\r'); cr >= 0 {
		return cr
	}
	return end
}

// upToLineEnd returns the unread bytes up to the first line end after the first
// from of them, but at most maxLine, and leaves them unread.
func (s *scanner) upToLineEnd(from int) string {
	for {
		text := s.ahead(from + 1)
		text = text[:min(len(text), maxLine)]
		if len(text) <= from {
			return text
		}
		if end := lineEnd(text[from:]); end >= 0 {
			return text[:from+end]
		}
		from = len(text)
	}
}

func (s *scanner) restOfLine() string { return s.upToLineEnd(0) }

func (s *scanner) skipLine() {
	for line := s.restOfLine(); line != ""; line = s.restOfLine() {
		s.skip(len(line))
	}
}

// skipWideSpace skips a no-break space, as pasted from a web page, or a
// byte-order mark, which joining files leaves in the middle.
func (s *scanner) skipWideSpace() bool {
	for _, space := range [...]string{byteOrderMark, "\u00A0", "\xA0", "\u2009", "\u200B", "\u202F"} {
		if s.peek() == space[0] && strings.HasPrefix(s.ahead(len(space)), space) {
			s.skip(len(space))
			if space == byteOrderMark {
				s.at.Column-- // editors do not show it
			}
			return true
		}
	}
	return false
}
