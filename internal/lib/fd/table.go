package fd

import "math/bits"

// Element says that Value is the item at Index, counted from 1.
type Element struct {
	Index *Var
	Items []*Var
	Value *Var

	chosen int64 // 1 once Index is known to be fixed
}

// Element posts the constraint of that name.
func (s *Solver) Element(index *Var, items []*Var, value *Var) {
	s.Restrict(index, Range(one, Of(int64(len(items)))))
	p := &Element{Index: index, Items: items, Value: value}
	s.post(p, onChange, p.Vars()...)
}

// Vars implements Propagator.
func (p *Element) Vars() []*Var { return append([]*Var{p.Index, p.Value}, p.Items...) }

func (p *Element) propagate(s *Solver) bool {
	if p.Index.Fixed() {
		item := p.Items[p.Index.lo-1]
		if item.Fixed() {
			return s.retire() && s.Assign(p.Value, item.Min())
		}
		if p.chosen == 0 {
			s.store(&p.chosen, 1)
			s.noteEqual(item, p.Value)
		}
		return s.equate(item, p.Value)
	}
	places, values := subset{of: p.Index.Domain}, subset{of: p.Value.Domain}
	for i := range p.Index.Values() {
		if common := p.Items[i.n-1].Intersect(p.Value.Domain); !common.Empty() {
			places.add(i)
			values.addAll(common)
		}
	}
	return s.Restrict(p.Index, places.domain()) && s.Restrict(p.Value, values.domain())
}

func (p *Element) restate(s *Solver) {
	if p.Index.Fixed() && p.Items[p.Index.lo-1].Root() == p.Value.Root() {
		s.retire()
	}
}

// Table says that Tuple is one of Rows.
type Table struct {
	Tuple []*Var
	Rows  [][]Int

	order     []int32 // the first live of these are the rows that still fit
	live      int64
	supported []subset

	// A pair of bitmaps needs no rows: partners[i] has the values of the second that go with value i of the first.
	paired   int64 // 1 once that is so
	bases    [2]int64
	partners []uint64
}

// Table posts the constraint of that name. Several may share their rows.
func (s *Solver) Table(tuple []*Var, rows [][]Int) {
	p := &Table{Tuple: tuple, Rows: rows, supported: make([]subset, len(tuple))}
	s.Host.Reserve(4 * len(rows))
	for i, row := range rows {
		if len(row) == len(tuple) {
			p.order = append(p.order, int32(i))
		}
	}
	p.live = int64(len(p.order))
	s.post(p, onChange, tuple...)
}

// Vars implements Propagator.
func (p *Table) Vars() []*Var { return p.Tuple }

func (p *Table) propagate(s *Solver) bool {
	if p.paired != 0 || p.tryPair(s) {
		return p.propagatePair(s)
	}
	free := 0
	for i, v := range p.Tuple {
		p.supported[i] = subset{of: v.Domain}
		if !v.Fixed() {
			free++
		}
	}
	live := p.live
	for i := live - 1; i >= 0; i-- {
		if row := p.Rows[p.order[i]]; p.fits(row) {
			for j, n := range row {
				p.supported[j].add(n)
			}
		} else {
			live--
			p.order[i], p.order[live] = p.order[live], p.order[i]
		}
	}
	if live != p.live {
		s.store(&p.live, live)
	}
	for i, v := range p.Tuple {
		if !s.Restrict(v, p.supported[i].domain()) {
			return false
		}
	}
	return live > 0 && (free > 1 || s.retire())
}

func (p *Table) tryPair(s *Solver) bool {
	if len(p.Tuple) != 2 {
		return false
	}
	x, y := p.Tuple[0], p.Tuple[1]
	if x == y || x.bits == 0 || y.bits == 0 {
		return false
	}
	p.bases, p.partners = [2]int64{x.lo, y.lo}, append(p.partners[:0], make([]uint64, x.hi-x.lo+1)...)
	for _, i := range p.order[:p.live] {
		if row := p.Rows[i]; p.fits(row) {
			p.partners[row[0].n-x.lo] |= 1 << (row[1].n - y.lo)
		}
	}
	s.store(&p.paired, 1)
	return true
}

func (p *Table) propagatePair(s *Solver) bool {
	x, y := p.Tuple[0], p.Tuple[1]
	partners, skip := p.partners[x.lo-p.bases[0]:], uint64(y.lo-p.bases[1])
	var xs, ys uint64
	for left := x.bits; left != 0; left &= left - 1 {
		if fitting := partners[bits.TrailingZeros64(left)] >> skip & y.bits; fitting != 0 {
			xs, ys = xs|left&-left, ys|fitting
		}
	}
	s.deafen()
	ok := s.keep(x, xs) && s.keep(y, ys)
	s.listen()
	if ok && (x.bits == 1 || y.bits == 1) {
		return s.retire()
	}
	return ok
}

func (p *Table) fits(row []Int) bool {
	for i, n := range row {
		if !p.Tuple[i].Has(n) {
			return false
		}
	}
	return true
}

// Lex says that Low is not after High in dictionary order. They have the same length.
type Lex struct{ Low, High []*Var }

// Lex posts the constraint of that name.
func (s *Solver) Lex(low, high []*Var) {
	p := &Lex{low, high}
	s.post(p, onBounds, p.Vars()...)
}

// Vars implements Propagator.
func (p *Lex) Vars() []*Var { return append(p.Low[:len(p.Low):len(p.Low)], p.High...) }

func (p *Lex) propagate(s *Solver) bool {
	for i, x := range p.Low {
		y := p.High[i]
		if x.Root() == y.Root() || (x.Fixed() && x.Equal(y.Domain)) {
			continue
		}
		if x.Max().less(y.Min()) {
			return s.retire()
		}
		return s.precede(x, p.gapAt(i), y)
	}
	return s.retire()
}

// gapAt returns 1 if what follows place i is sure to be out of order, so that i must decide it, and otherwise 0.
func (p *Lex) gapAt(i int) Int {
	for i++; i < len(p.Low); i++ {
		if order := p.Low[i].Min().Cmp(p.High[i].Max()); order != 0 {
			return Of(int64(max(0, order)))
		}
	}
	return zero
}

// precede enforces x + gap ≤ y.
func (s *Solver) precede(x *Var, gap Int, y *Var) bool {
	return s.atMost(x, y.Max().Sub(gap)) && s.atLeast(y, x.Min().Add(gap))
}
