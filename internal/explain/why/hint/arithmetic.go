package hint

import (
	"slices"

	"chessprolog/internal/engine/term"
	"chessprolog/internal/explain/ports"
	"chessprolog/internal/explain/why/run"
	"chessprolog/internal/message"
	"chessprolog/internal/message/mistake"
)

// This file finds an expression that stands where its value was meant.

// comparedAsTerms finds H mod 2 = 0: a test of terms, on a number and an expression that is written in the goal.
func comparedAsTerms(s *study) *Hint {
	for w := range s.tests() {
		if !w.Is("=", "==", `\=`, `\==`) || len(w.goal.Args) != 2 || len(w.Called.Vars) > 0 {
			continue
		}
		values := w.Called.Args()
		for i, side := range w.goal.Args {
			if !message.IsExpression(side) || !message.IsExpression(values[i]) || !term.IsNumber(values[1-i]) {
				continue
			}
			cure := term.Make("=:=", w.goal.Args...)
			if other := w.goal.Args[1-i]; isNegative(w.goal) {
				cure = term.Make(`=\=`, w.goal.Args...)
			} else if w.Is("=") && term.IsVar(other) {
				cure = term.Make("is", other, side)
			}
			return shared(w.in.Clause, mistake.ComparedAsTerms(w.cite(), w.Name(), w.in.Show(cure)))
		}
	}
	return nil
}

// expression is an argument, of a goal or of the head, that is/2 could work out.
type expression struct {
	in    *run.Source
	owner *term.Struct // the goal or the head
	arg   int
}

func (e expression) term() term.Term { return e.owner.Args[e.arg] }

func (e expression) isInHead() bool { return term.Term(e.owner) == e.in.Head }

// isAssigned reports whether it stands in Variable = Expression.
func (e expression) isAssigned() bool {
	return e.owner.Is(term.Equals, 2) && term.IsVar(e.owner.Args[1-e.arg])
}

// expressionsOf lists those that a clause gives to a variable, passes to a predicate of the user's,
// or has in its head where another clause has a number.
func expressionsOf(s *study, in *run.Source) (found []expression) {
	for goal := range in.Goals() {
		owner, _ := goal.(*term.Struct)
		_, args, _ := term.Callable(goal)
		for i, arg := range args {
			e, callee := expression{in, owner, i}, in.Callee(goal)
			if !message.IsExpression(arg) {
				continue
			}
			if e.isAssigned() || (callee != nil && callee.Visible()) {
				found = append(found, e)
			}
		}
	}
	for i, arg := range in.Args() {
		hasNumber := func(other *run.Source) bool { return term.IsNumber(other.Args()[i]) }
		if message.IsExpression(arg) && slices.ContainsFunc(s.SourcesOf(in.Clause.Proc), hasNumber) {
			found = append(found, expression{in, in.Head.(*term.Struct), i})
		}
	}
	return found
}

// evaluated returns the clause with the value of e in the place of e.
func (e expression) evaluated(value *term.Var) change {
	evaluation, owner := term.Make("is", value, e.term()), withArg(e.owner, e.arg, value)
	if e.isInHead() {
		return change{e.in, message.Rule{Head: owner, Body: conjoin(e.in.Body, evaluation)}}
	}
	return replacing(e.in, e.owner, conjoin(evaluation, owner))
}

func (e expression) hint() *Hint {
	in := e.in
	switch {
	case e.isInHead():
		return newHint("unevaluated", in.Clause,
			"%s in the head %s is a term, not a number; put a variable there, and work it out with is/2",
			in.Show(e.term()), in.Where())
	case e.isAssigned():
		variable := e.owner.Args[1-e.arg]
		return newHint("unevaluated", in.Clause, "%s makes %s a term, not a number; = does no arithmetic: write %s",
			in.Cite(e.owner), in.Show(variable), in.Show(term.Make("is", variable, e.term())))
	}
	return shared(in.Clause, mistake.Unevaluated(in.Cite(e.term())))
}

// unevaluatedByTrial finds an expression whose value would make the query succeed.
func unevaluatedByTrial(s *study) *Hint {
	for _, in := range s.suspects() {
		for _, e := range expressionsOf(s, in) {
			if s.cures(e.evaluated(s.M.NewVar())) {
				return e.hint()
			}
		}
	}
	return nil
}

// unevaluatedInCall finds an expression in the deepest failure, where the clauses have numbers.
func unevaluatedInCall(s *study) *Hint {
	f := s.Deepest()
	for i, arg := range f.Called.Args() {
		if !f.IsUsers() || kindOf(f.Proc, i) != numberKind {
			continue
		}
		if message.IsExpression(arg) {
			return shared(f.Via, mistake.Unevaluated(f.Called.ArgText(s.M, i)))
		}
		if isOperation(arg) {
			return newHint("unevaluated", f.Via, "%s is a term, and never matches a number; "+
				"pass a new variable, and work the result out from that with is/2 after the call",
				f.Called.ArgText(s.M, i))
		}
	}
	return nil
}

// expressionAsAnswer finds the goal that has made an answer such as 0+1+1. X-Y is the usual pair,
// and a program about expressions builds them, so only a count or a total is doubted.
func expressionAsAnswer(s *study) *Hint {
	if !answersWithExpression(s) || slices.ContainsFunc(s.Asked.Args(), isOperation) {
		return nil
	}
	for _, step := range s.provingSteps() {
		in := s.SourceOf(step.By)
		if in.IsNonterminal(in.Head) || isAboutExpressions(s, in) {
			continue
		}
		for _, e := range expressionsOf(s, in) {
			isRecursive := len(in.Recursions()) > 0 && in.Callee(e.owner) == in.Clause.Proc
			if (e.isAssigned() || isRecursive) && !mayBePair(e.term()) {
				return e.hint()
			}
		}
	}
	return nil
}

// answersWithExpression reports whether a variable of the query has become an expression, or a list with a total.
func answersWithExpression(s *study) bool {
	_, values, _ := term.Callable(s.Proof.Goal)
	for i, value := range values {
		isExpression := term.Ground(value) && message.IsExpression(value)
		isListOfTotals := kindOfTerm(value) == listKind && holdsTotal(value)
		if ports.IsSlot(s.Asked.Args()[i]) && (isExpression || isListOfTotals) {
			return true
		}
	}
	return false
}

// isAboutExpressions reports whether another clause of the predicate has an expression in its head.
func isAboutExpressions(s *study, in *run.Source) bool {
	return slices.ContainsFunc(s.SourcesOf(in.Clause.Proc), func(other *run.Source) bool {
		return other != in && slices.ContainsFunc(other.Args(), message.IsExpression)
	})
}

// isOperation reports whether t is built with an arithmetic operator, on whatever operands.
func isOperation(t term.Term) bool {
	_, args, _ := term.Callable(t)
	return len(args) == 2 && message.IsNamed(t, "+", "-", "*", "/", "^")
}

// mayBePair reports whether an expression in a clause is like X-Y or X/Y, and unlike N-1.
func mayBePair(t term.Term) bool {
	_, args, _ := term.Callable(t)
	isPair := len(args) == 2 && message.IsNamed(t, "-", "/")
	return isPair && !slices.ContainsFunc(args, term.IsNumber) && !isOperation(args[0])
}

// holdsTotal reports whether t has, at any depth, an expression on numbers that cannot be meant as a pair.
func holdsTotal(t term.Term) bool {
	return !term.Walk(t, func(part term.Term) bool {
		isTotal := message.IsExpression(part) && term.Ground(part) && !message.IsNamed(part, "-", "/")
		return !isTotal
	})
}
