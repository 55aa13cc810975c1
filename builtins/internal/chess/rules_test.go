package chess

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestInitial(t *testing.T) {
	if p := Initial(); p.FEN() != start {
		t.Errorf("got %s", p.FEN())
	}
}

func TestStatus(t *testing.T) {
	for fen, want := range map[string]Status{
		start:                                  InPlay,
		"R5k1/5ppp/8/8/8/8/8/4K3 b - - 100 90": Checkmate,
		"7k/5K2/8/8/8/8/8/1B6 b - - 0 1":       Stalemate,
		"4k3/8/8/8/8/8/8/4K3 w - - 100 90":     InsufficientMaterial,
		"4k3/8/8/8/8/8/8/4KN2 w - - 0 1":       InsufficientMaterial,
		"2b1k3/8/8/8/8/8/8/4KB2 w - - 0 1":     InsufficientMaterial,
		"4kb2/8/8/8/8/8/8/4KB2 w - - 0 1":      InPlay,
		"4kn2/8/8/8/8/8/8/4KN2 w - - 0 1":      InPlay,
		"4k3/8/8/8/8/8/8/3NKN2 w - - 0 1":      InPlay,
		"4k3/8/8/8/8/8/4R3/4K3 b - - 100 90":   FiftyMoves,
		"4k3/8/8/8/8/8/4R3/4K3 b - - 99 90":    Check,
	} {
		if p := mustFEN(t, fen); p.Status() != want {
			t.Errorf("%s: got %s, want %s", fen, p.Status(), want)
		}
	}
}

func TestPinner(t *testing.T) {
	p := mustFEN(t, "4k3/4r3/8/b7/7q/6P1/3NQP2/4K3 w - - 0 1")
	var got []string
	for s := range NoSquare {
		if by, ok := p.Pinner(s); ok {
			got = append(got, s.String()+by.String())
		}
	}
	if want := []string{"e7e2", "d2a5", "e2e7"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func mates(p Position, moves int) []string {
	var found []string
	for m := range p.Mates(p.Moves(), moves, unwatched) {
		found = append(found, p.SAN(m))
	}
	return found
}

func TestMates(t *testing.T) {
	for _, c := range []struct {
		fen   string
		moves int
		want  string
	}{
		{"kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1", 1, ""},
		{"kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1", 2, "Ra6"},
		{"k7/8/1K6/8/8/8/8/2Q5 w - - 0 1", 1, "Qc8#"}, // Qc7 is stalemate
		{"5r1k/6pp/8/6N1/2Q5/8/8/7K w - - 0 1", 0, ""},
		{"r6k/6pp/8/6N1/2Q5/8/8/7K w - - 0 1", 3, ""},
		{"r6k/6pp/8/6N1/2Q5/8/8/7K w - - 0 1", 4, "Nf7+"},
	} {
		if got := strings.Join(mates(mustFEN(t, c.fen), c.moves), " "); got != c.want {
			t.Errorf("%s in %d: got %q, want %q", c.fen, c.moves, got, c.want)
		}
	}
}

// forcesMate is the definition, with none of the search's short cuts.
func forcesMate(p Position, m Move, moves int) bool {
	p.Play(m)
	if moves == 1 || p.countMoves() == 0 {
		return p.Status() == Checkmate
	}
	return !slices.ContainsFunc(p.Moves(), func(reply Move) bool {
		next := p
		next.Play(reply)
		return !slices.ContainsFunc(next.Moves(), func(m Move) bool { return forcesMate(next, m, moves-1) })
	})
}

func TestMatesAgreeWithTheDefinition(t *testing.T) {
	starts := []perftCase{{fen: "7k/7p/8/8/8/8/1Q6/R3K3 b Q - 0 1"}}
	rapid.Check(t, func(t *rapid.T) {
		p := randomPosition(t, starts)
		moves := rapid.IntRange(1, 3).Draw(t, "moves")
		var want []string
		for _, m := range p.Moves() {
			if forcesMate(p, m, moves) {
				want = append(want, p.SAN(m))
			}
		}
		got := mates(p, moves)
		slices.Sort(got)
		if slices.Sort(want); !slices.Equal(got, want) {
			t.Fatalf("%s in %d: got %v, want %v", p.FEN(), moves, got, want)
		}
	})
}
