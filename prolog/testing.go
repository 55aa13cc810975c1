package prolog

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"chessprolog/prolog/internal/diagnose"
	"chessprolog/prolog/internal/loader"
	"chessprolog/prolog/internal/machine"
	"chessprolog/prolog/internal/plunit"
	"chessprolog/prolog/internal/term"
)

// This file has what a grader needs: plunit tests, one at a time, that the program under test cannot change.

var (
	// ErrBanned says that a program uses what [Interpreter.Ban] forbids.
	ErrBanned = machine.ErrBanned
	// ErrOutputLimit says that a test with the option output/1 printed more than 1 MB.
	ErrOutputLimit = plunit.ErrOutputLimit
)

// Test is a plunit test that is not blocked.
type Test struct {
	Unit, Name string
	Points     float64
	test       plunit.Test
}

// LoadTests loads a file of tests so that programs that are loaded later can
// neither see nor replace its helper predicates, nor the library's that it uses. The
// exception is a test whose body calls only library names: those are the homework. Messages call the file name.
func (p *Interpreter) LoadTests(ctx context.Context, name, text string) (tests []Test, err error) {
	err = p.load(ctx, func(l *loader.Loader) {
		shield := l.ConsultPrivately(name, text)
		for _, t := range plunit.All(p.m) {
			l.Checked(t.Place(), func() {
				if w := t.Weight(); !w.Blocked {
					tests = append(tests, Test{t.Group.Name, t.Name(), w.Points, t.Behind(shield)})
				}
			})
		}
	})
	return tests, err
}

// Ban forbids programs that are loaded later to use a library predicate, or the cut, !/0. They may define it themselves.
func (p *Interpreter) Ban(name string, arity int) error {
	if arity < 0 || arity > machine.MaxArity || !p.m.Ban(term.NewAtom(name), arity) {
		return fmt.Errorf("there is no built-in predicate %s/%d to ban", name, arity)
	}
	return nil
}

// RunTest runs one of the tests from [Interpreter.LoadTests]. The verdict is pass,
// wrong, failed, error, memory, forbidden or skipped, and detail says why.
// An error is something that stopped the test, as in [Interpreter.Query], or [ErrBanned] or [ErrOutputLimit].
func (p *Interpreter) RunTest(ctx context.Context, t Test) (verdict, detail string, err error) {
	if err := p.m.CheckBans(); err != nil {
		return "", "", err
	}
	var result TestResult
	err = plunit.Runner{}.Run(ctx, []plunit.Test{t.test}, func(_ plunit.Test, r TestResult) bool {
		result = r
		return true
	})
	return string(result.Verdict), result.Detail, p.finish(err, diagnose.Origin{})
}

// TestResult is how a test ended. Its Verdict is one of the words of [Interpreter.RunTest], or timeout, output_limit
// or halted. Detail is the reason in a line; Goal, Expected, Got, Why and Notes say more; Time is what it took.
type TestResult = plunit.Result

// RunAllTests runs the tests in the files that have been consulted, each for at most timeout unless that is 0.
// As run_tests/0 does, it reports on Stderr those that do not pass, and returns its summary line. A halt or
// a limit ends one test and not the run. Each result also goes to each.
func (p *Interpreter) RunAllTests(ctx context.Context, timeout time.Duration, each func(Test, TestResult)) (string, error) {
	var tally plunit.Tally
	runner := plunit.Runner{Timeout: timeout, Contain: true}
	err := runner.Run(ctx, plunit.All(p.m), func(t plunit.Test, result TestResult) bool {
		if p.m.Protect(ctx, func() { tally.Add(t, result) }) != nil {
			return false
		}
		each(Test{Unit: t.Group.Name, Name: t.Name(), test: t}, result)
		return true
	})
	return tally.String(), p.finish(cmp.Or(err, context.Cause(ctx)), diagnose.Origin{})
}
