package fd

import (
	"iter"
	"math/bits"
	"slices"
)

// Domain is a set of integers, and never changes. Each set has just one of three forms:
// a bitmap if it is narrow, else its bounds alone if they say it all, else a tree of spans.
type Domain struct {
	lo, hi int64  // the field n of each bound
	bits   uint64 // bit i stands for lo+i; 0 in the other forms
	spans  *spanTree
}

// All holds every integer, None no integer, and Boolean 0 and 1.
var (
	All     = Domain{lo: -supMark, hi: supMark}
	None    = Domain{lo: 1}
	Boolean = Domain{hi: 1, bits: 3}
)

// Range returns the integers from lo to hi.
func Range(lo, hi Int) Domain {
	switch {
	case Span{lo, hi}.empty():
		return None
	case lo.big != nil || hi.big != nil:
		return Domain{lo: lo.n, hi: hi.n, spans: treeOf([]Span{{lo, hi}})}
	}
	return interval(lo.n, hi.n)
}

// Only returns the set of n alone.
func Only(n Int) Domain { return Range(n, n) }

// interval is Range for bounds that are in order, and small or infinite.
func interval(lo, hi int64) Domain {
	if width := uint64(hi - lo); width < 64 {
		return Domain{lo: lo, hi: hi, bits: ones(width + 1)}
	}
	return Domain{lo: lo, hi: hi}
}

func ones(count uint64) uint64 { return 1<<count - 1 }

// bitmap returns the set in which bit i stands for base+i.
func bitmap(base int64, set uint64) Domain {
	if set == 0 {
		return None
	}
	skip := bits.TrailingZeros64(set)
	return Domain{lo: base + int64(skip), hi: base + int64(bits.Len64(set)) - 1, bits: set >> skip}
}

// ordered returns the union of spans that are in order, with gaps between them. It keeps the slice.
func ordered(spans []Span) Domain {
	if len(spans) == 0 {
		return None
	}
	lo, hi := spans[0].Lo, spans[len(spans)-1].Hi
	if len(spans) == 1 {
		return Range(lo, hi)
	}
	d := Domain{lo: lo.n, hi: hi.n}
	if !d.small() || d.hi-d.lo >= 64 {
		d.spans = treeOf(spans)
		return d
	}
	for _, p := range spans {
		d.bits |= ones(uint64(p.Hi.n-p.Lo.n+1)) << (p.Lo.n - d.lo)
	}
	return d
}

// fromTree is ordered for spans that are in a tree already.
func fromTree(t *spanTree) Domain {
	if t == nil {
		return None
	}
	d := Domain{lo: t.hull().Lo.n, hi: t.hull().Hi.n, spans: t}
	narrow := d.small() && d.hi-d.lo < 64
	if narrow || t.count() == 1 {
		return ordered(t.spans())
	}
	return d
}

// Union returns the integers that are in any of the spans. It takes over the slice.
func Union(spans []Span) Domain {
	spans = slices.DeleteFunc(spans, Span.empty)
	slices.SortFunc(spans, func(p, q Span) int { return p.Lo.Cmp(q.Lo) })
	joined := spans[:0]
	for _, p := range spans {
		if last := len(joined) - 1; last >= 0 && !joined[last].Hi.Add(one).less(p.Lo) {
			joined[last].Hi = greatest(joined[last].Hi, p.Hi)
		} else {
			joined = append(joined, p)
		}
	}
	return ordered(joined)
}

// Spans returns the set as spans in order, with gaps between them. The result must not be changed.
func (d Domain) Spans() []Span { return d.spansIn(nil) }

// spansIn is Spans that builds its result in buffer, if it has to build one.
func (d Domain) spansIn(buffer []Span) []Span {
	switch {
	case d.spans != nil:
		return d.spans.spans()
	case d.Empty():
		return nil
	case d.bits == 0:
		return append(buffer, Span{Int{n: d.lo}, Int{n: d.hi}})
	}
	for d.bits != 0 {
		run := int64(bits.TrailingZeros64(^d.bits))
		buffer = append(buffer, Span{Int{n: d.lo}, Int{n: d.lo + run - 1}})
		d = bitmap(d.lo+run, d.bits>>run)
	}
	return buffer
}

// Empty reports whether d has no member.
func (d Domain) Empty() bool { return d.lo > d.hi }

// Finite reports whether d has two finite bounds.
func (d Domain) Finite() bool { return d.lo != -supMark && d.hi != supMark }

func (d Domain) small() bool { return d.lo >= -maxSmall && d.hi <= maxSmall }

// Fixed reports whether d has exactly one member.
func (d Domain) Fixed() bool { return d.bits == 1 || (d.spans != nil && d.oneBig()) }

func (d Domain) oneBig() bool { return d.lo == d.hi && d.Min().equal(d.Max()) }

// Min returns the lower bound.
func (d Domain) Min() Int {
	if d.spans != nil {
		return d.spans.hull().Lo
	}
	return Int{n: d.lo}
}

// Max returns the upper bound.
func (d Domain) Max() Int {
	if d.spans != nil {
		return d.spans.hull().Hi
	}
	return Int{n: d.hi}
}

func (d Domain) hull() Span { return Span{d.Min(), d.Max()} }

// Size returns the number of members, which may be Sup.
func (d Domain) Size() Int {
	if d.bits != 0 {
		return Int{n: int64(bits.OnesCount64(d.bits))}
	}
	if d.spans != nil {
		return d.spans.size()
	}
	if d.Empty() {
		return zero
	}
	return d.hull().size()
}

// Has reports whether n is a member.
func (d Domain) Has(n Int) bool {
	if d.bits != 0 {
		return d.bits>>uint64(n.n-d.lo)&1 != 0
	}
	if n.n < d.lo || n.n > d.hi {
		return false
	}
	if d.spans == nil {
		return true
	}
	return d.spans.has(n)
}

// Values yields the members of a finite set in order.
func (d Domain) Values() iter.Seq[Int] {
	return func(yield func(Int) bool) {
		if d.bits != 0 {
			for set := d.bits; set != 0 && yield(Int{n: d.lo + int64(bits.TrailingZeros64(set))}); set &= set - 1 {
			}
			return
		}
		for _, p := range d.Spans() {
			for n := p.Lo; !p.Hi.less(n); n = n.Add(one) {
				if !yield(n) {
					return
				}
			}
		}
	}
}

// Equal reports whether d and e have the same members.
func (d Domain) Equal(e Domain) bool {
	if d.spans == nil || e.spans == nil {
		return d == e
	}
	return d.spans.equal(e.spans)
}

// window returns the members from base to base+63 as a bitmap. base is small, or the sum of two such.
func (d Domain) window(base int64) uint64 {
	switch {
	case d.Empty() || d.hi < base || d.lo > base+63:
		return 0
	case d.bits != 0 && d.lo >= base:
		return d.bits << (d.lo - base)
	case d.bits != 0:
		return d.bits >> (base - d.lo)
	case d.spans == nil:
		return stretch(d.lo, d.hi, base)
	}
	return d.spans.window(base)
}

func stretch(lo, hi, base int64) uint64 {
	return ones(uint64(min(hi, base+63)-base+1)) &^ ones(uint64(max(lo, base)-base))
}

// Intersect returns the members of both d and e.
func (d Domain) Intersect(e Domain) Domain {
	switch {
	case d.bits != 0:
		return bitmap(d.lo, d.bits&e.window(d.lo))
	case e.bits != 0:
		return bitmap(e.lo, e.bits&d.window(e.lo))
	case max(d.lo, e.lo) > min(d.hi, e.hi):
		return None
	case d.spans == nil && e.spans == nil:
		return interval(max(d.lo, e.lo), min(d.hi, e.hi))
	case e.spans == nil && e.lo <= d.lo && d.hi <= e.hi:
		return d
	}
	if e.spanCount() > d.spanCount() {
		d, e = e, d
	}
	var left, right [1]Span
	if d.spanCount() <= leafSpans || e.spanCount() > leafSpans {
		return ordered(commonSpans(d.spansIn(left[:0]), e.spansIn(right[:0])))
	}
	var common *spanTree // which shares most of the many spans of d
	for _, p := range e.spansIn(right[:0]) {
		common = concat(common, d.spans.within(p))
	}
	return fromTree(common)
}

// spanCount is for a domain that is not a bitmap.
func (d Domain) spanCount() int {
	if d.spans == nil {
		return 1
	}
	return d.spans.count()
}

// Join returns the members of either d or e.
func (d Domain) Join(e Domain) Domain {
	switch lo := min(d.lo, e.lo); {
	case d.Empty():
		return e
	case d.bits != 0 && e.bits != 0 && max(d.hi, e.hi)-lo < 64:
		return bitmap(lo, d.window(lo)|e.window(lo))
	}
	return Union(slices.Concat(d.Spans(), e.Spans()))
}

// Complement returns the integers that are not in d.
func (d Domain) Complement() Domain {
	var gaps []Span
	from := Inf
	for _, p := range d.Spans() {
		if p.Lo != Inf {
			gaps = append(gaps, Span{from, p.Lo.Sub(one)})
		}
		from = p.Hi.Add(one)
	}
	if from != Sup {
		gaps = append(gaps, Span{from, Sup})
	}
	return ordered(gaps)
}

// without returns d less its member n.
func (d Domain) without(n Int) Domain {
	if d.bits != 0 {
		return bitmap(d.lo, d.bits&^(1<<(n.n-d.lo)))
	}
	if d.spanCount() > leafSpans {
		return fromTree(d.spans.without(n))
	}
	var buffer [1]Span
	return ordered(spansWithout(d.spansIn(buffer[:0]), n))
}

// neg returns the negatives of the members.
func (d Domain) neg() Domain {
	if d.spans != nil {
		spans := make([]Span, d.spans.count())
		for i, p := range d.spans.spans() {
			spans[len(spans)-1-i] = p.neg()
		}
		return ordered(spans)
	}
	if d.Empty() {
		return None
	}
	return Domain{lo: -d.hi, hi: -d.lo, bits: bits.Reverse64(d.bits) >> bits.LeadingZeros64(d.bits)}
}

// shift returns the members with k added to each.
func (d Domain) shift(k Int) Domain {
	if k.Is(0) || d.Empty() {
		return d
	}
	if d.spans == nil && d.small() && isSmall(k.n) {
		if lo, hi := d.lo+k.n, d.hi+k.n; isSmall(lo) && isSmall(hi) {
			return Domain{lo: lo, hi: hi, bits: d.bits}
		}
	}
	if d.spans == nil && d.bits == 0 {
		return Range(d.Min().Add(k), d.Max().Add(k))
	}
	spans := slices.Clone(d.Spans())
	for i, p := range spans {
		spans[i] = Span{p.Lo.Add(k), p.Hi.Add(k)}
	}
	return ordered(spans)
}

// image returns the union of f over the spans of d.
func (d Domain) image(f func(Span) Span) Domain {
	var buffer [8]Span
	spans := d.spansIn(buffer[:0])
	if len(spans) == 1 {
		p := f(spans[0])
		return Range(p.Lo, p.Hi)
	}
	images := make([]Span, len(spans))
	for i, p := range spans {
		images[i] = f(p)
	}
	return Union(images)
}

// subset gathers some of the members of a domain.
type subset struct {
	of    Domain
	bits  uint64
	spans []Span
}

func (s *subset) add(member Int) {
	if s.of.bits != 0 {
		s.bits |= 1 << uint64(member.n-s.of.lo)
	} else {
		s.spans = append(s.spans, Span{member, member})
	}
}

func (s *subset) addAll(members Domain) {
	if s.of.bits != 0 {
		s.bits |= members.window(s.of.lo)
	} else {
		s.spans = append(s.spans, members.Spans()...)
	}
}

func (s *subset) domain() Domain {
	if s.of.bits != 0 {
		return bitmap(s.of.lo, s.bits)
	}
	return Union(s.spans)
}
