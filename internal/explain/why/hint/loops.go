package hint

import (
	"slices"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/explain/ports"
	"chessprolog/internal/explain/why/run"
	"chessprolog/internal/message"
	"chessprolog/internal/message/mistake"
)

// This file says why a call leads to the very same call, or gives answers for ever.

func forLoop(s *study) *Hint {
	switch s.Loop.Shape {
	case run.Repeats:
		return s.first(cyclicTerm, negationLoop, cycleInData, endlessRecursion, guardAtRest, wrongVariable,
			crossedArguments, baseCaseLast, leftRecursion)
	case run.Constrained: // it may only be long, so the hint must be certain or tried
		return s.first(endlessRecursion, lateConstraint)
	case run.Nests:
		if s.Loop.MayEnd || s.HadEffects {
			return nil
		}
		return s.first(cycleInData, endlessRecursion, missedStop, growingExpression, growingArgument)
	case run.Generates:
		return generator(s)
	}
	return nil
}

// nameInCycle names p as a nonterminal if the cycle is a grammar's.
func nameInCycle(s *study, p *machine.Proc) string {
	if s.Loop.Cycle.IsGrammar() && slices.ContainsFunc(p.Clauses(), message.IsGrammarRule) {
		return message.Predicate{Name: p.Name, Arity: p.Arity, Grammar: true}.String()
	}
	return s.indicator(p)
}

// tablingHelps reports whether a table for the cycle would be finite.
func tablingHelps(s *study) bool {
	c := s.Loop.Cycle
	makesNewAnswers := !c.IsGrammar() && (c.Builds() || s.Computes(c))
	return !makesNewAnswers && c.Levels == nil && !c.First.Called.Constrained
}

// cyclicTerm finds an argument that contains itself, and that the clause does not just hand on.
func cyclicTerm(s *study) *Hint {
	c := s.Loop.Cycle
	in, goal := s.Origin(c.Links[0].Call)
	if in.Clause == nil || in.Clause.Proc != c.First.Proc {
		return nil
	}
	_, passed, _ := term.Callable(goal)
	for _, i := range c.Cyclic {
		if indexOf(passed, in.Args()[i]) < 0 {
			return newHint("cyclic_term", in.Clause,
				"argument %d of %s contains itself, as after L = [a|L], so taking "+
					"it apart never ends; look for a variable that is unified with a term around it",
				i+1, s.indicator(c.First.Proc))
		}
	}
	return nil
}

// negationLoop finds a call of the cycle that stands under \+.
func negationLoop(s *study) *Hint {
	c := s.Loop.Cycle
	for _, l := range c.Links {
		in, written := s.Origin(l.Call)
		for goal := range in.Goals() {
			_, args, _ := term.Callable(goal)
			if written == nil || len(args) != 1 || !message.IsNamed(goal, `\+`, "not") {
				continue
			}
			if indexOf(message.Conjuncts(args[0]), written) >= 0 {
				return newHint("negation_loop", c.Clause(),
					"%s depends on its own negation, so neither can be decided; "+
						"define it by what does not lead back to it", nameInCycle(s, c.First.Proc))
			}
		}
	}
	return nil
}

func cycleInData(s *study) *Hint {
	c := s.Loop.Cycle
	if !s.InData(c) {
		return nil
	}
	cure := "keep a list of what has been visited, and go on only to what is not in it"
	for _, l := range c.Links {
		if slices.ContainsFunc(l.Before.Steps(), func(step *run.Step) bool { return step.Is(`\+`, "not") }) {
			cure = "its test lets it back to where it has been; add each place to the visited list, " +
				"and test the next place against that"
		}
	}
	if tablingHelps(s) {
		cure += mistake.OrTable(message.Predicate{Name: c.First.Proc.Name, Arity: c.First.Proc.Arity}.String())
	}
	return newHint("data_cycle", c.Clause(), "%s follows a cycle in the data for ever: %s",
		s.indicator(c.First.Proc), cure)
}

// endlessRecursion finds a cycle without a base case.
func endlessRecursion(s *study) *Hint {
	c := s.Loop.Cycle
	procs := c.Procs()
	if run.HasBaseCase(procs...) {
		return nil
	}
	if len(procs) == 1 {
		return shared(c.Clause(), mistake.NoBaseCase(nameInCycle(s, procs[0]), "", strayFact(procs[0])))
	}
	var names []string
	for _, p := range procs {
		names = append(names, nameInCycle(s, p))
	}
	return newHint("no_base_case", c.Clause(), "%s are defined only by each other, and there is no base case; "+
		"one of them needs facts, or a clause that calls none of them", message.Enumerate(names, "and"))
}

// curesLoop reports whether the search ends, with an answer, once cure stands in the place of w.
func curesLoop(s *study, w writtenCall, cure term.Term) bool {
	ends, answers := s.ends(replacing(w.in, w.goal, cure))
	return ends && answers > 0
}

// wrongVariable finds a call that passes on what it was given, in place of a smaller value that the clause has at hand.
func wrongVariable(s *study) *Hint {
	c := s.Loop.Cycle
	w, ok := s.locate(c.Last())
	if !ok || len(c.Links) > 1 || c.IsGrammar() {
		return nil
	}
	for i, arg := range w.goal.Args {
		if ports.IsSlot(c.First.Called.Args()[i]) {
			continue
		}
		for _, v := range term.Variables(term.Cons(w.in.Head, w.in.Body)) {
			isPart := !term.IsVar(arg) && message.Occurrences(v, arg) > 0
			isAtHand := isPart || w.in.Uses(v) == 1 || w.assignsEarlier(v)
			cure := withArg(w.goal, i, v)
			if w.in.Names[v] == "" || !isAtHand || !curesLoop(s, w, cure) {
				continue
			}
			found := mistake.LeftRecursion{Predicate: s.indicator(c.First.Proc), Place: w.in.Where()}.SameArguments()
			found.Cure = "pass " + w.in.Show(v) + " in place of " + w.in.Show(arg) + ", as in " + w.in.Show(cure)
			return shared(w.in.Clause, found)
		}
	}
	return nil
}

// crossedArguments finds a recursive call that has the part which gets smaller as the wrong argument.
func crossedArguments(s *study) *Hint {
	w, ok := s.locate(s.Loop.Cycle.Last())
	if !ok || s.Loop.Cycle.IsGrammar() || w.in.Clause.Proc != w.Proc {
		return nil
	}
	for i, parameter := range w.in.Args() {
		for j, arg := range w.goal.Args {
			isPart := term.IsVar(arg) && !term.IsVar(parameter) && message.Occurrences(arg, parameter) > 0
			if cure := swapped(w.goal, i, j); i != j && isPart && curesLoop(s, w, cure) {
				return newHint("argument_order", w.in.Clause,
					"the head %s takes %s out of argument %d, and the call passes it as argument %d; write %s",
					w.in.Where(), w.in.Show(arg), i+1, j+1, w.in.Show(cure))
			}
		}
	}
	return nil
}

// baseCaseLast finds the base case of a generator that is never tried, because the recursive clause stands above it.
func baseCaseLast(s *study) *Hint {
	c := s.Loop.Cycle
	if !c.Builds() || c.First.Answers > 0 {
		return nil
	}
	clauses := c.Clause().Proc.Clauses()
	below := clauses[slices.Index(clauses, c.Clause())+1:]
	i := slices.IndexFunc(below, func(other *machine.Clause) bool { return run.IsBaseCase(other, c.Procs()...) })
	if i < 0 {
		return nil
	}
	step, base := s.SourceOf(c.Clause()), s.SourceOf(below[i])
	if !s.cures(change{step, base.Rule}, change{base, step.Rule}) {
		return nil
	}
	found := mistake.LeftRecursion{Predicate: nameInCycle(s, base.Clause.Proc), Place: step.Where()}
	return shared(base.Clause, found.BaseCaseLast())
}

// leftRecursion is for a cycle that nothing else explains. It picks the cure that fits the rule.
func leftRecursion(s *study) *Hint {
	c := s.Loop.Cycle
	in, written := s.Origin(c.Last())
	found := mistake.LeftRecursion{Predicate: nameInCycle(s, c.First.Proc), Place: in.Where(), Tables: tablingHelps(s)}
	if c.IsGrammar() {
		return shared(in.Clause, found.Grammar())
	}
	if m := reorderCycle(s); m != nil {
		found.Place = m.in.Where()
		return shared(m.in.Clause, found.Misordered(m.first, m.second))
	}
	callsOwnHead := written != nil && term.Compare(written, in.Head) == 0
	hasOtherGoals := slices.ContainsFunc(c.Links, func(l run.Link) bool { return l.Site == nil || !l.Site.Last })
	takesApart := slices.ContainsFunc(in.Args(), func(arg term.Term) bool { return !term.IsVar(arg) })
	switch {
	case c.StartsWithItself():
		return shared(in.Clause, found.NoStep())
	case callsOwnHead, !c.IsImmediate() && len(c.Links) == 1:
		return shared(in.Clause, found.SameArguments())
	case !c.IsImmediate(): // the values go round, and the report shows how
		return nil
	case hasOtherGoals:
		return shared(in.Clause, found.NoStep())
	case len(c.Procs()) > 1:
		return shared(in.Clause, found.Mutual(s.indicator(c.Links[0].Proc)))
	case len(c.Links) > 1 && !takesApart:
		return shared(in.Clause, found.Symmetric())
	case c.Builds() && len(c.First.Called.Vars) > 0:
		return newHint("growing_argument", in.Clause, "%s has nothing to take apart, so the clause %s builds an ever "+
			"larger term for its variable; give that a value before the call", c.First.Called.Text(s.M), in.Where())
	}
	return shared(in.Clause, found.SameArguments())
}

// move is a change in the order of two goals that makes the search end.
type move struct {
	in            *run.Source
	first, second string
}

func (m *move) hint(problem string) *Hint {
	return newHint("generator", m.in.Clause, "%s; %s", problem, mistake.Reorder(m.in.Where(), m.first, m.second))
}

// reorder tries each goal after the call c before it. It returns nil if none helps.
func reorder(s *study, c *run.Call) *move {
	in, written := s.Origin(c)
	if written == nil || in.IsNonterminal(in.Head) {
		return nil
	}
	goals := message.Conjuncts(in.Body)
	at := indexOf(goals, written)
	for later := at + 1; at >= 0 && later < len(goals) && !term.Is(goals[later], term.Cut); later++ {
		if isFail(goals[later]) {
			continue
		}
		if ends, _ := s.ends(withBody(in, moved(goals, later, at))); ends {
			return &move{in, in.Show(goals[later]), in.Show(written)}
		}
	}
	return nil
}

func reorderCycle(s *study) *move {
	const mostTried = 4
	links := s.Loop.Cycle.Links
	for _, l := range links[:min(len(links), mostTried)] {
		if m := reorder(s, l.Call); m != nil {
			return m
		}
	}
	return nil
}

func lateConstraint(s *study) *Hint {
	if m := reorderCycle(s); m != nil {
		name := nameInCycle(s, s.Loop.Cycle.First.Proc)
		return m.hint(name + " recurses before the constraint that would end it is posted")
	}
	return nil
}

// generator is for a call that gives answers without end.
func generator(s *study) *Hint {
	l := s.Loop
	in, _ := s.Origin(l.Generator)
	call := l.Generator.Called.Text(s.M)
	switch {
	case l.Collecting != nil:
		return newHint("generator", l.Collecting.Via,
			"%s/%d waits for the last answer of %s, and there is none; bound it, or take a few with limit/2",
			l.Collecting.Name(), l.Collecting.Proc.Arity, call)
	case l.Refusing == nil || l.MayEnd:
		return nil
	case isFail(l.Refusing.Goal):
		return newHint("generator", in.Clause, "fail asks %s for one more answer for ever; "+
			"end the loop with a test that succeeds in the end, and a cut", call)
	case s.HadEffects || l.Generator.Is("repeat"):
		return newHint("generator", in.Clause,
			"%s starts again each time that %s fails, and only the success of that goal ends the loop",
			call, l.Refusing.Called.Text(s.M))
	}
	problem := call + " generates before its test, and never runs out"
	if m := reorderGenerator(s); m != nil {
		return m.hint(problem)
	}
	return newHint("generator", in.Clause, "%s, so the search ends only if an answer passes; "+
		"if none may, give it a bound first, as between/3 or length/2 with a known length does", problem)
}

// reorderGenerator tries the clauses of the nearest callers, and then the generator's own.
func reorderGenerator(s *study) *move {
	const mostCallers = 3
	for c, n := s.Loop.Generator, 0; c != nil && n < mostCallers; c, n = c.Caller, n+1 {
		if m := reorder(s, c); m != nil {
			return m
		}
	}
	if s.Loop.Cycle == nil {
		return nil
	}
	return reorderCycle(s)
}
