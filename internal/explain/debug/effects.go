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

// The sections and files of the library that are free of effects, but for the names in acting.
const (
	calmSections = `|Control|Exceptions|All solutions|Sound unification|Inspecting the program|Unifying and comparing|Type tests|
		|Arithmetic|Building and taking apart terms|Copies and variables|Searching and measuring lists|Sorting|Lambdas|
		|Sequences of answers|Converting text|Joining and splitting text|Parts of text|Character types|
		|Delayed goals and attributed variables|Constraints on integers: library(clpfd)|`
	calmFiles = `|aggregate|append|apply|assoc|dcg_basics|dcg_high_order|errors|heaps|lists|options|ordsets|pairs|predsort|
		|sequences|sets|subterms|rbtrees|ugraphs|clpfd|`
	calmNames = `|phrase|clause|sumlist|concat_atom|text_concat|`
	acting    = `|halt|abort|call_with_time_limit|setarg|nb_setarg|nb_linkarg|set_random|gensym|reset_gensym|`
	printing  = `|write|writeln|writeq|print|nl|tab|put_char|write_canonical|write_term|format|writef|portray_clause|
		|print_message|flush_output|listing|ansi_format|assertion|debug|`
)

// listed reports whether name stands between two bars in list.
func listed(list, name string) bool { return strings.Contains(list, "|"+name+"|") }

// effects remembers the effect of each predicate.
type effects map[*machine.Proc]effect

// of returns the effect of calling p on the arguments in Args.
func (known effects) of(m *machine.Machine, p *machine.Proc) effect {
	e, ok := known[p]
	if !ok {
		e = effectOf(m, p)
		known[p] = e
	}
	switch {
	case p.Pure && p.Arity == 2 && (isRandom(m.Args[0], 0) || isRandom(m.Args[1], 0)):
		return acts
	case e == prints && p.Arity == 3 && p.Name == term.NewAtom("format") && !term.IsAtomic(m.Args[0]): // it makes text
		return noEffect
	}
	return e
}

func effectOf(m *machine.Machine, p *machine.Proc) effect {
	switch name := p.Name.String(); {
	case p.Visible() || !p.Defined() || p.Repeatable || listed(calmNames, name):
		return noEffect
	case listed(printing, name):
		return prints
	case listed(acting, name):
		return acts
	case p.Builtin == nil && p.Scope != nil && listed(calmFiles, p.Scope.String()):
		return noEffect
	}
	for _, lib := range m.Libraries {
		if listed(calmSections, lib.Title) && p.Builtin != nil &&
			slices.ContainsFunc(lib.Builtins, func(b machine.Builtin) bool { return b.Modes == p.Builtin.Modes }) {
			return noEffect
		}
	}
	return acts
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
	effects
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
	switch t.of(m, p) {
	case prints:
		return !t.dry
	case acts:
		if t.acted++; t.dry {
			panic(errActs)
		}
	}
	return true
}
