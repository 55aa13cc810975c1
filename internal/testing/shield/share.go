package shield

import (
	"slices"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

// Share lets the program see what the teacher's code has for it. It is for after each load of a file.
//
// The program sees all of the hand-outs. Of the tests' predicates it sees those that are dynamic, and those
// that no test uses, which can only be meant for it. The rest are the tests' helpers.
func (s *Shield) Share() {
	for _, p := range s.handOuts.Known() {
		s.share(p)
	}
	for _, p := range s.tests.Known() {
		if !s.isHelper(p) || s.isSwapped(predicateOf(p)) {
			s.share(p)
		}
	}
	s.m.Relink() // what a library name means depends on what the program defines
}

func (s *Shield) isHelper(p *machine.Proc) bool {
	isStatic := p.IsUsers() && !p.Dynamic && !p.Multifile
	return isStatic && (s.survey == nil || s.survey.helpers[predicateOf(p)])
}

func (s *Shield) share(p *machine.Proc) {
	name, given := predicateOf(p), p.Target()
	if !given.IsUsers() {
		if s.libraryProc(name) == nil { // it comes from a library such as clpfd
			s.m.User.Import(p.Source(), p.Name)
		}
		return
	}
	own := name.in(s.m.User)
	isContested := p.Scope == s.handOuts && s.programDefines(name)
	switch {
	case s.isRequired(name), isContested && s.isSwapped(name):
		s.m.Abolish(p) // the teacher's code then gets the program's
	case isContested && p.Imported(): // from a module that is handed out
		s.noteContest(name)
	case own.IsUsers() && given.Scope.Private:
		s.settleContest(own, given)
	default:
		s.m.User.Import(p, p.Name)
	}
}

// settleContest deals with a predicate that both the program and the teacher define.
func (s *Shield) settleContest(own, given *machine.Proc) {
	name, clauses := predicateOf(given), given.Clauses()
	onlyDeclared := !slices.ContainsFunc(clauses, func(c *machine.Clause) bool { return c.Source != nil })
	areFacts := given.Dynamic || !slices.ContainsFunc(clauses, isRule)
	if given.Multifile || onlyDeclared {
		s.moveClauses(own, given)
	} else if given.Scope == s.handOuts {
		s.noteContest(name)
	}
	// The teacher's facts replace the student's examples. Two sets of rules are helpers that share a name.
	if given.Multifile || areFacts || s.isSwapped(name) {
		s.m.Abolish(own)
		s.m.User.Import(given, given.Name)
	}
}

func (s *Shield) noteContest(name Predicate) {
	if !slices.Contains(s.contests, name) {
		s.contests = append(s.contests, name)
	}
}

func isRule(c *machine.Clause) bool { return len(c.Goals) > 0 }

// moveClauses gives the clauses of the program's predicate to the teacher's. Their bodies stay the program's.
func (s *Shield) moveClauses(from, to *machine.Proc) {
	for _, c := range from.Clauses() {
		slots := make([]term.Term, c.Vars)
		rule := term.Pair(term.Neck, s.m.Instantiate(c.Head, slots), s.m.Instantiate(c.Body, slots))
		s.m.Add(to, s.m.User.NewClause(rule, "", nil), false)
	}
}

func createsPredicate(p Predicate) bool {
	return p.isNamed("assert", "asserta", "assertz", "retractall")
}

// creatingInUser has the teacher's code assert a predicate that nobody has declared where the program finds it.
func (s *Shield) creatingInUser(library *machine.Proc) *machine.Proc {
	return s.m.StandIn(library.Name, library.Arity, library, func(m *machine.Machine) *machine.Step {
		scope, head, _ := m.User.Split(m.Args[0])
		name, args, isCallable := term.Callable(head)
		isTeachers := scope.Private && scope.StandsForUser()
		if isTeachers && isCallable && !scope.Lookup(name, len(args)).Defined() {
			m.User.Own(name, len(args)).Dynamic = true
		}
		return m.Enter(library)
	})
}
