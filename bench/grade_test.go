//go:build linux

package bench

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

// BenchmarkGrade grades 100 submissions with 10 tests. The peer only starts swipl, once for each test.
func BenchmarkGrade(b *testing.B) {
	const submissions, tests = 100, 10
	swipl, chessprolog := peer(b, "swipl"), build(b, "chessprolog")
	source := ":- begin_tests(show).\n"
	for size := 1; size <= tests; size++ {
		board := "Board Position:" + strings.Repeat("\n"+strings.Repeat("-- ", size), size)
		source += fmt.Sprintf("test(size_%d, output(%q)) :- show(%[1]d, []).\n", size, board)
	}
	answer, err := os.ReadFile("testdata/show.pl")
	if err != nil {
		b.Fatal(err)
	}
	args := []string{"grade", "--format", "csv", writeFile(b, "tests.pl", source+":- end_tests(show).\n")}
	for range submissions {
		args = append(args, writeFile(b, "show.pl", string(answer)))
	}
	var ours, theirs processCost
	for b.Loop() {
		var rows strings.Builder
		ours.run(b, &rows, "", chessprolog, args...)
		if passed := strings.Count(rows.String(), ",pass,"); passed != submissions*tests {
			b.Fatalf("only %d tests pass", passed)
		}
		for range submissions * tests {
			theirs.run(b, nil, "", swipl, "-q", "-t", "halt")
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(ours.wall.Seconds()/float64(b.N), "s")
	b.ReportMetric(theirs.wall.Seconds()/ours.wall.Seconds(), "x-swipl-starts")
}
