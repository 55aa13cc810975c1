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
	s.Scope.shield = s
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
	const mostExtra = 7 // the arguments that call/N may add to a goal argument
	found, visited := false, map[*Proc]bool{}
	var visit func(*Clause)
	call := func(scope *Scope, goal Term, extra int) {
		name, args, callable := term.Callable(m.Unqualified(goal))
		for arity := len(args); callable && arity <= min(len(args)+extra, MaxArity); arity++ {
			if p := scope.Lookup(name, arity); p.Defined() && p.Scope != m.User || p.target != p {
				if !visited[p] {
					visited[p] = true
					for _, helper := range p.Clauses() {
						visit(helper)
					}
				}
				return
			}
		}
		found = found || callable
	}
	visit = func(c *Clause) {
		c.eachCall(func(_ *Goal, goal Term, isArgument bool) {
			if isArgument {
				call(c.Proc.Scope, goal, mostExtra)
			} else {
				call(c.Proc.Scope, goal, 0)
			}
		})
	}
	visit(c)
	return found
}
