package pgn

import (
	"bytes"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"chessprolog/builtins/internal/chess"
)

// describe spells out all that a line holds.
func describe(l *Line) string {
	var text strings.Builder
	for _, step := range l.Steps {
		fmt.Fprintf(&text, "%s%v%q", step.Move.UCI(), step.NAGs, step.Comments)
		for _, variation := range step.Variations {
			fmt.Fprintf(&text, "(%s)", describe(variation))
		}
	}
	return text.String()
}

func mustTree(t rapid.TB, g *Game) *Line {
	t.Helper()
	main, faults, err := g.Tree()
	if err != nil || len(faults) > 0 {
		t.Fatalf("%v %v in\n%s", err, faults, g.Notes)
	}
	return main
}

// awkwardWords would each mean something outside a comment, or at the start of a line.
var awkwardWords = []string{
	"good", "Réti", "♘f3", "e4", "1.", "1-0", "*", "$3", "(", ")", "{", "}", ";", "%", "%x", `"`, `\`,
	"[%clk 0:03:00]", "[%eval #-2]", `[Event "x"]`, strings.Repeat("long", 10),
}

func randomComments(t *rapid.T) (comments []string) {
	for range max(0, rapid.IntRange(-4, 2).Draw(t, "comments")) {
		comments = append(comments, strings.Join(rapid.SliceOfN(rapid.SampledFrom(awkwardWords), 1, 12).Draw(t, "words"), " "))
	}
	return comments
}

// randomLine has at least one move. Like most programs, pgn-extract takes null moves only in variations.
func randomLine(t *rapid.T, p chess.Position, depth int, nullMoves bool) *Line {
	l := &Line{Start: p, Steps: []Step{{Comments: randomComments(t)}}}
	for range rapid.IntRange(1, 40>>(2*depth)+1).Draw(t, "plies") {
		moves := p.Moves()
		if len(moves) == 0 {
			break
		}
		if p.CanPass() && (nullMoves || depth > 0) {
			moves = append(moves, chess.Null)
		}
		step := Step{
			Move:     rapid.SampledFrom(moves).Draw(t, "move"),
			NAGs:     rapid.SliceOfN(rapid.IntRange(1, 255), 0, 2).Draw(t, "nags"),
			Comments: randomComments(t),
		}
		for range min(3-depth, rapid.IntRange(-5, 2).Draw(t, "variations")) {
			step.Variations = append(step.Variations, randomLine(t, p, depth+1, nullMoves))
		}
		l.Steps = append(l.Steps, step)
		p.Advance(step.Move)
	}
	return l
}

func randomStart(t *rapid.T) chess.Position {
	p, _ := chess.ParseFEN(rapid.SampledFrom([]string{
		chess.InitialFEN,
		"r3k2r/p1ppqpb1/bn2pnp1/3PN3/Pp2P3/2N2Q1p/1PPBBPPP/R3K2R b KQkq a3 0 20",
		"n1n5/PPPk4/8/8/8/8/4Kppp/5N1N w - - 3 60",
	}).Draw(t, "start"))
	return p
}

func TestWhatIsWrittenReadsBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		main := randomLine(t, randomStart(t), 0, true)
		tags := slices.Clone(roster[:])
		tags[len(tags)-1].Value = rapid.SampledFrom([]string{"*", "1-0", "1/2-1/2", "0-0"}).Draw(t, "result")
		tags = append(tags, Tag{"Annotator", rapid.StringMatching(`[a-z "\\\]\[{;é“”]*`).Draw(t, "annotator")})
		written := Export(tags, main)

		games, summary := readFrom(bytes.NewReader(slices.Concat(written, written)))
		if len(games) != 2 || strings.Count(summary, "\n") != 1 {
			t.Fatalf("%s\nreads as\n%s", written, summary)
		}
		for _, g := range games {
			tree := mustTree(t, g)
			if describe(tree) != describe(main) || g.Start != main.Start || !slices.Equal(g.Tags[:len(tags)], tags) {
				t.Fatalf("%s\nreads as\n%s", written, Export(g.Tags, tree))
			}
			if again := mustTree(t, tree.Game(nil)); describe(again) != describe(main) {
				t.Fatalf("as a game of its own, %s\nbecomes\n%s", written, Export(nil, again))
			}
		}
	})
}

func TestPGNExtractReadsWhatIsWritten(t *testing.T) {
	const program, games = "/usr/games/pgn-extract", 100
	if _, err := exec.LookPath(program); err != nil {
		t.Skip("Debian's pgn-extract is not installed")
	}
	lines := rapid.Custom(func(t *rapid.T) *Line { return randomLine(t, randomStart(t), 0, false) })
	var written []byte
	for seed := range games {
		written = append(written, Export(nil, lines.Example(seed))...)
	}
	cmd := exec.Command(program, "-s", "-w100000")
	cmd.Stdin = bytes.NewReader(written)
	out, err := cmd.Output()
	theirs, _ := readFrom(bytes.NewReader(out))
	if err != nil || len(theirs) != games {
		t.Fatalf("pgn-extract gives back %d games: %v", len(theirs), err)
	}
	for seed, g := range theirs {
		if got, want := describe(mustTree(t, g)), describe(lines.Example(seed)); got != want {
			t.Fatalf("pgn-extract gives back\n%s\nfor\n%s", got, want)
		}
	}
}

func TestExportKeepsLinesShort(t *testing.T) {
	text := "1. e4 " + strings.Repeat("(1. d4 ", 300) + strings.Repeat(")", 300) + "{" + strings.Repeat("word ", 99) + "}"
	games, _ := readAll(text)
	for line := range strings.Lines(string(Export(nil, mustTree(t, games[0])))) {
		if len(line) > maxWidth+len("\n") {
			t.Errorf("too long: %s", line)
		}
	}
}

func TestNotes(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		{"{a} 1. e4!? {b\r\n  c} ; d\n e5 N 2. Nf3+- ± {} 1-0 {e}\n{f}",
			"{a} 1. e4 $5 {b c} {d} 1... e5 $146 2. Nf3 $18 $16 {e} 1-0"},
		{"1. e4 ($142 1. d4 1-0) ({why not}) {R\xe9ti}", "1. e4 {Réti} {why not} (1. d4 $142) *"},
		{"1. e4 (1. d4 d4 {x} (c5)) e5", "1:7 1. e4 (1. d4 {d4 x ( c5 )}) 1... e5 *"},
		{"(1. d4) 1. e4 e5 (2. Nf3)", "1:1 1:18 {d4} 1. e4 e5 {Nf3} *"},
		{"1. e4 " + strings.Repeat("(d4", 1001) + strings.Repeat(")", 1001), "its variations are nested more than 1000 deep"},
	} {
		games, _ := readAll(c.text)
		main, faults, err := games[0].Tree()
		got := fmt.Sprint(err)
		if err == nil {
			_, got, _ = strings.Cut(strings.TrimSpace(string(Export(games[0].Tags, main))), "\n\n")
			for _, fault := range slices.Backward(faults) {
				got = fmt.Sprintf("%d:%d %s", fault.Line, fault.Column, got)
			}
		}
		if got != c.want {
			t.Errorf("%.40q:\ngot  %s\nwant %s", c.text, got, c.want)
		}
	}
}

func TestNotesHaveALimit(t *testing.T) {
	_, got := readFrom(strings.NewReader("1. e4 {" + strings.Repeat("x", MaxNotes+1) + "} *\n1. d4"))
	if !strings.HasSuffix(got, "the game has more than 16 MB of comments and variations\nd4") {
		t.Errorf("got %.100s", got)
	}
}
