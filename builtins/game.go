package builtins

import (
	"slices"
	"strings"

	"chessprolog/builtins/internal/chess"
	"chessprolog/builtins/internal/pgn"
	"chessprolog/prolog"
)

func gameBuiltins() []prolog.Builtin {
	const firstGame = "pgn_game('examples/chess/games.pgn', _Game), "
	return []prolog.Builtin{{
		Modes: "pgn_game(+File, -Game) is nondet",
		Doc: "Game is each game of the PGN file in turn, or of the current input if File is -. " +
			"A bad game is reported with its place, and the next is read.",
		Example: "findall(x, pgn_game('examples/chess/games.pgn', _), _Games), length(_Games, Count)",
		Output:  "Count = 3",
		Func:    pgnGame,
	}, {
		Modes:   "game_tag(+Game, ?Name, ?Value) is nondet",
		Doc:     "The game has that tag. A Name that is given may be in any case.",
		Example: firstGame + "game_tag(_Game, 'White', Player)",
		Output:  "Player = 'Morphy, Paul'",
		Func:    gameTag,
	}, {
		Modes:   "game_move(+Game, ?Ply, ?San) is nondet",
		Doc:     "San is the main line's move at Ply, from 1. A San that is given may leave out its + or #.",
		Example: firstGame + "game_move(_Game, Ply, 'O-O-O')",
		Output:  "Ply = 23",
		Func:    gameMove,
	}, {
		Modes:   "game_position(+Game, ?Ply, -Position) is nondet",
		Doc:     "Position is reached after Ply plies of the main line. Ply 0 is the start.",
		Example: firstGame + "game_position(_Game, Ply, _P), game_status(_P, check)",
		Output:  "Ply = 21",
		Func:    gamePosition,
	}, {
		Modes:   "final_position(+Game, -Position) is det",
		Doc:     "The main line ends in Position.",
		Example: firstGame + "final_position(_Game, _P), game_status(_P, Status)",
		Output:  "Status = checkmate",
		Func:    finalPosition,
	}}
}

// gameTerm returns game(Tags, Start, Moves, Final), with the positions in FEN
// and the moves in UCI. They and the tags' values are strings: atoms are never
// freed, and most games are passed over without a look at their moves.
func gameTerm(g *pgn.Game) prolog.Term {
	tags := make([]prolog.Term, len(g.Tags))
	for i, tag := range g.Tags {
		tags[i] = prolog.Compound("-", prolog.Atom(tag.Name), prolog.String(tag.Value))
	}
	moves := make([]byte, 0, len("e7e8q ")*len(g.Moves))
	for i, m := range g.Moves {
		if i > 0 {
			moves = append(moves, ' ')
		}
		moves = m.AppendUCI(moves)
	}
	return prolog.Compound("game", prolog.List(tags...),
		prolog.String(g.Start.FEN()), prolog.String(string(moves)), prolog.String(g.Final.FEN()))
}

type gameParts struct{ tags, start, moves, final prolog.Term }

func gameOf(c *prolog.Call, t prolog.Term) gameParts {
	name, args, _ := prolog.AsCompound(t)
	if name != "game" || len(args) != 4 {
		reject(c, typeError, "game", t, "get one from pgn_game/2")
	}
	return gameParts{args[0], args[1], args[2], args[3]}
}

func gameTag(c *prolog.Call) bool {
	name, value := c.Arg(1), c.Arg(2)
	var tags []pgn.Tag
	for _, pair := range c.List(gameOf(c, c.Arg(0)).tags) {
		functor, parts, _ := prolog.AsCompound(pair)
		if functor != "-" || len(parts) != 2 {
			reject(c, typeError, "pair", pair, "")
		}
		tag := pgn.Tag{Name: c.Text(parts[0]), Value: c.Text(parts[1])}
		if prolog.IsVar(name) || strings.EqualFold(c.Text(name), tag.Name) {
			tags = append(tags, tag)
		}
	}
	return prolog.Each(c, slices.Values(tags), func(tag pgn.Tag) bool {
		return (!prolog.IsVar(name) || c.Unify(name, prolog.Atom(tag.Name))) && unifyText(c, value, tag.Value)
	})
}

// eachPly gives an answer for each ply from first to last that fits the argument.
func eachPly(c *prolog.Call, ply prolog.Term, first, last int, answer func(ply int) bool) bool {
	if !prolog.IsVar(ply) {
		n := c.Int(ply)
		return first <= n && n <= last && answer(n)
	}
	plies := func(yield func(int) bool) {
		for n := first; n <= last && yield(n); n++ {
		}
	}
	return prolog.Each(c, plies, func(n int) bool { return c.Unify(ply, prolog.Int(n)) && answer(n) })
}

func gameMove(c *prolog.Call) bool {
	r, wanted := replayOf(c, c.Arg(0)), c.Arg(2)
	return eachPly(c, c.Arg(1), 1, len(r.moves), func(ply int) bool {
		before := r.advanceTo(ply - 1)
		san := before.SAN(r.nextMove())
		return unifyText(c, wanted, san) || unifyText(c, wanted, strings.TrimRight(san, "+#"))
	})
}

func gamePosition(c *prolog.Call) bool {
	r := replayOf(c, c.Arg(0))
	return eachPly(c, c.Arg(1), 0, len(r.moves), func(ply int) bool { return unifyPosition(c, c.Arg(2), r.advanceTo(ply)) })
}

func finalPosition(c *prolog.Call) bool {
	return unifyPosition(c, c.Arg(1), positionOfFEN(c, gameOf(c, c.Arg(0)).final))
}

// replay walks forward through the positions of a game term.
type replay struct {
	call     *prolog.Call
	moves    []string
	ply      int
	position chess.Position
}

func replayOf(c *prolog.Call, t prolog.Term) *replay {
	game := gameOf(c, t)
	return &replay{call: c, moves: strings.Fields(c.Text(game.moves)), position: positionOfFEN(c, game.start)}
}

func (r *replay) nextMove() chess.Move {
	m, err := r.position.ParseUCI(r.moves[r.ply])
	if err != nil {
		checkMove(r.call, prolog.Atom(r.moves[r.ply]), err)
	}
	return m
}

func (r *replay) advanceTo(ply int) chess.Position {
	for ; r.ply < ply; r.ply++ {
		r.position.Play(r.nextMove())
	}
	return r.position
}
