package chess

import (
	"cmp"
	"slices"

	"chessprolog/builtins/board"
)

// Move is a legal move, as a Position hands it out. Castling is the king's
// move of two squares.
type Move struct {
	From, To  Square
	Promotion board.Kind // zero unless a pawn promotes
	mover     board.Kind
}

// usualMoves is room enough for the moves of nearly every position.
const usualMoves = 96

// Moves returns the legal moves in reading order of source and then of target,
// with the best promotion first.
func (p *Position) Moves() []Move {
	moves := p.appendMoves(make([]Move, 0, usualMoves), everywhere, everywhere)
	slices.SortFunc(moves, func(m, n Move) int {
		return cmp.Or(cmp.Compare(m.From, n.From), cmp.Compare(m.To, n.To), cmp.Compare(n.Promotion, m.Promotion))
	})
	return moves
}

// appendMoves appends the legal moves from any of the sources to any of the wanted squares.
func (p *Position) appendMoves(moves []Move, sources, wanted Bitboard) []Move {
	var set moveSet
	p.generate(&set, sources)
	for i, from := range set.from[:set.pieces] {
		if targets := set.targets[i] & wanted; targets != 0 {
			mover := p.At(from).Kind
			for b := targets; b != 0; b = b.rest() {
				moves = append(moves, Move{from, b.first(), 0, mover})
			}
		}
	}
	for i, step := range pawnSteps(p.Side) {
		for b := set.pawnTargets[i] & wanted; b != 0; b = b.rest() {
			to := b.first()
			from := Square(int(to) - step)
			if !backRanks.Has(to) {
				moves = append(moves, Move{from, to, 0, board.Pawn})
				continue
			}
			for kind := board.Queen; kind >= board.Knight; kind-- {
				moves = append(moves, Move{from, to, kind, board.Pawn})
			}
		}
	}
	for b := set.enPassant; b != 0 && wanted.Has(p.EnPassant); b = b.rest() {
		moves = append(moves, Move{b.first(), p.EnPassant, 0, board.Pawn})
	}
	return moves
}

func (p *Position) countMoves() int {
	var set moveSet
	p.generate(&set, everywhere)
	return set.count()
}

// rightsLost holds the castling rights that end when a move starts or ends on
// a square.
var rightsLost = [64]Castling{
	a8: BlackQueenside, e8: BlackKingside | BlackQueenside, h8: BlackKingside,
	a1: WhiteQueenside, e1: WhiteKingside | WhiteQueenside, h1: WhiteKingside,
}

// Play makes a move, which must be one of this position's.
func (p *Position) Play(m Move) {
	us, them := p.Side&1, p.Side.Other()&1
	from, to, passed := m.From.set(), m.To.set(), p.EnPassant

	p.Side, p.EnPassant = them, NoSquare
	p.Halfmove++
	p.Fullmove += int32(us)
	p.Castling &^= rightsLost[m.From&63] | rightsLost[m.To&63]
	if p.colours[them]&to != 0 {
		p.colours[them] ^= to
		for kind := board.Pawn; kind < board.King; kind++ {
			p.kinds[kind] &^= to
		}
		p.Halfmove = 0
	}
	p.colours[us] ^= from | to
	p.kinds[m.mover&7] ^= from | to

	switch {
	case m.mover == board.Pawn:
		p.Halfmove = 0
		switch {
		case m.From^m.To == 2*Size:
			p.EnPassant = (m.From + m.To) / 2
		case m.To == passed:
			victim := to.shift(forward(them))
			p.colours[them] ^= victim
			p.kinds[board.Pawn] ^= victim
		case m.Promotion != 0:
			p.kinds[board.Pawn] ^= to
			p.kinds[m.Promotion&7] ^= to
		}
	case m.isCastling():
		c := castle(us, m.To > m.From)
		p.colours[us] ^= c.rook.set() | c.rookTo.set()
		p.kinds[board.Rook] ^= c.rook.set() | c.rookTo.set()
	}
}

func (m Move) isCastling() bool {
	return m.mover == board.King && (m.To == m.From+2 || m.From == m.To+2)
}

func (p *Position) isCapture(m Move) bool {
	return p.Occupied().Has(m.To) || (m.mover == board.Pawn && m.To == p.EnPassant)
}

// Captured returns the piece that one of the position's moves takes, if it takes one.
func (p *Position) Captured(m Move) (board.Piece, bool) {
	switch {
	case m == Null || !p.isCapture(m):
		return board.Piece{}, false
	case p.Occupied().Has(m.To):
		return p.At(m.To), true
	}
	return board.Piece{Colour: p.Side.Other(), Kind: board.Pawn}, true
}
