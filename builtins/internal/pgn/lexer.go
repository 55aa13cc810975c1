package pgn

import (
	"strings"
	"unicode/utf8"

	"chessprolog/builtins/internal/chess"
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
	joined     bool // it is a tag that was broken over lines
	overflows  bool // its comments pass MaxNotes, and are cut short
	name, text string
	unquoted   *Tag  // what a badTag means among the tags, if it only lacks its quotes
	comments   Notes // those just before it
	at         Place
	breaks     int // line ends since the last token or comment: 2 is a blank line
}

// maxWord keeps memory flat whatever a file holds.
const maxWord = 64

// lexer splits PGN into tokens.
type lexer struct {
	scanner
	breaks    int
	nested    Place  // the last { inside a comment, which may be the sign of a lost }
	text      []byte // the word or comment being read, if it is not in one piece
	comments  []byte // for the next token
	overflows bool
}

func (l *lexer) next(t *token) {
	*t = token{}
	for l.scan(t) {
	}
	l.breaks = 0
	if len(l.comments) > 0 || l.overflows {
		l.giveComments(t)
	}
}

// scan reads a token, or else something between tokens, and then reports that there is more to do.
func (l *lexer) scan(t *token) (more bool) {
	for len(l.window) > 0 && l.window[0] == ' ' {
		l.window = l.window[1:]
		l.at.Column++
	}
	t.at, t.breaks = l.at, l.breaks
	switch c := l.peek(); c {
	case 0:
	case '\n', '\r':
		l.read()
		l.breaks++
		return true
	case ';', '{':
		l.breaks = 0
		return l.readComment(t)
	case '}':
		l.read()
		t.kind, t.text = badComment, "} closes no comment"
	case '(':
		l.read()
		t.kind = openVariation
	case ')':
		l.read()
		t.kind = closeVariation
	case '[':
		l.readTag(t)
	default:
		switch {
		case isSpace(c):
			l.skip(1)
		case c >= utf8.RuneSelf && l.skipWideSpace():
		case c == '%' && l.breaks > 0:
			l.skipLine()
			l.breaks = 0
		default:
			t.kind, t.text = word, l.readWord()
			return false
		}
		return true
	}
	return false
}

// isSpace counts in the control characters, such as the Ctrl-Z that ends DOS files.
func isSpace(c byte) bool { return c <= ' ' }

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// endsWord holds the delimiters other than white space.
var endsWord = [256]bool{'{': true, '}': true, '(': true, ')': true, '[': true, ';': true, '$': true, '*': true}

// isPlain reports whether c is in ASCII, and continues a word whatever comes before it.
func isPlain(c byte) bool {
	return ' ' < c && c < utf8.RuneSelf && c != '.' && !endsWord[c]
}

// readWord reads up to a delimiter. A move number's dots end a word too, as in 1.e4.
func (l *lexer) readWord() string {
	// Most words are plain letters and digits, or a number, and lie whole in the window.
	text, n := l.window[:min(len(l.window), maxWord)], 0
	for n < len(text) && isPlain(text[n]) {
		n++
	}
	if n > 0 && n+1 < len(text) && text[n] == '.' {
		n++
	}
	if n > 0 && n < len(text) && isSpace(text[n]) {
		l.window = l.window[n:]
		l.at.Column += n
		return text[:n]
	}

	l.text = append(l.text[:0], l.read())
	isHalf := l.text[0] == '0' && strings.HasPrefix(l.ahead(2), ".5") // of 0.5-0.5, and no move number
	number := (isDigit(l.text[0]) && !isHalf) || l.text[0] == '.'
	for c := l.peek(); !isSpace(c); c = l.peek() {
		if c == '(' && l.readBracketedPiece() {
			continue
		}
		if endsWord[c] {
			break
		}
		last := l.text[len(l.text)-1]
		inLetter := last > 0xC2 && !utf8.RuneStart(c) // where 0xA0 is not Latin-1's no-break space
		if number && last == '.' && c != '.' {
			break
		}
		if c >= utf8.RuneSelf && !inLetter && l.skipWideSpace() {
			break
		}
		number = number && (isDigit(c) || c == '.')
		l.skip(1)
		if len(l.text) < maxWord {
			l.text = append(l.text, c)
		}
	}
	return decoded(string(l.text))
}

// readBracketedPiece adds the (Q) of a8(Q) to the word, and reports whether it is there. No variation looks like that.
func (l *lexer) readBracketedPiece() bool {
	const length = len("(Q)")
	followsLastRank := strings.IndexByte("18=", l.text[len(l.text)-1]) >= 0
	if !followsLastRank || !chess.StartsWithBracketedPiece(l.ahead(length)) {
		return false
	}
	l.text = append(l.text, l.window[:length]...)
	l.skip(length)
	return true
}

func (l *lexer) giveComments(t *token) {
	t.comments, t.overflows = Notes(l.comments), l.overflows
	l.comments, l.overflows = l.comments[:0], false
}

// commentsOnLine reads the comments that come next on this line. The token is
// a badComment if one of them is not closed.
func (l *lexer) commentsOnLine() (t token) {
	for more := true; more; {
		t.at = l.at
		switch l.peek() {
		case ' ', '\t':
			l.skip(1)
		case ';', '{':
			more = l.readComment(&t)
		default:
			more = false
		}
	}
	l.giveComments(&t)
	return t
}

// readComment reads a comment of either kind, and reports whether it is closed.
func (l *lexer) readComment(t *token) bool {
	if text, ok := l.readShortComment(); ok {
		l.comments = appendComment(l.comments, text)
		return true
	}
	l.text = l.text[:0]
	if l.read() == ';' {
		for line := l.restOfLine(); line != ""; line = l.restOfLine() {
			l.keep(line)
			l.skip(len(line))
		}
	} else if !l.readToBrace() {
		t.kind, t.text = badComment, "the comment that { opens is never closed"
		return false
	}
	l.comments = appendComment(l.comments, decoded(string(l.text)))
	return true
}

// readShortComment reads a comment such as a clock, without copying it:
// one in braces and in ASCII, whole in the window and on one line.
func (l *lexer) readShortComment() (text string, ok bool) {
	text, n := l.window, 1
	for n < len(text) && ' ' <= text[n] && text[n] < '{' {
		n++
	}
	if text[0] != '{' || n == len(text) || text[n] != '}' ||
		len(l.comments)+n > MaxNotes {
		return "", false
	}
	l.window = text[n+1:]
	l.at.Column += n + 1
	return text[1:n], true
}

func (l *lexer) keep(text string) {
	if len(l.comments)+len(l.text)+len(text) > MaxNotes {
		l.overflows = true
		return
	}
	l.text = append(l.text, text...)
}

// readToBrace gives up where another game starts, or a lost brace would swallow games without a word.
func (l *lexer) readToBrace() bool {
	for blank := false; ; {
		n := 0
		for _, c := range []byte(l.window) {
			if isBrace(c) || isLineEnd(c) {
				break
			}
			blank = blank && isSpace(c)
			n++
		}
		l.keep(l.window[:n])
		l.skip(n)
		switch l.peek() {
		case 0:
			return false
		case '}':
			l.skip(1)
			return true
		case '{':
			l.nested, blank = l.at, false
			l.keep("{")
			l.skip(1)
		case '\n', '\r':
			l.read()
			if l.peek() == '[' && l.startsGame(blank) {
				return false
			}
			l.keep(" ")
			blank = true
		}
	}
}

func isBrace(c byte) bool { return c == '}' || c == '{' }

func isLineEnd(c byte) bool { return c == '\n' || c == '\r' }

// startsGame reports whether the line ahead, inside a comment, is the first tag
// of a game, and not a tag that the comment quotes.
func (l *lexer) startsGame(afterBlankLine bool) bool {
	line := l.restOfLine()
	name, _, length := splitTag(line)
	mayBeFirst := afterBlankLine || name == "Event"
	return length > 0 && mayBeFirst && !strings.Contains(line[length:], "}")
}
