package runner

import (
	"slices"

	"chessprolog/internal/engine/machine"
)

// In plunit, a unit that loads a file which is no module has that program to itself. Here a program is always in user.
// So where several units do that, each runs in a machine of its own, which loads only what that unit asks for.

// askingUnit returns the teacher's unit whose directive is loading a file, or nil. Its dialect is the one in force.
func (s *Session) askingUnit() *machine.Scope {
	for _, group := range s.loader.Groups() {
		if !s.ready && group.Scope.Private && group.Scope.Syntax() == s.Machine.Syntax {
			return group.Scope
		}
	}
	return nil
}

// loadFor loads a file of the student's that a unit asks for, and notes the files that come with it.
func (s *Session) loadFor(unit *machine.Scope, load func()) {
	if s.window.isForUnit() && s.window.unit != unit.String() {
		return
	}
	s.unit = unit.String()
	defer func() { s.unit = "" }()
	load()
	if unit.HasProgram && !slices.Contains(s.unitsWithPrograms, s.unit) {
		s.unitsWithPrograms = append(s.unitsWithPrograms, s.unit)
	}
}

// runsApart reports whether a unit needs a machine of its own.
func (s *Session) runsApart(unit string) bool {
	return len(s.unitsWithPrograms) > 1 && slices.Contains(s.unitsWithPrograms, unit)
}

// areApart reports whether two files of the student's are never in one machine while a test runs.
func (s *Session) areApart(first, second string) bool {
	isShared := func(unit string) bool { return slices.Contains(s.loadedBy[second], unit) || !s.runsApart(unit) }
	return s.loadedBy[first] != nil && s.loadedBy[second] != nil && !slices.ContainsFunc(s.loadedBy[first], isShared)
}

// leftToUnits reports whether a file is to be loaded only if the unit that is to run asks for it.
func (s *Session) leftToUnits(label string) bool {
	return s.window.isForUnit() && s.trial.first.loadedBy[label] != nil
}

// takeWarnings adds those of a unit's own load, where the warnings of the first load have been dropped.
func (s *Session) takeWarnings(apart *Session) {
	for _, warning := range OfKind(apart.Faults, Warning) {
		if s.HasNamesakes && !slices.Contains(s.Faults, warning) {
			s.Faults = append(s.Faults, warning)
		}
	}
}

func (w *window) isForUnit() bool { return w != nil && w.unit != "" }
