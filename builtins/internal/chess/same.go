package chess

import "chessprolog/builtins/board"

// The fields of FEN, by how many there are up to each.
const (
	upToPlacement = 1 + iota
	upToSide
	upToCastling
	upToEnPassant
	// AllFields is the number of fields in a whole FEN.
	AllFields = 6
)

// Key returns what the rule of repetition sees of the position: no counters,
// and an en passant square only if a pawn can legally capture there. Two
// positions are the same under that rule if their keys are equal.
func (p *Position) Key() Position {
	key := *p
	key.Halfmove, key.Fullmove = 0, 1
	if p.EnPassant != NoSquare {
		var set moveSet
		p.generate(&set, p.kinds[board.Pawn])
		if set.enPassant == 0 {
			key.EnPassant = NoSquare
		}
	}
	return key
}

// Same compares two positions under the rule of repetition, as far as the first fields of FEN describe them.
func (p *Position) Same(q *Position, fields int) bool {
	return p.colours == q.colours && p.kinds == q.kinds &&
		(fields < upToSide || p.Side == q.Side) &&
		(fields < upToCastling || p.Castling == q.Castling) &&
		(fields < upToEnPassant || p.Key().EnPassant == q.Key().EnPassant)
}

// MayReach is false if no moves can lead to the placement of q: a captured
// piece never comes back, and nor does a pawn to its first rank.
func (p *Position) MayReach(q *Position) bool {
	for colour, home := range [...]Bitboard{board.White: rank1 >> Size, board.Black: rank8 << Size} {
		ours, theirs := p.colours[colour], q.colours[colour]
		if ours.count() < theirs.count() || theirs&q.kinds[board.Pawn]&home&^(ours&p.kinds[board.Pawn]) != 0 {
			return false
		}
	}
	return true
}
