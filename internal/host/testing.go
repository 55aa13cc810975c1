package host

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/lib/loader"
	"chessprolog/internal/message"
	"chessprolog/internal/testing/homework"
	"chessprolog/internal/testing/plunit"
	"chessprolog/internal/testing/shield"
)

// This file runs plunit tests, and keeps the program under test from changing them.

var (
	// ErrBanned says that a program uses what [Interpreter.Ban] forbids.
	ErrBanned = shield.ErrBanned
	// ErrOutputLimit says that a test with the option output/1 printed more than 1 MB.
	ErrOutputLimit = plunit.ErrOutputLimit
)

// Test is a plunit test that is not blocked.
type Test struct {
	Unit, Name string
	Points     float64
	// Hidden is true if the student is not to see its details.
	Hidden bool
	// Key is the same for the same test in every interpreter that loads its file.
	Key  string
	test plunit.Test
}

func testsOf(found []homework.Test) (tests []Test) {
	for _, t := range found {
		tests = append(tests, Test{t.Group.Name, t.Name(), t.Points, t.Hidden, t.Key, t.Test})
	}
	return tests
}

// Verdict is one of pass, wrong, failed, error, memory, timeout, output_limit, halted, forbidden and skipped.
type Verdict = plunit.Verdict

// TestResult is how a test ended. It has a Verdict, and its Reason() in a line. Goal, Expected, Got, Why and Notes
// say more, and Account() lays those out. Time is what it took.
type TestResult = plunit.Result

// LoadTests loads a file of tests so that programs that are loaded later can neither see nor replace its helper predicates.
// In the body of a test, a library name means the program's own definition if there is one, unless SWI-Prolog has
// it built in. In helpers and options it means the library's. Messages call the file name.
func (p *Interpreter) LoadTests(ctx context.Context, name, text string) (tests []Test, err error) {
	err = p.load(ctx, func(*loader.Loader) { tests = testsOf(homework.LoadTests(p.m, homework.File{Name: name, Text: text})) })
	return tests, err
}

// Ban forbids programs that are loaded later to use a library predicate, or the cut, !/0. They may define it themselves.
// A use stops the test that reaches it.
func (p *Interpreter) Ban(name string, arity int) error {
	if arity < 0 || arity > machine.MaxArity || !shield.Of(p.m).Ban(term.NewAtom(name), arity) {
		return fmt.Errorf("there is no built-in predicate %s/%d to ban", name, arity)
	}
	return nil
}

// Require says that a predicate is the homework, so that only the program's own definition counts.
// From then on, every other library name in a test means the library's.
func (p *Interpreter) Require(name string, arity int) error {
	if arity < 0 || arity > machine.MaxArity || !shield.Of(p.m).Require(term.NewAtom(name), arity) {
		return fmt.Errorf("%s/%d cannot be required, since no program may define it", name, arity)
	}
	return nil
}

// RunTest runs one of the tests from [Interpreter.LoadTests]. The verdict is pass,
// wrong, failed, error, memory, forbidden or skipped, and detail says why.
// An error is something that stopped the test, as in [Interpreter.Query], or [ErrBanned] or [ErrOutputLimit].
func (p *Interpreter) RunTest(ctx context.Context, t Test) (verdict, detail string, err error) {
	err = plunit.Runner{}.Run(ctx, []plunit.Test{t.test}, func(_ plunit.Test, result TestResult) bool {
		verdict, detail = string(result.Verdict), result.Detail
		return true
	})
	return verdict, detail, p.finish(err, message.Origin{})
}

// ConsultForTests is [Interpreter.Consult] before [Interpreter.RunAllTests]. A directive that runs the tests or halts is
// abandoned, and so, with an error, is one that meets a limit. Each has timeout to itself, unless that is 0.
func (p *Interpreter) ConsultForTests(ctx context.Context, path string, timeout time.Duration) error {
	l := loader.Of(p.m)
	minder := homework.Minder{
		Machine: p.m,
		Time:    func(string) (time.Duration, func(bool)) { return cmp.Or(timeout, -1), func(bool) {} },
		Abandoned: func(at message.Place, cause homework.Cause, text string) {
			if cause != homework.Halts {
				message.Of(p.m).Print(message.Message{Place: at, Text: text})
			}
		},
	}
	l.Directive = minder.Run
	plunit.Reserve(p.m, true)
	defer func() {
		l.Directive = nil
		plunit.Reserve(p.m, false)
	}()
	return p.Consult(ctx, path)
}

// RunAllTests runs the tests in the files that have been consulted, each for at most timeout unless that is 0.
// As run_tests/0 does, it reports on Stderr those that do not pass, and returns its summary line. A halt or
// a limit ends one test and not the run. Each result also goes to each.
func (p *Interpreter) RunAllTests(ctx context.Context, timeout time.Duration, each func(Test, TestResult)) (string, error) {
	var tally plunit.Tally
	var unreported error
	err := plunit.Runner{Timeout: timeout, Contain: true}.Run(ctx, plunit.All(p.m), func(t plunit.Test, result TestResult) bool {
		if unreported = p.m.Protect(ctx, func() { tally.Add(t, result) }); unreported == nil {
			each(Test{Unit: t.Group.Name, Name: t.Name(), test: t}, result)
		}
		return unreported == nil
	})
	return tally.String(), p.finish(errors.Join(err, unreported), message.Origin{})
}
