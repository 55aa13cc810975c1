//go:build linux

package bench

import (
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const (
	insertion = `insert(X, [], [X]).
insert(X, [H|T], [X,H|T]) :- X %s H.
insert(X, [H|T], [H|R]) :- X > H, insert(X, T, R).
insort([], []).
insort([H|T], S) :- insort(T, R), insert(H, R, S).
`
	insertionTests = `valid_query(insert(_, L, _)) :- msort(L, L).
valid_query(insort(_, _)).
:- begin_tests(insort).
test(insert, set(L == [[1,2,3]])) :- insert(2, [1,3], L).
test(insort, set(L == [[1,2,3]])) :- insort([3,1,2], L).
:- end_tests(insort).
`
)

// writeClass makes submissions of 100 lines. Every other one has a mistake, and each has 95 rules of its own.
func writeClass(b *testing.B, size int) (folder string) {
	folder, random := b.TempDir(), rand.New(rand.NewPCG(1, 2))
	goals := []string{"A > %d", "B is A * %d", "length(B, %d)", "member(A, [%d|B])", "nth1(%d, A, B)", `B \== f(A, %d)`}
	for student := range size {
		var program strings.Builder
		fmt.Fprintf(&program, insertion, []string{"=<", "<"}[student%2])
		for rule := range 95 {
			fmt.Fprintf(&program, "rule%d(A, B) :- ", rule)
			for range 3 {
				fmt.Fprintf(&program, goals[random.IntN(len(goals))]+", ", random.IntN(50))
			}
			program.WriteString("A = B.\n")
		}
		if err := os.WriteFile(filepath.Join(folder, fmt.Sprintf("s%d.pl", student)), []byte(program.String()), 0o644); err != nil {
			b.Fatal(err)
		}
	}
	return folder
}

// BenchmarkReport marks a class, compares it with the solution and writes the report, for 300 students and for 3,000.
func BenchmarkReport(b *testing.B) {
	chessprolog := build(b, "chessprolog")
	tests, solution := writeFile(b, "tests.pl", insertionTests), writeFile(b, "solution.pl", fmt.Sprintf(insertion, "=<"))
	classes, report := []string{writeClass(b, 300), writeClass(b, 3000)}, filepath.Join(b.TempDir(), "class.html")
	var costs [2]processCost
	for b.Loop() {
		for i, class := range classes {
			costs[i].run(b, io.Discard, "", chessprolog, "grade", "--solution", solution, "--each", class, "--report", report, tests)
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(costs[0].wall.Seconds()/float64(b.N), "s/300")
	b.ReportMetric(costs[1].wall.Seconds()/costs[0].wall.Seconds(), "x-at-3000")
}
