package shield

import (
	"errors"
	"fmt"
	"slices"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

// ErrBanned is the error, which no catch/3 sees, of a program that uses what is banned.
var ErrBanned = errors.New("not allowed")

// CanBan reports whether m has such a library predicate or control construct.
func CanBan(m *machine.Machine, p Predicate) bool {
	name := term.NewAtom(p.Name)
	exportsIt := func(lib machine.Library) bool {
		return lib.Module != "" && m.LibraryModule(lib.Module).Lookup(name, p.Arity).Exported()
	}
	return m.LibraryProc(name, p.Arity) != nil || slices.ContainsFunc(m.Libraries, exportsIt)
}

// CanRequire reports whether a program may define p.
func CanRequire(m *machine.Machine, p Predicate) bool {
	library := m.LibraryProc(term.NewAtom(p.Name), p.Arity)
	return library == nil || !library.Traits.Has(machine.ISO)
}

// underBan makes the stand-in for a banned predicate, which the teacher's code may still call.
func (s *Shield) underBan(library *machine.Proc) *machine.Proc {
	p := predicateOf(library)
	return s.m.StandIn(library.Name, library.Arity, library, func(m *machine.Machine) *machine.Step {
		if !s.isTeachersCall(p) {
			panic(s.violation(p))
		}
		return m.Enter(library)
	})
}

// isTeachersCall reports whether the teacher wrote the goal that is calling p.
func (s *Shield) isTeachersCall(p Predicate) bool {
	g := s.m.Goal
	standsInClause := g.IsUsers() && g.Proc != nil && predicateOf(g.Proc.Target()) == p
	if standsInClause && g.Clause.Source != nil {
		owner := g.Clause.Proc
		return s.teachersFiles[g.Clause.Source.File] || s.teachersFiles[owner.File] && !owner.Multifile
	}
	// The goal was data before it was called, so it is the teacher's if only the teacher has had it as data.
	fromHandOut := s.handOutData.has(p) && !s.studentNames.has(p)
	return s.Author != Student || s.running.handsOver(p) || fromHandOut
}

// notHomework makes the stand-in for a library predicate that is required, where the program has none of its own.
func (s *Shield) notHomework(in *machine.Scope, p Predicate) *machine.Proc {
	name := term.NewAtom(p.Name)
	return s.m.StandIn(name, p.Arity, nil, func(*machine.Machine) *machine.Step {
		if in != s.m.User { // as in lists:last(L, X)
			panic(s.violation(p))
		}
		s.running.noteUnknown()
		missing := term.ExistenceError("procedure", term.Indicator(name, p.Arity))
		panic(missing.Because("the library's is not the homework here"))
	})
}

// standInForControl turns a banned control construct into a call, which fails the test that reaches it.
func (s *Shield) standInForControl(in *machine.Scope, name term.Atom, arity int) *machine.Proc {
	if len(s.Banned) == 0 {
		return nil
	}
	p := Predicate{name.String(), arity}
	if name == term.Bar {
		p.Name = term.Semicolon.String()
	}
	isStudents := in.Origin == machine.UserCode && !in.Private && !s.teachersFiles[in.File]
	if !isStudents || !s.isBanned(p) {
		return nil
	}
	return s.m.StandIn(name, arity, nil, func(*machine.Machine) *machine.Step { panic(s.violation(p)) })
}

// violation is the error for a use of what is banned.
// The running test remembers it, since a cleanup goal can swallow any error.
func (s *Shield) violation(p Predicate) error {
	err := fmt.Errorf("%s is %w", p, ErrBanned)
	if caller := s.nearestCaller(); caller.IsUsers() && !caller.Clause.Proc.Scope.Private {
		err = fmt.Errorf("%w, and %s uses it", err, predicateOf(caller.Clause.Proc))
		if caller.Pos.Line > 0 {
			err = fmt.Errorf("%w on line %d", err, caller.Pos.Line)
		}
	}
	if s.running != nil && s.running.Violation == nil {
		s.running.Violation = err
	}
	return err
}

// nearestCaller returns the innermost goal that is running outside the library.
func (s *Shield) nearestCaller() *machine.Goal {
	caller := s.m.Goal
	s.m.EachCaller(func(g *machine.Goal) bool {
		if !caller.IsUsers() {
			caller = g
		}
		return !caller.IsUsers()
	})
	return caller
}
