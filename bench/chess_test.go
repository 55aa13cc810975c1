//go:build linux

package bench

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

// BenchmarkPerft runs the six standard positions, each to millions of
// nodes. Stockfish's start-up is taken off its time, and ours is not.
func BenchmarkPerft(b *testing.B) {
	stockfish, chessprolog := peer(b, "stockfish"), build(b, "chessprolog")
	for _, c := range []struct {
		name, fen    string
		depth, nodes int
	}{
		{"initial", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", 6, 119060324},
		{"kiwipete", "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", 5, 193690690},
		{"endgame", "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 7, 178633661},
		{"promotions", "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1", 5, 15833292},
		{"checks", "rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8", 5, 89941194},
		{"middlegame", "r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10", 5, 164075551},
	} {
		b.Run(c.name, func(b *testing.B) {
			var ours, theirs, startUp processCost
			for b.Loop() {
				ours.run(b, nil, "", chessprolog, "-g", fmt.Sprintf("fen_position('%s', P), perft(P, %d, %d)", c.fen, c.depth, c.nodes))
				var out strings.Builder
				theirs.run(b, &out, fmt.Sprintf("position fen %s\ngo perft %d\n", c.fen, c.depth), stockfish)
				startUp.run(b, nil, "", stockfish)
				if !strings.Contains(out.String(), strconv.Itoa(c.nodes)) {
					b.Fatalf("Stockfish does not count %d nodes:\n%s", c.nodes, &out)
				}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(c.nodes*b.N)/1e6/ours.cpu.Seconds(), "Mnodes/s")
			b.ReportMetric((theirs.cpu-startUp.cpu).Seconds()/ours.cpu.Seconds(), "x-stockfish")
		})
	}
}

// randomGamesProgram prints 100 games of up to 80 plies, a usual length.
const randomGamesProgram = `
games :-
    set_random(seed(1)),
    initial_position(Start),
    forall(between(1, 100, _), (moves(Start, 0), writeln(*))).

moves(Position, Ply) :-
    Ply < 80,
    findall(Move, legal_move(Position, Move), Moves),
    random_member(Move, Moves),
    !,
    move_san(Position, Move, San),
    ( Ply mod 2 =:= 0 -> Number is Ply // 2 + 1, format("~d. ", [Number]) ; true ),
    format("~w ", [San]),
    make_move(Position, Move, Next),
    Later is Ply + 1,
    moves(Next, Later).
moves(_, _).
`

// BenchmarkPGN replays every game of a file and prints its final position.
// Each game has tags of its own, so that nothing may be kept from game to game.
func BenchmarkPGN(b *testing.B) {
	extract, chessprolog := peer(b, "pgn-extract"), build(b, "chessprolog")
	program := writeFile(b, "games.pl", randomGamesProgram)
	var out strings.Builder
	new(processCost).run(b, &out, "", chessprolog, program, "-g", "games")
	movetexts := strings.Split(strings.TrimSpace(out.String()), "\n")

	for _, games := range []int{2000, 20000} {
		b.Run(strconv.Itoa(games), func(b *testing.B) {
			path := writeGames(b, games, movetexts)
			var ours, theirs, checking processCost
			for b.Loop() {
				ours.run(b, nil, "", chessprolog, "-g",
					"forall(pgn_game('"+path+"', G), (final_position(G, P), fen_position(Fen, P), writeln(Fen)))")
				theirs.run(b, nil, "", extract, "-s", "-F", path)
				checking.run(b, nil, "", extract, "-s", "-r", path)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(games*b.N)/ours.cpu.Seconds(), "games/s")
			b.ReportMetric(theirs.cpu.Seconds()/ours.cpu.Seconds(), "x-pgn-extract-F")
			b.ReportMetric(checking.cpu.Seconds()/ours.cpu.Seconds(), "x-pgn-extract-r")
			b.ReportMetric(ours.peakMB, "peak-MB")
		})
	}
}

// writeGames writes as it goes: a child's peak memory starts from its parent's.
func writeGames(b *testing.B, games int, movetexts []string) string {
	file, err := os.Create(filepath.Join(b.TempDir(), "games.pgn"))
	if err != nil {
		b.Fatal(err)
	}
	defer file.Close()
	for n := range games {
		_, err := fmt.Fprintf(file, "[Event \"Game %d\"]\n[Site \"Table %[1]d\"]\n[Date \"????.??.??\"]\n[Round \"%[1]d\"]\n"+
			"[White \"White %[1]d\"]\n[Black \"Black %[1]d\"]\n[Result \"*\"]\n\n%s\n\n", n, movetexts[n%len(movetexts)])
		if err != nil {
			b.Fatal(err)
		}
	}
	return file.Name()
}

// BenchmarkShowGrowth prints boards of 100,000 and 1,000,000 squares, with a
// pawn on every tenth. Linear time makes the ratio 10.
func BenchmarkShowGrowth(b *testing.B) {
	chessprolog := build(b, "chessprolog")
	goal := func(size int) string {
		return fmt.Sprintf("findall([wp,R,C], (between(1,%d,R), between(1,%d,N), C is 10*N), Pieces), show(%[1]d, Pieces)", size, size/10)
	}
	var small, large processCost
	for b.Loop() {
		small.run(b, nil, "", chessprolog, "-g", goal(316))
		large.run(b, nil, "", chessprolog, "-g", goal(1000))
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(large.cpu.Seconds()/float64(b.N), "cpu-s-at-1000")
	b.ReportMetric(large.cpu.Seconds()/small.cpu.Seconds(), "x-time-for-10x-squares")
	b.ReportMetric(large.peakMB, "peak-MB")
}
