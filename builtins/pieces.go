package builtins

import (
	"iter"

	"chessprolog/builtins/board"
	"chessprolog/prolog"
)

// Board reads a size and a list of [Id, Row, Column], as show/2 takes them. If
// they are not a board, it raises an error that names the culprit.
func Board(c *prolog.Call, size, pieces prolog.Term) *board.Board {
	return boardOfSize(c, sizeOf(c, size), pieces)
}

func sizeOf(c *prolog.Call, t prolog.Term) int {
	return intBetween(c, t, "board_size", "the size of the board", 1, board.MaxSize)
}

func boardOfSize(c *prolog.Call, size int, pieces prolog.Term) *board.Board {
	b := board.New(size)
	for _, entry := range c.List(pieces) {
		piece, s := placementOf(c, entry)
		switch other := b.At(s); {
		case !s.On(size):
			reject(c, domainError, "square_on_board", entry, "%s is off a board of size %d", quote(entry), size)
		case !other.IsEmpty():
			reject(c, domainError, "empty_square", entry, "%s is on the same square as %s",
				quote(entry), quote(placementTerm(s, other)))
		}
		b.Put(s, piece)
	}
	return b
}

func placementOf(c *prolog.Call, entry prolog.Term) (board.Piece, board.Square) {
	parts, _ := prolog.AsList(entry)
	if len(parts) != 3 {
		reject(c, typeError, "piece", entry, "write each piece as [Id, Row, Column], inside one outer list")
	}
	return pieceOf(c, parts[0]), board.Square{Row: c.Int(parts[1]), Column: c.Int(parts[2])}
}

func pieceOf(c *prolog.Call, t prolog.Term) board.Piece {
	id, _ := prolog.AsAtom(t)
	piece, ok := board.ParsePiece(id)
	if !ok {
		reject(c, domainError, "piece_identifier", t, "use w or b followed by k, q, r, b, n or p")
	}
	return piece
}

func pieceTerm(p board.Piece) prolog.Term { return prolog.Atom(p.String()) }

func placementTerm(s board.Square, p board.Piece) prolog.Term {
	return prolog.List(pieceTerm(p), prolog.Int(s.Row), prolog.Int(s.Column))
}

func piecesTerm(pieces iter.Seq2[board.Square, board.Piece]) prolog.Term {
	entries := make([]prolog.Term, 0, 32)
	for s, p := range pieces {
		entries = append(entries, placementTerm(s, p))
	}
	return prolog.List(entries...)
}
