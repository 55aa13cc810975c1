//go:build linux

package bench

import (
	"bufio"
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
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
				ours.run(b, nil, "", chessprolog, "-g",
					fmt.Sprintf("fen_position('%s', P), perft(P, %d, %d)", c.fen, c.depth, c.nodes))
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

func randomGames(b *testing.B, chessprolog string) (movetexts []string) {
	var out strings.Builder
	new(processCost).run(b, &out, "", chessprolog, writeFile(b, "games.pl", randomGamesProgram), "-g", "games")
	return strings.Split(strings.TrimSpace(out.String()), "\n")
}

// BenchmarkPGN replays every game of a file and prints its final position.
// Each game has tags of its own, so that nothing may be kept from game to game.
func BenchmarkPGN(b *testing.B) {
	extract, chessprolog := peer(b, "pgn-extract"), build(b, "chessprolog")
	movetexts := randomGames(b, chessprolog)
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

// BenchmarkPGNFilter writes out the games that reach a position. Few games
// reach the rare one, and every game the common one, so that all are written.
func BenchmarkPGNFilter(b *testing.B) {
	extract, chessprolog := peer(b, "pgn-extract"), build(b, "chessprolog")
	const games = 20000
	var plain, clocked []string
	for _, movetext := range randomGames(b, chessprolog) {
		plain = append(plain, movetext)
		clocked = append(clocked, regexp.MustCompile(`([^.]) `).ReplaceAllString(movetext, "$1 { [%clk 0:03:00] } "))
	}
	for _, c := range []struct {
		name      string
		movetexts []string
		copies    int // of the first game, among 100
	}{{"rare", plain, 1}, {"common", plain, 100}, {"rare-with-clocks", clocked, 1}, {"common-with-clocks", clocked, 100}} {
		b.Run(c.name, func(b *testing.B) {
			path := writeGames(b, games, append(slices.Repeat(c.movetexts[:1], c.copies), c.movetexts[c.copies:]...))
			var fen strings.Builder
			new(processCost).run(b, &fen, "", chessprolog, "-g",
				"pgn_game('"+path+"', G), game_position(G, 40, P), fen_position(Fen, P), write(Fen)")
			criteria := writeFile(b, "criteria.txt", "FEN \""+fen.String()+"\"\n")
			var ours, theirs processCost
			for b.Loop() {
				var found, alsoFound gameCounter
				ours.run(b, &found, "", chessprolog, "-g",
					"forall((pgn_game('"+path+"', G), once(game_reaches(G, '"+fen.String()+"', _))), write_pgn(G))")
				theirs.run(b, &alsoFound, "", extract, "-s", "-t", criteria, path)
				if want := games * c.copies / 100; found.games != want || alsoFound.games != want {
					b.Fatalf("we write %d games and pgn-extract %d, of %d", found.games, alsoFound.games, want)
				}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(games*b.N)/ours.cpu.Seconds(), "games/s")
			b.ReportMetric(theirs.cpu.Seconds()/ours.cpu.Seconds(), "x-pgn-extract")
		})
	}
}

// gameCounter counts the games in PGN by their results, which are all *: one in the tags and one after the moves.
type gameCounter struct{ games, stars int }

func (c *gameCounter) Write(text []byte) (int, error) {
	c.stars += bytes.Count(text, []byte("*"))
	c.games = c.stars / 2
	return len(text), nil
}

// BenchmarkPGNScan reads every tag of 3 million short games as a string. Five of each game's tags are its own.
func BenchmarkPGNScan(b *testing.B) {
	const games = 3_000_000
	chessprolog, path := build(b, "chessprolog"), writeGames(b, games, []string{"1. e4 e5 2. Nf3 *"})
	var ours processCost
	for b.Loop() {
		ours.run(b, nil, "", chessprolog, "-g",
			fmt.Sprintf("aggregate_all(count, (pgn_game('%s', G), game_tag_string(G, _, _)), %d)", path, 7*games))
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(games*b.N)/ours.cpu.Seconds(), "games/s")
	b.ReportMetric(ours.peakMB, "peak-MB")
}

// writeGames writes as it goes: a child's peak memory starts from its parent's.
func writeGames(b *testing.B, games int, movetexts []string) string {
	file, err := os.Create(filepath.Join(b.TempDir(), "games.pgn"))
	if err != nil {
		b.Fatal(err)
	}
	defer file.Close()
	out := bufio.NewWriter(file) // it keeps the first error until Flush
	for n := range games {
		fmt.Fprintf(out, "[Event \"Game %d\"]\n[Site \"Table %[1]d\"]\n[Date \"????.??.??\"]\n[Round \"%[1]d\"]\n"+
			"[White \"White %[1]d\"]\n[Black \"Black %[1]d\"]\n[Result \"*\"]\n\n%s\n\n", n, movetexts[n%len(movetexts)])
	}
	if err := out.Flush(); err != nil {
		b.Fatal(err)
	}
	return file.Name()
}

// BenchmarkShowGrowth prints boards of 100,000 and 1,000,000 squares, with a
// pawn on every tenth. Linear time makes the ratio 10.
func BenchmarkShowGrowth(b *testing.B) {
	chessprolog := build(b, "chessprolog")
	goal := func(size int) string {
		return fmt.Sprintf("findall([wp,R,C], (between(1,%d,R), between(1,%d,N), C is 10*N), Pieces), show(%[1]d, Pieces)",
			size, size/10)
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
