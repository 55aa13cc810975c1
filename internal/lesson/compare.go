package lesson

import (
	"context"
	"slices"

	"chessprolog/internal/testing/oracle"
	"chessprolog/internal/testing/runner"
)

// ByTestsAlone returns the exercise as it is for an answer that has passed before: no counterexample counts against it.
func (e *Exercise) ByTestsAlone() *Exercise {
	copied := *e
	copied.testsAlone = true
	return &copied
}

// compared adds what the solution shows to the result of the tests. A counterexample takes a pass back.
// Where a test is lost, its explanation has a query already, so another is added only with the faulty clause.
func (c *checker) compared(ctx context.Context, report runner.Report, result Result) (Result, error) {
	isRefused := runner.OfKind(report.Faults, runner.BannedUse) != nil
	if result.Passed && c.testsAlone || !result.Passed && (isRefused || !c.explains) {
		return result, ctx.Err()
	}
	job := oracle.Job{Solution: c.answerOf(c.Solution), Answer: c.answerOf(c.answer)}
	for _, lost := range report.Lost() {
		job.Lost = append(job.Lost, lost.Key)
	}
	differences, err := oracle.Compare(ctx, c.runner, job)
	located := slices.IndexFunc(differences, func(d oracle.Difference) bool { return d.Line > 0 })
	switch {
	case result.Passed && len(differences) > 0:
		result.Passed, result.FaultyLine = false, differences[0].Line
		result.Explanation = "Your answer passes every test, but it gets this query wrong:\n\n" +
			differences[0].String()
	case located >= 0:
		result.FaultyLine = differences[located].Line
		result.Explanation += "\nA small query that your answer gets wrong:\n\n" + differences[located].String()
	}
	return result, err
}
