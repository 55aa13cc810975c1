// Package pgn reads games in Portable Game Notation, one at a time, as people
// and sites really write it. It knows nothing of Prolog.
package pgn

import (
	"iter"
	"slices"

	"chessprolog/builtins/internal/chess"
)

// Tag is one of the pairs that head a game, such as [White "Morphy"].
type Tag struct{ Name, Value string }

// Game is a game's tags and its main line, whose moves are all legal.
type Game struct {
	Line  int // where it starts in its file
	Tags  []Tag
	Start chess.Position
	Moves []chess.Move
	Final chess.Position
}

// Positions yields each ply with the position after it. Ply 0 is the start.
func (g *Game) Positions() iter.Seq2[int, chess.Position] {
	return func(yield func(int, chess.Position) bool) {
		p := g.Start
		for ply, m := range g.Moves {
			if !yield(ply, p) {
				return
			}
			p.Play(m)
		}
		yield(len(g.Moves), p)
	}
}

// tag returns the first tag with that name, or nil.
func (g *Game) tag(name string) *Tag {
	if i := slices.IndexFunc(g.Tags, func(t Tag) bool { return t.Name == name }); i >= 0 {
		return &g.Tags[i]
	}
	return nil
}
