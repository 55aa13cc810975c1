package chess

import (
	"slices"
	"strings"
	"unicode/utf8"

	"chessprolog/builtins/board"
)

// SAN writes one of the position's moves in Standard Algebraic Notation.
func (p *Position) SAN(m Move) string {
	text := p.sanWithoutCheck(m)
	next := *p
	next.Play(m)
	switch {
	case next.isMate():
		return text + "#"
	case next.inCheck():
		return text + "+"
	}
	return text
}

func (p *Position) sanWithoutCheck(m Move) string {
	if m.isCastling() {
		if m.To > m.From {
			return "O-O"
		}
		return "O-O-O"
	}
	text := make([]byte, 0, 8)
	if m.mover != board.Pawn {
		text = append(append(text, letterOf(m.mover)), p.disambiguation(m)...)
	} else if p.isCapture(m) {
		text = append(text, m.From.String()[0])
	}
	if p.isCapture(m) {
		text = append(text, 'x')
	}
	text = append(text, m.To.String()...)
	if m.Promotion != 0 {
		text = append(text, '=', letterOf(m.Promotion))
	}
	return string(text)
}

// disambiguation returns as much of the source square as tells m from the
// moves of other such pieces to the same target.
func (p *Position) disambiguation(m Move) string {
	var room [maxPieces]Move
	var rivals Bitboard
	for _, other := range p.appendMoves(room[:0], p.kinds[m.mover]&^m.From.set(), m.To.set()) {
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
// 0-0, e8Q, exd6e.p., Nf3!?, Ng1-f3, g1f3, ♘f3. It does not hold the writer to
// the signs for check and mate. Its error is a *MoveError.
func (p *Position) ParseSAN(text string) (Move, error) {
	bare := trimAnnotations(replaceFigurine(text))
	switch bare {
	case "O-O", "0-0", "o-o", "OO":
		return p.findCastling(text, true)
	case "O-O-O", "0-0-0", "o-o-o", "OOO":
		return p.findCastling(text, false)
	}
	want, ok := parsePattern(bare)
	if !ok {
		return Move{}, &MoveError{Malformed, text, "expected a move such as e4, Nf3, exd5, O-O or e8=Q"}
	}
	return p.match(text, want)
}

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
			return rune("KQRBNP"[(r-'♔')%6])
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

	if want.promotion = promotionOf(last()); want.promotion != 0 {
		if drop(1); last() == '=' || last() == '/' {
			drop(1)
		}
	}
	if want.to, ok = parseSquare(text[max(0, len(text)-2):]); !ok {
		return want, false
	}
	drop(2)
	if want.capture = last() == 'x' || last() == ':'; want.capture || last() == '-' {
		if drop(1); text == "" {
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
	if want.mover = kindOf(last()); want.mover != 0 {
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

// match returns the one legal move that fits a pattern.
func (p *Position) match(text string, want pattern) (Move, error) {
	var room [maxPieces]Move
	sources := want.from
	if want.mover != 0 {
		sources &= p.kinds[want.mover]
	}
	moves := slices.DeleteFunc(p.appendMoves(room[:0], sources, want.to.set()), func(m Move) bool {
		return m.Promotion != want.promotion || want.capture && !p.isCapture(m)
	})
	switch len(moves) {
	case 0:
		return Move{}, &MoveError{Illegal, text, p.whyNoMatch(want)}
	case 1:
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
