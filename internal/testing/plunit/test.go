// Package plunit runs the tests that the loader finds between begin_tests/1 and end_tests/1.
// It is written in Go so that no program under test can redefine any part of it.
package plunit

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/lib/loader"
	"chessprolog/internal/message"
	"chessprolog/internal/testing/shield"
	"chessprolog/internal/text"
)

// Verdict is how a test ended.
type Verdict string

// The verdicts.
const (
	Pass        Verdict = "pass"
	Wrong       Verdict = "wrong"        // it gave an answer or an output, and not the right one
	Failed      Verdict = "failed"       // it gave no answer
	Error       Verdict = "error"        // it threw something that was not expected
	Memory      Verdict = "memory"       // it ran out of memory
	Timeout     Verdict = "timeout"      // it ran out of time or of inferences
	OutputLimit Verdict = "output_limit" // it printed more than MaxOutput
	Halted      Verdict = "halted"       // it called halt/1 or abort/0
	Forbidden   Verdict = "forbidden"    // it met the sandbox or a ban
	Skipped     Verdict = "skipped"      // it is blocked, its condition fails, or its forall has no answer
)

// Result is a verdict with its reasons. Each text has a bounded length.
type Result struct {
	Verdict Verdict
	Detail  string // the reason, in one line
	// Goal is the body of a test that did not pass. Expected and Got have several lines if they are output.
	Goal, Expected, Got string
	// Stuck is the goal at which a body of several goals fails, with its values. It is empty if that is an equation.
	Stuck string
	// Unequal is true if the body fails at an equation, whose sides are Expected and Got.
	Unequal bool
	// Why is what why/1 says of the goal that went wrong, once the result has been explained.
	Why string
	// Notes say where a name did not mean the library's predicate, or not the program's.
	Notes []string
	// Unknown is true if the test called a predicate that nothing defines.
	Unknown bool
	// Empty is true if the test is skipped because its forall option has no answer.
	Empty bool
	Time  time.Duration
}

// Reason is the Detail, with where the body fails if that is known.
func (r Result) Reason() string {
	switch {
	case r.Unequal:
		return r.Detail + ": expected " + r.Expected + ", got " + r.Got
	case r.Stuck != "":
		return r.Detail + " at " + r.Stuck
	}
	return r.Detail
}

// Account lays out the goal, the expected, the actual and the why, with a label before each that is known.
func (r Result) Account() string {
	var text strings.Builder
	for _, part := range [...][2]string{{"goal:", r.Goal}, {"expected:", r.Expected}, {"got:", r.Got}, {"why:", r.Why}} {
		label := part[0]
		for line := range strings.Lines(part[1]) {
			fmt.Fprintf(&text, "%-10s%s\n", label, strings.TrimSuffix(line, "\n"))
			label = ""
		}
	}
	return text.String()
}

// Test is one test clause.
type Test struct {
	m      *machine.Machine
	Group  *loader.Group
	clause loader.Test
	shield *shield.Shield // nil unless it is a teacher's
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

// Behind returns t as it is to run behind a shield.
func (t Test) Behind(s *shield.Shield) Test {
	t.shield = s
	return t
}

func (t Test) bodyScope() *machine.Scope {
	if t.shield == nil {
		return t.Group.Scope
	}
	return t.shield.Body(t.Group.Scope)
}

// Extent is where the text of the test lies in its file.
func (t Test) Extent() loader.Extent { return t.clause.Extent }

// Name is the first argument of the test's head.
func (t Test) Name() string { return t.m.Syntax.Format(t.fresh().head.Args[0], syntax.Plain) }

// Place is where the test was written.
func (t Test) Place() message.Place {
	return message.Place{File: t.clause.Source.File, Pos: t.clause.Source.Pos}
}

// Weight is what a grader needs to know of a test before it runs.
type Weight struct {
	Points          float64
	Hidden, Blocked bool
}

// Weight reads the options of the test and of its group. It raises an error if one is malformed.
// The extra options count as the test's own.
func (t Test) Weight(extra []term.Term) Weight {
	own := readOptions(t.m, term.List(append(itemsOf(t.fresh().head.Args[1]), extra...)...))
	group := readOptions(t.m, t.Group.Options)
	return Weight{own.points, own.hidden || group.hidden, own.reason != nil || group.reason != nil}
}

type variableNames = map[*term.Var]string

// instance is a test clause with variables of its own.
type instance struct {
	head  *term.Struct
	body  term.Term
	names variableNames
}

func (t Test) fresh() instance {
	slots := make([]term.Term, t.clause.Vars)
	head, body := t.m.Instantiate(t.clause.Head, slots), t.m.Instantiate(t.clause.Body, slots)
	return instance{head.(*term.Struct), body, t.clause.NamesOf(slots)}
}

func (t Test) scoped(goal term.Term) term.Term { return term.Pair(term.Colon, t.Group.Scope, goal) }

// run runs the test, once for each answer of its forall option. It raises what no catch/3 could stop.
func (t Test) run() Result {
	return t.judged(func() Result {
		i := t.fresh()
		o := readOptions(t.m, i.head.Args[1])
		body := func() Result { return t.asserting(o, term.Pair(term.Colon, t.bodyScope(), t.marked(i))) }
		once := func() Result { return t.described(t.prepared(o, body), i) }
		if o.forall == nil || o.reason != nil {
			return once()
		}
		result := Result{Verdict: Skipped, Detail: "its forall has no answer", Empty: true}
		t.solve(t.scoped(o.forall), func(bool) bool {
			one := t.judged(once)
			switch {
			case one.Verdict == Pass:
				result = Result{Verdict: Pass}
			case one.Verdict != Skipped:
				result, result.Detail = one, "for "+t.show(o.forall)+": "+one.Detail
				return false
			case result.Verdict == Skipped:
				result = one
			}
			return true
		})
		return result
	})
}

// described adds the goal to a result that is no pass, and what the result does not yet say of the expected and the actual.
func (t Test) described(r Result, i instance) Result {
	if r.Verdict != Pass && r.Verdict != Skipped && r.Goal == "" {
		r.Goal, r.Got = t.written(i.body, i.names), cmp.Or(r.Got, r.Detail)
		r.Expected = cmp.Or(r.Expected, t.expectation(readOptions(t.m, i.head.Args[1]), i.names))
	}
	return r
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

// prepared obeys the options blocked, condition, setup and cleanup around run.
func (t Test) prepared(o options, run func() Result) Result {
	if result := t.setUp(o); result.Verdict != Pass {
		return result
	}
	result := t.judged(run)
	t.cleanUp(o)
	return result
}

func (t Test) setUp(o options) Result {
	switch {
	case o.reason != nil:
		return Result{Verdict: Skipped, Detail: "blocked: " + t.m.Syntax.Format(o.reason, syntax.Plain)}
	case o.condition != nil && !t.m.Once(t.scoped(o.condition)):
		return Result{Verdict: Skipped, Detail: "its condition does not hold"}
	case o.setup != nil && !t.m.Once(t.scoped(o.setup)):
		return Result{Verdict: Failed, Detail: "its setup failed"}
	}
	return Result{Verdict: Pass}
}

// cleanUp runs the cleanup option. As in SWI-Prolog, an error there costs a warning and not the test.
func (t Test) cleanUp(o options) {
	if o.cleanup == nil {
		return
	}
	_, err := t.m.Attempt(t.m.Context(), t.scoped(o.cleanup))
	if thrown := t.thrown(err); thrown != nil {
		message.Of(t.m).Warn(t.Place(), "in the cleanup: "+t.errorResult(thrown).Detail, "")
	}
}

// asserting runs the body. An assertion that fails in it fails the test, whatever the body does next.
func (t Test) asserting(o options, body term.Term) Result {
	state := stateOf(t.m)
	outer := state.assertion
	defer func() { state.assertion = outer }()
	var broken Result
	state.assertion = func(reason, goal term.Term) {
		if broken.Verdict != "" {
			return
		}
		if broken = t.mismatch(t.m.Unqualified(goal)); !term.Is(reason, term.NewAtom("fail")) {
			broken = t.errorResult(&machine.Error{Ball: reason})
		}
		broken.Detail = "an assertion fails: " + broken.Detail
	}
	if result := t.judged(func() Result { return t.printing(o, body) }); broken.Verdict == "" {
		return result
	}
	return broken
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

// maxShown is the most characters of a term or a message that a result holds.
const maxShown = 400

func (t Test) show(value term.Term) string { return t.format(value, syntax.Style{}) }

// written shows part of a test as its author would write it.
func (t Test) written(value term.Term, names variableNames) string {
	return t.format(value, syntax.Style{Spacing: true, Names: names})
}

func (t Test) format(value term.Term, style syntax.Style) string {
	style.Quoted, style.NumberVars, style.NoScopes, style.MaxDepth = true, true, true, 30
	style.Names = syntax.NameVariables(value, style.Names)
	// Even within that depth, a term with shared parts can have a said of any length.
	budget := maxShown
	style.Portray = func(term.Term) (string, bool) {
		budget--
		return "...", budget < 0
	}
	return text.Clip(t.m.Syntax.Format(value, style), maxShown)
}
