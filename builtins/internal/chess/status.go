package chess

import "chessprolog/builtins/board"

// Status says how a game stands.
type Status string

// The statuses. A position has the first that applies.
const (
	Checkmate            Status = "checkmate"
	Stalemate            Status = "stalemate"
	InsufficientMaterial Status = "insufficient_material"
	FiftyMoves           Status = "fifty_moves"
	Check                Status = "check"
	InPlay               Status = "in_play"
)

// Status returns how the game stands for the side to move.
func (p *Position) Status() Status {
	stuck, check := p.countMoves() == 0, p.inCheck()
	switch {
	case stuck && check:
		return Checkmate
	case stuck:
		return Stalemate
	case p.insufficientMaterial():
		return InsufficientMaterial
	case p.Halfmove >= 100:
		return FiftyMoves
	case check:
		return Check
	}
	return InPlay
}

func (p *Position) inCheck() bool { return p.checkers(p.Side) != 0 }
func (p *Position) isMate() bool  { return p.inCheck() && p.countMoves() == 0 }

// insufficientMaterial reports whether no series of moves can mate: beside the
// kings there is one knight, or there are only bishops on squares of one colour.
func (p *Position) insufficientMaterial() bool {
	others, bishops := p.Occupied()&^p.kinds[board.King], p.kinds[board.Bishop]
	if others == bishops {
		return bishops&lightSquares == 0 || bishops&^lightSquares == 0
	}
	return others == p.kinds[board.Knight] && others.count() == 1
}
