package loader

import (
	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

var atomPhrase = term.NewAtom("phrase")

// translateIfRule turns Head --> Body into a clause, and leaves any other term as it is.
func translateIfRule(m *machine.Machine, t term.Term) term.Term {
	rule, ok := term.Match(t, atomGrammarRule, 2)
	if !ok {
		return t
	}
	in, out := m.NewVar(), m.NewVar()
	g := grammar{m: m}
	if head, ok := term.Match(rule[0], term.Comma, 2); ok { // Head, Pushback --> Body
		rest := m.NewVar()
		return term.Pair(term.Neck, g.nonterminal(head[0], in, out), and(g.body(rule[1], in, rest), g.body(head[1], out, rest)))
	}
	return term.Pair(term.Neck, g.nonterminal(rule[0], in, out), g.body(rule[1], in, out))
}

type grammar struct {
	m     *machine.Machine
	depth int
}

func and(a, b term.Term) term.Term   { return term.Pair(term.Comma, a, b) }
func equal(a, b term.Term) term.Term { return term.Pair(term.Equals, a, b) }

func (g grammar) nonterminal(t, in, out term.Term) term.Term {
	name, args := term.MustCallable(t)
	if name == term.Colon && len(args) == 2 {
		return term.Pair(name, args[0], g.body(args[1], in, out))
	}
	return term.New(name, append(args[:len(args):len(args)], in, out)...)
}

// body returns the goal that is true when t describes the list in up to out.
func (g grammar) body(t, in, out term.Term) term.Term {
	const maxDepth, builtBytes = min(100_000, term.MaxDepth), 160
	g.m.Poll()
	g.m.Reserve(builtBytes) // a body whose parts are shared unfolds into a far larger goal
	if g.depth++; g.depth > maxDepth {
		panic(term.TooDeep())
	}
	switch t := term.Deref(t).(type) {
	case *term.Var:
		return term.New(atomPhrase, t, in, out)
	case term.String:
		return g.body(term.Codes(string(t)), in, out)
	}
	name, args := term.MustCallable(t)
	switch arity := len(args); {
	case name == term.Nil && arity == 0, name == term.ListCell && arity == 2:
		return equal(in, term.PartialList(term.MustList(t), out))
	case name == term.Cut && arity == 0:
		return and(term.Cut, equal(out, in))
	case name == term.Curly && arity == 0:
		return equal(out, in)
	case name == term.Curly && arity == 1:
		return and(args[0], equal(out, in))
	case name == term.Not && arity == 1:
		return and(term.New(name, g.body(args[0], in, g.m.NewVar())), equal(out, in))
	case (name == term.Comma || name == term.IfThen || name == term.SoftIf) && arity == 2:
		middle := g.m.NewVar()
		return term.Pair(name, g.body(args[0], in, middle), g.body(args[1], middle, out))
	case (name == term.Semicolon || name == term.Bar) && arity == 2:
		return term.Pair(term.Semicolon, g.body(args[0], in, out), g.body(args[1], in, out))
	}
	return g.nonterminal(t, in, out)
}

func phrase(m *machine.Machine, args []term.Term) *machine.Step {
	in, out := args[1], term.Term(term.Nil)
	if len(args) == 3 {
		out = args[2]
	}
	if term.IsVar(m.Unqualified(args[0])) {
		panic(term.InstantiationError())
	}
	for _, list := range [...]term.Term{in, out} {
		if _, cell := term.Match(list, term.ListCell, 2); !cell && !term.IsVar(list) && !term.Is(list, term.Nil) {
			fault := term.TypeError("list", list)
			if _, isString := list.(term.String); isString {
				fault.Because("a grammar reads a list; make one with string_codes/2 or `back quotes`")
			}
			panic(fault)
		}
	}
	return m.CallTerm(grammar{m: m}.body(args[0], in, out))
}
