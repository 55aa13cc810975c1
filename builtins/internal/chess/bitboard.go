// Package chess has the full rules of chess on 8×8, and their notations: FEN,
// SAN and UCI. It knows nothing of Prolog.
package chess

import (
	"iter"
	"math/bits"

	"chessprolog/builtins/board"
)

// Size is the number of rows and of columns.
const Size = 8

// Square numbers the squares in reading order: a8 is 0 and h1 is 63.
type Square uint8

// NoSquare stands where there is no en passant square.
const NoSquare Square = 64

// SquareAt converts from matrix notation. s must be on the board.
func SquareAt(s board.Square) Square { return Square((s.Row-1)*Size + s.Column - 1) }

// Matrix converts to matrix notation.
func (s Square) Matrix() board.Square {
	return board.Square{Row: s.row() + 1, Column: s.file() + 1}
}

// String returns the algebraic name, such as "e4".
func (s Square) String() string { return string(s.appendName(make([]byte, 0, 2))) }

func (s Square) appendName(text []byte) []byte {
	return append(text, byte('a'+s.file()), byte('8'-s.row()))
}

func (s Square) row() int  { return int(s >> 3) }
func (s Square) file() int { return int(s & 7) }

// set returns the set that holds only s. Here and in the table look-ups, the
// mask spares the compiler a range check.
func (s Square) set() Bitboard { return 1 << (s & 63) }

func parseSquare(name string) (Square, bool) {
	if len(name) != 2 || !isFile(name[0]) || !isRank(name[1]) {
		return NoSquare, false
	}
	return Square(('8'-name[1])*Size + name[0] - 'a'), true
}

func isFile(c byte) bool { return 'a' <= c && c <= 'h' }
func isRank(c byte) bool { return '1' <= c && c <= '8' }

// Bitboard is a set of squares, a bit for each.
type Bitboard uint64

const (
	everywhere   Bitboard = 1<<64 - 1
	fileA        Bitboard = 0x0101010101010101
	fileB                 = fileA << 1
	fileH                 = fileA << 7
	rank8        Bitboard = 0xFF
	rank6                 = rank8 << 16
	rank3                 = rank8 << 40
	rank1                 = rank8 << 56
	backRanks             = rank1 | rank8
	lightSquares Bitboard = 0xAA55AA55AA55AA55
)

// Has reports whether s is in the set.
func (b Bitboard) Has(s Square) bool { return b&s.set() != 0 }

// Squares yields the set in reading order.
func (b Bitboard) Squares() iter.Seq[Square] {
	return func(yield func(Square) bool) {
		for rest := b; rest != 0 && yield(rest.first()); rest = rest.rest() {
		}
	}
}

func (b Bitboard) count() int     { return bits.OnesCount64(uint64(b)) }
func (b Bitboard) first() Square  { return Square(bits.TrailingZeros64(uint64(b))) }
func (b Bitboard) rest() Bitboard { return b & (b - 1) }

// shift adds n, which may be negative, to every square. No square may leave
// the top or the bottom of the board.
func (b Bitboard) shift(n int) Bitboard { return Bitboard(bits.RotateLeft64(uint64(b), n)) }

// forward is what one step of a pawn adds to its square.
func forward(c board.Colour) int { return int(c)*2*Size - Size }
