package pgn

import (
	"fmt"
	"strings"
	"unicode"
)

// readTag reads a tag. If mail or an editor has broken it over lines, it joins them.
func (l *lexer) readTag(t *token) {
	const mostLines = 10
	text := l.restOfLine()
	first := text
	for range mostLines {
		name, value, length := splitTag(text)
		if length > 0 {
			t.kind, t.name, t.text = tagPair, strings.Clone(name), strings.Clone(value)
			l.skipTag(t, length)
			return
		}
		longer := l.withNextLine(text)
		if added := strings.TrimSpace(longer[len(text):]); added == "" || added[0] == '[' {
			break
		}
		text = longer
	}
	t.kind, t.text = badTag, `expected a tag such as [Event "Name"], found `+excerpt(decoded(first))
	t.unquoted = unquotedTag(first)
	l.skipLine()
}

// unquotedTag reads a line such as [Round 3], or returns nil.
func unquotedTag(line string) *Tag {
	inside, closed := strings.CutSuffix(strings.TrimSpace(decoded(strings.Clone(line[1:]))), "]")
	name, value, hasValue := strings.Cut(strings.TrimSpace(inside), " ")
	isPair := closed && hasValue && isTagName(name)
	if !isPair || strings.ContainsAny(value, `"“”„[]`) {
		return nil
	}
	return &Tag{name, strings.TrimSpace(value)}
}

// withNextLine returns text, which is unread and ends with a line, and the line after it.
func (l *lexer) withNextLine(text string) string {
	end := len(text) + 1
	if strings.HasPrefix(l.ahead(end + 1)[len(text):], "\r\n") {
		end++
	}
	return l.upToLineEnd(end)
}

func (l *lexer) skipTag(t *token, length int) {
	text := l.window[:length]
	t.joined = lineEnd(text) >= 0
	if !t.joined {
		l.skip(length)
		return
	}
	t.text = oneLine(t.text)
	for _, c := range []byte(strings.ReplaceAll(text, "\r\n", "\n")) {
		if isLineEnd(c) {
			l.read()
		} else {
			l.skip(1)
		}
	}
}

// splitTag reads the tag that starts a text. Its length is 0 if there is none.
func splitTag(text string) (name, value string, length int) {
	name, value, length = splitStraightTag(text)
	if length > 0 {
		return name, value, length
	}
	return splitCurlyTag(text)
}

func splitStraightTag(text string) (name, value string, length int) {
	head, rest, ok := strings.Cut(text, `"`)
	if !ok {
		return "", "", 0
	}
	name = decoded(strings.TrimSpace(head[1:]))
	if !isTagName(name) {
		return "", "", 0
	}
	var unescaped []byte // of what is before from
	from := 0
	for i := 0; i < len(rest); i++ {
		switch after := rest[i+1:]; {
		// Many programs do not escape quotes, so only one before ] ends the value.
		case rest[i] == '"' && throughBracket(after) > 0:
			return name, decoded(string(unescaped) + rest[from:i]), len(text) - len(after) + throughBracket(after)
		// Nor do they escape backslashes, as in [Site "C:\"].
		case rest[i] == '\\' && isEscaped(after):
			unescaped = append(unescaped, rest[from:i]...)
			i++
			from = i
		}
	}
	return "", "", 0
}

// isEscaped reports whether a backslash escapes the start of the text after it. The last quote has to close the value,
// so it is never escaped.
func isEscaped(after string) bool {
	if strings.HasPrefix(after, `"`) {
		return strings.Contains(after[1:], `"`)
	}
	return strings.HasPrefix(after, `\`)
}

// splitCurlyTag reads a tag whose quotes, or one of them, a word processor has curled.
func splitCurlyTag(text string) (name, value string, length int) {
	start := 0
	for i := 1; i < len(text); i++ {
		switch n := quoteLength(text[i:]); {
		case n == 0:
		case start == 0:
			name = decoded(strings.TrimSpace(text[1:i]))
			if !isTagName(name) {
				return "", "", 0
			}
			start = i + n
			i += n - 1
		case throughBracket(text[i+n:]) > 0:
			return name, decoded(text[start:i]), i + n + throughBracket(text[i+n:])
		}
	}
	return "", "", 0
}

// quoteLength returns the length of the double quote that starts text, in UTF-8 or Windows-1252, or 0.
func quoteLength(text string) int {
	for _, quote := range [...]string{`"`, "“", "”", "„", "\x93", "\x94", "\x84"} {
		if strings.HasPrefix(text, quote) {
			return len(quote)
		}
	}
	return 0
}

// throughBracket returns the length of the white space and the ] that start text, or 0.
func throughBracket(text string) int {
	rest := strings.TrimLeft(text, " \t\r\n")
	if !strings.HasPrefix(rest, "]") {
		return 0
	}
	return len(text) - len(rest) + 1
}

func isTagName(name string) bool {
	return name != "" && !strings.ContainsFunc(name, func(r rune) bool {
		switch r {
		case '[', ']', '%', '"', '“', '„':
			return true
		}
		return r <= ' ' || unicode.IsControl(r)
	})
}

const (
	// maxTags bounds the search for a repeated tag.
	maxTags = 1000
	// MaxTagBytes is more than the tags of any game that has been read can hold, though UTF-8 may triple a byte.
	MaxTagBytes = 4 * maxTags * maxLine
	// maxNewTag leaves room for every character to be escaped.
	maxNewTag = maxLine/2 - 100
)

// CheckTag says why a game that already has the tags before could not be read back with this one.
func CheckTag(before []Tag, tag Tag) error {
	switch {
	case len(tag.Name)+len(tag.Value) > maxNewTag:
		return fmt.Errorf("a tag holds at most %d bytes", maxNewTag)
	case !isTagName(tag.Name) || strings.ContainsFunc(tag.Name, unicode.IsSpace):
		return fmt.Errorf("the name of a tag is one word, without brackets, quotes or %%")
	case len(before) >= maxTags-len(roster)-len([]string{"SetUp", "FEN"}):
		return fmt.Errorf("a game has fewer than %d tags", maxTags)
	case tag.Is("Variant") && !isStandard(tag.Value):
		return fmt.Errorf("that variant is not played by the rules of standard chess")
	}
	for _, other := range before {
		if other.Is(tag.Name) {
			return fmt.Errorf("the game already has a tag %s", other.Name)
		}
	}
	return nil
}

// isStandard reports whether the value of a Variant tag names a game with the usual rules.
func isStandard(variant string) bool {
	switch strings.ToLower(strings.Join(strings.Fields(variant), "")) {
	case "", "?", "-", "standard", "standardchess", "chess", "normal", "orthodox", "classical", "classic",
		"fromposition", "thematic", "odds", "oddschess":
		return true
	}
	return false
}
