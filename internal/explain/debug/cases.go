package debug

import (
	"cmp"
	"slices"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/message"
)

// This file finds what is wrong with the cases of a predicate: one that is missing, or one that builds the wrong way.

func (e *explainer) suspectMissingClause(f *failure) {
	name, recursive := indicator(e.m, f.proc), f.parent != nil && f.parent.proc == f.proc
	clauses := f.proc.Clauses()
	if len(clauses) == 0 {
		return
	}
	if !slices.ContainsFunc(clauses, func(c *machine.Clause) bool { return escapes(c, []*machine.Proc{f.proc}) }) {
		cure := "it needs a base case"
		if recursive {
			cure += ", a clause for " + f.called.text(e.m)
		}
		e.hint("no_base_case", clauses[0], "every clause of %s calls it again; %s%s", name, cure, e.strayBase(f.proc))
		return
	}
	for i, value := range f.called.args() {
		if !recursive || len(f.attempts) > 0 || !takesApart(f.proc, i) {
			continue
		}
		if items, _ := term.Skip(value); term.IsList(value) && skipsLength(f.proc, i, items) && !e.metBase(f.proc, i) {
			e.hint("missing_clause", clauses[0], "no clause of %s takes a list of %s as argument %d; if one should, add it",
				name, count(items, "item"), i+1)
			return
		}
		if isPartOfHead(f.site, i) && sortOf(value) != nil && indexOf(column(f.proc, i), sortOf(value)) < 0 {
			e.hint("missing_clause", clauses[0],
				"no clause of %s takes %s as argument %d: correct the value, or add a clause for it",
				name, f.called.argText(e.m, i), i+1)
			return
		}
	}
	if e.hintString(f) || e.hintTie(f) || e.hintHole(f) {
		return
	}
	// A predicate that turns one list into another has an answer for every list, unless a case is forgotten.
	empty := slices.IndexFunc(clauses, func(c *machine.Clause) bool {
		return c.Goals == nil && len(c.Args()) > 1 && message.Occurrences(term.Nil, c.Head) > 1
	})
	if len(f.attempts) != 1 || f.attempts[0].stopped == nil || empty < 0 || len(f.called.vars) == 0 {
		return
	}
	if a := f.attempts[0]; a.stopped.record.before == nil && !escapes(a.clause, []*machine.Proc{f.proc}) &&
		len(a.stopped.called.vars) == 0 {
		e.hint("missing_clause", a.clause,
			"no clause of %s goes on when %s fails; if it should, add one for that case", name, a.stopped.called.text(e.m))
	}
}

// skipsLength reports whether p has a base case for a list of some length as argument i, and no head for one of that length.
func skipsLength(p *machine.Proc, i, length int) (skips bool) {
	for _, c := range p.Clauses() {
		items, _ := term.Skip(c.Args()[i])
		closed := term.IsList(c.Args()[i])
		if items == length || items < length && !closed {
			return false
		}
		skips = skips || closed
	}
	return skips
}

// metBase reports whether the failed recursion has been through a list, as argument i, that a base case of p is for.
// That clause has then said no, and none is missing for the shorter lists.
func (e *explainer) metBase(p *machine.Proc, i int) bool {
	return slices.ContainsFunc(e.chain(), func(f *failure) bool {
		if f.proc != p || !term.IsList(f.called.args()[i]) {
			return false
		}
		length, _ := term.Skip(f.called.args()[i])
		return slices.ContainsFunc(p.Clauses(), func(c *machine.Clause) bool {
			items, _ := term.Skip(c.Args()[i])
			return term.IsList(c.Args()[i]) && items == length && escapes(c, []*machine.Proc{p})
		})
	})
}

// isPartOfHead reports whether a recursive call has, as argument i, a part of what its head has there.
func isPartOfHead(call *machine.Goal, i int) bool {
	return call != nil && call.Proc.Target() == call.Clause.Proc && message.Occurrences(call.Args[i], call.Clause.Args()[i]) > 0
}

// takesApart reports whether every head of p has a pattern as argument i, and some a compound one.
func takesApart(p *machine.Proc, i int) (compound bool) {
	for _, c := range p.Clauses() {
		if _, open := c.Args()[i].(term.Slot); open {
			return false
		}
		compound = compound || !term.IsAtomic(c.Args()[i])
	}
	return compound
}

// escapes reports whether c may succeed without a call of any of procs.
func escapes(c *machine.Clause, procs []*machine.Proc) bool {
	var avoids func(g *machine.Goal) bool
	avoids = func(g *machine.Goal) bool {
		switch g.Kind {
		case machine.CallGoal:
			return !slices.Contains(procs, g.Proc.Target())
		case machine.AndGoal:
			return avoids(g.A) && avoids(g.B)
		case machine.OrGoal:
			return avoids(g.A) || avoids(g.B)
		case machine.IfGoal, machine.SoftIfGoal:
			return avoids(g.A) && avoids(g.B) || g.C != nil && avoids(g.C)
		}
		return true
	}
	return !slices.ContainsFunc(c.Goals, func(g *machine.Goal) bool { return !avoids(g) })
}

// strayBase names a lone fact that may be meant as the base case of p, as a sentence to add to a hint. It may be "".
func (e *explainer) strayBase(p *machine.Proc) string {
	for _, other := range p.Scope.Procs() {
		own, theirs := message.Predicate{Name: p.Name, Arity: p.Arity}, message.Predicate{Name: other.Name, Arity: other.Arity}
		if clauses := other.Clauses(); message.MayMean(theirs, own) && len(clauses) == 1 && clauses[0].Goals == nil {
			return " (is the fact for " + theirs.String() + " at " + placeOf(clauses[0]) + " meant as that?)"
		}
	}
	return ""
}

// reversal returns a clause that adds to an argument in its recursive call, changed to add to it in its head, and the hint.
func (e *explainer) reversal(s *source) (c change, hint string) {
	calls := s.Recursions()
	head, ok := s.Head.(*term.Struct)
	if len(calls) != 1 || !ok {
		return c, ""
	}
	for i, arg := range calls[0] {
		cells, tail := term.Skip(arg)
		if cells == 0 || !term.IsVar(tail) || tail != term.Deref(head.Args[i]) || s.Uses(tail) != 2 {
			continue
		}
		call := term.New(head.Functor(), calls[0]...)
		c = s.replacing(call, withArg(call, i, tail))
		c.to.Head = withArg(head, i, arg)
		return c, "the clause " + s.where() + " builds " + e.show(s, arg) +
			" in its recursive call, where nothing hands it back: " +
			"build it in the head, as in " + e.show(s, c.to.Head) + ", and call " + e.show(s, withArg(call, i, tail))
	}
	return c, ""
}

// reversals does that for every clause of p.
func (e *explainer) reversals(p *machine.Proc) (all []change, hint string) {
	for n := range e.rulesOf(p) {
		if c, text := e.reversal(e.sourceOf(p.Clauses()[n])); text != "" {
			all, hint = append(all, c), cmp.Or(hint, text)
		}
	}
	return all, hint
}

// suspectDirection finds a result that is built on the way down, as an accumulator is.
func (e *explainer) suspectDirection() bool {
	for _, p := range e.procs {
		if all, hint := e.reversals(p); all != nil && e.isAskedFor(p, all[0]) && e.cures(all...) {
			return e.hint("wrong_direction", all[0].of.clause, "%s", hint)
		}
	}
	return false
}

// isAskedFor reports whether the argument that c changes is a result, and no accumulator: it was unbound
// at first, or the base case does nothing with it.
func (e *explainer) isAskedFor(p *machine.Proc, c change) bool {
	for i, given := range e.firstCalls[slices.Index(e.procs, p)].args() {
		if _, unbound := given.(term.Slot); !unbound && c.to.Args()[i] != c.of.Args()[i] {
			return !slices.ContainsFunc(e.rulesOf(p), func(r message.Rule) bool {
				return len(r.Recursions()) == 0 && term.IsVar(r.Args()[i]) && r.Uses(r.Args()[i]) > 1
			})
		}
	}
	return true
}

// doubtDirection is suspectDirection for a goal that succeeds, and leaves its result unbound.
func (e *explainer) doubtDirection(p *machine.Proc, answer term.Term) bool {
	all, hint := e.reversals(p)
	_, values, _ := term.Callable(answer)
	if all == nil || !e.isAskedFor(p, all[0]) || !slices.ContainsFunc(values, term.IsVar) {
		return false
	}
	o := e.try(nil, 1, all...)
	if len(o.answers) == 0 {
		return false
	}
	_, mended, _ := term.Callable(e.m.Unqualified(o.answers[0]))
	return !slices.ContainsFunc(mended, term.IsVar) && e.hint("wrong_direction", all[0].of.clause, "%s", hint)
}

// suspectElse finds an if-then that fails for want of an else.
func (e *explainer) suspectElse() (found bool) {
	for _, c := range e.entered {
		for _, conjunct := range c.Goals {
			s := e.sourceOf(c)
			if found || conjunct.Kind != machine.IfGoal || conjunct.C != nil || !c.Proc.IsUsers() {
				continue
			}
			cure := "to go on then, add ; true"
			if len(c.Goals) == 1 { // the whole body: it may be a test, unless it is asked for a value
				if at := slices.Index(e.procs, c.Proc); at < 0 || len(e.firstCalls[at].vars) == 0 {
					continue
				}
				cure = "if there is an answer then too, give it after a ;"
			}
			goal := s.written(e.m, conjunct)
			found = e.cures(s.replacing(goal, term.Pair(term.Semicolon, goal, term.True))) &&
				e.hint("missing_else", c,
					"( If -> Then ) %s has no else, so it fails when its condition does: %s", s.where(), cure)
		}
	}
	return found
}

// suspectFloat finds is/2 as a test, on two numbers that are equal and not the same.
func (e *explainer) suspectFloat() bool {
	for _, t := range e.tests {
		s, written := e.origin(t.box)
		if t.held || written == nil || t.name() != "is" || !term.IsNumber(t.called.args()[0]) {
			continue
		}
		if cure := term.Make("=:=", written.(*term.Struct).Args...); e.cures(s.replacing(written, cure)) {
			return e.hint("float", s.clause,
				"%s %s unifies, and an integer never unifies with a float: to compare numbers, write %s",
				e.show(s, written), s.where(), e.show(s, cure))
		}
	}
	return false
}

// hintCatchAll is for two answers of one call, the first from a clause with a test and the second from one with none.
func (e *explainer) hintCatchAll(first, second *step) {
	isTest := func(g *machine.Goal) bool {
		return g.Kind == machine.NotGoal || g.Kind == machine.CallGoal &&
			(message.IsComparison(g.Proc.Name) || listed(`|==|\==|\=|dif|memberchk|`, g.Proc.Name.String()))
	}
	// A call without variables can only be a test, unless it is the recursion itself.
	startsWithTest := func(s *step) bool {
		goals := s.inside.steps()
		return len(goals) > 0 && (isTest(s.clause.Goals[0]) ||
			len(goals[0].box.called.vars) == 0 && goals[0].box.proc != s.box.proc)
	}
	if first.clause.Goals == nil || !first.clause.Proc.IsUsers() || slices.ContainsFunc(second.clause.Goals, isTest) ||
		startsWithTest(second) {
		return
	}
	s, when := e.sourceOf(first.clause), ""
	if startsWithTest(first) {
		when = e.show(s, s.written(e.m, first.clause.Goals[0])) + " " + s.where() + " holds"
	} else if comparesInHead(s, first.box) && !comparesInHead(e.sourceOf(second.clause), first.box) {
		when = "the head " + s.where() + " matches"
	} else {
		return
	}
	e.hint("catch_all", second.clause,
		"the clause at %s has no test, so it applies even when %s; if it means "+
			"\"otherwise\", give it the opposite test, or use if-then-else",
		placeOf(second.clause), when)
}

// comparesInHead reports whether the head has one variable in two arguments that the call b gives.
func comparesInHead(s *source, b *box) bool {
	var given []term.Term
	for i, arg := range b.called.args() {
		if _, unbound := arg.(term.Slot); !unbound {
			given = append(given, s.Args()[i])
		}
	}
	all := term.List(given...)
	return slices.ContainsFunc(term.Variables(all), func(v *term.Var) bool { return message.Occurrences(v, all) > 1 })
}
