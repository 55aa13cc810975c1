package pgn

import (
	"cmp"
	"fmt"
	"io"
	"strconv"
	"strings"

	"chessprolog/builtins/internal/chess"
	"chessprolog/builtins/internal/textfile"
)

// GameError says why one game cannot be read. The games after it still can.
type GameError struct {
	Place
	Why string
}

func (e *GameError) Error() string { return fmt.Sprintf("%d:%d: %s", e.Line, e.Column, e.Why) }

// Reader reads the games of a file in turn, and holds only the current one.
type Reader struct {
	initial chess.Position
	lexer   lexer
	held    []token // read ahead, the next one last
}

// NewReader returns a Reader of r.
func NewReader(r io.Reader) *Reader {
	return &Reader{initial: chess.Initial(), lexer: lexer{scanner: scanner{in: textfile.NewReader(r), at: Place{1, 1}}, breaks: 1}}
}

// Next returns the next game, or io.EOF when there are no more. After a
// *GameError it can be called again; any other error is final.
func (r *Reader) Next() (*Game, error) {
	for {
		g := draft{Game: Game{Start: r.initial, Tags: make([]Tag, 0, 8), Moves: make([]chess.Move, 0, 128)}}
		for more := true; more; more = r.tagsResume(&g) {
			r.readTags(&g)
			g.Final = g.Start
			r.readMoves(&g)
		}
		switch err := r.lexer.failure(); {
		case err != nil:
			return nil, err
		case g.fault != nil:
			return nil, g.fault
		case len(g.Tags) > 0 || len(g.Moves) > 0:
			return &g.Game, nil
		case r.peek().kind == endOfFile:
			return nil, cmp.Or(r.lexer.failure(), io.EOF)
		}
	}
}

// tagsResume reports whether the fault was stray text beside a tag. The tags
// below it are then the same game's, and must not pass for a whole game.
func (r *Reader) tagsResume(g *draft) bool {
	if g.fault == nil || g.fault.Line != g.lastTagLine {
		return false
	}
	t := r.peek()
	return t.kind == tagPair && t.at.Line == g.lastTagLine+1 && g.tag(t.name) == nil
}

func (r *Reader) take() token {
	if last := len(r.held) - 1; last >= 0 {
		t := r.held[last]
		r.held = r.held[:last]
		return t
	}
	return r.lexer.next()
}

func (r *Reader) putBack(t token) { r.held = append(r.held, t) }

func (r *Reader) peek() token {
	t := r.take()
	r.putBack(t)
	return t
}

// draft is a game being read. After a fault it is read on to its end, but no
// more moves are played.
type draft struct {
	Game
	lastTagLine int
	plies       int // written, whether or not they were played
	fault       *GameError
}

func (g *draft) fail(at Place, format string, args ...any) {
	if g.fault == nil {
		g.fault = &GameError{at, fmt.Sprintf(format, args...)}
	}
}

// maxTags bounds the search for a repeated tag.
const maxTags = 1000

func (r *Reader) readTags(g *draft) {
	for {
		switch t := r.take(); {
		case t.kind == badTag:
			g.fail(t.at, "%s", t.text)
		// A game may have tags and nothing else: a repeat then starts the next.
		case t.kind != tagPair, g.tag(t.name) != nil && (t.breaks > 1 || t.name == "Event"):
			r.putBack(t)
			return
		case len(g.Tags) == maxTags:
			g.fail(t.at, "the game has more than %d tags", maxTags)
		default:
			g.addTag(t)
		}
	}
}

func (g *draft) addTag(t token) {
	// Text pasted from a web page has no-break spaces, which nobody types in a query.
	t.text = strings.ReplaceAll(t.text, "\u00A0", " ")
	g.Tags, g.lastTagLine = append(g.Tags, Tag{t.name, t.text}), t.at.Line
	switch {
	case strings.EqualFold(t.name, "FEN") && t.text != "":
		if start, err := chess.ParseFEN(t.text); err != nil {
			g.fail(t.at, "%v", err)
		} else {
			g.Start = start
		}
	case strings.EqualFold(t.name, "Variant"):
		switch strings.ToLower(t.text) {
		case "", "?", "standard", "chess", "normal", "from position":
		default:
			g.fail(t.at, "the variant %q is not played by the rules of standard chess", t.text)
		}
	}
}

// readMoves reads to the result or, where that is missing, to the next game.
// It skips variations without judging their moves.
func (r *Reader) readMoves(g *draft) {
	depth, opened := 0, Place{}
	for {
		switch t := r.take(); {
		case t.kind == endOfFile, t.kind == tagPair, t.kind == badTag && t.breaks > 0,
			t.kind == word && (depth == 0 || t.breaks > 1) && r.restartsNumbering(g, t):
			if depth > 0 {
				g.fail(opened, "the variation that ( opens is never closed")
			}
			r.putBack(t)
			return
		case t.kind == badTag, t.kind == badComment:
			g.fail(t.at, "%s", t.text)
		case t.kind == openVariation:
			if depth++; depth == 1 {
				opened = t.at
			}
		case t.kind == closeVariation && depth == 0:
			g.fail(t.at, ") closes no variation")
		case t.kind == closeVariation:
			depth--
		case depth > 0:
		case resultOf(t.text) != "":
			g.finish(t)
			return
		default:
			r.checkNumber(g, t)
			g.play(t)
		}
	}
}

// restartsNumbering reports whether t is the "1." that starts another game, in
// a file with neither tags nor results to part them.
func (r *Reader) restartsNumbering(g *draft, t token) bool {
	if t.text != "1." || t.breaks == 0 || g.plies == 0 || g.plies == 1 && t.breaks == 1 {
		return false
	}
	return !strings.HasPrefix(r.peek().text, ".") // 1. ... e5
}

// checkNumber looks at the first move number after a comment with { in it. A
// wrong number is harmless elsewhere, but here it shows that the comment lacks
// its } and has swallowed moves.
func (r *Reader) checkNumber(g *draft, t token) {
	if r.lexer.nested == (Place{}) {
		return
	}
	if number, err := strconv.Atoi(strings.TrimRight(t.text, ".")); err == nil {
		if g.plies > 0 && number != int(g.Final.Fullmove) {
			g.fail(r.lexer.nested, "this { is inside a comment, and moves are missing before move %d; a } is probably lost", number)
		}
		r.lexer.nested = Place{}
	}
}

// finish takes the result at the end of the moves for the Result tag, if the
// tags leave it open.
func (g *draft) finish(t token) {
	result, tag := resultOf(t.text), g.tag("Result")
	switch {
	case result == "*", len(g.Tags) == 0 && g.plies == 0:
	case tag == nil:
		g.Tags = append(g.Tags, Tag{"Result", result})
	case resultOf(tag.Value) == "" || tag.Value == "*":
		tag.Value = result
	case resultOf(tag.Value) != result:
		g.fail(t.at, "the game ends with %s, but its Result tag says %s", t.text, tag.Value)
	}
}

func (g *draft) play(t token) {
	text := withoutNumber(t.text)
	if isAnnotation(text) {
		return
	}
	if g.plies++; g.fault != nil {
		return
	}
	m, err := g.Final.ParseSAN(text)
	if err != nil {
		g.fail(t.at, "at move %d for %v, %v", g.Final.Fullmove, g.Final.Side, err)
		return
	}
	g.Moves = append(g.Moves, m)
	g.Final.Play(m)
}
