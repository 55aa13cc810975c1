package builtins

import (
	"errors"
	"slices"

	"chessprolog/builtins/board"
	"chessprolog/builtins/internal/chess"
	"chessprolog/prolog"
)

func positionBuiltins() []prolog.Builtin {
	return []prolog.Builtin{{
		Modes:     "initial_position(-Position) is det",
		NoEffects: true,
		Doc: "Position, a term position(Pieces, Side, Castling, EnPassant, Halfmove, Fullmove), " +
			"is where a game starts.",
		Example: "initial_position(position(_, Side, Castling, EnPassant, _, _))",
		Output:  "Side = white, Castling = [wk,wq,bk,bq], EnPassant = none",
		Func:    func(c *prolog.Call) bool { return unifyPosition(c, c.Arg(0), chess.Initial()) },
	}, {
		Modes:     "fen_position(?Fen, ?Position) is semidet",
		NoEffects: true,
		Doc:       "Fen is Position in Forsyth-Edwards Notation. On input, only the pieces are needed.",
		Example:   "fen_position('4k3/8/8/8/8/8/8/4K2R w K -', Position)",
		Output:    "Position = position([[bk,1,5],[wk,8,5],[wr,8,8]],white,[wk],none,0,1)",
		Func:      func(c *prolog.Call) bool { return fenPosition(c, prolog.Atom) },
	}, {
		Modes:     "fen_string(?String, ?Position) is semidet",
		NoEffects: true,
		Doc:       "As fen_position/2, with a string. Unlike an atom it is freed, so this suits a long scan.",
		Example:   "fen_position('4k3/8/8/8/8/8/8/4K2R', _P), fen_string(Fen, _P)",
		Output:    `Fen = "4k3/8/8/8/8/8/8/4K2R w - - 0 1"`,
		Func:      func(c *prolog.Call) bool { return fenPosition(c, prolog.String) },
	}, {
		Modes:     "same_position(+A, +B) is semidet",
		NoEffects: true,
		Doc: "A and B, each a position or FEN text, are the same under the repetition rule: " +
			"the counters do not count, nor an en passant square that no pawn can use, " +
			"nor a field that the text leaves out.",
		Example: "initial_position(_P), make_move(_P, e4, _Q), fen_position(Fen, _Q), " +
			"same_position(_Q, 'rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 4 9')",
		Output: "Fen = 'rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq e3 0 1'",
		Func:   samePosition,
	}, {
		Modes:     "game_status(+Position, -Status) is det",
		NoEffects: true,
		Doc: "Status is the first that applies of " +
			"checkmate, stalemate, insufficient_material, fifty_moves, check and in_play.",
		Example: "fen_position('R5k1/5ppp/8/8/8/8/8/4K3 b - -', _P), game_status(_P, Status)",
		Output:  "Status = checkmate",
		Func:    gameStatus,
	}, {
		Modes:     "attacks(+Position, ?From, ?To) is nondet",
		NoEffects: true,
		Doc:       "The piece on From, of either colour and pinned or not, attacks or defends the square To.",
		Example:   "initial_position(_P), findall(_From, attacks(_P, _From, f3), Attackers)",
		Output:    "Attackers = [[7,5],[7,7],[8,7]]",
		Func:      attacks,
	}, {
		Modes:     "pinned(+Position, ?Square, ?By) is nondet",
		NoEffects: true,
		Doc:       "The piece on Square, of either colour, is pinned to its king by the piece on By.",
		Example:   "fen_position('4k3/4n3/8/8/8/8/8/K3R3 b - -', _P), pinned(_P, Square, By)",
		Output:    "Square = [2,5], By = [8,5]",
		Func:      pinned,
	}}
}

func fenPosition(c *prolog.Call, fenTerm func(string) prolog.Term) bool {
	if prolog.IsVar(c.Arg(0)) {
		p := positionOf(c, c.Arg(1))
		return c.Unify(c.Arg(0), fenTerm(p.FEN()))
	}
	return unifyPosition(c, c.Arg(1), positionOfFEN(c, c.Arg(0)))
}

func samePosition(c *prolog.Call) bool {
	a, aFields := positionOrFEN(c, c.Arg(0))
	b, bFields := positionOrFEN(c, c.Arg(1))
	return a.Same(&b, min(aFields, bFields))
}

func gameStatus(c *prolog.Call) bool {
	p := positionOf(c, c.Arg(0))
	return c.Unify(c.Arg(1), prolog.Atom(string(p.Status())))
}

func attacks(c *prolog.Call) bool {
	p := positionOf(c, c.Arg(0))
	from, to := squarePatternOf(c, chess.Size, c.Arg(1)), squarePatternOf(c, chess.Size, c.Arg(2))
	return eachPair(c, from, to, func(yield func(from, to board.Square) bool) {
		for s := range p.Occupied().Squares() {
			for t := range p.Attacks(s).Squares() {
				if !yield(s.Matrix(), t.Matrix()) {
					return
				}
			}
		}
	})
}

func pinned(c *prolog.Call) bool {
	p := positionOf(c, c.Arg(0))
	square, by := squarePatternOf(c, chess.Size, c.Arg(1)), squarePatternOf(c, chess.Size, c.Arg(2))
	return eachPair(c, square, by, func(yield func(square, by board.Square) bool) {
		for s := range p.Occupied().Squares() {
			if pinner, ok := p.Pinner(s); ok && !yield(s.Matrix(), pinner.Matrix()) {
				return
			}
		}
	})
}

// positionOrFEN reads a position in either form, and says how many of FEN's fields it gives.
func positionOrFEN(c *prolog.Call, t prolog.Term) (p chess.Position, fields int) {
	if fen, ok := prolog.AsText(t); ok {
		return positionOfFEN(c, t), chess.CountFields(fen)
	}
	return positionOf(c, t), chess.AllFields
}

func positionOfFEN(c *prolog.Call, fen prolog.Term) chess.Position {
	p, err := chess.ParseFEN(c.Text(fen))
	if fault, ok := errors.AsType[*chess.FENError](err); ok {
		reject(c, domainError, "fen", fen, "malformed FEN %s: %s", quote(fen), fault.Why)
	}
	if fault, ok := errors.AsType[*chess.PositionError](err); ok {
		reject(c, domainError, "possible_position", fen, "impossible position %s: %s", quote(fen), fault.Why)
	}
	return p
}

func positionOf(c *prolog.Call, t prolog.Term) chess.Position {
	name, args, _ := prolog.AsCompound(t)
	if name != "position" || len(args) != 6 {
		reject(c, typeError, "position", t, "get one from initial_position/1 or fen_position/2")
	}
	p, err := chess.NewPosition(boardOfSize(c, chess.Size, args[0]), chess.State{
		Side:      sideOf(c, args[1]),
		Castling:  castlingOf(c, args[2]),
		EnPassant: enPassantOf(c, args[3]),
		Halfmove:  int32(intBetween(c, args[4], "halfmove_clock", "the halfmove clock", 0, chess.MaxCounter)),
		Fullmove:  int32(intBetween(c, args[5], "move_number", "the move number", 1, chess.MaxCounter)),
	})
	if fault, ok := errors.AsType[*chess.PositionError](err); ok {
		reject(c, domainError, "possible_position", t, "%s", fault.Why)
	}
	return p
}

func sideOf(c *prolog.Call, t prolog.Term) board.Colour {
	name, _ := prolog.AsAtom(t)
	if name == "black" {
		return board.Black
	}
	if name != "white" {
		reject(c, domainError, "side", t, "use white or black")
	}
	return board.White
}

func castlingOf(c *prolog.Call, t prolog.Term) chess.Castling {
	var rights chess.Castling
	for _, right := range c.List(t) {
		name, _ := prolog.AsAtom(right)
		isNamed := func(castle chess.Castle) bool { return castle.Symbol.String() == name }
		i := slices.IndexFunc(chess.Castles[:], isNamed)
		if i < 0 {
			reject(c, domainError, "castling_right", right,
				"use wk and bk for the kingside, wq and bq for the queenside")
		}
		rights |= chess.Castles[i].Right
	}
	return rights
}

func enPassantOf(c *prolog.Call, t prolog.Term) chess.Square {
	if name, _ := prolog.AsAtom(t); name == "none" {
		return chess.NoSquare
	}
	return chess.SquareAt(squareOn(c, chess.Size, t))
}

// unifyPosition compares a whole position by what it means, since the order of
// its pieces and the spelling of its squares are free.
func unifyPosition(c *prolog.Call, t prolog.Term, p chess.Position) bool {
	if !prolog.IsVar(t) && c.Once(prolog.Compound("ground", t)) {
		return positionOf(c, t) == p
	}
	var rights []prolog.Term
	for _, castle := range chess.Castles {
		if p.Castling&castle.Right != 0 {
			rights = append(rights, pieceTerm(castle.Symbol))
		}
	}
	enPassant := prolog.Atom("none")
	if p.EnPassant != chess.NoSquare {
		enPassant = squareTerm(p.EnPassant.Matrix())
	}
	return c.Unify(t, prolog.Compound("position", piecesTerm(p.Pieces()), prolog.Atom(p.Side.String()),
		prolog.List(rights...), enPassant, prolog.Int(int(p.Halfmove)), prolog.Int(int(p.Fullmove))))
}
