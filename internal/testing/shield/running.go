package shield

import "chessprolog/internal/engine/machine"

// While a test runs, the program may call the helpers that the test hands to it, as in my_map(double, L, M).

// Run is what the shield knows of the test that is running.
type Run struct {
	shield *Shield
	test   Test
	uses   *uses // once they are needed

	// Violation is the first use of what is banned.
	Violation error
	// Unknown is true once a predicate has been called that nothing defines, even if that error is caught.
	Unknown bool
}

// Start says that a test runs, until the next call.
func (s *Shield) Start(t Test) *Run {
	s.running = &Run{shield: s, test: t}
	return s.running
}

func (r *Run) noteUnknown() {
	if r != nil {
		r.Unknown = true
	}
}

// handsOver reports whether the test has a name as data, which it may give to the program to call.
func (r *Run) handsOver(p Predicate) bool {
	if r == nil {
		return false
	}
	if r.uses == nil {
		r.uses = r.shield.usesOf(r.test)
	}
	return r.uses.data.has(p)
}

// helperFor returns the teacher's predicate that may be called for one that is unknown, or nil.
func (s *Shield) helperFor(unknown *machine.Proc) *machine.Proc {
	name, scope := predicateOf(unknown), s.tests
	if s.running != nil {
		scope = s.running.test.Unit
	}
	helper := name.in(scope).Target()
	if helper.IsUsers() && helper.Scope.Private && !s.isRequired(name) && s.mayCall(unknown.Scope, helper) {
		return helper
	}
	if unknown.Scope.Unknown == machine.UnknownRaises {
		s.running.noteUnknown()
	}
	return nil
}

func (s *Shield) mayCall(from *machine.Scope, helper *machine.Proc) bool {
	name := predicateOf(helper)
	isOutsideUnits := helper.Scope.StandsForUser()
	isForEveryone := s.Open || s.Author != Student || helper.Dynamic || helper.Scope == s.handOuts
	if helper.Scope.HasProgram && s.survey != nil { // [Shield.Share] cannot do this, since each unit has its own
		isForEveryone = isForEveryone || !s.survey.unitHelpers[name] || s.isSwapped(name)
	}
	switch {
	case isOutsideUnits && isForEveryone, isOutsideUnits && from == s.handOuts && s.handOutNames.has(name):
		return true
	case from.Private && from != s.handOuts: // the tests themselves cannot see it
		return false
	}
	return s.running.handsOver(name)
}

// yieldToHelper makes a goal that a test hands over mean the teacher's predicate, though the program has p by that
// name. Where the program's own clauses call p, they get p.
func (s *Shield) yieldToHelper(p *machine.Proc) {
	name := predicateOf(p)
	isTeachersToo := s.testNames[name] || s.handOutNames[name]
	if !isTeachersToo || s.isRequired(name) {
		return
	}
	p.Wrap(func(m *machine.Machine, own func() *machine.Step) *machine.Step {
		standsInClause := m.Goal.IsUsers() && m.Goal.Proc != nil && m.Goal.Proc.Target() == p
		if standsInClause || !s.running.handsOver(name) {
			return own()
		}
		helper := name.in(s.running.test.Unit).Target()
		if !helper.IsUsers() || !helper.Scope.Private {
			return own()
		}
		return m.Enter(helper)
	})
}
