package fd

import (
	"math/big"
	"math/bits"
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
		both, either, others := d.Intersect(e), d.Join(e), d.Complement()
		negated, shifted, less := d.neg(), d.shift(k), d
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
				d.Has(n), both.Has(n), either.Has(n), others.Has(n),
				negated.Has(n.Neg()), shifted.Has(n.Add(k)), less.Has(n),
			}
			want := [...]bool{
				inD(n), inD(n) && inE(n), inD(n) || inE(n), !inD(n),
				inD(n), inD(n), inD(n) && !n.equal(k),
			}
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

// TestManyHoles checks domains whose spans fill many leaves against a plain table of their members.
func TestManyHoles(t *testing.T) {
	const width = 1500
	random := rand.New(rand.NewPCG(3, 4))
	for range 5 {
		d, gone := interval(0, width-1), make([]bool, width)
		for !d.Empty() {
			from := random.Int64N(width)
			to := from
			if random.IntN(10) == 0 {
				to = min(from+random.Int64N(20), width-1)
				d = d.Intersect(interval(from, to).Complement())
			} else if d.Has(Of(from)) {
				d = d.without(Of(from))
			}
			for n := from; n <= to; n++ {
				gone[n] = true
			}
			if random.IntN(20) == 0 {
				checkMembers(t, d, gone)
			}
		}
	}
}

func checkMembers(t *testing.T, d Domain, gone []bool) {
	t.Helper()
	var members []Span
	for i, isGone := range gone {
		n := Of(int64(i))
		if d.Has(n) == isGone || d.window(n.n)&1 == 1 == isGone {
			t.Fatalf("%v is wrong about %v", d.Spans(), n)
		}
		if !isGone {
			members = append(members, Span{n, n})
		}
	}
	if !d.Size().Is(int64(len(members))) || !d.Equal(Union(members)) {
		t.Fatalf("%v has the wrong size or form", d.Spans())
	}
	if d.spans != nil && d.spans.height() > 2*bits.Len(uint(d.spanCount())) {
		t.Fatalf("a tree of %d spans has the height %d", d.spanCount(), d.spans.height())
	}
}
