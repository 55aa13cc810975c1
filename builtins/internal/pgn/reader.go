package pgn

import (
	"io"
	"strconv"
	"strings"

	"chessprolog/builtins/internal/chess"
)

// Reader reads the games of a file in turn, and holds only the current one.
type Reader struct {
	initial chess.Position
	lexer   lexer
	held    []token // read ahead, the next one last
	notes   []byte  // each draft's in turn
	started bool    // whether the file has had a game, good or bad

	// A game that has been mended waits until its warnings are out.
	warnings []*Fault
	waiting  *Game
}

// NewReader returns a Reader of r, which may be gzipped.
func NewReader(r io.Reader) *Reader {
	return &Reader{initial: chess.Initial(), lexer: lexer{scanner: newScanner(r), breaks: 1}}
}

// Next returns the next game, or io.EOF when there are no more. After a *Fault
// it can be called again; any other error is final. A game comes whole or not at all.
func (r *Reader) Next() (*Game, error) {
	for r.waiting == nil {
		g := r.readGame()
		switch err := r.lexer.failure(); {
		case err != nil:
			return nil, err
		case g.fault != nil:
			r.started = true
			return nil, r.verdict(g)
		case len(g.Tags) > 0 || len(g.Moves) > 0:
			r.started, r.waiting, r.warnings = true, &g.Game, g.warnings
		case r.peek().kind != endOfFile:
		case r.lexer.failure() != nil:
			return nil, r.lexer.failure()
		case !r.started:
			r.started = true
			return nil, mendedAt(Place{1, 1}, "this file is empty: it has no games")
		default:
			return nil, io.EOF
		}
	}
	if len(r.warnings) > 0 {
		warning := r.warnings[0]
		r.warnings = r.warnings[1:]
		return nil, warning
	}
	g := r.waiting
	r.waiting = nil
	return g, nil
}

func (r *Reader) readGame() *draft {
	g := &draft{Game: Game{Start: r.initial, Tags: make([]Tag, 0, 8), Moves: make([]chess.Move, 0, 128)}}
	g.notes, g.notedPly = r.notes[:0], -1
	for more := true; more; more = r.tagsResume(g) {
		r.readTags(g)
		g.setUp()
		r.readMoves(g)
	}
	g.Notes, r.notes = Notes(g.notes), g.notes
	return g
}

// tagsResume reports whether what passed for the moves was only stray text among
// the tags. The tags below it are then the same game's, and must not pass for a whole game.
func (r *Reader) tagsResume(g *draft) bool {
	if g.finished || !g.mayBeAmongTags() {
		return false
	}
	t := r.peek()
	isTag := t.kind == tagPair || t.kind == badTag
	if !isTag || g.tag(t.name) != nil {
		return false
	}
	if t.name == "Event" && (!g.headed || t.breaks > 1) {
		return false
	}
	if len(g.Moves) > 0 && g.fault == nil {
		if t.breaks > 1 {
			return false
		}
		g.fail(t.at, "this tag comes after a move")
	}
	g.plies, g.numbered = 0, false
	return true
}

// mayBeAmongTags reports whether the words so far may be stray text that belongs to the tags.
func (g *draft) mayBeAmongTags() bool { return g.bracketed || (g.headed && !g.numbered) }

// verdict returns a game's fault. If it was no game but a heading above one, nothing is lost.
func (r *Reader) verdict(g *draft) *Fault {
	hasTags := g.headed || g.bracketed
	hasMoves := g.numbered || g.finished || len(g.Moves) > 0
	isProse := !hasTags && !hasMoves && g.strayWord
	if isProse && r.peek().kind == tagPair {
		return mendedAt(g.fault.Place, "this text belongs to no game, and is passed over")
	}
	return g.fault
}

func (r *Reader) take(t *token) {
	if last := len(r.held) - 1; last >= 0 {
		*t, r.held = r.held[last], r.held[:last]
		return
	}
	r.lexer.next(t)
}

func (r *Reader) putBack(t token) { r.held = append(r.held, t) }

func (r *Reader) peek() (t token) {
	r.take(&t)
	r.putBack(t)
	return t
}

func (r *Reader) readTags(g *draft) {
	for t := (token{}); ; g.headed, g.bracketed = true, false {
		r.take(&t)
		if t.unquoted != nil {
			t.kind, t.name, t.text = tagPair, t.unquoted.Name, t.unquoted.Value
		}
		switch {
		case t.kind == badTag:
			g.fail(t.at, "%s", t.text)
		// A game may have tags and nothing else: a repeat then starts the next.
		case t.kind != tagPair, g.tag(t.name) != nil && (t.breaks > 1 || t.name == "Event"):
			r.putBack(t)
			return
		case len(g.Tags) == maxTags:
			g.fail(t.at, "the game has more than %d tags", maxTags)
		default:
			g.addTag(&t)
		}
	}
}

// readMoves reads to the result or, where that is missing, to the next game.
// It notes variations without judging their moves.
func (r *Reader) readMoves(g *draft) {
	var t token
	var last Place // of the latest word
	for opened := (Place{}); !g.finished; {
		r.take(&t)
		g.noteComments(&t)
		switch {
		case r.startsNextGame(g, &t):
			if g.depth > 0 {
				g.fail(opened, "the variation that ( opens is never closed")
			}
			g.depth = 0
			g.checkWhole(last)
			r.putBack(t)
			return
		case t.kind == word:
			last = t.at
			r.readWord(g, &t)
		case t.kind == badTag, t.kind == badComment:
			g.fail(t.at, "%s", t.text)
		case t.kind == openVariation:
			g.open(t.at)
			if g.depth == 1 {
				opened = t.at
			}
		case g.depth == 0:
			g.warn(t.at, "this ) closes no variation, and is passed over")
		default:
			g.close()
		}
	}
	if len(r.held) == 0 { // as in 1-0 {White resigns}
		t = r.lexer.commentsOnLine()
		g.noteComments(&t)
		if t.kind == badComment {
			r.putBack(t)
		}
	}
}

// startsNextGame reports whether t is past the end of a game that has no result.
func (r *Reader) startsNextGame(g *draft, t *token) bool {
	switch t.kind {
	case endOfFile, tagPair:
		return true
	case badTag: // unless the moves go on below it
		next := r.peek()
		movesGoOn := next.kind == word && next.text != "1."
		return t.breaks > 1 || (t.breaks == 1 && !movesGoOn)
	case word: // In a file with neither tags nor results, only the numbering parts the games.
		if t.text != "1." || t.breaks == 0 {
			return false
		}
		if g.plies == 0 || (g.plies == 1 && t.breaks == 1) {
			return false
		}
		if g.depth > 0 && (t.breaks == 1 || g.plies <= 2) {
			return false // a variation on the first move
		}
		if g.fault != nil && g.mayBeAmongTags() {
			return false // the first move, after stray text below the tags
		}
		return !strings.HasPrefix(r.peek().text, ".") // 1. ... e5
	}
	return false
}

func (r *Reader) readWord(g *draft, t *token) {
	g.bracketed = t.text[len(t.text)-1] == ']'
	if startsSpacedResult(t.text) {
		r.joinResult(g, t)
	}
	if at := gluedResult(t.text); at > 0 {
		r.putBack(token{kind: word, text: t.text[at:], at: Place{t.at.Line, t.at.Column + at}})
		t.text = t.text[:at]
	}
	switch {
	case resultOf(t.text) != "":
		if g.depth == 0 {
			g.finish(t)
		}
	case g.depth == 0 && t.text == g.oddResult && r.isLast(g, t):
		g.finished = true
	default:
		r.checkNumber(g, t)
		g.play(t)
	}
}

// joinResult makes t the whole of a result such as 1 - 0, if it is the start of one.
func (r *Reader) joinResult(g *draft, t *token) {
	var rest [2]token
	text := t.text
	for i := range rest {
		r.take(&rest[i])
		text += rest[i].text
		if rest[i].kind != word || rest[i].comments != "" {
			r.putAllBack(rest[:i+1])
			return
		}
		if resultOf(text) != "" || text == g.oddResult {
			t.text = text
			return
		}
	}
	r.putAllBack(rest[:])
}

func (r *Reader) putAllBack(tokens []token) {
	for i := len(tokens) - 1; i >= 0; i-- {
		r.putBack(tokens[i])
	}
}

// isLast reports whether t, which repeats a Result tag such as 0-0 for a double
// forfeit, ends the game and is not a move.
func (r *Reader) isLast(g *draft, t *token) bool {
	if _, err := g.Final.ParseSAN(t.text); err == nil && g.awaitsMove {
		return false
	}
	next := r.peek()
	if next.kind == endOfFile || next.kind == tagPair {
		return true
	}
	return next.breaks > 0 && (next.kind == badTag || next.text == "1.")
}

// checkNumber looks at the first move number after a comment with { in it. A
// wrong number is harmless elsewhere, but here it shows that the comment lacks
// its } and has swallowed moves.
func (r *Reader) checkNumber(g *draft, t *token) {
	if r.lexer.nested == (Place{}) || g.depth > 0 {
		return
	}
	if number, err := strconv.Atoi(strings.TrimRight(t.text, ".")); err == nil {
		if g.plies > 0 && number != int(g.Final.Fullmove) {
			g.fail(r.lexer.nested,
				"this { is inside a comment, and moves are missing before move %d; a } is probably lost", number)
		}
		r.lexer.nested = Place{}
	}
}
