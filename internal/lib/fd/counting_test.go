package fd

import (
	"math/rand/v2"
	"testing"
)

type unlimited struct{}

func (unlimited) Tick()       {}
func (unlimited) Reserve(int) {}

// supports returns, for each domain, the values that it has in some solution.
func supports(domains []Domain, solves func([]Int) bool) []Domain {
	found, row := make([]Domain, len(domains)), make([]Int, len(domains))
	for i := range found {
		found[i] = None
	}
	var fill func(int)
	fill = func(at int) {
		if at < len(row) {
			for row[at] = range domains[at].Values() {
				fill(at + 1)
			}
		} else if solves(row) {
			for i, n := range row {
				found[i] = found[i].Join(Only(n))
			}
		}
	}
	fill(0)
	return found
}

// TestFullStrength expects Distinct and Cardinality to leave just the values that are in a solution.
func TestFullStrength(t *testing.T) {
	const values = 6
	random := rand.New(rand.NewPCG(3, 4))
	for round := range 3000 {
		s, spread := &Solver{Host: unlimited{}}, []int64{1, 1000}[round/2%2]
		domains, vars := make([]Domain, 2+random.IntN(5)), []*Var{}
		for i := range domains {
			domains[i] = None
			for range 1 + random.IntN(5) {
				domains[i] = domains[i].Join(Only(Of(spread * random.Int64N(values))))
			}
			vars = append(vars, s.NewVar(domains[i]))
		}
		var keys []Int
		var counts []*Var
		var allowed [values]Domain
		for key := range allowed {
			allowed[key] = Boolean
			if round%2 == 1 {
				lo := random.Int64N(3) / 2
				allowed[key] = interval(lo, lo+random.Int64N(3))
			}
			keys, counts = append(keys, Of(spread*int64(key))), append(counts, s.NewVar(allowed[key]))
		}
		if round%2 == 1 {
			s.Cardinality(vars, keys, counts)
		} else {
			s.Distinct(vars)
		}
		want := supports(domains, func(row []Int) bool {
			var used [values]int64
			for _, n := range row {
				used[n.n/spread]++
			}
			for key, count := range used {
				if !allowed[key].Has(Of(count)) {
					return false
				}
			}
			return true
		})
		ok := s.Propagate()
		for i, v := range vars {
			if ok == want[i].Empty() || ok && !v.Equal(want[i]) {
				t.Fatalf("round %d: %v, and variable %d has %v, want %v", round, ok, i, v.Spans(), want[i].Spans())
			}
		}
	}
}
