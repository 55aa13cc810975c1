package lint

import (
	"strings"
	"unicode/utf8"

	"chessprolog/internal/engine/syntax"
)

// end returns the place just past the term with that layout. A layout records only where terms start,
// so end scans to the last token that it knows of, and on until every bracket is closed.
func (f *file) end(layout *syntax.Layout) syntax.Pos {
	last := layout
	for len(last.Args) > 0 {
		last = last.Args[len(last.Args)-1]
	}
	s := cursor{f.from(layout.Pos), layout.Pos}
	for depth := 0; s.rest != ""; {
		reached := s.pos.Line > last.Pos.Line || (s.pos.Line == last.Pos.Line && s.pos.Column >= last.Pos.Column)
		first := s.token()
		switch {
		case strings.ContainsRune("([{", first):
			depth++
		case strings.ContainsRune(")]}", first):
			depth = max(0, depth-1)
		case first == '.' && reached && s.atLayout():
			return s.pos
		case first == '-' && s.rest != "" && isDigit(rune(s.rest[0])):
			continue
		}
		if reached && depth == 0 {
			break
		}
	}
	return s.pos
}

// from returns the text from a place on.
func (f *file) from(pos syntax.Pos) string {
	if f.lines == nil {
		f.lines = []int{0}
		for i := range len(f.text) {
			if f.text[i] == '\n' {
				f.lines = append(f.lines, i+1)
			}
		}
	}
	if pos.Line < 1 || pos.Line > len(f.lines) {
		return ""
	}
	s := cursor{f.text[f.lines[pos.Line-1]:], syntax.Pos{Line: pos.Line, Column: 1}}
	s.skip(func(r rune) bool { return r != '\n' && s.pos.Column < pos.Column })
	return s.rest
}

type cursor struct {
	rest string
	pos  syntax.Pos
}

func (s *cursor) next() rune {
	r, size := utf8.DecodeRuneInString(s.rest)
	s.rest = s.rest[size:]
	if r == '\n' {
		s.pos = syntax.Pos{Line: s.pos.Line + 1, Column: 1}
	} else if size > 0 {
		s.pos.Column++
	}
	return r
}

func (s *cursor) skip(while func(rune) bool) {
	for r, size := utf8.DecodeRuneInString(s.rest); size > 0 && while(r); r, size = utf8.DecodeRuneInString(s.rest) {
		s.next()
	}
}

func (s *cursor) atLayout() bool { return s.rest == "" || syntax.IsLayout(rune(s.rest[0])) }

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

// token passes a token, a comment or a blank, and returns its first character. An open quote ends with its line.
func (s *cursor) token() rune {
	first := s.next()
	switch {
	case first == '%':
		s.skip(func(r rune) bool { return r != '\n' })
	case first == '/' && strings.HasPrefix(s.rest, "*"):
		s.skip(func(rune) bool { return !strings.HasPrefix(s.rest, "*/") })
	case first == '0' && strings.HasPrefix(s.rest, "'"):
		s.next()
		r := s.next()
		if r == '\\' || (r == '\'' && strings.HasPrefix(s.rest, "'")) {
			s.next()
		}
	case strings.ContainsRune("'\"`", first):
		for s.rest != "" && s.rest[0] != '\n' && s.rest[0] != '\r' {
			r := s.next()
			if r == '\\' || (r == first && strings.HasPrefix(s.rest, string(first))) {
				s.next()
			} else if r == first {
				break
			}
		}
	case syntax.IsAlphanumeric(first):
		s.skip(func(r rune) bool {
			if r == '.' && isDigit(first) { // a decimal point, if a digit follows
				return len(s.rest) > 1 && isDigit(rune(s.rest[1]))
			}
			return syntax.IsAlphanumeric(r)
		})
	case syntax.IsSymbol(first):
		s.skip(syntax.IsSymbol)
	}
	return first
}
