package syntax

// Comment is one comment of a text.
type Comment struct {
	Text       string // with its % or its /* and */
	Start, End Pos
	// FollowsCode is true if a token comes before it on its first line.
	FollowsCode bool
}

// Comments lists the comments of a text. A % in quotes starts none.
func Comments(source string) (all []Comment) {
	var l lexer
	l.start(TextSource(source))
	lineOfCode := 0
	for {
		for IsLayout(l.peek(0)) {
			l.next()
		}
		start, from := l.pos, l.bytes
		if l.peek(0) == eof {
			return all
		}
		kind, _ := l.scanAny()
		if kind != CommentToken {
			lineOfCode = l.pos.Line
			continue
		}
		all = append(all, Comment{source[from:l.bytes], start, l.pos, lineOfCode == start.Line})
	}
}

// Offset is how many bytes of the text lie before b.
func (b Bookmark) Offset() int { return b.offset }

// Pos is the line and the column of b.
func (b Bookmark) Pos() Pos { return b.pos }
