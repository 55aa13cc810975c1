package chess

import (
	"iter"

	"chessprolog/builtins/board"
)

// Position is a valid position. It is a small value, copied freely. Its zero
// value is of no use: get one from Initial, NewPosition or ParseFEN.
type Position struct {
	kinds   [8]Bitboard // by board.Kind
	colours [2]Bitboard
	State
}

// State is all of a position but its pieces.
type State struct {
	Side      board.Colour // who moves next
	Castling  Castling
	EnPassant Square // the square a pawn has just passed over, or NoSquare
	Halfmove  int32  // plies since the last capture or pawn move
	Fullmove  int32  // 1 at the start, and one more after each move of Black's
}

// Castling is a set of castling rights.
type Castling uint8

// The castling rights, in FEN's order.
const (
	WhiteKingside Castling = 1 << iota
	WhiteQueenside
	BlackKingside
	BlackQueenside
)

// Castle describes one of the four ways to castle.
type Castle struct {
	Right Castling
	// Symbol is the piece whose letter stands for the right in FEN: the king
	// for the kingside and the queen for the queenside.
	Symbol board.Piece

	king, kingTo, rook, rookTo Square
}

const (
	a8, c8, d8, e8, f8, g8, h8 Square = 0, 2, 3, 4, 5, 6, 7
	a1, c1, d1, e1, f1, g1, h1 Square = 56, 58, 59, 60, 61, 62, 63
)

// Castles holds White's two ways to castle and then Black's, kingside first.
var Castles = [...]Castle{
	{WhiteKingside, board.Piece{Colour: board.White, Kind: board.King}, e1, g1, h1, f1},
	{WhiteQueenside, board.Piece{Colour: board.White, Kind: board.Queen}, e1, c1, a1, d1},
	{BlackKingside, board.Piece{Colour: board.Black, Kind: board.King}, e8, g8, h8, f8},
	{BlackQueenside, board.Piece{Colour: board.Black, Kind: board.Queen}, e8, c8, a8, d8},
}

// castle returns a side's way of castling on the kingside or the queenside.
func castle(c board.Colour, kingside bool) *Castle {
	if kingside {
		return &Castles[2*c]
	}
	return &Castles[2*c+1]
}

func (c *Castle) wing() string { return c.Symbol.Kind.String() + "side" }

// Initial returns the position in which a game starts.
func Initial() Position {
	tablesOnce.Do(buildTables)
	p := Position{State: State{
		Castling:  WhiteKingside | WhiteQueenside | BlackKingside | BlackQueenside,
		EnPassant: NoSquare,
		Fullmove:  1,
	}}
	for file, letter := range []byte("RNBQKBNR") {
		s := Square(file)
		p.put(a8+s, board.Piece{Colour: board.Black, Kind: kindOf(letter)})
		p.put(a8+Size+s, board.Piece{Colour: board.Black, Kind: board.Pawn})
		p.put(a1-Size+s, board.Piece{Colour: board.White, Kind: board.Pawn})
		p.put(a1+s, board.Piece{Colour: board.White, Kind: kindOf(letter)})
	}
	return p
}

// NewPosition returns the position with the pieces of b, an 8×8 board. Its
// error is a *PositionError.
func NewPosition(b *board.Board, state State) (Position, error) {
	tablesOnce.Do(buildTables)
	p := Position{State: state}
	for s, piece := range b.Pieces() {
		p.put(SquareAt(s), piece)
	}
	return p, p.validate()
}

func (p *Position) put(s Square, piece board.Piece) {
	p.kinds[piece.Kind] |= s.set()
	p.colours[piece.Colour] |= s.set()
}

// At returns the piece on s.
func (p *Position) At(s Square) board.Piece {
	for kind := board.Pawn; kind <= board.King; kind++ {
		if p.kinds[kind].Has(s) {
			return board.Piece{Colour: board.Colour(p.colours[board.Black] >> s & 1), Kind: kind}
		}
	}
	return board.Piece{}
}

// Pieces yields the occupied squares and their pieces in reading order.
func (p *Position) Pieces() iter.Seq2[board.Square, board.Piece] {
	return func(yield func(board.Square, board.Piece) bool) {
		for s := range p.Occupied().Squares() {
			if !yield(s.Matrix(), p.At(s)) {
				return
			}
		}
	}
}

// Occupied returns the squares that hold a piece.
func (p *Position) Occupied() Bitboard { return p.colours[board.White] | p.colours[board.Black] }

func (p *Position) side(c board.Colour) Bitboard { return p.colours[c&1] }
func (p *Position) king(c board.Colour) Square   { return (p.kinds[board.King] & p.side(c)).first() }

// diagonalMovers returns the bishops and the queens, and straightMovers the
// rooks and the queens.
func (p *Position) diagonalMovers() Bitboard { return p.kinds[board.Bishop] | p.kinds[board.Queen] }
func (p *Position) straightMovers() Bitboard { return p.kinds[board.Rook] | p.kinds[board.Queen] }

// Attacks returns the squares that the piece on s attacks or defends, whoever
// is to move and whether or not it is pinned.
func (p *Position) Attacks(s Square) Bitboard { return attacks(p.At(s), s, p.Occupied()) }

// attackers returns the pieces of one colour that would attack s if the
// occupied squares were those given.
func (p *Position) attackers(by board.Colour, s Square, occupied Bitboard) Bitboard {
	r, theirs := &reaches[s&63], p.side(by)
	found := r.pawn[by.Other()&1]&p.kinds[board.Pawn] |
		r.knight&p.kinds[board.Knight] |
		r.king&p.kinds[board.King]
	if sliders := r.bishop & theirs & p.diagonalMovers(); sliders != 0 {
		found |= bishopAttacks(s, occupied) & sliders
	}
	if sliders := r.rook & theirs & p.straightMovers(); sliders != 0 {
		found |= rookAttacks(s, occupied) & sliders
	}
	return found & theirs
}

// checkers returns the pieces that attack the king of that colour.
func (p *Position) checkers(c board.Colour) Bitboard {
	return p.attackers(c.Other(), p.king(c), p.Occupied())
}

// snipers returns the enemy sliders that would attack the king of colour c, on
// the square king, if nothing stood between.
func (p *Position) snipers(c board.Colour, king Square) Bitboard {
	r := &reaches[king&63]
	return (r.bishop&p.diagonalMovers() | r.rook&p.straightMovers()) & p.side(c.Other())
}

// Pinner returns the enemy piece that pins the piece on s to its king.
func (p *Position) Pinner(s Square) (Square, bool) {
	colour := p.At(s).Colour
	king := p.king(colour)
	for sniper := range p.snipers(colour, king).Squares() {
		if between[king][sniper]&p.Occupied() == s.set() {
			return sniper, true
		}
	}
	return NoSquare, false
}

// describe names the piece on s, as in "the white knight on g1".
func (p *Position) describe(s Square) string {
	piece := p.At(s)
	return "the " + piece.Colour.String() + " " + piece.Kind.String() + " on " + s.String()
}
