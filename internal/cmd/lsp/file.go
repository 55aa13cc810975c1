package lsp

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode/utf16"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/text"
)

// file is one version of a text. An edit makes a new one, so what is worked out from it stays true.
type file struct {
	key       fileKey
	path, uri string
	text      string // as the loader reads it: with no byte-order mark, and with \n at the end of each line
	hasCRLF   bool
	indent    int // the UTF-16 units that the editor has before the text: 1 if it shows a byte-order mark

	// These are made on first use.
	lines []string
	all   []syntax.Token
	code  []syntax.Token // without the comments
	stops []int          // the indexes in code of the full stops, and of one before and one after the text
}

func newFile(path, uri, content string) *file {
	return &file{
		key: keyOf(path), path: path, uri: uri,
		text: text.Decode([]byte(content)), hasCRLF: strings.Contains(content, "\r\n"),
	}
}

// place names a line in a message.
func (f *file) place(at syntax.Pos) string { return fmt.Sprintf("%s:%d", path.Base(f.path), at.Line) }

func (f *file) line(n int) string {
	if f.lines == nil {
		f.lines = strings.Split(f.text, "\n")
	}
	if n < 1 || n > len(f.lines) {
		return ""
	}
	return f.lines[n-1]
}

// position converts a place of the reader's, which counts characters from 1, to the editor's,
// which counts UTF-16 units from 0.
func (f *file) position(at syntax.Pos) protocol.Position {
	units, column := 0, 1
	if at.Line == 1 {
		units = f.indent
	}
	for _, r := range f.line(at.Line) {
		if column >= at.Column {
			break
		}
		units += utf16.RuneLen(r)
		column++
	}
	return protocol.Position{Line: uint32(max(at.Line-1, 0)), Character: uint32(units)}
}

// pos is the reverse of position. A place past the end of a line stands for its end.
func (f *file) pos(at protocol.Position) syntax.Pos {
	pos, units := syntax.Pos{Line: int(at.Line) + 1, Column: 1}, int64(at.Character)
	if pos.Line == 1 {
		units -= int64(f.indent)
	}
	for _, r := range f.line(pos.Line) {
		if units <= 0 {
			break
		}
		units -= int64(utf16.RuneLen(r))
		pos.Column++
	}
	return pos
}

func (f *file) rangeOf(from, to syntax.Pos) protocol.Range {
	return protocol.Range{Start: f.position(from), End: f.position(to)}
}

func compare(a, b syntax.Pos) int { return cmp.Or(a.Line-b.Line, a.Column-b.Column) }

// tokens lists the tokens of the text, without its comments.
func (f *file) tokens() []syntax.Token {
	if f.all == nil {
		f.all = syntax.Tokens(f.text)
		f.code = slices.DeleteFunc(slices.Clone(f.all), isComment)
		f.stops = []int{-1}
		for i, t := range f.code {
			if t.Kind == syntax.StopToken {
				f.stops = append(f.stops, i)
			}
		}
		f.stops = append(f.stops, len(f.code))
	}
	return f.code
}

func (f *file) tokensAndComments() []syntax.Token {
	f.tokens()
	return f.all
}

func isComment(t syntax.Token) bool { return t.Kind == syntax.CommentToken }

// search returns the index of the first token that starts at or after a place.
func search(tokens []syntax.Token, at syntax.Pos) int {
	i, _ := slices.BinarySearchFunc(tokens, at, func(t syntax.Token, at syntax.Pos) int { return compare(t.Start, at) })
	return i
}

// word is a token of a file, with the means to look at its neighbours.
type word struct {
	file  *file
	index int
}

// wordFrom returns the first word that starts at or after a place.
func (f *file) wordFrom(at syntax.Pos) word { return word{f, search(f.tokens(), at)} }

// nameAt returns the atom or the variable that a cursor is on, or else the one that it is just after.
func (f *file) nameAt(at syntax.Pos) (w word, ok bool) {
	next := f.wordFrom(at)
	for _, w := range []word{next, next.plus(-1)} {
		t := w.token()
		isName := t.Kind == syntax.AtomToken || t.Kind == syntax.VariableToken
		if isName && compare(t.Start, at) <= 0 && compare(at, t.End) <= 0 {
			return w, true
		}
	}
	return word{}, false
}

func (w word) plus(n int) word { return word{w.file, w.index + n} }

// token gives a full stop for a word beyond either end of the file, which ends any search.
func (w word) token() syntax.Token {
	tokens := w.file.tokens()
	if w.index < 0 || w.index >= len(tokens) {
		return syntax.Token{Kind: syntax.StopToken}
	}
	return tokens[w.index]
}

func (w word) is(kind syntax.TokenKind, text string) bool {
	t := w.token()
	return t.Kind == kind && t.Text == text
}

func (w word) isStop() bool { return w.token().Kind == syntax.StopToken }

func (w word) place() string { return w.file.place(w.token().Start) }

func (w word) extent() protocol.Range { return w.file.rangeOf(w.token().Start, w.token().End) }

func (w word) location() protocol.Location {
	return protocol.Location{URI: w.file.uri, Range: w.extent()}
}

// clause returns the first word of the clause around w, and its full stop.
func (w word) clause() (first, stop word) {
	stops := w.file.stops
	next, _ := slices.BinarySearch(stops, max(w.index, 0))
	return word{w.file, stops[next-1] + 1}, word{w.file, stops[next]}
}

func (w word) startsDirective() bool {
	return w.is(syntax.AtomToken, ":-") || w.is(syntax.AtomToken, "?-")
}

// hasArguments reports whether a bracket follows w at once.
func (w word) hasArguments() bool {
	next := w.plus(1)
	return next.is(syntax.PunctuationToken, "(") && next.token().Start == w.token().End
}

// sameVariable lists the places of the variable w in its clause.
func (w word) sameVariable() (places []word) {
	name := w.token().Text
	if name == "_" {
		return []word{w}
	}
	return w.variables(name)
}

// variables lists the places of a variable in the clause around w.
func (w word) variables(name string) (places []word) {
	for each, stop := w.clause(); each != stop; each.index++ {
		if each.is(syntax.VariableToken, name) {
			places = append(places, each)
		}
	}
	return places
}

// atoms lists the places of an atom.
func (f *file) atoms(name string) (places []word) {
	for i, t := range f.tokens() {
		if t.Kind == syntax.AtomToken && t.Text == name {
			places = append(places, word{f, i})
		}
	}
	return places
}
