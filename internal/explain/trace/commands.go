package trace

import (
	"fmt"
	"slices"
	"strings"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/explain/ports"
)

// Builtins returns the predicates that command the tracer.
// Each is a Control builtin, so that compiled code regains control after it and notices the debugger.
func Builtins() []machine.Builtin {
	return []machine.Builtin{
		{
			Modes:   "trace is det",
			Traits:  machine.Untraced,
			Doc:     "Shows every port from here on. On a terminal it stops at each; press h there for the keys.",
			Example: "trace, X = 1",
			Output:  "X = 1",
			Control: switchTo(Trace),
		},
		{
			Modes:   "gtrace is det",
			Traits:  machine.Untraced,
			Doc:     "The same as trace/0: there is no graphical tracer.",
			Example: "gtrace, X = 1",
			Output:  "X = 1",
			Control: switchTo(Trace),
		},
		{
			Modes:   "guitracer is det",
			Traits:  machine.Untraced,
			Doc:     "Accepted: there is no graphical tracer.",
			Example: "guitracer, X = 1",
			Output:  "X = 1",
			Control: func(m *machine.Machine, _ []term.Term) *machine.Step { return m.Continuation },
		},
		{
			Modes:   "notrace is det",
			Traits:  machine.Untraced,
			Doc:     "Stops showing ports. Spy points stay active.",
			Example: "trace, notrace, X = 1",
			Output:  "X = 1",
			Control: notrace,
		},
		{
			Modes:   "debug is det",
			Traits:  machine.Untraced | machine.Prints,
			Doc:     "Makes spy points active.",
			Example: "debug, X = 1",
			Output:  "X = 1",
			Control: switchTo(Debug),
		},
		{
			Modes:   "nodebug is det",
			Traits:  machine.Untraced,
			Doc:     "Turns the debugger off.",
			Example: "nodebug, X = 1",
			Output:  "X = 1",
			Control: switchTo(Off),
		},
		{
			Modes:   "spy(+Predicates) is det",
			Traits:  machine.Untraced,
			Doc:     "Starts tracing whenever Name, Name/Arity or one of a list of those is called.",
			Example: "spy(last/2), last([a,b], X)",
			Output:  "X = b",
			Control: spy,
		},
		{
			Modes:   "nospy(+Predicates) is det",
			Traits:  machine.Untraced,
			Doc:     "Removes spy points.",
			Example: "spy(last), nospy(last), last([a,b], X)",
			Output:  "X = b",
			Control: nospy,
		},
		{
			Modes:   "nospyall is det",
			Traits:  machine.Untraced,
			Doc:     "Removes every spy point.",
			Example: "spy(last), nospyall, last([a,b], X)",
			Output:  "X = b",
			Control: nospy,
		},
		{
			Modes:   "debugging is det",
			Traits:  machine.Untraced,
			Doc:     "Prints the debugger's mode and spy points.",
			Example: "debugging",
			Output:  "% The debugger is off.",
			Control: report,
		},
		{
			Modes:   "tracing is semidet",
			Traits:  machine.Untraced,
			Doc:     "True while ports are shown.",
			Example: "(tracing -> X = yes ; X = no)",
			Output:  "X = no",
			Control: tracing,
		},
		{
			Modes:  "leash(+Ports) is det",
			Traits: machine.Untraced,
			Doc: "Sets the ports at which the tracer stops: call, exit, redo, fail, exception, all or none, " +
				"or a list. +Port adds and -Port removes.",
			Example: "leash(-all), X = 1",
			Output:  "X = 1",
			Control: leash,
		},
	}
}

func switchTo(mode Mode) func(*machine.Machine, []term.Term) *machine.Step {
	return func(m *machine.Machine, _ []term.Term) *machine.Step {
		TracerOf(m).setMode(mode)
		return m.Continuation
	}
}

func notrace(m *machine.Machine, _ []term.Term) *machine.Step {
	t := TracerOf(m)
	if len(t.spies) > 0 && t.mode != Off {
		t.setMode(Debug)
	} else {
		t.setMode(Off)
	}
	return m.Continuation
}

func tracing(m *machine.Machine, _ []term.Term) *machine.Step { return m.Proceed(TracerOf(m).creeping) }

func itemsOf(t term.Term) []term.Term {
	if term.IsList(t) {
		return term.MustList(t)
	}
	return []term.Term{t}
}

// procsOf finds the predicates that Name, Name/Arity or a list of those stands for.
func procsOf(m *machine.Machine, spec term.Term) (procs []*machine.Proc) {
	for _, item := range itemsOf(spec) {
		scope, item := m.User.Strip(item)
		if _, isIndicator := term.Match(item, term.Slash, 2); isIndicator {
			procs = append(procs, indicated(m, scope, item))
			continue
		}
		named := m.Named(term.MustAtom(item))
		if scope != m.User {
			named = scope.Names(item)
		}
		if len(named) == 0 {
			panic(term.ExistenceError("predicate", item))
		}
		for _, p := range named {
			procs = append(procs, p.Target())
		}
	}
	return procs
}

// indicated finds Name/Arity. From user, that may also be a predicate that is private to a module.
func indicated(m *machine.Machine, scope *machine.Scope, indicator term.Term) *machine.Proc {
	parts := term.MustStruct(indicator).Args
	scope, name := scope.Strip(parts[0])
	p := scope.Lookup(term.MustAtom(name), term.MustNatural(parts[1]))
	if p.Defined() {
		return p.Target()
	}
	for _, private := range m.Named(p.Name) {
		if scope == m.User && private.Arity == p.Arity && private.Defined() {
			return private.Target()
		}
	}
	panic(term.ExistenceError("procedure", indicator))
}

func spy(m *machine.Machine, args []term.Term) *machine.Step {
	t := TracerOf(m)
	for _, p := range procsOf(m, args[0]) {
		t.spies[p] = true
		t.say("% Spy point on " + ports.Indicator(m, p) + "\n")
	}
	if t.mode == Off {
		t.mode = Debug
	}
	t.attach()
	return m.Continuation
}

func nospy(m *machine.Machine, args []term.Term) *machine.Step {
	t := TracerOf(m)
	if len(args) == 0 {
		clear(t.spies)
	} else {
		for _, p := range procsOf(m, args[0]) {
			delete(t.spies, p)
			t.say("% Spy point removed from " + ports.Indicator(m, p) + "\n")
		}
	}
	t.attach()
	return m.Continuation
}

func report(m *machine.Machine, _ []term.Term) *machine.Step {
	t := TracerOf(m)
	if t.mode == Off {
		fmt.Fprintln(m.Streams.Out, "% The debugger is off.")
	} else {
		fmt.Fprintf(m.Streams.Out, "%% The debugger is on, in %s mode.\n", t.mode)
	}
	var spied []string
	for p := range t.spies {
		spied = append(spied, ports.Indicator(m, p))
	}
	slices.Sort(spied)
	if len(spied) > 0 {
		fmt.Fprintf(m.Streams.Out, "%% Spy points: %s\n", strings.Join(spied, ", "))
	}
	return m.Continuation
}

func leash(m *machine.Machine, args []term.Term) *machine.Step {
	t := TracerOf(m)
	leashed, reset := ^t.unleashed, false
	for _, item := range itemsOf(args[0]) {
		sign, operand := term.MustCallable(item)
		switch {
		case sign == term.Plus && len(operand) == 1:
			leashed |= portsNamed(operand[0])
		case sign == term.Minus && len(operand) == 1:
			leashed &^= portsNamed(operand[0])
		case reset:
			leashed |= portsNamed(item)
		default:
			leashed, reset = portsNamed(item), true
		}
	}
	if term.Is(args[0], term.Nil) {
		leashed = 0
	}
	t.unleashed = ^leashed
	return m.Continuation
}

func portsNamed(t term.Term) ports.Port {
	name := term.MustAtom(t).String()
	switch name {
	case "all", "full":
		return ports.All
	case "tight":
		return ^ports.Exit
	case "half":
		return ports.Call | ports.Redo
	case "loose":
		return ports.Call
	case "none", "off", "unify":
		return 0
	}
	for p := ports.Call; p <= ports.Exception; p <<= 1 {
		if strings.ToLower(p.String()) == name {
			return p
		}
	}
	panic(term.DomainError("port", t))
}
