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

// Ban forbids the program to call a library predicate or a control construct. It may define the predicate itself.
// Ban reports whether there is such a thing.
func (s *Shield) Ban(name term.Atom, arity int) bool {
	i := indicator{name, arity}
	if s.m.LibraryProc(name, arity) == nil && !s.inLibraryModule(i) {
		return false
	}
	s.banned[i] = true
	s.m.Relink()
	return true
}

func (s *Shield) inLibraryModule(i indicator) bool {
	return slices.ContainsFunc(s.m.Libraries, func(lib machine.Library) bool {
		return lib.Module != "" && s.m.LibraryModule(lib.Module).Lookup(i.name, i.arity).Exported()
	})
}

// Require makes a name the homework: only the program's own definition counts. It reports whether a program may have one.
func (s *Shield) Require(name term.Atom, arity int) bool {
	if library := s.m.LibraryProc(name, arity); library != nil && library.Traits.Has(machine.ISO) {
		return false
	}
	s.required[indicator{name, arity}] = true
	s.m.Relink()
	return true
}

// vet decides what a scope gets for a library predicate. Every way to reach a goal ends in such a look-up, so no way evades it.
func (s *Shield) vet(in *machine.Scope, library *machine.Proc) *machine.Proc {
	i, allowed := indicatorOf(library), library
	if s.leavesTraces(library) {
		allowed = s.m.StandIn(i.name, i.arity, library, func(m *machine.Machine) *machine.Step {
			s.Changed = true
			return m.Enter(library)
		})
	}
	if showsAttributes(i) && !in.Private {
		allowed = s.withoutScopes(library)
	}
	switch {
	case startsDebugger(i): // it would show the goals of the test, and wait for keys
		return s.m.StandIn(i.name, i.arity, library, (*machine.Machine).Succeed)
	case in.Private && s.required[i] && in != s.library: // the tests have imported it
		return s.forward(s.m.User.Lookup(i.name, i.arity), nil, func() {})
	case in == s.Support && s.banned[i]: // a support file has imported it
		return s.inTeachers(library, true)
	case in.Private:
		return allowed
	case len(s.banned)+len(s.required) > 0 && i.String() == "clause/2" && !s.banned[i]:
		return s.m.StandIn(i.name, i.arity, library, func(m *machine.Machine) *machine.Step {
			// The library's clauses name its scopes, in which no ban holds.
			if p, _ := m.Resolve(m.Args[0]); p.Defined() && !p.Target().IsUsers() {
				panic(term.PermissionError("access", "private_procedure", p.Indicator()))
			}
			return m.Enter(library)
		})
	case s.required[i] && in == s.m.User:
		return s.m.StandIn(i.name, i.arity, nil, func(*machine.Machine) *machine.Step {
			panic(notDefined(i, "not the homework"))
		})
	case !s.banned[i] && !s.required[i]:
		return allowed
	}
	return s.m.StandIn(i.name, i.arity, library, func(m *machine.Machine) *machine.Step {
		if s.required[i] || !s.running.passes(i) || s.isWritten(i) {
			panic(s.violation(i))
		}
		return m.Enter(allowed)
	})
}

// isWritten reports whether the present call stands in one of the program's clauses, rather than having been handed to it.
func (s *Shield) isWritten(i indicator) bool {
	g := s.m.Goal
	return g.IsUsers() && g.Proc != nil && (indicatorOf(g.Proc) == i || indicatorOf(g.Proc.Target()) == i)
}

// vetControl turns a banned control construct into a call, which fails the test that reaches it.
func (s *Shield) vetControl(in *machine.Scope, name term.Atom, arity int) *machine.Proc {
	i := indicator{name, arity}
	if name == term.Bar {
		i.name = term.Semicolon
	}
	if !s.banned[i] || in.Origin != machine.UserCode || in.Private {
		return nil
	}
	return s.m.StandIn(name, arity, nil, func(*machine.Machine) *machine.Step { panic(s.violation(i)) })
}

// violation is the error for a use of what is banned. The running test remembers it, since a cleanup goal can swallow any error.
func (s *Shield) violation(i indicator) error {
	caller := s.m.Goal
	if !caller.IsUsers() {
		s.m.EachCaller(func(g *machine.Goal) bool { caller = g; return !g.IsUsers() })
	}
	err := fmt.Errorf("%s is %w", i, ErrBanned)
	if caller.IsUsers() && !caller.Clause.Proc.Scope.Private {
		if err = fmt.Errorf("%w, and %s uses it", err, indicatorOf(caller.Clause.Proc)); caller.Pos.Line > 0 {
			err = fmt.Errorf("%w on line %d", err, caller.Pos.Line)
		}
	}
	if s.running != nil && s.running.Violation == nil {
		s.running.Violation = err
	}
	return err
}
