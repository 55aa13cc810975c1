// Package plunit runs the tests that the loader finds between begin_tests/1 and end_tests/1.
// It is written in Go so that no program under test can redefine any part of it.
package plunit

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"chessprolog/prolog/internal/diagnose"
	"chessprolog/prolog/internal/loader"
	"chessprolog/prolog/internal/machine"
	"chessprolog/prolog/internal/stream"
	"chessprolog/prolog/internal/syntax"
	"chessprolog/prolog/internal/term"
)

// Verdict is how a test ended.
type Verdict string

// The verdicts.
const (
	Pass      Verdict = "pass"
	Wrong     Verdict = "wrong"     // it gave an answer or an output, and not the right one
	Failed    Verdict = "failed"    // it gave no answer
	Error     Verdict = "error"     // it threw something that was not expected
	Memory    Verdict = "memory"    // it ran out of memory
	Forbidden Verdict = "forbidden" // it met the sandbox
	Skipped   Verdict = "skipped"   // it is blocked, or its condition fails
)

// Result is a verdict, and its reason in one line.
type Result struct {
	Verdict Verdict
	Detail  string
}

// MaxOutput is how many bytes a test with the option output/1 may print.
const MaxOutput = 1 << 20

// ErrOutputLimit stops a test that prints more than MaxOutput.
var ErrOutputLimit = errors.New("printed more than 1 MB")

// Test is one test clause.
type Test struct {
	m      *machine.Machine
	Group  *loader.Group
	clause *machine.Clause
	// lowers is the shield that the body runs without, if any.
	lowers *machine.Shield
}

// All lists the tests that are loaded.
func All(m *machine.Machine) (tests []Test) {
	for _, g := range loader.Of(m).Groups() {
		for _, c := range g.Tests {
			tests = append(tests, Test{m: m, Group: g, clause: c})
		}
	}
	return tests
}

// Behind returns t as it is to run behind a shield. A body that calls only library
// names has nothing else to test than the program's own definitions of them.
func (t Test) Behind(shield *machine.Shield) Test {
	if !t.m.CallsProgram(t.clause) {
		t.lowers = shield
	}
	return t
}

// Name is the first argument of the test's head.
func (t Test) Name() string { return t.m.Syntax.Format(t.head().Args[0], syntax.Plain) }

// Place is where the test was written.
func (t Test) Place() diagnose.Place {
	return diagnose.Place{File: t.clause.Source.File, Pos: t.clause.Source.Pos}
}

// Weight returns the points of the test, and whether it is blocked. It raises an error if an option is malformed.
func (t Test) Weight() (points float64, blocked bool) {
	o := readOptions(t.m, t.head().Args[1])
	return o.points, o.reason != nil || readOptions(t.m, t.Group.Options).reason != nil
}

func (t Test) head() *term.Struct {
	return t.m.Instantiate(t.clause.Head, make([]term.Term, t.clause.Vars)).(*term.Struct)
}

func (t Test) scoped(goal term.Term) term.Term { return term.Pair(term.Colon, t.Group.Scope, goal) }

// InGroup runs tests between the setup and the cleanup of t's group. If it cannot, it returns the reason.
func (t Test) InGroup(tests func()) Result {
	return t.judged(func() Result {
		return t.prepared(readOptions(t.m, t.m.Copy(t.Group.Options)), func() Result {
			tests()
			return Result{Verdict: Pass}
		})
	})
}

// Run runs the test, once for each answer of its forall option. It raises what no catch/3 could stop.
func (t Test) Run() Result {
	return t.judged(func() Result {
		head := t.head()
		o := readOptions(t.m, head.Args[1])
		run := func() Result { return t.prepared(o, func() Result { return t.captured(o, t.scoped(head)) }) }
		if o.forall == nil || o.reason != nil {
			return run()
		}
		result := Result{Verdict: Pass}
		t.solve(t.scoped(o.forall), func(bool) bool {
			instance := t.show(o.forall)
			if one := t.judged(run); one.Verdict != Pass && one.Verdict != Skipped {
				result = Result{one.Verdict, "for " + instance + ": " + one.Detail}
			}
			return result.Verdict == Pass
		})
		return result
	})
}

// judged turns an error that run throws into a verdict, and undoes run's bindings.
func (t Test) judged(run func() Result) (result Result) {
	var err error
	t.m.Try(func() bool {
		err = t.m.Protect(t.m.Context(), func() { result = run() })
		return true
	})
	if thrown := t.thrown(err); thrown != nil {
		return t.errorResult(thrown)
	}
	return result
}

// thrown returns err if Prolog threw it, and raises any other error.
func (t Test) thrown(err error) (thrown *machine.Error) {
	if err != nil && !errors.As(err, &thrown) {
		panic(err)
	}
	return thrown
}

func (t Test) errorResult(e *machine.Error) Result {
	msg := diagnose.Of(t.m).Thrown(e, diagnose.Origin{})
	result := Result{Error, msg.Text}
	if msg.Culprit != "" {
		result.Detail = msg.Culprit + ": " + msg.Text
	}
	if msg.File != "" {
		result.Detail += fmt.Sprintf(" (%s:%d)", msg.File, msg.Pos.Line)
	}
	if parts, ok := term.Match(e.Ball, term.NewAtom("error"), 2); ok {
		if _, ok := term.Match(parts[0], term.NewAtom("resource_error"), 1); ok {
			result.Verdict = Memory
		} else if strings.Contains(msg.Text, machine.SandboxMessage) {
			result.Verdict = Forbidden
		}
	}
	return result
}

// prepared obeys the options blocked, condition, setup and cleanup around run.
func (t Test) prepared(o options, run func() Result) Result {
	switch {
	case o.reason != nil:
		return Result{Skipped, "blocked: " + t.m.Syntax.Format(o.reason, syntax.Plain)}
	case o.condition != nil && !t.m.Once(t.scoped(o.condition)):
		return Result{Skipped, "its condition does not hold"}
	case o.setup != nil && !t.m.Once(t.scoped(o.setup)):
		return Result{Failed, "its setup failed"}
	}
	result := t.judged(run)
	if o.cleanup != nil {
		t.m.Once(t.scoped(o.cleanup))
	}
	return result
}

// capture keeps what a test prints.
type capture struct{ strings.Builder }

func (c *capture) Write(data []byte) (int, error) {
	if c.Len()+len(data) > MaxOutput {
		panic(ErrOutputLimit)
	}
	return c.Builder.Write(data)
}

// captured runs the body, and checks what it prints if the options ask for that.
func (t Test) captured(o options, body term.Term) Result {
	if t.lowers != nil {
		t.lowers.Lowered = true
		defer func() { t.lowers.Lowered = false }()
	}
	if o.output == nil {
		return t.outcome(o, body)
	}
	var printed capture
	streams, sink := t.m.Streams, stream.NewWriter(struct{ io.Writer }{&printed})
	out, userOut := streams.Out, streams.UserOut
	defer func() { streams.Out, streams.UserOut = out, userOut }()
	streams.Out, streams.UserOut = sink, sink
	result := t.outcome(o, body)
	_ = sink.Flush() // a capture fails only by panicking
	if result.Verdict != Pass {
		return result
	}
	text := t.m.NewVar()
	t.m.Once(term.Pair(term.Colon, term.NewAtom("system"), term.Make("text_to_string", o.output, text)))
	if difference := compareOutput(t.m.Syntax.Format(text, syntax.Plain), printed.String()); difference != "" {
		return Result{Wrong, difference}
	}
	return result
}

// solve hands each answer of goal to more, with whether it left a choice point, until more returns false.
func (t Test) solve(goal term.Term, more func(open bool) bool) {
	q := t.m.Solve(t.m.Context(), goal)
	defer q.Close()
	found, err := q.Next()
	for found && more(q.More()) {
		found, err = q.Next()
	}
	if err != nil {
		panic(err)
	}
}

func (t Test) show(value term.Term) string {
	return t.m.Syntax.Format(value, syntax.Style{Quoted: true, NumberVars: true, MaxDepth: 30, Names: syntax.NameVariables(value, nil)})
}
