package library

import (
	"context"
	"slices"
	"time"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/lib/loader"
	"chessprolog/internal/message"
)

var controlBuiltins = []machine.Builtin{
	{
		Modes:   "true is det",
		Traits:  machine.ISO | machine.Quick,
		Doc:     "Succeeds.",
		Example: "true, X = 1",
		Output:  "X = 1",
		Func:    alwaysTrue,
	},
	{
		Modes:   "otherwise is det",
		Traits:  machine.NoEffects,
		Doc:     "Succeeds; reads well as the last condition.",
		Example: "(1 > 2 -> X = a ; otherwise -> X = b)",
		Output:  "X = b",
		Func:    alwaysTrue,
	},
	{
		Modes:   "fail is semidet",
		Traits:  machine.ISO | machine.Quick,
		Doc:     "Fails, which makes Prolog try the next alternative.",
		Example: "member(_X, [a,b]), writeln(_X), fail ; true",
		Output:  "a\nb",
		Func:    alwaysFalse,
	},
	{
		Modes:   "false is semidet",
		Traits:  machine.ISO | machine.Quick,
		Doc:     "The same as fail/0.",
		Example: "false ; X = 2",
		Output:  "X = 2",
		Func:    alwaysFalse,
	},
	{
		Modes:   "! is det",
		Traits:  machine.ISO | machine.NoEffects,
		Doc:     "The cut: commits to this clause and to the answers of the goals before it.",
		Example: "member(X, [a,b]), !",
		Output:  "X = a",
		Control: construct(term.Cut),
	},
	{
		Modes:   "','(:First, :Second) is nondet",
		Traits:  machine.ISO | machine.NoEffects,
		Doc:     "True if both goals are.",
		Example: "X = 1, Y = 2",
		Output:  "X = 1, Y = 2",
		Control: construct(term.Comma),
	},
	{
		Modes:   ";(:Either, :Or) is nondet",
		Traits:  machine.ISO | machine.NoEffects,
		Doc:     "True if either goal is. After If -> Then, Or is the else branch.",
		Example: "fail ; X = 2",
		Output:  "X = 2",
		Control: construct(term.Semicolon),
	},
	{
		Modes:   "->(:If, :Then) is nondet",
		Traits:  machine.ISO | machine.NoEffects,
		Doc:     "Runs Then with the first answer of If.",
		Example: "(1 < 2 -> X = yes ; X = no)",
		Output:  "X = yes",
		Control: construct(term.IfThen),
	},
	{
		Modes:   "*->(:If, :Then) is nondet",
		Traits:  machine.ISO | machine.NoEffects,
		Doc:     "The soft cut: runs Then with each answer of If, and the else branch only if there is none.",
		Example: "findall(_X, (member(_X, [1,2]) *-> true ; _X = 0), L)",
		Output:  "L = [1,2]",
		Control: construct(term.SoftIf),
	},
	{
		Modes:   `\+(:Goal) is semidet`,
		Traits:  machine.ISO | machine.NoEffects,
		Doc:     "True if Goal has no answer. It binds nothing.",
		Example: `X = c, \+ member(X, [a,b])`,
		Output:  "X = c",
		Control: negate,
	},
	{
		Modes:   "not(:Goal) is semidet",
		Traits:  machine.NoEffects,
		Doc:     `The old name of \+.`,
		Example: "X = c, not(member(X, [a,b]))",
		Output:  "X = c",
		Control: negate,
	},
	{
		Modes:   "call(:Goal) is nondet",
		Traits:  machine.ISO | machine.NoEffects,
		Doc:     "Runs Goal. A cut inside it is local.",
		Example: "call(member(X, [a,b]))",
		Output:  "X = a",
		Control: callN,
	},
	{
		Modes:   "call(:Goal/1, ?A) is nondet",
		Traits:  machine.ISO | machine.NoEffects,
		Doc:     "Runs Goal with one more argument.",
		Example: "call(succ(1), X)",
		Output:  "X = 2",
		Control: callN,
	},
	{
		Modes:   "call(:Goal/2, ?A, ?B) is nondet",
		Traits:  machine.ISO | machine.NoEffects,
		Doc:     "Runs Goal with two more arguments.",
		Example: "call(succ, 1, X)",
		Output:  "X = 2",
		Control: callN,
	},
	{
		Modes:   "call(:Goal/3, ?A, ?B, ?C) is nondet",
		Traits:  machine.ISO | machine.NoEffects,
		Doc:     "Runs Goal with three more arguments.",
		Example: "call(plus, 1, 2, X)",
		Output:  "X = 3",
		Control: callN,
	},
	{
		Modes:   "call(:Goal/4, ?A, ?B, ?C, ?D) is nondet",
		Traits:  machine.ISO | machine.NoEffects,
		Doc:     "Runs Goal with four more arguments.",
		Example: "call(call, plus, 1, 2, X)",
		Output:  "X = 3",
		Control: callN,
	},
	{
		Modes:   "call(:Goal/5, ?A, ?B, ?C, ?D, ?E) is nondet",
		Traits:  machine.ISO | machine.NoEffects,
		Doc:     "Runs Goal with five more arguments.",
		Example: "call(sub_atom, rook, 0, 2, _, X)",
		Output:  "X = ro",
		Control: callN,
	},
	{
		Modes:   "call(:Goal/6, ?A, ?B, ?C, ?D, ?E, ?F) is nondet",
		Traits:  machine.ISO | machine.NoEffects,
		Doc:     "Runs Goal with six more arguments.",
		Example: "call(call, sub_atom, rook, 0, 2, _, X)",
		Output:  "X = ro",
		Control: callN,
	},
	{
		Modes:   "call(:Goal/7, ?A, ?B, ?C, ?D, ?E, ?F, ?G) is nondet",
		Traits:  machine.ISO | machine.NoEffects,
		Doc:     "Runs Goal with seven more arguments.",
		Example: "call(call, call, sub_atom, rook, 0, 2, _, X)",
		Output:  "X = ro",
		Control: callN,
	},
	{
		Modes:   "apply(:Goal/N, +Arguments) is nondet",
		Traits:  machine.NoEffects,
		Doc:     "Runs Goal with a list of more arguments.",
		Example: "apply(plus, [1,2,X])",
		Output:  "X = 3",
		Control: applyList,
	},
	{
		Modes:   ":(+Module, +Goal) is nondet",
		Traits:  machine.ISO | machine.NoEffects,
		Doc:     "Runs Goal as it would run in that module.",
		Example: "lists:append([a], [b], L)",
		Output:  "L = [a,b]",
		Control: construct(term.Colon),
	},
	{
		Modes:   "^(?Variables, :Goal) is nondet",
		Traits:  machine.NoEffects,
		Doc:     "Runs Goal. In bagof/3 and setof/3 it keeps Variables from grouping the answers.",
		Example: "setof(_K, _V^member(_K-_V, [b-1,a-2]), L)",
		Output:  "L = [a,b]",
		Control: callSecond,
	},
	{
		Modes:   "once(:Goal) is semidet",
		Traits:  machine.ISO | machine.NoEffects,
		Doc:     "Takes the first answer of Goal.",
		Example: "once(member(X, [a,b]))",
		Output:  "X = a",
		Control: once,
	},
	{
		Modes:   "ignore(:Goal) is det",
		Traits:  machine.NoEffects,
		Doc:     "Takes the first answer of Goal, and succeeds even if there is none.",
		Example: "ignore(fail), X = 1",
		Output:  "X = 1",
		Control: ignore,
	},
	{
		Modes:   "forall(:Condition, :Action) is semidet",
		Traits:  machine.NoEffects,
		Doc:     "True if Action holds for every answer of Condition.",
		Example: "forall(member(_X, [a,b]), writeln(_X))",
		Output:  "a\nb",
		Control: forall,
	},
	{
		Modes:   "repeat is multi",
		Traits:  machine.ISO | machine.NoEffects,
		Doc:     "Succeeds again on every backtrack.",
		Example: "repeat, X = done, !",
		Output:  "X = done",
		Func:    repeat,
	},
	{
		Modes:   "call_with_time_limit(+Seconds, :Goal) is semidet",
		Doc:     "As once/1, but throws time_limit_exceeded when the time is up.",
		Example: "catch(call_with_time_limit(0.01, (repeat, fail)), E, true)",
		Output:  "E = time_limit_exceeded",
		Func:    callWithTimeLimit,
	},
	{
		Modes:   "halt is det",
		Traits:  machine.ISO,
		Doc:     "Leaves Prolog, with status 2 if a file had errors and otherwise 0.",
		Example: "writeln(bye), halt",
		Output:  "bye",
		Func:    halt,
	},
	{
		Modes:   "halt(+Status) is det",
		Traits:  machine.ISO,
		Doc:     "Leaves Prolog with that exit status.",
		Example: "writeln(bye), halt(0)",
		Output:  "bye",
		Func:    halt,
	},
	{
		Modes:   "abort is det",
		Doc:     "Stops the query. No catch/3 can prevent that.",
		Example: "(1 > 2 -> abort ; X = fine)",
		Output:  "X = fine",
		Func:    abort,
	},
}

func alwaysTrue(*machine.Machine, []term.Term) bool  { return true }
func alwaysFalse(*machine.Machine, []term.Term) bool { return false }

// construct serves the help and the permission errors.
// The machine runs a control construct itself wherever it meets one.
func construct(name term.Atom) func(*machine.Machine, []term.Term) *machine.Step {
	return func(m *machine.Machine, args []term.Term) *machine.Step {
		return m.CallTerm(term.Apply(name, args))
	}
}

func callN(m *machine.Machine, args []term.Term) *machine.Step {
	return m.CallTerm(args[0], args[1:]...)
}

func callSecond(m *machine.Machine, args []term.Term) *machine.Step { return m.CallTerm(args[1]) }

func applyList(m *machine.Machine, args []term.Term) *machine.Step {
	return m.CallTerm(args[0], term.MustList(args[1])...)
}

// succeedOnRetry is a choice point's way to go on as if its goal had succeeded.
var succeedOnRetry = &machine.Step{Run: func(m *machine.Machine, _ *machine.Step) *machine.Step {
	m.PopChoice()
	return m.Continuation
}}

func once(m *machine.Machine, args []term.Term) *machine.Step {
	m.CommitOnExit(m.Height(), true)
	return m.CallTerm(args[0])
}

func ignore(m *machine.Machine, args []term.Term) *machine.Step {
	m.PushChoice(succeedOnRetry)
	m.CommitOnExit(m.Height()-1, true)
	return m.CallTerm(args[0])
}

func negate(m *machine.Machine, args []term.Term) *machine.Step {
	m.PushChoice(succeedOnRetry)
	m.CommitOnExit(m.Height()-1, false)
	return m.CallTerm(args[0])
}

func forall(m *machine.Machine, args []term.Term) *machine.Step {
	action, base := args[1], m.Height()
	m.PushChoice(succeedOnRetry)
	var inner int
	refuted := machine.Then(func() *machine.Step {
		m.Cut(base)
		return m.Fail()
	})
	confirmed := machine.Then(func() *machine.Step {
		m.Cut(inner)
		return m.Fail()
	})
	m.PushFrame(0, m.Height())
	m.Continuation = machine.Then(func() *machine.Step {
		inner = m.Height()
		m.PushChoice(refuted)
		m.Continuation = confirmed
		return m.CallTerm(action)
	})
	return m.CallTerm(args[0])
}

func repeat(m *machine.Machine, _ []term.Term) bool {
	return m.Choose(func() (ok, more bool) { return true, true })
}

func callWithTimeLimit(m *machine.Machine, args []term.Term) bool {
	const century = 100 * 365 * 24 * 3600
	seconds := term.Float(century)
	switch n := m.Arith.Eval(args[0]).(type) {
	case term.Int:
		seconds = min(seconds, term.Float(n))
	case term.Float:
		seconds = min(seconds, n)
	case *term.Rational:
		seconds = min(seconds, term.Float(n.Float()))
	}
	ctx, cancel := context.WithTimeoutCause(m.Context(), time.Duration(seconds*term.Float(time.Second)),
		&machine.Error{Ball: term.NewAtom("time_limit_exceeded")})
	defer cancel()
	ok, err := m.Attempt(ctx, args[1])
	if err != nil {
		panic(err)
	}
	return ok
}

func halt(m *machine.Machine, args []term.Term) bool {
	status := 0
	if len(args) == 1 {
		status = term.MustInt(args[0])
	} else if message.Of(m).Errors > 0 {
		status = 2
	}
	loader.Of(m).RunAtHalt()
	panic(&machine.Halt{Status: status})
}

func abort(*machine.Machine, []term.Term) bool { panic(machine.ErrAborted) }

// Bounds returns the predicates that check or limit how a goal runs.
func Bounds() machine.Library {
	return machine.Library{
		Title:    "Checking and limiting a goal",
		Builtins: slices.Concat(determinismBuiltins, boundedBuiltins),
	}
}
