package pgn

import (
	"math"
	"strconv"
	"strings"

	"chessprolog/builtins/internal/chess"
)

// Line is the main line of a game, or a variation.
type Line struct {
	At    Place // of a variation's (
	Start chess.Position
	// Steps has a step for each ply, after one with no move that holds the opening comments.
	Steps []Step
}

// Step is a move and all that is said of it.
type Step struct {
	Move       chess.Move
	NAGs       []int // numeric annotation glyphs: 1 is !, 2 is ? and so on
	Comments   []string
	Variations []*Line // each replaces Move
	written    string  // a variation's move, until it has been played
}

// moveFirstNAGs gives the first move any annotations that stand before it, as "better is" does.
func (l *Line) moveFirstNAGs() {
	if len(l.Steps) > 1 && len(l.Steps[0].NAGs) > 0 {
		l.Steps[0].NAGs, l.Steps[1].NAGs = nil, append(l.Steps[0].NAGs, l.Steps[1].NAGs...)
	}
}

// Tree returns the main line with all its notes, and plays through its
// variations. From a move that cannot be played, a variation turns into a
// comment, and one of the faults says so.
func (g *Game) Tree() (*Line, []*Fault, error) {
	main, err := g.Notes.Parse(len(g.Moves))
	if err != nil {
		return nil, nil, err
	}
	main.Start = g.Start
	for i, m := range g.Moves {
		main.Steps[i+1].Move = m
	}
	if !g.Notes.HasVariations() {
		return main, nil, nil
	}
	return main, main.play(nil), nil
}

// play reads the written moves of a line and of its variations, and adds to the faults.
func (l *Line) play(faults []*Fault) []*Fault {
	for _, stray := range l.Steps[0].Variations {
		if len(stray.Steps) > 1 {
			faults = append(faults, mendedAt(stray.At, "this variation follows no move; it is kept as a comment"))
		}
		l.Steps[0].commentOn(stray.Steps)
	}
	l.Steps[0].Variations = nil
	p := l.Start
	for ply := 1; ply < len(l.Steps); ply++ {
		step := &l.Steps[ply]
		if step.written != "" {
			var err error
			step.Move, _, err = parseMove(&p, step.written)
			if err != nil {
				l.Steps[ply-1].commentOn(l.Steps[ply:])
				l.Steps = l.Steps[:ply]
				return append(faults, mendedAt(l.At,
					"in this variation, at move %d for %v, %v; from there it is kept as a comment",
					p.Fullmove, p.Side, err))
			}
		}
		variations, before := step.Variations, len(faults)
		step.Variations = nil
		for _, variation := range variations {
			variation.Start = p
			faults = variation.play(faults)
			if len(variation.Steps) > 1 {
				step.Variations = append(step.Variations, variation)
			} else {
				step.commentOn(variation.Steps)
			}
		}
		for _, fault := range faults[before:] {
			fault.Ply = ply // the main line has the last word
		}
		p.Advance(step.Move)
	}
	return faults
}

// commentOn adds a comment that holds the text of steps.
func (s *Step) commentOn(steps []Step) {
	if comment := oneLine(strings.Join(appendText(nil, steps), " ")); comment != "" {
		s.Comments = append(s.Comments, comment)
	}
}

func appendText(words []string, steps []Step) []string {
	for _, step := range steps {
		words = append(words, step.written)
		for _, nag := range step.NAGs {
			words = append(words, "$"+strconv.Itoa(nag))
		}
		words = append(words, step.Comments...)
		for _, variation := range step.Variations {
			words = append(appendText(append(words, "("), variation.Steps), ")")
		}
	}
	return words
}

// Game returns a variation as a game. It has those tags of its parent that are still true.
func (l *Line) Game(parent []Tag) *Game {
	g := &Game{Start: l.Start, Final: l.Start, Notes: l.Notes()}
	for _, step := range l.Steps[1:] {
		g.Moves = append(g.Moves, step.Move)
		g.Final.Advance(step.Move)
	}
	for _, tag := range parent {
		switch {
		case tag.Is("Result"):
			g.Tags = append(g.Tags, Tag{tag.Name, "*"})
		case tag.Is("FEN"), tag.Is("SetUp"), tag.Is("PlyCount"), tag.Is("Termination"): // true only of the parent
		default:
			g.Tags = append(g.Tags, tag)
		}
	}
	g.Tags = withSetUp(g.Tags, &g.Start)
	return g
}

// command returns the argument of a command in the step's comments, as 0:03:00 is of [%clk 0:03:00].
func (s *Step) command(name string) string {
	for _, comment := range s.Comments {
		if _, rest, ok := strings.Cut(comment, "[%"+name+" "); ok {
			if argument, _, closed := strings.Cut(rest, "]"); closed {
				return strings.TrimSpace(argument)
			}
		}
	}
	return ""
}

// Clock returns the seconds that the mover has left, from [%clk 1:02:03.5].
func (s *Step) Clock() (seconds float64, ok bool) {
	whole, fraction, _ := strings.Cut(s.command("clk"), ".")
	parts := strings.SplitN(whole, ":", 3)
	total := uint64(0)
	for _, part := range parts {
		n, err := strconv.ParseUint(part, 10, 24)
		if err != nil {
			return 0, false
		}
		total = 60*total + n
	}
	return decimal(strconv.FormatUint(total, 10) + "." + fraction) // adding 0.1 to 59 would not give the float 59.1
}

// Score is an engine's verdict for White: so many pawns ahead, or mate in so many moves.
type Score struct {
	Pawns  float64
	Moves  int
	IsMate bool
}

// Eval returns the score in [%eval -0.17] or [%eval #3], either of which may have a depth after a comma.
// A whole number with a depth, as in [%eval -17,20], is ChessBase's, which counts hundredths of a pawn.
func (s *Step) Eval() (Score, bool) {
	text, _, hasDepth := strings.Cut(s.command("eval"), ",")
	if text, isMate := strings.CutPrefix(text, "#"); isMate {
		moves, err := strconv.Atoi(text)
		return Score{Moves: moves, IsMate: true}, err == nil
	}
	pawns, ok := decimal(text)
	if hasDepth && !strings.Contains(text, ".") {
		pawns /= 100
	}
	return Score{Pawns: pawns}, ok
}

// decimal reads a number with an optional sign and point, and none of Go's other spellings.
func decimal(text string) (float64, bool) {
	x, err := strconv.ParseFloat(text, 64)
	if x == 0 {
		x = math.Abs(x) // -0.00 is level
	}
	return x, err == nil && strings.Trim(text, "+-.0123456789") == ""
}
