package pgn

import (
	"strings"

	"chessprolog/builtins/internal/chess"
)

// draft is a game being read. After a fault it is read on to its end, but no
// more moves are played.
type draft struct {
	Game
	fault    *Fault
	warnings []*Fault

	plies    int // written, whether or not they were played
	depth    int // of variations
	notes    []byte
	notedPly int // the last that notes has a heading for

	fen       int    // one more than the index of a FEN tag that setUp has yet to read
	fenAt     Place  // where that tag is
	oddResult string // the Result tag, if it is no standard result

	headed     bool // it has a tag, good or bad
	numbered   bool // it has a move number
	awaitsMove bool // the last word was a move number
	bracketed  bool // the last word ended in ], as the rest of a broken tag does
	strayWord  bool // the fault is a word that was taken for a move
	lowerCase  bool // it has had the warning about a piece in lower case
	finished   bool // the result has been read
}

func (g *draft) fail(at Place, format string, args ...any) {
	if g.fault == nil {
		g.fault = faultAt(at, format, args...)
	}
}

func (g *draft) warn(at Place, format string, args ...any) {
	g.warnings = append(g.warnings, mendedAt(at, format, args...))
}

func (g *draft) addTag(t *token) {
	// Text pasted from a web page has no-break spaces, which nobody types in a query.
	tag := Tag{t.name, strings.ReplaceAll(t.text, "\u00A0", " ")}
	if t.joined {
		g.warn(t.at, "the tag %s is broken over lines, which are joined", excerpt(tag.Name))
	}
	switch {
	case tag.Is("FEN") && tag.Value != "":
		g.fen, g.fenAt = len(g.Tags)+1, t.at
	case tag.Is("Variant") && !isStandard(tag.Value):
		g.fail(t.at, "the variant %q is not played by the rules of standard chess", excerpt(tag.Value))
	case tag.Name == "Result":
		written := strings.ReplaceAll(tag.Value, " ", "")
		if result := resultOf(written); result != "" {
			tag.Value = result
		} else {
			g.oddResult = written
		}
	}
	g.Tags = append(g.Tags, tag)
}

// setUp reads the FEN tag. It waits for all the tags, since a Variant tag below it says better what is wrong.
func (g *draft) setUp() {
	if g.fen > 0 {
		tag := &g.Tags[g.fen-1]
		start, mended, err := chess.MendFEN(tag.Value)
		if err != nil {
			g.fail(g.fenAt, "%v", err)
			start = g.Start
		} else if chess.CountFields(tag.Value) == 1 {
			mended = append(mended,
				"it has only the pieces; "+start.Side.String()+" is taken to move, with no castling")
		}
		for _, why := range mended {
			g.warn(g.fenAt, "in the FEN tag, %s", why)
			tag.Value = start.FEN()
		}
		g.Start, g.fen = start, 0
	}
	g.Final = g.Start
}

// finish takes the result at the end of the moves for the Result tag, if the
// tags leave it open.
func (g *draft) finish(t *token) {
	g.finished = true
	result, tag := resultOf(t.text), g.tag("Result")
	switch {
	case result == "*", len(g.Tags) == 0 && g.plies == 0:
	case tag == nil:
		g.Tags = append(g.Tags, Tag{"Result", result})
	case resultOf(tag.Value) == "" || tag.Value == "*":
		tag.Value = result
	case resultOf(tag.Value) != result:
		g.warn(t.at, "the game ends with %s, but its Result tag says %s; the tag is kept", t.text, tag.Value)
	}
}

// checkWhole warns of a game that stops at last with no result, if there is a sign that it was to go on.
// A game that is typed by hand often has neither a result nor a tag for one.
func (g *draft) checkWhole(last Place) {
	promisesMore := g.awaitsMove || (g.plies > 0 && g.tag("Result") != nil)
	if promisesMore && g.fault == nil && g.Final.Status() != chess.Checkmate {
		g.warn(last, "the moves stop here with no result after them, so this game may be cut off")
	}
}

// play takes a word that is not a result.
func (g *draft) play(t *token) {
	move, signs := splitWord(t.text)
	g.awaitsMove = move == "" && signs == ""
	if g.awaitsMove && isDigit(t.text[0]) {
		g.numbered = g.numbered || t.text[len(t.text)-1] == '.' || t.text == "1"
	}
	switch {
	case move == "":
	case g.depth > 0:
		if g.noting(t.at) {
			g.notes = appendMove(g.notes, move)
		}
	default:
		g.playMain(t.at, move)
	}
	if signs != "" {
		for _, nag := range nagsOf(signs) {
			if g.noting(t.at) {
				g.notes = appendNAG(g.notes, nag)
			}
		}
	}
}

func (g *draft) playMain(at Place, move string) {
	g.plies++
	if g.fault != nil {
		return
	}
	m, lowerCase, err := parseMove(&g.Final, move)
	if err != nil {
		g.fail(at, "at move %d for %v, %v", g.Final.Fullmove, g.Final.Side, err)
		g.strayWord = true
		return
	}
	if lowerCase && !g.lowerCase {
		g.lowerCase = true
		g.warn(at, "%s names its piece in lower case, and is read as %s", move, g.Final.SAN(m))
	}
	g.Moves = append(g.Moves, m)
	g.Final.Advance(m)
}

// noting reports whether a note is worth taking, and if so heads it with its ply.
func (g *draft) noting(at Place) bool {
	if len(g.notes) > MaxNotes {
		g.failForLength(at)
	}
	if g.fault == nil && g.notedPly != g.plies {
		g.notes, g.notedPly = appendPly(g.notes, g.plies), g.plies
	}
	return g.fault == nil
}

func (g *draft) failForLength(at Place) {
	g.fail(at, "the game has more than %d MB of comments and variations", MaxNotes>>20)
}

// noteComments takes the comments from a token.
func (g *draft) noteComments(t *token) {
	if t.overflows {
		g.failForLength(t.at)
	}
	if t.comments != "" && g.noting(t.at) {
		g.notes = append(g.notes, t.comments...)
	}
	t.comments, t.overflows = "", false
}

func (g *draft) open(at Place) {
	g.depth++
	if g.noting(at) {
		g.notes = appendOpening(g.notes, at)
	}
}

func (g *draft) close() {
	g.depth--
	if g.fault == nil {
		g.notes = appendClosing(g.notes)
	}
}
