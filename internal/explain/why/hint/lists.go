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

// This file finds the mistakes in taking a list apart, and in building a result.

// commaForBar finds [H,T] for [H|T]. It mends all the clauses of a predicate at once, since the slip is often a habit.
func commaForBar(s *study) *Hint {
	for _, call := range s.FirstCalls {
		var first *Hint
		var all []change
		for _, in := range s.SourcesOf(call.Proc) {
			mended := unchanged(in)
			for part := range in.Parts() {
				cure := withBar(in, part)
				if cure == nil {
					continue
				}
				if s.cures(unchanged(in).throughout(part, cure)) {
					return barHint(in, part, cure)
				}
				if first == nil {
					first = barHint(in, part, cure)
				}
				mended = mended.throughout(part, cure)
			}
			all = append(all, mended)
		}
		if first != nil && s.cures(all...) {
			return first
		}
	}
	return nil
}

// commaForBarInProof needs no trial, as it asks for the sure signs that `chessprolog check` does.
func commaForBarInProof(s *study) *Hint {
	for _, step := range s.provingSteps() {
		in := s.SourceOf(step.By)
		if list, cure := message.CommaForBar(in.Rule, rulesOf(s, step.Proc)); list != nil {
			return barHint(in, list, cure)
		}
	}
	return nil
}

func rulesOf(s *study, p *machine.Proc) (rules []message.Rule) {
	for _, in := range s.SourcesOf(p) {
		rules = append(rules, in.Rule)
	}
	return rules
}

func barHint(in *run.Source, list, cure term.Term) *Hint {
	items, _ := term.Skip(list)
	_, rest := term.Skip(cure)
	return shared(in.Clause, mistake.CommaForBar(in.Cite(list), items, in.Show(rest), in.Show(cure)))
}

// withBar returns [A|B] for [A,B], if B may be meant as the rest of the list, and otherwise nil.
func withBar(in *run.Source, list term.Term) term.Term {
	items, tail := term.Prefix(list)
	last := len(items) - 1
	if last < 1 || !term.Is(tail, term.Nil) || !term.IsVar(items[last]) {
		return nil
	}
	ignoredInHead := last == 1 && in.Uses(items[last]) == 1 && slices.Contains(in.Args(), list)
	if !ignoredInHead && !isUsedAsList(in, items[last]) {
		return nil
	}
	return term.PartialList(items[:last], items[last])
}

// isUsedAsList reports whether the clause has the variable v where a list belongs.
func isUsedAsList(in *run.Source, v term.Term) bool {
	for _, goal := range append(slices.Collect(in.Goals()), in.Head) {
		_, args, _ := term.Callable(goal)
		for i, arg := range args {
			if p := in.Callee(goal); term.Deref(arg) == v && p != nil && kindOf(p, i) == listKind {
				return true
			}
		}
	}
	for _, call := range in.Recursions() { // an accumulator
		for i, arg := range call {
			parameter := in.Args()[i]
			growsIntoList := term.Deref(parameter) == v && kindOfTerm(arg) == listKind
			comesOfList := term.Deref(arg) == v && kindOfTerm(parameter) == listKind
			if growsIntoList || comesOfList {
				return true
			}
		}
	}
	return false
}

// appendedItem finds a call of append/3 on something that is no list, as in append(T, H, R).
func appendedItem(s *study) *Hint {
	calls := s.tests()
	if s.Proof != nil {
		calls = s.provedBuiltins()
	}
	for w := range calls {
		if !w.Is("append") || w.IsUsers() || len(w.goal.Args) != 3 {
			continue
		}
		for i, value := range w.Called.Args()[:2] {
			if _, isString := value.(term.String); isString {
				return newHint("text_type", w.in.Clause,
					"append/3 %s joins lists, and %s is a string; use string_concat/3",
					w.in.Where(), w.Called.ArgText(s.M, i))
			}
			arg, k := w.goal.Args[i], kindOfTerm(value)
			isRestOfImproperList := i == 0 && term.IsVar(arg) && !isItem(w.in, arg) // the mistake is elsewhere
			if k == anyKind || k == listKind || isRestOfImproperList {
				continue
			}
			return newHint("item_for_list", w.in.Clause,
				"append/3 joins lists, and %s is an item, not a list; write %s",
				w.in.Cite(arg), w.in.Show(withArg(w.goal, i, term.List(arg))))
		}
	}
	return nil
}

// isItem reports whether the head has v as an item of a list.
func isItem(in *run.Source, v term.Term) bool {
	return slices.ContainsFunc(in.Args(), func(arg term.Term) bool {
		items, _ := term.Prefix(arg)
		return slices.Contains(items, term.Deref(v))
	})
}

// droppedAccumulator finds a base case that does not hand back what has been built.
func droppedAccumulator(s *study) *Hint {
	for _, call := range s.FirstCalls {
		if cure, h, _ := handBack(s, call.Proc); h != nil && s.cures(cure) {
			return h
		}
	}
	return nil
}

func droppedAccumulatorInProof(s *study) *Hint {
	for _, step := range s.provingSteps() {
		if cure, h, certain := handBack(s, step.Proc); certain && cure.of.Clause == step.By {
			return h
		}
	}
	return nil
}

// handBack returns a nil hint unless p drops an accumulator. certain is as for message.DroppedAccumulator.
func handBack(s *study, p *machine.Proc) (cure change, h *Hint, certain bool) {
	found, certain, ok := message.DroppedAccumulator(rulesOf(s, p))
	if !ok {
		return cure, nil, false
	}
	base := s.SourcesOf(p)[found.Base]
	head, names := found.Cure(base.Head, base.Names, s.M.NewVar())
	dropped := mistake.DroppedAccumulator(base.Where(), s.indicator(p), ports.Write(s.M, head, names))
	return change{base, message.Rule{Head: head, Body: base.Body}}, shared(base.Clause, dropped), certain
}

// wrongDirection finds a result that is built on the way down, as an accumulator is.
func wrongDirection(s *study) *Hint {
	for _, call := range s.FirstCalls {
		if cures, h := buildInHeads(s, call); h != nil && s.cures(cures...) {
			return h
		}
	}
	return nil
}

// resultLeftUnbound finds the same in a goal that succeeds, and leaves its result unbound.
func resultLeftUnbound(s *study) *Hint {
	leavesUnbound := func(answer term.Term) bool {
		_, values, _ := term.Callable(answer)
		return slices.ContainsFunc(values, term.IsVar)
	}
	if !leavesUnbound(s.Proof.Goal) {
		return nil
	}
	for _, call := range s.FirstCalls {
		cures, h := buildInHeads(s, call)
		if h == nil {
			continue
		}
		if answers := s.try(s.Query.Body, 1, cures...).Answers; len(answers) == 1 && !leavesUnbound(answers[0]) {
			return h
		}
	}
	return nil
}

// buildInHeads changes each clause that adds to the result in its recursive call, so that it adds to it in its head.
// first is the first call of the predicate.
func buildInHeads(s *study, first *run.Call) (cures []change, h *Hint) {
	for _, in := range s.SourcesOf(first.Proc) {
		call, i := addsInCall(in)
		if call == nil || isAccumulator(s, first, i) {
			continue
		}
		head := in.Head.(*term.Struct)
		plainCall := withArg(call, i, head.Args[i])
		cure := replacing(in, call, plainCall)
		cure.to.Head = withArg(head, i, call.Args[i])
		cures = append(cures, cure)
		if h == nil {
			h = newHint("wrong_direction", in.Clause, "the clause %s builds %s in its recursive call, "+
				"where nothing hands it back; build it in the head, as in %s, and call %s",
				in.Where(), in.Show(call.Args[i]), in.Show(cure.to.Head), in.Show(plainCall))
		}
	}
	return cures, h
}

// addsInCall returns the only recursive call of a clause, if that has [X|R] as the argument i where the head has R.
func addsInCall(in *run.Source) (call *term.Struct, i int) {
	calls := in.Recursions()
	if len(calls) != 1 {
		return nil, 0
	}
	for i, arg := range calls[0] {
		items, rest := term.Skip(arg)
		isPartial := items > 0 && term.IsVar(rest)
		if isPartial && rest == term.Deref(in.Args()[i]) && in.Uses(rest) == 2 {
			return term.New(in.Clause.Proc.Name, calls[0]...), i
		}
	}
	return nil, 0
}

// isAccumulator reports whether argument i was given a value to start from, and a base case makes use of it.
func isAccumulator(s *study, first *run.Call, i int) bool {
	usesIt := func(in *run.Source) bool {
		arg := in.Args()[i]
		return len(in.Recursions()) == 0 && term.IsVar(arg) && in.Uses(arg) > 1
	}
	return !ports.IsSlot(first.Called.Args()[i]) && slices.ContainsFunc(s.SourcesOf(first.Proc), usesIt)
}
