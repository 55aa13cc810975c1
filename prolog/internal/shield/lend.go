package shield

import (
	"slices"

	"chessprolog/prolog/internal/machine"
	"chessprolog/prolog/internal/term"
)

// mostAdded is how many arguments call/N can add to a goal.
const mostAdded = 7

// Run is what the shield knows of the test that is running.
type Run struct {
	shield *Shield
	group  *machine.Scope
	test   *machine.Clause
	passed map[indicator]bool // the atoms and compounds that it has as data, once that is needed

	// Notes say where a name had a meaning that the teacher may not expect.
	Notes []string
	// Violation is the first use of what is banned.
	Violation error
	// Unknown is true once a predicate has been called that nothing defines, even if that error is caught.
	Unknown bool
}

// Start says that a test of that group runs, until the next call.
func (s *Shield) Start(group *machine.Scope, test *machine.Clause) *Run {
	s.running = &Run{shield: s, group: group, test: test}
	return s.running
}

func (r *Run) note(text string) {
	const most = 8
	if r != nil && len(r.Notes) < most && !slices.Contains(r.Notes, text) {
		r.Notes = append(r.Notes, text)
	}
}

// lend returns the helper that the program may call for a name that it lacks, or nil.
func (s *Shield) lend(unknown *machine.Proc) *machine.Proc {
	r, i := s.running, indicatorOf(unknown)
	if r != nil {
		r.Unknown = true
	}
	if r == nil || unknown.Scope.Private || s.required[i] {
		return nil
	}
	switch helper := r.group.Lookup(i.name, i.arity).Target(); {
	case !helper.IsUsers() || !helper.Scope.Private:
	case helper.Dynamic && helper.Scope == s.Tests, r.passes(i):
		return helper
	default:
		r.note("the submission cannot see the tests' " + i.String() + "; if it should, put that in a file for --with")
	}
	return nil
}

// passes reports whether the test has a name as data, which it may hand to the program to call.
func (r *Run) passes(i indicator) bool {
	if r == nil {
		return false
	}
	if r.passed == nil {
		r.passed = map[indicator]bool{}
		survey := reader{Run: r, seen: map[*machine.Proc]bool{}}
		survey.options(r.test.Args()[1])
		survey.goal(r.test.Body, 0)
	}
	for added := range min(i.arity, mostAdded) + 1 {
		if r.passed[indicator{i.name, i.arity - added}] {
			return true
		}
	}
	return false
}

// reader goes through a test and the helpers that it calls, and tells their goals from their data.
type reader struct {
	*Run
	seen map[*machine.Proc]bool
}

func (r reader) options(list term.Term) {
	items, _ := term.Prefix(list)
	for _, option := range append(items, list) {
		if name, args, _ := term.Callable(option); len(args) == 1 && (name.String() == "forall" || name.String() == "setup") {
			r.goal(args[0], 0)
		}
	}
}

// goal reads a goal that may get up to that many more arguments.
func (r reader) goal(t term.Term, added int) {
	name, args, ok := term.Callable(t)
	if !ok || len(args)+added > machine.MaxArity {
		return
	}
	if (name == term.Caret || name == term.Colon) && len(args) == 2 {
		r.goal(args[1], added)
		return
	}
	var library *machine.Proc
	for arity := len(args); arity <= len(args)+added; arity++ {
		switch p := r.group.Lookup(name, arity).Target(); {
		case p.IsUsers() && p.Scope.Private:
			r.helper(p)
		case p.Defined() && !p.IsUsers() && library == nil && r.shield.own(indicator{name, arity}) == nil:
			library = p
		}
	}
	for i, arg := range args {
		if library != nil && library.IsGoal(i) {
			r.goal(arg, mostAdded)
		} else {
			r.data(arg)
		}
	}
}

func (r reader) helper(p *machine.Proc) {
	if r.seen[p] {
		return
	}
	r.seen[p] = true
	for _, c := range p.Clauses() {
		for _, arg := range c.Args() {
			r.data(arg)
		}
		r.goal(c.Body, 0)
	}
}

func (r reader) data(t term.Term) {
	term.Walk(t, func(part term.Term) bool {
		if name, args, ok := term.Callable(part); ok {
			r.passed[indicator{name, len(args)}] = true
		}
		return true
	})
}
