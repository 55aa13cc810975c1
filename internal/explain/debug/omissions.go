package debug

import (
	"slices"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/message"
)

// This file finds what has been left out: an argument, a pair of braces, a case, or the clause that ends a loop.

// suspectArity finds a recursive call that lacks an argument, and so goes to another predicate of the same name.
// The sign is the variable that the head has for that argument, and that nothing uses.
func (e *explainer) suspectArity() (found bool) {
	for _, s := range e.suspects()[1:] {
		own, params, _ := term.Callable(s.Head)
		s.eachGoal(func(goal term.Term, replace func(term.Term) change) {
			name, args, _ := term.Callable(goal)
			if name != own || len(args) != len(params)-1 {
				return
			}
			for i, param := range params {
				v, _ := term.Deref(param).(*term.Var)
				if found || v == nil || s.Uses(v) > 1 || s.names[v] == "" || s.names[v][0] == '_' {
					continue
				}
				cure := term.Apply(name, slices.Insert(slices.Clone(args), i, param))
				found = e.cures(replace(cure)) && e.hint("arity", s.clause,
					"%s %s is an argument short, so it calls another predicate, and %s is never used: write %s",
					e.show(s, goal), s.where(), e.show(s, v), e.show(s, cure))
			}
		})
	}
	return found
}

// suspectBraces finds a test in a grammar rule that stands outside braces, and so calls a grammar rule of the same name.
func (e *explainer) suspectBraces() bool {
	for _, t := range e.tests {
		s, written := e.origin(t.box)
		if t.held || written == nil || !s.isNonterminal(written) || t.proc == nil || t.proc.IsUsers() {
			continue
		}
		name, args, _ := term.Callable(written)
		own := len(args) - 2
		cure := conjoin(term.Apply(name, args[:own]), term.New(term.Equals, args[own:]...))
		if own > 0 && e.cures(s.replacing(written, cure)) {
			return e.hint("braces", s.clause,
				"%s %s is read as the library's grammar rule %s; for the ordinary goal, write { %[1]s }",
				e.show(s, written), s.where(), e.nonterminal(t.box))
		}
	}
	return false
}

// suspectFinalFail finds a loop that prints and is driven by fail, with no clause to succeed once it has been through everything.
func (e *explainer) suspectFinalFail() bool {
	for _, f := range slices.Backward(e.chain()) {
		if !f.isUsers() || len(f.attempts) != 1 || len(f.proc.Clauses()) != 1 {
			continue
		}
		s := e.sourceOf(f.proc.Clauses()[0])
		goals := message.Conjuncts(s.Body)
		prints := func(goal term.Term) bool { return onlyPrints(e.m, goal) }
		if stopped := f.attempts[0].stopped; stopped != nil && listed("|fail|false|", stopped.name()) &&
			indexOf(goals, term.Cut) < 0 && !prints(goals[0]) && slices.ContainsFunc(goals, prints) {
			return e.hint("missing_clause", s.clause,
				"the loop %s ends in fail, so %s fails when its work is done: add a clause below it that just succeeds, "+
					"or use forall/2", s.where(), indicator(e.m, f.proc))
		}
	}
	return false
}

// suspectEndlessRule finds a nonterminal with no rule that stops.
func (e *explainer) suspectEndlessRule() {
	for _, stop := range e.parse.stops {
		p := stop.parent.proc
		if !slices.ContainsFunc(p.Clauses(), func(c *machine.Clause) bool { return escapes(c, []*machine.Proc{p}) }) {
			e.hint("no_base_case", stop.site.Clause,
				"every rule of %s calls it again; it needs a base case, a rule for where it should stop",
				e.nonterminal(stop.parent))
			return
		}
	}
}

// hintString finds a string where every clause wants a list.
func (e *explainer) hintString(f *failure) bool {
	for i, value := range f.called.args() {
		if _, isText := value.(term.String); isText && len(f.attempts) == 0 && kindOf(f.proc, i) == listKind {
			return e.hint("text_type", f.record.via,
				"%s is a string, and %s takes a list as argument %d: make one with string_chars/2 or string_codes/2",
				f.called.argText(e.m, i), indicator(e.m, f.proc), i+1)
		}
	}
	return false
}

// hintTie finds a call that asks for a value, and has been refused by < in one clause and by > in another.
func (e *explainer) hintTie(f *failure) bool {
	ties := 0
	for _, a := range f.attempts {
		if t := a.stopped; t != nil && listed("|<|>|", t.name()) && estimate(t.called.args()[0]) == estimate(t.called.args()[1]) {
			ties++
		}
	}
	return ties > 1 && len(f.called.vars) > 0 && e.hint("missing_clause", f.attempts[0].clause,
		"no clause of %s applies when the two values are equal; if one should, write =< or >=, or add a clause for that",
		indicator(e.m, f.proc))
}

// hintHole finds a number that a recursion asks a value for, and that lies between its base case and its guard.
func (e *explainer) hintHole(f *failure) bool {
	if f.parent == nil || f.parent.proc != f.proc || len(f.attempts) != 1 || len(f.called.vars) == 0 {
		return false
	}
	guard := f.attempts[0].stopped
	if guard == nil || guard.record.before != nil || !listed("|>|>=|", guard.name()) {
		return false
	}
	for i, value := range f.called.args() {
		isBelow := func(s stop) bool { return s.value != nil && s.distance(f.box) > 0 }
		if stops := e.stops(f.proc, i); value == guard.called.args()[0] && len(stops) > 0 &&
			!slices.ContainsFunc(stops, func(s stop) bool { return !isBelow(s) }) {
			return e.hint("missing_clause", stops[0].clause,
				"%s is above the base case at %s, and %s fails, so no clause of %s takes it: "+
					"add a base case for it, or widen the guard",
				f.called.argText(e.m, i), placeOf(stops[0].clause), guard.called.text(e.m), indicator(e.m, f.proc))
		}
	}
	return false
}
