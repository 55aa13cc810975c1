package loader

import (
	"slices"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

func atHalt(m *machine.Machine, args []term.Term) bool {
	l := Of(m)
	term.MustCallable(m.Unqualified(args[0]))
	goal := m.Copy(args[0])
	if r := l.reading; r != nil { // it belongs to the file, so that loading that again does not double it
		r.atHalt = append(r.atHalt, postponed{goal, r.origin()})
	} else {
		l.atHalt = append(l.atHalt, postponed{goal: goal})
	}
	return true
}

// HasAtHalt reports whether a goal of at_halt/1 is still to run.
func (l *Loader) HasAtHalt() bool {
	return len(l.atHalt) > 0 || slices.ContainsFunc(l.units, func(u *unit) bool { return len(u.atHalt) > 0 })
}

// RunAtHalt runs, once each, the goals that at_halt/1 has been given. It reports one that fails or throws, and goes on.
func (l *Loader) RunAtHalt() {
	for {
		next, ok := l.takeAtHalt()
		if !ok {
			return
		}
		succeeded, err := l.m.Attempt(l.m.Context(), next.goal)
		l.check(err, next.origin)
		if !succeeded && err == nil {
			l.report.Warn(next.origin.Place(), "a goal of at_halt/1 failed", "")
		}
	}
}

// takeAtHalt gives the goals of queries, newest first, and then those of files in their order.
func (l *Loader) takeAtHalt() (next postponed, ok bool) {
	if last := len(l.atHalt) - 1; last >= 0 {
		next, l.atHalt = l.atHalt[last], l.atHalt[:last]
		return next, true
	}
	for _, u := range l.units {
		if len(u.atHalt) > 0 {
			next, u.atHalt = u.atHalt[0], u.atHalt[1:]
			return next, true
		}
	}
	return postponed{}, false
}
