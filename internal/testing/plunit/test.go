// Package plunit runs the tests that the loader finds between begin_tests/1 and end_tests/1.
// It is written in Go so that no program under test can redefine any part of it.
//
// Start with [Runner.Run] in runner.go, and then read Test.run in this file.
package plunit

import (
	"cmp"
	"errors"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/lib/loader"
	"chessprolog/internal/message"
	"chessprolog/internal/testing/shield"
	"chessprolog/internal/text"
)

// Test is one test clause.
type Test struct {
	m      *machine.Machine
	Group  *loader.Group
	clause loader.Test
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

// ForOutput makes a test of what a goal prints. Its names mean what they do in the scope of the group.
func ForOutput(m *machine.Machine, group *loader.Group, name, file string, goal *syntax.Sentence, output string) Test {
	options := term.List(term.NewAtom("nondet"), term.Make("output", term.String(output)))
	rule := term.Pair(term.Neck, term.Make("test", term.NewAtom(name), options), goal.Term)
	from := &syntax.Sentence{Term: rule, Names: goal.Names, Layout: &syntax.Layout{Pos: goal.Layout.Pos}}
	return Test{m: m, Group: group, clause: loader.Test{Clause: group.Scope.NewClause(rule, file, from)}}
}

// Parts returns the body and the options as they are stored.
func (t Test) Parts() shield.Test {
	return shield.Test{Unit: t.Group.Scope, Body: t.clause.Body, Options: t.clause.Args()[1], UnitOptions: t.Group.Options}
}

// Goal returns the body and the options with new variables, and the names that those have in the file.
func (t Test) Goal() (body, options term.Term, names map[*term.Var]string) {
	i := t.fresh()
	return i.body, i.head.Args[1], i.names
}

// BodyStart is where the first goal of the body stands in the file. It is zero if that is not known.
func (t Test) BodyStart() syntax.Pos { return t.clause.BodyStart }

// Extent is where the text of the test lies in its file.
func (t Test) Extent() loader.Extent { return t.clause.Extent }

// Name is the first argument of the test's head.
func (t Test) Name() string { return t.m.Syntax.Format(t.fresh().head.Args[0], syntax.Plain) }

// Place is where the test was written.
func (t Test) Place() message.Place {
	return message.Place{File: t.clause.Source.File, Pos: t.clause.Source.Pos}
}

// Settings are what can be told of a test before it runs.
type Settings struct {
	Points          float64
	Hidden, Blocked bool
	// Free is true if the test is meant to pass for an empty file.
	Free bool
	// Repeated is true if it has a forall option, and Prepared if it or its group has a setup.
	Repeated, Prepared bool
}

// Settings reads the options of the test and of its group. It raises an error if one is malformed.
// The extra options count as the test's own.
func (t Test) Settings(extra []term.Term) Settings {
	own := readOptions(t.m, term.List(append(itemsOf(t.fresh().head.Args[1]), extra...)...))
	group := readOptions(t.m, t.Group.Options)
	return Settings{
		Points:   own.points,
		Hidden:   own.hidden || group.hidden,
		Blocked:  own.reason != nil || group.reason != nil,
		Free:     own.free || group.free,
		Repeated: own.forall != nil,
		Prepared: own.setup != nil || group.setup != nil,
	}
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
		body := func() Result { return t.asserting(o, t.scoped(t.marked(i))) }
		once := func() Result { return t.described(t.prepared(o, body), i) }
		if o.forall == nil || o.reason != nil {
			return once()
		}
		result := Result{Verdict: Skipped, Detail: "its forall has no answer", Empty: true}
		t.solve(t.scoped(o.forall), func(bool) bool {
			one := t.judged(once)
			switch {
			case result.Verdict.Lost(): // the rest still run, since later tests may need what they change
			case one.Verdict == Pass:
				result = Result{Verdict: Pass}
			case one.Verdict != Skipped:
				result = one.withDetail("for " + t.show(o.forall) + ": " + one.Detail)
			case result.Verdict == Skipped:
				result = one
			}
			return true
		})
		return result
	})
}

// described adds the goal to a result that is no pass,
// and what the result does not yet say of the expected and the actual.
func (t Test) described(r Result, i instance) Result {
	if !r.Verdict.Lost() || r.Goal != "" {
		return r
	}
	wants, expected := t.expectation(readOptions(t.m, i.head.Args[1]), i.names)
	r.Goal, r.Wants = t.written(i.body, i.names), wants
	r.Expected = cmp.Or(r.Expected, expected)
	if r.Got == "" {
		r.Got, r.IsRestated = r.Detail, true
	}
	return r
}

// judged is caught, and then undoes run's bindings.
func (t Test) judged(run func() Result) (result Result) {
	t.m.Try(func() bool {
		result = t.caught(run)
		return true
	})
	return result
}

// caught turns an error that run throws into a verdict.
func (t Test) caught(run func() Result) (result Result) {
	err := t.m.Protect(t.m.Context(), func() { result = run() })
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
	return t.judged(func() Result {
		result := t.caught(run)
		t.cleanUp(o) // it sees what the body has bound
		return result
	})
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
		if term.Is(reason, term.NewAtom("fail")) {
			broken = t.mismatch(t.m.Unqualified(goal))
		} else {
			broken = t.errorResult(&machine.Error{Ball: reason})
		}
		broken = broken.withDetail("an assertion fails: " + broken.Detail)
	}
	result := t.caught(func() Result { return t.printing(o, body) })
	if broken.Verdict != "" {
		return broken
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
	// Even within that depth, a term with shared parts can have a text of any length.
	budget := maxShown
	style.Portray = func(term.Term) (string, bool) {
		budget--
		return "...", budget < 0
	}
	return text.Clip(t.m.Syntax.Format(value, style), maxShown)
}
