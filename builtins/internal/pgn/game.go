// Package pgn reads games in Portable Game Notation, one at a time, as people
// and sites really write it. It knows nothing of Prolog.
package pgn

import (
	"slices"

	"chessprolog/builtins/internal/chess"
)

// Tag is one of the pairs that head a game, such as [White "Morphy"].
type Tag struct{ Name, Value string }

// Game is a game's tags and its main line, whose moves are all legal.
type Game struct {
	Tags  []Tag
	Start chess.Position
	Moves []chess.Move
	Final chess.Position
}

// tag returns the first tag with that name, or nil.
func (g *Game) tag(name string) *Tag {
	if i := slices.IndexFunc(g.Tags, func(t Tag) bool { return t.Name == name }); i >= 0 {
		return &g.Tags[i]
	}
	return nil
}
