// Package similar finds the pairs of submissions whose code is alike. Start with [Pairs].
//
// It compares structure. Each clause gives some features (see features.go), which stay the same when names,
// layout, comments or the order of clauses change. Two submissions are alike if most of the features of one
// are also the other's. A pair is a reason to look, and no proof: two students can think alike.
package similar

import (
	"cmp"
	"math"
	"slices"

	"chessprolog/internal/cmd/grade/intake"
)

// Pair is two submissions that are alike.
type Pair struct {
	A, B    int     // their places in the class; A is less than B
	Score   float64 // from 0 to 1: how much of the shorter one's own code the other has too
	Matches []Match // in the order of A's clauses
}

// Match is a clause of A, and the clause of B that is most like it.
type Match struct{ A, B Clause }

// Clause is where a clause stands in a submission.
type Clause struct {
	File                string
	FirstLine, LastLine int // counted from 1
}

const (
	// leastScore is the lowest score of a pair.
	leastScore = 0.5

	// leastEvidence is how much a pair must share, counted in subterms. It is more than the textbook
	// definition of append/3 or of the factorial has, which any two students may write alike.
	leastEvidence = 40
)

// mostHolders is how many of a class can have a feature before it is the usual way to write the answer.
// Since it grows as the root of the size, the work of comparing grows more slowly than the number of pairs.
func mostHolders(size int) int {
	return max(2, min(size/3, int(1.5*math.Sqrt(float64(size)))))
}

// Pairs returns the submissions that are alike, with the highest score first.
//
// Each submission of the class is its Prolog files; one that could not be read is nil. The given files are the
// hand-outs and the starter, whose code is nobody's own. Nor is code that much of the class shares.
// A clause with a syntax error is passed over. The result is the same at every run.
func Pairs(class [][]intake.File, given []intake.File) []Pair {
	starter := readStarter(given)
	programs := make([]program, len(class))
	holders := map[hash][]int{}
	size := 0
	for i, files := range class {
		programs[i] = starter.read(files)
		for f := range programs[i].weights {
			holders[f] = append(holders[f], i)
		}
		if len(programs[i].clauses) > 0 {
			size++
		}
	}
	for f, all := range holders {
		if len(all) <= mostHolders(size) {
			continue
		}
		for _, i := range all {
			delete(programs[i].weights, f)
		}
	}

	totals := make([]float64, len(class))
	for i, p := range programs {
		for _, weight := range p.weights {
			totals[i] += weight
		}
	}
	var pairs []Pair
	for a, p := range programs {
		for b, shared := range p.overlaps(a, holders) {
			score := shared.weight / min(totals[a], totals[b])
			if score >= leastScore && shared.evidence >= leastEvidence {
				pairs = append(pairs, Pair{a, b, score, p.matches(programs[b])})
			}
		}
	}
	slices.SortFunc(pairs, func(x, y Pair) int {
		return cmp.Or(cmp.Compare(y.Score, x.Score), cmp.Compare(x.A, y.A), cmp.Compare(x.B, y.B))
	})
	return pairs
}

// program is the code of one submission, without what was given.
type program struct {
	clauses []clause
	weights map[hash]float64 // of each feature that counts; a feature that it has twice counts once
}

type clause struct {
	Clause
	features []feature
}

// overlap is what two programs share. A feature is the less evidence, the more other students have it too.
type overlap struct{ weight, evidence float64 }

// overlaps compares the program at a place in the class with the later ones that share anything with it.
func (p program) overlaps(place int, holders map[hash][]int) map[int]overlap {
	found := map[int]overlap{}
	counted := map[hash]bool{}
	for _, c := range p.clauses { // and not over the map, so that the sums are rounded alike at every run
		for _, f := range c.features {
			weight := p.weights[f.hash]
			if weight == 0 || counted[f.hash] {
				continue
			}
			counted[f.hash] = true
			all := holders[f.hash]
			at, _ := slices.BinarySearch(all, place)
			for _, other := range all[at+1:] {
				o := found[other]
				found[other] = overlap{o.weight + weight, o.evidence + weight/float64(len(all)-1)}
			}
		}
	}
	return found
}

// matches gives each clause the clause of the other program that it shares most with, and uses none twice.
// Clauses that are the same throughout are matched first.
func (p program) matches(other program) []Match {
	const mostCandidates = 32 // for one feature; it keeps a long table of like facts from costing its square
	having := map[hash][]int{}
	for j, c := range other.clauses {
		for _, f := range c.features {
			if p.weights[f.hash] > 0 && len(having[f.hash]) < mostCandidates {
				having[f.hash] = append(having[f.hash], j)
			}
		}
	}
	partners, taken := map[int]int{}, map[int]bool{}
	for _, leastShare := range []float64{1, 0.25} {
		for i, c := range p.clauses {
			if _, isMatched := partners[i]; isMatched {
				continue
			}
			j, share := p.closest(c, having, taken)
			if share >= leastShare {
				partners[i], taken[j] = j, true
			}
		}
	}
	var matches []Match
	for i, c := range p.clauses {
		if j, isMatched := partners[i]; isMatched {
			matches = append(matches, Match{c.Clause, other.clauses[j].Clause})
		}
	}
	return matches
}

// closest returns the clause that is not taken and has the greatest share of c's features.
func (p program) closest(c clause, having map[hash][]int, taken map[int]bool) (best int, share float64) {
	shared, total := map[int]float64{}, 0.0
	for _, f := range c.features {
		total += p.weights[f.hash]
		for _, j := range having[f.hash] {
			if taken[j] {
				continue
			}
			shared[j] += p.weights[f.hash]
			if shared[j] > shared[best] {
				best = j
			}
		}
	}
	if len(shared) == 0 {
		return 0, 0
	}
	return best, shared[best] / total
}
