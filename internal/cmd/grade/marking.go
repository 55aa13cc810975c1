package grade

import (
	"context"
	"fmt"
	"strings"
	"sync"

	"chessprolog/internal/cmd/grade/intake"
	"chessprolog/internal/testing/runner"
)

// markClass gives each submission its sheet.
func (e *exam) markClass(ctx context.Context, class []intake.Submission, jobs int) []sheet {
	sheets := e.markAll(ctx, class, jobs)
	reports := []runner.Report{e.reference}
	for _, s := range sheets {
		reports = append(reports, s.report)
	}
	for i, s := range sheets {
		sheets[i].holdFor(runner.Doubted(s.report, reports))
		sheets[i].holdFor(runner.Borrowed(s.report, e.unsettled))
		sheets[i].holdFor(e.Lacking(s.report, reports))
	}
	warnOfSkips(sheets)
	return sheets
}

// warnOfSkips tells of tests that did not count, since the marks may be out of less than the teacher expects.
func warnOfSkips(sheets []sheet) {
	var names []string
	seen, isUneven := map[string]bool{}, false
	for _, s := range sheets {
		for i, r := range s.rows {
			if !r.counts() && !seen[r.label] {
				names, seen[r.label] = append(names, r.label), true
			}
			isUneven = isUneven || r.counts() != sheets[0].rows[i].counts()
		}
	}
	if isUneven {
		warn("the maximum is not the same for everyone, since only some submissions skip " + some(names))
	} else if names != nil {
		warn("the maximum leaves out what is skipped: " + some(names))
	}
}

// some lists the first few names.
func some(names []string) string {
	const shown = 10
	if len(names) > shown {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:shown], ", "), len(names)-shown)
	}
	return strings.Join(names, ", ")
}

// markAll marks that many submissions at a time. If ctx ends, the rest of the sheets are incomplete.
func (e *exam) markAll(ctx context.Context, class []intake.Submission, jobs int) []sheet {
	sheets := make([]sheet, len(class))
	progress := newProgressBar(len(class))
	var workers sync.WaitGroup
	slots := make(chan struct{}, min(jobs, len(class)))
	for i, s := range class {
		slots <- struct{}{}
		workers.Go(func() {
			sheets[i] = e.mark(ctx, s)
			progress.advance()
			<-slots
		})
	}
	workers.Wait()
	return sheets
}
