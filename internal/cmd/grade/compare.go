package grade

import (
	"context"
	"strings"

	"chessprolog/internal/testing/oracle"
	"chessprolog/internal/testing/runner"
)

// differencesOf compares a marked answer with the solution. That is done in a process of its own,
// so that nothing which goes wrong there can touch the mark.
func (e *exam) differencesOf(ctx context.Context, answer runner.Answer, marks sheet) (found []oracle.Difference) {
	if e.solution == nil || marks.hold != nil || runner.OfKind(marks.faults, runner.LoadError) != nil {
		return nil
	}
	if marks.report.HasNamesakes || e.reference.HasNamesakes { // the comparison has all the files in one machine
		return nil
	}
	job := oracle.Job{Solution: *e.solution, Answer: answer, ForTeacher: e.hasReport}
	for _, r := range marks.rows {
		if r.isLost() {
			job.Lost = append(job.Lost, r.Key)
		}
	}
	// If the worker fails, there is only less to say.
	_, _ = runWorker(ctx, order{Exam: e.Exam, Sandbox: e.sandbox, Compare: &job}, func(r reply) { found = r.Differences })
	return found
}

// counterexamples is what the student may read of the differences from the solution.
func (s sheet) counterexamples() string {
	var said strings.Builder
	for _, d := range s.differences {
		if d.ForStudent && d.File != "" { // the tests have told of a predicate that is not there
			said.WriteString("\nA small query that your program gets wrong. It does not change your mark.\n\n" + d.String())
		}
	}
	return said.String()
}
