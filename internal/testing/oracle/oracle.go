// Package oracle uses the teacher's solution to find a student's mistake. It asks both programs small queries that are
// shaped like the tests' own, reports the smallest on which they differ, and names the faulty clause if that is sure.
// Where it is in doubt it says nothing.
//
// Start with [Compare]. seeds.go sees what the tests ask, queries.go varies that with the terms of shapes.go and
// values.go, and program.go asks it. Then repair.go and descent.go look for the clause, and wording.go makes a
// [Difference] of it all.
package oracle

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"chessprolog/internal/testing/runner"
	"chessprolog/internal/testing/shield"
)

// Job is one comparison. It can be sent to another process as JSON.
type Job struct {
	Solution, Answer runner.Answer
	// Lost has the keys of the tests that the answer has lost.
	Lost []string
	// ForTeacher also looks for the differences that a student may not see.
	ForTeacher bool
}

// Patience bounds a comparison. All else is bounded by counting calls, which is the same on every computer.
// The clock is for what makes few calls and is slow, such as squaring a number again and again.
const Patience = 15 * time.Second

// comparison is the state of one Job.
type comparison struct {
	Job
	solution, student *program
	topics            []*topic
	secrets           []goal // what the hidden tests ask
}

// Compare returns at most one difference for each predicate that the tests ask about.
// Those that the student may see come first. An answer that does not load has none.
func Compare(ctx context.Context, r *runner.Runner, job Job) (differences []Difference, err error) {
	solved, err := r.Open(ctx, job.Solution)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, solved.Close()) }()
	answered, err := r.Open(ctx, job.Answer)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, answered.Close()) }()
	if !isWhole(solved) || !isWhole(answered) {
		return nil, nil
	}

	limited, cancel := context.WithTimeout(ctx, Patience)
	defer cancel()
	c := comparison{Job: job, solution: newProgram(limited, solved), student: newProgram(limited, answered)}
	c.chooseQueries()
	return c.differences(), context.Cause(ctx)
}

func isWhole(s *runner.Session) bool {
	return runner.OfKind(slices.Concat(s.Faults, s.TeacherFaults), runner.LoadError) == nil
}

// mismatch is a query with the student's outcome, which is not the solution's.
type mismatch struct {
	*query
	got outcome
}

// differences leaves out a predicate that may be wrong only because it calls one that is reported.
func (c *comparison) differences() (differences []Difference) {
	var all []mismatch
	for _, t := range c.topics {
		if m, found := c.smallestMismatch(t); found {
			all = append(all, m)
		}
	}
	slices.SortStableFunc(all, func(a, b mismatch) int {
		return cmp.Or(
			trueFirst(a.forStudent, b.forStudent),
			cmp.Compare(len(a.among(all)), len(b.among(all))),
			compareSizes(a.query, b.query),
		)
	})
	var reported []mismatch
	for _, m := range all {
		if m.among(reported) == nil {
			reported = append(reported, m)
			differences = append(differences, c.describe(m, c.locate(m, all)))
		}
	}
	return differences
}

// among returns the others whose predicates the student's program has called for m.
func (m mismatch) among(all []mismatch) (called []shield.Predicate) {
	for _, other := range all {
		if other.predicate != m.predicate && m.got.hasCalled(other.predicate) {
			called = append(called, other.predicate)
		}
	}
	return called
}

func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

// smallestMismatch asks the student's program the queries of a topic, in their order.
func (c *comparison) smallestMismatch(t *topic) (mismatch, bool) {
	const mostUnfinished = 5
	unfinished, costliest := 0, 0
	for _, q := range t.queries {
		got := c.student.ask(q.goal, usualCalls(q.expected))
		if got.ending == overLimit && !got.hasUnwanted(q.expected) {
			got = c.askAtLength(q, costliest)
		}
		if got.contradicts(q.expected) {
			return mismatch{q, got}, true
		}
		if got.ending == overLimit {
			unfinished++
		} else {
			costliest = max(costliest, got.calls)
		}
		if unfinished == mostUnfinished {
			break
		}
	}
	return mismatch{}, false
}

// usualCalls is what the student's program gets at first.
func usualCalls(expected outcome) int { return 5000 + 20*expected.calls }

// askAtLength tells a loop from a program that is only slow, such as a sort that tries every permutation.
// The cost of a slow program grows step by step. A loop takes a small query, and hundreds of times the calls of
// the costliest before it, and still goes on.
func (c *comparison) askAtLength(q *query, costliest int) outcome {
	const fewestCalls, mostCalls, leap = 150_000, 400_000, 300
	calls := max(fewestCalls, leap*costliest, leap*q.expected.calls)
	if calls > mostCalls || !q.isSmall() {
		return outcome{ending: overLimit}
	}
	got := c.student.ask(q.goal, calls)
	if got.ending == overLimit && !q.isPassed {
		got.ending = endless
	}
	return got
}

// locate names a clause if it alone can be repaired by one edit, or if algorithmic debugging ends in it
// and the repairs do not speak against that.
func (c *comparison) locate(m mismatch, all []mismatch) fault {
	found := c.descend(m)
	s := search{program: c.student, procs: m.got.called, checks: c.checksFor(m, all)}
	repairable, isComplete := s.repairable()
	switch {
	case isComplete && len(repairable) == 1:
		return fault{call: m.goal, clause: repairable[0]}
	case isComplete && s.leaveGap(repairable):
		return fault{call: m.goal, clause: repairable[0], partner: repairable[1]}
	case len(repairable) > 0 && !slices.Contains(repairable, found.clause):
		found.clause = nil
	case isComplete && found.clause == nil:
		found.clause = s.unguarded()
	}
	return found
}

// checksFor lists the queries that a repair must get right: all but those on another fault, apart from this one.
func (c *comparison) checksFor(m mismatch, all []mismatch) []*query {
	checks := []*query{m.query}
	for _, t := range c.topics {
		isFaulty := slices.ContainsFunc(all, func(other mismatch) bool { return other.predicate == t.predicate })
		if !isFaulty || m.got.hasCalled(t.predicate) {
			checks = append(checks, t.queries...)
		}
	}
	return checks
}
