package builtins

import (
	"fmt"
	"iter"

	"chessprolog/builtins/board"
	"chessprolog/prolog"
)

func movableBuiltins() []prolog.Builtin {
	return []prolog.Builtin{{
		Modes:     "movable(+Size, +Pieces, ?From, ?To) is nondet",
		NoEffects: true,
		Doc: "The piece on From can move to To by the simulator's rules: " +
			"no turns, no check, and pawns only step straight ahead.",
		Example: "findall(_To, movable(3, [[wr,1,1],[bp,1,2]], a3, _To), Targets)",
		Output:  "Targets = [[1,2],[2,1],[3,1]]",
		Func:    func(c *prolog.Call) bool { return movable(c, anyKind) },
	},
		movableOfKind(board.King, "wk", "[1,1]"),
		movableOfKind(board.Queen, "wq", "[1,1]"),
		movableOfKind(board.Rook, "wr", "[1,2]"),
		movableOfKind(board.Bishop, "wb", "[1,1]"),
		movableOfKind(board.Knight, "wn", "[1,4]"),
		movableOfKind(board.Pawn, "bp", "[3,2]"),
		{
			Modes:     "move_error(+Size, +Pieces, +From, +To, -Reason) is semidet",
			NoEffects: true,
			Doc: "The move is not allowed. Reason is the first that applies of off_board(Square), empty_square, " +
				"same_square, own_piece(Id), wrong_shape(Id) and blocked(Square, Id).",
			Example: "move_error(8, [[wr,8,1],[bp,5,1]], a1, a8, Reason)",
			Output:  "Reason = blocked([5,1],bp)",
			Func:    moveError,
		}, {
			Modes:     "move_error_text(+Size, +Pieces, +From, +To, -Text) is semidet",
			NoEffects: true,
			Doc:       "As move_error/5, with the reason in words.",
			Example:   "move_error_text(8, [[wr,8,1],[bp,5,1]], a1, a8, Text)",
			Output:    "Text = 'the black pawn on a4 is in the way'",
			Func:      moveErrorText,
		}}
}

const anyKind board.Kind = 0

func movableOfKind(kind board.Kind, exampleID, firstTarget string) prolog.Builtin {
	name := kind.String() + "_movable"
	return prolog.Builtin{
		Modes:     name + "(+Size, +Pieces, ?From, ?To) is nondet",
		NoEffects: true,
		Doc:       "As movable/4, and the piece is a " + kind.String() + ".",
		Example:   name + "(8, [[" + exampleID + ",2,2]], From, To)",
		Output:    "From = [2,2], To = " + firstTarget,
		Func:      func(c *prolog.Call) bool { return movable(c, kind) },
	}
}

// squarePair is a move, an attack or a pin.
type squarePair struct{ from, to board.Square }

// eachPair gives an answer for each pair of squares that fits two arguments.
func eachPair(c *prolog.Call, from, to squarePattern, pairs iter.Seq2[board.Square, board.Square]) bool {
	fitting := func(yield func(squarePair) bool) {
		for s, t := range pairs {
			if from.fits(s) && to.fits(t) && !yield(squarePair{s, t}) {
				return
			}
		}
	}
	return prolog.Each(c, fitting, func(p squarePair) bool { return from.unify(p.from) && to.unify(p.to) })
}

func movable(c *prolog.Call, kind board.Kind) bool {
	b := Board(c, c.Arg(0), c.Arg(1))
	from, to := squarePatternOf(c, b.Size(), c.Arg(2)), squarePatternOf(c, b.Size(), c.Arg(3))
	return eachPair(c, from, to, func(yield func(from, to board.Square) bool) {
		for s := range from.within(b.Size()) {
			if kind != anyKind && b.At(s).Kind != kind {
				continue
			}
			if to.isKnown() {
				if b.Check(s, to.Square).Reason == board.Allowed && !yield(s, to.Square) {
					return
				}
				continue
			}
			for _, t := range b.Targets(s) {
				if !yield(s, t) {
					return
				}
			}
		}
	})
}

// judge applies the simulator's rules to the arguments Size, Pieces, From and To.
func judge(c *prolog.Call) (size int, verdict board.Verdict) {
	b := Board(c, c.Arg(0), c.Arg(1))
	return b.Size(), b.Check(squareOf(c, b.Size(), c.Arg(2)), squareOf(c, b.Size(), c.Arg(3)))
}

func moveError(c *prolog.Call) bool {
	size, v := judge(c)
	reason, piece := c.Arg(4), pieceTerm(v.Piece)
	// The square is matched apart, so that the caller may give it by name.
	withSquare := func(name string, rest ...prolog.Term) bool {
		square := c.NewVar()
		return c.Unify(reason, prolog.Compound(name, append([]prolog.Term{square}, rest...)...)) &&
			UnifySquare(c, size, square, v.Square)
	}
	switch v.Reason {
	case board.OffBoard:
		return withSquare("off_board")
	case board.EmptySquare:
		return c.Unify(reason, prolog.Atom("empty_square"))
	case board.SameSquare:
		return c.Unify(reason, prolog.Atom("same_square"))
	case board.OwnPiece:
		return c.Unify(reason, prolog.Compound("own_piece", piece))
	case board.WrongShape:
		return c.Unify(reason, prolog.Compound("wrong_shape", piece))
	case board.Blocked:
		return withSquare("blocked", piece)
	}
	return false
}

func moveErrorText(c *prolog.Call) bool {
	size, v := judge(c)
	return v.Reason != board.Allowed && unifyText(c, c.Arg(4), verdictText(v, v.Square.Name(size)))
}

// verdictText puts a verdict into words. square is what to call its square.
func verdictText(v board.Verdict, square string) string {
	piece := fmt.Sprintf("the %v %v on %s", v.Piece.Colour, v.Piece.Kind, square)
	switch v.Reason {
	case board.OffBoard:
		return square + " is off the board"
	case board.EmptySquare:
		return "there is no piece on " + square
	case board.SameSquare:
		return piece + " is already there"
	case board.OwnPiece:
		return piece + " cannot be taken by its own side"
	case board.WrongShape:
		if v.Piece.Kind == board.Pawn {
			return piece + " moves only one square straight ahead"
		}
		return piece + " does not move that way"
	case board.Blocked:
		return piece + " is in the way"
	}
	return "no rule forbids it"
}
