package syntax

// Bookmark is a place in a TextSource, which is good for any other of the same text.
type Bookmark struct {
	offset int
	pos    Pos
	latin1 bool
}

// BookmarkOf returns where src stands. It is the zero Bookmark unless src is a TextSource.
func BookmarkOf(src Source) Bookmark {
	if s, ok := src.(*textSource); ok {
		return Bookmark{len(s.whole) - len(s.rest), s.pos, s.latin1}
	}
	return Bookmark{}
}

// Seek moves a TextSource to b.
func Seek(src Source, b Bookmark) {
	s := src.(*textSource)
	s.rest, s.pos, s.latin1 = s.whole[b.offset:], b.pos, b.latin1
}
