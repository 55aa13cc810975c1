package fd

import (
	"slices"
	"sort"
)

// Span is the integers from Lo to Hi.
type Span struct{ Lo, Hi Int }

func (p Span) empty() bool { return p.Hi.less(p.Lo) || p.Lo == Sup || p.Hi == Inf }

func (p Span) neg() Span { return Span{p.Hi.Neg(), p.Lo.Neg()} }

func (p Span) meet(q Span) Span { return Span{greatest(p.Lo, q.Lo), least(p.Hi, q.Hi)} }

func (p Span) equal(q Span) bool { return p.Lo.equal(q.Lo) && p.Hi.equal(q.Hi) }

func (p Span) size() Int { return p.Hi.Sub(p.Lo).Add(one) }

// reaching returns the index of the first span that does not end before n.
func reaching(spans []Span, n Int) int {
	return sort.Search(len(spans), func(i int) bool { return !spans[i].Hi.less(n) })
}

// spanTree holds spans in order, with gaps between them, and never changes. nil holds none.
// It is a balanced (AVL) tree with the spans in its leaves, so that making a hole copies one path and not them all.
type spanTree struct {
	leaf   []Span
	branch *branch // nil in a leaf
}

type branch struct {
	left, right   *spanTree
	hull          Span
	size          Int
	count, height int
}

// leafSpans is the most that a leaf holds. Nearly every domain fits in one.
const leafSpans = 16

// treeOf keeps the slice.
func treeOf(spans []Span) *spanTree {
	switch half := len(spans) / 2; {
	case len(spans) == 0:
		return nil
	case len(spans) <= leafSpans:
		return &spanTree{leaf: spans}
	default:
		return fork(treeOf(spans[:half]), treeOf(spans[half:]))
	}
}

func fork(left, right *spanTree) *spanTree {
	return &spanTree{branch: &branch{
		left:   left,
		right:  right,
		hull:   Span{left.hull().Lo, right.hull().Hi},
		size:   left.size().Add(right.size()),
		count:  left.count() + right.count(),
		height: 1 + max(left.height(), right.height()),
	}}
}

func (t *spanTree) hull() Span {
	if t.branch != nil {
		return t.branch.hull
	}
	return Span{t.leaf[0].Lo, t.leaf[len(t.leaf)-1].Hi}
}

// size is the number of integers.
func (t *spanTree) size() (size Int) {
	if t.branch != nil {
		return t.branch.size
	}
	for _, p := range t.leaf {
		size = size.Add(p.size())
	}
	return size
}

// count is the number of spans.
func (t *spanTree) count() int {
	if t.branch != nil {
		return t.branch.count
	}
	return len(t.leaf)
}

func (t *spanTree) height() int {
	if t.branch != nil {
		return t.branch.height
	}
	return 0
}

// spans returns a slice that must not be changed.
func (t *spanTree) spans() []Span {
	if t.branch == nil {
		return t.leaf
	}
	return t.appendTo(make([]Span, 0, t.count()))
}

func (t *spanTree) appendTo(spans []Span) []Span {
	if t.branch == nil {
		return append(spans, t.leaf...)
	}
	return t.branch.right.appendTo(t.branch.left.appendTo(spans))
}

// concat returns the spans of left followed by those of right.
func concat(left, right *spanTree) *spanTree {
	switch {
	case left == nil:
		return right
	case right == nil:
		return left
	case left.height() > right.height()+1:
		return rebalance(left.branch.left, concat(left.branch.right, right))
	case right.height() > left.height()+1:
		return rebalance(concat(left, right.branch.left), right.branch.right)
	}
	return fork(left, right)
}

// rebalance is fork for trees whose heights may differ by two.
func rebalance(left, right *spanTree) *spanTree {
	switch l, r := left.branch, right.branch; {
	case left.height() > right.height()+1:
		if l.left.height() >= l.right.height() {
			return fork(l.left, fork(l.right, right))
		}
		middle := l.right.branch
		return fork(fork(l.left, middle.left), fork(middle.right, right))
	case right.height() > left.height()+1:
		if r.right.height() >= r.left.height() {
			return fork(fork(left, r.left), r.right)
		}
		middle := r.left.branch
		return fork(fork(left, middle.left), fork(middle.right, r.right))
	}
	return fork(left, right)
}

func (t *spanTree) has(n Int) bool {
	for t.branch != nil {
		if t.branch.left.hull().Hi.less(n) {
			t = t.branch.right
		} else {
			t = t.branch.left
		}
	}
	i := reaching(t.leaf, n)
	return i < len(t.leaf) && !n.less(t.leaf[i].Lo)
}

// window is Domain.window.
func (t *spanTree) window(base int64) (set uint64) {
	if b := t.branch; b != nil {
		if b.hull.Hi.n < base || b.hull.Lo.n > base+63 {
			return 0
		}
		return b.left.window(base) | b.right.window(base)
	}
	for _, p := range t.leaf[reaching(t.leaf, Int{n: base}):] {
		if p.Lo.n > base+63 {
			break
		}
		set |= stretch(p.Lo.n, p.Hi.n, base)
	}
	return set
}

// within returns the part of t that is inside bounds.
func (t *spanTree) within(bounds Span) *spanTree {
	hull := t.hull()
	switch common := hull.meet(bounds); {
	case common.empty():
		return nil
	case common.equal(hull):
		return t
	case t.branch != nil:
		return concat(t.branch.left.within(bounds), t.branch.right.within(bounds))
	}
	return treeOf(commonSpans(t.leaf, []Span{bounds}))
}

// without returns t less its member n.
func (t *spanTree) without(n Int) *spanTree {
	switch b := t.branch; {
	case b == nil:
		return treeOf(spansWithout(t.leaf, n))
	case b.left.hull().Hi.less(n):
		return concat(b.left, b.right.without(n))
	default:
		return concat(b.left.without(n), b.right)
	}
}

func (t *spanTree) equal(u *spanTree) bool {
	if t.count() != u.count() || !t.hull().equal(u.hull()) {
		return false
	}
	return t == u || slices.EqualFunc(t.spans(), u.spans(), Span.equal)
}

func spansWithout(spans []Span, n Int) []Span {
	i := reaching(spans, n)
	rest := append(make([]Span, 0, len(spans)+1), spans[:i]...)
	if spans[i].Lo.less(n) {
		rest = append(rest, Span{spans[i].Lo, n.Sub(one)})
	}
	if n.less(spans[i].Hi) {
		rest = append(rest, Span{n.Add(one), spans[i].Hi})
	}
	return append(rest, spans[i+1:]...)
}

// commonSpans intersects two lists that are in order, and not empty.
func commonSpans(ps, qs []Span) []Span {
	common := make([]Span, 0, len(ps)+len(qs)-1)
	for len(ps) > 0 && len(qs) > 0 {
		if p := ps[0].meet(qs[0]); !p.empty() {
			common = append(common, p)
		}
		if ps[0].Hi.less(qs[0].Hi) {
			ps = ps[1:]
		} else {
			qs = qs[1:]
		}
	}
	return common
}
