package term

// Wakeup says that a variable with the attribute Module = Value has been bound to Other.
// Binding only queues it. The machine acts on it before the next goal.
type Wakeup struct {
	Module       Atom
	Value, Other Term
}

// Refusal is the Module of a Wakeup that must fail: the occurs check has refused a binding.
const Refusal Atom = 0

// queued is a Wakeup in the queue, which is a list with the newest first.
type queued struct {
	Wakeup
	earlier *queued
	time    int64 // by the Store's clock, so that Undo can tell which came after a Mark
}

// Woken reports whether there is a Wakeup to act on.
func (s *Store) Woken() bool { return s.queue != nil }

// Queue adds a Wakeup. Backtracking takes it back.
func (s *Store) Queue(w Wakeup) {
	s.clock++
	s.queue = &queued{w, s.queue, s.clock}
}

// TakeWakeups empties the queue onto a stack, so that the oldest is on top.
func (s *Store) TakeWakeups(stack []Wakeup) []Wakeup {
	newest, oldest := s.queue, s.clock+1
	for q := newest; q != nil; q = q.earlier {
		stack = append(stack, q.Wakeup)
		oldest = q.time
	}
	s.queue = nil
	if newest != nil && oldest <= s.Horizon { // backtracking can return to when it was still waiting
		s.OnUndo(func() { s.queue = newest })
	}
	return stack
}

// refused reports whether the occurs check has refused a binding since m.
func (s *Store) refused(m Mark) bool {
	for q := s.queue; q != nil && q.time > m.Clock; q = q.earlier {
		if q.Module == Refusal {
			return true
		}
	}
	return false
}
