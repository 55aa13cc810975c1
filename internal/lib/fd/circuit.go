package fd

// Circuit says that following Next, whose nodes are counted from 1, visits every node before it comes back.
type Circuit struct {
	Next []*Var

	order []int32 // when the search reached each node, or 0
	clock int32
}

// Circuit posts the constraint of that name.
func (s *Solver) Circuit(next []*Var) {
	nodes := Range(one, Of(int64(len(next))))
	for i, v := range next {
		s.Restrict(v, nodes)
		if len(next) > 1 {
			s.Remove(v, Of(int64(i+1)))
		}
	}
	if len(next) > 1 {
		s.Distinct(next)
		s.postCostly(&Circuit{Next: next}, onChange)
	}
}

// Vars implements Propagator.
func (p *Circuit) Vars() []*Var { return p.Next }

// propagate checks that every node can still reach every other.
func (p *Circuit) propagate(*Solver) bool {
	p.order, p.clock = filled(p.order, len(p.Next), 0), 0
	return p.visit(0) > 0 && int(p.clock) == len(p.Next)
}

// visit returns the earliest node in the order that those below this one lead to, or 0 if some of them have no way out.
func (p *Circuit) visit(node int64) int32 {
	p.clock++
	p.order[node] = p.clock
	earliest := p.clock
	for next := range p.Next[node].Values() {
		reached := p.order[next.n-1]
		if reached == 0 {
			reached = p.visit(next.n - 1)
			if reached == 0 {
				return 0
			}
		}
		earliest = min(earliest, reached)
	}
	if node != 0 && earliest == p.order[node] {
		return 0
	}
	return earliest
}
