package runner

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"chessprolog/internal/testing/plunit"
	"chessprolog/internal/testing/shield"
)

// Hold says why a mark cannot stand as it is, and what the teacher can do about it.
type Hold struct {
	Cause, Cure string
	// Swap has the names whose other meaning would give the answer more, if that is the cause.
	Swap []shield.Predicate
}

// findHold looks for something unsettled that the mark rests on. For a name that could be either side's,
// it runs the tests again with the other meaning. That run never counts: it only shows whether the name matters.
func (r *Runner) findHold(ctx context.Context, first *trial, report Report) (*Hold, error) {
	s := first.first
	isLosing := len(report.Lost()) > 0 || len(OfKind(report.TeacherFaults, LoadError)) > 0 || len(report.Outcomes) == 0
	if missing := report.missing(); isLosing && len(missing) > 0 {
		return holdForFile(missing[0]), nil
	}
	for _, c := range s.clashes {
		if isLosing || s.unasked[c.first] && s.unasked[c.second] {
			return c.hold(), nil
		}
	}
	for n, doubt := range s.doubts {
		// If the solution has no such predicate, the tests were written for the library's.
		isSuspect := doubt.Kind == shield.InBody && r.Solved != nil && !slices.Contains(r.Solved, doubt.Names[0])
		if !isLosing && !isSuspect {
			continue
		}
		other := first.again(fmt.Sprint("doubt ", n))
		other.rules.Swapped = slices.Concat(r.Swapped, doubt.Names)
		gains, loses, err := other.compare(ctx, report)
		if err != nil || gains || loses && isSuspect {
			return holdForName(doubt), err
		}
	}
	if !isLosing || len(s.folder.replaced) == 0 {
		return nil, nil
	}
	other := first.again("hand-outs")
	other.keepsHandOuts = true
	gains, _, err := other.compare(ctx, report)
	if err != nil || !gains {
		return nil, err
	}
	return &Hold{
		Cause: "it has its own " + strings.Join(s.folder.replaced, " and ") + ", and does better with the hand-out",
		Cure:  "remove the student's copy, unless that is the work",
	}, nil
}

// compare runs a trial, and reports whether it passes a test that the report does not, and the reverse.
func (t *trial) compare(ctx context.Context, report Report) (gains, loses bool, err error) {
	before := report.ByKey()
	t.each = func(o Outcome) bool {
		passed := before[o.Key].Verdict == plunit.Pass
		gains = gains || !passed && o.Verdict == plunit.Pass
		loses = loses || passed && o.Verdict != plunit.Pass
		return !gains
	}
	_, err = t.run(ctx)
	return gains, loses, err
}

func holdForFile(r Request) *Hold {
	switch {
	case strings.HasPrefix(r.Name, "library("):
		return &Hold{Cause: "it loads " + r.Name + ", which chessprolog lacks", Cure: "mark it with SWI-Prolog"}
	case r.Opened:
		return &Hold{
			Cause: "it opens " + r.Name + ", which was not given",
			Cure:  "if that is a hand-out, give it to --with; work that writes files must be marked by hand",
		}
	case r.ByTeacher:
		return &Hold{
			Cause: "the tests load " + r.Name + ", and it has no such file",
			Cure:  "give the student's file that name, or add an empty one; if it is a hand-out, give it to --with",
		}
	}
	return &Hold{
		Cause: "it loads " + r.Name + ", which was not given",
		Cure:  "if that is a hand-out, give it to --with; otherwise add the file, or an empty one, to the submission",
	}
}

func holdForName(doubt shield.Doubt) *Hold {
	names := listed(doubt.Names, ", ")
	hold := &Hold{Swap: doubt.Names}
	switch doubt.Kind {
	case shield.InBody, shield.InHelper:
		hold.Cause = "it defines " + names + ", and the mark depends on whether the tests mean that or the library's"
		hold.Cure = "if it is the homework, add --require " + names + "; if not, rename it in the submission"
	case shield.Helpers:
		hold.Cause = "it would do better with the tests' own " + names
		hold.Cure = "if students may use that, give a --solution that does, or declare it dynamic in the tests; " +
			"if not, remove its use from the submission"
	case shield.Contested:
		hold.Cause = "it does better with its own " + names + " than with the hand-out's"
		hold.Cure = "if that is the homework, add --require " + listed(doubt.Names, ",") +
			"; if not, remove it from the submission"
	}
	return hold
}

func listed(predicates []shield.Predicate, separator string) string {
	words := make([]string, len(predicates))
	for i, p := range predicates {
		words[i] = p.String()
	}
	return strings.Join(words, separator)
}

// findDoubts notes what may be unsettled about the answer, before the tests change the database.
func (s *Session) findDoubts(ctx context.Context) {
	if len(s.Tests) == 0 {
		return
	}
	_ = s.Machine.Protect(ctx, func() { // only the end of ctx stops this, and the tests will meet that too
		s.doubts, s.clashes = s.shield.Doubts(), s.findClashes()
	})
}
