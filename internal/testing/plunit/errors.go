package plunit

import (
	"fmt"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/message"
	"chessprolog/internal/text"
)

// origin is where an error belongs that no clause is to blame for.
func (t Test) origin() message.Origin {
	i := t.fresh()
	sentence := &syntax.Sentence{Term: i.body, Layout: &syntax.Layout{Pos: t.Place().Pos}}
	for v, name := range i.names {
		sentence.Names = append(sentence.Names, syntax.Name{Text: name, Var: v})
	}
	return message.Origin{File: t.Place().File, Sentence: sentence}
}

// message puts e into words. Those for an unknown procedure take a search for similar
// names, and an unfinished program meets the same one in test after test, so they are kept.
func (t Test) message(e *machine.Error) message.Message {
	missing := UnknownProcedure(e)
	if missing == nil || len(e.Stack) > 0 {
		return message.Of(t.m).Thrown(e, t.origin())
	}
	state, key := stateOf(t.m), t.show(missing)
	if state.lastUnknown != key {
		state.lastUnknown, state.lastMessage = key, message.Of(t.m).Thrown(e, t.origin())
	}
	return state.lastMessage
}

// UnknownProcedure returns the indicator of the procedure whose absence e tells of, or nil.
func UnknownProcedure(e *machine.Error) term.Term {
	if args := formal(e, "existence_error", 2); args != nil && term.Is(args[0], term.NewAtom("procedure")) {
		return args[1]
	}
	return nil
}

// OutOfMemory reports whether e is a resource error.
func OutOfMemory(e *machine.Error) bool { return formal(e, "resource_error", 1) != nil }

// MetSandbox reports whether e is the sandbox's refusal.
func MetSandbox(e *machine.Error) bool {
	refusal := term.NewAtom(machine.SandboxMessage)
	isOther := func(part term.Term) bool { return !term.Is(part, refusal) }
	return formal(e, "permission_error", 3) != nil && !term.Walk(e.Ball, isOther)
}

// MissingFile returns the file or the library whose absence e tells of, or nil.
func MissingFile(e *machine.Error) term.Term {
	if args := formal(e, "existence_error", 2); args != nil && term.Is(args[0], term.NewAtom("source_sink")) {
		return args[1]
	}
	return nil
}

func (t Test) unknownIn(e *machine.Error) string {
	if missing := UnknownProcedure(e); missing != nil {
		return t.show(missing)
	}
	return ""
}

// formal returns the arguments of an ISO error of that kind, or nil.
func formal(e *machine.Error, name string, arity int) (args []term.Term) {
	if parts, ok := term.Match(e.Ball, term.NewAtom("error"), 2); ok {
		args, _ = term.Match(parts[0], term.NewAtom(name), arity)
	}
	return args
}

func (t Test) errorResult(e *machine.Error) Result {
	msg := t.message(e)
	result := Result{Verdict: Error, Detail: text.Clip(msg.Text, maxShown)}
	if msg.Culprit != "" {
		result.Detail = msg.Culprit + ": " + result.Detail
	}
	if msg.File != "" && len(e.Stack) > 0 {
		result.Detail += fmt.Sprintf(" (%s:%d)", msg.File, msg.Pos.Line)
	}
	result.Got, result.IsRestated = result.Detail, true
	result.Unknown = t.unknownIn(e)
	if OutOfMemory(e) {
		result.Verdict = Memory
	} else if MetSandbox(e) {
		result.Verdict = Forbidden
	}
	return result
}
