package builtins

import (
	"chessprolog/builtins/board"
	"chessprolog/builtins/internal/chess"
	"chessprolog/prolog"
)

// motifBuiltins holds the small words in which forks, pins and threats are described.
func motifBuiltins() []prolog.Builtin {
	return []prolog.Builtin{{
		Modes:     "piece_on(+Position, ?Square, ?Id) is nondet",
		NoEffects: true,
		Doc:       "The piece Id stands on Square.",
		Example:   "initial_position(_P), piece_on(_P, d8, Id)",
		Output:    "Id = bq",
		Func:      pieceOn,
	}, {
		Modes:     "captured(+Position, +Move, -Id) is semidet",
		NoEffects: true,
		Doc:       "Move takes the piece Id, perhaps en passant. An illegal move raises an error that says why.",
		Example:   "fen_position('4k3/8/8/3pP3/8/8/8/4K3 w - d6', _P), captured(_P, exd6, Id)",
		Output:    "Id = bp",
		Func:      captured,
	}, {
		Modes:     "null_move(+Position, -Next) is semidet",
		NoEffects: true,
		Doc: "Passing the turn leads to Next, whose moves are the threats in Position. " +
			"A side in check cannot pass.",
		Example: "initial_position(_P), null_move(_P, position(_, Side, _, _, _, _))",
		Output:  "Side = black",
		Func:    nullMove,
	}}
}

func pieceOn(c *prolog.Call) bool {
	p := positionOf(c, c.Arg(0))
	square, id := squarePatternOf(c, chess.Size, c.Arg(1)), c.Arg(2)
	var wanted board.Piece
	if !prolog.IsVar(id) {
		wanted = pieceOf(c, id)
	}
	var squares []board.Square
	for s, piece := range p.Pieces() {
		if square.fits(s) && (wanted.IsEmpty() || piece == wanted) {
			squares = append(squares, s)
		}
	}
	return eachOf(c, squares, func(s board.Square) bool {
		return square.unify(s) && c.Unify(id, pieceTerm(p.At(chess.SquareAt(s))))
	})
}

func captured(c *prolog.Call) bool {
	p := positionOf(c, c.Arg(0))
	piece, ok := p.Captured(movePatternOf(c, &p, c.Arg(1)).playable())
	if id := c.Arg(2); !prolog.IsVar(id) {
		return pieceOf(c, id) == piece
	}
	return ok && c.Unify(c.Arg(2), pieceTerm(piece))
}

func nullMove(c *prolog.Call) bool {
	p := positionOf(c, c.Arg(0))
	if !p.CanPass() {
		return false
	}
	p.Advance(chess.Null)
	return unifyPosition(c, c.Arg(1), p)
}
