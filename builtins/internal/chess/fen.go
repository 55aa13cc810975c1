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

// InitialFEN is the position in which a game starts.
const InitialFEN = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"

// ParseFEN reads a position. Any fields after the placement may be left out
// from the right: White is then to move, unless Black is in check, and nobody
// may castle or capture en passant. Its error is a *FENError or a *PositionError.
func ParseFEN(fen string) (Position, error) {
	p, err := parseFields(fen)
	if err != nil {
		return p, err
	}
	return p, p.validate()
}

// MendFEN is ParseFEN for the files of position editors, which leave castling
// rights and en passant squares behind when pieces are moved. It drops those,
// and says for each what was wrong.
func MendFEN(fen string) (p Position, mended []string, err error) {
	p, err = parseFields(fen)
	if err != nil {
		return p, nil, err
	}
	rights, passed := p.Castling, p.EnPassant
	p.Castling, p.EnPassant = 0, NoSquare
	if err := p.validate(); err != nil {
		return p, nil, err
	}
	for _, c := range Castles {
		p.Castling |= rights & c.Right
		if fault := p.validateCastling(); fault != nil {
			p.Castling &^= c.Right
			mended = append(mended, fault.Why+"; the right is dropped")
		}
	}
	p.EnPassant = passed
	if fault := p.validateEnPassant(); fault != nil {
		p.EnPassant = NoSquare
		mended = append(mended, fault.Why+"; the square is dropped")
	}
	return p, mended, nil
}

// CountFields returns how many of its fields a FEN gives.
func CountFields(fen string) (n int) {
	for range strings.FieldsSeq(fen) {
		n++
	}
	return n
}

// parseFields returns a position that has yet to be validated.
func parseFields(fen string) (p Position, err error) {
	tablesOnce.Do(buildTables)
	fields, given := [AllFields]string{"", "w", "-", "-", "0", "1"}, 0
	for field := range strings.FieldsSeq(fen) {
		if field == "–" || field == "—" { // as a word processor writes a lone hyphen
			field = "-"
		}
		if given < len(fields) {
			fields[given] = field
		}
		given++
	}
	if given == 0 || given > len(fields) {
		return p, malformedFEN(
			"expected 1 to 6 fields (pieces, side, castling, en passant and two counters), found %d", given)
	}
	if err := p.parsePlacement(fields[0]); err != nil {
		return p, err
	}
	p.State, err = parseState(fields[1], fields[2], fields[3], fields[4], fields[5])
	if err == nil && strings.ContainsAny(fields[2], rookFiles) && p.validateCastling() != nil {
		err = chess960(fields[2])
	}
	if given == upToPlacement && p.validateArmy(board.Black) == nil && p.checkers(board.Black) != 0 {
		p.Side = board.Black
	}
	return p, err
}

func (p *Position) parsePlacement(field string) error {
	if ranks := strings.Count(field, "/") + 1; ranks != Size {
		return malformedFEN("expected 8 ranks, found %d", ranks)
	}
	row := 0
	for rank := range strings.SplitSeq(field, "/") {
		squares := 0
		for _, r := range rank {
			if '1' <= r && r <= '8' {
				squares += int(r - '0')
				continue
			}
			piece, ok := pieceOf(r)
			if !ok {
				return malformedFEN("%q in rank %d is not a piece or a number from 1 to 8", r, Size-row)
			}
			if squares < Size {
				p.put(Square(row*Size+squares), piece)
			}
			squares++
		}
		if squares != Size {
			return malformedFEN("rank %d has %d squares, not 8", Size-row, squares)
		}
		row++
	}
	return nil
}

func parseState(side, castling, enPassant, halfmove, fullmove string) (state State, err error) {
	switch side {
	case "w":
	case "b":
		state.Side = board.Black
	default:
		return state, malformedFEN("the side to move is %.20q, not w or b", side)
	}
	state.Castling, err = parseCastling(castling)
	if err != nil {
		return state, err
	}
	var ok bool
	state.EnPassant, ok = parseSquare(enPassant)
	if !ok && enPassant != "-" {
		return state, malformedFEN("the en passant field is %.20q, not a square or -", enPassant)
	}
	state.Halfmove, err = parseCounter("halfmove clock", halfmove)
	if err != nil {
		return state, err
	}
	state.Fullmove, err = parseCounter("move number", fullmove)
	state.Fullmove = max(state.Fullmove, 1) // many puzzle collections start at move 0
	return state, err
}

// rookFiles stand for KQkq where a FEN names each right by the file of its rook.
const rookFiles = "HAha"

func chess960(castling string) error {
	return malformedFEN("the castling field %.20q is for Chess960, which is not played here: "+
		"the king must be on the e-file, and the rooks in the corners", castling)
}

func parseCastling(field string) (Castling, error) {
	if field == "-" {
		return 0, nil
	}
	var rights Castling
	for _, r := range field {
		i := max(strings.IndexRune("KQkq", r), strings.IndexRune(rookFiles, r))
		if i < 0 && strings.Trim(field, "ABCDEFGHabcdefgh") == "" {
			return 0, chess960(field)
		}
		if i < 0 || rights&Castles[i].Right != 0 {
			return 0, malformedFEN("the castling field is %.20q, not - or some of KQkq", field)
		}
		rights |= Castles[i].Right
	}
	return rights, nil
}

func parseCounter(name, field string) (int32, error) {
	n, err := strconv.ParseUint(field, 10, 32)
	if err != nil || n > MaxCounter {
		return 0, malformedFEN("the %s is %.20q, not a number from 0 to %d", name, field, MaxCounter)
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
	for kind := board.Pawn; kind <= board.King; kind++ {
		for colour := board.White; colour <= board.Black; colour++ {
			for b := p.kinds[kind] & p.side(colour); b != 0; b = b.rest() {
				letters[b.first()&63] = board.Piece{Colour: colour, Kind: kind}.Letter()
			}
		}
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
	text = append(text, ' ')
	if p.EnPassant == NoSquare {
		text = append(text, '-')
	} else {
		text = p.EnPassant.appendName(text)
	}
	text = strconv.AppendInt(append(text, ' '), int64(p.Halfmove), 10)
	return string(strconv.AppendInt(append(text, ' '), int64(p.Fullmove), 10))
}
