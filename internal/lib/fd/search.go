package fd

import (
	"math/bits"
	"math/rand/v2"
)

// Selection says which variable a search takes next. Of those that tie, it takes the first.
type Selection uint8

// The selections.
const (
	Leftmost        Selection = iota
	FirstFail                 // the smallest domain
	MostConstrained           // the smallest domain, and then the most constraints
	LowestMin
	HighestMax
	RandomVariable
)

// Order says which values a search tries first.
type Order uint8

// The orders.
const (
	Up Order = iota
	Down
	RandomValue
)

// Branching says how a search splits a domain.
type Branching uint8

// The branchings.
const (
	Step   Branching = iota // one value, or else not that value, after which a variable is selected anew
	Enum                    // each value in turn
	Bisect                  // one half, or else the other
)

// Strategy is how to search.
type Strategy struct {
	Selection Selection
	Order     Order
	Branching Branching
	Random    *rand.Rand // for RandomVariable and RandomValue
	// Skip, if set, tells of a variable that needs no value.
	Skip func(*Var) bool
	// Urgent, if set, tells of a variable whose value the caller must hear of at once.
	Urgent func(*Var) bool
	// Goal, if set, keeps the search to solutions that are better than the best so far.
	Goal *Objective
}

// Objective is a variable to make as low as can be. The caller lowers Best, which starts as Sup, at each solution.
type Objective struct {
	Cost *Var
	Best Int
}

// Outcome is where a search has stopped.
type Outcome uint8

// The outcomes.
const (
	Exhausted Outcome = iota
	Solved
	Paused // an Urgent variable is fixed; a new search can go on from here
)

// Search looks for values of variables with finite domains, depth first.
type Search struct {
	*Strategy
	solver  *Solver
	vars    []*Var
	choices []choice
	started bool
}

// choice is a branch that was taken, and whose alternative is still to try.
type choice struct {
	mark    Mark
	first   int // the variables before this one are fixed
	v       *Var
	value   Int
	untried Domain // for Enum
}

// NewSearch returns a search that starts from the present state.
func (s *Solver) NewSearch(vars []*Var, strategy *Strategy) *Search {
	return &Search{Strategy: strategy, solver: s, vars: vars}
}

// More reports whether any branch is left to try.
func (x *Search) More() bool { return len(x.choices) > 0 }

// Next goes on to the next outcome, and leaves the solver in its state. It undoes all that came after the last one.
func (x *Search) Next() Outcome {
	s := x.solver
	s.searching = true
	defer func() { s.searching = false }()
	first, ok := 0, !x.started
	x.started = true
	for {
		s.Host.Tick()
		var before int
		if !ok {
			if !x.More() {
				return Exhausted
			}
			c := &x.choices[len(x.choices)-1]
			first, before = c.first, c.mark.fixed
			x.retry(c)
		} else {
			for first < len(x.vars) && x.vars[first].Fixed() {
				first++
			}
			v := x.choose(x.vars[first:])
			if v == nil {
				return Solved
			}
			before = len(s.fixed)
			x.choices = append(x.choices, choice{mark: s.Mark(), first: first, v: v, untried: v.Domain})
			x.try(&x.choices[len(x.choices)-1])
		}
		if x.Goal != nil {
			s.atMost(x.Goal.Cost, x.Goal.Best.Sub(one))
		}
		ok = s.Propagate()
		if ok && x.Urgent != nil {
			for _, v := range s.fixed[before:] {
				if x.Urgent(v) {
					return Paused
				}
			}
		}
	}
}

func (x *Search) try(c *choice) {
	s, v := x.solver, c.v
	switch x.Branching {
	case Bisect:
		c.value, _ = Apply(s.Host, Quotient, v.Min().Add(v.Max()), two)
		c.value = least(c.value, v.Max().Sub(one))
		x.takeHalf(c, x.Order != Down)
	case Enum:
		c.value = x.pick(c.untried)
		c.untried = c.untried.without(c.value)
		if c.untried.Empty() {
			x.choices = x.choices[:len(x.choices)-1]
		}
		s.Assign(v, c.value)
	default:
		c.value = x.pick(v.Domain)
		s.set(v, Only(c.value))
	}
}

func (x *Search) retry(c *choice) {
	x.solver.Undo(c.mark)
	if x.Branching == Enum {
		x.try(c)
		return
	}
	x.choices = x.choices[:len(x.choices)-1]
	if x.Branching == Bisect {
		x.takeHalf(c, x.Order == Down)
	} else {
		x.solver.Remove(c.v, c.value)
	}
}

func (x *Search) takeHalf(c *choice, lower bool) {
	if lower {
		x.solver.atMost(c.v, c.value)
	} else {
		x.solver.atLeast(c.v, c.value.Add(one))
	}
}

func (x *Search) pick(d Domain) Int {
	switch x.Order {
	case Up:
		return d.Min()
	case Down:
		return d.Max()
	}
	skip := Int{n: x.Random.Int64N(min(d.Size().n, maxSmall))}
	for _, p := range d.Spans() {
		if value := p.Lo.Add(skip); !p.Hi.less(value) {
			return value
		}
		skip = skip.Sub(p.Hi.Sub(p.Lo)).Sub(one)
	}
	return d.Max()
}

// choose returns the variable to branch on, or nil if none is left.
func (x *Search) choose(vars []*Var) (best *Var) {
	var bestRank Int
	bestDegree := -1 // not yet counted
	for _, v := range vars {
		if v.Fixed() || (x.Skip != nil && x.Skip(v)) {
			continue
		}
		var rank Int
		switch x.Selection {
		case Leftmost:
			return v
		case FirstFail, MostConstrained:
			rank.n = int64(bits.OnesCount64(v.bits))
			if v.bits == 0 {
				rank = v.Size()
			}
		case LowestMin:
			rank = v.Min()
		case HighestMax:
			rank = v.Max().Neg()
		case RandomVariable:
			rank.n = x.Random.Int64N(maxSmall)
		}
		if best == nil || rank.less(bestRank) {
			best, bestRank, bestDegree = v, rank, -1
		} else if x.Selection == MostConstrained && rank.equal(bestRank) {
			if bestDegree < 0 {
				bestDegree = best.Degree()
			}
			if degree := v.Degree(); degree > bestDegree {
				best, bestDegree = v, degree
			}
		}
	}
	return best
}
