// Package clpb is library(clpb): constraints on Boolean variables.
//
// Variables that constraints connect form a group, and the group has one decision diagram, from the package bdd, that
// holds all its solutions. So sat/1 fails as soon as there is none, and labeling never meets a dead end.
//
// Start with post, in this file. formula.go reads terms into diagrams, and residual.go turns groups back into goals.
package clpb

import (
	"slices"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/lib/bdd"
)

// store is a machine's Boolean constraints. Backtracking drops the nodes and the variables that were made since.
type store struct {
	*bdd.Table
	m         *machine.Machine
	module    term.Atom
	variables []*variable // by number
	atoms     map[term.Atom]*variable
}

// variable is the attribute of a constrained variable. An atom in a formula has one too, but is in no group:
// it stands for an input, and the constraints must have a solution for each of its values.
type variable struct {
	term.Opaque
	store  *store
	prolog term.Term
	number bdd.Variable
	first  *group // the one that it had alone, which may since have been merged
}

type group struct {
	solutions bdd.Node
	members   []*variable // some may be bound by now
	formulas  []term.Term // as they were posted
	speaker   *variable   // the oldest member that propagation left unbound, or nil
	mergedTo  *group
}

// open returns the store, and makes sure that backtracking undoes what is about to be added to it.
func open(m *machine.Machine) *store {
	s := machine.State[store](m)
	if s.m == nil {
		*s = store{Table: bdd.NewTable(m), m: m, module: term.NewAtom("clpb"), atoms: map[term.Atom]*variable{}}
		m.DefineSolver(s.module, &machine.Solver{Unify: unified, Goals: residualGoals})
	}
	nodes, variables := s.Size(), len(s.variables)
	s.Truncate(nodes) // which forgets the results of earlier work
	m.OnUndo(func() {
		s.Truncate(nodes)
		for _, v := range s.variables[variables:] {
			if name, isAtom := v.prolog.(term.Atom); isAtom {
				delete(s.atoms, name)
			}
		}
		s.variables = s.variables[:variables]
	})
	return s
}

func (v *variable) String() string { return "<clpb>" }

// unbound reports whether the Prolog variable is still there, with v as its attribute.
func (v *variable) unbound() bool {
	p, ok := term.Deref(v.prolog).(*term.Var)
	return ok && p.Attr(v.store.module) == term.Term(v)
}

func (v *variable) group() *group {
	g := v.first
	for g.mergedTo != nil {
		g = g.mergedTo
	}
	return g
}

func (s *store) isAtom(number bdd.Variable) bool { return s.variables[number].first == nil }

func (s *store) newVariable(prolog term.Term) *variable {
	v := &variable{store: s, prolog: prolog, number: bdd.Variable(len(s.variables))}
	s.variables = append(s.variables, v)
	return v
}

// live returns the attribute of p, or nil if it has none, or only that of a copy.
func (s *store) live(p *term.Var) *variable {
	v, _ := p.Attr(s.module).(*variable)
	return v
}

// constrain makes p a Boolean variable, if it is not one yet. The order of these calls is that of the diagrams.
func (s *store) constrain(p *term.Var) *variable {
	v := s.live(p)
	if v == nil {
		s.m.Poll()
		v = s.newVariable(p)
		v.first = &group{solutions: bdd.True, members: []*variable{v}}
		s.m.PutAttr(p, s.module, v)
	}
	return v
}

// variablesOf constrains the variables of t, and returns them.
func (s *store) variablesOf(t term.Term) (vars []*variable) {
	for _, p := range term.Variables(t) {
		vars = append(vars, s.constrain(p))
	}
	return vars
}

func groupsOf(vars []*variable) (groups []*group) {
	seen := map[*group]bool{}
	for _, v := range vars {
		if g := v.group(); !seen[g] {
			seen[g], groups = true, append(groups, g)
		}
	}
	return groups
}

// solutionsOf returns the conjunction of all that is known about vars.
func (s *store) solutionsOf(vars []*variable) bdd.Node {
	var parts []bdd.Node
	for _, g := range groupsOf(vars) {
		parts = append(parts, g.solutions)
	}
	return s.combine(parts, bdd.True, s.And)
}

// merge makes one group of those of vars, which the caller may change until backtracking. It leaves solutions to that.
func (s *store) merge(vars []*variable) *group {
	groups := groupsOf(vars)
	if len(groups) == 0 {
		return new(group)
	}
	largest := slices.MaxFunc(groups, func(a, b *group) int { return len(a.members) - len(b.members) })
	before := *largest
	s.m.OnUndo(func() {
		for _, g := range groups {
			g.mergedTo = nil
		}
		*largest = before
	})
	for _, g := range groups {
		if g != largest {
			g.mergedTo = largest
			largest.members = append(largest.members, g.members...)
			largest.formulas = append(largest.formulas, g.formulas...)
		}
	}
	return largest
}

// post adds a constraint, and reports whether there is still a solution.
func (s *store) post(formula term.Term) bool {
	if !s.reviveCopies(formula) {
		return false
	}
	r := s.newReader()
	f := r.read(formula)
	vars := s.variablesOf(formula)
	if r.quantified { // its variable must not be replaced by the value that it gets outside
		formula = s.formulaOf(f)
	}
	solutions := s.And(s.solutionsOf(vars), f)
	g := s.merge(vars)
	g.formulas = append(g.formulas, formula)
	return s.propagate(g, solutions)
}

// unified runs when the variable with that attribute has been bound to other, which may be any formula.
func unified(m *machine.Machine, attribute, other term.Term) bool {
	s := open(m)
	v, live := attribute.(*variable)
	if (!live && !s.revive(attribute)) || !s.reviveCopies(other) {
		return false
	}
	value := s.newReader().read(other)
	if !live {
		return true
	}
	vars := append(s.variablesOf(other), v)
	solutions := s.And(s.solutionsOf(vars), s.Equal(s.Var(v.number), value))
	solutions = s.Exists(solutions, func(number bdd.Variable) bool { return number == v.number })
	return s.propagate(s.merge(vars), solutions)
}

func (s *store) satisfiable(f bdd.Node) bool {
	if len(s.atoms) == 0 {
		return f != bdd.False
	}
	return s.Exists(f, func(number bdd.Variable) bool { return !s.isAtom(number) }) == bdd.True
}

// propagate gives g its new solutions. It binds the variables that have one value in them all, and unifies those that
// are equal in them all. One that Prolog has just bound is left for its own call of unified.
func (s *store) propagate(g *group, solutions bdd.Node) bool {
	if !s.satisfiable(solutions) {
		return false
	}
	gone := map[bdd.Variable]bool{}
	replace := func(v *variable, value term.Term) {
		if v.unbound() {
			gone[v.number] = true
			s.m.PutAttr(term.Deref(v.prolog).(*term.Var), s.module, nil)
			s.m.Unify(v.prolog, value)
		}
	}
	facts, classes := s.Consequences(solutions)
	for _, fact := range facts {
		replace(s.variables[fact.Variable], bit(fact.Value))
	}
	for _, class := range classes {
		kept := s.representative(class)
		for _, number := range class {
			if kept != nil && number != kept.number {
				replace(s.variables[number], kept.prolog)
			}
		}
	}
	if len(gone) > 0 {
		solutions = s.Exists(solutions, func(number bdd.Variable) bool { return gone[number] })
	}
	g.solutions, g.speaker = solutions, g.oldestUnbound()
	return true
}

// representative returns the atom among equal variables, or else the oldest that is unbound, or nil.
func (s *store) representative(class []bdd.Variable) *variable {
	at := slices.IndexFunc(class, s.isAtom)
	if at < 0 {
		at = slices.IndexFunc(class, func(number bdd.Variable) bool { return s.variables[number].unbound() })
	}
	if at < 0 {
		return nil
	}
	return s.variables[class[at]]
}

func bit(value bool) term.Term {
	if value {
		return term.Int(1)
	}
	return term.Int(0)
}
