package pgn

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"chessprolog/builtins/board"
	"chessprolog/builtins/internal/chess"
	"chessprolog/internal/text"
)

// roster holds the tags that every exported game starts with, and their values if nothing is known.
var roster = [...]Tag{
	{"Event", "?"}, {"Site", "?"}, {"Date", "????.??.??"}, {"Round", "?"},
	{"White", "?"}, {"Black", "?"}, {"Result", "*"},
}

// maxWidth is the longest line that the standard allows. Only a longer word goes past it.
const maxWidth = 79

// Export returns a game in PGN's export format, with a blank line after it.
func Export(tags []Tag, main *Line) []byte {
	w := writer{text: make([]byte, 0, 1024)}
	tags = withSetUp(slices.Clone(tags), &main.Start)
	result := "*"
	for _, tag := range roster {
		if i := indexOf(tags, tag.Name); i >= 0 {
			tag.Value = tags[i].Value
			tags = slices.Delete(tags, i, i+1)
		}
		if tag.Name == "Result" {
			tag.Value = cmp.Or(resultOf(tag.Value), tag.Value)
			result = cmp.Or(resultOf(tag.Value), result)
		}
		w.tag(tag)
	}
	for _, tag := range tags {
		w.tag(tag)
	}
	w.newLine()
	w.line(main)
	w.put(result)
	return append(w.text, "\n\n"...)
}

func indexOf(tags []Tag, name string) int {
	return slices.IndexFunc(tags, func(t Tag) bool { return t.Is(name) })
}

// withSetUp makes the tags say where the game starts, unless that goes without saying.
func withSetUp(tags []Tag, start *chess.Position) []Tag {
	fen := indexOf(tags, "FEN")
	if *start == chess.Initial() && (fen < 0 || tags[fen].Value == "") {
		return tags
	}
	if fen < 0 {
		fen, tags = len(tags), append(tags, Tag{})
	}
	for i := fen; i < len(tags); i++ {
		if i == fen || tags[i].Is("FEN") {
			tags[i] = Tag{"FEN", start.FEN()}
		}
	}
	if i := indexOf(tags, "SetUp"); i >= 0 {
		tags[i].Value = "1"
		return tags
	}
	return slices.Insert(tags, fen, Tag{"SetUp", "1"})
}

// writer fills lines with words.
type writer struct {
	text      []byte
	lineStart int
	wordStart int  // of the last word
	glue      bool // the next word follows without a space
}

func (w *writer) newLine() {
	w.text = append(w.text, '\n')
	w.lineStart = len(w.text)
}

func (w *writer) tag(tag Tag) {
	w.text = append(append(append(w.text, '['), text.Printable(tag.Name)...), ` "`...)
	for _, c := range []byte(text.Printable(tag.Value)) {
		if c == '"' || c == '\\' {
			w.text = append(w.text, '\\')
		}
		w.text = append(w.text, c)
	}
	w.text = append(w.text, `"]`...)
	w.newLine()
}

// startWord comes before the bytes of a word, and endWord after them.
func (w *writer) startWord() {
	if !w.glue {
		if len(w.text) > w.lineStart {
			w.text = append(w.text, ' ')
		}
		w.wordStart = len(w.text)
	}
	w.glue = false
}

func (w *writer) endWord() {
	if len(w.text)-w.lineStart > maxWidth && w.wordStart > w.lineStart {
		w.text[w.wordStart-1], w.lineStart = '\n', w.wordStart
	}
}

func (w *writer) put(word string) {
	w.startWord()
	w.text = append(w.text, word...)
	w.endWord()
}

// attach adds to the last word if that has room, as the brackets of deeply nested variations may not.
func (w *writer) attach(bracket string) {
	w.glue = len(w.text)-w.wordStart < maxWidth
	w.put(bracket)
}

func (w *writer) line(l *Line) {
	p := l.Start
	w.comments(l.Steps[0].Comments)
	interrupted := true
	for i := 1; i < len(l.Steps); i++ {
		step := &l.Steps[i]
		w.startWord()
		if p.Side == board.White {
			w.text = append(strconv.AppendInt(w.text, int64(p.Fullmove), 10), ". "...)
		} else if interrupted {
			w.text = append(strconv.AppendInt(w.text, int64(p.Fullmove), 10), "... "...)
		}
		w.text = p.AppendSAN(w.text, step.Move)
		w.endWord()
		p.Advance(step.Move)

		for _, nag := range step.NAGs {
			w.put("$" + strconv.Itoa(nag))
		}
		w.comments(step.Comments)
		for _, variation := range step.Variations {
			w.put("(")
			w.glue = true
			w.line(variation)
			w.attach(")")
		}
		interrupted = len(step.NAGs)+len(step.Comments)+len(step.Variations) > 0
	}
}

// wideBrace stands for a } inside a comment, and is read back as one. The standard
// has no escape for it, and many programs cannot read the comments that start with ;.
const wideBrace = "｝"

func (w *writer) comments(comments []string) {
	for _, comment := range comments {
		comment = strings.ReplaceAll(oneLine(comment), "}", wideBrace)
		if len(w.text)-w.lineStart+len(" {}")+len(comment) <= maxWidth { // it needs no break
			w.startWord()
			w.text = append(append(append(w.text, '{'), comment...), '}')
			continue
		}
		for text := "{" + comment + "}"; text != ""; {
			end := nextBreak(text)
			w.put(text[:end])
			text = text[min(end+1, len(text)):]
		}
	}
}

// nextBreak returns the first space of a comment at which a line may end, or
// the comment's length. Readers take a line that starts with % for an escape
// and one like [Event for a tag, and some look for [%clk 0:03:00] on one line.
func nextBreak(text string) int {
	for i := range len(text) - 1 {
		if text[i] != ' ' {
			continue
		}
		before, after := text[strings.LastIndexByte(text[:i], ' ')+1:i], text[i+1:]
		inCommand := strings.HasPrefix(strings.TrimPrefix(before, "{"), "[%")
		startsLikeTag := after[0] == '[' && !strings.HasPrefix(after, "[%")
		if !inCommand && after[0] != '%' && !startsLikeTag {
			return i
		}
	}
	return len(text)
}
