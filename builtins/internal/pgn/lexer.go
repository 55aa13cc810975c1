package pgn

import (
	"bytes"
	"strings"

	"chessprolog/builtins/internal/textfile"
)

type tokenKind uint8

const (
	endOfFile      tokenKind = iota
	tagPair                  // [name "text"]
	word                     // a move, a move number, a result or an annotation
	openVariation            // (
	closeVariation           // )
	badTag                   // text says what is wrong
	badComment               // text says what is wrong
)

type token struct {
	kind       tokenKind
	name, text string
	at         Place
	breaks     int // line ends since the last token or comment: 2 is a blank line
}

// These bounds keep memory flat whatever a file holds.
const (
	maxWord = 64
	maxTag  = 4000 // within the buffer of a bufio.Reader, so that a tag can be peeked at
)

// lexer splits PGN into tokens, and drops its comments.
type lexer struct {
	scanner
	breaks int
	nested Place // the last { inside a comment, which may be the sign of a lost }
	word   []byte
}

func (l *lexer) next() token {
	for {
		t := token{at: l.at, breaks: l.breaks}
		switch c := l.peek(); {
		case c == 0:
			return t
		case c == '\n' || c == '\r':
			l.read()
			l.breaks++
			continue
		case isSpace(c):
			l.skip(1)
			continue
		case c >= 0x80 && l.skipWideSpace():
			continue
		case c == ';', c == '%' && l.breaks > 0:
			l.skipLine()
			l.breaks = 0
			continue
		case c == '{':
			if l.breaks = 0; l.skipComment() {
				continue
			}
			t.kind, t.text = badComment, "the comment that { opens is never closed"
			return t
		case c == '}':
			l.read()
			t.kind, t.text = badComment, "} closes no comment"
		case c == '(':
			l.read()
			t.kind = openVariation
		case c == ')':
			l.read()
			t.kind = closeVariation
		case c == '[':
			l.readTag(&t)
		default:
			t.kind, t.text = word, l.readWord()
		}
		l.breaks = 0
		return t
	}
}

// isSpace counts in the control characters, such as the Ctrl-Z that ends DOS files.
func isSpace(c byte) bool { return c <= ' ' }

// skipWideSpace skips a no-break space, as pasted from a web page, or a
// byte-order mark, which joining files leaves in the middle.
func (l *lexer) skipWideSpace() bool {
	for _, space := range [...]string{textfile.ByteOrderMark, "\u00A0", "\xA0"} {
		if bytes.HasPrefix(l.ahead(len(space)), []byte(space)) {
			if l.skip(len(space)); space == textfile.ByteOrderMark {
				l.at.Column-- // editors do not show it
			}
			return true
		}
	}
	return false
}

// skipComment reports whether the comment is closed. It gives up where another
// game starts, or a lost brace would swallow games without a word.
func (l *lexer) skipComment() bool {
	l.read()
	for blank, previous := false, byte('{'); ; {
		c := l.read()
		switch c {
		case '{':
			l.nested = Place{l.at.Line, l.at.Column - 1}
		case 0:
			return false
		case '}':
			return true
		case '\n':
			blank = previous == '\n'
			if l.peek() == '[' && l.startsGame(blank) {
				return false
			}
		}
		if c == '\n' || !isSpace(c) {
			previous = c
		}
	}
}

// startsGame reports whether the line ahead, inside a comment, is the first tag
// of a game, and not a tag that the comment quotes.
func (l *lexer) startsGame(afterBlankLine bool) bool {
	line := l.restOfLine()
	name, _, length := splitTag(line)
	return length > 0 && (afterBlankLine || name == "Event") && !bytes.ContainsRune(line[length:], '}')
}

// readWord reads up to a delimiter. A move number's dots end a word too, as in 1.e4.
func (l *lexer) readWord() string {
	l.word = append(l.word[:0], l.read())
	number := isDigit(l.word[0]) || l.word[0] == '.'
	for c := l.peek(); !endsWord(c); c = l.peek() {
		dotted := number && l.word[len(l.word)-1] == '.'
		if dotted && c != '.' || c >= 0x80 && l.skipWideSpace() {
			break
		}
		number = number && (isDigit(c) || c == '.')
		if l.skip(1); len(l.word) < maxWord {
			l.word = append(l.word, c)
		}
	}
	return textfile.String(l.word)
}

func endsWord(c byte) bool {
	switch c {
	case '{', '}', '(', ')', '[', ';', '$', '*':
		return true
	}
	return isSpace(c)
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func (l *lexer) readTag(t *token) {
	line := l.restOfLine()
	var length int
	if t.name, t.text, length = splitTag(line); length > 0 {
		t.kind = tagPair
		l.skip(length)
		return
	}
	t.kind, t.text = badTag, `expected a tag such as [Event "Name"], found `+abridge(textfile.String(line))
	l.skipLine()
}

func abridge(text string) string {
	if runes := []rune(text); len(runes) > maxWord {
		return string(runes[:maxWord]) + "..."
	}
	return text
}

// splitTag reads the tag that starts a line. Its length is 0 if there is none.
func splitTag(line []byte) (name, value string, length int) {
	head, rest, ok := bytes.Cut(line, []byte(`"`))
	if !ok {
		return "", "", 0
	}
	name = textfile.String(bytes.TrimSpace(head[1:]))
	if name == "" || strings.ContainsAny(name, " \t[]%") {
		return "", "", 0
	}
	text := make([]byte, 0, 64)
	for i := 0; i < len(rest); i++ {
		switch after := rest[i+1:]; {
		// Many programs do not escape quotes, so only one before ] ends the value.
		case rest[i] == '"' && startsWithBracket(after):
			return name, textfile.String(text), len(line) - len(after) + bytes.IndexByte(after, ']') + 1
		// Nor do they escape backslashes, as in [Site "C:\"].
		case rest[i] == '\\' && len(after) > 0 && (after[0] == '\\' || after[0] == '"' && bytes.IndexByte(after[1:], '"') >= 0):
			i++
		}
		text = append(text, rest[i])
	}
	return "", "", 0
}

func startsWithBracket(text []byte) bool {
	return bytes.HasPrefix(bytes.TrimLeft(text, " \t"), []byte("]"))
}
