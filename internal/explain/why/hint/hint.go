// Package hint names the mistake that a run shows. It knows the run only as a [run.Run].
//
// A wrong hint is worse than none, and a goal may be rightly false. So each finder wants a sign of its mistake in the
// run or in a clause, and where that is no proof, it tries its cure first (trial.go).
//
// Start with hint.go, which lists the finders in the order that they are asked.
package hint

import (
	"fmt"
	"iter"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/explain/ports"
	"chessprolog/internal/explain/why/run"
	"chessprolog/internal/message/mistake"
)

// Hint names a mistake and its cure.
type Hint struct {
	// Cause is the kind of mistake, as a fixed word such as "left_recursion".
	Cause string `json:"cause"`
	Text  string `json:"text"`
	// File and Line are those of the clause to change. They are zero if the mistake is in the query.
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitempty"`
}

// For returns the hint for a run, or nil.
func For(r *run.Run) *Hint {
	s := &study{Run: r}
	switch {
	case r.Proof != nil:
		return s.first(repeatedAnswer, comparedAsTerms, earlyTestThatHeld, appendedItem, groupedAnswer,
			commaForBarInProof, droppedAccumulatorInProof, resultLeftUnbound, expressionAsAnswer, lateCut)
	case r.Loop != nil:
		return forLoop(s)
	case r.Found > 0:
		return cutAnswer(s)
	case r.Deepest() == nil, r.Deepest().IsUsers() && r.Deepest().Proc.Tabled:
		return nil
	}
	return s.first(reassignment, comparedAsTerms, earlyTest, identity, unevaluatedByTrial, commaForBar, appendedItem,
		grouping, noSolutions, droppedAccumulator, lowerCase, misspelling, codesForAtoms, failureDrivenLoop,
		wrongDirection, swappedArguments, cutAnswer, openNegation, unevaluatedInCall, noBaseCase, stringForList)
}

// study is a run, and what has been spent on trying cures for it.
type study struct {
	*run.Run
	trials, spent int
}

// finder looks for one kind of mistake. It returns nil if it finds none.
type finder func(*study) *Hint

func (s *study) first(finders ...finder) *Hint {
	for _, find := range finders {
		if h := find(s); h != nil {
			return h
		}
	}
	return nil
}

// newHint is about the clause c, which is nil for the query.
func newHint(cause string, c *machine.Clause, format string, args ...any) *Hint {
	h := &Hint{Cause: cause, Text: fmt.Sprintf(format, args...)}
	if c != nil && c.Source != nil {
		h.File, h.Line = c.Source.File, c.Source.Pos.Line
	}
	return h
}

// shared is newHint for a mistake that other tools know too.
func shared(c *machine.Clause, m mistake.Mistake) *Hint { return newHint(m.Cause, c, "%s", m) }

// writtenCall is a call with the goal that made it.
type writtenCall struct {
	*run.Call
	in   *run.Source
	goal *term.Struct
}

// locate reports false if the goal is not known, or has no arguments.
func (s *study) locate(c *run.Call) (w writtenCall, ok bool) {
	in, written := s.Origin(c)
	goal, ok := written.(*term.Struct)
	return writtenCall{c, in, goal}, ok
}

// cite shows the goal, and says where it is.
func (w writtenCall) cite() string { return w.in.Cite(w.goal) }

// unbound lists the variables of the goal that had no value.
func (w writtenCall) unbound() []term.Term { return w.UnboundIn(w.goal) }

// tests yields the run's tests that held or failed, and failedTests only the second.
func (s *study) tests() iter.Seq[writtenCall]       { return s.locateTests(true) }
func (s *study) failedTests() iter.Seq[writtenCall] { return s.locateTests(false) }

func (s *study) locateTests(heldToo bool) iter.Seq[writtenCall] {
	return func(yield func(writtenCall) bool) {
		for _, t := range s.Tests {
			if t.Held && !heldToo {
				continue
			}
			if w, ok := s.locate(t.Call); ok && !yield(w) {
				return
			}
		}
	}
}

// provedBuiltins yields the calls of the library's in the proof.
func (s *study) provedBuiltins() iter.Seq[writtenCall] {
	return func(yield func(writtenCall) bool) {
		for _, l := range s.Proof.Lines {
			if l.By != nil {
				continue
			}
			if w, ok := s.locate(l.Call); ok && !yield(w) {
				return
			}
		}
	}
}

// provingSteps has the first step of the proof for each clause of the user's that it uses.
func (s *study) provingSteps() (steps []*run.Step) {
	seen := map[*machine.Clause]bool{}
	for _, l := range s.Proof.Lines {
		if l.By != nil && l.By.Proc.IsUsers() && !seen[l.By] {
			seen[l.By] = true
			steps = append(steps, l.Step)
		}
	}
	return steps
}

// isBlamed reports whether the report shows the failure of a call from the place where c was made.
func (s *study) isBlamed(c *run.Call) bool {
	samePlace := func(f *run.Failure) bool { return f != nil && f.Site == c.Site && f.Proc == c.Proc }
	for _, f := range s.Failures {
		if samePlace(f) {
			return true
		}
	}
	for _, a := range s.Deepest().Attempts {
		if samePlace(a.Stopped) {
			return true
		}
	}
	return false
}

// suspects lists the clauses of the predicates that the run has called. Of a large one, only those that matched.
func (s *study) suspects() (all []*run.Source) {
	const small, most = 100, 400
	for _, call := range s.FirstCalls {
		clauses := call.Proc.Clauses()
		if len(clauses) > small {
			clauses = s.enteredOf(call.Proc)
		}
		for _, c := range clauses[:min(len(clauses), small)] {
			if call.Proc.IsUsers() && len(all) < most {
				all = append(all, s.SourceOf(c))
			}
		}
	}
	return all
}

func (s *study) enteredOf(p *machine.Proc) (clauses []*machine.Clause) {
	for _, c := range s.Entered {
		if c.Proc == p {
			clauses = append(clauses, c)
		}
	}
	return clauses
}

func (s *study) indicator(p *machine.Proc) string { return ports.Indicator(s.M, p) }
