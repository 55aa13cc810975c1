package fd

import "slices"

// Distinct is AllDifferent that also removes every value that is in no solution.
type Distinct struct {
	Items []*Var

	narrow, wide []*Var
	values       []Int
}

// Distinct posts the constraint of that name.
func (s *Solver) Distinct(items []*Var) {
	s.AllDifferent(items)
	s.postCostly(&Distinct{Items: items}, onChange)
}

// Vars implements Propagator.
func (p *Distinct) Vars() []*Var { return p.Items }

func (p *Distinct) propagate(s *Solver) bool {
	// AllDifferent deals with the fixed items. One with a value for each free item can be short of none,
	// so it stays out of the graph, which keeps that finite.
	p.narrow, p.wide = p.narrow[:0], p.wide[:0]
	free := int64(0)
	for _, v := range p.Items {
		if !v.Fixed() {
			free++
		}
	}
	for _, v := range p.Items {
		if size := v.Size(); size.n >= free && size.n > 1 {
			p.wide = append(p.wide, v)
		} else if size.n > 1 {
			p.narrow = append(p.narrow, v)
		}
	}
	if len(p.narrow) < 2 {
		return true
	}
	g := &s.matching
	p.build(g)
	if !g.solve(s) || !g.prune(s, p.narrow, p.values) {
		return false
	}
	for i, value := range p.values {
		if g.spare(int32(i)) {
			continue
		}
		for _, v := range p.wide {
			if !s.Remove(v, value) {
				return false
			}
		}
	}
	return true
}

func (p *Distinct) build(g *matching) {
	g.reset()
	p.values = p.values[:0]
	lo, hi := int64(supMark), int64(-supMark)
	for _, v := range p.narrow {
		lo, hi = min(lo, v.lo), max(hi, v.hi)
	}
	if !isSmall(lo) || !isSmall(hi) || hi-lo > 16*int64(len(p.Items)) {
		for _, v := range p.narrow {
			p.values = slices.AppendSeq(p.values, v.Values())
		}
		slices.SortFunc(p.values, Int.Cmp)
		p.values = slices.CompactFunc(p.values, Int.equal)
		for range p.values {
			g.addValue(0, 1)
		}
		g.addVariables(p.narrow, p.values)
		return
	}
	g.index = filled(g.index, int(hi-lo+1), -1)
	for _, v := range p.narrow {
		for n := range v.Values() {
			if g.index[n.n-lo] < 0 {
				g.index[n.n-lo], p.values = g.addValue(0, 1), append(p.values, n)
			}
			g.edges = append(g.edges, g.index[n.n-lo])
		}
		g.endVariable()
	}
}

// addVariables adds vars, whose domains are within the sorted values.
func (g *matching) addVariables(vars []*Var, values []Int) {
	for _, v := range vars {
		for n := range v.Values() {
			i, _ := slices.BinarySearchFunc(values, n, Int.Cmp)
			g.edges = append(g.edges, int32(i))
		}
		g.endVariable()
	}
}

// Cardinality says that each of Items is one of Keys, and that each key is taken as often as its count says.
type Cardinality struct {
	Items  []*Var
	Keys   []Int // in order
	Counts []*Var
}

// Cardinality posts the constraint of that name, for keys that differ.
func (s *Solver) Cardinality(items []*Var, keys []Int, counts []*Var) {
	p := &Cardinality{items, slices.SortedFunc(slices.Values(keys), Int.Cmp), make([]*Var, len(keys))}
	allowed := subset{of: All}
	for i, key := range keys {
		at, _ := slices.BinarySearchFunc(p.Keys, key, Int.Cmp)
		p.Counts[at] = counts[i]
		allowed.add(key)
	}
	d := allowed.domain()
	for _, v := range items {
		s.Restrict(v, d)
	}
	s.postCostly(p, onChange)
}

// Vars implements Propagator.
func (p *Cardinality) Vars() []*Var { return slices.Concat(p.Items, p.Counts) }

func (p *Cardinality) propagate(s *Solver) bool {
	g := &s.matching
	g.reset()
	g.addVariables(p.Items, p.Keys)
	g.index = filled(g.index, 2*len(p.Keys), 0)
	sure, possible := g.index[:len(p.Keys)], g.index[len(p.Keys):]
	for x := range p.Items {
		choices := g.choices(int32(x))
		for _, key := range choices {
			possible[key]++
		}
		if len(choices) == 1 {
			sure[choices[0]]++
		}
	}
	for key, count := range p.Counts {
		if !s.within(count, Span{Int{n: int64(sure[key])}, Int{n: int64(possible[key])}}) {
			return false
		}
		g.addValue(int32(count.lo), int32(count.hi))
	}
	if !g.solve(s) || !g.prune(s, p.Items, p.Keys) {
		return false
	}
	// The counts add up to the number of items.
	up, down := int64(len(p.Items)), -int64(len(p.Items))
	for key := range p.Counts {
		up, down = up-int64(g.least[key]), down+int64(g.most[key])
	}
	for key, count := range p.Counts {
		if !s.within(count, Span{Int{n: int64(g.most[key]) - down}, Int{n: int64(g.least[key]) + up}}) {
			return false
		}
	}
	return true
}
