// Package trial makes moves on which to test someone's move rules, and
// smaller ones to try when one of them shows a fault.
package trial

import (
	"iter"
	"math/rand/v2"

	"chessprolog/builtins/board"
)

// Move is a move to be judged. To may be off the board.
type Move struct {
	Board    *board.Board
	From, To board.Square
}

// boardsOfSize says how many random boards of each size are tried. Most are small,
// where pieces often meet, or 8×8, which is what most rules are written for.
var boardsOfSize = [...]int{1: 4, 2: 30, 3: 40, 4: 20, 5: 8, 6: 3, 7: 2, 8: 16, 9: 1, 12: 1}

// Moves yields the same moves every time, on boards from small to large.
func Moves() iter.Seq[Move] {
	return func(yield func(Move) bool) {
		random := rand.New(rand.NewPCG(1, 1))
		for size, count := range boardsOfSize {
			var boards []*board.Board
			for range count {
				boards = append(boards, randomBoard(random, size))
			}
			for _, b := range append(boards, temptingBoards(random, size)...) {
				if !yieldMoves(b, random, yield) {
					return
				}
			}
		}
	}
}

// temptingBoards holds what chance would often miss: the places where the full
// rules allow more than the simulator's, by a double step or by castling.
func temptingBoards(random *rand.Rand, size int) []*board.Board {
	var boards []*board.Board
	for colour := board.White; colour <= board.Black; colour++ {
		for row := 1; row <= size; row++ {
			b := board.New(size)
			b.Put(board.Square{Row: row, Column: 1 + random.IntN(size)}, board.Piece{Colour: colour, Kind: board.Pawn})
			boards = append(boards, b)
		}
		if size == 8 {
			b, row := board.New(size), 8
			if colour == board.Black {
				row = 1
			}
			b.Put(board.Square{Row: row, Column: 1}, board.Piece{Colour: colour, Kind: board.Rook})
			b.Put(board.Square{Row: row, Column: 5}, board.Piece{Colour: colour, Kind: board.King})
			b.Put(board.Square{Row: row, Column: 8}, board.Piece{Colour: colour, Kind: board.Rook})
			boards = append(boards, b)
		}
	}
	return boards
}

func randomBoard(random *rand.Rand, size int) *board.Board {
	b := board.New(size)
	for range 1 + random.IntN(4*size) {
		// Pawns come up most, since their rules depend on colour and row.
		kind := max(board.Pawn, board.Kind(random.IntN(int(board.King)+1)))
		s := board.Square{Row: 1 + random.IntN(size), Column: 1 + random.IntN(size)}
		b.Put(s, board.Piece{Colour: board.Colour(random.IntN(2)), Kind: kind})
	}
	return b
}

// yieldMoves yields every move on b that looks like some piece's, and a sample
// of the rest: from empty squares, off the board, and to anywhere.
func yieldMoves(b *board.Board, random *rand.Rand, yield func(Move) bool) bool {
	for from := range board.Squares(b.Size()) {
		occupied := !b.At(from).IsEmpty()
		for s := range board.Squares(b.Size() + 2) {
			to := board.Square{Row: s.Row - 1, Column: s.Column - 1}
			odds := 200
			switch {
			case occupied && plausible(from, to) && to.On(b.Size()):
				odds = 1
			case occupied:
				odds = 10
			}
			if random.IntN(odds) == 0 && !yield(Move{b, from, to}) {
				return false
			}
		}
	}
	return true
}

func plausible(from, to board.Square) bool {
	rows, columns := max(to.Row-from.Row, from.Row-to.Row), max(to.Column-from.Column, from.Column-to.Column)
	return rows*columns <= 2 || rows == columns
}

// Smaller yields the moves that are like m but for one piece fewer, or one row
// and one column fewer.
func (m Move) Smaller() iter.Seq[Move] {
	return func(yield func(Move) bool) {
		for s := range m.Board.Pieces() {
			if !yield(m.withoutPiece(s)) {
				return
			}
		}
		for s := range board.Squares(m.Board.Size()) {
			spareRow := s.Row != m.From.Row && s.Row != m.To.Row
			spareColumn := s.Column != m.From.Column && s.Column != m.To.Column
			if spareRow && spareColumn && !yield(m.withoutLinesThrough(s)) {
				return
			}
		}
	}
}

func (m Move) withoutPiece(gone board.Square) Move {
	b := board.New(m.Board.Size())
	for s, p := range m.Board.Pieces() {
		if s != gone {
			b.Put(s, p)
		}
	}
	return Move{b, m.From, m.To}
}

func (m Move) withoutLinesThrough(gone board.Square) Move {
	closeUp := func(s board.Square) board.Square {
		if s.Row > gone.Row {
			s.Row--
		}
		if s.Column > gone.Column {
			s.Column--
		}
		return s
	}
	b := board.New(m.Board.Size() - 1)
	for s, p := range m.Board.Pieces() {
		if s.Row != gone.Row && s.Column != gone.Column {
			b.Put(closeUp(s), p)
		}
	}
	return Move{b, closeUp(m.From), closeUp(m.To)}
}
