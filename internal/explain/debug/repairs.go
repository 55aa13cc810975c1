package debug

import (
	"slices"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/message"
)

// Each function here tries the repairs for one kind of mistake. That a repair makes the goal succeed is not enough, since
// the goal may be rightly false, so each also wants a sign of the mistake in the clause or in the run.

// kind is what an argument of a predicate takes.
type kind byte

const (
	anyKind    kind = '?'
	listKind   kind = 'l'
	numberKind kind = 'n'
)

func kindOfTerm(t term.Term) kind {
	if name, _, _ := term.Callable(t); name == term.Nil || name == term.ListCell {
		return listKind
	} else if term.IsNumber(t) {
		return numberKind
	}
	return anyKind
}

// kindOf returns what all the heads of p that have anything but a variable as argument i have there.
func kindOf(p *machine.Proc, i int) kind {
	const mostClauses = 100
	if !p.Visible() {
		kinds := map[string]string{
			"append": "lll", "length": "ln", "member": "?l", "memberchk": "?l", "nth0": "nl?", "nth1": "nl?", "last": "l?",
			"select":  "?ll",
			"reverse": "ll", "sum_list": "ln", "max_list": "ln", "min_list": "ln", "sort": "ll", "msort": "ll",
			"permutation": "ll",
		}[p.Name.String()]
		if len(kinds) != p.Arity {
			return anyKind
		}
		return kind(kinds[i])
	}
	var found []kind
	for n, c := range p.Clauses() {
		if _, isVar := c.Args()[i].(term.Slot); !isVar && n < mostClauses {
			found = append(found, kindOfTerm(c.Args()[i]))
		}
	}
	if found = slices.Compact(found); len(found) != 1 {
		return anyKind
	}
	return found[0]
}

// callee returns the predicate that a goal or the head of s names.
func (e *explainer) callee(s *source, goal term.Term) *machine.Proc {
	if s.clause != nil {
		goal = term.Pair(term.Colon, s.clause.Proc.Scope, goal)
	} else if parts, ok := term.Match(s.Body, term.Colon, 2); ok {
		goal = term.Pair(term.Colon, parts[0], goal)
	}
	p, _ := e.m.Resolve(goal)
	return p.Target()
}

// suspectExpression finds a sum that was passed, or unified with =, where its value was meant.
func (e *explainer) suspectExpression() (found bool) {
	for _, s := range e.suspects() {
		s.eachGoal(func(goal term.Term, replace func(term.Term) change) {
			name, args, _ := term.Callable(goal)
			for i, arg := range args {
				if found || s.clause == nil || !message.IsExpression(arg) {
					continue
				}
				value := e.m.NewVar()
				cure := conjoin(term.Make("is", value, arg), withArg(goal.(*term.Struct), i, value))
				switch {
				case name == term.Equals && term.IsVar(args[1-i]) && e.cures(replace(cure)):
					found = e.hintEquals(s, goal, i)
				case e.callee(s, goal).Visible() && e.cures(replace(cure)):
					found = e.hintUnevaluated(e.firstSum(s, arg), s.clause)
				}
			}
		})
		for i, arg := range s.Args() {
			if found || !message.IsExpression(arg) || !e.hasNumberElsewhere(s, i) {
				continue
			}
			value := e.m.NewVar()
			if e.cures(change{s, message.Rule{Head: withArg(s.Head.(*term.Struct), i, value),
				Body: conjoin(s.Body, term.Make("is", value, arg))}}) {
				found = e.hintHeadSum(s, arg)
			}
		}
	}
	return found
}

// firstSum shows a sum of s with the values that it had in the failed call, if the report has that call.
func (e *explainer) firstSum(s *source, sum term.Term) string {
	for _, f := range slices.Backward(e.chain()) {
		if i := slices.IndexFunc(f.called.args(), message.IsExpression); i >= 0 && f.record.via == s.clause {
			return f.called.argText(e.m, i)
		}
	}
	return e.show(s, sum) + " " + s.where()
}

func (e *explainer) hasNumberElsewhere(s *source, i int) bool {
	return slices.ContainsFunc(e.rulesOf(s.clause.Proc), func(r message.Rule) bool { return term.IsNumber(r.Args()[i]) })
}

// hintEquals is for a goal whose side i is a sum.
func (e *explainer) hintEquals(s *source, goal term.Term, i int) bool {
	args := goal.(*term.Struct).Args
	return e.hint("unevaluated", s.clause,
		"= does no arithmetic, so %s %s makes %s a term, not a number: write %s",
		e.show(s, goal), s.where(), e.show(s, args[1-i]), e.show(s, term.Make("is", args[1-i], args[i])))
}

func (e *explainer) hintHeadSum(s *source, sum term.Term) bool {
	return e.hint("unevaluated", s.clause,
		"%s in the head %s is a term, not a number: put a variable there, and work it out with is/2",
		e.show(s, sum), s.where())
}

// isUsedAsList reports whether the clause has v where a list belongs.
func (e *explainer) isUsedAsList(s *source, v term.Term) (used bool) {
	check := func(goal term.Term, _ func(term.Term) change) {
		_, args, _ := term.Callable(goal)
		for i, arg := range args {
			used = used || term.Deref(arg) == v && kindOf(e.callee(s, goal), i) == listKind
		}
	}
	check(s.Head, nil)
	s.eachGoal(check)
	for _, call := range s.Recursions() { // an accumulator
		for i, arg := range call {
			used = used || term.Deref(s.Args()[i]) == v && kindOfTerm(arg) == listKind ||
				term.Deref(arg) == v && kindOfTerm(s.Args()[i]) == listKind
		}
	}
	return used
}

// barred returns [A|B] for [A,B], if B may be meant as the rest of the list.
func (e *explainer) barred(s *source, list term.Term) term.Term {
	items, tail := term.Prefix(list)
	last := len(items) - 1
	if last < 1 || !term.Is(tail, term.Nil) || !term.IsVar(items[last]) {
		return nil
	}
	unused := last == 1 && s.Uses(items[last]) == 1 && slices.Contains(s.Args(), list)
	if !unused && !e.isUsedAsList(s, items[last]) {
		return nil
	}
	return term.PartialList(items[:last], items[last])
}

// suspectBrackets finds [D,R] for [D|R]: in one place, or in all the clauses of a predicate.
func (e *explainer) suspectBrackets() (found bool) {
	all := map[*machine.Proc][]change{}
	var firsts []func() bool
	for _, s := range e.suspects()[1:] {
		mended := *s
		s.eachPart(func(part term.Term, replace func(term.Term) change) {
			cure := e.barred(s, part)
			if found || cure == nil {
				return
			}
			if e.cures(replace(cure)) {
				found = e.hintBar(s, part, cure)
			}
			mended.eachPart(func(same term.Term, replace func(term.Term) change) {
				if term.Compare(same, part) == 0 {
					mended.Rule = replace(cure).to
				}
			})
			firsts = append(firsts, func() bool { return e.cures(all[s.clause.Proc]...) && e.hintBar(s, part, cure) })
		})
		all[s.clause.Proc] = append(all[s.clause.Proc], change{s, mended.Rule})
	}
	return found || slices.ContainsFunc(firsts, func(try func() bool) bool { return try() })
}

func (e *explainer) hintBar(s *source, list, cure term.Term) bool {
	n, _ := term.Skip(list)
	_, rest := term.Skip(cure)
	return e.hint("list_pattern", s.clause,
		"%s %s is a list of exactly %d items; for a list whose rest is %s, write %s",
		e.show(s, list), s.where(), n, e.show(s, rest), e.show(s, cure))
}

// isItem reports whether the head has v as an item of a list.
func (s *source) isItem(v term.Term) bool {
	return term.IsVar(v) && slices.ContainsFunc(s.Args(), func(arg term.Term) bool {
		items, _ := term.Prefix(arg)
		return slices.Contains(items, term.Deref(v))
	})
}

// suspectItem finds an item where a list belongs, as in append(T, H, R).
func (e *explainer) suspectItem() bool {
	for _, t := range e.tests {
		if e.appendsItem(t.box) {
			return true
		}
	}
	return e.findItem(e.cures)
}

// appendsItem gives the hint if b is a call of append/3 on something that is no list.
func (e *explainer) appendsItem(b *box) bool {
	s, written := e.origin(b)
	if b.name() != "append" || b.proc.Arity != 3 || b.proc.Visible() || written == nil {
		return false
	}
	for i, value := range b.called.args()[:2] {
		_, isVar := value.(term.Slot)
		if _, unknown := value.(elided); !isVar && !unknown && kindOfTerm(value) != listKind {
			if _, isText := value.(term.String); isText {
				return e.hint("text_type", s.clause,
					"append/3 %s joins lists, and %s is a string: use string_concat/3", s.where(), b.called.argText(e.m, i))
			}
			if arg := written.(*term.Struct).Args[i]; s.isItem(arg) || !term.IsVar(arg) || i == 1 {
				return e.hintItem(s, written.(*term.Struct), i)
			}
		}
	}
	return false
}

func (e *explainer) findItem(works func(...change) bool) (found bool) {
	for _, s := range e.suspects() {
		s.eachGoal(func(goal term.Term, replace func(term.Term) change) {
			_, args, _ := term.Callable(goal)
			for i, arg := range args {
				if p := e.callee(s, goal); !found && s.isItem(arg) && p.Visible() && p != s.clause.Proc && isAppend(p) &&
					works(replace(withArg(goal.(*term.Struct), i, term.List(arg)))) {
					found = e.hintItem(s, goal.(*term.Struct), i)
				}
			}
		})
	}
	return found
}

// isAppend reports whether p has the base case of append/3.
func isAppend(p *machine.Proc) bool {
	return p.Arity == 3 && slices.ContainsFunc(p.Clauses(), func(c *machine.Clause) bool {
		return term.Is(c.Args()[0], term.Nil) && sameShape(c.Args()[1], c.Args()[2])
	})
}

func (e *explainer) hintItem(s *source, goal *term.Struct, i int) bool {
	return e.hint("item_for_list", s.clause,
		"%s/3 joins lists, and %s %s is an item, not a list: write %s",
		goal.Functor(), e.show(s, goal.Args[i]), s.where(), e.show(s, withArg(goal, i, term.List(goal.Args[i]))))
}

// suspectAccumulator finds a base case that does not hand back what has been built.
func (e *explainer) suspectAccumulator() bool {
	for _, p := range e.procs {
		if c, hint, _ := e.droppedAccumulator(p); hint != "" && e.cures(c) {
			return e.hint("dropped_accumulator", c.of.clause, "%s", hint)
		}
	}
	return false
}

func (e *explainer) droppedAccumulator(p *machine.Proc) (c change, hint string, certain bool) {
	a, certain, ok := message.DroppedAccumulator(e.rulesOf(p))
	if !ok {
		return c, "", false
	}
	s, v := e.sourceOf(p.Clauses()[a.Base]), e.m.NewVar()
	head := withArg(withArg(s.Head.(*term.Struct), a.Accumulator, v), a.Result, v)
	known := message.WithBlanks(head, s.names)
	known[v] = "Acc"
	return change{s, message.Rule{Head: head, Body: s.Body}}, "the base case " + s.where() + " drops the accumulator that " +
		indicator(e.m, p) + " has built: hand it back, as in " + write(e.m, head, known), certain
}

// suspectCut finds the cut without which the goal has the answer. A cut before fail is there to remove answers.
func (e *explainer) suspectCut() (found bool) {
	var tried []*machine.Clause
	for _, cut := range slices.Backward(e.cuts) {
		if slices.Contains(tried, cut.Clause) || !cut.Clause.Proc.IsUsers() {
			continue
		}
		s := e.sourceOf(cut.Clause)
		tried = append(tried, cut.Clause)
		if goals := message.Conjuncts(s.Body); listed("|fail|false|", message.TextOf(goals[len(goals)-1])) ||
			e.refusesResult(s) {
			continue
		}
		s.eachGoal(func(goal term.Term, replace func(term.Term) change) {
			if found || !term.Is(goal, term.Cut) {
				return
			}
			if o := e.try(nil, e.wanted, replace(term.True)); len(o.answers) == e.wanted {
				answer := e.m.Unqualified(o.answers[e.wanted-1])
				found = e.hint("cut", s.clause,
					"the cut %s removed the choice that leads to %s; if that is a right answer, remove "+
						"the cut, or put it after the goals that may still fail",
					s.where(), write(e.m, answer, message.WithBlanks(answer, nil)))
			}
		})
	}
	return found
}

// refusesResult reports whether the clause has chosen its case by tests alone, cut, and then found that the result it was
// given is not its own. That is what a cut before the result is for.
func (e *explainer) refusesResult(s *source) bool {
	goals := message.Conjuncts(s.Body)
	cut := indexOf(goals, term.Cut)
	if cut < 0 || len(s.Args()) < 2 || !s.selects(cut) {
		return false
	}
	return slices.ContainsFunc(e.tests, func(t test) bool {
		from, written := e.origin(t.box)
		if t.held || from != s || written == nil || !listed("|=|is|", t.name()) || indexOf(goals, written) < cut {
			return false
		}
		before := t.record.before.steps()
		return slices.ContainsFunc(written.(*term.Struct).Args, func(side term.Term) bool {
			return term.IsVar(side) && slices.Contains(s.Args(), side)
		}) && !slices.ContainsFunc(before[:min(cut, len(before))], func(b *step) bool { return len(b.box.called.vars) > 0 })
	})
}
