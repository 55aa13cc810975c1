package clpfd

import (
	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

// What the tracer and why/1 ask of the solver. None of it changes a constraint.

// Domain returns the domain of v as in/2 takes it, or nil if v is not constrained.
func Domain(m *machine.Machine, v *term.Var) term.Term {
	if v.Attributes() == nil {
		return nil
	}
	s := storeOf(m)
	value := v.Attr(s.module)
	if live, ok := value.(*variable); ok {
		return s.domainOf(live.solver)
	} else if value == nil {
		return nil
	}
	if speaker, ok := term.Deref(value).(*term.Var); ok { // v is a copy
		value = speaker.Attr(s.module)
	}
	goals, _ := term.Prefix(value)
	for _, goal := range goals {
		if args, ok := term.Match(goal, s.in, 2); ok && term.Deref(args[0]) == term.Term(v) {
			return args[1]
		}
	}
	return term.Pair(s.to, s.inf, s.sup)
}

// Conflict is why the solver failed.
type Conflict struct {
	// Constraint is the goal that could not hold, as it was posted. It may be older than the goal that failed.
	// It is nil if a variable was bound to a value outside its domain.
	Constraint term.Term
	// Variable is the one that was left with no value, or nil if the constraint saw that coming.
	// It may stand for part of an expression, and so be in no goal.
	Variable *term.Var
}

// TakeConflict returns the solver's latest failure since the last call. Backtracking keeps it.
func TakeConflict(m *machine.Machine) (c Conflict, found bool) {
	s := machine.State[store](m)
	conflict := s.Conflict
	s.Conflict.Origin, s.Conflict.Var = nil, nil
	c.Constraint, _ = conflict.Origin.(term.Term)
	if conflict.Var != nil {
		if owner, ok := conflict.Var.Owner.(*variable); ok {
			c.Variable = owner.prolog
		}
	}
	return c, c.Constraint != nil || c.Variable != nil
}
