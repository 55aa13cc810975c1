package builtins

import (
	"slices"

	"chessprolog/builtins/internal/chess"
	"chessprolog/prolog"
)

// firstGame starts the examples that need a game.
const firstGame = "pgn_game('examples/chess/games.pgn', _Game), "

func gameBuiltins() []prolog.Builtin {
	return []prolog.Builtin{{
		Modes:     "game_tag(+Game, ?Name, ?Value) is nondet",
		NoEffects: true,
		Doc:       "The game has that tag, and Value is an atom. A Name that is given may be in any case.",
		Example:   firstGame + "game_tag(_Game, 'White', Player)",
		Output:    "Player = 'Morphy, Paul'",
		Func:      func(c *prolog.Call) bool { return gameTag(c, prolog.Atom) },
	}, {
		Modes:     "game_tag_string(+Game, ?Name, ?String) is nondet",
		NoEffects: true,
		Doc:       "As game_tag/3, with a string. Unlike an atom it is freed, so this suits a long scan.",
		Example:   firstGame + "game_tag_string(_Game, 'Site', Site)",
		Output:    `Site = "Paris"`,
		Func:      func(c *prolog.Call) bool { return gameTag(c, prolog.String) },
	}, {
		Modes:     "game_move(+Game, ?Ply, ?San) is nondet",
		NoEffects: true,
		Doc: "San is the main line's move at Ply, from 1. " +
			"A San that is given may be in any spelling, UCI or a move/3.",
		Example: firstGame + "game_move(_Game, Ply, '0-0-0')",
		Output:  "Ply = 23",
		Func:    gameMove,
	}, {
		Modes:     "game_position(+Game, ?Ply, -Position) is nondet",
		NoEffects: true,
		Doc: "Position is reached after Ply plies of the main line. Ply 0 is the start. " +
			"To search for a position, use game_reaches/3.",
		Example: firstGame + "game_position(_Game, Ply, _P), game_status(_P, check)",
		Output:  "Ply = 21",
		Func:    gamePosition,
	}, {
		Modes:     "final_position(+Game, -Position) is det",
		NoEffects: true,
		Doc:       "The main line ends in Position.",
		Example:   firstGame + "final_position(_Game, _P), game_status(_P, Status)",
		Output:    "Status = checkmate",
		Func:      finalPosition,
	}, {
		Modes:     "game_reaches(+Game, +Position, ?Ply) is nondet",
		NoEffects: true,
		Doc:       "The main line has Position, a term or FEN text, at Ply, in the sense of same_position/2.",
		Example:   firstGame + "game_reaches(_Game, 'rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1', Ply)",
		Output:    "Ply = 1",
		Func:      gameReaches,
	}, {
		Modes:     "game_repetition(+Game, ?Ply, ?Count) is nondet",
		NoEffects: true,
		Doc:       "The position at Ply is on the board for the Count-th time, in the sense of same_position/2.",
		Example:   "moves_game([], ['Nf3', 'Nf6', 'Ng1', 'Ng8'], _Game), game_repetition(_Game, Ply, 2)",
		Output:    "Ply = 4",
		Func:      gameRepetition,
	}}
}

// eachOf is [prolog.Each] for a slice. It spares a scan the cost of an iterator where there is no choice.
func eachOf[T any](c *prolog.Call, items []T, answer func(T) bool) bool {
	if len(items) <= 1 {
		return len(items) == 1 && answer(items[0])
	}
	return prolog.Each(c, slices.Values(items), answer)
}

func gameTag(c *prolog.Call, valueTerm func(string) prolog.Term) bool {
	g, name, value := gameOf(c, c.Arg(0)), c.Arg(1), c.Arg(2)
	anyName, wanted := prolog.IsVar(name), ""
	if !anyName {
		wanted = c.Text(name)
	}
	type found struct {
		name  prolog.Term
		value string
	}
	var tags []found
	for i := range g.tags {
		if tag, nameTerm := g.tag(i); anyName || tag.Is(wanted) {
			tags = append(tags, found{nameTerm, tag.Value})
		}
		if i%64 == 63 {
			c.Poll()
		}
	}
	return eachOf(c, tags, func(tag found) bool {
		return (!anyName || c.Unify(name, tag.name)) && unifyTextAs(c, value, tag.value, valueTerm)
	})
}

// plyRange narrows the plies from first to last to those that fit an argument.
func plyRange(c *prolog.Call, ply prolog.Term, first, last int) (from, to int) {
	if prolog.IsVar(ply) {
		return first, last
	}
	return max(first, c.Int(ply)), min(last, c.Int(ply))
}

// eachPly gives an answer for each ply from first to last that fits the argument.
func eachPly(c *prolog.Call, ply prolog.Term, first, last int, answer func(ply int) bool) bool {
	first, last = plyRange(c, ply, first, last)
	if first >= last {
		return first == last && c.Unify(ply, prolog.Int(first)) && answer(first)
	}
	plies := func(yield func(int) bool) {
		for n := first; n <= last && yield(n); n++ {
		}
	}
	return prolog.Each(c, plies, func(n int) bool { return c.Unify(ply, prolog.Int(n)) && answer(n) })
}

func gameMove(c *prolog.Call) bool {
	const longestSpelling = 64
	g, san := gameOf(c, c.Arg(0)), c.Arg(2)
	r := g.replay()
	return eachPly(c, c.Arg(1), g.after+1, g.lastPly(), func(ply int) bool {
		before := r.advanceTo(ply - 1)
		m := r.step()
		if prolog.IsVar(san) {
			return c.Unify(san, prolog.Atom(before.SAN(m)))
		}
		if _, _, isTerm := prolog.AsCompound(san); isTerm {
			pattern := movePatternOf(c, &before, san)
			return pattern.fits(m) && pattern.unify(m)
		}
		text := c.Text(san)
		return len(text) <= longestSpelling && before.Spells(text, m)
	})
}

func gamePosition(c *prolog.Call) bool {
	g := gameOf(c, c.Arg(0))
	r := g.replay()
	return eachPly(c, c.Arg(1), g.after, g.lastPly(), func(ply int) bool {
		return unifyPosition(c, c.Arg(2), r.advanceTo(ply))
	})
}

func finalPosition(c *prolog.Call) bool {
	return unifyPosition(c, c.Arg(1), positionOfFEN(c, gameArguments(c, c.Arg(0))[3]))
}

func gameReaches(c *prolog.Call) bool {
	g := gameOf(c, c.Arg(0))
	wanted, fields := positionOrFEN(c, c.Arg(1))
	first, last := plyRange(c, c.Arg(2), g.after, g.lastPly())
	var plies []int
	for r, ply := g.replay(), first; ply <= last; ply++ {
		r.advanceTo(ply)
		if !r.position.MayReach(&wanted) {
			break
		}
		if r.position.Same(&wanted, fields) {
			plies = append(plies, ply)
		}
	}
	return eachOf(c, plies, func(ply int) bool { return c.Unify(c.Arg(2), prolog.Int(ply)) })
}

func gameRepetition(c *prolog.Call) bool {
	g := gameOf(c, c.Arg(0))
	r, seen := g.replay(), map[chess.Position]int{}
	count := func() int {
		key := r.position.Key()
		seen[key]++
		return seen[key]
	}
	times := count()
	return eachPly(c, c.Arg(1), g.after, g.lastPly(), func(ply int) bool {
		for r.ply < ply {
			r.step()
			if r.position.Halfmove == 0 {
				clear(seen) // nothing comes back after a capture or a pawn's move
			}
			times = count()
		}
		return c.Unify(c.Arg(2), prolog.Int(times))
	})
}
