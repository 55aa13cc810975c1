package debug

import (
	"fmt"
	"slices"
	"strings"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
)

// Library returns the predicates of the debugger.
func Library() machine.Library {
	return machine.Library{Title: "Debugging and explaining", Builtins: slices.Concat(commands, explainers)}
}

// Each is a Control builtin, so that compiled code regains control after it and notices the debugger.
var commands = []machine.Builtin{
	{
		Modes:   "trace is det",
		Doc:     "Shows every port from here on. On a terminal it stops at each; press h there for the keys.",
		Example: "trace, X = 1",
		Output:  "X = 1",
		Control: switchTo(Trace),
	},
	{
		Modes:   "notrace is det",
		Doc:     "Stops showing ports. Spy points stay active.",
		Example: "trace, notrace, X = 1",
		Output:  "X = 1",
		Control: notrace,
	},
	{
		Modes:   "debug is det",
		Traits:  machine.Prints,
		Doc:     "Makes spy points active.",
		Example: "debug, X = 1",
		Output:  "X = 1",
		Control: switchTo(Debug),
	},
	{
		Modes:   "nodebug is det",
		Doc:     "Turns the debugger off.",
		Example: "nodebug, X = 1",
		Output:  "X = 1",
		Control: switchTo(Off),
	},
	{
		Modes:   "spy(+Predicates) is det",
		Doc:     "Starts tracing whenever Name, Name/Arity or one of a list of those is called.",
		Example: "spy(last/2), last([a,b], X)",
		Output:  "X = b",
		Control: spy,
	},
	{
		Modes:   "nospy(+Predicates) is det",
		Doc:     "Removes spy points.",
		Example: "spy(last), nospy(last), last([a,b], X)",
		Output:  "X = b",
		Control: nospy,
	},
	{
		Modes:   "nospyall is det",
		Doc:     "Removes every spy point.",
		Example: "spy(last), nospyall, last([a,b], X)",
		Output:  "X = b",
		Control: nospy,
	},
	{
		Modes:   "debugging is det",
		Doc:     "Prints the debugger's mode and spy points.",
		Example: "debugging",
		Output:  "% The debugger is off.",
		Control: report,
	},
	{
		Modes:   "tracing is semidet",
		Doc:     "True while ports are shown.",
		Example: "(tracing -> X = yes ; X = no)",
		Output:  "X = no",
		Control: tracing,
	},
	{
		Modes: "leash(+Ports) is det",
		Doc: "Sets the ports at which the tracer stops: call, exit, redo, fail, exception, all or none, or a list. +Port " +
			"adds and -Port removes.",
		Example: "leash(-all), X = 1",
		Output:  "X = 1",
		Control: leash,
	},
}

func isCommand(b *machine.Builtin) bool {
	return b.Control != nil && slices.ContainsFunc(commands, func(c machine.Builtin) bool { return c.Modes == b.Modes })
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
		if parts, ok := term.Match(item, term.Slash, 2); ok {
			scope, name := scope.Strip(parts[0])
			p := scope.Lookup(term.MustAtom(name), term.MustNatural(parts[1]))
			for _, other := range m.Named(p.Name) { // one that is private to a module
				if !p.Defined() && other.Arity == p.Arity && scope == m.User {
					p = other
				}
			}
			if !p.Defined() {
				panic(term.ExistenceError("procedure", item))
			}
			procs = append(procs, p.Target())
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

func spy(m *machine.Machine, args []term.Term) *machine.Step {
	t := TracerOf(m)
	for _, p := range procsOf(m, args[0]) {
		t.spies[p] = true
		t.say("% Spy point on " + indicator(m, p) + "\n")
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
			t.say("% Spy point removed from " + indicator(m, p) + "\n")
		}
	}
	t.attach()
	return m.Continuation
}

func indicator(m *machine.Machine, p *machine.Proc) string {
	return m.Syntax.Format(p.Indicator(), syntax.Quoted)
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
		spied = append(spied, indicator(m, p))
	}
	if slices.Sort(spied); len(spied) > 0 {
		fmt.Fprintf(m.Streams.Out, "%% Spy points: %s\n", strings.Join(spied, ", "))
	}
	return m.Continuation
}

func leash(m *machine.Machine, args []term.Term) *machine.Step {
	t := TracerOf(m)
	leashed, reset := ^t.unleashed, false
	for _, item := range itemsOf(args[0]) {
		switch sign, operand := term.MustCallable(item); {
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

func portsNamed(t term.Term) port {
	name := term.MustAtom(t).String()
	switch name {
	case "all", "full":
		return ^port(0)
	case "tight":
		return ^exitPort
	case "half":
		return callPort | redoPort
	case "loose":
		return callPort
	case "none", "off", "unify":
		return 0
	}
	if i := slices.IndexFunc(portNames[:], func(port string) bool { return strings.ToLower(port) == name }); i >= 0 {
		return 1 << i
	}
	panic(term.DomainError("port", t))
}
