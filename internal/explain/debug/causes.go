package debug

import (
	"slices"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/message"
)

// This file names the cause of a failure from the tests that the run made. repairs.go finds causes by trial.

// diagnoseFailure gives the best hint that there is. f is the deepest failure, or nil for that of a grammar.
func (e *explainer) diagnoseFailure(f *failure) {
	for _, suspect := range []func() bool{
		e.suspectReassignment, e.suspectComparison, e.suspectEarlyTest, e.suspectIdentity, e.suspectExpression, e.suspectBrackets,
		e.suspectItem, e.suspectGrouping, e.suspectAccumulator, e.suspectConstant, e.suspectCodes,
		e.suspectBraces, e.suspectArity, e.suspectFinalFail,
		e.suspectDirection, e.suspectSwap, e.suspectFloat, e.suspectElse, e.suspectCut,
	} {
		if suspect() {
			return
		}
	}
	if f == nil {
		e.suspectEndlessRule()
	} else if !e.suspectOpenNegation() && !e.suspectUnevaluated(f) && f.isUsers() {
		e.suspectMissingClause(f)
	}
}

// isBlamed reports whether the report shows the failure of a call from the place where b was made.
func (e *explainer) isBlamed(b *box) bool {
	same := func(f *failure) bool { return f != nil && f.site == b.site && f.proc == b.proc }
	chain := e.chain()
	return len(chain) > 0 && (slices.ContainsFunc(chain, same) ||
		slices.ContainsFunc(chain[len(chain)-1].attempts, func(a attempt) bool { return same(a.stopped) }))
}

// replacing returns s with another goal in place of one that it has.
func (s *source) replacing(old, other term.Term) (c change) {
	c = s.withBody(s.Body)
	s.eachGoal(func(goal term.Term, replace func(term.Term) change) {
		if term.Compare(goal, old) == 0 {
			c = replace(other)
		}
	})
	return c
}

// suspectReassignment finds N is N+1, and the other ways of giving a variable a second value.
func (e *explainer) suspectReassignment() bool {
	for _, t := range e.tests {
		s, written := e.origin(t.box)
		_, args, _ := term.Callable(written)
		var v term.Term
		switch {
		case t.held || written == nil:
		case message.Reassigns(written) != nil:
			v = args[0]
		case t.name() == "=" && term.IsVar(args[0]) && message.Occurrences(args[0], args[1]) > 0 && !s.isNonterminal(s.Head):
			v = args[0]
		case t.name() == "append" && len(args) == 3 && term.IsVar(args[2]) && message.Occurrences(args[2], written) > 1:
			v = args[2]
		case listed("|is|=|", t.name()) && e.isBlamed(t.box) &&
			(s.assignsEarlier(args[0], written) || s.getsEarlier(args[0], written)):
			v = args[0]
		}
		if v != nil {
			return e.hint("reassignment", s.clause,
				"%s %s fails, because %s already has a value; %s",
				e.show(s, written), s.where(), e.show(s, v), message.ReassignmentHint(e.show(s, v)))
		}
	}
	return false
}

// assignsEarlier reports whether a goal before this one gives the variable v a constant or a sum, or takes from it
// the part that this one is to make its value.
func (s *source) assignsEarlier(v, goal term.Term) bool {
	goals := message.Conjuncts(s.Body)
	takesPart := func(whole term.Term) bool {
		sides, ok := term.Match(goal, term.Equals, 2)
		return ok && term.IsVar(sides[1]) && !term.IsVar(whole) && message.Occurrences(sides[1], whole) > 0
	}
	return term.IsVar(v) && slices.ContainsFunc(goals[:max(0, indexOf(goals, goal))], func(earlier term.Term) bool {
		name, args, _ := term.Callable(earlier)
		return len(args) == 2 && term.Deref(args[0]) == term.Deref(v) &&
			(name.String() == "is" || name == term.Equals && (term.IsAtomic(args[1]) || takesPart(args[1])))
	})
}

// getsEarlier reports whether v is the result of the clause, and also of a recursive call before this goal.
func (s *source) getsEarlier(v, goal term.Term) bool {
	goals, at := message.Conjuncts(s.Body), slices.Index(s.Args(), term.Deref(v))
	before := message.Rule{Head: s.Head, Body: term.List(goals[:max(0, indexOf(goals, goal))]...)}
	return term.IsVar(v) && at >= 0 && slices.ContainsFunc(before.Recursions(),
		func(call []term.Term) bool { return call[at] == term.Deref(v) })
}

// suspectComparison finds H mod 2 = 0: a test of terms, on a sum and a number.
func (e *explainer) suspectComparison() bool {
	for _, t := range e.tests {
		if e.comparesTerms(t.box) {
			return true
		}
	}
	return false
}

// comparesTerms gives the hint if b compares, as terms, a number with a sum that is written in the goal.
func (e *explainer) comparesTerms(b *box) bool {
	s, written := e.origin(b)
	if written == nil || !listed(`|=|==|\=|\==|`, b.name()) || len(b.called.vars) > 0 {
		return false
	}
	name, args, _ := term.Callable(written)
	for i, value := range b.called.args() {
		if other := b.called.args()[1-i]; !message.IsExpression(args[i]) || !message.IsExpression(value) ||
			!term.IsNumber(other) {
			continue
		}
		cure, outcome := "=:=", "never"
		if name.String()[0] == '\\' {
			cure, outcome = `=\=`, "always"
		} else if name == term.Equals && term.IsVar(args[1-i]) {
			cure, args = "is", []term.Term{args[1-i], args[i]}
		}
		return e.hint("unevaluated", s.clause,
			"%s does no arithmetic, so %s %s %s succeeds on a number: write %s",
			name, e.show(s, written), s.where(), outcome, e.show(s, term.Make(cure, args...)))
	}
	return false
}

// unbound lists the variables of a goal as it is written that had no value in the call b.
func (e *explainer) unbound(b *box, written term.Term) (vars []term.Term) {
	var align func(written, value term.Term)
	align = func(written, value term.Term) {
		_, isSlot := value.(term.Slot)
		switch w := term.Deref(written).(type) {
		case *term.Var:
			if isSlot && !slices.Contains(vars, term.Term(w)) {
				vars = append(vars, w)
			}
		case *term.Struct:
			if v, ok := value.(*term.Struct); ok && v.Is(w.Functor(), len(w.Args)) {
				for i := range w.Args {
					align(w.Args[i], v.Args[i])
				}
			}
		}
	}
	align(written, b.called.goal)
	return vars
}

func isNegative(b *box) bool { return listed(`|\+|not|\=|\==|`, b.name()) }

// earlyTest describes a negation, \= or \== that ran before the goals which bind its variables. c moves it after them.
func (e *explainer) earlyTest(b *box) (c change, hint string) {
	s, written := e.origin(b)
	if written == nil || !isNegative(b) {
		return c, ""
	}
	goals := message.Conjuncts(s.Body)
	at := indexOf(goals, written)
	last, culprits := at, []string(nil)
	for _, v := range e.unbound(b, written) {
		binds := func(goal term.Term) bool {
			name, _, _ := term.Callable(goal)
			return message.Occurrences(v, goal) > 0 && !listed(`|\+|not|\=|\==|==|`, name.String()) &&
				!onlyPrints(e.m, goal)
		}
		if i := slices.IndexFunc(goals[at+1:], binds); i >= 0 && at >= 0 {
			last, culprits = max(last, at+1+i), append(culprits, e.show(s, v))
		}
	}
	if culprits == nil {
		return c, ""
	}
	hint = e.show(s, written) + " " + s.where() + " runs while " + areUnbound(culprits) + ", so it " + unboundMeaning(b.name()) +
		": move it after " + e.show(s, goals[last])
	if _, args, _ := term.Callable(written); len(args) == 2 {
		hint += ", or write " + e.show(s, term.Make("dif", args...))
	}
	return s.withBody(moved(goals, at, last)), hint
}

func areUnbound(vars []string) string {
	if len(vars) == 1 {
		return vars[0] + " is still unbound"
	}
	return message.Enumerate(vars, "and") + " are still unbound"
}

func unboundMeaning(test string) string {
	switch test {
	case `\==`:
		return "always succeeds"
	case `\=`:
		return "fails, since a variable unifies with anything"
	}
	return "asks whether the goal fails for every value"
}

func (e *explainer) suspectEarlyTest() bool {
	for _, t := range e.tests {
		if c, hint := e.earlyTest(t.box); !t.held && hint != "" && (e.isBlamed(t.box) || e.cures(c)) {
			return e.hint("early_test", c.of.clause, "%s", hint)
		}
	}
	return false
}

// suspectOpenNegation finds a negation, or \=, that is asked to come up with a value.
func (e *explainer) suspectOpenNegation() bool {
	for _, t := range e.tests {
		s, written := e.origin(t.box)
		if t.held || written == nil || !isNegative(t.box) || !e.isBlamed(t.box) || t.name() == `\==` {
			continue
		}
		for _, v := range e.unbound(t.box, written) {
			if name := e.show(s, v); name[0] != '_' && (s.clause == nil || s.Uses(v) > message.Occurrences(v, written)) {
				cure := "bind " + name + " first, with a goal that lists the candidates"
				if negated, _, _ := term.Callable(written.(*term.Struct).Args[0]); t.name() == `\=` ||
					listed("|=|member|", negated.String()) {
					cure += ", or use dif/2"
				}
				return e.hint("early_test", s.clause,
					"%s %s runs while %s is still unbound, and it can only test a value, not find one: %s",
					e.show(s, written), s.where(), name, cure)
			}
		}
	}
	return false
}

// suspectIdentity finds == where a variable was to get its value.
func (e *explainer) suspectIdentity() bool {
	for _, t := range e.tests {
		s, written := e.origin(t.box)
		if t.held || written == nil || t.name() != "==" || len(e.unbound(t.box, written)) == 0 {
			continue
		}
		if cure := term.New(term.Equals, written.(*term.Struct).Args...); e.cures(s.replacing(written, cure)) {
			return e.hint("identity", s.clause,
				"%s %s only compares, and %s: to give it a value, write %s",
				e.show(s, written), s.where(), areUnbound([]string{e.show(s, e.unbound(t.box, written)[0])}), e.show(s, cure))
		}
	}
	return false
}

// freeVariables lists those that make the call b of bagof/3 or setof/3 group its answers, and that nothing else in
// the clause has.
func (e *explainer) freeVariables(b *box) (s *source, written *term.Struct, free []term.Term) {
	s, goal := e.origin(b)
	if written, _ = goal.(*term.Struct); written == nil || len(written.Args) != 3 || !listed("|bagof|setof|", b.name()) {
		return nil, nil, nil
	}
	marked, inner := written.Args[0], written.Args[1]
	for parts, ok := term.Match(inner, term.Caret, 2); ok; parts, ok = term.Match(inner, term.Caret, 2) {
		marked, inner = term.Cons(parts[0], marked), parts[1]
	}
	for _, v := range term.Variables(inner) {
		if message.Occurrences(v, marked) == 0 && s.Uses(v) == message.Occurrences(v, inner) {
			free = append(free, v)
		}
	}
	return s, written, free
}

// ungrouped returns the goal with ^ before each of the free variables, and the hint that advises it.
func (e *explainer) ungrouped(s *source, written *term.Struct, free []term.Term) (cure term.Term, hint string) {
	goal, shown := written.Args[1], *s
	shown.names = message.WithBlanks(written, s.names)
	var labels []string
	for i, v := range slices.Backward(free) {
		if shown.names[v.(*term.Var)] == "_" {
			shown.names[v.(*term.Var)] = "Any" + []string{"", "2", "3"}[min(i, 2)]
			labels = append(labels, "_")
		} else {
			labels = append(labels, e.show(s, v))
		}
		goal = term.Pair(term.Caret, v, goal)
	}
	slices.Reverse(labels)
	cure = withArg(written, 1, goal)
	return cure, written.Functor().String() + "/3 " + s.where() + " gives a separate list for each value of " +
		message.Enumerate(slices.Compact(labels), "and") + ": for one list of them all, write " + e.show(&shown, cure)
}

func (e *explainer) suspectGrouping() bool {
	for _, t := range e.tests {
		s, written, free := e.freeVariables(t.box)
		if written == nil {
			continue
		}
		if len(free) > 0 {
			if cure, hint := e.ungrouped(s, written, free); e.cures(s.replacing(written, cure)) {
				return e.hint("grouping", s.clause, "%s", hint)
			}
		}
		_, wantsList := t.called.args()[2].(term.Slot)
		if all := term.Make("findall", written.Args...); !t.held && wantsList && e.cures(s.replacing(written, all)) {
			return e.hint("no_solutions", s.clause,
				"%s/3 %s fails when its goal has no answers; if you want [] then, use findall/3", t.name(), s.where())
		}
	}
	return false
}

// suspectUnevaluated finds a sum in a call that fails where a clause has a number.
func (e *explainer) suspectUnevaluated(f *failure) bool {
	for i, arg := range f.called.args() {
		if message.IsExpression(arg) && f.isUsers() && kindOf(f.proc, i) == numberKind {
			return e.hintUnevaluated(f.called.argText(e.m, i), f.record.via)
		}
		if isOperation(arg) && f.isUsers() && kindOf(f.proc, i) == numberKind {
			return e.hint("unevaluated", f.record.via,
				"%s is a term, and never matches a number: pass a new variable, and work "+
					"the result out from that with is/2 after the call",
				f.called.argText(e.m, i))
		}
	}
	return false
}

func (e *explainer) hintUnevaluated(sum string, c *machine.Clause) bool {
	return e.hint("unevaluated", c,
		"%s is a term, not a number: Prolog does no arithmetic in arguments. Work it out first with is/2, as in J is I+1.",
		sum)
}
