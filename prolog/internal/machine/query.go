package machine

import (
	"context"
	"fmt"
	"runtime"
	"slices"

	"chessprolog/prolog/internal/term"
)

// maxNesting bounds queries that run inside a builtin of another, since each takes Go stack.
const maxNesting = 1000

// Query is a goal whose answers are taken one at a time. Queries nest: close the newest first.
type Query struct {
	m     *Machine
	goal  Term // until the first answer is asked for
	base  int  // the height of the choice point that ends the query
	depth int
	bank  *[2]Registers
	found bool
	done  bool
	err   error
	outer setAside
}

// setAside is what a query puts aside while it runs.
type setAside struct {
	registers, args *Registers
	frame           *Frame
	continuation    *Step
	goal            *Goal
	base            int
	horizon         int64
	running         *Proc
	query           *Query
	ctx             context.Context
}

var (
	foundStep = &Step{Run: func(m *Machine, _ *Step) *Step {
		m.query.found = true
		return nil
	}}
	stopStep = &Step{Run: func(*Machine, *Step) *Step { return nil }}
)

// Solve starts a query. Cancelling ctx stops it with the context's cause, which catch/3 sees only if it is an *Error.
func (m *Machine) Solve(ctx context.Context, goal Term) *Query {
	q := &Query{m: m, goal: goal, base: len(m.choices)}
	if m.query == nil {
		m.startLimits()
	} else if q.depth = m.query.depth + 1; q.depth > maxNesting {
		panic(term.ResourceError("nested_queries").Because("builtins that call Prolog are nested more than 1,000 deep"))
	}
	m.choices = slices.Grow(m.choices, 1) // growChoices may raise an error, and nothing here would catch it
	q.outer = setAside{m.Registers, m.Args, m.Frame, m.Continuation, m.Goal, m.Base, m.Horizon, m.running, m.query, m.ctx}
	if n := len(m.banks); n > 0 {
		q.bank, m.banks = m.banks[n-1], m.banks[:n-1]
	} else {
		q.bank = new([2]Registers)
	}
	m.Registers, m.Args, m.query = &q.bank[0], &q.bank[1], q
	m.setContext(ctx)
	m.Frame, m.Continuation, m.Goal, m.running = nil, foundStep, nil, nil
	m.PushChoice(stopStep)
	return q
}

// Next finds the next answer, and reports whether there is one.
func (q *Query) Next() (bool, error) {
	if q.done {
		return false, nil
	}
	m, step := q.m, failStep
	if goal := q.goal; goal != nil {
		q.goal = nil
		step = Then(func() *Step {
			m.checkContext()
			return m.CallTerm(goal)
		})
	}
	q.found = false
	q.run(step)
	q.done = !q.found
	return q.found, q.err
}

// More reports whether another answer is possible.
func (q *Query) More() bool { return !q.done && len(q.m.choices) > q.base+1 }

// Close ends the query and keeps the bindings of its last answer. The error is from a cleanup goal.
func (q *Query) Close() error {
	m, o := q.m, q.outer
	q.done, q.err = true, nil
	for len(m.choices) > q.base+1 {
		q.run(Then(func() *Step {
			m.Cut(q.base + 1)
			return nil
		}))
	}
	if q.depth == 0 {
		m.tidy()
		*q.bank = [2]Registers{}
	}
	m.truncate(q.base)
	m.banks = append(m.banks, q.bank)
	m.Registers, m.Args, m.Frame, m.Continuation, m.Goal, m.Base, m.Horizon, m.running, m.query = o.registers, o.args, o.frame, o.continuation, o.goal, o.base, o.horizon, o.running, o.query
	m.setContext(o.ctx)
	return q.err
}

func (q *Query) run(step *Step) {
	for step != nil {
		step = q.m.runUntilPanic(step)
	}
}

// runUntilPanic is the main loop. After a panic it returns the step that deals with it.
func (m *Machine) runUntilPanic(step *Step) (next *Step) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case *term.Exception:
			next = Then(func() *Step { return m.unwind(m.newError(m.ball(cause))) })
		case *Error:
			next = Then(func() *Step { return m.unwind(cause) })
		case runtime.Error:
			next = m.internalError(cause.Error())
		case error:
			next = Then(func() *Step { return m.Stop(cause) })
		default:
			next = m.internalError(fmt.Sprint(cause))
		}
	}()
	for step != nil {
		step = step.Run(m, step)
	}
	return nil
}

func (m *Machine) internalError(what string) *Step {
	return Then(func() *Step {
		return m.Throw(m.ball(&term.Exception{Formal: term.Make("system_error"), Message: "Go code panicked: " + what}))
	})
}

// Attempt runs goal once under ctx, and keeps its bindings.
func (m *Machine) Attempt(ctx context.Context, goal Term) (bool, error) {
	q := m.Solve(ctx, goal)
	ok, err := q.Next()
	if closing := q.Close(); err == nil {
		err = closing
	}
	return ok && err == nil, err
}

// Once lets a builtin run a goal, as once/1 does. An error in the goal goes on through the builtin.
func (m *Machine) Once(goal Term) bool {
	ok, err := m.Attempt(m.ctx, goal)
	if err != nil {
		panic(err)
	}
	return ok
}

// Protect runs Go code that may raise an error as a builtin does, and returns that error.
func (m *Machine) Protect(ctx context.Context, f func()) error {
	q := m.Solve(ctx, term.True)
	q.run(Then(func() *Step {
		f()
		return nil
	}))
	err := q.err
	if closing := q.Close(); err == nil {
		err = closing
	}
	return err
}
