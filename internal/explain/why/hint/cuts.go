package hint

import (
	"slices"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/explain/ports"
	"chessprolog/internal/explain/why/run"
	"chessprolog/internal/message"
)

// This file finds a cut that removes a right answer, and one that lets a wrong answer through.

func withoutCuts(in *run.Source) change { return replacing(in, term.Cut, term.True) }

func isFail(goal term.Term) bool {
	return term.IsAtomic(goal) && message.IsNamed(goal, "fail", "false")
}

// cutAnswer finds the clause without whose cut the query has the answer.
func cutAnswer(s *study) *Hint {
	tried := map[*machine.Clause]bool{}
	for _, cut := range slices.Backward(s.Cuts) {
		if tried[cut.Clause] || !cut.Clause.Proc.IsUsers() || cut.Clause.Matching {
			continue
		}
		tried[cut.Clause] = true
		in := s.SourceOf(cut.Clause)
		goals := message.Conjuncts(in.Body)
		if isFail(goals[len(goals)-1]) || refusesResult(s, in) { // such a cut is there to remove answers
			continue
		}
		answers := s.try(s.Query.Body, s.Wanted, withoutCuts(in)).Answers
		if len(answers) < s.Wanted {
			continue
		}
		answer := answers[s.Wanted-1]
		return newHint("cut", in.Clause, "the cut %s removed the choice that leads to %s; if that is a right answer, "+
			"remove the cut, or put it after the goals that may still fail",
			in.Where(), ports.Write(s.M, answer, message.WithBlanks(answer, nil)))
	}
	return nil
}

// refusesResult reports whether the clause has chosen its case by tests alone, cut, and then found that the result it
// was given is not its own. That is what a cut before the result is for.
func refusesResult(s *study, in *run.Source) bool {
	goals := message.Conjuncts(in.Body)
	cut := indexOf(goals, term.Cut)
	if cut < 0 || len(in.Args()) < 2 || !choosesByInputs(in, cut) {
		return false
	}
	isParameter := func(t term.Term) bool { return term.IsVar(t) && slices.Contains(in.Args(), t) }
	binds := func(step *run.Step) bool { return len(step.Called.Vars) > 0 }
	for w := range s.failedTests() {
		if w.in != in || !w.Is("=", "is") || indexOf(goals, w.goal) < cut {
			continue
		}
		before := w.Before.Steps()
		guard := before[:min(cut, len(before))]
		if slices.ContainsFunc(w.goal.Args, isParameter) && !slices.ContainsFunc(guard, binds) {
			return true
		}
	}
	return false
}

// choosesByInputs reports whether something other than the last argument decides that the clause applies.
// cut is the place of its cut among its goals.
func choosesByInputs(in *run.Source, cut int) bool {
	inputs := in.Args()[:len(in.Args())-1]
	all := term.List(inputs...)
	isRepeated := func(v *term.Var) bool { return message.Occurrences(v, all) > 1 }
	return cut > 0 || slices.ContainsFunc(inputs, term.IsAtomic) || slices.ContainsFunc(term.Variables(all), isRepeated)
}

// lateCut finds a cut that comes after its clause has bound the result. When another result is given, the head does
// not match, the cut is never reached, and a later clause proves what the cut was meant to rule out.
func lateCut(s *study) *Hint {
	const mostClauses = 20
	for _, step := range s.provingSteps() {
		isWhollyGiven := !step.Called.Partial && len(step.Called.Vars) == 0
		if step.Proc.Arity < 2 || !isWhollyGiven || len(step.Proc.Clauses()) > mostClauses {
			continue
		}
		if h := lateCutAbove(s, step); h != nil {
			return h
		}
	}
	return nil
}

func lateCutAbove(s *study, step *run.Step) *Hint {
	const mostAnswers = 20
	p, result := step.Proc, s.M.NewVar()
	proved, _ := step.Called.Instance(s.M)
	question := withArg(proved.(*term.Struct), p.Arity-1, result)

	var suspect *run.Source
	var uncut []change
	for _, c := range p.Clauses()[:max(0, slices.Index(p.Clauses(), step.By))] {
		in := s.SourceOf(c)
		uncut = append(uncut, withoutCuts(in))
		cut := indexOf(message.Conjuncts(in.Body), term.Cut)
		matches := ports.FirstMismatch(s.M, c, question.Args) == p.Arity
		mayCut := cut >= 0 && matches
		if suspect == nil && mayCut && choosesByInputs(in, cut) {
			suspect = in
		}
	}
	if suspect == nil || p.Matching() {
		return nil
	}
	goal := term.Pair(term.Colon, p.Scope, question)
	with := s.try(goal, mostAnswers)
	if !with.Ended || len(with.Answers) != 1 {
		return nil
	}
	only := with.Answers[0]
	givesAnother := term.Ground(only) && term.Compare(only, proved) != 0
	if !givesAnother || indexOf(s.try(goal, mostAnswers, uncut...).Answers, proved) < 0 {
		return nil
	}
	return newHint("late_cut", suspect.Clause,
		"%s gives only %s, yet %s succeeds: the clause %s binds its result before its cut, so with another result "+
			"it never reaches the cut. Bind the result after the cut, or use if-then-else.",
		ports.Write(s.M, question, ports.Names{result: "Result"}), ports.Write(s.M, only, nil),
		ports.Write(s.M, proved, nil), suspect.Where())
}
