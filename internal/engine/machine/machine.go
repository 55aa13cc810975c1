// Package machine decides what runs next. It holds the database, picks the
// clauses of each call, and keeps the choice points; ichiban's VM runs the
// clauses (ichiban.go).
//
// Execution is a chain of Steps. To call a predicate, put its arguments in Args,
// say what follows it in Frame and Continuation, and return Call(p). To succeed,
// return Succeed(). To fail, return Fail().
//
// Start with Call, below. Then follow a call through dispatch.go, choice.go and
// frame.go. The loop that runs the steps is in query.go.
package machine

import (
	"context"

	"chessprolog/internal/engine/arith"
	"chessprolog/internal/engine/stream"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
)

// Term is short for term.Term.
type Term = term.Term

// MaxArity is the most arguments that a predicate may have.
const MaxArity = 255

// Registers hold the arguments of a call, and after them the variables of compiled code.
type Registers [MaxArity + 1]Term

// Machine is one Prolog system. It serves one goroutine at a time.
type Machine struct {
	term.Store

	Registers    *Registers // the arguments of the clause that is starting
	Args         *Registers // the arguments of the next call
	Frame        *Frame     // the frame in which the next step runs
	Continuation *Step      // what follows the present call; nil while compiled code runs in its own frame
	Goal         *Goal      // the goal that is running
	Base         int        // the number of choice points before the present clause was picked

	Inferences int64
	Mutations  int64 // counts the changes that setarg/3 and its kin make to terms in place
	limits
	budget   Budget
	debugger Debugger

	choices []choice
	saved   []Term // the arguments that choice points will need again
	hooked  []int  // the choice points that must hear of being cut
	frameStack
	running    *Proc   // the builtin that an error is blamed on
	trying     *Clause // whose guard is running
	matched    []Term  // what the head of watchedCode leaves for its body
	spareSlots []Term  // what UnifyClause uses again and again
	callee     *Proc   // what callStep calls
	detour     *Step   // where compiled code that seems to fail really goes
	query      *Query
	banks      []*[2]Registers // idle registers for nested queries

	User      *Scope
	Libraries []Library // those installed, for the help
	catalogue
	modules    map[term.Atom]*Scope
	scopes     []*Scope // the user's
	compiled   []*Proc
	generation int64
	watcher    DatabaseWatcher

	contexts    contexts
	transaction *Transaction // the innermost that is open, or nil

	// OnUnknown, if set, hears of each call of an unknown procedure, and may return another to call instead.
	OnUnknown func(*Proc) *Proc
	// Intercept, if set, is asked whenever a name in one of the user's scopes comes to mean a library predicate.
	// It returns that predicate, or a StandIn.
	// InterceptControl may likewise return a StandIn for a control construct, or nil.
	Intercept        func(in *Scope, library *Proc) *Proc
	InterceptControl func(in *Scope, name term.Atom, arity int) *Proc
	// LoadLibrary reads the Prolog of a library into its scope.
	LoadLibrary func(*Scope, *Library)

	// Compile, if set, turns a clause into Go closures once its predicate has
	// been called more than HotAfter times. It returns nil to decline.
	Compile  func(*Clause) *Code
	HotAfter int

	vm      vmState
	solvers map[term.Atom]*Solver

	Syntax  *syntax.Dialect // of the module that is loading, or else of user
	Streams *stream.Table
	Arith   arith.Evaluator
	// Sandbox forbids access to files and the environment.
	Sandbox bool

	extras map[any]any
}

// New returns a machine with no predicates.
func New(streams *stream.Table) *Machine {
	m := &Machine{
		catalogue: catalogue{library: map[key]*Proc{}},
		Streams:   streams,
		extras:    map[any]any{},
	}
	m.User = m.NewScope("user", UserCode)
	m.User.named = true
	m.modules = map[term.Atom]*Scope{m.User.Name: m.User}
	m.Syntax = m.User.Syntax()
	m.setContext(context.Background())
	m.Arith.Reserve, m.Arith.Poll = m.Reserve, m.Poll
	m.Arith.Inferences = func() int64 { return m.Inferences }
	m.vm.init()
	return m
}

// State returns the machine's one value of type T, which starts as the zero value.
// It is where a library keeps what it must remember, such as global variables.
func State[T any](m *Machine) *T {
	var key *T
	state, ok := m.extras[key].(*T)
	if !ok {
		state = new(T)
		m.extras[key] = state
	}
	return state
}

// Step is one move of the machine. Run returns the next, or nil to stop.
type Step struct {
	Run  func(m *Machine, s *Step) *Step
	Goal *Goal // of a continuation: the goal that it follows
	Next *Step
	Live []int // of a continuation in compiled code: the slots of its frame that it needs
}

// Then makes a step of a function.
func Then(f func() *Step) *Step {
	return &Step{Run: func(*Machine, *Step) *Step { return f() }}
}

// Call runs p on the arguments in Args.
func (m *Machine) Call(p *Proc) *Step {
	m.Prepare(p)
	p = p.target
	m.Inferences++
	if m.Inferences >= m.checkAt.Load() {
		if !p.Traits.Has(Quick) {
			m.checkBeforeCall(p)
		}
		if m.debugger != nil {
			return m.debugger.Call(p)
		}
	}
	return p.run(m, p)
}

// Succeed goes on with the continuation, after any goals that the last bindings have woken.
func (m *Machine) Succeed() *Step {
	if m.Woken() {
		return wakeStep
	}
	return m.Continuation
}

// Proceed succeeds if ok, and fails otherwise.
func (m *Machine) Proceed(ok bool) *Step {
	if ok {
		return m.Succeed()
	}
	return m.Fail()
}

// Context is cancelled when the running query must stop.
func (m *Machine) Context() context.Context { return m.ctx }

func (m *Machine) setContext(ctx context.Context) {
	m.ctx, m.Streams.Context = ctx, ctx
}

// CheckAccess raises a permission error in the sandbox. Every builtin that touches
// a file or the environment calls it first, as in CheckAccess("open", "source_sink", path).
func (m *Machine) CheckAccess(action, kind string, culprit Term) {
	if m.Sandbox {
		panic(term.PermissionError(action, kind, culprit).Because(SandboxMessage))
	}
}

// SandboxMessage is the message of the errors that CheckAccess raises.
const SandboxMessage = "the sandbox forbids access to files and the environment"
