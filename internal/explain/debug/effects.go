package debug

import (
	"errors"
	"slices"
	"strings"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

// effect is what a call does besides succeed, fail and bind.
type effect uint8

const (
	noEffect effect = iota
	prints
	// acts is for a predicate that changes or consults the state of the world, and for any that is not known not to.
	acts
)

var (
	errBound = errors.New("the search is past its bound")
	errActs  = errors.New("the goal has side effects")
)

// listed reports whether name stands between two bars in list.
func listed(list, name string) bool { return strings.Contains(list, "|"+name+"|") }

// effectOf returns the effect of calling p on the arguments in Args. A predicate that is written in Prolog
// has none of its own, since the goals in its clauses answer for themselves.
func effectOf(m *machine.Machine, p *machine.Proc) effect {
	if p.Builtin == nil {
		return noEffect
	}
	traits := p.Builtin.Traits
	switch {
	case traits.Has(machine.Quick) && p.Arity == 2 && (isRandom(m.Args[0], 0) || isRandom(m.Args[1], 0)):
		return acts
	case traits.Has(machine.NoEffects), makesText(m, p):
		return noEffect
	case traits.Has(machine.Prints):
		return prints
	}
	return acts
}

// onlyPrints reports whether goal calls a builtin that does nothing but write.
func onlyPrints(m *machine.Machine, goal term.Term) bool {
	name, args, _ := term.Callable(goal)
	p := m.LibraryProc(name, len(args))
	return p != nil && p.Traits.Has(machine.Prints)
}

// makesText reports whether the call is one like format(atom(A), ...).
func makesText(m *machine.Machine, p *machine.Proc) bool {
	return p.Arity == 3 && p.Name == term.NewAtom("format") && !term.IsAtomic(m.Args[0])
}

// isRandom reports whether an expression has a different value each time.
func isRandom(t term.Term, depth int) bool {
	const deepest = 6
	name, args, ok := term.Callable(t)
	if !ok || name == term.ListCell || len(args) > 2 || depth > deepest {
		return false
	}
	return listed("|random|random_float|cputime|realtime|", name.String()) ||
		slices.ContainsFunc(args, func(arg term.Term) bool { return isRandom(arg, depth+1) })
}

// meter counts the calls of a run, those inside the library too, and keeps a dry run from having effects.
type meter struct {
	calls, most int
	made        int // variables
	age         int64
	over        bool
	dry         bool
	acted       int // how many calls have acted
}

// count counts a call. One call, as of length/2, may build a huge term, so the variables that are made count too.
func (t *meter) count(m *machine.Machine) {
	const every, variablesPerCall = 16, 8
	if t.calls++; t.calls%every == 0 {
		age := m.NewVar().Age()
		if t.age > 0 {
			t.made += int(age - t.age)
		}
		t.age = age
	}
	if t.over = t.calls > t.most || t.made/variablesPerCall > t.most; t.over {
		panic(errBound)
	}
}

// admit counts a call of p, and reports whether to make it. One that is left out succeeds.
func (t *meter) admit(m *machine.Machine, p *machine.Proc) bool {
	t.count(m)
	if p.Tabled && t.dry { // no debugger sees a table being filled
		panic(errActs)
	}
	switch effectOf(m, p) {
	case prints:
		return !t.dry
	case acts:
		if t.acted++; t.dry {
			panic(errActs)
		}
	}
	return true
}
