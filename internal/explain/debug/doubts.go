package debug

import (
	"slices"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/message"
)

// doubtProof looks in a proof for the mistakes that give a wrong answer, and not a failure.
// Only the user knows what answer is right, so it speaks only of what is wrong whatever was meant.
func (e *explainer) doubtProof() {
	answer := e.m.CopyPlain(e.m.Unqualified(e.goal))
	if len(e.hints) > 0 || e.suspectComparison() {
		return
	}
	for _, s := range e.used {
		if s.clause == nil && (e.doubtTest(s.box) || e.appendsItem(s.box)) {
			return
		}
	}
	// The answer's bindings stand, so trials need the query as it was asked.
	if e.asked.partial {
		return
	}
	defer func(goal term.Term) { e.goal = goal }(e.goal)
	asked, known := e.asked.revive(e.m)
	if parts, ok := term.Match(e.goal, term.Colon, 2); ok {
		asked = term.Pair(term.Colon, parts[0], asked)
	}
	e.goal, e.names = asked, known
	if isImproper(answer) && e.findItem(func(c ...change) bool {
		o := e.try(nil, 1, c...)
		return len(o.answers) == 1 && !isImproper(o.answers[0])
	}) {
		return
	}
	var judged []*machine.Clause
	for _, s := range e.used {
		if s.clause == nil && e.doubtGrouping(s.box) {
			return
		}
		if s.clause == nil || !s.clause.Proc.IsUsers() || slices.Contains(judged, s.clause) {
			continue
		}
		if judged = append(judged, s.clause); e.doubtClause(e.sourceOf(s.clause), answer) || e.doubtCut(s) {
			return
		}
	}
}

// doubtTest finds a test that held only because it came too early: it is false of the values that the proof has now.
func (e *explainer) doubtTest(b *box) bool {
	sides, isTest := term.Match(b.goal, term.NewAtom(`\==`), 2)
	if !isTest || term.Compare(sides[0], sides[1]) != 0 {
		return false
	}
	if c, hint := e.earlyTest(b); hint != "" {
		return e.hint("early_test", c.of.clause, "%s", hint)
	}
	s, _ := e.origin(b)
	return e.hint("early_test", s.clause,
		"%s %s ran before its variables had values, and they have become the same since: use dif/2",
		b.called.text(e.m), s.where())
}

func (e *explainer) doubtGrouping(b *box) bool {
	s, written, free := e.freeVariables(b)
	if len(free) == 0 || b.called.partial {
		return false
	}
	goal, _ := b.called.revive(e.m)
	if s.clause != nil {
		goal = term.Pair(term.Colon, s.clause.Proc.Scope, goal)
	}
	_, hint := e.ungrouped(s, written, free)
	return len(e.try(goal, 2).answers) == 2 && e.hint("grouping", s.clause, "%s", hint)
}

// isImproper reports whether t holds a list that ends in something other than [].
func isImproper(t term.Term) bool {
	return !term.Walk(t, func(part term.Term) bool {
		cell, ok := term.Match(part, term.ListCell, 2)
		return !ok || term.IsVar(cell[1]) || kindOfTerm(cell[1]) == listKind
	})
}

func (e *explainer) doubtClause(s *source, answer term.Term) (found bool) {
	rules := e.rulesOf(s.clause.Proc)
	if list, cure := message.CommaForBar(s.Rule, rules); list != nil {
		return e.hintBar(s, list, cure)
	}
	if c, hint, certain := e.droppedAccumulator(s.clause.Proc); certain && c.of == s {
		return e.hint("dropped_accumulator", s.clause, "%s", hint)
	}
	if e.doubtDirection(s.clause.Proc, answer) || isImproper(answer) && e.doubtBar(s) {
		return true
	}
	_, values, _ := term.Callable(answer)
	isSum := false
	for i, value := range values {
		_, wasAsked := e.asked.args()[i].(term.Slot)
		isSum = isSum || wasAsked && (term.Ground(value) && message.IsExpression(value) || holdsTotal(value))
	}
	if !isSum || s.isNonterminal(s.Head) || slices.ContainsFunc(e.asked.args(), isOperation) {
		return false
	}
	// X-Y is the usual pair, and a program about expressions builds them, so only a count or a total is doubted.
	counts := func(t term.Term) bool {
		name, args, _ := term.Callable(t)
		return message.IsExpression(t) && (!isPair(name, args) || slices.ContainsFunc(args, term.IsNumber) ||
			isOperation(args[0])) &&
			!slices.ContainsFunc(rules, func(r message.Rule) bool {
				return r.Head != s.Head && slices.ContainsFunc(r.Args(), message.IsExpression)
			})
	}
	s.eachGoal(func(goal term.Term, _ func(term.Term) change) {
		name, args, _ := term.Callable(goal)
		for i, arg := range args {
			switch {
			case !found && name == term.Equals && term.IsVar(args[1-i]) && isOperation(arg) && !counts(arg) &&
				message.IsExpression(arg):
				found = e.hint("unevaluated", s.clause,
					"%s %s makes a term, as = does no arithmetic; if its value is meant, write %s",
					e.show(s, goal), s.where(), e.show(s, term.Make("is", args[1-i], arg)))
			case found || !counts(arg):
			case name == term.Equals && term.IsVar(args[1-i]):
				found = e.hintEquals(s, goal, i)
			case e.callee(s, goal) == s.clause.Proc:
				found = e.hintUnevaluated(e.show(s, arg)+" "+s.where(), s.clause)
			}
		}
	})
	for i, arg := range s.Args() {
		found = found || counts(arg) && e.hasNumberElsewhere(s, i) && len(s.Recursions()) > 0 && e.hintHeadSum(s, arg)
	}
	return found
}

func isPair(name term.Atom, args []term.Term) bool {
	return len(args) == 2 && listed("|-|/|", name.String())
}

// isTotal reports whether t is a sum of numbers that cannot be meant as a pair.
func isTotal(t term.Term) bool {
	name, args, _ := term.Callable(t)
	return message.IsExpression(t) && term.Ground(t) && !isPair(name, args)
}

// holdsTotal reports whether t is a list with such a sum in it, at any depth.
func holdsTotal(t term.Term) bool {
	return kindOfTerm(t) == listKind && !term.Walk(t, func(part term.Term) bool { return !isTotal(part) })
}

// doubtBar finds [A|B] where B is an item.
func (e *explainer) doubtBar(s *source) (found bool) {
	s.eachPart(func(part term.Term, _ func(term.Term) change) {
		if cell, ok := term.Match(part, term.ListCell, 2); ok && !found && s.isItem(cell[1]) {
			found = e.hint("item_for_list", s.clause,
				"%s %s needs a list after the bar, and %s is an item: [%[3]s] is the list of "+
					"it alone, and append/3 adds to the end of a list",
				e.show(s, part), s.where(), e.show(s, cell[1]))
		}
	})
	return found
}

// isOperation reports whether t is built with an arithmetic operator, on whatever operands.
func isOperation(t term.Term) bool {
	name, args, _ := term.Callable(t)
	return len(args) == 2 && listed("|+|-|*|/|^|", name.String())
}

// doubtCut finds a cut that comes after its clause has bound the result. When the result is given, the head does not match,
// the cut is never reached, and a later clause proves what it was meant to rule out.
func (e *explainer) doubtCut(used *step) bool {
	const most = 20
	p, called := used.box.proc, used.box.called
	clauses, last := p.Clauses(), p.Arity-1
	if last < 1 || called.partial || len(called.vars) > 0 || len(clauses) > most {
		return false
	}
	goal, _ := called.revive(e.m)
	result := e.m.NewVar()
	open := withArg(goal.(*term.Struct), last, result)
	above := clauses[:max(0, slices.Index(clauses, used.clause))]
	var uncut []change
	for _, c := range above {
		uncut = append(uncut, e.sourceOf(c).replacing(term.Cut, term.True))
	}
	for _, c := range above {
		s := e.sourceOf(c)
		cut := indexOf(message.Conjuncts(s.Body), term.Cut)
		if cut < 0 || firstMisfit(e.m, c, open.Args) <= last || !s.selects(cut) {
			continue
		}
		qualified := term.Pair(term.Colon, p.Scope, open)
		with, without := e.try(qualified, most), e.try(qualified, most, uncut...)
		isGoal := func(answer term.Term) bool { return term.Compare(e.m.Unqualified(answer), goal) == 0 }
		if with.ended && len(with.answers) == 1 && term.Ground(with.answers[0]) && !isGoal(with.answers[0]) &&
			slices.ContainsFunc(without.answers, isGoal) {
			return e.hint("late_cut", c,
				"%s gives only %s, yet %s succeeds: the clause %s binds its result before its cut, so with another result "+
					"it never reaches the cut. Bind the result after the cut, or use if-then-else.",
				write(e.m, open, names{result: "Result"}), write(e.m, e.m.Unqualified(with.answers[0]), nil),
				write(e.m, goal, nil), s.where())
		}
	}
	return false
}

// selects reports whether something other than the last argument decides that the clause, whose cut is that goal, applies.
func (s *source) selects(cut int) bool {
	inputs := s.Args()[:len(s.Args())-1]
	all := term.List(inputs...)
	return cut > 0 || slices.ContainsFunc(inputs, term.IsAtomic) ||
		slices.ContainsFunc(term.Variables(all), func(v *term.Var) bool { return message.Occurrences(v, all) > 1 })
}
