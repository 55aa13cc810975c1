package lesson

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"chessprolog/internal/host"
	"chessprolog/internal/launch"
	"chessprolog/internal/testing/plunit"
	"chessprolog/internal/testing/runner"
	"chessprolog/prolog"
)

// The limits of one test. A loop meets the limit on calls, which is the same on every machine.
// The clock is there for what makes few calls and never ends, such as squaring a number again and again.
const (
	maxCalls  = 1_000_000
	maxTime   = 20 * time.Second
	maxMemory = 512 << 20
)

// Row is how one test ended.
type Row struct {
	Test string
	// Outcome is pass, wrong, failed, error, endless, halted, forbidden or skipped.
	// After an endless test, the rest are not_run.
	Outcome string
	// Detail says why in one line. It is empty for a pass.
	Detail string
}

// Result is the check of one answer.
type Result struct {
	Passed bool
	// Tests is empty if the answer does not load.
	Tests []Row
	// Explanation is plain text about the first thing that is wrong. It is empty if the answer passes.
	Explanation string
	// FaultyLine has the first load error, or the start of the clause that a counterexample blames. It may be 0.
	FaultyLine int
}

// Check runs the tests on a student's answer, in a sandbox that has the libraries, and looks for a counterexample.
// An error means that the tests themselves are faulty, or that ctx has ended.
// Messages call the answer by the exercise's file name.
func (e *Exercise) Check(ctx context.Context, answer string, libraries []prolog.Library) (Result, error) {
	c := checker{Exercise: e, answer: answer, libraries: libraries, explains: true}
	return c.check(ctx)
}

// Passes is [Exercise.Check] without the explanation. It stops at the first test that does not pass.
func (e *Exercise) Passes(ctx context.Context, answer string, libraries []prolog.Library) (bool, error) {
	c := checker{Exercise: e, answer: answer, libraries: libraries}
	result, err := c.check(ctx)
	return result.Passed, err
}

// Bare reports whether the tests say `% bare`, so that an answer has no optional library.
func (e *Exercise) Bare() bool { return runner.SaysBare(e.testsFile()) }

func (e *Exercise) testsFile() runner.File {
	name := e.Name + testsSuffix
	return runner.File{Name: name, Path: path.Join(e.Folder, name), Text: append([]byte{}, e.Tests...)}
}

func (e *Exercise) answerOf(source string) runner.Answer {
	return runner.Answer{Programs: []runner.File{{Name: e.File(), Text: []byte(source)}}}
}

// checker is one check of one answer.
type checker struct {
	*Exercise
	answer    string
	libraries []prolog.Library
	explains  bool
	runner    *runner.Runner
}

func sandbox(calls int64) host.Options {
	return host.Options{Sandbox: true, MaxMemory: maxMemory, MaxInferences: calls}
}

// prepare makes the runner. The lesson's files are hand-outs, which are loaded only where they are asked for.
func (c *checker) prepare(ctx context.Context) error {
	r := launch.Runner(sandbox(maxCalls), c.libraries)
	r.Tests, r.Timeout = c.testsFile(), maxTime
	for _, f := range c.HandOuts {
		r.Available = append(r.Available, runner.File{Name: f.Name, Text: []byte(f.Text)})
	}
	c.runner = r
	if err := r.ReadRules(r.Tests); err != nil {
		return err
	}
	return r.RequireBanned(func(empty runner.Answer) (runner.Report, error) { return r.Check(ctx, empty) })
}

func (c *checker) check(ctx context.Context) (Result, error) {
	if len(c.answer) > MaxFile {
		return Result{Explanation: c.File() + " is larger than 1 MB.\n"}, nil
	}
	if err := c.prepare(ctx); err != nil {
		return Result{}, err
	}
	c.runner.Each = func(o runner.Outcome) bool {
		if c.explains {
			return !o.Verdict.MetLimit() // the others may well take as long
		}
		return !o.Verdict.Lost()
	}
	report, err := c.runner.Check(ctx, c.answerOf(c.answer))
	if err != nil {
		return Result{}, err
	}
	if faults := runner.OfKind(report.Faults, runner.LoadError); faults != nil {
		result := Result{Explanation: c.File() + " does not load.\n\n" + shorten(rendered(faults))}
		if first := faults[0].Place; first.File == c.File() {
			result.FaultyLine = first.Pos.Line
		}
		return result, nil
	}
	if faults := runner.OfKind(report.TeacherFaults, runner.LoadError); faults != nil {
		return c.unreadTests(ctx, faults)
	}
	if len(report.Outcomes) == 0 {
		return Result{}, fmt.Errorf("%s:1:1: there are no tests between begin_tests/1 and end_tests/1", c.runner.Tests.Path)
	}
	return c.compared(ctx, report, c.resultOf(ctx, report))
}

// unreadTests blames the answer for tests that cannot be read after it, if they can be read after the solution.
func (c *checker) unreadTests(ctx context.Context, faults []runner.Fault) (Result, error) {
	solved, err := c.runner.Open(ctx, c.answerOf(c.Solution))
	if err != nil {
		return Result{}, err
	}
	if runner.OfKind(solved.TeacherFaults, runner.LoadError) != nil {
		_ = solved.Close() // it has written nothing
		return Result{}, fmt.Errorf("the tests do not load:\n%s", rendered(faults))
	}
	said := "The tests cannot be read after " + c.File() + ". They may need an operator from it.\n\n"
	return Result{Explanation: said + shorten(rendered(faults[:1]))}, solved.Close()
}

func rendered(faults []runner.Fault) string {
	var said strings.Builder
	for _, f := range faults {
		said.WriteString(f.Rendered + "\n")
	}
	return said.String()
}

func (c *checker) resultOf(ctx context.Context, report runner.Report) (result Result) {
	for _, o := range report.Outcomes {
		result.Tests = append(result.Tests, rowOf(o))
	}
	for _, t := range report.NotRun {
		result.Tests = append(result.Tests, Row{Test: t.Name, Outcome: "not_run"})
	}
	lost, banned := report.Lost(), runner.OfKind(report.Faults, runner.BannedUse)
	switch {
	case len(lost) > 0 && banned != nil:
		result.Explanation = "The answer is refused: " + banned[0].String() + ".\n"
	case len(lost) > 0 && c.explains:
		result.Explanation = c.explain(ctx, lost[0])
	case len(lost) > 0:
	case slices.ContainsFunc(report.Outcomes, func(o runner.Outcome) bool { return o.Verdict == plunit.Pass }):
		result.Passed = true
	default:
		result.Explanation = "Every test was skipped, so nothing shows that the answer is right.\n"
	}
	return result
}

func rowOf(o runner.Outcome) Row {
	v := Row{Test: o.Name, Outcome: string(o.Verdict), Detail: o.Detail}
	switch o.Verdict {
	case plunit.Pass:
		v.Detail = ""
	case plunit.Halted:
		v.Detail = "it stops Prolog, with halt or abort"
	case plunit.Memory:
		v.Outcome, v.Detail = "endless", "it ran out of memory"
	case plunit.OutputLimit:
		v.Outcome, v.Detail = "endless", "it was stopped after printing 1 MB"
	case plunit.Timeout:
		v.Outcome, v.Detail = "endless", "it was stopped after a million calls"
		if o.Late > 0 {
			v.Detail = fmt.Sprint("it was stopped after ", o.Late)
		}
	}
	return v
}
