package builtins

import (
	"strings"

	"chessprolog/builtins/internal/chess"
	"chessprolog/builtins/internal/pgn"
	"chessprolog/prolog"
)

// origin is where a game comes from.
type origin struct {
	file  string // for the warnings about its variations
	after int    // the plies before its first, if it is itself a variation
}

// gameTerm returns game(Tags, Start, Moves, Final), with the positions in FEN
// and the moves in UCI. They and the tags' values are strings: atoms are never
// freed, and most games are passed over without a look at their moves.
//
// Tags holds Name-Value pairs, and then as needed notes(Text), which is [pgn.Notes], file(File) and after(Plies).
func gameTerm(g *pgn.Game, from origin) prolog.Term {
	entries := make([]prolog.Term, len(g.Tags), len(g.Tags)+3)
	for i, tag := range g.Tags {
		entries[i] = prolog.Compound("-", prolog.Atom(tag.Name), prolog.String(tag.Value))
	}
	if g.Notes != "" {
		entries = append(entries, prolog.Compound("notes", prolog.String(string(g.Notes))))
	}
	if from.file != "" && g.Notes.HasVariations() {
		entries = append(entries, prolog.Compound("file", prolog.String(from.file)))
	}
	if from.after > 0 {
		entries = append(entries, prolog.Compound("after", prolog.Int(from.after)))
	}
	moves := make([]byte, 0, len("e7e8q ")*len(g.Moves))
	for i, m := range g.Moves {
		if i > 0 {
			moves = append(moves, ' ')
		}
		moves = m.AppendUCI(moves)
	}
	start := chess.InitialFEN
	if g.Start != chess.Initial() {
		start = g.Start.FEN()
	}
	return prolog.Compound("game", prolog.List(entries...),
		prolog.String(start), prolog.String(string(moves)), prolog.String(g.Final.FEN()))
}

// game is a game term, taken apart only as far as is cheap.
type game struct {
	origin
	call        *prolog.Call
	term, start prolog.Term
	moves       string
	tags        []prolog.Term // the pairs
	notes       pgn.Notes
}

func gameArguments(c *prolog.Call, t prolog.Term) []prolog.Term {
	name, args, _ := prolog.AsCompound(t)
	if name != "game" || len(args) != 4 {
		reject(c, typeError, "game", t, "get one from pgn_game/2 or moves_game/3")
	}
	return args
}

func gameOf(c *prolog.Call, t prolog.Term) *game {
	args := gameArguments(c, t)
	g := &game{call: c, term: t, tags: c.List(args[0]), start: args[1], moves: strings.TrimSpace(c.Text(args[2]))}
	for ; len(g.tags) > 0; g.tags = g.tags[:len(g.tags)-1] {
		switch name, args, _ := prolog.AsCompound(g.tags[len(g.tags)-1]); {
		case len(args) != 1:
			return g
		case name == "notes":
			g.notes = pgn.Notes(c.Text(args[0]))
		case name == "file":
			g.file = c.Text(args[0])
		case name == "after":
			g.after = intBetween(c, args[0], "ply", "the number of plies", 0, chess.MaxCounter)
		default:
			return g
		}
	}
	return g
}

func (g *game) plies() int {
	if g.moves == "" {
		return 0
	}
	return strings.Count(g.moves, " ") + 1
}

func (g *game) lastPly() int { return g.after + g.plies() }

// tag returns one of the tags, and its name as a term.
func (g *game) tag(i int) (pgn.Tag, prolog.Term) {
	functor, parts, _ := prolog.AsCompound(g.tags[i])
	if functor != "-" || len(parts) != 2 {
		reject(g.call, typeError, "pair", g.tags[i], "")
	}
	return pgn.Tag{Name: g.call.Text(parts[0]), Value: g.call.Text(parts[1])}, parts[0]
}

func (g *game) allTags() []pgn.Tag {
	tags, size := make([]pgn.Tag, len(g.tags)), 0
	for i := range tags {
		tags[i], _ = g.tag(i)
		size += len(tags[i].Name) + len(tags[i].Value)
		if size > pgn.MaxTagBytes {
			reject(g.call, domainError, "game", abridged(g.term), "the tags of this game are longer than any file's")
		}
	}
	return tags
}

func (g *game) checkNotes(err error) {
	if err != nil {
		reject(g.call, domainError, "game", abridged(g.term), "this game cannot be taken apart: %v", err)
	}
}

// steps returns the notes on each ply of the main line, without playing any move.
func (g *game) steps() []pgn.Step {
	main, err := g.notes.Parse(g.plies())
	g.checkNotes(err)
	return main.Steps
}

// tree returns the whole game, and the faults that were mended in its variations.
func (g *game) tree() (*pgn.Line, []*pgn.Fault) {
	r := g.replay()
	whole := pgn.Game{Start: r.position, Moves: make([]chess.Move, g.plies()), Notes: g.notes}
	for i := range whole.Moves {
		whole.Moves[i] = r.step()
	}
	main, faults, err := whole.Tree()
	g.checkNotes(err)
	return main, faults
}

func (g *game) warn(fault *pgn.Fault) { g.call.Warn(g.file, fault.Line, fault.Column, fault.Why) }

// replay walks forward through the positions of a game.
type replay struct {
	call     *prolog.Call
	moves    string // those still to come
	ply      int
	position chess.Position
}

func (g *game) replay() *replay {
	r := &replay{call: g.call, moves: g.moves, ply: g.after, position: chess.Initial()}
	if g.call.Text(g.start) != chess.InitialFEN {
		r.position = positionOfFEN(g.call, g.start)
	}
	return r
}

// step plays the next move, and returns it.
func (r *replay) step() chess.Move {
	const pollEvery = 1024
	var text string
	text, r.moves, _ = strings.Cut(r.moves, " ")
	m, err := r.position.ParseUCI(text)
	if err != nil {
		checkMove(r.call, prolog.Atom(text), err)
	}
	r.position.Advance(m)
	r.ply++
	if r.ply%pollEvery == 0 {
		r.call.Poll()
	}
	return m
}

func (r *replay) advanceTo(ply int) chess.Position {
	for r.ply < ply {
		r.step()
	}
	return r.position
}
