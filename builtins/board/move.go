package board

import (
	"cmp"
	"slices"
)

// Reason says which rule a move breaks.
type Reason uint8

// The reasons, in the order in which Check looks for them.
const (
	Allowed     Reason = iota // the move breaks no rule
	OffBoard                  // Square is not on the board
	EmptySquare               // nothing stands on Square, the source
	SameSquare                // the source is the target
	OwnPiece                  // Piece, on the target, has the mover's colour
	WrongShape                // Piece, the mover, never moves that way
	Blocked                   // Piece, on Square, is in the way
)

// Verdict is what the rules say of a move, with the square and the piece that
// its Reason speaks of.
type Verdict struct {
	Reason Reason
	Square Square
	Piece  Piece
}

// Check judges a move by the simulator's rules. There are no turns and no
// check. Sliding pieces stop at the first piece, and no piece lands on its own
// colour. A pawn moves exactly one square straight ahead, onto an empty square.
func (b *Board) Check(from, to Square) Verdict {
	mover, target := b.At(from), b.At(to)
	switch {
	case !from.On(b.size):
		return Verdict{Reason: OffBoard, Square: from}
	case !to.On(b.size):
		return Verdict{Reason: OffBoard, Square: to}
	case mover.IsEmpty():
		return Verdict{Reason: EmptySquare, Square: from}
	case from == to:
		return Verdict{SameSquare, from, mover}
	case !target.IsEmpty() && target.Colour == mover.Colour:
		return Verdict{OwnPiece, to, target}
	case !mover.hasShape(to.Row-from.Row, to.Column-from.Column):
		return Verdict{WrongShape, from, mover}
	case mover.Kind == Pawn && !target.IsEmpty():
		return Verdict{Blocked, to, target}
	case mover.Kind == Knight:
		return Verdict{}
	}
	toward := step{cmp.Compare(to.Row, from.Row), cmp.Compare(to.Column, from.Column)}
	for s := from.plus(toward); s != to; s = s.plus(toward) {
		if p := b.At(s); !p.IsEmpty() {
			return Verdict{Blocked, s, p}
		}
	}
	return Verdict{}
}

// hasShape reports whether p could go that far down and right on an empty board.
func (p Piece) hasShape(down, right int) bool {
	rows, columns := max(down, -down), max(right, -right)
	switch p.Kind {
	case King:
		return rows <= 1 && columns <= 1
	case Queen:
		return rows == 0 || columns == 0 || rows == columns
	case Rook:
		return rows == 0 || columns == 0
	case Bishop:
		return rows == columns
	case Knight:
		return rows*columns == 2
	default:
		return columns == 0 && down == pawnStep[p.Colour]
	}
}

// pawnStep is how far down a pawn of each colour goes.
var pawnStep = [...]int{White: -1, Black: 1}

// Targets returns, in reading order, the squares that Check lets the piece on
// from move to. It walks the piece's lines instead of trying every square.
func (b *Board) Targets(from Square) []Square {
	mover := b.At(from)
	if mover.IsEmpty() {
		return nil
	}
	slides := mover.Kind == Queen || mover.Kind == Rook || mover.Kind == Bishop
	var targets []Square
	for _, d := range steps {
		if !mover.hasShape(d.down, d.right) {
			continue
		}
		for to := from.plus(d); to.On(b.size); to = to.plus(d) {
			p := b.At(to)
			mayCapture := p.Colour != mover.Colour && mover.Kind != Pawn
			if p.IsEmpty() || mayCapture {
				targets = append(targets, to)
			}
			if !p.IsEmpty() || !slides {
				break
			}
		}
	}
	slices.SortFunc(targets, func(s, t Square) int { return b.index(s) - b.index(t) })
	return targets
}

type step struct{ down, right int }

// steps holds the first step of every move: a king's, then a knight's.
var steps = [...]step{
	{-1, -1}, {-1, 0}, {-1, 1}, {0, -1}, {0, 1}, {1, -1}, {1, 0}, {1, 1},
	{-2, -1}, {-2, 1}, {-1, -2}, {-1, 2}, {1, -2}, {1, 2}, {2, -1}, {2, 1},
}

func (s Square) plus(d step) Square { return Square{s.Row + d.down, s.Column + d.right} }
