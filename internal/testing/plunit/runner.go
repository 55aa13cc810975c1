package plunit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/message"
	"chessprolog/internal/testing/shield"
)

// state is what a machine remembers about tests.
type state struct {
	timeout   time.Duration // from set_test_options/1
	progress  progress
	assertion func(reason, goal term.Term)
	reserved  bool

	lastUnknown string
	lastMessage message.Message
}

func stateOf(m *machine.Machine) *state { return machine.State[state](m) }

// Runner runs tests in order, each group between its setup and its cleanup.
type Runner struct {
	// Timeout bounds each test. With 0, the options of the test and set_test_options/1 decide.
	Timeout time.Duration
	// Contain makes a verdict of a halt or a limit, which would otherwise end the run.
	Contain bool
	// Mute drops what the tests print.
	Mute bool
	// Around, if set, runs each part of the testing by calling run, and may change or replace its result.
	// For the setup and the cleanup of a group, t is the group's first test.
	Around func(part Part, t Test, run func() Result) Result
}

// Part is a piece of work that has the limits to itself.
type Part string

// The parts.
const (
	GroupSetup   Part = "setup"
	OneTest      Part = "test"
	GroupCleanup Part = "cleanup"
)

// Late is the error of a goal that has used up its time.
type Late struct{ Limit time.Duration }

func (l Late) Error() string { return fmt.Sprint("no answer within ", l.Limit) }

// Run hands each test and its result to more, until that returns false. The error is what ended the run early.
func (r Runner) Run(ctx context.Context, tests []Test, more func(Test, Result) bool) error {
	for len(tests) > 0 {
		size := 1
		for size < len(tests) && tests[size].Group == tests[0].Group {
			size++
		}
		wantsMore, err := r.runGroup(ctx, tests[:size], more)
		if err != nil || !wantsMore {
			return err
		}
		tests = tests[size:]
	}
	return nil
}

func (r Runner) runGroup(ctx context.Context, tests []Test, more func(Test, Result) bool) (wantsMore bool, err error) {
	first := tests[0]
	var group options
	setUp := func() Result {
		written := first.m.Copy(first.Group.Options)
		result := first.setUp(readOptions(first.m, written))
		group = readOptions(first.m, first.m.Copy(written)) // the cleanup sees what the setup has bound
		return result
	}
	ready, err := r.runPart(ctx, GroupSetup, first, func() Result { return first.judged(setUp) })
	for _, t := range tests {
		result := ready
		if err == nil && ready.Verdict == Pass {
			result, err = r.runPart(ctx, OneTest, t, t.run)
		}
		if err != nil {
			return false, err
		}
		wantsMore = more(t, result)
		if !wantsMore {
			break
		}
	}
	if ready.Verdict == Pass && group.cleanup != nil {
		_, err = r.runPart(ctx, GroupCleanup, first, func() Result {
			first.cleanUp(group)
			return ready
		})
	}
	return wantsMore, err
}

func (r Runner) runPart(ctx context.Context, part Part, t Test, run func() Result) (result Result, err error) {
	start := time.Now()
	limited := func() (result Result) {
		result, err = r.limited(ctx, t, run)
		return result
	}
	if r.Around != nil {
		result = r.Around(part, t, limited)
	} else {
		result = limited()
	}
	if err == nil {
		_ = t.m.Protect(ctx, func() { result = t.described(result, t.fresh()) }) // an error only leaves less to say
	}
	result.Time = time.Since(start)
	return result, err
}

// timeFor returns the time that a test has, or 0. Its own option cannot raise the runner's Timeout.
func (r Runner) timeFor(ctx context.Context, t Test) time.Duration {
	var own time.Duration
	_ = t.m.Protect(ctx, func() { // a malformed option is for the run to report
		own = cmp.Or(readOptions(t.m, t.fresh().head.Args[1]).timeout, readOptions(t.m, t.Group.Options).timeout)
	})
	if own > 0 && r.Timeout > 0 {
		return min(own, r.Timeout)
	}
	return cmp.Or(own, r.Timeout, stateOf(t.m).timeout)
}

// limited runs a part of a test as a query of its own, with its own time.
func (r Runner) limited(ctx context.Context, t Test, run func() Result) (result Result, err error) {
	own := ctx
	if limit := r.timeFor(ctx, t); limit > 0 {
		var cancel context.CancelFunc
		own, cancel = context.WithTimeoutCause(ctx, limit, Late{limit})
		defer cancel()
	}
	err = t.m.Protect(own, func() {
		if r.Mute {
			Muted(t.m, func() { result = run() })
		} else {
			result = run()
		}
	})
	var thrown *machine.Error
	stopped, isVerdict := Stopped(err)
	switch {
	case err == nil || ctx.Err() != nil:
	case errors.As(err, &thrown):
		err = t.m.Protect(ctx, func() { result = t.errorResult(thrown) })
	case errors.As(err, new(Late)) || isVerdict && r.Contain:
		result, err = stopped, nil
	}
	return result, err
}

// Stopped is the result of a goal that a halt, a limit or a ban has ended. It reports false of any other error.
func Stopped(err error) (Result, bool) {
	var late Late
	switch {
	case errors.Is(err, ErrOutputLimit):
		return Result{Verdict: OutputLimit, Detail: ErrOutputLimit.Error()}, true
	case errors.As(err, &late), errors.Is(err, machine.ErrInferenceLimit):
		return Result{Verdict: Timeout, Detail: err.Error(), Late: late.Limit}, true
	case errors.Is(err, shield.ErrBanned):
		return Result{Verdict: Forbidden, Detail: err.Error()}, true
	case errors.As(err, new(*machine.Halt)), errors.Is(err, machine.ErrAborted):
		return Result{Verdict: Halted, Detail: "the program stopped Prolog: " + err.Error()}, true
	}
	return Result{}, false
}

// Tally counts results.
type Tally struct{ Passed, Failed, Skipped int }

// Add counts a verdict.
func (c *Tally) Add(v Verdict) {
	switch v {
	case Pass:
		c.Passed++
	case Skipped:
		c.Skipped++
	default:
		c.Failed++
	}
}

// Report prints a result on user_error, unless it is a plain pass or a skip.
func (t Test) Report(result Result) {
	if result.Verdict == Skipped || result.Detail == "" {
		return
	}
	said := fmt.Sprintf("test %s:%s: %s", t.Group.Name, t.Name(), result.Reason())
	msg := message.Message{Place: t.Place(), Text: said}
	if result.Verdict == Pass {
		msg.Warning, msg.Hint = true, "add the option nondet if that is meant"
	} else {
		msg.Stack = []string{"goal: " + result.Goal}
	}
	report := message.Of(t.m)
	fmt.Fprintln(t.m.Streams.UserErr, report.Render(msg, report.Colour))
}

func (c Tally) String() string {
	summary := fmt.Sprintf("%d passed, %d failed", c.Passed, c.Failed)
	if c.Skipped > 0 {
		summary += fmt.Sprintf(", %d skipped", c.Skipped)
	}
	return summary
}
