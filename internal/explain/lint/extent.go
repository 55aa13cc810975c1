package lint

import (
	"cmp"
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
	end, depth := layout.Pos, 0
	for t := range syntax.TokensFrom(f.from(layout.Pos), layout.Pos) {
		end = t.End
		if t.Kind == syntax.PunctuationToken && strings.Contains("([{", t.Text) {
			depth++
		} else if t.Kind == syntax.PunctuationToken && strings.Contains(")]}", t.Text) {
			depth = max(0, depth-1)
		}
		reached := cmp.Or(t.Start.Line-last.Pos.Line, t.Start.Column-last.Pos.Column) >= 0
		isComplete := depth == 0 || t.Kind == syntax.StopToken
		if reached && isComplete && !f.isSign(t) {
			break
		}
	}
	return end
}

// isSign reports whether t is the minus of a negative number.
func (f *file) isSign(t syntax.Token) bool {
	if t.Text != "-" {
		return false
	}
	next, _ := utf8.DecodeRuneInString(f.from(t.End))
	return '0' <= next && next <= '9'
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
	rest := f.text[f.lines[pos.Line-1]:]
	for column := 1; column < pos.Column && rest != "" && rest[0] != '\n'; column++ {
		_, size := utf8.DecodeRuneInString(rest)
		rest = rest[size:]
	}
	return rest
}
