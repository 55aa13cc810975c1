// Package clpfd is library(clpfd). It reads constraints from Prolog terms and hands them to the solver, fd.
//
// A constrained Prolog variable has an attribute that holds a variable of the solver. When the solver
// fixes that, the Prolog variable is bound, and when the Prolog variable is bound, the solver is told.
package clpfd

import (
	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/lib/fd"
)

// store is a machine's solver.
type store struct {
	fd.Solver
	atoms
	m *machine.Machine
	// tied is the age of a variable that was made when the solver's trail was last tied to Prolog's.
	tied  int64
	parts map[*fd.Var]*part // the parts that were found since the last change
}

func storeOf(m *machine.Machine) *store {
	s := machine.State[store](m)
	if s.m == nil {
		s.m, s.Host, s.atoms = m, m, newAtoms()
		m.DefineSolver(s.module, &machine.Solver{Unify: s.unified, Goals: s.residualGoals})
	}
	return s
}

// variable is the attribute of a constrained variable.
type variable struct {
	term.Opaque
	store  *store
	prolog *term.Var
	solver *fd.Var
}

func (v *variable) String() string { return "<clpfd>" }

// unbound reports whether the Prolog variable is still there, with v as its attribute.
func (v *variable) unbound() bool {
	return term.Deref(v.prolog) == term.Term(v.prolog) && v.prolog.Attr(v.store.module) == term.Term(v)
}

// open comes before a change, for which goal is to blame. It makes sure that backtracking undoes it,
// and returns what close needs.
func (s *store) open(goal term.Term) fd.Mark {
	s.Origin, s.parts = goal, nil
	if s.tied <= s.m.Horizon { // there is a newer choice point
		mark := s.Mark()
		s.m.OnUndo(func() {
			s.Undo(mark)
			s.tied, s.parts = 0, nil
		})
		s.tied = s.m.NewVar().Age()
	}
	return s.Now()
}

// close propagates what was posted since open, and reports whether it may hold.
func (s *store) close(start fd.Mark) bool {
	if !s.Propagate() {
		return false
	}
	ok := s.publish(start)
	s.Forget(start)
	return ok
}

// publish binds the Prolog variables for what the solver has found since start.
func (s *store) publish(start fd.Mark) bool {
	s.parts = nil
	fixed, equalPairs := s.News(start)
	for _, v := range fixed {
		switch owner := v.Owner.(type) {
		case *variable:
			if owner.unbound() {
				s.bind(owner.prolog, integerTerm(v.Min()))
			}
		case order:
			if !s.m.Unify(owner.atom, orderAtom(v.Min().Sign())) {
				return false
			}
		}
	}
	for _, pair := range equalPairs {
		if !s.m.Unify(termOf(pair[0]), termOf(pair[1])) {
			return false
		}
	}
	return true
}

// bind wakes the goals on v, but not the solver, which already knows.
func (s *store) bind(v *term.Var, value term.Term) {
	if v.Attributes().Next == nil {
		s.m.BindQuietly(v, value)
		return
	}
	s.m.PutAttr(v, s.module, nil)
	s.m.Bind(v, value)
}

// unified tells the solver that the variable with that attribute has been bound to other.
func (s *store) unified(_ *machine.Machine, value, other term.Term) bool {
	start := s.open(nil)
	switch v, live := value.(*variable); {
	case !live:
		s.revive(value)
		s.variable(other)
	case term.IsVar(other):
		s.Merge(s.variable(other), v.solver)
	default:
		s.Assign(v.solver, mustInteger(other))
	}
	return s.close(start)
}

// variable returns the solver's variable for a Prolog variable or an integer. It comes between open and close.
func (s *store) variable(t term.Term) *fd.Var {
	p, ok := term.Deref(t).(*term.Var)
	if !ok {
		return s.Constant(mustInteger(t))
	}
	value := p.Attr(s.module)
	if v, live := value.(*variable); live {
		v.solver.Refresh()
		return v.solver
	}
	v := &variable{store: s, prolog: p, solver: s.NewVar(fd.All)}
	v.solver.Owner = v
	s.m.PutAttr(p, s.module, v)
	if value != nil {
		s.revive(value)
	}
	return v.solver
}

func (s *store) variables(list term.Term) []*fd.Var {
	const variableBytes = 300
	items := term.MustList(list)
	s.m.Reserve(variableBytes * len(items))
	vars := make([]*fd.Var, len(items))
	for i, item := range items {
		vars[i] = s.variable(item)
	}
	return vars
}

// auxiliary returns a variable for the value of part of a constraint. It has a Prolog variable, to be shown by.
func (s *store) auxiliary() *fd.Var { return s.variable(s.m.NewVar()) }

// termOf returns the Prolog variable or the integer that v stands for.
func termOf(v *fd.Var) term.Term {
	if v.Fixed() {
		return integerTerm(v.Min())
	}
	return term.Deref(v.Owner.(*variable).prolog)
}

// posting makes a builtin of a function that posts a constraint.
func posting(post func(*store, []term.Term)) func(*machine.Machine, []term.Term) bool {
	return func(m *machine.Machine, args []term.Term) bool { return storeOf(m).run(post, args) }
}

func (s *store) run(post func(*store, []term.Term), args []term.Term) bool {
	goal := term.New(s.m.Running().Name, args...)
	start := s.open(goal)
	post(s, goal.Args)
	return s.close(start)
}
