package term

import "math"

// OccursCheck is a value of the flag occurs_check: what a binding that would make a cyclic term does.
type OccursCheck uint8

// The values false, true and error.
const (
	AllowCycles OccursCheck = iota
	FailOnCycles
	RaiseOnCycles
)

// OccursCheck returns the value of the flag.
func (s *Store) OccursCheck() OccursCheck { return s.occursCheck }

// SetOccursCheck sets the flag.
func (s *Store) SetOccursCheck(check OccursCheck) {
	s.occursCheck, s.checkedAges = check, 0
	if check != AllowCycles {
		s.checkedAges = math.MaxInt64
	}
}

// mayBind makes the occurs check.
func (s *Store) mayBind(v *Var, t Term) bool {
	isOther := func(part Term) bool { return part != Term(v) }
	if _, compound := t.(*Struct); !compound || Walk(t, isOther) {
		return true
	}
	if s.occursCheck == RaiseOnCycles {
		panic(newError("occurs_check", v, t))
	}
	s.Queue(Wakeup{Module: Refusal})
	return false
}
