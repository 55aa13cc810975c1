package builtins

import (
	"math"

	"chessprolog/builtins/internal/pgn"
	"chessprolog/prolog"
)

func noteBuiltins() []prolog.Builtin {
	const annotatedGame = "pgn_game('examples/chess/annotated.pgn', _Game), "
	return []prolog.Builtin{{
		Modes:     "game_comment(+Game, ?Ply, ?Text) is nondet",
		NoEffects: true,
		Doc:       "The move at Ply has that comment, a string. Ply 0 has those before the first move.",
		Example:   firstGame + "game_comment(_Game, Ply, Text)",
		Output:    `Ply = 9, Text = "The fork is the bait."`,
		Func:      gameComment,
	}, {
		Modes:     "game_nag(+Game, ?Ply, ?Code) is nondet",
		NoEffects: true,
		Doc: "The move at Ply has that numbered annotation. " +
			"The codes from 1 to 6 stand for !, ?, !!, ??, !? and ?!.",
		Example: firstGame + "game_nag(_Game, Ply, 3)",
		Output:  "Ply = 31",
		Func:    gameNAG,
	}, {
		Modes:     "game_clock(+Game, ?Ply, ?Seconds) is nondet",
		NoEffects: true,
		Doc: "A %clk comment says that the mover has Seconds left after Ply. " +
			"It is an integer unless it has a fraction.",
		Example: annotatedGame + "game_clock(_Game, 3, Seconds)",
		Output:  "Seconds = 178",
		Func:    gameClock,
	}, {
		Modes:     "game_eval(+Game, ?Ply, ?Score) is nondet",
		NoEffects: true,
		Doc: "A %eval comment gives Score after Ply: pawns as a float, or mate(Moves). " +
			"Either is negative if Black is winning.",
		Example: annotatedGame + "game_eval(_Game, 6, Score)",
		Output:  "Score = mate(1)",
		Func:    gameEval,
	}, {
		Modes:     "game_variation(+Game, ?Ply, -Line) is nondet",
		NoEffects: true,
		Doc:       "Line replaces the move at Ply. It is itself a game, whose first move is at Ply.",
		Example:   firstGame + "game_variation(_Game, Ply, _Line), findall(_P-_San, game_move(_Line, _P, _San), Moves)",
		Output:    "Ply = 7, Moves = [7-'Nxd4',8-exd4,9-'O-O']",
		Func:      gameVariation,
	}}
}

// eachNote gives an answer for each note that the steps of a game have, at the plies that fit the argument Ply.
func eachNote[T any](g *game, steps []pgn.Step, notesOn func(*pgn.Step) []T, answer func(ply int, note T) bool) bool {
	type found struct {
		ply  int
		note T
	}
	var notes []found
	c := g.call
	for ply, last := plyRange(c, c.Arg(1), g.after, g.after+len(steps)-1); ply <= last; ply++ {
		for _, note := range notesOn(&steps[ply-g.after]) {
			notes = append(notes, found{ply, note})
		}
	}
	return eachOf(c, notes, func(f found) bool { return c.Unify(c.Arg(1), prolog.Int(f.ply)) && answer(f.ply, f.note) })
}

func gameComment(c *prolog.Call) bool {
	g := gameOf(c, c.Arg(0))
	comments := func(s *pgn.Step) []string { return s.Comments }
	return eachNote(g, g.steps(), comments, func(_ int, text string) bool {
		return unifyTextAs(c, c.Arg(2), text, prolog.String)
	})
}

// eachValue relates the arguments Game, Ply and Value.
func eachValue(c *prolog.Call, values func(*pgn.Step) []prolog.Term) bool {
	g := gameOf(c, c.Arg(0))
	return eachNote(g, g.steps(), values, func(_ int, value prolog.Term) bool { return c.Unify(c.Arg(2), value) })
}

func gameNAG(c *prolog.Call) bool {
	if code := c.Arg(2); !prolog.IsVar(code) {
		if _, ok := prolog.AsInt(code); !ok {
			reject(c, typeError, "integer", code, "annotations have numbers: 1 to 6 stand for !, ?, !!, ??, !? and ?!")
		}
	}
	return eachValue(c, func(s *pgn.Step) (codes []prolog.Term) {
		for _, nag := range s.NAGs {
			codes = append(codes, prolog.Int(nag))
		}
		return codes
	})
}

func gameClock(c *prolog.Call) bool {
	return eachValue(c, func(s *pgn.Step) []prolog.Term {
		switch seconds, ok := s.Clock(); {
		case !ok:
			return nil
		case seconds == math.Trunc(seconds) && seconds <= math.MaxInt32:
			return []prolog.Term{prolog.Int(int(seconds))}
		default:
			return []prolog.Term{prolog.Float(seconds)}
		}
	})
}

func gameEval(c *prolog.Call) bool {
	return eachValue(c, func(s *pgn.Step) []prolog.Term {
		switch score, ok := s.Eval(); {
		case !ok:
			return nil
		case score.IsMate:
			return []prolog.Term{prolog.Compound("mate", prolog.Int(score.Moves))}
		default:
			return []prolog.Term{prolog.Float(score.Pawns)}
		}
	})
}

func gameVariation(c *prolog.Call) bool {
	g := gameOf(c, c.Arg(0))
	if !g.notes.HasVariations() {
		return false
	}
	main, faults := g.tree()
	first, last := plyRange(c, c.Arg(1), g.after, g.lastPly())
	for _, fault := range faults {
		if ply := g.after + fault.Ply; first <= ply && ply <= last {
			g.warn(fault)
		}
	}
	variations := func(s *pgn.Step) []*pgn.Line { return s.Variations }
	return eachNote(g, main.Steps, variations, func(ply int, line *pgn.Line) bool {
		return c.Unify(c.Arg(2), gameTerm(line.Game(g.allTags()), origin{after: ply - 1}))
	})
}
