package debug

import (
	"slices"
	"strings"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/message"
)

// This file says why a call leads to the very same call.

func (c *cycle) procs() (procs []*machine.Proc) {
	for _, l := range c.links {
		if !slices.Contains(procs, l.proc) {
			procs = append(procs, l.proc)
		}
	}
	return procs
}

// clause returns the one that makes the last call of the cycle.
func (c *cycle) clause() *machine.Clause { return c.last().record.via }

func (c *cycle) hasBaseCase() bool {
	procs := c.procs()
	return slices.ContainsFunc(procs, func(p *machine.Proc) bool {
		return slices.ContainsFunc(p.Clauses(), func(clause *machine.Clause) bool { return escapes(clause, procs) })
	})
}

// isInData reports whether the calls go round because what they look up does.
func (c *cycle) isInData() bool {
	return slices.ContainsFunc(c.links, func(l link) bool { return len(l.feeds) > 0 }) && !c.isGrammar()
}

// startsWithItself reports whether the clause that goes round has another recursive call as its first goal.
func (c *cycle) startsWithItself() bool {
	before := c.last().record.before.steps()
	return len(before) > 0 && before[0].box.proc == c.clause().Proc
}

// looksUp returns the text of what the cycle looks up.
func (c *cycle) looksUp() string {
	var feeds []*Node
	for _, l := range c.links {
		feeds = append(feeds, l.feeds...)
	}
	return strings.Join(outline(feeds, 0), "\n")
}

func (c *cycle) isGrammar() bool { return message.IsGrammarRule(c.clause()) }

// isImmediate reports whether each call is the first goal of its clause.
func (c *cycle) isImmediate() bool {
	return !slices.ContainsFunc(c.links, func(l link) bool { return l.record.before != nil })
}

// builds reports whether a head in the cycle, or an = before the call, puts a term together where the call had a variable.
func (c *cycle) builds() bool {
	caller := c.first
	for _, l := range c.links {
		for i, arg := range l.record.via.Args() {
			_, compound := arg.(*term.Struct)
			if _, unbound := caller.called.args()[min(i, caller.proc.Arity-1)].(term.Slot); unbound && compound {
				return true
			}
		}
		if slices.ContainsFunc(l.record.before.steps(),
			func(s *step) bool { return s.box.name() == "=" && len(s.box.called.vars) > 1 }) {
			return true
		}
		caller = l.box
	}
	return false
}

// negates reports whether a call of the cycle stands under \+.
func (e *explainer) negates(c *cycle) bool {
	return slices.ContainsFunc(c.links, func(l link) (negated bool) {
		s, written := e.origin(l.box)
		s.eachGoal(func(goal term.Term, _ func(term.Term) change) {
			if name, args, _ := term.Callable(goal); written != nil && len(args) == 1 && listed(`|\+|not|`, name.String()) {
				negated = negated || indexOf(message.Conjuncts(args[0]), written) >= 0
			}
		})
		return negated
	})
}

// counts reports whether the clause works something out after the call, and so has a new answer for each old one.
func (e *explainer) counts(c *cycle) bool {
	return slices.ContainsFunc(c.links, func(l link) (computes bool) {
		e.sourceOf(l.record.via).eachGoal(func(goal term.Term, _ func(term.Term) change) {
			name, _, _ := term.Callable(goal)
			computes = computes || listed("|is|succ|plus|append|", name.String())
		})
		return computes
	})
}

// tabling returns the advice to table, to follow another cure. It is "" where the table would have no end of answers.
func (e *explainer) tabling(c *cycle) string {
	if !c.isGrammar() && (c.builds() || e.counts(c)) || c.levels != nil || e.negates(c) || c.first.called.constrained {
		return ""
	}
	name := message.Predicate{Name: c.first.proc.Name, Arity: c.first.proc.Arity, Grammar: isGrammar(c.first)}
	return ", or put `:- table " + name.String() + ".` above it"
}

func (e *explainer) predicate(p *machine.Proc, c *cycle) string {
	if c.isGrammar() && slices.ContainsFunc(p.Clauses(), message.IsGrammarRule) {
		return message.Predicate{Name: p.Name, Arity: p.Arity, Grammar: true}.String()
	}
	return indicator(e.m, p)
}

func (e *explainer) reportCycle(c *cycle) {
	answered := c.first.record.answers > 0
	if c.first.called.constrained && !c.isImmediate() {
		e.reportConstrainedCycle(c)
		return
	}
	if answered && !c.isInData() && !e.passesBase(c) && (c.builds() || e.counts(c) && c.isImmediate() && !e.reorders(c)) {
		e.reportGenerator(c.first, c)
		return
	}
	calls := e.say("This call leads to the same call again:")
	calls.call(e.callText(c.first, c), c.first.site)
	for _, l := range c.links {
		calls.call(e.callText(l.box, c), l.site)
	}
	calls.elide(3, 2, "calls")
	e.reportSlice(c)
	name := e.predicate(c.first.proc, c)
	switch {
	case e.hintCyclicTerm(c):
	case c.isInData() && c.startsWithItself():
		e.hint("left_recursion", c.clause(), "left recursion: the rule at %s starts by calling %s again: "+
			"start it with a goal that takes one step and does not recurse%s", placeOf(c.clause()), name, e.tabling(c))
	case c.isInData():
		e.reportData(c)
		e.hintNoBase(c)
	case e.negates(c):
		e.hint("negation_loop", c.clause(),
			"%s depends on its own negation, so neither can be decided: define it by what does not lead back to it", name)
	case e.hintNoBase(c):
	case e.passesBase(c):
		e.hintGuard(c, e.passedStop(c))
	case answered && e.hintThroughBase(c):
	case e.hintOtherArgument(c):
	case e.hintCrossed(c):
	case c.builds() && !answered && e.hintBaseFirst(c):
	case c.isImmediate():
		e.hintLeftRecursion(c)
	case e.hintReorderCycle("left_recursion", c,
		"left recursion: "+name+" calls itself before anything has made the problem smaller", e.tabling(c)):
	case c.isGrammar():
		e.hint("left_recursion", c.clause(),
			"%s calls itself without having read anything: make the rule read something first%s", name, e.tabling(c))
	default:
		e.hint("no_progress", c.clause(),
			"%s calls itself with the same arguments at %s: each call must be for a smaller problem",
			name, placeOf(c.clause()))
	}
}

// reportConstrainedCycle is for calls that only look the same, since their variables' constraints differ. The domains may
// be shrinking, so it gives only a hint that is certain or has been tried.
func (e *explainer) reportConstrainedCycle(c *cycle) {
	e.say("This call leads to one like it, with other constraints:").call(e.callText(c.first, c), c.first.site)
	name := e.predicate(c.first.proc, c)
	e.onlyLong = !e.hintNoBase(c) &&
		!e.hintReorderCycle("generator", c, name+" recurses before the constraint that would end it is posted", "")
}

// reorders reports whether moving a goal would end the search.
func (e *explainer) reorders(c *cycle) bool {
	hints := len(e.hints)
	defer func() { e.hints = e.hints[:hints] }()
	return e.hintReorderCycle("", c, "", "")
}

// callText writes a call, and that of a grammar rule as phrase/2 would have it.
func (e *explainer) callText(b *box, c *cycle) string {
	goal, known := b.called.revive(e.m)
	if name, args, _ := term.Callable(goal); c.isGrammar() && len(args) >= 2 {
		return write(e.m, term.Apply(name, args[:len(args)-2]), known) + " on " + write(e.m, args[len(args)-2], known)
	}
	return write(e.m, goal, known)
}

func (e *explainer) hintNoBase(c *cycle) bool {
	if c.hasBaseCase() {
		return false
	}
	if procs := c.procs(); len(procs) > 1 {
		var all []string
		for _, p := range procs {
			all = append(all, e.predicate(p, c))
		}
		return e.hint("no_base_case", c.clause(),
			"%s are defined only by each other, and there is no base case: one of them "+
				"needs facts, or a clause that calls none of them",
			message.Enumerate(all, "and"))
	}
	return e.hint("no_base_case", c.clause(),
		"%s has no base case: every clause calls it again. Add one that does not, for where it should stop%s.",
		e.predicate(c.first.proc, c), e.strayBase(c.first.proc))
}

func (e *explainer) reportData(c *cycle) {
	data := e.say("The data goes round in a cycle:")
	tests := false
	for _, l := range c.links {
		data.Children = append(data.Children, l.feeds...)
		tests = tests || slices.ContainsFunc(l.record.before.steps(),
			func(s *step) bool { return listed(`|\+|not|`, s.box.name()) })
	}
	data.elide(6, 2, "steps")
	cure := "keep a list of what has been visited, and go on only to what is not in it"
	if tests {
		cure = "its test lets it back to where it has been; add each place to the visited list, and test the next place " +
			"against that"
	}
	e.hint("data_cycle", c.clause(),
		"%s follows a cycle in the data for ever: %s%s", indicator(e.m, c.first.proc), cure, e.tabling(c))
}

// hintOtherArgument finds a call that passes on what it was given, in place of a smaller value that the clause never uses.
func (e *explainer) hintOtherArgument(c *cycle) bool {
	s, goal := e.origin(c.last().box)
	written, _ := goal.(*term.Struct)
	if written == nil || len(c.links) > 1 || c.isGrammar() {
		return false
	}
	for i, arg := range written.Args {
		if _, unbound := c.first.called.args()[i].(term.Slot); unbound {
			continue
		}
		for _, v := range term.Variables(term.Cons(s.Head, s.Body)) {
			tail := !term.IsVar(arg) && message.Occurrences(v, arg) > 0
			if s.names[v] == "" || s.Uses(v) > 1 && !tail && !s.assignsEarlier(v, written) {
				continue
			}
			cure := withArg(written, i, v)
			if ends, answers := e.ends(s.replacing(written, cure)); ends && answers > 0 {
				return e.hint("no_progress", s.clause,
					"%s calls itself with the same arguments %s: pass %s in place of %s, as in %s",
					indicator(e.m, c.first.proc), s.where(), e.show(s, v), e.show(s, arg), e.show(s, cure))
			}
		}
	}
	return false
}

// hintCyclicTerm finds an argument that contains itself, and that the clause does not just hand on.
func (e *explainer) hintCyclicTerm(c *cycle) bool {
	s, goal := e.origin(c.links[0].box)
	_, passed, _ := term.Callable(goal)
	if s.clause.Proc != c.first.proc {
		return false
	}
	for _, i := range c.cyclic {
		if !slices.ContainsFunc(passed, func(t term.Term) bool { return sameShape(t, s.Args()[i]) }) {
			return e.hint("cyclic_term", s.clause,
				"argument %d of %s contains itself, as after L = [a|L], so taking it apart never ends: "+
					"look for a variable that is unified with a term around it", i+1, indicator(e.m, c.first.proc))
		}
	}
	return false
}

// hintCrossed finds a recursive call that has the part which gets smaller as the wrong argument.
func (e *explainer) hintCrossed(c *cycle) bool {
	s, goal := e.origin(c.last().box)
	written, _ := goal.(*term.Struct)
	if written == nil || c.isGrammar() || s.clause.Proc != c.last().proc {
		return false
	}
	for i, own := range s.Args() {
		for j, arg := range written.Args {
			if i == j || term.IsVar(own) || !term.IsVar(arg) || message.Occurrences(arg, own) == 0 {
				continue
			}
			cure := withArg(withArg(written, i, arg), j, written.Args[i])
			if ends, answers := e.ends(s.replacing(written, cure)); ends && answers > 0 {
				return e.hint("argument_order", s.clause,
					"the head %s takes %s out of argument %d, and the call passes it as argument %d: write %s",
					s.where(), e.show(s, arg), i+1, j+1, e.show(s, cure))
			}
		}
	}
	return false
}

// hintBaseFirst finds a base case that is never tried, because the recursive clause stands above it.
func (e *explainer) hintBaseFirst(c *cycle) bool {
	clauses := c.clause().Proc.Clauses()
	below := clauses[slices.Index(clauses, c.clause())+1:]
	i := slices.IndexFunc(below, func(other *machine.Clause) bool { return escapes(other, c.procs()) })
	if i < 0 {
		return false
	}
	step, base := e.sourceOf(c.clause()), e.sourceOf(below[i])
	return e.cures(change{step, base.Rule}, change{base, step.Rule}) &&
		e.hint("clause_order", base.clause,
			"the base case %s is never tried, because the recursive clause above it always matches: put the base case first",
			base.where())
}

func (e *explainer) hintLeftRecursion(c *cycle) {
	name, table := e.predicate(c.first.proc, c), e.tabling(c)
	s, written := e.origin(c.last().box)
	problem := "left recursion: " + name + " calls itself before it does anything else"
	alone := !slices.ContainsFunc(c.links, func(l link) bool { return l.site == nil || !l.site.Last })
	switch {
	case c.isGrammar():
		e.hint("left_recursion", s.clause,
			"left recursion: %s calls itself before it has read anything: make the rule %s read something first%s",
			name, s.where(), table)
	case e.hintReorderCycle("left_recursion", c, problem, table):
	case alone && len(c.procs()) > 1:
		e.hint("left_recursion", s.clause,
			"left recursion: %s and %s are defined by each other: define one of them without the other%s",
			name, indicator(e.m, c.links[0].proc), table)
	case alone && len(c.links) > 1 && !slices.ContainsFunc(s.Args(), func(arg term.Term) bool { return !term.IsVar(arg) }):
		e.hint("left_recursion", s.clause,
			"left recursion: the rule %s turns the call round, and then back again: give the "+
				"facts a name of their own and call that both ways%s",
			s.where(), table)
	case alone && written != nil && c.builds() && len(c.first.called.vars) > 0 && term.Compare(written, s.Head) != 0:
		e.hint("growing_argument", s.clause,
			"%s has nothing to take apart, so the clause %s builds an ever larger term for its variable: "+
				"give that a value before the call", c.first.called.text(e.m), s.where())
	case alone || written != nil && term.Compare(written, s.Head) == 0:
		e.hint("no_progress", s.clause,
			"%s calls itself with the same arguments %s: each call must be for a smaller problem", name, s.where())
	default:
		e.hint("left_recursion", s.clause,
			"%s: start the rule %s with a goal that takes one step and does not recurse%s", problem, s.where(), table)
	}
}
