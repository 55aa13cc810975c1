// Package run watches the search for an answer, and keeps what an explanation of it will need.
//
// A [Run] is the whole interface between that search and those who explain it: package why puts it into words, and
// package hint looks in it for mistakes. It holds what happened, and no advice. Start with run.go. recorder.go fills
// a Run in, with the help of failure.go, parse.go and loop.go. source.go finds where a call is written.
package run

import (
	"errors"
	"time"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/explain/ports"
)

// Options say what to look for, and where to give up.
type Options struct {
	// Wanted is the number of the answer, from 1.
	Wanted int
	// Names are those of the goal's variables.
	Names ports.Names
	// Depth and Calls bound the nested calls, and all of them. So does Deadline, if it is set.
	Depth, Calls int
	Deadline     time.Time
	// Dry leaves out what would be printed, and ends the run with ports.ErrEffect before any other effect.
	Dry bool
}

// Run is what is known of a search. It has a Proof, or a Loop, or else it has failed.
type Run struct {
	Options
	M *machine.Machine
	// Asked is the goal as it was before the run, and Query is the same as a clause to study.
	Asked *ports.Snapshot
	Query *Source

	// Found counts the answers, and Earlier has the first of those before the wanted one.
	Found   int
	Earlier []Answer
	// Proof is the wanted answer, if it was found. Its bindings stand.
	Proof *Answer
	// Loop is what the search was doing, if it was given up.
	Loop *Loop
	// Failures lead from a goal of the query down to the deepest call that failed, if there is no answer at all.
	Failures []*Failure
	// Parse is how far a grammar has read, if that is what has failed.
	Parse *Parse

	// FirstCalls has the first call of each of the user's predicates, Entered the clauses whose heads matched,
	// and Cuts those that were passed. Each is in the order of the run.
	FirstCalls []*Call
	Entered    []*machine.Clause
	Cuts       []*machine.Goal
	Tests      []Test

	// Made counts the calls, and FirstAnswerAt those that the first answer took.
	Made, FirstAnswerAt int
	// HadEffects says that some call changed or read the world, other than by printing.
	HadEffects bool
	// Repeatable says that to run Query again would be the same run.
	Repeatable bool

	sources map[*machine.Clause]*Source
}

// Call is a call, or a negation, whose Proc is nil.
type Call struct {
	*ports.Box
	Caller *Call           // nil for a goal of the query
	Via    *machine.Clause // the nearest clause that was running when it was made; nil in the query
	Before *Step           // the last goal that its caller had proved by then, or nil
	// Answers counts its exits.
	Answers int

	proof     *Step // of its goals so far; backtracking restores it
	effects   int   // the meter's count when it was made
	done      bool  // it can give no more answers
	attempts  []Attempt
	refused   *Call // the latest of its goals to fail
	negations map[*machine.Goal]*Call
}

// IsUsers reports whether c calls a predicate whose clauses the user may see.
func (c *Call) IsUsers() bool { return c.Proc != nil && c.Proc.Visible() }

// Test is the first call that failed at some place, or the first call of a builtin or negation that held there.
type Test struct {
	*Call
	Held bool
}

// Watch runs goal as far as its wanted answer. The error is the goal's own, or ports.ErrEffect.
func Watch(m *machine.Machine, goal term.Term, options Options) (*Run, error) {
	r := &Run{Options: options, M: m, sources: map[*machine.Clause]*Source{}}
	scope, plain := m.User.Strip(goal)
	r.Query = querySource(m, scope, plain, options.Names)
	rec := newRecorder(r)
	r.Asked = rec.snap(&ports.Box{Goal: plain})

	err := rec.watcher.Observe(goal, rec.answered)
	r.Made, r.HadEffects = rec.meter.Calls, rec.meter.Effects > 0
	r.Repeatable = !r.HadEffects
	switch {
	case errors.Is(err, ports.ErrBound):
		r.Loop = rec.loop()
	case err != nil:
		return nil, err
	case r.Proof != nil: // the goal is bound now, so the query comes from its snapshot
		asked, names := r.Asked.Instance(m)
		r.Query = querySource(m, scope, asked, names)
		r.Repeatable = r.Repeatable && !r.Asked.Partial
	case r.Found == 0:
		r.Failures = rec.failures()
		r.Parse = rec.failedParse()
	}
	return r, nil
}
