package chess

import (
	"errors"
	"flag"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"chessprolog/builtins/board"
)

// TestMain fixes the properties' seed. -rapid.seed=0 draws a new one.
func TestMain(m *testing.M) {
	flag.Set("rapid.seed", "1")
	os.Exit(m.Run())
}

const (
	start      = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
	castling   = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1"
	promotion  = "3r3k/4P3/8/8/8/8/8/K7 w - - 0 1"
	enPassant  = "4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 2"
	threeQueen = "8/7k/8/8/Q2Q4/8/8/Q3K3 w - - 0 1"
)

func TestSAN(t *testing.T) {
	for _, c := range []struct{ fen, spellings, uci string }{ // the standard spelling is first
		{start, "e4 e2e4 e2-e4 Pe4 e4!? e4+", "e2e4"},
		{start, "Nf3 Ngf3 N1f3 Ng1-f3 g1f3 ♘f3 ♞f3", "g1f3"},
		{castling, "O-O 0-0 o-o e1g1 O–O", "e1g1"},
		{castling, "O-O-O 0-0-0 O-O-O!!", "e1c1"},
		{castling, "Rxa8+ Ra8 R:a8 R×a8", "a1a8"},
		{promotion, "e8=Q+ e8Q e8q e8/Q", "e7e8q"},
		{promotion, "exd8=B ed8b", "e7d8b"},
		{enPassant, "exd6 exd6e.p. ed6ep exd6e.p.+", "e5d6"},
		{threeQueen, "Qa4d1", "a4d1"},
		{threeQueen, "Q1d1 Qa1d1", "a1d1"},
		{threeQueen, "Qdd1", "d4d1"},
		{"4r2k/8/8/8/8/8/4N3/1N2K3 w - - 0 1", "Nc3", "b1c3"}, // the other knight is pinned
		{"6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", "Ra8# Ra8++", "a1a8"},
	} {
		p := mustFEN(t, c.fen)
		spellings := strings.Fields(c.spellings)
		for _, text := range spellings {
			if m, err := p.ParseSAN(text); err != nil || m.UCI() != c.uci || p.SAN(m) != spellings[0] {
				t.Errorf("%s: %s reads as %s, %v", c.fen, text, m.UCI(), err)
			}
		}
	}
}

func TestMoveErrors(t *testing.T) {
	for _, c := range []struct {
		fen, move string
		fault     Fault
		why       string
	}{
		{start, "", Malformed, "expected a move"},
		{start, "Nf9", Malformed, "expected a move"},
		{start, "nf3", Malformed, "expected a move"},
		{start, "2e4", Malformed, "expected a move"},
		{promotion, "e8=K", Malformed, "expected a move"},
		{threeQueen, "Qd1", Ambiguous, "it could be Q1d1 or Qa4d1 or Qdd1"},
		{start, "e5", Illegal, "the white pawn on e2 does not move that way"},
		{start, "e4e5", Illegal, "there is no piece on e4"},
		{start, "e7e5", Illegal, "it is white's turn"},
		{start, "g1g1", Illegal, "is already there"},
		{start, "Bc4", Illegal, "the white pawn on e2 is in the way"},
		{start, "Nd4", Illegal, "no such white knight can reach d4"},
		{start, "Nxf3", Illegal, "nothing to capture on f3"},
		{start, "exd3", Illegal, "diagonally only to capture"},
		{start, "e4=Q", Illegal, "only a pawn that reaches the last rank"},
		{start, "O-O", Illegal, "the white bishop on f1 is in the way"},
		{promotion, "e8", Illegal, "must promote"},
		{promotion, "Qd1", Illegal, "white has no queen"},
		{promotion, "O-O-O", Illegal, "lost the right to castle queenside"},
		{enPassant, "d6", Illegal, "no such white pawn"},
		{"4k3/8/8/8/8/8/5r2/4K2R w K - 0 1", "e1g1", Illegal, "through check"},
		{"4k3/8/8/8/8/8/6r1/4K2R w K - 0 1", "O-O", Illegal, "into check"},
		{"4k3/8/8/8/8/8/4r3/4K2R w K - 0 1", "O-O", Illegal, "out of check"},
		{"4r2k/8/8/8/8/8/4N3/4K3 w - - 0 1", "Nc3", Illegal, "in check from the black rook on e8"},
		{"8/8/8/K2pP2r/8/8/8/7k w - d6 0 2", "exd6", Illegal, "in check from the black rook on h5"},
	} {
		p := mustFEN(t, c.fen)
		_, err := p.ParseSAN(c.move)
		if e, ok := errors.AsType[*MoveError](err); !ok || e.Fault != c.fault || !strings.Contains(e.Why, c.why) {
			t.Errorf("%s: %q gives %v, want %s: %s", c.fen, c.move, err, c.fault, c.why)
		}
	}
}

func TestFENErrors(t *testing.T) {
	for _, c := range []struct{ fen, want string }{
		{"", "malformed FEN: expected 1 to 6 fields"},
		{"8/8/8 w - -", "malformed FEN: expected 8 ranks"},
		{"4k3/8/8/8/8/8/8/4♔3 w - -", "malformed FEN: '♔' in rank 1"},
		{"4k3/8/8/8/8/8/8/4K4 w - -", "malformed FEN: rank 1 has 9 squares"},
		{"4k3/8/8/8/8/8/8/4K3 white - -", "malformed FEN: the side to move"},
		{"4k3/8/8/8/8/8/8/4K2R w KK -", "malformed FEN: the castling field"},
		{"4k3/8/8/8/8/8/8/4K3 w - e9", "malformed FEN: the en passant field"},
		{"4k3/8/8/8/8/8/8/4K3 w - - -1 1", "malformed FEN: the halfmove clock"},
		{"8/8/8/8/8/8/8/4K3 w - -", "impossible position: black has no king"},
		{"4k3/8/8/8/8/8/8/K3K3 w - -", "impossible position: white has 2 kings"},
		{"4k3/8/8/8/8/P7/PPPPPPPP/4K3 w - -", "impossible position: white has 9 pawns"},
		{"4k3/8/8/8/8/NNNNNNNN/NNNNNNNN/4K3 w - -", "impossible position: white has 17 pieces"},
		{"4k2P/8/8/8/8/8/8/4K3 w - -", "impossible position: the white pawn on h8"},
		{"4k3/8/8/8/8/8/4R3/4K3 w - -", "impossible position: white is to move, but black is in check"},
		{"8/8/8/8/8/8/4k3/4K3 w - -", "impossible position: white is to move, but black is in check"},
		{"4k3/8/8/8/8/8/8/4K3 w K -", "impossible position: white has the right to castle kingside, but no rook on h1"},
		{"r2k4/8/8/8/8/8/8/4K3 w q -", "impossible position: black has the right to castle queenside, but no king on e8"},
		{"4k3/8/8/8/8/8/8/4K3 w - e6", "impossible position: the en passant square is e6"},
		{"4k3/8/8/8/4P3/8/8/4K3 w - e3", "impossible position: the en passant square is e3"},
	} {
		if _, err := ParseFEN(c.fen); err == nil || !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("%q gives %v, want %s", c.fen, err, c.want)
		}
	}
}

// randomPosition plays a random game from one of the perft positions.
func randomPosition(t *rapid.T, starts []perftCase) Position {
	p, _ := ParseFEN(rapid.SampledFrom(starts).Draw(t, "start").fen)
	for range rapid.IntRange(0, 200).Draw(t, "plies") {
		if moves := p.Moves(); len(moves) > 0 {
			p.Play(rapid.SampledFrom(moves).Draw(t, "move"))
		}
	}
	return p
}

func TestNotationsRoundTrip(t *testing.T) {
	starts := perftCases(t)
	rapid.Check(t, func(t *rapid.T) { checkRoundTrips(t, randomPosition(t, starts)) })
}

func checkRoundTrips(t rapid.TB, p Position) {
	if again, err := ParseFEN(p.FEN()); err != nil || again != p {
		t.Fatalf("%s reads back as %s, %v", p.FEN(), again.FEN(), err)
	}
	moves := p.Moves()
	if len(moves) != p.countMoves() {
		t.Fatalf("%s: %d moves listed, %d counted", p.FEN(), len(moves), p.countMoves())
	}
	for _, m := range moves {
		if got, err := p.ParseSAN(p.SAN(m)); err != nil || got != m {
			t.Fatalf("%s: %s reads back as %v, %v", p.FEN(), p.SAN(m), got, err)
		}
		if got, err := p.ParseUCI(m.UCI()); err != nil || got != m {
			t.Fatalf("%s: %s reads back as %v, %v", p.FEN(), m.UCI(), got, err)
		}
		next := p
		next.Play(m)
		if err := next.validate(); err != nil {
			t.Fatalf("%s: after %s: %v", p.FEN(), m.UCI(), err)
		}
	}
}

func TestEveryIllegalMoveHasAReason(t *testing.T) {
	starts := perftCases(t)
	rapid.Check(t, func(t *rapid.T) {
		p := randomPosition(t, starts)
		legal := 0
		for from := range p.side(p.Side).Squares() {
			for to := range NoSquare {
				for _, kind := range []board.Kind{0, board.Knight, board.Bishop, board.Rook, board.Queen} {
					if _, err := p.Find(from, to, kind); err == nil {
						legal++
					} else if strings.Contains(err.Error(), "none") {
						t.Fatalf("%s: the reason blames an empty square: %v", p.FEN(), err)
					}
				}
			}
		}
		if legal != p.countMoves() {
			t.Fatalf("%s: Find accepts %d moves of %d", p.FEN(), legal, p.countMoves())
		}
	})
}

func FuzzFEN(f *testing.F) {
	for _, c := range perftCases(f) {
		f.Add(c.fen)
	}
	f.Add(enPassant)
	f.Fuzz(func(t *testing.T, fen string) {
		if p, err := ParseFEN(fen); err == nil {
			checkRoundTrips(t, p)
		}
	})
}

func FuzzSAN(f *testing.F) {
	f.Add(start, "Nf3")
	f.Add(castling, "O-O-O+")
	f.Add(promotion, "exd8=Q")
	f.Add(enPassant, "exd6e.p.")
	f.Add(threeQueen, "♕a4d1")
	f.Fuzz(func(t *testing.T, fen, text string) {
		p, err := ParseFEN(fen)
		if err != nil {
			return
		}
		for _, parse := range []func(string) (Move, error){p.ParseSAN, p.ParseUCI} {
			m, err := parse(text)
			if err != nil && strings.Contains(err.(*MoveError).Why, "none") {
				t.Fatalf("the reason blames an empty square: %v", err)
			}
			if found, _ := p.Find(m.From, m.To, m.Promotion); found != m {
				t.Fatalf("%q reads as %s, which is not legal", text, m.UCI())
			}
		}
	})
}
