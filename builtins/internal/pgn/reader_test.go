package pgn

import (
	"bytes"
	"compress/gzip"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"chessprolog/builtins/internal/chess"
)

// TestMain fixes the properties' seed. -rapid.seed=0 draws a new one.
func TestMain(m *testing.M) {
	flag.Set("rapid.seed", "1")
	os.Exit(m.Run())
}

// readAll returns the games of a text, and a line for each game or error.
// Reading a byte at a time puts the end of a buffer inside every token.
func readAll(text string) (games []*Game, summary string) {
	return readFrom(iotest.OneByteReader(strings.NewReader(text)))
}

func readFrom(in io.Reader) (games []*Game, summary string) {
	var lines []string
	for r := NewReader(in); ; {
		g, err := r.Next()
		if err == nil {
			games = append(games, g)
			lines = append(lines, summarize(g))
			continue
		}
		if err != io.EOF {
			lines = append(lines, err.Error())
		}
		if _, ok := errors.AsType[*Fault](err); !ok {
			return games, strings.Join(lines, "\n")
		}
	}
}

func summarize(g *Game) string {
	var words []string
	for _, tag := range g.Tags {
		words = append(words, tag.Name+"="+tag.Value)
	}
	return strings.Join(append(words, sans(g)...), " ")
}

func sans(g *Game) []string {
	var moves []string
	p := g.Start
	for _, m := range g.Moves {
		moves = append(moves, p.SAN(m))
		p.Advance(m)
	}
	return moves
}

func gzipped(text string) string {
	var packed strings.Builder
	w, _ := gzip.NewWriterLevel(&packed, gzip.NoCompression)
	io.WriteString(w, text)
	w.Close()
	return packed.String()
}

func TestEval(t *testing.T) {
	for text, want := range map[string]Score{
		"0.17": {Pawns: 0.17}, "-2": {Pawns: -2}, "0.30,23": {Pawns: 0.3}, "-130,22": {Pawns: -1.3}, "#-3,40": {Moves: -3, IsMate: true},
	} {
		step := Step{Comments: []string{"[%eval " + text + "]"}}
		if got, ok := step.Eval(); !ok || got != want {
			t.Errorf("%s: got %v, %v", text, got, ok)
		}
	}
}

func TestReader(t *testing.T) {
	const canCastle, sansToCastle = "1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5 ", "e4 e5 Nf3 Nf6 Bc4 Bc5"
	const cutOff = "the moves stop here with no result after them, so this game may be cut off"
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("[White \"Réti\"]\r\n1. Nf3")
	for _, c := range []struct{ name, text, want string }{
		{"empty", " \n", "1:1: this file is empty: it has no games"},
		{"only a comment", "{hello}\n", "1:1: this file is empty: it has no games"},
		{"comments", "{a (b} 1. e4 ; c { \n e5 {[%clk 0:01]\n\n[%eval 1]} 2. Nf3{x}Nc6\n% 3. a3\n*", "e4 e5 Nf3 Nc6"},
		{"brace in a comment", "1. e4 {a { b} e5 2. d4 d5 7. c4", "e4 e5 d4 d5 c4"},
		{"quoted tag", "1. e4 {see\n[White \"x\"]\n} e5", "e4 e5"},
		{"variations", "1. e4 (1. d4 d5 (1... -- {)} 1-0)) 1... e5(1...c5)2.Nf3", "e4 e5 Nf3"},
		{"annotations", "1.e4!? $1 e5$14 ?! 2. Nf3 +/- Nc6 ± 3. a3 N", "e4 e5 Nf3 Nc6 a3"},
		{"numbers", "1 e4 1. ... e5 2 . Nf3 2…Nc6 3.Bc4 3...Bc5 4.0-0 1/2-1/2", "Result=1/2-1/2 e4 e5 Nf3 Nc6 Bc4 Bc5 O-O"},
		{"black's number", "1. e4\n\n1. ... e5", "e4 e5"},
		{"en passant", "1. e4 a6 2. e5 d5 3. exd6 e.p. a5 4. dxc7 a4 5. cxb8Q*", "e4 a6 e5 d5 exd6 a5 dxc7 a4 cxb8=Q"},
		{"FEN", "[FEN \"4k3/8/8/8/8/8/8/R3K3 b Q - 0 9\"]\n9... Kf7 10. 0-0-0", "FEN=4k3/8/8/8/8/8/8/R3K3 b Q - 0 9 Kf7 O-O-O"},
		{"quotes", `[A "x \"y\" \\"] [B "a "b" c"]` + "\n" + `[ C "C:\" ]`, `A=x "y" \ B=a "b" c C=C:\`},
		{"BOM and CRLF", "\uFEFF[A \"1\"]\r\n\r\n1. e4 *\r\n\uFEFF[A \"2\"]\r\r1.\u00A0d4 *\x1A", "A=1 e4\nA=2 d4"},
		{"Latin-1", "[White \"R\xe9ti\"]\n1. Nf3 \xbd-\xbd", "White=Réti Result=1/2-1/2 Nf3"},
		{"no-break space", "[White \"Paul\u00A0Morphy\"]", "White=Paul Morphy"},
		{"UTF-16", utf16, "White=Réti Nf3"},
		{"no results", "[A \"1\"]\n1. e4\n[A \"2\"]\n1. d4", "A=1 e4\nA=2 d4"},
		{"no tags", "1. e4 1-0 1. d4 0-1", "Result=1-0 e4\nResult=0-1 d4"},
		{"neither", "1. e4 e5\n1. d4\n\n1. c4", "e4 e5\nd4\nc4"},
		{"no moves", "[A \"1\"]\n\n[A \"2\"]\n\n[B \"3\"]\n\n1. e4", "A=1\nA=2 B=3 e4"},
		{"open result", "[Result \"*\"] 1. e4 1-0", "Result=1-0 e4"},

		{"null moves", "1. e4 -- 2. Z0 e5 3.--! *", "e4 -- -- e5 --"},
		{"signs on moves", "1. e4= d5 2. ed+/- e6 3. Bb5++- c6 4. d:c *", "e4 d5 exd5 e6 Bb5+ c6 dxc6"},
		{"editors' signs", "1. e4N D e5 (D) 2. Nf3!N (RR 2. f4) Nc6 3. Ng1N+= *", "e4 e5 Nf3 Nc6 Ng1"},
		{"knights and novelties", "[FEN \"7k/PP6/8/8/8/8/8/K7 w - -\"] 1. a8N Kh7 2. b8=N!N", "FEN=7k/PP6/8/8/8/8/8/K7 w - - a8=N Kh7 b8=N"},
		{"thin spaces", "1.\u2009e4\u200B e5\u202F2. a3", "e4 e5 a3"},
		{"glued result", "1. f3 e5 2. g4 Qh4#0-1 1. e4½-½", "Result=0-1 f3 e5 g4 Qh4#\nResult=1/2-1/2 e4"},
		{"spaced results", "1. e4 1 - 0 1. d4 1/2 - 1/2 1. c4 0 -1", "Result=1-0 e4\nResult=1/2-1/2 d4\nResult=0-1 c4"},
		{"spaced Result tag", `[Result "1 - 0"] 1 e4 1-0`, "Result=1-0 e4"},
		{"forfeit", "[Result \"0-0\"]\n" + canCastle + "0-0\n\n[Result \"0-0\"]\n0 - 0",
			"Result=0-0 " + sansToCastle + "\nResult=0-0"},
		{"castling and forfeit", `[Result "0-0"] ` + canCastle + "4. 0-0 0-0", "Result=0-0 " + sansToCastle + " O-O"},
		{"blank in a variation", "1. e4 e5 (1... c5) (\n\n1. ... d5) *\n1. e4 (\n\n1. d4) e5", "e4 e5\ne4 e5"},
		{"curly quotes", "[A “x y”]\n[B \"a “b”\"]\n[C \x93z\x94]\n[D „w\"]", "A=x y B=a “b” C=z D=w"},
		{"usual rules", `[Variant "Odds Chess"] * [Variant "Classical"] *`, "Variant=Odds Chess\nVariant=Classical"},
		{"thematic", `[Variant "Thematic"] 1. e4 *`, "Variant=Thematic e4"},
		{"king onto rook", canCastle + "4. e1h1 Ke8h8 *", sansToCastle + " O-O O-O"},
		{"halves", "1. e4 0.5-0.5 1. d4 0.5 - 0.5", "Result=1/2-1/2 e4\nResult=1/2-1/2 d4"},
		{"halves in the tag", `[Result "½-½"] 1. e4 ½-½`, "Result=1/2-1/2 e4"},
		{"rooks' files", `[FEN "r3k2r/8/8/8/8/8/8/R3K2R w HAha - 0 1"] 1. O-O-O e8h8 *`,
			"FEN=r3k2r/8/8/8/8/8/8/R3K2R w HAha - 0 1 O-O-O O-O"},
		{"bracketed promotion", `[FEN "7k/PP6/8/8/8/8/8/K7 w - -"] 1. a8(Q)+ Kh7 2. b8=(N)(2. b8(R)) *`,
			"FEN=7k/PP6/8/8/8/8/8/K7 w - - a8=Q+ Kh7 b8=N"},
		{"unquoted tags", "[Round 3]\n[White Réti, R.]\n1. e4 *\n[Round 4]\n1. d4 *", "Round=3 White=Réti, R. e4\nRound=4 d4"},
		{"mate needs no result", `[Result "0-1"] 1. f3 e5 2. g4 Qh4#`, "Result=0-1 f3 e5 g4 Qh4#"},
		{"cut off", "[Result \"1-0\"]\n1. e4 e5\n\n[Result \"*\"]\n1. d4 *\n1. c4 c5 2.",
			"2:7: " + cutOff + "\nResult=1-0 e4 e5\nResult=* d4\n6:10: " + cutOff + "\nc4 c5"},
		{"gzip", gzipped(utf16), "White=Réti Nf3"},

		{"two results", "[Result \"1-0\"]\n1. e4 0-1",
			"2:7: the game ends with 0-1, but its Result tag says 1-0; the tag is kept\nResult=1-0 e4"},
		{"lower case", "1. e4 e5 2. bc4 nf6 3. b3 d5 4. qe2 dxc4 5. bxc4",
			"1:13: bc4 names its piece in lower case, and is read as Bc4\ne4 e5 Bc4 Nf6 b3 d5 Qe2 dxc4 bxc4"},
		{"stale right", `[FEN "4k3/8/8/8/8/8/8/R3K3 w KQ - 0 1"] 1. O-O-O`,
			"1:1: in the FEN tag, white has the right to castle kingside, but no rook on h1; the right is dropped\n" +
				"FEN=4k3/8/8/8/8/8/8/R3K3 w Q - 0 1 O-O-O"},
		{"broken tags", "[A \"x\r\n y\"]\r\n[B \"2\"\n]\n[C \"3\"]\n1. e5",
			"6:4: at move 1 for white, illegal move e5: the white pawn on e2 does not move that way"},
		{"broken tag", "[A \"1\"]\n[B \"x\r\n y\"\n]\n[C \"3\"]\n1. e4",
			"2:1: the tag B is broken over lines, which are joined\nA=1 B=x y C=3 e4"},
		{"heading", "My games\n\n[A \"1\"] 1. e4", "1:1: this text belongs to no game, and is passed over\nA=1 e4"},

		{"illegal", "1. e4 e5\r\n2. Ke3 Nc6 *\r\n1. d4 *",
			"2:4: at move 2 for white, illegal move Ke3: the white king on e1 does not move that way\nd4"},
		{"pass in check", "1. e4 f5 2. Qh5+ -- *",
			"1:18: at move 2 for black, illegal move --: black is in check, and cannot pass"},
		{"tag in pieces", "[A \"1\"]\n[B \"x\n\ny\"]\n[C \"3\"]\n\n1. e4 *\n1. d4",
			"2:1: expected a tag such as [Event \"Name\"], found [B \"x\nd4"},
		{"lost bracket", "Event \"x\"]\n[C \"3\"]\n\n1. e4 *\n1. d4", `1:1: at move 1 for white, malformed move "Event": ` +
			"expected a move such as e4, Nf3, exd5, O-O or e8=Q\nd4"},
		{"bad tag among moves", "1. e4 e5\n[\x1b[2J\n2. Nf3 *", `2:1: expected a tag such as [Event "Name"], found [ [2J`},
		{"Chess960", "[FEN \"rkr5/8/8/8/8/8/8/RKR5 w CAca - 0 1\"]\n[Variant \"Chess960\"]\n1. O-O *",
			`2:1: the variant "Chess960" is not played by the rules of standard chess`},
		{"cut gzip", gzipped("1. e4 * 1. d4 d5 *")[:25], "e4\nunexpected EOF"},
		{"open comment", "1. e4 {oops\n\n[A \"2\"]\n1. d4 {x} *", "1:7: the comment that { opens is never closed\nA=2 d4"},
		{"lost brace", "1. e4 {oops e5 2. Nf3 {x} Nc6 3. d4 *",
			"1:23: this { is inside a comment, and moves are missing before move 3; a } is probably lost"},
		{"open variation", "1. e4\n(1. d4 *\n[A \"2\"]\n1. d4 *", "2:1: the variation that ( opens is never closed\nA=2 d4"},
		{"stray bracket", "1. e4 ) * 1. d4 } *",
			"1:7: this ) closes no variation, and is passed over\ne4\n1:17: } closes no comment"},
		{"bad tag", "1. e4\n[A \"2]\n[B \"3\"]\n1. d4 *\n1. c4",
			"e4\n2:1: expected a tag such as [Event \"Name\"], found [A \"2]\nc4"},
		{"text beside a tag", "[A \"1\"] }\n[B \"2\"]\n1. d4 *\n1. c4", "1:9: } closes no comment\nc4"},
		{"bad FEN", "[FEN \"8/8/8/8/8/8/8/8 w - -\"]\n1. e4 * 1. d4", "1:1: impossible position: white has no king\nd4"},
		{"variant", "[Variant \"Atomic\"]\n1. e4 *", `1:1: the variant "Atomic" is not played by the rules of standard chess`},
		{"binary", "PK\x03\x04\x00", ErrNotText.Error()},
	} {
		if _, got := readAll(c.text); got != c.want {
			t.Errorf("%s:\ngot  %s\nwant %s", c.name, got, c.want)
		}
		if _, got := readFrom(strings.NewReader(c.text)); got != c.want {
			t.Errorf("%s, in one piece:\ngot  %s\nwant %s", c.name, got, c.want)
		}
	}
}

// However the tags are damaged, the game never comes out with only some of them.
func TestGameIsWholeOrAbsent(t *testing.T) {
	const tags = "[Event \"Cup final\"]\n[FEN \"4k3/8/8/8/8/8/4P3/4K3 w - - 0 1\"]\n[Result \"1-0\"]\n[Round \"1\"]\n"
	for at := range len(tags) {
		for _, damaged := range []string{
			tags[:at] + "\n" + tags[at:], tags[:at] + "\r\n\r\n" + tags[at:],
			tags[:at] + " x " + tags[at:], tags[:at] + tags[at+1:],
		} {
			games, summary := readFrom(strings.NewReader(damaged + "\n1. e4 1-0\n\n[Event \"Next\"]\n1. d4 *"))
			if len(games) > 2 || len(games) == 2 && len(games[0].Tags) < 4 || !strings.HasSuffix(summary, "\nEvent=Next d4") {
				t.Errorf("%q reads as\n%s", damaged, summary)
			}
		}
	}
}

// write writes a game, with whatever between returns after each move.
func write(g *Game, between func() string) string {
	var text strings.Builder
	for _, tag := range g.Tags {
		fmt.Fprintf(&text, "[%s \"%s\"]\n", tag.Name, strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(tag.Value))
	}
	for ply, san := range sans(g) {
		if ply%2 == 0 {
			fmt.Fprintf(&text, "%d.", ply/2+1)
		}
		text.WriteString(san + between())
	}
	return text.String() + "*\n"
}

func TestRoundTrip(t *testing.T) {
	fillers := rapid.SampledFrom([]string{" ", "\n", "\r\n", "!? ", " $12 ", "{a;(}", " ; {\n", " (1. e4 (1. d4 {)})) "})
	rapid.Check(t, func(t *rapid.T) {
		var text string
		var want []string
		for range rapid.IntRange(1, 3).Draw(t, "games") {
			g := &Game{Start: chess.Initial(), Final: chess.Initial()}
			g.Tags = []Tag{{"Event", rapid.StringMatching(`[a-z "\\\]\[{;é♔]*`).Draw(t, "event")}}
			for range rapid.IntRange(0, 200).Draw(t, "plies") {
				if moves := g.Final.Moves(); len(moves) > 0 {
					g.Moves = append(g.Moves, rapid.SampledFrom(moves).Draw(t, "move"))
					g.Final.Play(g.Moves[len(g.Moves)-1])
				}
			}
			text += write(g, func() string { return fillers.Draw(t, "filler") })
			want = append(want, summarize(g))
		}
		if _, got := readAll(text); got != strings.Join(want, "\n") {
			t.Fatalf("%s\nreads as\n%s", text, got)
		}
	})
}

func FuzzReader(f *testing.F) {
	f.Add("[Event \"a \\\"b\\\"\"]\n\n1. e4 {c} e5 (1... c5 $1) 2. Nf3!? ; d\n1-0\n\n1. d4")
	f.Add("\uFEFF[FEN \"4k3/P7/8/8/8/8/8/R3K3 w Q - 0 1\"]\r\n1. a8Q+ Ke7 2. 0-0-0 ½-½")
	f.Add("{a} (1. d4) $1 1. e4 ; } \n (1. Ke2 {b} (c4)) () -- 2. ed+- 1 - 0 {c}")
	f.Fuzz(func(t *testing.T, text string) {
		games, inBytes := readAll(text)
		if _, whole := readFrom(strings.NewReader(text)); whole != inBytes {
			t.Fatalf("in one piece it reads as %s, and a byte at a time as %s", whole, inBytes)
		}
		for _, g := range games {
			main, _, err := g.Tree()
			if err != nil || len(g.Moves) == 0 {
				continue
			}
			written := Export(g.Tags, main)
			again, summary := readFrom(bytes.NewReader(written))
			if len(again) != 1 || !slices.Equal(again[0].Moves, g.Moves) || again[0].Final != g.Final {
				t.Fatalf("%s reads back as %s", written, summary)
			}
			if tree := mustTree(t, again[0]); describe(tree) != describe(main) {
				t.Fatalf("%s reads back as\n%s, not\n%s", written, describe(tree), describe(main))
			}
		}
	})
}

func TestFinalPositionsMatchPGNExtract(t *testing.T) {
	const program, path = "/usr/games/pgn-extract", "/usr/share/pgn-extract/eco.pgn"
	text, err := os.ReadFile(path)
	if _, missing := exec.LookPath(program); err != nil || missing != nil {
		t.Skip("Debian's pgn-extract is not installed")
	}
	out, err := exec.Command(program, "-s", "-F", "-w1000", path).Output()
	if err != nil {
		t.Fatal(err)
	}
	want := regexp.MustCompile(`\{\s*"([^"]+)"\s*\}`).FindAllSubmatch(out, -1)
	games, _ := readFrom(bytes.NewReader(text))
	if len(games) != len(want) || len(games) < 2000 {
		t.Fatalf("read %d games, pgn-extract reads %d", len(games), len(want))
	}
	for i, g := range games {
		if !bytes.Equal([]byte(g.Final.FEN()), want[i][1]) {
			t.Errorf("game %d: got %s, want %s", i+1, g.Final.FEN(), want[i][1])
		}
	}
}
