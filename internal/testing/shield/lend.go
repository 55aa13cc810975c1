package shield

import (
	"slices"

	"chessprolog/internal/engine/machine"
)

// Run is what the shield knows of the test that is running.
type Run struct {
	shield *Shield
	group  *machine.Scope
	test   *machine.Clause
	found  *names // once they are needed

	// Notes say where a name had a meaning that the teacher may not expect.
	Notes []string
	// Violation is the first use of what is banned.
	Violation error
	// Unknown is true once a predicate has been called that nothing defines, even if that error is caught.
	Unknown bool
}

// Start says that a test of that group runs, until the next call.
func (s *Shield) Start(group *machine.Scope, test *machine.Clause) *Run {
	s.running = &Run{shield: s, group: group, test: test, Notes: slices.Clone(s.lasting)}
	return s.running
}

// Note adds a note to the running test and to those after it, which may depend on its setup.
func (s *Shield) Note(text string) {
	if s.running != nil {
		s.running.note(text)
		s.lasting = slices.DeleteFunc(slices.Clone(s.running.Notes), func(note string) bool {
			return note != text && !slices.Contains(s.lasting, note)
		})
	}
}

func (r *Run) note(text string) {
	const most = 8
	if r != nil && len(r.Notes) < most && !slices.Contains(r.Notes, text) {
		r.Notes = append(r.Notes, text)
	}
}

// lend returns the helper that may be called for a name that the program lacks, or nil.
func (s *Shield) lend(unknown *machine.Proc) *machine.Proc {
	r, i := s.running, indicatorOf(unknown)
	if r == nil {
		return nil
	}
	helper := r.group.Lookup(i.name, i.arity).Target()
	switch {
	case s.required[i] || !helper.IsUsers() || !helper.Scope.Private:
	case unknown.Scope == s.Support && s.teacherCalls(i):
		return helper
	case unknown.Scope.Private && unknown.Scope != s.Support:
	case helper.Dynamic && helper.Scope == s.Tests, r.passes(i):
		return helper
	default:
		r.note("the submission cannot see the tests' " + i.String() + "; if it should, put that in a file for --with")
	}
	r.Unknown = true
	return nil
}

// passes reports whether the test has a name as data, which it may hand to the program to call.
func (r *Run) passes(i indicator) bool { return r != nil && r.names().data.has(i) }

func (r *Run) names() *names {
	if r.found == nil {
		survey := newReader(r.shield, r.group)
		survey.options(r.test.Args()[1])
		survey.goal(r.test.Body, 0, inTest)
		r.found = survey.names
	}
	return r.found
}
