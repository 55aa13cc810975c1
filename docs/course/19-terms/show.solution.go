package terms

import "strings"

// Show returns what show/2 in board.pl prints. Every piece is on the board.
func Show(size int, pieces []Piece) string {
	var text strings.Builder
	text.WriteString("Board Position:\n")
	for row := 1; row <= size; row++ {
		var ids []string
		for column := 1; column <= size; column++ {
			ids = append(ids, occupant(pieces, row, column))
		}
		text.WriteString(strings.Join(ids, " ") + "\n")
	}
	return text.String()
}

func occupant(pieces []Piece, row, column int) string {
	for _, p := range pieces {
		if p.Row == row && p.Column == column {
			return p.ID
		}
	}
	return "--"
}
