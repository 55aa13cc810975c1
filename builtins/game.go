package builtins

import (
	"errors"
	"fmt"
	"io"
	"os"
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

// reading is one result of [pgn.Reader.Next].
type reading struct {
	game *pgn.Game
	err  error
}

func pgnGame(c *prolog.Call) bool {
	path := c.Text(c.Arg(0))
	source := &gameSource{call: c, in: c.Input(), note: newProgress(c)}
	name := "<stdin>"
	var file *os.File
	if path != standardStream {
		file, name = c.Open(path), path
		source.in = file
		if info, err := file.Stat(); err == nil {
			source.size = info.Size()
		}
	}
	readings := func(yield func(reading) bool) {
		defer source.note.clear()
		if file != nil {
			defer file.Close()
		}
		for games := pgn.NewReader(source); ; source.games++ {
			game, err := games.Next()
			if err == io.EOF || !yield(reading{game, err}) {
				return
			}
		}
	}
	// Faults are raised here and not as they are read, which is one game ahead.
	return prolog.Each(c, readings, func(r reading) bool {
		if fault, ok := errors.AsType[*pgn.GameError](r.err); ok {
			source.note.clear()
			c.Report(name, fault.Line, fault.Column, fault.Why+"; this game is skipped")
			return false
		}
		checkFile(c, "read", name, r.err)
		return c.Unify(c.Arg(1), gameTerm(r.game))
	})
}

// gameSource shows progress as a PGN file is read, and stops when the query
// must, even in the middle of a huge comment.
type gameSource struct {
	call       *prolog.Call
	in         io.Reader
	note       *progress
	games      int
	read, size int64 // size is 0 for a pipe
}

func (s *gameSource) Read(buffer []byte) (int, error) {
	if err := s.call.Context().Err(); err != nil {
		return 0, err
	}
	if s.note.isDue() {
		share := ""
		if s.size > 0 {
			share = fmt.Sprintf(", %d%%", 100*s.read/s.size)
		}
		s.note.show(fmt.Sprintf("[%d games%s]", s.games, share))
	}
	n, err := s.in.Read(buffer)
	s.read += int64(n)
	return n, err
}

// gameTerm returns game(Tags, Fen, Moves). The tags' values and the FEN are
// strings: atoms are never freed, so they would grow with the file.
func gameTerm(g *pgn.Game) prolog.Term {
	tags := make([]prolog.Term, len(g.Tags))
	for i, tag := range g.Tags {
		tags[i] = prolog.Compound("-", prolog.Atom(tag.Name), prolog.String(tag.Value))
	}
	var moves []prolog.Term
	for san := range g.SANs() {
		moves = append(moves, prolog.Atom(san))
	}
	return prolog.Compound("game", prolog.List(tags...), prolog.String(g.Start.FEN()), prolog.List(moves...))
}

func gameParts(c *prolog.Call, t prolog.Term) (tags, fen, moves prolog.Term) {
	name, args, _ := prolog.AsCompound(t)
	if name != "game" || len(args) != 3 {
		reject(c, typeError, "game", t, "get one from pgn_game/2")
	}
	return args[0], args[1], args[2]
}

func gameTag(c *prolog.Call) bool {
	list, _, _ := gameParts(c, c.Arg(0))
	name, value := c.Arg(1), c.Arg(2)
	var tags []pgn.Tag
	for _, pair := range c.List(list) {
		functor, parts, _ := prolog.AsCompound(pair)
		if functor != "-" || len(parts) != 2 {
			reject(c, typeError, "pair", pair, "")
		}
		if tag := (pgn.Tag{Name: c.Text(parts[0]), Value: c.Text(parts[1])}); prolog.IsVar(name) || strings.EqualFold(c.Text(name), tag.Name) {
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
	_, _, list := gameParts(c, c.Arg(0))
	moves, wanted := c.List(list), c.Arg(2)
	return eachPly(c, c.Arg(1), 1, len(moves), func(ply int) bool {
		san := c.Text(moves[ply-1])
		return unifyText(c, wanted, san) || unifyText(c, wanted, strings.TrimRight(san, "+#"))
	})
}

// replay walks forward through the positions of a game term.
type replay struct {
	call     *prolog.Call
	moves    []prolog.Term
	ply      int
	position chess.Position
}

func replayOf(c *prolog.Call, game prolog.Term) *replay {
	_, fen, moves := gameParts(c, game)
	return &replay{call: c, moves: c.List(moves), position: positionOfFEN(c, fen)}
}

func (r *replay) advanceTo(ply int) chess.Position {
	for ; r.ply < ply; r.ply++ {
		m, err := r.position.ParseSAN(r.call.Text(r.moves[r.ply]))
		checkMove(r.call, r.moves[r.ply], err)
		r.position.Play(m)
	}
	return r.position
}

func gamePosition(c *prolog.Call) bool {
	r := replayOf(c, c.Arg(0))
	return eachPly(c, c.Arg(1), 0, len(r.moves), func(ply int) bool { return unifyPosition(c, c.Arg(2), r.advanceTo(ply)) })
}

func finalPosition(c *prolog.Call) bool {
	r := replayOf(c, c.Arg(0))
	return unifyPosition(c, c.Arg(1), r.advanceTo(len(r.moves)))
}
