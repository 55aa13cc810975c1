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

// uncoveredCase finds a value in the deepest failure that no head of its predicate takes.
func uncoveredCase(s *study) *Hint {
	f := s.Deepest()
	if s.Parse != nil || !f.IsUsers() || len(f.Attempts) > 0 {
		return nil
	}
	p, name := f.Proc, s.indicator(f.Proc)
	for i, value := range f.Called.Args() {
		if _, isString := value.(term.String); isString && kindOf(p, i) == listKind {
			return newHint("text_type", f.Via,
				"%s is a string, and %s takes a list as argument %d; make one with string_chars/2 or string_codes/2",
				f.Called.ArgText(s.M, i), name, i+1)
		}
		if !isRecursive(f.Call) || !takesApart(p, i) {
			continue
		}
		length, _ := term.Skip(value)
		if term.IsList(value) && skipsLength(p, i, length) && !baseCaseRefused(s, p, i) {
			return newHint("missing_clause", p.Clauses()[0],
				"no clause of %s takes a list of %s as argument %d; if one should, add it",
				name, message.Count(length, "item"), i+1)
		}
		if k := kindOfTerm(value); isPartOfHead(f.Site, i) && k != anyKind && !slices.Contains(kindsOf(p, i), k) {
			return newHint("missing_clause", p.Clauses()[0],
				"no clause of %s takes %s as argument %d; correct the value, or add a clause for it",
				name, f.Called.ArgText(s.M, i), i+1)
		}
	}
	return nil
}

// takesApart reports whether every head of p has a pattern as argument i, and some a compound one.
func takesApart(p *machine.Proc, i int) bool {
	hasCompound := false
	for _, c := range p.Clauses() {
		if ports.IsSlot(c.Args()[i]) {
			return false
		}
		hasCompound = hasCompound || !term.IsAtomic(c.Args()[i])
	}
	return hasCompound
}

// skipsLength reports whether p has a head for a list of some one length as argument i, and none for this length.
func skipsLength(p *machine.Proc, i, length int) bool {
	hasFixedLength := false
	for _, c := range p.Clauses() {
		items, _ := term.Skip(c.Args()[i])
		isFixed := term.IsList(c.Args()[i])
		if items == length || items < length && !isFixed {
			return false
		}
		hasFixedLength = hasFixedLength || isFixed
	}
	return hasFixedLength
}

// baseCaseRefused reports whether the failed recursion has been through a list, as argument i, that a base case of p
// is for. That clause has then said no, and none is missing for the shorter lists.
func baseCaseRefused(s *study, p *machine.Proc, i int) bool {
	for _, f := range s.Failures {
		if f.Proc != p || !term.IsList(f.Called.Args()[i]) {
			continue
		}
		length, _ := term.Skip(f.Called.Args()[i])
		for _, c := range p.Clauses() {
			if items, _ := term.Skip(c.Args()[i]); term.IsList(c.Args()[i]) && items == length && run.IsBaseCase(c, p) {
				return true
			}
		}
	}
	return false
}

// isPartOfHead reports whether a recursive call has, as argument i, a part of what its head has there.
func isPartOfHead(call *machine.Goal, i int) bool {
	if call == nil || call.Proc.Target() != call.Clause.Proc {
		return false
	}
	return message.Occurrences(call.Args[i], call.Clause.Args()[i]) > 0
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
