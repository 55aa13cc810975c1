//go:build linux

package bench

import (
	"fmt"
	"testing"
)

// cliff is ordinary work that becomes very slow, or takes all the memory, if the engine lacks some one thing.
type cliff struct {
	name, program string
	goal          string // it uses N
	size          int    // the value of N; the job is also done at a tenth of it
}

// compareCliffs reports time and memory beyond start-up as multiples of SWI-Prolog's, and how the time grows with N.
func compareCliffs(b *testing.B, cliffs ...cliff) {
	swipl, chessprolog := peer(b, "swipl"), build(b, "chessprolog")
	for _, c := range cliffs {
		b.Run(c.name, func(b *testing.B) {
			file := writeFile(b, "cliff.pl", c.program+"\ncliff(N) :- "+c.goal+".\n")
			full, tenth := fmt.Sprintf("cliff(%d)", c.size), fmt.Sprintf("cliff(%d)", c.size/10)
			var ours, ourTenth, ourStart, theirs, theirStart processCost
			for b.Loop() {
				ours.run(b, nil, "", chessprolog, file, "-g", full)
				ourTenth.run(b, nil, "", chessprolog, file, "-g", tenth)
				ourStart.run(b, nil, "", chessprolog, file, "-g", "true")
				theirs.run(b, nil, "", swipl, "-q", "-g", full, "-t", "halt", file)
				theirStart.run(b, nil, "", swipl, "-q", "-g", "true", "-t", "halt", file)
			}
			seconds := (ours.cpu - ourStart.cpu).Seconds()
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(seconds/float64(b.N), "cpu-s")
			b.ReportMetric(seconds/(theirs.cpu-theirStart.cpu).Seconds(), "x-swipl-time")
			b.ReportMetric(seconds/(ourTenth.cpu-ourStart.cpu).Seconds(), "x-time-for-10N")
			// These two are no ratio, since a loop adds next to nothing to SWI-Prolog's start-up.
			b.ReportMetric(ours.peakMB-ourStart.peakMB, "MB")
			b.ReportMetric(theirs.peakMB-theirStart.peakMB, "swipl-MB")
		})
	}
}

const stateMachine = `
:- dynamic next/3.
:- forall((member(S, [p,q,r,s,t]), member(C, [a,b,c,d,e])), assertz(next(S, C, S))).
walk(0, _) :- !.
walk(N, State) :- next(State, a, Next), M is N-1, walk(M, Next).
`

const grid = `
:- dynamic at/2.
square(N, I, J) :- Side is round(sqrt(N)), between(1, Side, I), between(1, Side, J).
`

const matchingRules = `
size(leaf, N) => N = 1.
size(node(L, R), N) => size(L, A), size(R, B), N is A+B.
count(0, _) => true.
count(N, Tree), N > 0 => size(Tree, _), M is N-1, count(M, Tree).
`

const dollars = `
step(N, M) :- M is N-1.
cut_loop(0) :- !.
cut_loop(N) :- $, step(N, M), cut_loop(M).
goal_loop(0) :- !.
goal_loop(N) :- $(step(N, M)), goal_loop(M).
:- det(det_loop/1).
det_loop(0) => true.
det_loop(N) => step(N, M), det_loop(M).
`

// BenchmarkCliffs has the work that depends on how clauses are picked.
func BenchmarkCliffs(b *testing.B) {
	compareCliffs(b,
		cliff{"two-keys", stateMachine, "walk(N, p)", 5_000_000},
		cliff{"grid", grid,
			"forall(square(N, I, J), assertz(at(I, J))), forall(square(N, I, J), at(I, J))", 300_000},
		cliff{"in-compound", ":- dynamic f/1.",
			"forall(between(1, N, I), assertz(f(p(I, x)))), forall(between(1, N, I), f(p(I, _)))", 300_000},
		// SWI-Prolog scans many clauses for each of these, so N is small.
		cliff{"in-list", grid + ":- dynamic on/1.",
			"forall(square(N, I, J), assertz(on([wp,I,J]))), forall(square(N, I, J), on([_,I,J]))", 50_000},
		cliff{"matching-rules", matchingRules, "count(N, node(node(leaf, leaf), leaf))", 1_000_000},
		cliff{"dollar-cut", dollars, "cut_loop(N)", 5_000_000},
		cliff{"dollar-goal", dollars, "goal_loop(N)", 5_000_000},
		cliff{"det", dollars, "det_loop(N)", 5_000_000},
	)
}
