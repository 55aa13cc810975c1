package chess

import (
	"fmt"

	"chessprolog/builtins/board"
)

// MaxCounter bounds the two move counters, far beyond any game.
const MaxCounter = 1_000_000_000

const maxPieces = 16 // of one colour

// PositionError says why no game can reach a position.
type PositionError struct{ Why string }

func (e *PositionError) Error() string { return "impossible position: " + e.Why }

func impossible(format string, args ...any) *PositionError {
	return &PositionError{fmt.Sprintf(format, args...)}
}

// validate checks everything that the move generator takes for granted.
func (p *Position) validate() error {
	for colour := board.White; colour <= board.Black; colour++ {
		if err := p.validateArmy(colour); err != nil {
			return err
		}
	}
	if stray := p.kinds[board.Pawn] & backRanks; stray != 0 {
		return impossible("%s stands on a back rank", p.describe(stray.first()))
	}
	if checkers := p.checkers(p.Side.Other()); checkers != 0 {
		return impossible("%v is to move, but %v is in check from %s",
			p.Side, p.Side.Other(), p.describe(checkers.first()))
	}
	if err := p.validateCastling(); err != nil {
		return err
	}
	if err := p.validateEnPassant(); err != nil {
		return err
	}
	return nil
}

func (p *Position) validateArmy(c board.Colour) *PositionError {
	army := p.side(c)
	kings, pawns := (army & p.kinds[board.King]).count(), (army & p.kinds[board.Pawn]).count()
	switch {
	case kings == 0:
		return impossible("%v has no king", c)
	case kings > 1:
		return impossible("%v has %d kings", c, kings)
	case pawns > Size:
		return impossible("%v has %d pawns", c, pawns)
	case army.count() > maxPieces:
		return impossible("%v has %d pieces", c, army.count())
	}
	return nil
}

func (p *Position) validateCastling() *PositionError {
	for _, c := range Castles {
		colour := c.Symbol.Colour
		switch {
		case p.Castling&c.Right == 0:
		case p.king(colour) != c.king:
			return impossible("%v has the right to castle %s, but no king on %v", colour, c.wing(), c.king)
		case p.At(c.rook) != board.Piece{Colour: colour, Kind: board.Rook}:
			return impossible("%v has the right to castle %s, but no rook on %v", colour, c.wing(), c.rook)
		}
	}
	return nil
}

func (p *Position) validateEnPassant() *PositionError {
	if p.EnPassant == NoSquare {
		return nil
	}
	mover := p.Side.Other()
	passed := p.EnPassant.set()
	start, end := passed.shift(-forward(mover)), passed.shift(forward(mover))
	if passed&passedRank(mover) == 0 || (start|passed)&p.Occupied() != 0 ||
		end&p.kinds[board.Pawn]&p.side(mover) == 0 {
		return impossible("the en passant square is %v, but no %v pawn has just passed over it", p.EnPassant, mover)
	}
	return nil
}

// passedRank returns the rank that a pawn's double step passes over.
func passedRank(c board.Colour) Bitboard {
	if c == board.White {
		return rank3
	}
	return rank6
}
