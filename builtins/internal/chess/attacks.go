package chess

import (
	"sync"

	"chessprolog/builtins/board"
)

// reach holds what can be seen from one square of an empty board.
type reach struct {
	king, knight           Bitboard
	pawn                   [2]Bitboard // the captures, by colour
	diagonal, antidiagonal Bitboard
	rook, bishop           Bitboard
}

// The tables are filled when the first Position is made, so that a program
// that plays no chess does not pay for them.
var (
	tablesOnce sync.Once

	reaches [64]reach
	between [64][64]Bitboard // the squares strictly between two in line
	through [64][64]Bitboard // the whole line through two squares

	// A slider's attacks along one line depend on its place in the line and on
	// which of the line's six inner squares are occupied. One multiplication
	// gathers those six bits into an index ("kindergarten bitboards").
	acrossAttacks [Size][64]Bitboard // by file, repeated on every rank
	fileAAttacks  [Size][64]Bitboard // by row, on the a-file
)

// gatherFileA is the multiplier that gathers the a-file into the top six bits.
const gatherFileA = 0x0080402010080400

func acrossIndex(line Bitboard) Bitboard { return line * fileB >> 58 }
func fileAIndex(all Bitboard) Bitboard   { return (all & fileA) * gatherFileA >> 58 }

func bishopAttacks(s Square, occupied Bitboard) Bitboard {
	r, across := &reaches[s&63], &acrossAttacks[s&7]
	return across[acrossIndex(occupied&r.diagonal)]&r.diagonal |
		across[acrossIndex(occupied&r.antidiagonal)]&r.antidiagonal
}

func rookAttacks(s Square, occupied Bitboard) Bitboard {
	return acrossAttacks[s&7][occupied>>(s&56)>>1&63]&(rank8<<(s&56)) |
		fileAAttacks[s>>3&7][fileAIndex(occupied>>(s&7))]<<(s&7)
}

// attacks returns the squares that a piece on s attacks.
func attacks(p board.Piece, s Square, occupied Bitboard) Bitboard {
	switch p.Kind {
	case board.Pawn:
		return reaches[s].pawn[p.Colour]
	case board.Knight:
		return reaches[s].knight
	case board.Bishop:
		return bishopAttacks(s, occupied)
	case board.Rook:
		return rookAttacks(s, occupied)
	case board.Queen:
		return bishopAttacks(s, occupied) | rookAttacks(s, occupied)
	case board.King:
		return reaches[s].king
	}
	return 0
}

func buildTables() {
	for s := range NoSquare {
		buildReach(s)
	}
	for place := range Square(Size) {
		for inner := range Bitboard(64) {
			onRank := inner << 1
			acrossAttacks[place][acrossIndex(onRank)] = line(place, 0, 1, onRank) * fileA

			var onFile Bitboard
			for s := range onRank.Squares() {
				onFile |= (s * Size).set()
			}
			fileAAttacks[place][fileAIndex(onFile)] = line(place*Size, 1, 0, onFile)
		}
	}
}

func buildReach(s Square) {
	r := &reaches[s]
	r.diagonal, r.antidiagonal = line(s, 1, 1, 0), line(s, 1, -1, 0)
	r.bishop = r.diagonal | r.antidiagonal
	r.rook = line(s, 1, 0, 0) | line(s, 0, 1, 0)
	r.pawn[board.White] = ray(s, -1, -1, everywhere) | ray(s, -1, 1, everywhere)
	r.pawn[board.Black] = ray(s, 1, -1, everywhere) | ray(s, 1, 1, everywhere)
	for _, d := range [...][2]int{{1, 2}, {1, -2}, {2, 1}, {2, -1}} {
		r.knight |= line(s, d[0], d[1], everywhere)
	}
	for _, d := range [...][2]int{{0, 1}, {1, 0}, {1, 1}, {1, -1}} {
		r.king |= line(s, d[0], d[1], everywhere)
		whole := line(s, d[0], d[1], 0)
		for t := range whole.Squares() {
			through[s][t] = whole | s.set()
			between[s][t] = line(s, d[0], d[1], t.set()) & line(t, d[0], d[1], s.set())
		}
	}
}

// line joins a ray and its opposite.
func line(s Square, down, right int, occupied Bitboard) Bitboard {
	return ray(s, down, right, occupied) | ray(s, -down, -right, occupied)
}

// ray repeats a step from s, as far as the edge or the first occupied square.
func ray(s Square, down, right int, occupied Bitboard) Bitboard {
	var seen Bitboard
	for at := s.Matrix(); seen&occupied == 0; {
		at = board.Square{Row: at.Row + down, Column: at.Column + right}
		if !at.On(Size) {
			break
		}
		seen |= SquareAt(at).set()
	}
	return seen
}
