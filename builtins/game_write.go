package builtins

import (
	"chessprolog/builtins/internal/chess"
	"chessprolog/builtins/internal/pgn"
	"chessprolog/prolog"
)

func writingBuiltins() []prolog.Builtin {
	return []prolog.Builtin{{
		Modes:     "moves_game(+Tags, +Moves, -Game) is det",
		NoEffects: true,
		Doc: "Game has the tags, a list of Name-Value, and the moves, each a term or text. " +
			"It starts from a FEN tag if there is one. After a move may come comment(Text) and nag(Code).",
		Example: "moves_game([], [f3, e5, g4, 'Qh4'], _Game), game_move(_Game, 4, San)",
		Output:  "San = 'Qh4#'",
		Func:    movesGame,
	}, {
		Modes:   "write_pgn(+Game) is det",
		Doc:     "Writes the game to the current output in PGN's export format, with its comments and variations.",
		Example: "moves_game(['Round'-1], [e4, nag(1), comment('Best by test.'), c5], _Game), write_pgn(_Game)",
		Output: "[Event \"?\"]\n[Site \"?\"]\n[Date \"????.??.??\"]\n[Round \"1\"]\n" +
			"[White \"?\"]\n[Black \"?\"]\n[Result \"*\"]\n\n1. e4 $1 {Best by test.} 1... c5 *\n",
		Func: writePGN,
	}}
}

func movesGame(c *prolog.Call) bool {
	g := pgn.Game{Start: chess.Initial()}
	for _, pair := range c.List(c.Arg(0)) {
		tag, value := tagOf(c, pair)
		if err := pgn.CheckTag(g.Tags, tag); err != nil {
			reject(c, domainError, "pgn_tag", abridged(pair), "%v", err)
		}
		g.Tags = append(g.Tags, tag)
		if tag.Is("FEN") && tag.Value != "" {
			g.Start = positionOfFEN(c, value)
		}
	}
	g.Final = g.Start
	main, size := pgn.Line{Steps: make([]pgn.Step, 1)}, 0
	for _, item := range c.List(c.Arg(1)) {
		c.Poll()
		switch name, args, _ := prolog.AsCompound(item); {
		case name == "comment" && len(args) == 1:
			step := &main.Steps[len(g.Moves)]
			step.Comments = append(step.Comments, c.Text(args[0]))
			size += len(c.Text(args[0]))
			if size > pgn.MaxNotes {
				reject(c, domainError, "comment", abridged(item),
					"a game holds at most %d MB of comments", pgn.MaxNotes>>20)
			}
		case name == "nag" && len(args) == 1:
			step := &main.Steps[len(g.Moves)]
			step.NAGs = append(step.NAGs, intBetween(c, args[0], "nag", "an annotation's number", 0, 255))
		default:
			m := movePatternOf(c, &g.Final, item).playable()
			g.Final.Advance(m)
			g.Moves, main.Steps = append(g.Moves, m), append(main.Steps, pgn.Step{Move: m})
		}
	}
	g.Notes = main.Notes()
	return c.Unify(c.Arg(2), gameTerm(&g, origin{}))
}

// tagOf reads Name-Value, whose value is text or an integer.
func tagOf(c *prolog.Call, pair prolog.Term) (tag pgn.Tag, value prolog.Term) {
	name, parts, _ := prolog.AsCompound(pair)
	if (name != "-" && name != "=") || len(parts) != 2 {
		reject(c, typeError, "pair", pair, "write each tag as Name-Value, as in 'White'-'Morphy, Paul'")
	}
	tag.Name = c.Text(parts[0])
	_, isInteger := prolog.AsInt(parts[1])
	switch text, isText := prolog.AsText(parts[1]); {
	case isInteger:
		tag.Value = prolog.Format(parts[1])
	case isText:
		tag.Value = text
	default:
		reject(c, typeError, "text", parts[1], "put the value in quotes, as in 'Result'-'1-0'")
	}
	return tag, parts[1]
}

func writePGN(c *prolog.Call) bool {
	g := gameOf(c, c.Arg(0))
	main, faults := g.tree()
	for _, fault := range faults {
		g.warn(fault)
	}
	_, err := c.Output().Write(pgn.Export(g.allTags(), main))
	checkOutput(c, err)
	return true
}
