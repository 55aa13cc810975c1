package chess

import "fmt"

// Null is the move that passes the turn. No rule allows it, but analysis uses
// it to show a threat.
var Null Move

// IsNullText reports whether text is one of the spellings of the null move.
func IsNullText(text string) bool {
	switch text {
	case "--", "Z0", "0000", "@@@@", "null":
		return true
	}
	return false
}

// CanPass is false in check, where Null would leave a king to be taken.
func (p *Position) CanPass() bool { return !p.inCheck() }

func (p *Position) findNull(text string) (Move, error) {
	if !p.CanPass() {
		return Null, &MoveError{Illegal, text, fmt.Sprintf("%v is in check, and cannot pass", p.Side)}
	}
	return Null, nil
}

// Advance is Play for a move that may be Null. Searches use Play, and are spared the test.
func (p *Position) Advance(m Move) {
	if m != Null {
		p.Play(m)
		return
	}
	p.Halfmove++
	p.Fullmove += int32(p.Side)
	p.Side, p.EnPassant = p.Side.Other(), NoSquare
}
