package machine

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"chessprolog/internal/engine/term"
)

// maxNesting bounds queries that run inside a builtin of another, since each takes Go stack.
const maxNesting = 1000

// ErrQueryOrder is the error of a query that is advanced while a newer one is open.
var ErrQueryOrder = errors.New("queries of one interpreter must nest: end the newer before the older goes on")

// Query is a goal whose answers are taken one at a time. Queries nest: only the newest can go on.
type Query struct {
	m       *Machine
	goal    Term
	begun   bool // the first answer has been asked for
	base    int  // the height of the choice point that ends the query
	depth   int
	bank    *[2]Registers // its own Registers and Args
	found   bool
	done    bool
	closed  bool // Close has been called, though a newer query may still hold this one on the stacks
	popping bool // its cleanup goals are running, or have run
	err     error
	outer   outerState
}

// outerState is the state of the machine from before a query, which comes back when it ends.
type outerState struct {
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

// Solve starts a query. Cancelling ctx stops it with the context's cause,
// which catch/3 sees only if it is an *Error.
func (m *Machine) Solve(ctx context.Context, goal Term) *Query {
	q := &Query{m: m, goal: goal, base: len(m.choices)}
	if m.query == nil {
		m.startLimits()
	} else {
		q.depth = m.query.depth + 1
	}
	if q.depth > maxNesting {
		panic(term.ResourceError("nested_queries").Because("builtins that call Prolog are nested more than 1,000 deep"))
	}
	m.choices = slices.Grow(m.choices, 1) // growChoices may raise an error, and nothing here would catch it
	q.outer = outerState{
		registers: m.Registers, args: m.Args,
		frame: m.Frame, continuation: m.Continuation, goal: m.Goal,
		base: m.Base, horizon: m.Horizon,
		running: m.running, query: m.query, ctx: m.ctx,
	}
	if n := len(m.banks); n > 0 {
		q.bank, m.banks = m.banks[n-1], m.banks[:n-1]
	} else {
		q.bank = new([2]Registers)
	}
	m.Registers, m.Args, m.query = &q.bank[0], &q.bank[1], q
	m.setContext(ctx)
	m.floor = m.framesInUse() // for the choice point to protect the outer query's frames
	m.Frame, m.Continuation = nil, foundStep
	m.Goal, m.running = nil, nil
	m.PushChoice(stopStep)
	return q
}

// Next finds the next answer, and reports whether there is one.
func (q *Query) Next() (bool, error) {
	switch {
	case q.done:
		return false, nil
	case q.m.query != q:
		return false, ErrQueryOrder
	}
	m, step := q.m, failStep
	if !q.begun {
		q.begun = true
		step = Then(func() *Step {
			m.checkContext()
			return m.CallTerm(q.goal)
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
// If a newer query is open, the work waits until that one is closed.
func (q *Query) Close() (err error) {
	q.done, q.closed = true, true
	for m := q.m; m.query != nil && m.query.closed && !m.query.popping; {
		err = cmp.Or(err, m.query.pop())
	}
	return err
}

// Query returns the newest open query, or nil.
func (m *Machine) Query() *Query { return m.query }

// OpenGoals lists the goals of the open queries, newest first.
func (m *Machine) OpenGoals() (goals []Term) {
	for q := m.query; q != nil; q = q.outer.query {
		goals = append(goals, q.goal)
	}
	return goals
}

// ReturnTo drops the queries that a builtin of q has opened and not closed.
// If they are advanced, they give ErrQueryOrder.
func (m *Machine) ReturnTo(q *Query) {
	for m.query != q {
		_ = m.query.pop() // nobody is left to hear of an error in a cleanup goal
	}
}

// pop takes the newest query off the stacks.
func (q *Query) pop() error {
	m, o := q.m, q.outer
	q.err, q.popping = nil, true
	for len(m.choices) > q.base+1 {
		q.run(Then(func() *Step {
			m.Cut(q.base + 1)
			return nil
		}))
	}
	if q.depth == 0 {
		m.dropTrail(q.base)
		*q.bank = [2]Registers{}
	}
	m.truncate(q.base)
	m.banks = append(m.banks, q.bank)
	m.Registers, m.Args = o.registers, o.args
	m.Frame, m.Continuation, m.Goal = o.frame, o.continuation, o.goal
	m.Base, m.Horizon = o.base, o.horizon
	m.running, m.query = o.running, o.query
	m.setContext(o.ctx)
	if q.depth == 0 {
		m.shrinkStacks(spareBetweenQueries) // what this query has used must not count against the next
		m.clearSpareStacks()
	}
	return q.err
}

// dropTrail forgets how to undo the outermost query, since nothing can backtrack into it.
func (m *Machine) dropTrail(base int) {
	mark := m.choices[base].mark
	mark.Clock = -1 // older than every record
	m.TidyTrail(1, func(int) *term.Mark { return &mark })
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
		default:
			err := stopping(cause)
			next = Then(func() *Step { return m.Stop(err) })
		}
	}()
	for step != nil {
		step = step.Run(m, step)
	}
	return nil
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
