package chess

import (
	"fmt"

	"chessprolog/builtins/board"
)

// Fault is one of the three things that can be wrong with a written move.
type Fault string

// The faults.
const (
	Malformed Fault = "malformed" // it is not a move in any position
	Illegal   Fault = "illegal"   // it fits no legal move
	Ambiguous Fault = "ambiguous" // it fits more than one
)

// MoveError says why a move cannot be played.
type MoveError struct {
	Fault Fault
	Move  string
	Why   string
}

func (e *MoveError) Error() string {
	if e.Fault == Malformed {
		return fmt.Sprintf("malformed move %q: %s", e.Move, e.Why)
	}
	return fmt.Sprintf("%s move %s: %s", e.Fault, e.Move, e.Why)
}

// Find returns the legal move between two squares. Its error is a *MoveError.
func (p *Position) Find(from, to Square, promotion board.Kind) (Move, error) {
	text := Move{from, to, promotion, board.Pawn}.UCI() // any mover keeps a8a8 from being Null
	return p.match(text, pattern{from: from.set(), to: to, promotion: promotion})
}

// whyNoMatch explains why no legal move fits a pattern.
func (p *Position) whyNoMatch(want pattern) string {
	if want.mover == 0 {
		return p.whyIllegal(want.from.first(), want)
	}
	pieces := p.kinds[want.mover] & p.side(p.Side)
	candidates := pieces & want.from
	switch {
	case pieces == 0:
		return fmt.Sprintf("%v has no %v", p.Side, want.mover)
	case candidates.count() == 1:
		return p.whyIllegal(candidates.first(), want)
	}
	// The writer probably means a piece that has a clear path or, failing
	// that, one that would get there on an empty board.
	for _, occupied := range []Bitboard{p.Occupied(), 0} {
		for from := range candidates.Squares() {
			if p.span(from, occupied).Has(want.to) {
				return p.whyIllegal(from, want)
			}
		}
	}
	return fmt.Sprintf("no such %v %v can reach %v", p.Side, want.mover, want.to)
}

// span returns the squares that the shape of its moves lets a piece reach.
func (p *Position) span(from Square, occupied Bitboard) Bitboard {
	piece := p.At(from)
	squares := attacks(piece, from, occupied)
	if piece.Kind == board.Pawn {
		single := from.set().shift(forward(piece.Colour))
		squares |= single | (single & passedRank(piece.Colour)).shift(forward(piece.Colour))
	}
	return squares
}

// whyIllegal explains why the piece on from has no move that fits a pattern.
func (p *Position) whyIllegal(from Square, want pattern) string {
	m := Move{from, want.to, want.promotion, p.At(from).Kind}
	c := castle(p.Side, m.To > m.From)
	castling := m.isCastling() && m.From == c.king
	promotes := m.mover == board.Pawn && backRanks.Has(m.To)
	switch {
	case m.mover == 0:
		return fmt.Sprintf("there is no piece on %v", from)
	case p.At(from).Colour != p.Side:
		return fmt.Sprintf("it is %v's turn, so %s cannot move", p.Side, p.describe(from))
	case m.From == m.To:
		return fmt.Sprintf("%s is already there", p.describe(from))
	case castling && p.whyNoCastling(c) != "":
		return p.whyNoCastling(c)
	case !castling && p.whyNoPath(m) != "":
		return p.whyNoPath(m)
	case want.capture && !p.isCapture(m):
		return fmt.Sprintf("there is nothing to capture on %v", m.To)
	case !promotes && m.Promotion != 0:
		return "only a pawn that reaches the last rank promotes"
	case promotes && (m.Promotion < board.Knight || m.Promotion > board.Queen):
		return "the pawn must promote to a queen, rook, bishop or knight"
	}
	next := *p
	next.Play(m)
	return fmt.Sprintf("the %v king would be in check from %s", p.Side, next.describe(next.checkers(p.Side).first()))
}

// whyNoPath explains what keeps a piece from its target, checks aside. It
// returns "" if nothing does.
func (p *Position) whyNoPath(m Move) string {
	straightPawn := m.mover == board.Pawn && m.From.file() == m.To.file()
	obstacles := between[m.From][m.To] & p.Occupied()
	switch {
	case !p.span(m.From, 0).Has(m.To):
		return fmt.Sprintf("%s does not move that way", p.describe(m.From))
	case obstacles != 0:
		return fmt.Sprintf("%s is in the way", p.describe(obstacles.first()))
	case p.side(p.Side).Has(m.To), straightPawn && p.Occupied().Has(m.To):
		return fmt.Sprintf("%s is in the way", p.describe(m.To))
	case m.mover == board.Pawn && !straightPawn && !p.isCapture(m):
		return fmt.Sprintf("a pawn moves diagonally only to capture, and %v is empty", m.To)
	}
	return ""
}

// whyNoCastling explains why the side to move cannot castle that way. It
// returns "" if it can.
func (p *Position) whyNoCastling(c *Castle) string {
	if p.Castling&c.Right == 0 {
		return fmt.Sprintf("%v has lost the right to castle %s", p.Side, c.wing())
	}
	if obstacles := between[c.king][c.rook] & p.Occupied(); obstacles != 0 {
		return fmt.Sprintf("%s is in the way", p.describe(obstacles.first()))
	}
	stages := [...]string{"out of", "through", "into"}
	for i, s := range [...]Square{c.king, c.rookTo, c.kingTo} {
		if attackers := p.attackers(p.Side.Other(), s, p.Occupied()); attackers != 0 {
			return fmt.Sprintf("the king cannot castle %s check, and %s attacks %v",
				stages[i], p.describe(attackers.first()), s)
		}
	}
	return ""
}
