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
func (r *Runner) findHold(ctx context.Context, first *trial, report *Report) (*Hold, error) {
	s := first.first
	isLosing := len(report.Lost()) > 0 || len(OfKind(report.TeacherFaults, LoadError)) > 0 || len(report.Outcomes) == 0
	if missing := report.missing(); isLosing && len(missing) > 0 {
		return holdForFile(missing[0]), nil
	}
	for _, reference := range report.References {
		model := s.folder.find(reference.Module, "")
		if reference.IsUsed && model != nil && model.author == shield.HandOut {
			return &Hold{
				Cause: "it names " + model.label + ", which the tests compare it with",
				Cure:  "look at what it uses that for, and remove the use from the submission",
			}, nil
		}
	}
	for _, c := range s.clashes {
		if isLosing || s.unasked[c.first] && s.unasked[c.second] {
			return c.hold(), nil
		}
	}
	for n, doubt := range s.doubts {
		if !isLosing && doubt.Kind != shield.InBody {
			continue
		}
		other := first.again(fmt.Sprint("doubt ", n))
		other.rules.Swapped = slices.Concat(r.Swapped, doubt.Names)
		other.listsCalls = true
		gained, lost, err := other.compare(ctx, *report)
		if err != nil || gained != nil {
			return holdForName(doubt), err
		}
		for _, o := range lost {
			if doubt.Kind != shield.InBody || !report.asksForMore(o, doubt.Names[0]) {
				continue
			}
			report.Leanings = append(report.Leanings, Leaning{doubt.Names[0], o.Key})
			if doubt.ChecksNothing {
				return holdForName(doubt), nil
			}
		}
	}
	return holdForReplaced(ctx, first, *report)
}

// compare runs a trial. It returns the outcomes that pass where those of the report do not, and the reverse.
func (t *trial) compare(ctx context.Context, report Report) (gained, lost []Outcome, err error) {
	before := report.ByKey()
	t.each = func(o Outcome) bool {
		passed, passes := before[o.Key].Verdict == plunit.Pass, o.Verdict == plunit.Pass
		switch {
		case passes && !passed:
			gained = append(gained, o)
		case passed && !passes:
			lost = append(lost, o)
		}
		return gained == nil
	}
	_, err = t.run(ctx)
	return gained, lost, err
}

// Leaning is a test that rests on a library predicate, which may be the homework or what checks the answer.
// In a [Report], the answer passes the test only with its own definition.
type Leaning struct {
	Predicate shield.Predicate
	Key       string
}

// asksForMore reports whether a test calls any predicate of the answer's but p, or gives p goals to call.
// If not, p is what it is about.
func (r *Report) asksForMore(o Outcome, p shield.Predicate) bool {
	return slices.ContainsFunc(o.Calls, func(call shield.Call) bool {
		if call.Predicate == p {
			return call.TakesGoals
		}
		return !call.IsLibrary && slices.Contains(r.Written, call.Predicate)
	})
}

// Doubted holds a mark if another answer, or the solution, passes such a test with the library's definition.
func Doubted(report Report, others []Report) *Hold {
	for _, leaning := range report.Leanings {
		isItsPass := func(o Outcome) bool { return o.Key == leaning.Key && o.Verdict == plunit.Pass }
		for _, other := range others {
			if !slices.Contains(other.Written, leaning.Predicate) && slices.ContainsFunc(other.Outcomes, isItsPass) {
				return holdForName(shield.Doubt{Kind: shield.InBody, Names: []shield.Predicate{leaning.Predicate}})
			}
		}
	}
	return nil
}

// Unsettled lists the tests that call a library predicate which the solution defines, and has no use for itself.
// An empty answer cannot show that to be homework if the test needs some other predicate first.
func (g *Guard) Unsettled() (leanings []Leaning) {
	if g.Solution == nil {
		return nil
	}
	for _, o := range g.Empty.Outcomes {
		for _, call := range o.Calls {
			isOpen := call.InBody && call.IsRedefinable && !slices.Contains(g.Required, call.Predicate)
			if isOpen && slices.Contains(g.Reference.Unused, call.Predicate) {
				leanings = append(leanings, Leaning{call.Predicate, o.Key})
			}
		}
	}
	return leanings
}

// Borrowed holds a mark if the answer passes one of those tests with the library's definition.
func Borrowed(report Report, unsettled []Leaning) *Hold {
	outcomes := report.ByKey()
	for _, leaning := range unsettled {
		if outcomes[leaning.Key].Verdict == plunit.Pass && !slices.Contains(report.Written, leaning.Predicate) {
			name := leaning.Predicate.String()
			return &Hold{
				Cause: "it passes a test with the library's " + name + ", and your solution defines that",
				Cure:  "if it is the homework, add --require " + name + "; if not, remove it from the solution",
			}
		}
	}
	return nil
}

func holdForFile(r Request) *Hold {
	switch {
	case strings.HasPrefix(r.Name, "library("):
		return &Hold{Cause: "it loads " + r.Name + ", which chessprolog lacks", Cure: "mark it with SWI-Prolog"}
	case r.Changes:
		return &Hold{Cause: "it changes the hand-out " + r.Name, Cure: "have the tests work on a copy of it"}
	case r.Opened:
		return &Hold{
			Cause: "it opens " + r.Name + ", which was not given",
			Cure:  "if that is a hand-out, give it to --with; if the work should have written it, add an empty one",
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
	if s.HasNamesakes { // no file replaces the other's predicate, as this load has warned; see takeWarnings
		s.Faults = slices.DeleteFunc(s.Faults, func(f Fault) bool { return f.Kind == Warning })
	}
}
