package runner

import (
	"context"
	"slices"
	"strings"
)

// A student's file replaces the teacher's of that name, but a student cannot replace the tests' helpers.
// Where a file has such helpers and the mark depends on whose it is, the mark is held.

// findHelperFiles notes the teacher's files that a test calls besides something that is left for the student.
func (g *Guard) findHelperFiles() {
	g.HelperFiles = nil
	for _, o := range g.Empty.Outcomes {
		for _, call := range o.Calls {
			if o.MetUnknown && call.File != "" && !slices.Contains(g.HelperFiles, call.File) {
				g.HelperFiles = append(g.HelperFiles, call.File)
			}
		}
	}
}

// isReplaceable reports whether a student's version of a file of the teacher's simply takes its place.
// That is so of a starter, and of a file that the tests load from beside them unless it has their helpers.
func (e *Exam) isReplaceable(given File, isLoadedFirst bool) bool {
	isAsked := slices.ContainsFunc(e.Asked, func(name string) bool { return Find([]File{given}, name, "") == 0 })
	hasHelpers := slices.Contains(e.HelperFiles, given.Label())
	return slices.Contains(e.Starters, given.Name) || isAsked && !isLoadedFirst && !hasHelpers
}

// holdForReplaced runs the tests again with the teacher's files beside the student's versions of them,
// so that the tests get the teacher's predicates, and the student's where the teacher has none.
func holdForReplaced(ctx context.Context, first *trial, report Report) (*Hold, error) {
	replaced := first.first.folder.replaced
	if len(replaced) == 0 {
		return nil, nil
	}
	other := first.again("hand-outs")
	other.keepsHandOuts = true
	gained, lost, err := other.compare(ctx, report)
	// Two versions of one module cannot both be loaded. If the teacher's lacks what a test calls and the student's
	// has it, that is plainly the work.
	lost = slices.DeleteFunc(lost, func(o Outcome) bool { return report.defines(o.Unknown) })
	if err != nil || len(gained)+len(lost) == 0 {
		return nil, err
	}
	return &Hold{
		Cause: "it has its own " + strings.Join(replaced, " and ") + ", and gets another mark with yours",
		Cure:  "remove or rename the student's; if students are to change that file, give a --solution that does",
	}, nil
}

// defines reports whether the answer has clauses for Name/Arity.
func (l Loading) defines(indicator string) bool {
	for _, p := range l.Written {
		if p.String() == indicator {
			return true
		}
	}
	return false
}
