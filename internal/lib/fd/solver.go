// Package fd solves constraints over integers. It knows nothing of Prolog.
//
// A variable has a domain, the set of values that it may still take. A constraint has a
// propagator, which removes values that can be in no solution. A change to a domain queues the
// propagators that watch it, and Propagate runs them until none has more to say. Search guesses
// the rest. Every change is on a trail, so that Undo can return to a Mark.
//
// Posting a constraint only queues it. If it is false at once, the next Propagate says so.
package fd

// Host is told of the solver's work, so that it can enforce limits. Either method may panic,
// after which the solver must be taken back to a Mark.
type Host interface {
	Tick()
	Reserve(bytes int)
}

// Solver holds variables and constraints. It serves one goroutine at a time.
type Solver struct {
	Host Host
	// Origin is the caller's note of what it is posting. Each new constraint keeps it.
	Origin Note
	// Conflict explains the last failure.
	Conflict Conflict

	trail
	cheap, costly queue
	running       *Constraint
	failed        bool
	searching     bool
	steps         uint
	count         int // of the variables and constraints made so far

	fixed      []*Var // in the order in which they got their values
	excluded   int    // how many of those have had their values taken from their rivals
	equalPairs [][2]*Var
	matching   matching
}

// Note is a value of the caller's, which the solver only carries.
type Note interface{}

// Conflict is a failure.
type Conflict struct {
	Origin Note // of the constraint that could not hold
	Var    *Var // whose domain it emptied, or nil if it saw the failure before that
}

// Var is an integer variable. Its Domain is for reading.
type Var struct {
	Domain
	saved    int64 // the epoch in which the trail last got its domain
	events   event // all that its watchers wait for, and perhaps more
	drift    int32 // changes to an infinite domain since a constraint was last posted on it
	watchers []watcher
	rivals   []rival
	born     int64
	alias    *Var // what it has been merged into
	id       int
	Owner    Note
}

// NewVar returns a variable with the domain d, which is not empty.
func (s *Solver) NewVar(d Domain) *Var {
	s.count++
	return &Var{Domain: d, id: s.count, born: s.epoch, saved: s.epoch}
}

// Constant returns a variable that is fixed to n.
func (s *Solver) Constant(n Int) *Var { return s.NewVar(Only(n)) }

// ID numbers variables in order of creation.
func (v *Var) ID() int { return v.id }

// Fail makes the next Propagate fail. It returns false.
func (s *Solver) Fail() bool { return s.wipe(nil) }

// Failed reports whether the next Propagate is sure to fail.
func (s *Solver) Failed() bool { return s.failed }

func (s *Solver) wipe(v *Var) bool {
	if !s.failed {
		s.failed, s.Conflict = true, Conflict{s.origin(), v}
	}
	return false
}

func (s *Solver) origin() Note {
	if s.running != nil {
		return s.running.Origin
	}
	return s.Origin
}

// Restrict removes from v the values that are not in d. Like its kin below, it reports whether any are left.
func (s *Solver) Restrict(v *Var, d Domain) bool {
	if v.bits != 0 {
		return s.keep(v, d.window(v.lo))
	}
	d = v.Intersect(d)
	return d.Equal(v.Domain) || s.set(v, d)
}

// keep is Restrict for a bitmap, given one that starts at the same value.
func (s *Solver) keep(v *Var, allowed uint64) bool {
	return v.bits&^allowed == 0 || s.set(v, bitmap(v.lo, v.bits&allowed))
}

// Assign fixes v to n.
func (s *Solver) Assign(v *Var, n Int) bool {
	if !v.Has(n) {
		return s.wipe(v)
	}
	return v.Fixed() || s.set(v, Only(n))
}

// Remove takes n from v.
func (s *Solver) Remove(v *Var, n Int) bool { return !v.Has(n) || s.set(v, v.without(n)) }

func (s *Solver) within(v *Var, p Span) bool {
	alreadyWithin := !v.Min().less(p.Lo) && !p.Hi.less(v.Max())
	return alreadyWithin || s.Restrict(v, Range(p.Lo, p.Hi))
}

func (s *Solver) atLeast(v *Var, n Int) bool { return s.within(v, Span{n, Sup}) }

func (s *Solver) atMost(v *Var, n Int) bool { return s.within(v, Span{Inf, n}) }

// clamp is within for a small domain and small bounds, of which one at least is tighter than its own.
func (s *Solver) clamp(v *Var, lo, hi int64) bool {
	switch {
	case lo > hi:
		return s.wipe(v)
	case v.bits != 0:
		return s.set(v, bitmap(lo, v.bits>>uint64(lo-v.lo)&ones(uint64(hi-lo+1))))
	}
	return s.set(v, v.Intersect(interval(lo, hi)))
}

// equate gives x and y the values that they have in common.
func (s *Solver) equate(x, y *Var) bool { return s.Restrict(x, y.Domain) && s.Restrict(y, x.Domain) }

// manySpans is where onShape stops reporting holes.
const manySpans = 256

// set gives v a domain that is a strict subset of its own, and queues its watchers.
func (s *Solver) set(v *Var, d Domain) bool {
	if d.Empty() {
		return s.wipe(v)
	}
	if v.saved != s.epoch {
		v.saved = s.epoch
		s.domains = append(s.domains, savedDomain{v, v.Domain, v.drift})
	}
	happened := onChange | onShape
	if v.spans != nil && v.spans.count() > manySpans && v.hull().equal(d.hull()) {
		happened = onChange
	}
	if d.lo != v.lo {
		happened |= onMin
	}
	if d.hi != v.hi {
		happened |= onMax
	}
	v.Domain = d
	if d.Fixed() {
		happened |= onFix
		s.fixed = append(s.fixed, v)
	}
	if d.bits == 0 && !d.small() {
		happened |= onBounds
		if !d.Finite() && v.drifts() { // lo and hi do not show a change to a big bound
			return true
		}
	}
	if happened&v.events != 0 {
		s.notify(v, happened)
	}
	return true
}

// drifts counts a change to an infinite domain, and reports whether to keep it from the watchers.
// Otherwise X > Y, Y > X, X > 0 would raise the two bounds for ever. No solution is wrong for it,
// since the watchers hear of every change once the domain is finite.
func (v *Var) drifts() bool {
	const patience, withBigBounds = 24, 4 // those can double in length at each change
	v.drift++
	if v.drift > patience {
		return true
	}
	return v.drift > withBigBounds && (abs(v.lo) == bigMark || abs(v.hi) == bigMark)
}

// Refresh makes the watchers of v hear of changes again, however long its infinite domain has been shrinking.
func (v *Var) Refresh() { v.drift = 0 }

// News returns the variables that were fixed since m, and pairs that were found to be equal.
// The slices are valid until the next change.
func (s *Solver) News(m Mark) (fixed []*Var, equalPairs [][2]*Var) {
	return s.fixed[m.fixed:], s.equalPairs
}

// Forget drops the news since m, which is no older than any mark in use.
func (s *Solver) Forget(m Mark) {
	clear(s.fixed[m.fixed:])
	s.fixed, s.excluded, s.equalPairs = s.fixed[:m.fixed], m.fixed, nil
}

// noteEqual records that x and y are equal. It is only a courtesy, so a search does without.
func (s *Solver) noteEqual(x, y *Var) {
	if !s.searching {
		s.equalPairs = append(s.equalPairs, [2]*Var{x, y})
	}
}
