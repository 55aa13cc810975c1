package chess

import (
	"strings"

	"chessprolog/builtins/board"
)

// UCI writes the move as engines do: "e2e4", "e1g1", "e7e8q".
func (m Move) UCI() string { return string(m.AppendUCI(make([]byte, 0, 5))) }

// AppendUCI appends what UCI returns.
func (m Move) AppendUCI(text []byte) []byte {
	if m == Null {
		return append(text, "0000"...)
	}
	text = m.To.appendName(m.From.appendName(text))
	if m.Promotion != 0 {
		text = append(text, board.Piece{Colour: board.Black, Kind: m.Promotion}.Letter())
	}
	return text
}

// ParseUCI reads a move as engines write it. Its error is a *MoveError.
func (p *Position) ParseUCI(text string) (Move, error) {
	if text == "0000" {
		return p.findNull(text)
	}
	if len(text) == 4 || len(text) == 5 {
		from, fromOK := parseSquare(text[:2])
		to, toOK := parseSquare(text[2:4])
		promotion := promotionOf(text[len(text)-1])
		endsWell := len(text) == 4 || promotion != 0
		if fromOK && toOK && endsWell {
			return p.matchText(text, pattern{from: from.set(), to: to, promotion: promotion})
		}
	}
	return Move{}, &MoveError{Malformed, text, "expected two squares and any promotion, as in e2e4 or e7e8q"}
}

// promotionOf returns the kind that a letter of either case promotes to, or zero.
func promotionOf(letter byte) board.Kind {
	i := strings.IndexByte("NBRQnbrq", letter)
	if i < 0 {
		return 0
	}
	return board.Knight + board.Kind(i%4)
}
