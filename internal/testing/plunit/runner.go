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
}

// Late is the error of a goal that has used up its time.
type Late struct{ Limit time.Duration }

func (l Late) Error() string { return fmt.Sprint("no answer within ", l.Limit) }

// Run hands each test and its result to more, until that returns false. The error is what ended the run early.
func (r Runner) Run(ctx context.Context, tests []Test, more func(Test, Result) bool) error {
	for going := true; going && len(tests) > 0; {
		first := tests[0]
		var group options
		ready, err := r.limited(ctx, first, func() Result {
			return first.judged(func() Result {
				options := first.m.Copy(first.Group.Options)
				result := first.setUp(readOptions(first.m, options))
				group = readOptions(first.m, first.m.Copy(options)) // the cleanup sees what the setup has bound
				return result
			})
		})
		for ; err == nil && going && len(tests) > 0 && tests[0].Group == first.Group; tests = tests[1:] {
			result := ready
			if ready.Verdict == Pass {
				result, err = r.limited(ctx, tests[0], tests[0].run)
			}
			going = err == nil && more(tests[0], result)
		}
		if err == nil && ready.Verdict == Pass && group.cleanup != nil {
			_, err = r.limited(ctx, first, func() Result {
				first.cleanUp(group)
				return ready
			})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// limited runs a part of a test as a query of its own, with its own time.
func (r Runner) limited(ctx context.Context, t Test, run func() Result) (result Result, err error) {
	start, state := time.Now(), stateOf(t.m)
	limit := cmp.Or(r.Timeout, state.timeout)
	// A malformed option is for run to report.
	_ = t.m.Protect(ctx, func() {
		if own := cmp.Or(readOptions(t.m, t.fresh().head.Args[1]).timeout, readOptions(t.m, t.Group.Options).timeout); own > 0 {
			limit = min(own, cmp.Or(r.Timeout, own))
		}
	})
	own := ctx
	if limit > 0 {
		var cancel context.CancelFunc
		own, cancel = context.WithTimeoutCause(ctx, limit, Late{limit})
		defer cancel()
	}
	watch := new(shield.Run)
	if t.shield != nil {
		watch = t.shield.Start(t.Group.Scope, t.clause.Clause)
	}
	err = t.m.Protect(own, func() {
		if r.Mute {
			Muted(t.m, func() { result = run() })
		} else {
			result = run()
		}
	})
	var thrown *machine.Error
	err = cmp.Or(watch.Violation, err)
	stopped, known := Stopped(err)
	switch {
	case err == nil || ctx.Err() != nil:
	case errors.As(err, &thrown):
		err = t.m.Protect(ctx, func() { result = t.errorResult(thrown) })
	case errors.As(err, new(Late)) || known && r.Contain:
		result, err = stopped, nil
	}
	if err == nil {
		_ = t.m.Protect(ctx, func() { result = t.described(result, t.fresh()) })
	}
	result.Time, result.Notes, result.Unknown = time.Since(start), watch.Notes, result.Unknown || watch.Unknown
	return result, err
}

// Stopped is the result of a goal that a halt, a limit or a ban has ended. It reports false of any other error.
func Stopped(err error) (Result, bool) {
	switch {
	case errors.Is(err, ErrOutputLimit):
		return Result{Verdict: OutputLimit, Detail: ErrOutputLimit.Error()}, true
	case errors.As(err, new(Late)), errors.Is(err, machine.ErrInferenceLimit):
		return Result{Verdict: Timeout, Detail: err.Error()}, true
	case errors.Is(err, shield.ErrBanned):
		return Result{Verdict: Forbidden, Detail: err.Error()}, true
	case errors.As(err, new(*machine.Halt)), errors.Is(err, machine.ErrAborted):
		return Result{Verdict: Halted, Detail: "the program stopped Prolog: " + err.Error()}, true
	}
	return Result{}, false
}

// Tally counts results.
type Tally struct{ Passed, Failed, Skipped int }

// Add counts a result, and prints it on user_error unless it is a plain pass or a skip.
func (c *Tally) Add(t Test, result Result) {
	msg := message.Message{Place: t.Place(), Text: fmt.Sprintf("test %s:%s: %s", t.Group.Name, t.Name(), result.Reason())}
	switch result.Verdict {
	case Pass:
		c.Passed++
		msg.Warning, msg.Hint = true, "add the option nondet if that is meant"
	case Skipped:
		c.Skipped++
		return
	default:
		c.Failed++
		msg.Stack = []string{"goal: " + result.Goal}
	}
	if report := message.Of(t.m); result.Detail != "" {
		fmt.Fprintln(t.m.Streams.UserErr, report.Render(msg, report.Colour))
	}
}

func (c Tally) String() string {
	summary := fmt.Sprintf("%d passed, %d failed", c.Passed, c.Failed)
	if c.Skipped > 0 {
		summary += fmt.Sprintf(", %d skipped", c.Skipped)
	}
	return summary
}
