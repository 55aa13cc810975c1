package clpfd

import (
	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

// With the flag clpfd_monotonic, a variable in an expression must be written #(X) or ?(X), which says that it stands
// for an integer. A plain one could still become an expression, so that adding a goal in front would add answers.

type monotonicFlag bool

// SetMonotonic sets the flag clpfd_monotonic.
func SetMonotonic(m *machine.Machine, on bool) { *machine.State[monotonicFlag](m) = monotonicFlag(on) }

// Monotonic returns the flag clpfd_monotonic.
func Monotonic(m *machine.Machine) bool { return bool(*machine.State[monotonicFlag](m)) }

// checkMarks raises an error if the flag is set, and one of the expressions or formulas has a plain variable.
func checkMarks(m *machine.Machine, expressions ...term.Term) {
	if !Monotonic(m) {
		return
	}
	for _, e := range expressions {
		storeOf(m).mapOperands(e, 0, func(term.Term) term.Term {
			panic(term.InstantiationError().Because("the flag clpfd_monotonic is set, so write each variable as #(X)"))
		})
	}
}

// marked returns a residual goal in the form that can be called while the flag is set.
func (s *store) marked(goal term.Term) term.Term {
	name, _ := term.MustCallable(goal)
	_, isComparison := s.comparisons[name]
	_, isConnective := s.connectives[name]
	if !isComparison && !isConnective {
		return goal
	}
	return s.mapOperands(goal, 0, func(v term.Term) term.Term { return term.New('#', v) })
}

// mapOperands replaces each plain variable of an expression or a formula.
func (s *store) mapOperands(t term.Term, depth int, replace func(term.Term) term.Term) term.Term {
	s.m.Poll()
	if depth > term.MaxDepth {
		panic(term.TooDeep())
	}
	if term.IsVar(t) {
		return replace(t)
	}
	e, ok := term.Deref(t).(*term.Struct)
	if !ok {
		return t
	}
	if isMark(e) || e.Is(s.in, 2) || e.Is(term.ListCell, 2) { // those take only integers anyway
		return t
	}
	mapped := term.Blank(e.Functor(), len(e.Args))
	for i, arg := range e.Args {
		mapped.Args[i] = s.mapOperands(arg, depth+1, replace)
	}
	return mapped
}

func isMark(e *term.Struct) bool { return e.Is('#', 1) || e.Is('?', 1) }

// unmarked returns X for #(X) or ?(X), if that is a variable or an integer, and otherwise t.
func unmarked(t term.Term) term.Term {
	if e, ok := term.Deref(t).(*term.Struct); ok && isMark(e) && isLeaf(e.Args[0]) {
		return e.Arg(0)
	}
	return t
}
