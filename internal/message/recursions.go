package message

import (
	"slices"

	"chessprolog/internal/engine/term"
)

// This file recognises the faults of a recursive predicate that show in its clauses alone.

// Accumulation is a predicate that builds a value in one argument, and hands another down unchanged for the result.
type Accumulation struct {
	Base                int // the only clause that does not recurse
	Accumulator, Result int // arguments, from 0
}

// Cure returns the head of the base case with v as both of those arguments, and the names of its variables.
func (a Accumulation) Cure(head term.Term, names map[*term.Var]string, v *term.Var) (term.Term, map[*term.Var]string) {
	name, args, _ := term.Callable(head)
	args = slices.Clone(args)
	args[a.Accumulator], args[a.Result] = v, v
	cure := term.Apply(name, args)
	names = WithBlanks(cure, names)
	names[v] = "Acc"
	return cure, names
}

func (r Rule) isBase() bool { return len(r.Recursions()) == 0 }

// DroppedAccumulator finds a base case that does not hand the accumulator to the result.
// If certain is false, the base case tests the accumulator, which may be all that it is for.
func DroppedAccumulator(rules []Rule) (found Accumulation, certain, ok bool) {
	const mostClauses, fewestArguments = 20, 3
	if len(rules) > mostClauses {
		return found, false, false
	}
	steps := slices.DeleteFunc(slices.Clone(rules), Rule.isBase)
	if len(steps) == 0 || len(steps) != len(rules)-1 || len(rules[0].Args()) < fewestArguments {
		return found, false, false
	}
	at := slices.IndexFunc(rules, Rule.isBase)
	base := rules[at]
	goesNowhere := func(t term.Term) bool { return term.IsAtomic(t) || (term.IsVar(t) && base.Uses(t) == 1) }
	for result, handed := range slices.Backward(base.Args()) {
		if !goesNowhere(handed) || slices.ContainsFunc(steps, func(r Rule) bool { return !r.handsDown(result) }) {
			continue
		}
		for i, last := range base.Args() {
			if i != result && goesNowhere(last) && onlyAccumulate(steps, i) {
				return Accumulation{Base: at, Accumulator: i, Result: result}, term.IsVar(last), true
			}
		}
	}
	return found, false, false
}

// handsDown reports whether the clause does nothing with argument i but pass it on.
func (r Rule) handsDown(i int) bool {
	v, calls := term.Deref(r.Args()[i]), r.Recursions()
	passesOther := func(args []term.Term) bool { return term.Deref(args[i]) != v }
	return term.IsVar(v) && r.Uses(v) == 1+len(calls) && !slices.ContainsFunc(calls, passesOther)
}

// onlyAccumulate reports whether some of the clauses add to argument i, and the others hand it down.
func onlyAccumulate(steps []Rule, i int) (adds bool) {
	for _, r := range steps {
		if r.handsDown(i) {
			continue
		}
		if !r.addsTo(i) {
			return false
		}
		adds = true
	}
	return adds
}

// addsTo reports whether the only use of argument i is to make the next one of it.
func (r Rule) addsTo(i int) bool {
	v, calls := term.Deref(r.Args()[i]), r.Recursions()
	if !term.IsVar(v) || r.Uses(v) != 2 || len(calls) != 1 {
		return false
	}
	next := calls[0][i]
	if !term.IsVar(next) {
		return Occurrences(v, next) > 0
	}
	makesNext := func(goal term.Term) bool {
		return IsNamed(goal, "is", "=", "append") && Occurrences(v, goal) > 0 && Occurrences(next, goal) > 0
	}
	return r.Uses(next) == 2 && slices.ContainsFunc(Conjuncts(r.Body), makesNext)
}

// CommaForBar finds [H,T] in a recursive clause that treats T as the rest of the list, and returns it with [H|T].
// rules are all the clauses of the predicate.
func CommaForBar(r Rule, rules []Rule) (list, cure term.Term) {
	calls := r.Recursions()
	if len(calls) != 1 {
		return nil, nil
	}
	for i, parameter := range r.Args() {
		passed := calls[0][i]
		if cure := barBefore(passed, parameter); cure != nil && expectsList(rules, i) { // it takes a list apart
			return parameter, cure
		}
		if cure := barBefore(parameter, passed); cure != nil { // it is an accumulator
			return passed, cure
		}
	}
	return nil, nil
}

// barBefore returns [A|V] for [A,V], and nil for a list whose last item is not the variable v.
func barBefore(v, list term.Term) term.Term {
	items, tail := term.Prefix(list)
	last := len(items) - 1
	hasSeveral := last >= 1 && term.Is(tail, term.Nil)
	if !hasSeveral || !term.IsVar(v) || items[last] != term.Deref(v) {
		return nil
	}
	return term.PartialList(items[:last], items[last])
}

// expectsList reports whether a base case has a list as argument i, and no clause has [H|T] there.
func expectsList(rules []Rule, i int) bool {
	endsOnList := func(r Rule) bool { return term.IsList(r.Args()[i]) && r.isBase() }
	hasBar := func(r Rule) bool {
		items, tail := term.Skip(r.Args()[i])
		return items > 0 && term.IsVar(tail)
	}
	return slices.ContainsFunc(rules, endsOnList) && !slices.ContainsFunc(rules, hasBar)
}
