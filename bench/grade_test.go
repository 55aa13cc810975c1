//go:build linux

package bench

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

// gradeAll runs the grader, and checks that that many tests pass.
func gradeAll(b *testing.B, cost *processCost, passes int, chessprolog string, files ...string) {
	b.Helper()
	var rows strings.Builder
	cost.run(b, &rows, "", chessprolog, append([]string{"grade", "--format", "csv"}, files...)...)
	if passed := strings.Count(rows.String(), ",pass,"); passed != passes {
		b.Fatalf("%d tests pass, and not %d", passed, passes)
	}
}

// BenchmarkGrade grades 300 submissions with 30 tests. The peer only starts swipl, once for each test;
// one start in 30 is made, and its time counts 30 times. Each test asserts. With --isolate, each needs a new interpreter.
func BenchmarkGrade(b *testing.B) {
	const submissions, tests = 300, 30
	swipl, chessprolog := peer(b, "swipl"), build(b, "chessprolog")
	answer, err := os.ReadFile("testdata/show.pl")
	if err != nil {
		b.Fatal(err)
	}
	for _, kind := range [][2]string{{"in-order", "--isolate=false"}, {"isolated", "--isolate"}} {
		b.Run(kind[0], func(b *testing.B) {
			source := ":- begin_tests(show).\n"
			for i := range tests {
				size := 1 + i%10
				board := "Board Position:" + strings.Repeat("\n"+strings.Repeat("-- ", size), size)
				source += fmt.Sprintf("test(t%d, output(%q)) :- show(%d, []), assertz(seen).\n", i, board, size)
			}
			files := []string{kind[1], writeFile(b, "tests.pl", source+":- end_tests(show).\n")}
			for range submissions {
				files = append(files, writeFile(b, "show.pl", string(answer)))
			}
			var ours, theirs processCost
			for b.Loop() {
				gradeAll(b, &ours, submissions*tests, chessprolog, files...)
				for range submissions {
					theirs.run(b, nil, "", swipl, "-q", "-t", "halt")
				}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(ours.wall.Seconds()/float64(b.N), "s")
			b.ReportMetric(tests*theirs.wall.Seconds()/ours.wall.Seconds(), "x-swipl-starts")
			b.ReportMetric(tests*theirs.cpu.Seconds()/ours.cpu.Seconds(), "x-swipl-starts-cpu")
		})
	}
}

// BenchmarkGradeGrowth compares the CPU time of 1,000 tests with that of 100. Linear growth makes the ratio 10 at most.
func BenchmarkGradeGrowth(b *testing.B) {
	chessprolog := build(b, "chessprolog")
	for _, kind := range [][2]string{{"in-order", "--isolate=false"}, {"isolated", "--isolate"}} {
		b.Run(kind[0], func(b *testing.B) {
			answer := writeFile(b, "double.pl", "double(X, Y) :- Y is 2*X, assertz(seen).\n")
			var costs [2]processCost
			for b.Loop() {
				for i, tests := range []int{100, 1000} {
					var source strings.Builder
					for n := range tests {
						fmt.Fprintf(&source, "test(t%d, Y == %d) :- double(%[1]d, Y).\n", n, 2*n)
					}
					file := writeFile(b, "tests.pl", ":- begin_tests(double).\n"+source.String()+":- end_tests(double).\n")
					gradeAll(b, &costs[i], tests, chessprolog, kind[1], file, answer)
				}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(costs[1].cpu.Seconds()/float64(b.N), "cpu-s/1000-tests")
			b.ReportMetric(costs[1].cpu.Seconds()/costs[0].cpu.Seconds(), "x-100-tests")
		})
	}
}
