package grade

import (
	"context"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"

	"golang.org/x/term"

	"chessprolog/internal/cmd/grade/intake"
	"chessprolog/internal/host"
)

// markClass checks the tests, and then gives each submission its sheet.
func (c *command) markClass(ctx context.Context, class []intake.Submission) ([]sheet, error) {
	e, err := c.prepare(ctx, class)
	if err == nil && c.solution != "" {
		err = e.checkSolution(ctx, intake.One(c.solution))
	}
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	if err != nil {
		return nil, err
	}
	e.warnOfGifts(e.Support[len(c.with):])
	sheets := e.markAll(ctx, class, c.jobs)
	warnOfSkips(sheets)
	warnOfDoubts(sheets)
	return sheets, nil
}

// checkSolution fails unless the teacher's own solution passes every test.
func (e *exam) checkSolution(ctx context.Context, solution intake.Submission) error {
	s := e.mark(ctx, solution)
	var lost []string
	for _, r := range s.rows {
		if r.Verdict != pass && r.Verdict != skipped {
			lost = append(lost, fmt.Sprintf("\n  %s: %s: %s", r.label, r.Verdict, r.summary))
		}
	}
	const shown = 20
	if len(lost) > shown {
		lost = append(lost[:shown], fmt.Sprintf("\n  and %d more", len(lost)-shown))
	}
	switch {
	case lost != nil:
		return fmt.Errorf("the solution %s gets %s, so nothing is graded:%s", s.Name, s.score(), strings.Join(lost, ""))
	case !slices.ContainsFunc(s.rows, row.counts):
		return fmt.Errorf("the solution %s passes no test, since every one is skipped", s.Name)
	}
	for _, fault := range s.faults {
		if fault.Kind != host.FaultWarning {
			warn("in the solution, " + fault.String())
		}
	}
	return nil
}

// warnOfGifts names the tests that an empty file passes. The files that the tests have loaded may hold the answers.
func (e *exam) warnOfGifts(loaded []string) {
	var gifts, errs []string
	for _, r := range e.blank.rows {
		if r.Verdict == pass && r.Unknown {
			errs = append(errs, r.label)
		} else if r.Verdict == pass {
			gifts = append(gifts, r.label)
		}
	}
	sources := "the library"
	if len(loaded) > 0 {
		sources += " or " + some(loaded)
	}
	if gifts != nil {
		warn("an empty file passes " + some(gifts) + "; if " + sources +
			" defines the homework, give its name/arity to --require")
	}
	if errs != nil {
		warn("an empty file passes " + some(errs) +
			"; name the error that is meant, or that of an unknown procedure counts too")
	}
}

// warnOfDoubts tells of marks that may be unfair, since a gradebook's format has no room for the details of a row.
func warnOfDoubts(sheets []sheet) {
	doubted := map[string][]string{}
	for _, s := range sheets {
		doubts := map[string]bool{}
		lost := slices.ContainsFunc(s.rows, func(r row) bool { return r.counts() && r.Verdict != pass })
		for _, f := range s.faults {
			if lost && f.Kind == host.FaultReplaced {
				doubts["a test is lost, and one file's definition replaces another's"] = true
			}
		}
		for _, r := range s.rows {
			for _, note := range r.Notes {
				if strings.Contains(note, " --") && (lost || strings.Contains(note, " --require")) { // it advises a flag
					doubts[note] = true
				}
			}
		}
		for doubt := range doubts {
			doubted[doubt] = append(doubted[doubt], s.Student)
		}
	}
	for _, doubt := range slices.Sorted(maps.Keys(doubted)) {
		warn("for " + some(doubted[doubt]) + ": " + doubt)
	}
}

// warnOfSkips tells of tests that did not count, since the marks may be out of less than the teacher expects.
func warnOfSkips(sheets []sheet) {
	var names []string
	seen, uneven := map[string]bool{}, false
	for _, s := range sheets {
		for i, r := range s.rows {
			if !r.counts() && !seen[r.label] {
				names, seen[r.label] = append(names, r.label), true
			}
			uneven = uneven || !s.incomplete() && r.counts() != sheets[0].rows[i].counts()
		}
	}
	if uneven {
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
	progress := newProgress(len(class))
	var workers sync.WaitGroup
	slots := make(chan struct{}, min(jobs, len(class)))
	for i, s := range class {
		slots <- struct{}{}
		workers.Go(func() {
			sheets[i] = e.mark(ctx, s)
			progress()
			<-slots
		})
	}
	workers.Wait()
	return sheets
}

// newProgress returns what to call as each submission is done. It shows a count only on a terminal.
func newProgress(total int) func() {
	var lock sync.Mutex
	done, watched := 0, term.IsTerminal(int(os.Stderr.Fd()))
	return func() {
		lock.Lock()
		defer lock.Unlock()
		if done++; watched && done < total {
			fmt.Fprintf(os.Stderr, "\rgraded %d of %d", done, total)
		} else if watched {
			fmt.Fprint(os.Stderr, "\r\x1b[K")
		}
	}
}
