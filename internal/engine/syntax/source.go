package syntax

import (
	"io"
	"strings"
	"unicode/utf8"

	"chessprolog/internal/text"
)

// Source is text to read from.
type Source interface {
	ReadRune() (r rune, size int, err error)
	// PeekRune returns what ReadRune will.
	PeekRune() (rune, error)
	// Position is that of the next character, counted from 1.
	Position() (line, column int)
}

// Pos is a place in a text. Both count from 1, and columns count characters.
type Pos struct{ Line, Column int }

func (p *Pos) advance(r rune) {
	if r == '\n' {
		p.Line, p.Column = p.Line+1, 1
	} else {
		p.Column++
	}
}

// TextSource returns a Source that reads a string.
func TextSource(whole string) Source { return LimitedText(whole, nil) }

// Limits can stop the reading of a huge clause, by panicking. The reader consults those of a Source that has them.
type Limits interface {
	Poll()
	Reserve(bytes int)
}

// LimitedText is TextSource for text of any size, such as a user's file.
func LimitedText(whole string, limits Limits) Source {
	return &textSource{whole: whole, rest: whole, pos: Pos{1, 1}, limits: limits}
}

type noLimits struct{}

func (noLimits) Poll()       {}
func (noLimits) Reserve(int) {}

// Limits returns those given to LimitedText, or nil.
func (s *textSource) Limits() Limits { return s.limits }

func limitsOf(src Source) Limits {
	if limited, ok := src.(interface{ Limits() Limits }); ok && limited.Limits() != nil {
		return limited.Limits()
	}
	return noLimits{}
}

type textSource struct {
	limits      Limits
	whole, rest string
	pos         Pos
	rewinds     int
	latin1      bool // each byte is a character
	placesItems bool // see PlaceItems
}

// maxRewinds keeps reading linear, since each may cost a pass over the rest of the text.
const maxRewinds = 20

// Rewind gives back to a TextSource the clauses that it has read after the one on that line.
// It takes a line that starts with a name or :- for the start of a clause.
func Rewind(src Source, line int) {
	s, ok := src.(*textSource)
	if !ok || s.rewinds == maxRewinds {
		return
	}
	s.rewinds++
	for end, n := len(s.whole)-len(s.rest), s.pos.Line; n > line; n-- {
		end = strings.LastIndexByte(s.whole[:end], '\n')
		rest := s.whole[end+1:]
		if first, _ := utf8.DecodeRuneInString(rest); StartsName(first) || strings.HasPrefix(rest, ":-") {
			s.rest, s.pos = rest, Pos{n, 1}
		}
	}
}

func (s *textSource) first() (r rune, size int) {
	if s.rest[0] < utf8.RuneSelf || s.latin1 {
		return rune(s.rest[0]), 1
	}
	return text.FirstRune(s.rest)
}

func (s *textSource) ReadRune() (rune, int, error) {
	if s.rest == "" {
		return 0, 0, io.EOF
	}
	r, size := s.first()
	s.rest = s.rest[size:]
	s.pos.advance(r)
	return r, size, nil
}

func (s *textSource) PeekRune() (rune, error) {
	if s.rest == "" {
		return 0, io.EOF
	}
	r, _ := s.first()
	return r, nil
}

func (s *textSource) Position() (line, column int) { return s.pos.Line, s.pos.Column }

// eof is the character after the last.
const eof rune = -1

// scanner adds lookahead to a Source. The furthest character that it has seen
// is only peeked at, so what follows a full stop stays in the Source.
type scanner struct {
	src          Source
	limits       Limits
	pos          Pos    // of the next character
	chars, bytes int    // scanned so far
	taken        []rune // read from src, and still to be scanned
	peeked       rune   // what follows taken, if known is set
	known        bool
	err          error // a failure of src other than its end
}

func (s *scanner) start(src Source) {
	*s = scanner{src: src, limits: limitsOf(src), taken: s.taken[:0]}
	s.pos.Line, s.pos.Column = src.Position()
}

// peek returns the character n places after the next one.
func (s *scanner) peek(n int) rune {
	for len(s.taken) < n {
		if s.frontier() == eof {
			return eof
		}
		s.taken = append(s.taken, s.take())
	}
	if n < len(s.taken) {
		return s.taken[n]
	}
	return s.frontier()
}

func (s *scanner) frontier() rune {
	if !s.known {
		r, err := s.src.PeekRune()
		if err != nil {
			r = eof
			if err != io.EOF {
				s.err = err
			}
		}
		s.peeked, s.known = r, true
	}
	return s.peeked
}

func (s *scanner) take() rune {
	r := s.frontier()
	if r != eof {
		_, _, s.err = s.src.ReadRune()
		s.known = s.err != nil
		s.peeked = eof
	}
	return r
}

func (s *scanner) next() rune {
	var r rune
	if len(s.taken) > 0 {
		r = s.taken[0]
		s.taken = append(s.taken[:0], s.taken[1:]...)
	} else {
		r = s.take()
		if r == eof {
			return eof
		}
	}
	s.pos.advance(r)
	s.chars++
	s.bytes += max(utf8.RuneLen(r), 1) // a stray is one byte
	return r
}

// accept skips wanted, which is ASCII, if it comes next.
func (s *scanner) accept(wanted string) bool {
	for i, r := range wanted {
		if s.peek(i) != r {
			return false
		}
	}
	for range wanted {
		s.next()
	}
	return true
}
