// Package board holds square chessboards of any size, and the simulator's
// rules for moving on them. It knows nothing of Prolog.
package board

import (
	"fmt"
	"iter"
	"strconv"
)

const (
	// MaxSize is the number of rows of the largest board.
	MaxSize = 1000
	// MaxNamedSize is the size of the largest board whose squares have
	// algebraic names: beyond it the alphabet runs out.
	MaxNamedSize = 26
)

// Square is a place in matrix notation: {1, 1} is the top left corner.
type Square struct{ Row, Column int }

// String returns the square as Prolog writes it, such as "[2,3]".
func (s Square) String() string { return fmt.Sprintf("[%d,%d]", s.Row, s.Column) }

// On reports whether s is on a board of that size.
func (s Square) On(size int) bool {
	hasRow := 1 <= s.Row && s.Row <= size
	return hasRow && 1 <= s.Column && s.Column <= size
}

// Name returns the algebraic name of s on a board of that size, such as "e4".
// It returns the same as String if s has no name there.
func (s Square) Name(size int) string {
	if size > MaxNamedSize || !s.On(size) {
		return s.String()
	}
	return string(rune('a'+s.Column-1)) + strconv.Itoa(size+1-s.Row)
}

// ParseSquare reads an algebraic name, a letter in either case and then a
// number, for a board of that size. The square may be off the board.
func ParseSquare(size int, name string) (Square, bool) {
	if len(name) < 2 || (name[1] == '0' && len(name) > 2) {
		return Square{}, false
	}
	letter := name[0] | ('a' - 'A')
	rank, err := strconv.ParseUint(name[1:], 10, 30)
	if letter < 'a' || letter > 'z' || err != nil {
		return Square{}, false
	}
	return Square{size + 1 - int(rank), int(letter-'a') + 1}, true
}

// Squares yields the squares of a board of that size in reading order.
func Squares(size int) iter.Seq[Square] {
	return func(yield func(Square) bool) {
		for i := range size * size {
			if !yield(Square{i/size + 1, i%size + 1}) {
				return
			}
		}
	}
}

// Board is a square board and the pieces on it.
type Board struct {
	size    int
	squares []Piece // in reading order
}

// New returns an empty board. It panics unless size is from 1 to MaxSize.
func New(size int) *Board {
	if size < 1 || size > MaxSize {
		panic(fmt.Sprintf("board: size %d is not from 1 to %d", size, MaxSize))
	}
	return &Board{size, make([]Piece, size*size)}
}

// Size returns the number of rows, which is also the number of columns.
func (b *Board) Size() int { return b.size }

// At returns the piece on s. A square off the board is empty.
func (b *Board) At(s Square) Piece {
	if !s.On(b.size) {
		return Piece{}
	}
	return b.squares[b.index(s)]
}

// Put stands p on s, in place of whatever is there. It panics if s is off the
// board.
func (b *Board) Put(s Square, p Piece) {
	if !s.On(b.size) {
		panic(fmt.Sprintf("board: %v is off a board of size %d", s, b.size))
	}
	b.squares[b.index(s)] = p
}

// Pieces yields the occupied squares and their pieces in reading order.
func (b *Board) Pieces() iter.Seq2[Square, Piece] {
	return func(yield func(Square, Piece) bool) {
		for i, p := range b.squares {
			if !p.IsEmpty() && !yield(Square{i/b.size + 1, i%b.size + 1}, p) {
				return
			}
		}
	}
}

func (b *Board) index(s Square) int { return (s.Row-1)*b.size + s.Column - 1 }
