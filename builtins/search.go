package builtins

import (
	"fmt"

	"chessprolog/builtins/internal/chess"
	"chessprolog/prolog"
)

func searchBuiltins() []prolog.Builtin {
	return []prolog.Builtin{{
		Modes:     "perft(+Position, +Depth, -Nodes) is det",
		NoEffects: true,
		Doc:       "There are Nodes ways to play Depth plies from Position.",
		Example:   "initial_position(_P), perft(_P, 4, Nodes)",
		Output:    "Nodes = 197281",
		Func:      perft,
	}, {
		Modes:     "mate_in(+Position, +Moves, -Move) is nondet",
		NoEffects: true,
		Doc:       "Move forces mate in at most that many moves. The quickest mates come first.",
		Example: "fen_position('kbK5/pp6/1P6/8/8/8/8/R7 w - -', _P), " +
			"mate_in(_P, 2, _Move), move_san(_P, _Move, San)",
		Output: "San = 'Ra6'",
		Func:   mateIn,
	}}
}

// watcher shows a search's progress, and stops it when the query must stop.
func watcher(c *prolog.Call, note *progress, name string) chess.Watcher {
	return func(done float64) error {
		if note.isDue() {
			note.show(fmt.Sprintf("[%s: %.0f%%]", name, 100*done))
		}
		return c.Context().Err()
	}
}

func perft(c *prolog.Call) bool {
	p := positionOf(c, c.Arg(0))
	depth := intBetween(c, c.Arg(1), "search_depth", "the depth", 0, chess.MaxDepth)
	note := newProgress(c)
	nodes, err := p.Perft(depth, watcher(c, note, "perft"))
	note.clear()
	if err != nil {
		c.Poll()
	}
	return err == nil && c.Unify(c.Arg(2), prolog.Int(int(nodes)))
}

func mateIn(c *prolog.Call) bool {
	p := positionOf(c, c.Arg(0))
	moves := intBetween(c, c.Arg(1), "number_of_moves", "the number of moves", 0, chess.MaxDepth)
	move, note := movePatternOf(c, &p, c.Arg(2)), newProgress(c)
	mates := func(yield func(*chess.Move) bool) {
		defer note.clear()
		for m, err := range p.Mates(move.among(p.Moves()), moves, watcher(c, note, "mate_in")) {
			note.clear()
			// Each looks one item ahead. A nil after each mate keeps it from
			// searching for the next before anyone asks.
			if err != nil {
				c.Poll()
			} else if !yield(&m) || !yield(nil) {
				return
			}
		}
	}
	return prolog.Each(c, mates, func(m *chess.Move) bool { return m != nil && move.unify(*m) })
}
