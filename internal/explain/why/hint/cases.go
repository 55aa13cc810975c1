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

// This file finds what is wrong with the cases of a predicate: one is missing, or two overlap.

// noBaseCase finds a predicate, or a nonterminal, that has failed because all its clauses recurse.
func noBaseCase(s *study) *Hint {
	if s.Parse != nil {
		for _, stop := range s.Parse.Stops {
			if rule := stop.Caller; !run.HasBaseCase(rule.Proc) {
				return shared(stop.Site.Clause, mistake.NoBaseCase(rule.Nonterminal(), "", ""))
			}
		}
		return nil
	}
	f := s.Deepest()
	if !f.IsUsers() || len(f.Proc.Clauses()) == 0 || run.HasBaseCase(f.Proc) {
		return nil
	}
	call := ""
	if isRecursive(f.Call) {
		call = f.Called.Text(s.M)
	}
	return shared(f.Proc.Clauses()[0], mistake.NoBaseCase(s.indicator(f.Proc), call, strayFact(f.Proc)))
}

func isRecursive(c *run.Call) bool { return c.Caller != nil && c.Caller.Proc == c.Proc }

// strayFact names a lone fact that may be meant as the base case of p, or returns "".
func strayFact(p *machine.Proc) string {
	meant := message.Predicate{Name: p.Name, Arity: p.Arity}
	for _, other := range p.Scope.Procs() {
		written, clauses := message.Predicate{Name: other.Name, Arity: other.Arity}, other.Clauses()
		if len(clauses) == 1 && clauses[0].Goals == nil && message.MayMean(written, meant) {
			return written.String() + " at " + ports.PlaceOf(clauses[0])
		}
	}
	return ""
}

// stringForList finds a string in the deepest failure, where the heads of its predicate have lists.
func stringForList(s *study) *Hint {
	f := s.Deepest()
	if s.Parse != nil || !f.IsUsers() || len(f.Attempts) > 0 {
		return nil
	}
	for i, value := range f.Called.Args() {
		if _, isString := value.(term.String); isString && kindOf(f.Proc, i) == listKind {
			return newHint("text_type", f.Via,
				"%s is a string, and %s takes a list as argument %d; make one with string_chars/2 or string_codes/2",
				f.Called.ArgText(s.M, i), s.indicator(f.Proc), i+1)
		}
	}
	return nil
}

// failureDrivenLoop finds a loop that prints and then fails, with no clause to succeed once its work is done.
func failureDrivenLoop(s *study) *Hint {
	for _, f := range slices.Backward(s.Failures) {
		if !f.IsUsers() || len(f.Attempts) != 1 || len(f.Proc.Clauses()) != 1 {
			continue
		}
		if stopped := f.Attempts[0].Stopped; stopped == nil || !isFail(stopped.Goal) {
			continue
		}
		in := s.SourceOf(f.Proc.Clauses()[0])
		goals := message.Conjuncts(in.Body)
		firstPrint := slices.IndexFunc(goals, func(goal term.Term) bool { return onlyPrints(in, goal) })
		if firstPrint > 0 && indexOf(goals, term.Cut) < 0 {
			return newHint("missing_clause", in.Clause, "the loop %s ends in fail, so %s fails when its work is done; "+
				"add a clause below it that just succeeds, or use forall/2", in.Where(), s.indicator(f.Proc))
		}
	}
	return nil
}

// repeatedAnswer says why an answer has come a second time.
func repeatedAnswer(s *study) *Hint {
	fork := s.ForkFrom(s.Repeated())
	if fork == nil {
		return nil
	}
	a, b := fork.Old.By, fork.New.By
	switch {
	case fork.Old.Text != fork.New.Text || a == nil || b == nil:
		return newHint("duplicate", fork.New.Via, "Prolog gives an answer once for each proof, and both of these "+
			"lead to this one; distinct/1 or setof/3 gives each answer once")
	case a.Source == nil || b.Source == nil:
		return newHint("overlap", b, "%s is proved by two clauses, of which one or both were asserted; "+
			"test for it before assertz/1 adds it", fork.New.Text)
	case ports.SameShape(a.Head, b.Head) && ports.SameShape(a.Body, b.Body):
		return newHint("overlap", b, "the clause at %s repeats the one at %s; remove it",
			ports.PlaceOf(b), ports.PlaceOf(a))
	}
	return newHint("overlap", b,
		"two clauses of %s prove %s, at %s and %s; see that only one of them applies, or use distinct/1",
		s.indicator(b.Proc), fork.New.Text, ports.PlaceOf(a), ports.PlaceOf(b))
}
