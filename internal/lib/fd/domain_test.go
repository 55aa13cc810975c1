package fd

import (
	"math/big"
	"math/rand/v2"
	"testing"
)

// TestDomainsAreSets checks each operation member by member, near the places where a domain changes its form.
func TestDomainsAreSets(t *testing.T) {
	const reach = 80
	random := rand.New(rand.NewPCG(1, 2))
	centres := []Int{zero, Of(maxSmall), Of(-maxSmall), Of(1<<63 - 1), OfBig(new(big.Int).Lsh(big.NewInt(-1), 70))}
	for round := range 1000 {
		centre, width := centres[round%len(centres)], []int64{8, 33, reach - 2}[round%3]
		near := func() Int { return centre.Add(Of(random.Int64N(2*width) - width)) }
		some := func() (Domain, func(Int) bool) {
			var spans []Span
			for range random.IntN(5) {
				kinds := [...]Span{{near(), near()}, {near(), near()}, {Inf, near()}, {near(), Sup}}
				spans = append(spans, kinds[random.IntN(2+round%7/3)])
			}
			return Union(append([]Span{}, spans...)), func(n Int) bool {
				for _, p := range spans {
					if p.Lo.Cmp(n) <= 0 && n.Cmp(p.Hi) <= 0 {
						return true
					}
				}
				return false
			}
		}
		d, inD := some()
		e, inE := some()
		k := near()
		both, either, others, negated, shifted, less := d.Intersect(e), d.Join(e), d.Complement(), d.neg(), d.shift(k), d
		if inD(k) {
			less = d.without(k)
		}
		size := int64(0)
		for offset := int64(-reach); offset <= reach; offset++ {
			n := centre.Add(Of(offset))
			if inD(n) {
				size++
			}
			got := [...]bool{
				d.Has(n), both.Has(n), either.Has(n), others.Has(n), negated.Has(n.Neg()), shifted.Has(n.Add(k)), less.Has(n),
			}
			want := [...]bool{inD(n), inD(n) && inE(n), inD(n) || inE(n), !inD(n), inD(n), inD(n), inD(n) && !n.equal(k)}
			if got != want {
				t.Fatalf("at %v, with %v, %v and %v: got %v, want %v", n, d.Spans(), e.Spans(), k, got, want)
			}
		}
		if d.Finite() && (!d.Size().Is(size) || d.Fixed() != (size == 1)) {
			t.Fatalf("%v has size %v, want %d", d.Spans(), d.Size(), size)
		}
		for _, result := range []Domain{both, either, others, negated, shifted, less} {
			if !result.Equal(Union(append([]Span{}, result.Spans()...))) {
				t.Fatalf("%v is not in its one form", result.Spans())
			}
		}
	}
}
