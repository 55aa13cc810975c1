// Package pgn reads games in Portable Game Notation, one at a time, as people
// and sites really write it, and writes them as the standard asks. It also reads
// EPD, that standard's format for positions. It knows nothing of Prolog.
package pgn

import (
	"fmt"
	"slices"
	"strings"

	"chessprolog/builtins/internal/chess"
	"chessprolog/internal/text"
)

// Tag is one of the pairs that head a game, such as [White "Morphy"].
type Tag struct{ Name, Value string }

// Game is a game's tags and its main line, whose moves are all legal or null.
type Game struct {
	Tags  []Tag
	Start chess.Position
	Moves []chess.Move
	Final chess.Position
	Notes Notes
}

// tag returns the first tag with that name, or nil.
func (g *Game) tag(name string) *Tag {
	if i := slices.IndexFunc(g.Tags, func(t Tag) bool { return t.Name == name }); i >= 0 {
		return &g.Tags[i]
	}
	return nil
}

// Is reports whether the tag has that name, in any case.
func (t Tag) Is(name string) bool { return len(t.Name) == len(name) && strings.EqualFold(t.Name, name) }

// Place is a line and a column, both from 1.
type Place struct{ Line, Column int }

// Fault is something wrong in a file, after which the rest can still be read.
type Fault struct {
	Place
	Why string
	// Mended is set if no game or position is lost.
	Mended bool
	// Ply is where a faulty variation leaves the main line.
	Ply int
}

func (f *Fault) Error() string { return fmt.Sprintf("%d:%d: %s", f.Line, f.Column, f.Why) }

func faultAt(at Place, format string, args ...any) *Fault {
	return &Fault{Place: at, Why: text.Printable(fmt.Sprintf(format, args...))}
}

func mendedAt(at Place, format string, args ...any) *Fault {
	f := faultAt(at, format, args...)
	f.Mended = true
	return f
}
