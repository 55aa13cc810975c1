package machine

import (
	"errors"
	"fmt"

	"chessprolog/prolog/internal/term"
)

// ErrBanned is the error, which no catch/3 sees, of a program that uses what Ban forbids.
var ErrBanned = errors.New("not allowed")

// Ban forbids the user's program to call a library predicate or a control
// construct. It may define the predicate itself, and its tests may call it.
func (m *Machine) Ban(name term.Atom, arity int) bool {
	real := m.LibraryProc(name, arity)
	if real == nil {
		return false
	}
	trap := m.StandIn(name, arity, real, func(m *Machine) *Step {
		caller := m.Goal
		if !caller.IsUsers() {
			m.EachCaller(func(g *Goal) bool { caller = g; return !g.IsUsers() })
		}
		if caller.IsUsers() && caller.Clause.Proc.Scope == m.User {
			panic(bannedIn(caller, name, arity))
		}
		return real.run(m, real)
	})
	others := m.Vet
	m.Vet = func(in *Scope, library *Proc) *Proc {
		if library == real {
			return trap
		} else if others != nil {
			return others(in, library)
		}
		return library
	}
	m.User.Lookup(name, arity)
	m.Relink()
	return true
}

func bannedIn(g *Goal, name term.Atom, arity int) error {
	p := g.Clause.Proc
	return fmt.Errorf("%s/%d is %w, and %s/%d uses it on line %d", name, arity, ErrBanned, p.Name, p.Arity, g.Pos.Line)
}

// CheckBans looks through the user's clauses for what is banned, whether or not a test would reach it.
func (m *Machine) CheckBans() (err error) {
	for _, p := range m.User.Procs() {
		for _, c := range p.Clauses() {
			c.eachCall(func(g *Goal, goal Term, _ bool) {
				name, args, ok := term.Callable(m.Unqualified(goal))
				if p := m.User.procs[keyOf(name, len(args))]; ok && err == nil && p != nil && p.target.standIn {
					err = bannedIn(g, name, len(args))
				}
			})
		}
	}
	return err
}

// eachCall visits the goals of c, and the goal arguments of those.
func (c *Clause) eachCall(visit func(in *Goal, goal Term, isArgument bool)) {
	for _, conjunct := range c.Goals {
		conjunct.Each(func(g *Goal) {
			visit(g, g.Term, false)
			for i, arg := range g.Args {
				if g.Proc.target.goals>>i&1 != 0 {
					eachGoal(arg, func(goal Term) { visit(g, goal, true) })
				}
			}
		})
	}
}

// eachGoal visits a goal argument, and the goals inside its control constructs.
func eachGoal(t Term, visit func(Term)) {
	visit(t)
	if name, args, _ := term.Callable(t); isControl(name, len(args)) || name == term.Caret || name == term.Neck {
		for _, arg := range args {
			eachGoal(arg, visit)
		}
	}
}
