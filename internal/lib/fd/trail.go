package fd

// trail records what Undo must put back.
type trail struct {
	// epoch changes at each Mark and Undo. A domain is saved once in an epoch, and a variable
	// or a constraint that is made in this one is not saved at all.
	epoch   int64
	domains []savedDomain
	cells   []savedCell
	links   []savedLinks
}

type savedDomain struct {
	v      *Var
	domain Domain
	drift  int32
}

type savedCell struct {
	cell  *int64
	value int64
}

type savedLinks struct {
	v                *Var
	watchers, rivals int32
	alias            *Var
}

// Mark is a state of the solver.
type Mark struct{ domains, cells, links, fixed int }

// Now returns the present state, for News. It is of no use to Undo.
func (s *Solver) Now() Mark { return Mark{len(s.domains), len(s.cells), len(s.links), len(s.fixed)} }

// Mark returns the present state, in which nothing is left to propagate.
func (s *Solver) Mark() Mark {
	s.epoch++
	return s.Now()
}

// Undo returns to m. Variables and constraints that are younger must not be used again.
func (s *Solver) Undo(m Mark) {
	s.epoch++
	for i := len(s.domains) - 1; i >= m.domains; i-- {
		old := &s.domains[i]
		old.v.Domain, old.v.drift = old.domain, old.drift
	}
	for i := len(s.cells) - 1; i >= m.cells; i-- {
		*s.cells[i].cell = s.cells[i].value
	}
	for i := len(s.links) - 1; i >= m.links; i-- {
		old := &s.links[i]
		old.v.watchers, old.v.rivals, old.v.alias = old.v.watchers[:old.watchers], old.v.rivals[:old.rivals], old.alias
	}
	s.domains, s.cells, s.links = s.domains[:m.domains], s.cells[:m.cells], s.links[:m.links]
	s.fixed, s.excluded, s.equalPairs = s.fixed[:m.fixed], m.fixed, nil
	s.cheap.clear()
	s.costly.clear()
	if s.running != nil {
		s.running.queued, s.running = false, nil
	}
	s.failed = false
}

// store sets a cell of the running propagator's state.
func (s *Solver) store(cell *int64, value int64) {
	if s.running.born != s.epoch {
		s.cells = append(s.cells, savedCell{cell, *cell})
	}
	*cell = value
}

// saveLinks comes before a change to the watchers, rivals or alias of v.
func (s *Solver) saveLinks(v *Var) {
	if v.born != s.epoch {
		s.links = append(s.links, savedLinks{v, int32(len(v.watchers)), int32(len(v.rivals)), v.alias})
	}
}
