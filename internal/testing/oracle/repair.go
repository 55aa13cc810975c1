package oracle

import (
	"slices"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

// A repair is one edit after which the program agrees with the solution on every query. It is never shown:
// it only tells which clause is at fault.

// The search costs at most repairCalls calls. To compile a clause counts as clauseCost calls.
const repairCalls, clauseCost = 1_500_000, 10

// search is the search for the repairs of one mismatch.
type search struct {
	*program
	procs  []*machine.Proc // those that ran
	checks []*query        // the mismatch first, and then those that have last refuted an edit
	spent  int
	// standIns has the edited predicate that is being tried.
	standIns map[*machine.Proc]*machine.Proc
}

// repairable lists the clauses that have a repair. It reports whether it has tried them all.
func (s *search) repairable() (clauses []*machine.Clause, isComplete bool) {
	for _, proc := range s.procs {
		for _, clause := range proc.Clauses() {
			if clause.Source == nil || clause.Matching || s.isSpent() {
				return clauses, false
			}
			if s.repairs(clause, editsOf(clause, s.procs)) {
				clauses = append(clauses, clause)
			}
		}
	}
	return clauses, !s.isSpent()
}

// leaveGap reports whether these are two clauses of one predicate, of which either could take the case that both miss,
// as with X < Y and X > Y.
func (s *search) leaveGap(clauses []*machine.Clause) bool {
	return len(clauses) == 2 && clauses[0].Proc == clauses[1].Proc &&
		s.repairs(clauses[0], widenings(clauses[0])) && s.repairs(clauses[1], widenings(clauses[1]))
}

// unguarded returns the last clause of a predicate, if a cut in the one before it is the only repair.
// Whether that cut is missing or a test of its own, it is the last clause that answers when it should not.
func (s *search) unguarded() *machine.Clause {
	var found []*machine.Clause
	for _, proc := range s.procs {
		clauses := proc.Clauses()
		if last := len(clauses) - 1; last > 0 && s.repairs(clauses[last-1], withCuts(clauses[last-1])) {
			found = append(found, clauses[last])
		}
	}
	if len(found) != 1 {
		return nil
	}
	return found[0]
}

func (s *search) isSpent() bool { return s.spent > repairCalls || s.ctx.Err() != nil }

// repairs reports whether one of the edits of a clause is a repair.
func (s *search) repairs(clause *machine.Clause, edits []term.Term) bool {
	return slices.ContainsFunc(edits, func(edited term.Term) bool {
		return !s.isSpent() && s.install(clause, edited) && s.passes()
	})
}

// install has a copy of the clause's predicate stand in for it, with the edited clause. It reports whether that compiles.
func (s *search) install(clause *machine.Clause, edited term.Term) bool {
	m, proc := s.Machine, clause.Proc
	standIn := proc.WithoutClauses()
	s.standIns = map[*machine.Proc]*machine.Proc{proc: standIn}
	err := s.try(func() error {
		for _, other := range proc.Clauses() {
			var rule term.Term = term.Pair(term.Neck, other.Head, other.Body)
			if other == clause {
				rule = edited
			}
			rule = m.Instantiate(rule, make([]term.Term, other.Vars+1)) // an edit may add a variable
			m.Add(standIn, proc.Scope.NewClause(rule, "", nil), false)
			s.spent += clauseCost
		}
		return nil
	})
	return err == nil
}

// passes gives the first check few calls, since it is small, and many edits make a loop.
func (s *search) passes() bool {
	for i, q := range s.checks {
		calls := usualCalls(q.expected)
		if i == 0 {
			calls = 100 + 10*(q.expected.calls+min(q.magnitude, 100))
		}
		got := s.askEdited(q.goal, calls, &attempt{s.standIns, q.expected})
		s.spent += got.calls
		if got.agreesWith(q.expected) {
			continue
		}
		if i > 0 {
			s.checks = slices.Insert(slices.Delete(s.checks, i, i+1), 1, q)
		}
		return false
	}
	return true
}
