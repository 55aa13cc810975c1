package runner

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"chessprolog/internal/engine/stream"
	"chessprolog/internal/testing/plunit"
	"chessprolog/internal/testing/shield"
)

// trial is one run of all the tests on one answer. A mark may take several, to see what it rests on.
type trial struct {
	*Runner
	name      string // starts the IDs of its tests
	answer    Answer
	rules     shield.Rules
	each      func(Outcome) bool
	leavesOut func(Test) bool
	// listsCalls is true if each outcome is to have its Calls.
	listsCalls bool
	// keepsHandOuts is true if the student's files do not replace the HandOuts of the same name.
	keepsHandOuts bool

	// deferred has the names of the programs that another file loads.
	deferred map[string]bool
	// slow has the places of the directives that have used up their time or the memory.
	slow map[string]bool

	first   *Session // it is closed once the trial has run
	report  Report
	stopped bool
}

func (r *Runner) newTrial(name string, answer Answer) *trial {
	return &trial{
		Runner: r, name: name, answer: answer, rules: r.Rules, listsCalls: len(answer.Programs) == 0,
		deferred: map[string]bool{}, slow: map[string]bool{},
	}
}

// again returns a trial of the same answer, which starts with what t has learnt of its loading.
func (t *trial) again(name string) *trial {
	next := t.newTrial(name, t.answer)
	next.deferred, next.slow = t.deferred, t.slow
	return next
}

func (t *trial) run(ctx context.Context) (Report, error) {
	s, err := t.load(ctx, nil)
	if err != nil {
		return Report{}, err
	}
	t.first = s
	tests := s.Tests
	if t.leavesOut != nil {
		tests = slices.DeleteFunc(slices.Clone(tests), func(test LoadedTest) bool { return t.leavesOut(test.Test) })
	}
	if t.OnlyLoad {
		return Report{Loading: s.Loading}, s.Close()
	}
	if t.Marking {
		s.findDoubts(ctx)
	}
	err = t.runAll(ctx, tests)
	t.report.Loading = s.Loading
	for _, test := range tests[len(t.report.Outcomes):] {
		t.report.NotRun = append(t.report.NotRun, test.Test)
	}
	return t.report, errors.Join(err, s.Close())
}

// runAll runs the tests in the first machine, but for those that need one of their own.
func (t *trial) runAll(ctx context.Context, tests []LoadedTest) (err error) {
	isolates := t.Isolate || t.Cases != nil
	if !isolates && len(t.first.unitsWithPrograms) < 2 || len(tests) == 0 {
		return t.runIn(ctx, t.first, tests)
	}
	for start, end := 0, 0; start < len(tests) && err == nil && !t.stopped; start = end {
		unit := tests[start].Unit
		end = start + 1
		for !isolates && end < len(tests) && tests[end].Unit == unit {
			end++
		}
		if t.first.runsApart(unit) || isolates && start > 0 {
			err = t.runApart(ctx, tests[start:end])
		} else {
			err = t.runIn(ctx, t.first, tests[start:end])
		}
	}
	return err
}

// runApart runs some tests of one unit in a new machine.
func (t *trial) runApart(ctx context.Context, tests []LoadedTest) error {
	s, err := t.load(ctx, t.first.only(tests))
	if err != nil {
		return err
	}
	err = errors.Join(t.runIn(ctx, s, s.Tests), s.Close())
	t.first.Requests = append(t.first.Requests, s.missing()...)
	t.first.takeWarnings(s)
	return err
}

// runIn runs tests in order in one machine.
func (t *trial) runIn(ctx context.Context, s *Session, tests []LoadedTest) error {
	inner := make([]plunit.Test, len(tests))
	for i, test := range tests {
		inner[i] = test.Prolog
	}
	if t.Loaded != nil {
		t.Loaded()
	}
	runner := plunit.Runner{Timeout: t.Timeout, Contain: true, Mute: t.disk == nil}
	runner.Around = func(part plunit.Part, _ plunit.Test, run func() plunit.Result) plunit.Result {
		if part == plunit.GroupCleanup {
			return t.runPart(ctx, s, part, s.latest, run)
		}
		s.latest = tests[0]
		return t.runPart(ctx, s, part, tests[0], run)
	}
	var unwritten error
	err := runner.Run(ctx, inner, func(_ plunit.Test, result plunit.Result) bool {
		unwritten = t.record(ctx, s, tests[0], result)
		tests = tests[1:]
		return unwritten == nil && !t.stopped
	})
	return errors.Join(err, unwritten)
}

// runPart runs a test, or the setup or the cleanup of its unit, behind the shield.
func (t *trial) runPart(
	ctx context.Context, s *Session, part plunit.Part, test LoadedTest, run func() plunit.Result,
) plunit.Result {
	step := Step{ID: fmt.Sprint(t.name, " ", part, " ", test.Key), Time: t.Timeout}
	if result, known := t.Known[step.ID]; known {
		return result
	}
	t.watch(step)
	if test.input != nil {
		streams := s.Machine.Streams
		streams.UserIn = streams.Add(stream.NewText(*test.input))
		streams.In = streams.UserIn
	}
	seen := s.shield.Start(test.Prolog.Parts())
	earlier := len(s.Requests)
	result := run()
	s.metUnknown = seen.Unknown
	switch {
	case seen.Violation != nil:
		result, _ = plunit.Stopped(seen.Violation)
	case part == plunit.OneTest && result.Verdict == plunit.Pass && seen.Unknown:
		result = s.withoutUnknown(ctx, test, result)
	}
	if part == plunit.OneTest && result.Verdict == plunit.Pass {
		s.forgiveMissingData(earlier)
	}
	isStuck := slices.Contains([]plunit.Verdict{plunit.Failed, plunit.Timeout, plunit.Memory}, result.Verdict)
	if part == plunit.OneTest && isStuck && t.Explain && !test.Hidden {
		t.watch(step)
		result.Why = s.explain(ctx, test)
	}
	step.Result = &result
	t.watch(step)
	return result
}

// record adds an outcome to the report.
func (t *trial) record(ctx context.Context, s *Session, test LoadedTest, result plunit.Result) error {
	outcome := Outcome{Test: test.Test, Result: result, MetUnknown: s.metUnknown}
	err := s.Machine.Protect(ctx, func() {
		if t.disk != nil {
			test.Prolog.Report(result)
			_ = s.Machine.Streams.UserOut.Flush() // it fails only by panicking
		} else if t.listsCalls {
			outcome.Calls = s.shield.Calls(test.Prolog.Parts())
		}
	})
	t.report.Outcomes = append(t.report.Outcomes, outcome)
	t.stopped = t.each != nil && !t.each(outcome)
	return err
}

// withoutUnknown takes back a pass that only the error of an unknown procedure has earned.
// It stands if the test names existence_error(procedure, _),
// or if it catches the error and goes on to ask the program something else.
func (s *Session) withoutUnknown(ctx context.Context, test LoadedTest, passed plunit.Result) plunit.Result {
	hasNoAnswer := s.trial.disk != nil && !s.hasAnswer
	if test.Free || hasNoAnswer {
		return passed
	}
	isEarned := false
	_ = s.Machine.Protect(ctx, func() { // an error leaves it unearned
		parts := test.Prolog.Parts()
		isMeant := s.shield.Mentions(parts, shield.Predicate{Name: "procedure"})
		isEarned = isMeant || passed.Unknown == "" && s.shield.AsksProgram(parts)
	})
	if isEarned {
		return passed
	}
	missing := passed.Unknown
	if missing == "" {
		missing = "what it calls"
	}
	return plunit.Result{
		Verdict: plunit.Error, Unknown: passed.Unknown,
		Detail: "its only error is that " + missing + " is not defined, and that is not the error that the test means",
	}
}

// explain says in a few lines why a test that has just run found no answer. It returns "" if it cannot tell.
func (s *Session) explain(ctx context.Context, test LoadedTest) (why string) {
	ctx, cancel := context.WithTimeout(ctx, s.trial.Timeout)
	defer cancel()
	_ = s.Machine.Protect(ctx, func() { why = test.Prolog.Explain() }) // an error leaves nothing to say
	return why
}
