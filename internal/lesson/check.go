package lesson

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"chessprolog/internal/host"
	"chessprolog/internal/launch"
	"chessprolog/prolog"
)

// The limits of one test. A loop meets the limit on calls, which is the same on every machine.
// The clock is there for what makes few calls and never ends, such as squaring a number again and again.
const (
	maxCalls  = 1_000_000
	maxTime   = 20 * time.Second
	maxMemory = 512 << 20
	maxOutput = 1 << 20
)

// Verdict is how one test ended.
type Verdict struct {
	Test string
	// Outcome is pass, wrong, failed, error, endless, halted, forbidden or skipped. After an endless test, the rest are not_run.
	Outcome string
	// Detail says why in one line. It is empty for a pass.
	Detail string
}

// Result is the check of one answer.
type Result struct {
	Passed bool
	// Verdicts is empty if the answer does not load.
	Verdicts []Verdict
	// Explanation is plain text about the first thing that is wrong. It is empty if the answer passes.
	Explanation string
}

// Check runs each test on a student's answer, in a fresh sandbox that has the libraries. An error means that the tests
// themselves are faulty, or that ctx has ended. Messages call the answer by the exercise's file name.
func (e *Exercise) Check(ctx context.Context, answer string, libraries []prolog.Library) (Result, error) {
	c := checker{Exercise: e, answer: answer, libraries: libraries}
	return c.check(ctx, true)
}

// Passes is [Exercise.Check] without the explanation. It stops at the first test that does not pass.
func (e *Exercise) Passes(ctx context.Context, answer string, libraries []prolog.Library) (bool, error) {
	c := checker{Exercise: e, answer: answer, libraries: libraries}
	result, err := c.check(ctx, false)
	return result.Passed, err
}

func (c *checker) check(ctx context.Context, explain bool) (result Result, err error) {
	if len(c.answer) > MaxFile {
		return Result{Explanation: c.File() + " is larger than 1 MB.\n"}, nil
	}
	if c.rules, err = readRules(c.Exercise); err != nil {
		return Result{}, err
	}
	for i := 0; i == 0 || i < len(c.tests); i++ {
		verdict, err := c.run(ctx, i)
		var unloadable loadFault
		if errors.As(err, &unloadable) {
			return Result{Explanation: string(unloadable)}, nil
		} else if err != nil {
			return Result{}, err
		}
		result.Verdicts = append(result.Verdicts, verdict)
		if verdict.Outcome == "pass" || verdict.Outcome == "skipped" {
			continue
		} else if !explain {
			return result, nil
		}
		if result.Explanation == "" {
			result.Explanation = c.explain(ctx, result.Verdicts)
		}
		if verdict.Outcome == "endless" { // the others may well take as long
			for _, t := range c.tests[i+1:] {
				result.Verdicts = append(result.Verdicts, Verdict{Test: t.Name, Outcome: "not_run"})
			}
			break
		}
	}
	if !slices.ContainsFunc(result.Verdicts, func(v Verdict) bool { return v.Outcome != "skipped" }) {
		result.Explanation = "Every test was skipped, so nothing shows that the answer is right.\n"
	}
	result.Passed = result.Explanation == ""
	return result, ctx.Err()
}

type checker struct {
	*Exercise
	rules
	answer    string
	libraries []prolog.Library
	tests     []host.Test // known after the first run
	// slow says that a test has met the clock, and so is not worth running again to explain it.
	slow bool
}

// loadFault is the explanation for an answer that does not load.
type loadFault string

func (f loadFault) Error() string { return string(f) }

var errTooMuchOutput = errors.New("too much output")

// recorder keeps the start of what a program prints, and stops it past the limit.
type recorder struct {
	text  strings.Builder
	total int
	stop  context.CancelCauseFunc
}

func (r *recorder) Write(data []byte) (int, error) {
	const kept = 16 << 10
	r.text.Write(data[:min(len(data), kept-r.text.Len())])
	if r.total += len(data); r.total > maxOutput {
		r.stop(errTooMuchOutput)
		return 0, errTooMuchOutput
	}
	return len(data), nil
}

// sandbox is a fresh interpreter within the limits.
type sandbox struct {
	*host.Interpreter
	ctx    context.Context
	stderr *recorder
	close  func()
}

func (c *checker) sandbox(ctx context.Context, calls int64) (*sandbox, error) {
	ctx, stop := context.WithCancelCause(ctx)
	ctx, cancel := context.WithTimeout(ctx, maxTime)
	s := &sandbox{ctx: ctx, stderr: &recorder{stop: stop}}
	libraries := c.libraries
	if c.bare {
		libraries = launch.Bare(libraries)
	}
	var err error
	s.Interpreter, err = launch.New(host.Options{
		Stdout: &recorder{stop: stop}, Stderr: s.stderr, Sandbox: true, MaxMemory: maxMemory, MaxInferences: calls,
	}, libraries)
	s.close = func() {
		_ = s.Close() // it can only fail to write to a recorder that is full
		cancel()
		stop(nil)
	}
	for _, b := range c.banned {
		if fault := s.Ban(b.name, b.arity); fault != nil {
			err = errors.Join(err, fmt.Errorf("%s:%d:1: %w", c.testsFile(), b.line, fault))
		}
	}
	return s, err
}

// run loads the tests and the answer, and runs test i.
func (c *checker) run(ctx context.Context, i int) (Verdict, error) {
	s, err := c.sandbox(ctx, maxCalls)
	defer s.close()
	if err != nil {
		return Verdict{}, err
	}
	if c.tests, err = s.LoadTests(s.ctx, c.testsFile(), c.Tests); err != nil {
		return Verdict{}, cmp.Or(ctx.Err(), fmt.Errorf("the tests do not load: %w\n%s", err, &s.stderr.text))
	} else if i >= len(c.tests) {
		return Verdict{}, fmt.Errorf("%s:1:1: there are no tests between begin_tests/1 and end_tests/1", c.testsFile())
	}

	s.stderr.text.Reset()
	err = s.ConsultText(s.ctx, c.File(), c.answer)
	switch {
	case ctx.Err() != nil:
		return Verdict{}, ctx.Err()
	case errors.Is(err, host.ErrLoad):
		return Verdict{}, loadFault(c.File() + " does not load.\n\n" + shorten(s.stderr.text.String()))
	case err != nil:
		_, detail := s.stopped(err)
		return Verdict{}, loadFault(fmt.Sprintf("%s does not load, because of a directive (:- Goal): %s.\n", c.File(), detail))
	}

	v := Verdict{Test: c.tests[i].Name}
	v.Outcome, v.Detail, err = s.RunTest(s.ctx, c.tests[i])
	if errors.Is(context.Cause(s.ctx), errTooMuchOutput) {
		err = errTooMuchOutput
	}
	switch {
	case err != nil:
		v.Outcome, v.Detail = s.stopped(err)
		c.slow = errors.Is(err, context.DeadlineExceeded)
	case v.Outcome == "memory":
		v.Outcome, v.Detail = "endless", "it ran out of memory"
	case v.Outcome == "pass":
		v.Detail = ""
	}
	return v, ctx.Err()
}

// stopped describes what kept a goal from getting to its end.
func (s *sandbox) stopped(err error) (outcome, detail string) {
	var thrown *host.Error
	switch {
	case errors.Is(err, errTooMuchOutput), errors.Is(err, host.ErrOutputLimit):
		return "endless", "it was stopped after printing 1 MB"
	case errors.Is(err, host.ErrInferenceLimit):
		return "endless", "it was stopped after a million calls"
	case errors.Is(err, context.DeadlineExceeded):
		return "endless", fmt.Sprint("it was stopped after ", maxTime)
	case errors.Is(err, host.ErrBanned):
		return "forbidden", err.Error()
	case errors.As(err, new(*host.Halt)), errors.Is(err, host.ErrAborted):
		return "halted", "it stops Prolog, with halt or abort"
	case errors.As(err, &thrown):
		return "error", thrown.Message
	}
	return "error", err.Error()
}
