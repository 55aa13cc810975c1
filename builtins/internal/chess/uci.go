package chess

import (
	"strings"
	"unicode"

	"chessprolog/builtins/board"
)

// UCI writes the move as engines do: "e2e4", "e1g1", "e7e8q".
func (m Move) UCI() string {
	text := m.From.String() + m.To.String()
	if m.Promotion != 0 {
		text += string(unicode.ToLower(rune(letterOf(m.Promotion))))
	}
	return text
}

// ParseUCI reads a move as engines write it. Its error is a *MoveError.
func (p *Position) ParseUCI(text string) (Move, error) {
	malformed := &MoveError{Malformed, text, "expected two squares and any promotion, as in e2e4 or e7e8q"}
	if len(text) != 4 && len(text) != 5 {
		return Move{}, malformed
	}
	from, fromOK := parseSquare(text[:2])
	to, toOK := parseSquare(text[2:4])
	var promotion board.Kind
	if len(text) == 5 {
		promotion = promotionOf(text[4])
	}
	if !fromOK || !toOK || len(text) == 5 && promotion == 0 {
		return Move{}, malformed
	}
	return p.Find(from, to, promotion)
}

// promotionOf returns the kind that a letter of either case promotes to, or zero.
func promotionOf(letter byte) board.Kind {
	i := strings.IndexByte("NBRQnbrq", letter)
	if i < 0 {
		return 0
	}
	return board.Knight + board.Kind(i%4)
}
