package chess

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"
)

func unwatched(float64) error { return nil }

func mustFEN(t testing.TB, fen string) Position {
	t.Helper()
	p, err := ParseFEN(fen)
	if err != nil {
		t.Fatalf("%s: %v", fen, err)
	}
	return p
}

type perftCase struct {
	fen    string
	counts []string // from depth 1
}

func perftCases(t testing.TB) []perftCase {
	t.Helper()
	data, err := os.ReadFile("testdata/perft.txt")
	if err != nil {
		t.Fatal(err)
	}
	var cases []perftCase
	for line := range strings.Lines(string(data)) {
		if fen, counts, ok := strings.Cut(line, ";"); ok {
			cases = append(cases, perftCase{fen, strings.Fields(counts)})
		}
	}
	if len(cases) != 6 {
		t.Fatalf("read %d perft cases, want 6", len(cases))
	}
	return cases
}

func TestPerftMatchesPublishedCounts(t *testing.T) {
	for _, c := range perftCases(t) {
		p := mustFEN(t, c.fen)
		for i, want := range c.counts {
			if testing.Short() && len(want) > 7 {
				break
			}
			if got, _ := p.Perft(i+1, unwatched); strconv.FormatInt(got, 10) != want {
				t.Errorf("%s: perft(%d) = %d, want %s", c.fen, i+1, got, want)
			}
		}
	}
}

func TestPerftMatchesStockfish(t *testing.T) {
	stockfish, err := exec.LookPath("stockfish")
	if err != nil {
		if stockfish, err = exec.LookPath("/usr/games/stockfish"); err != nil {
			t.Skip("stockfish is not installed")
		}
	}
	const depth = 3
	random := rand.New(rand.NewPCG(1, 2))
	var positions []Position
	var script strings.Builder
	for _, c := range perftCases(t) {
		for range 100 {
			p := mustFEN(t, c.fen)
			for plies := random.IntN(150); plies > 0 && p.countMoves() > 0; plies-- {
				moves := p.Moves()
				p.Play(moves[random.IntN(len(moves))])
			}
			positions = append(positions, p)
			fmt.Fprintf(&script, "position fen %s\ngo perft %d\n", p.FEN(), depth)
		}
	}
	cmd := exec.Command(stockfish)
	cmd.Stdin = strings.NewReader(script.String())
	out, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	answers := strings.Split(string(out), "Nodes searched: ")[1:]
	if len(answers) != len(positions) {
		t.Fatalf("Stockfish gave %d answers for %d positions", len(answers), len(positions))
	}
	for i, p := range positions {
		want := strings.Fields(answers[i])[0]
		if got, _ := p.Perft(depth, unwatched); strconv.FormatInt(got, 10) != want {
			t.Errorf("%s: perft(%d) = %d, Stockfish counts %s", p.FEN(), depth, got, want)
		}
	}
}

func TestWatcherStopsSearches(t *testing.T) {
	stop := errors.New("stop")
	watch := func(float64) error { return stop }
	p := Initial()
	if _, err := p.Perft(MaxDepth, watch); err != stop {
		t.Errorf("Perft returned %v", err)
	}
	var last error
	for _, last = range p.Mates(p.Moves(), MaxDepth, watch) {
	}
	if last != stop {
		t.Errorf("Mates ended with %v", last)
	}
}

func BenchmarkPerft(b *testing.B) {
	for i, c := range perftCases(b) {
		b.Run(strconv.Itoa(i+1), func(b *testing.B) {
			p := mustFEN(b, c.fen)
			var nodes int64
			for b.Loop() {
				n, _ := p.Perft(len(c.counts)-1, unwatched)
				nodes += n
			}
			b.ReportMetric(float64(nodes)/1e6/b.Elapsed().Seconds(), "Mnodes/s")
		})
	}
}
