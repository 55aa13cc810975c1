package builtins

import (
	"slices"

	"chessprolog/builtins/board"
	"chessprolog/builtins/internal/draw"
	"chessprolog/prolog"
)

// debuggerBuiltins holds the hook behind the debugger's key b.
func debuggerBuiltins() []prolog.Builtin {
	return []prolog.Builtin{{Modes: "'$draw_goal'(+Goal) is semidet", Func: drawGoal}}
}

// drawGoal draws the first list of pieces among the arguments of a goal, or of a term in it such as a position.
func drawGoal(c *prolog.Call) bool {
	const mostTerms = 500
	terms := []prolog.Term{c.Arg(0)}
	for next := 0; next < len(terms); next++ {
		_, args, _ := prolog.AsCompound(terms[next])
		args = args[:min(len(args), mostTerms-len(terms))]
		for i, arg := range args {
			c.Poll()
			if b := sketch(arg, args[:i]); b != nil {
				checkOutput(c, draw.Text(c.Output(), b, draw.IDs))
				return true
			}
		}
		terms = append(terms, args...)
	}
	return false
}

// sketch makes a board of t if it is a list of pieces. The size is the first of
// the arguments before it that is large enough, or else 8 or what the pieces need.
func sketch(t prolog.Term, before []prolog.Term) *board.Board {
	entries, _ := prolog.AsList(t)
	pieces, needed := map[board.Square]board.Piece{}, 0
	for _, entry := range entries {
		parts, _ := prolog.AsList(entry)
		if len(parts) != 3 {
			return nil
		}
		id, _ := prolog.AsAtom(parts[0])
		piece, isPiece := board.ParsePiece(id)
		row, _ := prolog.AsInt(parts[1])
		column, _ := prolog.AsInt(parts[2])
		s := board.Square{Row: row, Column: column}
		if !isPiece || !s.On(board.MaxSize) {
			return nil
		}
		pieces[s], needed = piece, max(needed, row, column)
	}
	if len(pieces) == 0 {
		return nil
	}
	size := max(8, needed)
	if at := slices.IndexFunc(before, func(t prolog.Term) bool {
		n, _ := prolog.AsInt(t)
		return needed <= n && n <= board.MaxSize
	}); at >= 0 {
		size, _ = prolog.AsInt(before[at])
	}
	b := board.New(size)
	for s, piece := range pieces {
		b.Put(s, piece)
	}
	return b
}
