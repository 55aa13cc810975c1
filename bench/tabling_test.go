//go:build linux

package bench

import "testing"

// BenchmarkTabling has the textbook uses of tables.
func BenchmarkTabling(b *testing.B) {
	compareWithSWI(b, "closure_left", "closure_right", "subsequence", "distances")
}

// BenchmarkTablingProjects has larger terms, negation, answer modes that run Prolog, and changing facts.
func BenchmarkTablingProjects(b *testing.B) {
	compareWithSWI(b, "tabling/expressions", "tabling/edits", "tabling/routes", "tabling/nim", "tabling/pointers",
		"tabling/updates")
}

const leftRecursion = `
:- table sum//0.
sum --> sum, [+], [n].
sum --> [n].
parse(N) :- Pairs is N // 2, findall(X, (between(1, Pairs, _), member(X, [+,n])), Xs), phrase(sum, [n|Xs]).
`

const hashTable = `
fill(N) :- ht_new(Table), numlist(1, N, Keys), maplist(put(Table), Keys), ht_size(Table, N).
put(Table, Key) :- ht_put(Table, Key, Key).
tally(N) :- ht_new(Table), tally(N, Table).
tally(0, _) :- !.
tally(N, Table) :- Key is N mod 100, ht_put(Table, Key, N), M is N-1, tally(M, Table).
`

// BenchmarkTableCliffs has the work that depends on how tables of either kind store terms.
func BenchmarkTableCliffs(b *testing.B) {
	compareCliffs(b,
		// SWI-Prolog takes quadratic time for this, so N is small. BenchmarkSolverGrowth goes on from there.
		cliff{"left-recursion", leftRecursion, "parse(N)", 8_000},
		cliff{"ht-put", hashTable, "fill(N)", 300_000},
		cliff{"ht-update", hashTable, "tally(N)", 1_000_000},
	)
}
