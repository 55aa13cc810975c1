package chess

import "chessprolog/builtins/board"

// plainMatch finds the move for a pattern by looking back from its target,
// which is several times as quick as generating moves. It settles only the
// usual case: one candidate, which is legal, and neither castles, promotes nor
// captures en passant. For the rest ok is false, whether or not a move fits.
func (p *Position) plainMatch(want pattern) (m Move, ok bool) {
	ours, occupied, to := p.side(p.Side), p.Occupied(), want.to.set()
	mover := want.mover
	if mover == 0 {
		mover = p.At(want.from.first()).Kind
	}
	if want.promotion != 0 || ours&to != 0 {
		return m, false
	}
	if want.capture && occupied&to == 0 { // en passant, if anything
		return m, false
	}
	var sources Bitboard
	switch back := -forward(p.Side); {
	case mover != board.Pawn, occupied&to&^backRanks != 0:
		sources = attacks(board.Piece{Colour: p.Side.Other(), Kind: mover}, want.to, occupied)
	case to&backRanks == 0 && want.to != p.EnPassant:
		sources = to.shift(back)
		sources |= (sources &^ occupied & passedRank(p.Side)).shift(back)
	}
	sources &= want.from & ours & p.kinds[mover&7]
	if sources.count() != 1 {
		return m, false
	}
	king := want.to
	if mover != board.King {
		king = p.king(p.Side)
	}
	return Move{sources.first(), want.to, 0, mover}, p.attackers(p.Side.Other(), king, occupied&^sources|to)&^to == 0
}
