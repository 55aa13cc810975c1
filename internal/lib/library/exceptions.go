package library

import (
	"context"
	"time"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

var exceptionBuiltins = []machine.Builtin{
	{
		Modes:   "catch(:Goal, ?Catcher, :Recovery) is nondet",
		Traits:  machine.ISO | machine.NoEffects,
		Doc:     "Runs Goal. If it throws a term that unifies with Catcher, runs Recovery instead.",
		Example: "catch(throw(check), E, true)",
		Output:  "E = check",
		Control: catch,
	},
	{
		Modes:   "catch_with_backtrace(:Goal, ?Catcher, :Recovery) is nondet",
		Traits:  machine.NoEffects,
		Doc:     "The same as catch/3.",
		Example: "catch_with_backtrace(throw(check), E, true)",
		Output:  "E = check",
		Control: catch,
	},
	{
		Modes:   "throw(+Ball) is det",
		Traits:  machine.ISO | machine.NoEffects,
		Doc:     "Abandons the goals up to the nearest catch/3 whose catcher unifies with Ball.",
		Example: "catch(throw(illegal(e9)), illegal(X), true)",
		Output:  "X = e9",
		Control: throw,
	},
	{
		Modes:   "setup_call_cleanup(:Setup, :Goal, :Cleanup) is nondet",
		Traits:  machine.NoEffects,
		Doc:     "Runs Setup once, then Goal, and Cleanup when Goal is finished in any way.",
		Example: "setup_call_cleanup(write(a), write(b), writeln(c))",
		Output:  "abc",
		Control: setupCallCleanup,
	},
	{
		Modes:   "call_cleanup(:Goal, :Cleanup) is nondet",
		Traits:  machine.NoEffects,
		Doc:     "As setup_call_cleanup/3 with nothing to set up.",
		Example: "call_cleanup(write(a), writeln(b))",
		Output:  "ab",
		Control: callCleanup,
	},
	{
		Modes:  "setup_call_catcher_cleanup(:Setup, :Goal, ?Catcher, :Cleanup) is nondet",
		Traits: machine.NoEffects,
		Doc: "As setup_call_cleanup/3, if Catcher unifies with the way that Goal ends: " +
			"exit, fail, !, exception(Ball), or external_exception(Ball) if a later goal throws.",
		Example: "setup_call_catcher_cleanup(true, true, _How, writeln(_How))",
		Output:  "exit",
		Control: setupCallCatcherCleanup,
	},
}

func catch(m *machine.Machine, args []term.Term) *machine.Step {
	m.Catch(args[1], args[2])
	return m.CallTerm(args[0])
}

func throw(m *machine.Machine, args []term.Term) *machine.Step {
	if term.IsVar(args[0]) {
		panic(term.InstantiationError())
	}
	return m.Throw(args[0])
}

func setupCallCleanup(m *machine.Machine, args []term.Term) *machine.Step {
	if !m.Once(args[0]) {
		return m.Fail()
	}
	return callCleanup(m, args[1:])
}

func setupCallCatcherCleanup(m *machine.Machine, args []term.Term) *machine.Step {
	goal, catcher, cleanup := args[1], args[2], args[3]
	if !m.Once(args[0]) {
		return m.Fail()
	}
	term.MustCallable(m.Unqualified(cleanup))
	return withCleanup(m, goal, func(how term.Term) term.Term {
		return term.Pair(term.Comma, term.Make("=", catcher, how), cleanup)
	})
}

// cleanupGrace is how long a cleanup goal may run once the query has been told to stop.
const cleanupGrace = 200 * time.Millisecond

func callCleanup(m *machine.Machine, args []term.Term) *machine.Step {
	cleanup := args[1]
	term.MustCallable(m.Unqualified(cleanup))
	return withCleanup(m, args[0], func(term.Term) term.Term { return cleanup })
}

var (
	atomExit = term.NewAtom("exit")
	atomFail = term.NewAtom("fail")
)

// withCleanup calls goal, and later the goal that cleanup gives for the way in which it has ended.
func withCleanup(m *machine.Machine, goal term.Term, cleanup func(how term.Term) term.Term) *machine.Step {
	m.AroundOnce(func() { encloseWithCleanup(m, cleanup) })
	return m.CallTerm(goal)
}

func encloseWithCleanup(m *machine.Machine, cleanup func(how term.Term) term.Term) {
	run := func(how term.Term) error {
		ctx := m.Context()
		if ctx.Err() != nil {
			var cancel context.CancelFunc
			ctx, cancel = context.WithTimeout(context.WithoutCancel(ctx), cleanupGrace)
			defer cancel()
		}
		_, err := m.Attempt(ctx, cleanup(how))
		return err
	}
	mustRun := func(how term.Term) {
		if err := run(how); err != nil {
			panic(err)
		}
	}
	m.Otherwise(func() *machine.Step {
		mustRun(atomFail)
		return m.Fail()
	})
	ending, height := term.Cut, m.Height()
	hook := new(machine.Hook)
	hook.OnCut = func() {
		if hook.Passing != nil {
			mustRun(term.Make("external_exception", hook.Passing.Ball))
		} else {
			mustRun(ending)
		}
	}
	hook.OnError = func(e *machine.Error) *machine.Step {
		err := run(term.Make("exception", e.Ball))
		// The first error wins, unless this one is a halt or a limit.
		if _, thrown := err.(*machine.Error); err != nil && !thrown {
			panic(err)
		}
		return nil
	}
	m.Enclose(hook)
	m.OnExit(func() *machine.Step {
		if m.Height() == height {
			ending = atomExit
		}
		return m.Succeed()
	})
}
