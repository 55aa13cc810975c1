package grade

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

	"chessprolog/internal/cmd/grade/intake"
	"chessprolog/internal/host"
)

// The verdicts that the parent gives or looks at.
const (
	pass       = "pass"
	skipped    = "skipped"
	loadError  = "load_error"
	forbidden  = "forbidden"
	held       = "held"
	incomplete = "incomplete"
)

// sheet is the marks of one submission.
type sheet struct {
	intake.Submission
	rows   []row // one for each test, even if it is skipped
	faults []fault
	hold   *intake.Hold // why it has no mark; nil if it has one
}

// row is the verdict on one test of one submission.
type row struct {
	test
	outcome
	summary string // all the reasons, in a line
}

func (r row) counts() bool { return r.Verdict != skipped }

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
		return e.sheetOf(s, e.newFindings())
	}
	files, err := s.Files()
	if err != nil {
		found := e.newFindings()
		found.faults = []fault{{Kind: host.FaultError, Text: err.Error()}}
		for i, r := range e.blank.rows {
			if found.outcomes[i] = (outcome{TestResult: host.TestResult{Verdict: loadError}}); !r.counts() {
				found.outcomes[i] = r.outcome
			}
		}
		unread := e.sheetOf(s, found)
		errors.As(err, &unread.hold)
		return unread
	}
	return e.sheetOf(s, e.inOrderIfBetter(ctx, files, e.supervise(ctx, files)))
}

func (e *exam) sheetOf(s intake.Submission, found findings) sheet {
	first := map[host.FaultKind]string{}
	for _, f := range slices.Backward(found.faults) {
		first[f.Kind] = f.String()
	}
	asides := []string{first[host.FaultAbandoned], first[host.FaultReplaced]}
	rows := make([]row, len(e.tests))
	for i, o := range found.outcomes {
		var reasons []string
		if o.Empty && e.blank.rows != nil && e.blank.rows[i].counts() { // the answers were for the submission to give
			o.Verdict = "failed"
		}
		switch o.Verdict {
		case "":
			o.Verdict, reasons = incomplete, []string{"the run was interrupted before this test"}
		case skipped:
			reasons = []string{o.Detail}
		case pass:
			reasons = slices.Concat(o.Notes, []string{first[host.FaultBanned]}, asides)
		default:
			reasons = []string{first[host.FaultError], first[host.FaultBanned], o.Reason(), goalOf(o)}
			reasons = slices.Concat(reasons, o.Notes, asides)
			if first[host.FaultError] != "" {
				o.Verdict = loadError
			} else if first[host.FaultBanned] != "" {
				o.Verdict = forbidden
			}
		}
		rows[i] = row{e.tests[i], o, strings.Join(slices.DeleteFunc(reasons, func(s string) bool { return s == "" }), "; ")}
	}
	return sheet{Submission: s, rows: rows, faults: found.faults}
}

// goalOf is the goal, cut to suit a row.
func goalOf(o outcome) string {
	const most = 80
	switch goal := []rune(o.Goal); {
	case len(goal) == 0 || o.Stuck != "":
		return ""
	case len(goal) > most:
		return "goal: " + string(goal[:most]) + "..."
	}
	return "goal: " + o.Goal
}
