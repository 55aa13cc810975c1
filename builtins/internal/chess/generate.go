package chess

import "chessprolog/builtins/board"

// moveSet holds a position's legal moves as sets of target squares, so that
// they can be counted without being listed.
type moveSet struct {
	// The pawns move all at once, and a target tells where its pawn
	// came from: see pawnSteps.
	pawnTargets [4]Bitboard
	enPassant   Bitboard // the pawns that can capture en passant

	// Every other piece has an entry.
	pieces  int
	from    [maxPieces]Square
	targets [maxPieces]Bitboard
}

// pawnSteps returns what each kind of move in pawnTargets adds to a pawn's square.
func pawnSteps(c board.Colour) [4]int {
	up := forward(c)
	return [4]int{up, 2 * up, up - 1, up + 1}
}

func (m *moveSet) add(from Square, targets Bitboard) {
	i := m.pieces & (maxPieces - 1)
	m.from[i], m.targets[i] = from, targets
	m.pieces++
}

// count returns the number of moves. A pawn that promotes has four.
func (m *moveSet) count() int {
	n := 0
	for _, targets := range m.targets[:m.pieces] {
		n += targets.count()
	}
	single, double, west, east := m.pawnTargets[0], m.pawnTargets[1], m.pawnTargets[2], m.pawnTargets[3]
	n += (single | double).count() + west.count() + east.count()
	if (single|west|east)&backRanks|m.enPassant != 0 {
		promotions := (single & backRanks).count() + (west & backRanks).count() + (east & backRanks).count()
		n += 3*promotions + m.enPassant.count()
	}
	return n
}

// generate fills m with the legal moves that start on one of the sources. It
// never tries a move to see whether it leaves the king in check: checks and
// pins narrow the targets beforehand.
func (p *Position) generate(m *moveSet, sources Bitboard) {
	ours, occupied := p.side(p.Side), p.Occupied()
	king := p.king(p.Side)
	checkers, pinned := p.checksAndPins(king)

	m.pieces = 0
	if sources.Has(king) {
		m.add(king, p.kingTargets(king, checkers))
	}

	allowed := ^ours
	if checkers.rest() != 0 {
		allowed = 0 // only the king can answer a double check
	} else if checkers != 0 {
		allowed = checkers | between[king&63][checkers.first()&63]
	}
	movers := ours & sources
	p.generatePawns(m, movers&p.kinds[board.Pawn], king, allowed, pinned)

	for b := movers & p.kinds[board.Knight] &^ pinned; b != 0; b = b.rest() {
		s := b.first()
		m.add(s, reaches[s&63].knight&allowed)
	}
	diagonal, straight := p.diagonalMovers(), p.straightMovers()
	for b := movers & (diagonal | straight); b != 0; b = b.rest() {
		s := b.first()
		var targets Bitboard
		if diagonal.Has(s) {
			targets = bishopAttacks(s, occupied)
		}
		if straight.Has(s) {
			targets |= rookAttacks(s, occupied)
		}
		if pinned.Has(s) {
			targets &= through[king&63][s&63]
		}
		m.add(s, targets&allowed)
	}
}

// checksAndPins returns the pieces that check the mover's king, and the
// mover's pieces that are pinned to it.
func (p *Position) checksAndPins(king Square) (checkers, pinned Bitboard) {
	r, occupied := &reaches[king&63], p.Occupied()
	checkers = (r.knight&p.kinds[board.Knight] | r.pawn[p.Side&1]&p.kinds[board.Pawn]) & p.side(p.Side.Other())
	for b := p.snipers(p.Side, king); b != 0; b = b.rest() {
		shield := between[king&63][b.first()&63] & occupied
		if shield == 0 {
			checkers |= b & -b
		} else if shield.rest() == 0 {
			pinned |= shield
		}
	}
	return checkers, pinned & p.side(p.Side)
}

func (p *Position) kingTargets(king Square, checkers Bitboard) Bitboard {
	targets := reaches[king&63].king &^ p.side(p.Side)
	if targets == 0 {
		return 0
	}
	// The king is lifted off the board, or it would shelter behind itself.
	occupied := p.Occupied() &^ king.set()
	var castlings Bitboard
	if p.Castling != 0 && checkers == 0 {
		for wing := range 2 {
			c := castle(p.Side, wing == 0)
			if p.Castling&c.Right != 0 && between[king&63][c.rook&63]&occupied == 0 {
				castlings |= c.kingTo.set()
			}
		}
	}
	safe := p.unattacked(targets|castlings, occupied)
	steps := targets & safe
	// Castling is a safe step sideways, and then another.
	sideways := steps & (rank8 << (king & 56))
	return steps | castlings&safe&(sideways<<1|sideways>>1)
}

// unattacked returns those of the squares that the idle side does not attack.
func (p *Position) unattacked(squares, occupied Bitboard) Bitboard {
	them := p.Side.Other()
	theirs, up := p.side(them), forward(them)
	pawns := theirs & p.kinds[board.Pawn]
	squares &^= (pawns &^ fileA).shift(up-1) | (pawns &^ fileH).shift(up+1) | reaches[p.king(them)&63].king
	for b := theirs & p.kinds[board.Knight]; b != 0; b = b.rest() {
		squares &^= reaches[b.first()&63].knight
	}
	for b := theirs & p.diagonalMovers(); b != 0; b = b.rest() {
		if s := b.first(); reaches[s&63].bishop&squares != 0 {
			squares &^= bishopAttacks(s, occupied)
		}
	}
	for b := theirs & p.straightMovers(); b != 0; b = b.rest() {
		if s := b.first(); reaches[s&63].rook&squares != 0 {
			squares &^= rookAttacks(s, occupied)
		}
	}
	return squares
}

func (p *Position) generatePawns(m *moveSet, pawns Bitboard, king Square, allowed, pinned Bitboard) {
	up, empty, theirs := forward(p.Side), ^p.Occupied(), p.side(p.Side.Other())

	// A pinned pawn keeps the moves that run along its pin.
	pushers, westward, eastward := pawns, pawns&^fileA, pawns&^fileH
	if pawns&pinned != 0 {
		r := &reaches[king&63]
		west, east := r.diagonal, r.antidiagonal
		if p.Side == board.Black {
			west, east = east, west
		}
		pushers &= ^pinned | fileA<<king.file()
		westward &= ^pinned | west
		eastward &= ^pinned | east
	}
	single := pushers.shift(up) & empty
	m.pawnTargets[0] = single & allowed
	m.pawnTargets[1] = (single & passedRank(p.Side)).shift(up) & empty & allowed
	m.pawnTargets[2] = westward.shift(up-1) & theirs & allowed
	m.pawnTargets[3] = eastward.shift(up+1) & theirs & allowed

	m.enPassant = 0
	if p.EnPassant != NoSquare {
		for b := reaches[p.EnPassant&63].pawn[p.Side.Other()&1] & pawns; b != 0; b = b.rest() {
			if p.enPassantIsSafe(b.first(), king) {
				m.enPassant |= b & -b
			}
		}
	}
}

// enPassantIsSafe looks at the board after the capture, because it empties two
// squares at once, which the test for pins does not foresee.
func (p *Position) enPassantIsSafe(from, king Square) bool {
	victim := p.EnPassant.set().shift(-forward(p.Side))
	occupied := p.Occupied()&^(from.set()|victim) | p.EnPassant.set()
	return p.attackers(p.Side.Other(), king, occupied)&^victim == 0
}
