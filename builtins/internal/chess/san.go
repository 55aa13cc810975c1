package chess

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"chessprolog/builtins/board"
)

// SAN writes one of the position's moves, or Null, in Standard Algebraic Notation.
func (p *Position) SAN(m Move) string { return string(p.AppendSAN(make([]byte, 0, 8), m)) }

// AppendSAN appends what SAN returns.
func (p *Position) AppendSAN(text []byte, m Move) []byte {
	switch {
	case m == Null:
		return append(text, "--"...)
	case m.isCastling() && m.To > m.From:
		text = append(text, "O-O"...)
	case m.isCastling():
		text = append(text, "O-O-O"...)
	default:
		text = p.appendStep(text, m)
	}
	next := *p
	next.Play(m)
	switch {
	case !next.inCheck():
		return text
	case next.isMate():
		return append(text, '#')
	}
	return append(text, '+')
}

func (p *Position) appendStep(text []byte, m Move) []byte {
	if m.mover != board.Pawn {
		text = append(append(text, letterOf(m.mover)), p.disambiguation(m)...)
	} else if p.isCapture(m) {
		text = append(text, byte('a'+m.From.file()))
	}
	if p.isCapture(m) {
		text = append(text, 'x')
	}
	text = m.To.appendName(text)
	if m.Promotion != 0 {
		text = append(text, '=', letterOf(m.Promotion))
	}
	return text
}

// disambiguation returns as much of the source square as tells m from the
// moves of other such pieces to the same target.
func (p *Position) disambiguation(m Move) string {
	others := p.kinds[m.mover] & p.side(p.Side) &^ m.From.set()
	if others&attacks(board.Piece{Kind: m.mover}, m.To, p.Occupied()) == 0 {
		return ""
	}
	var room [maxPieces]Move
	var rivals Bitboard
	for _, other := range p.appendMoves(room[:0], others, m.To.set()) {
		rivals |= other.From.set()
	}
	switch name := m.From.String(); {
	case rivals == 0:
		return ""
	case rivals&(fileA<<m.From.file()) == 0:
		return name[:1]
	case rivals&(rank8<<(m.From.row()*Size)) == 0:
		return name[1:]
	default:
		return name
	}
}

// pattern is what a written move says about the move.
type pattern struct {
	mover     board.Kind // zero if the source square is all that is given
	from      Bitboard   // the squares it may start on
	to        Square
	promotion board.Kind
	capture   bool
}

// ParseSAN reads a move in Standard Algebraic Notation, or as people bend it:
// 0-0, e8Q, e8(Q), exd6e.p., Nf3!?, Ng1-f3, g1f3, e1h1, ♘f3, ed. It does not hold the writer
// to the signs for check and mate. The move may be Null. Its error is a *MoveError.
func (p *Position) ParseSAN(text string) (Move, error) {
	bare := trimAnnotations(replaceFigurine(text))
	switch bare {
	case "O-O", "0-0", "o-o", "OO":
		return p.findCastling(text, true)
	case "O-O-O", "0-0-0", "o-o-o", "OOO":
		return p.findCastling(text, false)
	}
	if want, ok := parsePattern(bare); ok {
		return p.matchText(text, want)
	}
	if IsNullText(bare) {
		return p.findNull(text)
	}
	return p.matchFiles(text, bare)
}

// Spells reports whether ParseSAN reads text as m. Unlike ParseSAN, it holds
// the writer to a sign for check or mate.
func (p *Position) Spells(text string, m Move) bool {
	if want, ok := parsePattern(trimAnnotations(text)); ok && want.to != m.To && !m.isCastling() {
		return false // which spares ParseSAN the search for a reason
	}
	if read, err := p.ParseSAN(text); err != nil || read != m {
		return false
	}
	next := *p
	next.Advance(m)
	if strings.Contains(text, "+") && !next.inCheck() {
		return false
	}
	return !strings.Contains(text, "#") || next.isMate()
}

// matchFiles reads a pawn's capture that names only two files: ed, exd, gh=Q.
func (p *Position) matchFiles(text, bare string) (Move, error) {
	var promotion board.Kind
	bare = strings.Replace(strings.Replace(strings.Replace(bare, "x", "", 1), ":", "", 1), "=", "", 1)
	if len(bare) == 3 && promotionOf(bare[2]) != 0 {
		bare, promotion = bare[:2], promotionOf(bare[2])
	}
	namesTwoFiles := len(bare) == 2 && isFile(bare[0]) && isFile(bare[1])
	if !namesTwoFiles || !areAdjacent(bare[0], bare[1]) {
		return Move{}, &MoveError{Malformed, text, "expected a move such as e4, Nf3, exd5, O-O or e8=Q"}
	}
	moves := p.appendMoves(nil, p.kinds[board.Pawn]&(fileA<<(bare[0]-'a')), fileA<<(bare[1]-'a'))
	moves = slices.DeleteFunc(moves, func(m Move) bool { return m.Promotion != promotion })
	if len(moves) == 0 {
		why := fmt.Sprintf("no %v pawn on the %c-file has such a capture on the %c-file", p.Side, bare[0], bare[1])
		return Move{}, &MoveError{Illegal, text, why}
	}
	return p.only(text, moves)
}

func areAdjacent(file, other byte) bool { return file+1 == other || other+1 == file }

func trimAnnotations(text string) string {
	if text != "" && isRank(text[len(text)-1]) && text[0] != ' ' {
		return text // as most moves are
	}
	const signs = "+#!? "
	text = strings.TrimRight(strings.TrimSpace(text), signs)
	text = strings.TrimSuffix(strings.TrimSuffix(text, "e.p."), "ep")
	return strings.TrimRight(text, signs)
}

// replaceFigurine spells the signs of typeset notation in ASCII.
func replaceFigurine(text string) string {
	if len(text) == utf8.RuneCountInString(text) {
		return text
	}
	return strings.Map(func(r rune) rune {
		switch {
		case '♔' <= r && r <= '♟':
			const letters = "KQRBNP" // Unicode has the white pieces in this order, and then the black
			return rune(letters[int(r-'♔')%len(letters)])
		case r == '×':
			return 'x'
		case r == '–' || r == '‑':
			return '-'
		}
		return r
	}, text)
}

// parsePattern reads from the right, where the target square anchors the rest.
func parsePattern(text string) (want pattern, ok bool) {
	last := func() byte {
		if text == "" {
			return 0
		}
		return text[len(text)-1]
	}
	drop := func(n int) { text = text[:len(text)-n] }

	if end := len(text) - len("(Q)"); end > 0 && StartsWithBracketedPiece(text[end:]) {
		text = text[:end] + text[end+1:end+2]
	}
	want.promotion = promotionOf(last())
	if want.promotion != 0 {
		drop(1)
		if last() == '=' || last() == '/' {
			drop(1)
		}
	}
	want.to, ok = parseSquare(text[max(0, len(text)-2):])
	if !ok {
		return want, false
	}
	drop(2)
	want.capture = last() == 'x' || last() == ':'
	if want.capture || last() == '-' {
		drop(1)
		if text == "" {
			return want, false
		}
	}
	want.from = everywhere
	if isRank(last()) {
		want.from &= rank8 << (('8' - last()) * Size)
		drop(1)
	}
	hasFile := isFile(last())
	if hasFile {
		want.from &= fileA << (last() - 'a')
		drop(1)
	}
	want.mover = kindOf(last())
	if want.mover != 0 {
		drop(1)
	} else if want.from.count() > 1 {
		want.mover = board.Pawn
		if !hasFile && want.from != everywhere {
			return want, false // such as 2e4
		}
	}
	if want.mover == board.Pawn && !hasFile && !want.capture {
		want.from &= fileA << want.to.file() // d5 never means exd5
	}
	return want, text == ""
}

// StartsWithBracketedPiece reports whether text starts with a promotion as older books write it: the (Q) of e8(Q).
func StartsWithBracketedPiece(text string) bool {
	isBracketed := len(text) >= len("(Q)") && text[0] == '(' && text[2] == ')'
	return isBracketed && promotionOf(text[1]) != 0
}

// matchText is match for a move in a file or from a GUI, which may spell castling in another way.
func (p *Position) matchText(text string, want pattern) (Move, error) {
	m, err := p.match(text, want)
	if err == nil {
		return m, nil
	}
	kingside := want.to.file() == h1.file()
	if p.isKingOntoRook(want, castle(p.Side, kingside)) {
		return p.findCastling(text, kingside)
	}
	return m, err
}

// match returns the one legal move that fits a pattern.
func (p *Position) match(text string, want pattern) (Move, error) {
	if m, ok := p.plainMatch(want); ok {
		return m, nil
	}
	var room [maxPieces]Move
	sources := want.from
	if want.mover != 0 {
		sources &= p.kinds[want.mover]
	}
	moves := slices.DeleteFunc(p.appendMoves(room[:0], sources, want.to.set()), func(m Move) bool {
		return m.Promotion != want.promotion || (want.capture && !p.isCapture(m))
	})
	if len(moves) == 0 {
		return Move{}, &MoveError{Illegal, text, p.whyNoMatch(want)}
	}
	return p.only(text, moves)
}

// isKingOntoRook reports whether a pattern is castling as lichess writes it: e1h1 for e1g1.
func (p *Position) isKingOntoRook(want pattern, c *Castle) bool {
	isPlain := want.promotion == 0 && (want.mover == 0 || want.mover == board.King)
	joinsThem := want.from == c.king.set() && want.to == c.rook
	if !joinsThem || !isPlain {
		return false
	}
	return p.king(p.Side) == c.king && p.At(c.rook) == board.Piece{Colour: p.Side, Kind: board.Rook}
}

// only returns the move that text stands for, unless several fit it.
func (p *Position) only(text string, moves []Move) (Move, error) {
	if len(moves) == 1 {
		return moves[0], nil
	}
	var choices []string
	for _, m := range moves {
		choices = append(choices, p.SAN(m))
	}
	slices.Sort(choices)
	return Move{}, &MoveError{Ambiguous, text, "it could be " + strings.Join(choices, " or ")}
}

func (p *Position) findCastling(text string, kingside bool) (Move, error) {
	c := castle(p.Side, kingside)
	if why := p.whyNoCastling(c); why != "" {
		return Move{}, &MoveError{Illegal, text, why}
	}
	return Move{c.king, c.kingTo, 0, board.King}, nil
}
