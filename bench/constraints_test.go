//go:build linux

package bench

import (
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"
)

// constraintProgram joins the problems to the definitions for one system, and adds more.
func constraintProgram(b *testing.B, system, more string) string {
	b.Helper()
	var program []byte
	for _, name := range []string{system, "problems"} {
		text, err := os.ReadFile("testdata/constraints/" + name + ".pl")
		if err != nil {
			b.Fatal(err)
		}
		program = append(program, text...)
	}
	return writeFile(b, "problems.pl", string(program)+more)
}

// compileForGNU makes a native program, GNU Prolog's fastest form, that runs the goal in its first argument.
func compileForGNU(b *testing.B, gplc, main string) string {
	b.Helper()
	const start = `
start :- argument_value(1, Text), atom_concat(Text, ' .', Whole), read_term_from_atom(Whole, Goal, []), Goal, halt.
start :- halt(1).
:- initialization(start).
`
	program := filepath.Join(b.TempDir(), "problems")
	source := constraintProgram(b, "gnu", main+start)
	if out, err := exec.Command(gplc, "--no-top-level", "-o", program, source).CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, out)
	}
	return program
}

// BenchmarkConstraints posts and solves classic problems in chessprolog, SWI-Prolog and GNU Prolog.
func BenchmarkConstraints(b *testing.B) {
	swipl, gplc, chessprolog := peer(b, "swipl"), peer(b, "gplc"), build(b, "chessprolog")
	var logFaster, logSlower, count float64
	for _, name := range []string{"queens", "sudoku", "words", "magic", "golomb", "tour"} {
		b.Run(name, func(b *testing.B) {
			main := fmt.Sprintf("main :- solve(%s).\n", name)
			file, native := constraintProgram(b, "swi", main), compileForGNU(b, gplc, main)
			var ours, swi, gnu float64
			for b.Loop() {
				ours += secondsPerRun(b, func(goal string) []string { return []string{chessprolog, file, "-g", goal} })
				swi += secondsPerRun(b, func(goal string) []string {
					return []string{swipl, "-q", "-g", goal, "-t", "halt", file}
				})
				gnu += secondsPerRun(b, func(goal string) []string { return []string{native, goal} })
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(ours*1000/float64(b.N), "cpu-ms")
			b.ReportMetric(swi/ours, "x-swipl-speed")
			b.ReportMetric(ours/gnu, "x-gprolog-time")
			logFaster, logSlower, count = logFaster+math.Log(swi/ours), logSlower+math.Log(ours/gnu), count+1
		})
	}
	b.Run("geomean", func(b *testing.B) {
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(math.Exp(logFaster/count), "x-swipl-speed")
		b.ReportMetric(math.Exp(logSlower/count), "x-gprolog-time")
	})
}

// BenchmarkConstraintStartUp imports library(clpfd) and solves one equation. It compares median wall times.
func BenchmarkConstraintStartUp(b *testing.B) {
	const runs = 20
	swipl, chessprolog := peer(b, "swipl"), build(b, "chessprolog")
	file := writeFile(b, "start.pl", `:- use_module(library(clpfd)).
main :- X in 1..20, X * X #= 144, label([X]), print(X), nl.
`)
	var ours, theirs []time.Duration
	for b.Loop() {
		for range runs {
			var one, other processCost
			one.run(b, nil, "", chessprolog, file, "-g", "main")
			other.run(b, nil, "", swipl, "-q", "-g", "main", "-t", "halt", file)
			ours, theirs = append(ours, one.wall), append(theirs, other.wall)
		}
	}
	slices.Sort(ours)
	slices.Sort(theirs)
	middle := len(ours) / 2
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(ours[middle].Seconds()*1000, "ms")
	b.ReportMetric(theirs[middle].Seconds()/ours[middle].Seconds(), "x-swipl")
}

// BenchmarkConstraintProjects has optimisation, global constraints, products, and #= in place of is/2.
func BenchmarkConstraintProjects(b *testing.B) {
	compareWithSWI(b, "constraints/jobshop", "constraints/project", "constraints/roster", "constraints/knapsack",
		"constraints/products", "constraints/arithmetic")
}

// BenchmarkBooleans is for library(clpb).
func BenchmarkBooleans(b *testing.B) {
	compareWithSWI(b, "constraints/boolean_liars", "constraints/boolean_queens", "constraints/boolean_adder",
		"constraints/boolean_sets")
}

// The holes come in a scattered order, since SWI-Prolog takes quadratic time for rising ones.
const holes = `
:- use_module(library(clpfd)).
holes(N) :- Top is 2*N, X in 0..Top, numlist(1, N, Is), maplist(hole(N, X), Is), fd_size(X, Size), Size =:= N+1.
hole(N, X, I) :- Odd is 2*(I * 7919 mod N) + 1, X #\= Odd.
`

const decided = `
decided(N) :- length(Xs, N), numlist(1, N, Ys), when(?=(Xs, Ys), Done = yes), maplist(=, Xs, Ys), Done == yes.
`

// BenchmarkConstraintCliffs has the work that depends on how a constraint takes a small change.
func BenchmarkConstraintCliffs(b *testing.B) {
	compareCliffs(b,
		cliff{"holes", holes, "holes(N)", 20_000},
		// SWI-Prolog takes quadratic time for this, so N is small. BenchmarkSolverGrowth goes on from there.
		cliff{"when-decided", decided, "decided(N)", 1_000},
	)
}

// BenchmarkSolverGrowth does the cliffs at N and 10 N, where that is too much for SWI-Prolog. Linear time makes 10.
func BenchmarkSolverGrowth(b *testing.B) {
	chessprolog := build(b, "chessprolog")
	for _, c := range []cliff{
		{"left-recursion", leftRecursion, "parse(N)", 8_000},
		{"holes", holes, "holes(N)", 20_000},
		{"when-decided", decided, "decided(N)", 20_000},
	} {
		b.Run(c.name, func(b *testing.B) {
			file := writeFile(b, "cliff.pl", c.program+"\ncliff(N) :- "+c.goal+".\n")
			var start, small, large processCost
			for b.Loop() {
				start.run(b, nil, "", chessprolog, file, "-g", "true")
				small.run(b, nil, "", chessprolog, file, "-g", fmt.Sprintf("cliff(%d)", c.size))
				large.run(b, nil, "", chessprolog, file, "-g", fmt.Sprintf("cliff(%d)", 10*c.size))
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric((large.cpu-start.cpu).Seconds()/float64(b.N), "cpu-s-at-10N")
			b.ReportMetric(large.peakMB-start.peakMB, "MB-at-10N")
			b.ReportMetric((large.cpu-start.cpu).Seconds()/(small.cpu-start.cpu).Seconds(), "x-time-for-10N")
		})
	}
}
