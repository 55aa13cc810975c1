package terms

// Pieces reads a list of [Id, Row, Column]. It reports false if t has any other shape.
func Pieces(t Term) ([]Piece, bool) {
	panic("not written yet: Pieces, in 19-terms/pieces.go")
}
