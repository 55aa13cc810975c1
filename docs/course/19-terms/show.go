package terms

// Show returns what show/2 in board.pl prints. Every piece is on the board.
func Show(size int, pieces []Piece) string {
	panic("not written yet: Show, in 19-terms/show.go")
}
