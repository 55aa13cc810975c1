package fd

// Propagator is the rule of one kind of constraint. Its exported fields say what the constraint is.
type Propagator interface {
	// Vars lists the variables, fixed or not.
	Vars() []*Var
	// propagate narrows domains, and reports whether the constraint may still hold.
	// It must report false if all the variables are fixed and it does not hold.
	propagate(s *Solver) bool
}

// Constraint is a propagator that has been posted.
type Constraint struct {
	Rule   Propagator
	Origin Note

	id      int
	born    int64 // its epoch
	retired int64 // 1 once it holds whatever the variables become
	queued  bool
	costly  bool // it waits until the cheap ones are done
}

// event is a set of kinds of change to a domain.
type event uint8

const (
	onMin event = 1 << iota
	onMax
	onFix
	onChange
	// onShape is onChange, less one more hole in a domain that has very many.
	// It is for a propagator that maps a whole domain, which for each such hole would take quadratic time.
	onShape
	onValue // narrows onChange to the loss of the watcher's value, or of all the others

	onBounds = onMin | onMax
)

type watcher struct {
	*Constraint
	value  int64
	events event
}

func (s *Solver) newConstraint(rule Propagator) *Constraint {
	s.count++
	return &Constraint{Rule: rule, Origin: s.origin(), id: s.count, born: s.epoch}
}

// post queues a new constraint, which runs again at those events of its variables.
func (s *Solver) post(rule Propagator, events event, vars ...*Var) *Constraint {
	c := s.newConstraint(rule)
	for _, v := range vars {
		s.watch(v, watcher{Constraint: c, events: events})
	}
	s.enqueue(c)
	return c
}

func (s *Solver) postCostly(rule Propagator, events event) {
	s.post(rule, events, rule.Vars()...).costly = true
}

func (s *Solver) watch(v *Var, w watcher) {
	if !v.Fixed() {
		s.saveLinks(v)
		v.watchers = append(v.watchers, w)
		v.events |= w.events
	}
}

// retire ends the running constraint, which is sure to hold. It returns true.
func (s *Solver) retire() bool {
	s.store(&s.running.retired, 1)
	return true
}

func (s *Solver) notify(v *Var, happened event) {
	for i := range v.watchers {
		w := &v.watchers[i]
		if w.events&happened == 0 {
			continue
		}
		if w.events&onValue != 0 && happened&onFix == 0 && v.Has(Int{n: w.value}) { // the value that it watches remains
			continue
		}
		if !w.queued && w.retired == 0 {
			s.enqueue(w.Constraint)
		}
	}
}

func (s *Solver) enqueue(c *Constraint) {
	c.queued = true
	if c.costly {
		s.costly.items = append(s.costly.items, c)
	} else {
		s.cheap.items = append(s.cheap.items, c)
	}
}

// Propagate runs the queued propagators, and those that they wake. After it reports a failure, Undo must follow.
func (s *Solver) Propagate() bool {
	for !s.failed {
		if s.excluded < len(s.fixed) {
			s.excluded++
			s.exclude(s.fixed[s.excluded-1])
			continue
		}
		c := s.cheap.pop()
		if c == nil {
			c = s.costly.pop()
			if c == nil {
				s.running = nil
				return true
			}
		}
		c.queued = false
		if c.retired != 0 {
			continue
		}
		s.running = c
		s.step()
		if !c.Rule.propagate(s) {
			s.Fail()
		}
	}
	return false
}

// step counts a piece of work.
func (s *Solver) step() {
	s.steps++
	if s.steps%32 == 0 {
		s.Host.Tick()
	}
}

// deafen keeps the running propagator from being woken by its own changes, until listen.
// It is for one that leaves nothing for a second run to find.
func (s *Solver) deafen() { s.running.queued = true }

func (s *Solver) listen() { s.running.queued = false }

// queue is first in, first out.
type queue struct {
	items []*Constraint
	head  int
}

func (q *queue) pop() *Constraint {
	if q.head == len(q.items) {
		q.items, q.head = q.items[:0], 0
		return nil
	}
	if q.head >= 1024 && q.head > len(q.items)/2 { // a long propagation must not grow the queue
		q.items, q.head = q.items[:copy(q.items, q.items[q.head:])], 0
	}
	q.head++
	return q.items[q.head-1]
}

func (q *queue) clear() {
	for _, c := range q.items[q.head:] {
		c.queued = false
	}
	q.items, q.head = q.items[:0], 0
}
