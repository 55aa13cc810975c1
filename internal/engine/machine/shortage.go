package machine

import "fmt"

// Shortage says why memory has run out.
type Shortage struct {
	Limit      int64 // in bytes
	IsOwnLimit bool  // the program has set it, with the flag stack_limit
	Atoms      int   // how many there are if they fill the memory, or else 0
	Blame      Blame // if they do not
}

// String is the message in the error term.
func (s Shortage) String() string {
	limit := fmt.Sprintf("the limit is %d MB", s.Limit>>20)
	if s.IsOwnLimit {
		limit = fmt.Sprintf("the flag stack_limit is %d bytes", s.Limit)
	}
	cause := s.Blame.String()
	if s.Atoms > 0 {
		cause = fmt.Sprintf(": %d atoms fill it, and an atom is never freed", s.Atoms)
	}
	return "out of memory (" + limit + ")" + cause
}

func (m *Machine) findShortage() Shortage {
	s := Shortage{Limit: m.memoryLimit(), IsOwnLimit: m.ownLimitHolds()}
	if count, bytes := measureAtoms(); bytes > s.Limit/2 {
		s.Atoms = count
	} else {
		s.Blame = m.blame()
	}
	if s.IsOwnLimit {
		s.Limit = m.stackLimit
	}
	return s
}

// ShortageOf returns the details of the memory error with that message, if it is the latest. Otherwise it has none.
// The error term cannot carry them, since a program may catch it, print it and throw it again.
func (m *Machine) ShortageOf(message string) Shortage {
	if message != m.shortage.String() {
		return Shortage{}
	}
	return m.shortage
}
