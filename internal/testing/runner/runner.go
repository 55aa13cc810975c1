// Package runner loads a student's answer with a teacher's tests, runs them, and returns the results as values.
// The commands test, grade and learn, and the playground, all use it.
//
// It keeps one rule. An answer gets what SWI-Prolog's plunit gives when the hand-outs, the student's files and the
// tests are put in an empty folder and loaded, and the tests run in order. There are three exceptions:
//
//  1. What the student did not write earns nothing.
//  2. A student cannot read or replace the tests or their helpers, and loses nothing for a helper of the same name.
//  3. A limit or a halt ends one test or directive, and the rest still run.
//
// Start with [Runner.Check]. The folder is in folder.go and the loading in session.go. guards.go checks the tests
// before any marking, and holds.go finds the marks that the rule does not decide.
package runner

import (
	"context"
	"slices"
	"time"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/testing/plunit"
	"chessprolog/internal/testing/shield"
)

// File is a file in the folder.
type File struct {
	// Name is its path from the folder, with slashes.
	Name string
	// Path, if set, is where it lies on the disk, and what messages call it. Data that has one needs no Text.
	Path string
	Text []byte // as it was saved
}

// Answer is what a student has handed in.
type Answer struct {
	Programs []File // each is loaded: where the tests or another program ask for it, or else before the tests
	Data     []File // these may be opened or loaded by name
}

// Exam is all that is the same for every answer. It can be sent to another process as JSON.
type Exam struct {
	// Tests is the file of tests, unless there are Cases.
	Tests File
	Cases []Case
	// MoreTests are the files with tests that it loads.
	MoreTests []File
	// HandOuts are loaded before the answer. Available files may be loaded or opened by name, by either side.
	HandOuts, Available []File
	// Starters are the names of the HandOuts that students are meant to change.
	Starters []string
	// HelperFiles are the labels of the teacher's files that the tests check an answer with.
	HelperFiles []string
	// Asked are the names of the files that the tests load.
	Asked []string

	shield.Rules
	// Bare leaves out the optional libraries.
	Bare bool
	// Isolate starts each test from the program as it was loaded.
	Isolate bool
	// Timeout bounds each test and each directive, unless it is 0.
	Timeout time.Duration

	// Marking is for marks that count: it looks for a [Hold], and keeps hidden tests out of the other results.
	Marking bool
	// Explain fills in the Why of a goal that fails.
	Explain bool
	// OnlyLoad runs no test.
	OnlyLoad bool
}

// Runner checks answers to one exam.
type Runner struct {
	Exam
	// NewMachine returns a machine with no program, in the sandbox and under its limits.
	NewMachine func(bare bool) (*machine.Machine, error)
	// disk is nil in the sandbox: see [Runner.UseDisk].
	disk *disk

	// Each, if set, hears of each outcome as it comes, and reports whether to go on.
	Each func(Outcome) bool
	// Loaded, if set, hears that a machine has loaded all, and is about to run tests.
	Loaded func()
	// Watch, if set, hears of each step. With Known, it lets another process go on where one has died.
	Watch func(Step)
	// Known has the results of steps that are not to run, by their IDs.
	Known map[string]plunit.Result
}

// Step is a directive or a test, as it starts or as it ends.
type Step struct {
	// ID is the same for the same step of the same answer. It is empty between the directives of a load.
	ID string
	// Time is the most that may pass until the next Step. With 0 there is no limit.
	Time time.Duration
	// Result is nil unless a test has just ended.
	Result *plunit.Result
}

// Test is what can be told of a test before it runs.
type Test struct {
	// Key is the same for the same test in every load.
	Key        string
	Unit, Name string
	File       string
	Line       int // 0 for a Case
	plunit.Settings
}

// Outcome is a test with its result.
type Outcome struct {
	Test
	plunit.Result
	// Calls are what the test calls. They are there only for an empty answer.
	Calls []shield.Call `json:",omitempty"`
	// MetUnknown is true if the test has called what nothing defines, even if it has caught that error.
	MetUnknown bool `json:",omitempty"`
}

// Report is what came of checking an answer.
type Report struct {
	// Outcomes are in the order of the tests. A test that could not be read after this answer has none.
	Outcomes []Outcome
	// NotRun are the tests that were left when Each said to stop.
	NotRun []Test
	Loading
	// Hold is nil unless the exam is Marking, and the mark rests on something unsettled.
	Hold *Hold
	// Leanings are for [Doubted], which may hold the mark too.
	Leanings []Leaning
}

// Check loads an answer with the tests, and runs them.
// An error is a fault in the exam's rules, a failure to write, or the end of ctx.
func (r *Runner) Check(ctx context.Context, answer Answer) (Report, error) {
	first := r.newTrial("first", answer)
	first.each = r.Each
	report, err := first.run(ctx)
	if err != nil || !r.Marking || r.OnlyLoad {
		return report, err
	}
	report.Hold, err = r.findHold(ctx, first, &report)
	if err != nil {
		return report, err
	}
	return report, r.withoutHidden(ctx, answer, report.Outcomes)
}

// withoutHidden takes the details of each visible test that is lost after a hidden one from a run without the
// hidden tests. The tests share a database, so the answer could tell there what a hidden test has asked.
func (r *Runner) withoutHidden(ctx context.Context, answer Answer, outcomes []Outcome) error {
	firstHidden := slices.IndexFunc(outcomes, func(o Outcome) bool { return o.Hidden })
	isExposed := func(o Outcome) bool { return !o.Hidden && o.Verdict.Lost() }
	if r.Isolate || firstHidden < 0 || !slices.ContainsFunc(outcomes[firstHidden:], isExposed) {
		return nil
	}
	visible := r.newTrial("visible", answer)
	visible.leavesOut = func(t Test) bool { return t.Hidden }
	again, err := visible.run(ctx)
	details := again.ByKey()
	for i := firstHidden; i < len(outcomes); i++ {
		o := &outcomes[i]
		switch alone := details[o.Key].Result; {
		case !isExposed(*o):
		case alone.Verdict.Lost():
			o.Result = alone
		default:
			o.Result = plunit.Result{Verdict: plunit.Failed, Detail: "it is lost only after a hidden test has run"}
		}
	}
	return err
}

// ByKey returns the outcomes by the keys of their tests.
func (r Report) ByKey() map[string]Outcome {
	outcomes := make(map[string]Outcome, len(r.Outcomes))
	for _, o := range r.Outcomes {
		outcomes[o.Key] = o
	}
	return outcomes
}

// Lost lists the outcomes that count and are no pass.
func (r Report) Lost() []Outcome {
	return slices.DeleteFunc(slices.Clone(r.Outcomes), func(o Outcome) bool { return !o.Verdict.Lost() })
}

// Open loads an answer with the tests, and runs none. The caller may then ask its own queries, and must Close it.
// To compare an answer with the solution, open each.
func (r *Runner) Open(ctx context.Context, answer Answer) (*Session, error) {
	return r.newTrial("open", answer).load(ctx, nil)
}

func (r *Runner) watch(step Step) {
	if r.Watch != nil {
		r.Watch(step)
	}
}
