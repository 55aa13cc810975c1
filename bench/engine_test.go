//go:build linux

package bench

import (
	"fmt"
	"math"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"
)

// BenchmarkStartUp prints one board. It compares median wall times, since a process this short is easily disturbed.
func BenchmarkStartUp(b *testing.B) {
	b.Run("go-build", func(b *testing.B) { compareStartUp(b, build(b, "chessprolog")) })
	b.Run("static", func(b *testing.B) {
		b.Setenv("CGO_ENABLED", "0")
		compareStartUp(b, build(b, "chessprolog"))
	})
	b.Run("release", func(b *testing.B) { compareStartUp(b, released(b)) })
}

// released unpacks the binary that .ci/release has built for this machine.
func released(b *testing.B) string {
	archives, _ := filepath.Glob("../dist/chessprolog_*_linux_" + runtime.GOARCH + ".tar.gz")
	if len(archives) == 0 {
		b.Skip("there is no archive in dist; run .ci/release --tested")
	}
	folder := b.TempDir()
	out, err := exec.Command("tar", "-xzf", archives[0], "-C", folder, "--strip-components=1").CombinedOutput()
	if err != nil {
		b.Fatalf("%v\n%s", err, out)
	}
	return filepath.Join(folder, "chessprolog")
}

func compareStartUp(b *testing.B, chessprolog string) {
	const goal, runs = "show(8,[[wk,2,3]])", 200
	swipl := peer(b, "swipl")
	var ours, theirs []time.Duration
	for b.Loop() {
		for range runs {
			var one, other processCost
			one.run(b, nil, "", chessprolog, "-q", goal)
			other.run(b, nil, "", swipl, "-q", "-g", goal, "-t", "halt", "testdata/show.pl")
			ours, theirs = append(ours, one.wall), append(theirs, other.wall)
		}
	}
	median := func(times []time.Duration) float64 {
		slices.Sort(times)
		return times[len(times)/2].Seconds()
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(ours)*1000, "ms")
	b.ReportMetric(median(theirs)/median(ours), "x-swipl")
}

// secondsPerRun is the CPU time of main/0, less start-up and loading. It repeats main/0 for about a second.
func secondsPerRun(b *testing.B, command func(goal string) []string) float64 {
	cpu := func(runs int) float64 {
		var cost processCost
		args := command(fmt.Sprintf(`\+ (between(1, %d, _), \+ main)`, runs))
		cost.run(b, nil, "", args[0], args[1:]...)
		return cost.cpu.Seconds()
	}
	startUp := cpu(0)
	for runs := 1; ; {
		spent := cpu(runs) - startUp
		if spent > 0.7 {
			return spent / float64(runs)
		}
		runs = int(float64(runs)/max(spent, 0.02)) + 1
	}
}

// compareWithSWI runs main/0 of each program in chessprolog and in SWI-Prolog.
func compareWithSWI(b *testing.B, names ...string) {
	swipl := peer(b, "swipl")
	compare(b, names, "x-swipl-time", func(file, goal string) []string {
		return []string{swipl, "-q", "-g", goal, "-t", "halt", file}
	})
}

// compare reports chessprolog's time as a multiple of another's, for each program and as a geometric mean.
func compare(b *testing.B, names []string, unit string, other func(file, goal string) []string) {
	chessprolog := build(b, "chessprolog")
	var logRatios, count float64
	for _, name := range names {
		b.Run(name, func(b *testing.B) {
			file := "testdata/" + name + ".pl"
			var ours, theirs float64
			for b.Loop() {
				ours += secondsPerRun(b, func(goal string) []string { return []string{chessprolog, file, "-g", goal} })
				theirs += secondsPerRun(b, func(goal string) []string { return other(file, goal) })
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(ours*1000/float64(b.N), "cpu-ms")
			b.ReportMetric(ours/theirs, unit)
			logRatios, count = logRatios+math.Log(ours/theirs), count+1
		})
	}
	b.Run("geomean", func(b *testing.B) {
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(math.Exp(logRatios/count), unit)
	})
}

// classics keep to what bare ichiban has.
var classics = []string{"nrev", "tak", "queens", "zebra", "tour", "derive", "sieve", "branches"}

func BenchmarkClassics(b *testing.B) {
	compareWithSWI(b, classics...)
}

// symbolic programs build and take apart terms, and do little arithmetic.
var symbolic = []string{"prover", "grammar", "reducer", "meta", "matcher", "polynomial", "search"}

func BenchmarkSymbolic(b *testing.B) { compareWithSWI(b, symbolic...) }

// BenchmarkIchiban compares with ichiban on its own.
func BenchmarkIchiban(b *testing.B) {
	bare := build(b, "chessprolog/bench/internal/bare")
	compare(b, classics, "x-ichiban-time", func(file, goal string) []string { return []string{bare, file, "-g", goal} })
}

const loopsProgram = `
countdown(0) :- !.
countdown(N) :- M is N-1, countdown(M).

len([], 0).
len([_|Xs], N) :- len(Xs, M), N is M+1.

evens([], N, N).
evens([X|Xs], N0, N) :- ( X mod 2 =:= 0 -> N1 is N0+1 ; N1 = N0 ), evens(Xs, N1, N).
`

// BenchmarkMemory reports the peak resident memory of long loops, and of deep recursion.
func BenchmarkMemory(b *testing.B) {
	swipl, chessprolog, file := peer(b, "swipl"), build(b, "chessprolog"), writeFile(b, "loops.pl", loopsProgram)
	for _, c := range []struct{ name, goal string }{
		{"countdown", "countdown(10000000)"},
		{"failure-loop", "between(1, 10000000, X), _ is X*2, fail ; true"},
		{"recursion", "numlist(1, 1000000, L), len(L, 1000000)"},
	} {
		b.Run(c.name, func(b *testing.B) {
			var ours, theirs processCost
			for b.Loop() {
				ours.run(b, nil, "", chessprolog, file, "-g", c.goal)
				theirs.run(b, nil, "", swipl, "-q", "-g", c.goal, "-t", "halt", file)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(ours.peakMB, "peak-MB")
			b.ReportMetric(ours.peakMB/theirs.peakMB, "x-swipl-memory")
			b.ReportMetric(ours.cpu.Seconds()/theirs.cpu.Seconds(), "x-swipl-time")
		})
	}
}

// BenchmarkGrowth does a job at the sizes N and 10 N. Linear time makes the ratio 10.
func BenchmarkGrowth(b *testing.B) {
	chessprolog, loops := build(b, "chessprolog"), writeFile(b, "loops.pl", loopsProgram)
	const fill = "forall(between(1, N, I), assertz(fact(I, I)))"
	for _, c := range []struct {
		name, goal string
		size       int
	}{
		{"lookup", fill + ", forall((between(1, 5, _), between(1, N, I)), fact(I, _))", 50_000},
		{"asserta", "forall(between(1, N, I), asserta(fact(I, I)))", 50_000},
		{"retract", fill + ", forall(between(1, N, I), (J is N+1-I, retract(fact(J, _))))", 50_000},
		{"consult", "", 20_000},
		{"list-walk", "numlist(1, N, L), evens(L, 0, _)", 300_000},
	} {
		b.Run(c.name, func(b *testing.B) {
			args := func(size int) []string {
				if c.goal != "" {
					return []string{loops, "-g", fmt.Sprintf("N = %d, %s", size, c.goal)}
				}
				var program strings.Builder
				for i := range size {
					fmt.Fprintf(&program, "edge(n%d, X) :- X > %[1]d.\n", i)
				}
				return []string{writeFile(b, "edges.pl", program.String()), "-g", "true"}
			}
			var small, large processCost
			for b.Loop() {
				small.run(b, nil, "", chessprolog, args(c.size)...)
				large.run(b, nil, "", chessprolog, args(10*c.size)...)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(large.cpu.Seconds()/float64(b.N), "cpu-s-at-10N")
			b.ReportMetric(large.cpu.Seconds()/small.cpu.Seconds(), "x-time-for-10N")
		})
	}
}
