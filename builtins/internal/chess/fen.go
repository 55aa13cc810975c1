package chess

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"chessprolog/builtins/board"
)

// FENError says why a text is not in Forsyth-Edwards Notation.
type FENError struct{ Why string }

func (e *FENError) Error() string { return "malformed FEN: " + e.Why }

func malformedFEN(format string, args ...any) error {
	return &FENError{fmt.Sprintf(format, args...)}
}

// ParseFEN reads a position, whose two counters may be left out. Its error is
// a *FENError or a *PositionError.
func ParseFEN(fen string) (Position, error) {
	fields := strings.Fields(fen)
	if len(fields) < 4 || len(fields) > 6 {
		return Position{}, malformedFEN("expected 4 to 6 fields (pieces, side, castling, en passant and two counters), found %d", len(fields))
	}
	fields = append(fields, []string{"0", "1"}[len(fields)-4:]...)
	b, err := parsePlacement(fields[0])
	if err != nil {
		return Position{}, err
	}
	state, err := parseState(fields[1], fields[2], fields[3], fields[4], fields[5])
	if err != nil {
		return Position{}, err
	}
	return NewPosition(b, state)
}

func parsePlacement(field string) (*board.Board, error) {
	rows := strings.Split(field, "/")
	if len(rows) != Size {
		return nil, malformedFEN("expected 8 ranks, found %d", len(rows))
	}
	b := board.New(Size)
	for i, row := range rows {
		squares := 0
		for _, r := range row {
			if '1' <= r && r <= '8' {
				squares += int(r - '0')
				continue
			}
			piece, ok := pieceOf(r)
			if !ok {
				return nil, malformedFEN("%q in rank %d is not a piece or a number from 1 to 8", r, Size-i)
			}
			if squares++; squares <= Size {
				b.Put(board.Square{Row: i + 1, Column: squares}, piece)
			}
		}
		if squares != Size {
			return nil, malformedFEN("rank %d has %d squares, not 8", Size-i, squares)
		}
	}
	return b, nil
}

func parseState(side, castling, enPassant, halfmove, fullmove string) (state State, err error) {
	switch side {
	case "w":
	case "b":
		state.Side = board.Black
	default:
		return state, malformedFEN("the side to move is %q, not w or b", side)
	}
	if state.Castling, err = parseCastling(castling); err != nil {
		return state, err
	}
	var ok bool
	if state.EnPassant, ok = parseSquare(enPassant); !ok && enPassant != "-" {
		return state, malformedFEN("the en passant field is %q, not a square or -", enPassant)
	}
	if state.Halfmove, err = parseCounter("halfmove clock", halfmove); err != nil {
		return state, err
	}
	state.Fullmove, err = parseCounter("move number", fullmove)
	state.Fullmove = max(state.Fullmove, 1) // many puzzle collections start at move 0
	return state, err
}

func parseCastling(field string) (Castling, error) {
	if field == "-" {
		return 0, nil
	}
	var rights Castling
	for _, r := range field {
		i := strings.IndexRune("KQkq", r)
		if i < 0 || rights&Castles[i].Right != 0 {
			return 0, malformedFEN("the castling field is %q, not - or some of KQkq", field)
		}
		rights |= Castles[i].Right
	}
	return rights, nil
}

func parseCounter(name, field string) (int32, error) {
	n, err := strconv.ParseUint(field, 10, 32)
	if err != nil || n > MaxCounter {
		return 0, malformedFEN("the %s is %q, not a number from 0 to %d", name, field, MaxCounter)
	}
	return int32(n), nil
}

// kindOf returns the kind that a capital letter stands for, or zero.
func kindOf(letter byte) board.Kind { return board.Kind(strings.IndexByte("PNBRQK", letter) + 1) }

// letterOf is the inverse of kindOf.
func letterOf(kind board.Kind) byte { return board.Piece{Kind: kind}.Letter() }

func pieceOf(letter rune) (board.Piece, bool) {
	if letter > unicode.MaxASCII {
		return board.Piece{}, false
	}
	piece := board.Piece{Kind: kindOf(byte(unicode.ToUpper(letter)))}
	if unicode.IsLower(letter) {
		piece.Colour = board.Black
	}
	return piece, !piece.IsEmpty()
}

// FEN writes the position. As the PGN standard asks, it gives the en passant
// square after every double step, even if no pawn can capture there.
func (p *Position) FEN() string {
	var letters [64]byte
	for s, piece := range p.Pieces() {
		letters[SquareAt(s)] = piece.Letter()
	}
	text := make([]byte, 0, 96)
	for s, letter := range letters {
		if s%Size == 0 && s > 0 {
			text = append(text, '/')
		}
		switch {
		case letter != 0:
			text = append(text, letter)
		case s%Size > 0 && letters[s-1] == 0:
			text[len(text)-1]++
		default:
			text = append(text, '1')
		}
	}
	text = append(text, ' ', p.Side.String()[0], ' ')
	for _, c := range Castles {
		if p.Castling&c.Right != 0 {
			text = append(text, c.Symbol.Letter())
		}
	}
	if p.Castling == 0 {
		text = append(text, '-')
	}
	enPassant := "-"
	if p.EnPassant != NoSquare {
		enPassant = p.EnPassant.String()
	}
	return fmt.Sprintf("%s %s %d %d", text, enPassant, p.Halfmove, p.Fullmove)
}
