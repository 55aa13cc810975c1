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

// This file finds a variable that has a value where it should have none, or none where it needs one.

// reassignment finds N is N+1, and the other ways of giving a variable a second value.
func reassignment(s *study) *Hint {
	for w := range s.failedTests() {
		if v := reassigned(s, w); v != nil {
			return shared(w.in.Clause, mistake.Reassignment(w.cite(), w.in.Show(v)))
		}
	}
	return nil
}

func reassigned(s *study, w writtenCall) term.Term {
	args := w.goal.Args
	isAppend := w.Is("append") && len(args) == 3
	if isAppend && term.IsVar(args[2]) && message.Occurrences(args[2], w.goal) > 1 {
		return args[2]
	}
	v := args[0]
	if !w.Is("is", "=") || len(args) != 2 || !term.IsVar(v) {
		return nil
	}
	containsItself := w.Is("=") && message.Occurrences(v, args[1]) > 0 && !w.in.IsNonterminal(w.in.Head)
	if containsItself || message.Reassigns(w.goal) != nil {
		return v
	}
	if s.isBlamed(w.Call) && (w.assignsEarlier(v) || w.isResultAlready(v)) {
		return v
	}
	return nil
}

// earlier lists the goals of the body that stand before w.
func (w writtenCall) earlier() []term.Term {
	goals := message.Conjuncts(w.in.Body)
	return goals[:max(0, indexOf(goals, w.goal))]
}

// assignsEarlier reports whether a goal before w gives v a constant or a sum,
// or takes from v the part that w is to make its value.
func (w writtenCall) assignsEarlier(v term.Term) bool {
	holdsNewValue := func(whole term.Term) bool {
		sides, ok := term.Match(w.goal, term.Equals, 2)
		assignsVariable := ok && term.IsVar(sides[1])
		return assignsVariable && !term.IsVar(whole) && message.Occurrences(sides[1], whole) > 0
	}
	return slices.ContainsFunc(w.earlier(), func(goal term.Term) bool {
		name, sides, _ := term.Callable(goal)
		if len(sides) != 2 || term.Deref(sides[0]) != term.Deref(v) {
			return false
		}
		if name == term.Equals {
			return term.IsAtomic(sides[1]) || holdsNewValue(sides[1])
		}
		return name.String() == "is"
	})
}

// isResultAlready reports whether v is the result of the clause, and also of a recursive call before w.
func (w writtenCall) isResultAlready(v term.Term) bool {
	v = term.Deref(v)
	at := slices.Index(w.in.Args(), v)
	before := message.Rule{Head: w.in.Head, Body: term.List(w.earlier()...)}
	return at >= 0 && slices.ContainsFunc(before.Recursions(), func(call []term.Term) bool { return call[at] == v })
}

func isNegative(goal term.Term) bool { return message.IsNamed(goal, `\+`, "not", `\=`, `\==`) }

// earlyTest finds a negation, \= or \== that fails because it runs before the goals which bind its variables.
func earlyTest(s *study) *Hint {
	for w := range s.failedTests() {
		cure, h := moveAfterBinders(w)
		if h != nil && (s.isBlamed(w.Call) || s.cures(cure)) {
			return h
		}
	}
	return nil
}

// earlyTestThatHeld finds a \== that is false of the values that the proof has given its variables since.
func earlyTestThatHeld(s *study) *Hint {
	for w := range s.provedBuiltins() {
		sides := w.Args()
		if !w.Is(`\==`) || len(sides) != 2 || term.Compare(sides[0], sides[1]) != 0 {
			continue
		}
		if _, h := moveAfterBinders(w); h != nil {
			return h
		}
		return newHint("early_test", w.in.Clause,
			"%s ran before its variables had values, and they have become the same since; use dif/2", w.cite())
	}
	return nil
}

// moveAfterBinders returns a nil hint unless w is a negative test, and later goals may bind its unbound variables.
func moveAfterBinders(w writtenCall) (change, *Hint) {
	goals := message.Conjuncts(w.in.Body)
	at := indexOf(goals, w.goal)
	if !isNegative(w.goal) || at < 0 {
		return change{}, nil
	}
	last := at
	var variables []string
	for _, v := range w.unbound() {
		mayBind := func(goal term.Term) bool {
			onlyLooks := isNegative(goal) || message.IsNamed(goal, "==") || onlyPrints(w.in, goal)
			return !onlyLooks && message.Occurrences(v, goal) > 0
		}
		if i := slices.IndexFunc(goals[at+1:], mayBind); i >= 0 {
			last = max(last, at+1+i)
			variables = append(variables, w.in.Show(v))
		}
	}
	if variables == nil {
		return change{}, nil
	}
	withDif := ""
	if len(w.goal.Args) == 2 {
		withDif = w.in.Show(term.Make("dif", w.goal.Args...))
	}
	found := mistake.EarlyTest(w.cite(), w.Name(), variables, w.in.Show(goals[last]), withDif)
	return withBody(w.in, moved(goals, at, last)), shared(w.in.Clause, found)
}

func onlyPrints(in *run.Source, goal term.Term) bool {
	p := in.Callee(goal)
	return p != nil && p.Traits.Has(machine.Prints)
}

// openNegation finds a negation, or \=, that is asked to come up with a value.
func openNegation(s *study) *Hint {
	for w := range s.failedTests() {
		if !w.Is(`\+`, "not", `\=`) || !s.isBlamed(w.Call) {
			continue
		}
		for _, v := range w.unbound() {
			name := w.in.Show(v)
			isWanted := w.in.Clause == nil || w.in.Uses(v) > message.Occurrences(v, w.goal)
			if name[0] == '_' || !isWanted {
				continue
			}
			cure := "bind " + name + " first, with a goal that lists the candidates"
			if w.Is(`\=`) || message.IsNamed(w.goal.Args[0], "=", "member") {
				cure += ", or use dif/2"
			}
			return newHint("early_test", w.in.Clause,
				"%s runs while %s is still unbound, and it can only test a value, not find one; %s",
				w.cite(), name, cure)
		}
	}
	return nil
}

// identity finds == where a variable was to get its value.
func identity(s *study) *Hint {
	for w := range s.failedTests() {
		if !w.Is("==") || len(w.unbound()) == 0 {
			continue
		}
		cure := term.New(term.Equals, w.goal.Args...)
		if s.cures(replacing(w.in, w.goal, cure)) {
			return shared(w.in.Clause, mistake.Identity(w.cite(), w.in.Show(w.unbound()[0]), w.in.Show(cure)))
		}
	}
	return nil
}

// grouping finds bagof/3 or setof/3 without ^, which has made the query fail.
func grouping(s *study) *Hint {
	for w := range s.tests() {
		cure, h := ungroup(w)
		if h != nil && s.cures(replacing(w.in, w.goal, cure)) {
			return h
		}
	}
	return nil
}

// noSolutions finds bagof/3 or setof/3 where the query would succeed with the empty list.
func noSolutions(s *study) *Hint {
	for w := range s.failedTests() {
		if !w.Is("bagof", "setof") || len(w.goal.Args) != 3 || !ports.IsSlot(w.Called.Args()[2]) {
			continue
		}
		if s.cures(replacing(w.in, w.goal, term.Make("findall", w.goal.Args...))) {
			return newHint("no_solutions", w.in.Clause,
				"%s/3 %s fails when its goal has no answers; if you want [] then, use findall/3",
				w.Name(), w.in.Where())
		}
	}
	return nil
}

// groupedAnswer finds a missing ^ in a proof, which then has only the first of several lists.
func groupedAnswer(s *study) *Hint {
	for w := range s.provedBuiltins() {
		_, h := ungroup(w)
		if h == nil || w.Called.Partial {
			continue
		}
		call, _ := w.Called.Instance(s.M)
		if len(s.try(term.Pair(term.Colon, w.in.Scope, call), 2).Answers) == 2 {
			return h
		}
	}
	return nil
}

// ungroup returns the goal with ^ before each variable that groups its answers and that nothing else in the clause has.
// The hint is nil if there is no such variable.
func ungroup(w writtenCall) (cure term.Term, h *Hint) {
	if !w.Is("bagof", "setof") || len(w.goal.Args) != 3 {
		return nil, nil
	}
	free := freeVariables(w)
	if free == nil {
		return nil, nil
	}
	names := message.WithBlanks(w.goal, w.in.Names)
	var labels []string
	for _, v := range free {
		labels = append(labels, names[v])
	}
	goal, standIn := w.goal.Args[1], "Any" // _ cannot stand before ^ and in the goal
	for _, v := range slices.Backward(free) {
		if names[v] == "_" {
			names[v], standIn = standIn, mistake.NextName(standIn)
		}
		goal = term.Pair(term.Caret, v, goal)
	}
	cure = withArg(w.goal, 1, goal)
	written := w.in.Scope.Syntax().Format(cure, ports.Style(names))
	return cure, shared(w.in.Clause, mistake.Grouping(w.Name()+"/3 "+w.in.Where(), slices.Compact(labels), written))
}

func freeVariables(w writtenCall) (free []*term.Var) {
	marked, goal := w.goal.Args[0], w.goal.Args[1]
	for {
		parts, ok := term.Match(goal, term.Caret, 2)
		if !ok {
			break
		}
		marked, goal = term.Cons(parts[0], marked), parts[1]
	}
	for _, v := range term.Variables(goal) {
		if message.Occurrences(v, marked) == 0 && w.in.Uses(v) == message.Occurrences(v, goal) {
			free = append(free, v)
		}
	}
	return free
}
