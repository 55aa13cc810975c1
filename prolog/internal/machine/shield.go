package machine

import "chessprolog/prolog/internal/term"

// Shield stands between a file of tests and the program under test. When both
// the program and the library have a name, the tests get the library's, so a
// program cannot change a test by defining its own member/2.
type Shield struct {
	Scope *Scope
	// Lowered gives the tests the program's definitions instead, for homework that is to write last/2.
	Lowered bool
	proxies map[key]*Proc
}

// Shield returns the scope for the tests, with its shield up.
func (m *Machine) Shield() *Shield {
	s := &Shield{Scope: m.User.Nest("tests"), proxies: map[key]*Proc{}}
	s.Scope.Resolver = func(name term.Atom, arity int) *Proc {
		if p := s.proxy(name, arity); p != nil {
			return p
		}
		return m.User.Lookup(name, arity)
	}
	return s
}

// proxy returns what the tests call in place of a library predicate that a program may define, or nil.
func (s *Shield) proxy(name term.Atom, arity int) *Proc {
	m, k := s.Scope.m, keyOf(name, arity)
	library := m.LibraryProc(name, arity)
	if library == nil || library.Protected || s.proxies[k] != nil {
		return s.proxies[k]
	}
	proxy := &Proc{Name: name, Arity: arity, Scope: library.Scope, Builtin: library.Builtin, goals: library.goals, defined: true}
	proxy.run = func(m *Machine, _ *Proc) *Step {
		if own := m.User.procs[k]; s.Lowered && own != nil && own.defined {
			return own.run(m, own)
		}
		return library.run(m, library)
	}
	proxy.target, s.proxies[k] = proxy, proxy
	return proxy
}

// CallsProgram reports whether c, or a helper that it calls, uses a name that only the program under test could define.
// It is for before that program is loaded.
func (m *Machine) CallsProgram(c *Clause) bool {
	found, visited := false, map[*Proc]bool{}
	for pending := []*Clause{c}; len(pending) > 0 && !found; pending = pending[1:] {
		scope := pending[0].Proc.Scope
		pending[0].eachCall(func(_ *Goal, goal Term, isArgument bool) {
			name, args, callable := term.Callable(m.Unqualified(goal))
			if !callable {
				return
			}
			if p := scope.outsideProgram(name, len(args), isArgument); p == nil {
				found = true
			} else if !visited[p] {
				visited[p], pending = true, append(pending, p.Clauses()...)
			}
		})
	}
	return found
}

// outsideProgram finds a helper or a library predicate for a goal, or returns nil. A goal argument may be short of arguments.
func (s *Scope) outsideProgram(name term.Atom, arity int, isArgument bool) *Proc {
	most := arity
	if isArgument {
		most += 7 // as many as call/N can add
	}
	for ; arity <= min(most, MaxArity); arity++ {
		if p := s.Lookup(name, arity); p.Defined() && p.target.Scope != s.m.User {
			return p
		}
	}
	return nil
}
