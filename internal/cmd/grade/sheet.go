package grade

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"chessprolog/internal/cmd/grade/intake"
	"chessprolog/internal/testing/oracle"
	"chessprolog/internal/testing/plunit"
	"chessprolog/internal/testing/runner"
	"chessprolog/internal/text"
)

// The verdicts that the parent gives or looks at.
const (
	pass       = "pass"
	skipped    = "skipped"
	loadError  = "load_error"
	held       = "held"
	incomplete = "incomplete"
)

// sheet is the marks of one submission.
type sheet struct {
	intake.Submission
	rows   []row // one for each test, even if it is skipped
	faults []runner.Fault
	report runner.Report
	hold   *intake.Hold // why it has no mark; nil if it has one
	// differences are those from the solution, at most one for each predicate. They change no mark.
	differences []oracle.Difference
}

// row is the verdict on one test of one submission.
type row struct {
	test
	plunit.Result
	summary string // all the reasons, in a line
}

func (r row) counts() bool { return r.Verdict != skipped }

func (r row) isLost() bool { return r.Verdict.Lost() }

func (r row) earned() float64 {
	if r.Verdict == pass {
		return r.Points
	}
	return 0
}

func (s sheet) total() (earned, most float64) {
	for _, r := range s.rows {
		if r.counts() {
			earned, most = earned+r.earned(), most+r.Points
		}
	}
	return earned, most
}

func (s sheet) incomplete() bool {
	return slices.ContainsFunc(s.rows, func(r row) bool { return r.Verdict == incomplete })
}

func points(n float64) string { return strconv.FormatFloat(n, 'g', 12, 64) }

func (s sheet) score() string {
	earned, most := s.total()
	if s.incomplete() {
		return points(earned) + " of " + points(most) + ", incomplete"
	}
	return points(earned) + " of " + points(most)
}

// mark grades one submission.
func (e *exam) mark(ctx context.Context, s intake.Submission) sheet {
	if ctx.Err() != nil {
		return e.unfinished(s, runner.Report{})
	}
	work, hold := s.Read()
	if hold != nil {
		return e.heldSheet(s, hold)
	}
	report, err := e.supervise(ctx, answerOf(work))
	switch {
	case err != nil && ctx.Err() != nil:
		return e.unfinished(s, report)
	case err != nil:
		return e.heldSheet(s, &intake.Hold{Cause: err.Error(), Cure: "grade it again"})
	}
	marks := e.sheetOf(s, report, work.Unread)
	marks.differences = e.differencesOf(ctx, answerOf(work), marks)
	return marks
}

// sheetOf makes the sheet of a report. unread, which may be nil, holds any mark but full marks.
func (e *exam) sheetOf(s intake.Submission, report runner.Report, unread *intake.Hold) sheet {
	marks := e.rowsOf(s, report, plunit.Result{
		Verdict: loadError, Detail: "this test does not load after the submission; it may need an operator from it",
	})
	if unread != nil && slices.ContainsFunc(marks.rows, row.isLost) {
		marks.holdFor(&runner.Hold{Cause: unread.Cause, Cure: unread.Cure})
	}
	marks.holdFor(report.Hold)
	marks.holdFor(e.holdForMoreTests(report))
	return marks
}

// holdForMoreTests holds the mark of a submission that has tests for which there is no row,
// as it may after :- if(current_predicate(bonus/1)).
func (e *exam) holdForMoreTests(report runner.Report) *runner.Hold {
	known := e.reference.ByKey()
	for _, o := range report.Outcomes {
		if _, hasRow := known[o.Key]; !hasRow {
			return &runner.Hold{
				Cause: "the test " + text.Clip(o.Name, 60) + " is loaded only after some submissions, such as this one",
				Cure:  "give a --solution after which all the tests are loaded",
			}
		}
	}
	return nil
}

// holdFor holds the mark, unless the reason is nil or it is held already.
func (s *sheet) holdFor(reason *runner.Hold) {
	if reason == nil || s.hold != nil {
		return
	}
	s.hold = &intake.Hold{Cause: reason.Cause, Cure: reason.Cure}
	for i, r := range s.rows {
		isDoubted := slices.ContainsFunc(s.report.Leanings, func(l runner.Leaning) bool { return l.Key == r.Key })
		if r.isLost() || isDoubted {
			s.rows[i].Verdict = held
		}
	}
	if !slices.ContainsFunc(s.rows, func(r row) bool { return r.Verdict == held }) { // even its passes are in doubt
		for i, r := range s.rows {
			if r.counts() {
				s.rows[i].Verdict = held
			}
		}
	}
}

// heldSheet is the sheet of a submission that could not be run.
func (e *exam) heldSheet(s intake.Submission, hold *intake.Hold) sheet {
	marks := e.rowsOf(s, runner.Report{}, plunit.Result{Verdict: held, Detail: hold.Cause})
	marks.hold = hold
	return marks
}

// unfinished is the sheet of a submission whose marking was interrupted.
func (e *exam) unfinished(s intake.Submission, sofar runner.Report) sheet {
	// With all its tests run, it was still to be seen whether the mark stands.
	sofar.Outcomes = sofar.Outcomes[:min(len(sofar.Outcomes), len(e.tests)-1)]
	// After a hidden test, the details of a visible one were still to be made fit to show.
	if hidden := slices.IndexFunc(sofar.Outcomes, func(o runner.Outcome) bool { return o.Hidden }); hidden >= 0 {
		sofar.Outcomes = sofar.Outcomes[:hidden]
	}
	marks := e.rowsOf(s, sofar, plunit.Result{Verdict: incomplete, Detail: "the run was interrupted before this test"})
	if !marks.incomplete() {
		marks.rows[len(marks.rows)-1].Verdict = incomplete
	}
	return marks
}

// rowsOf gives each test its row. One that has no outcome in the report gets the result lacking.
func (e *exam) rowsOf(s intake.Submission, report runner.Report, lacking plunit.Result) sheet {
	marks, outcomes := sheet{Submission: s, faults: report.Faults, report: report}, report.ByKey()
	for _, t := range e.tests {
		outcome, hasRun := outcomes[t.Key]
		r := row{test: t, Result: outcome.Result}
		switch {
		case !hasRun && t.isSkipped:
			r.Verdict = skipped
		case !hasRun:
			r.Result = lacking
		case r.Verdict == skipped && r.Empty && e.empty[t.Key].Verdict != skipped:
			r.Verdict = plunit.Failed // the answers of its forall were for the submission to give
		case r.Verdict == skipped && !t.isSkipped:
			r.Verdict = plunit.Failed // or else a submission could lower its own maximum
		}
		marks.rows = append(marks.rows, r.withFaults(report.Faults))
	}
	return marks
}

// withFaults sums up the reasons for the verdict. What went wrong in the loading may be the true one.
func (r row) withFaults(faults []runner.Fault) row {
	first := map[runner.FaultKind]string{}
	for _, f := range slices.Backward(faults) {
		first[f.Kind] = f.String()
	}
	var reasons []string
	switch r.Verdict {
	case skipped, incomplete, held:
		reasons = []string{r.Detail}
	case pass:
		reasons = []string{first[runner.BannedUse], first[runner.Abandoned]}
	default:
		reasons = []string{first[runner.LoadError], first[runner.BannedUse], r.Reason(), r.shortGoal(), first[runner.Abandoned]}
		if first[runner.LoadError] != "" {
			r.Verdict = loadError
		} else if first[runner.BannedUse] != "" {
			r.Verdict = plunit.Forbidden
		}
	}
	r.summary = strings.Join(slices.DeleteFunc(reasons, func(reason string) bool { return reason == "" }), "; ")
	return r
}

// shortGoal is the goal, cut to suit a row.
func (r row) shortGoal() string {
	if r.Goal == "" || r.Stuck != "" {
		return ""
	}
	return "goal: " + text.Clip(r.Goal, 80)
}
