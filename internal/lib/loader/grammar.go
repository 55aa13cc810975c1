package loader

import (
	"slices"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
)

// maxGoalDepth bounds the nesting of a goal that is rewritten, which also stops a cyclic one.
const maxGoalDepth = min(100_000, term.MaxDepth)

var (
	atomPhrase      = term.NewAtom("phrase")
	atomGrammarRule = term.NewAtom("-->")
)

// Placed is a term, and where it is written. Layout is nil if that is not known or not wanted.
type Placed struct {
	Term   term.Term
	Layout *syntax.Layout
}

// arg returns argument i. If its own place is not known, it has that of the whole.
func (p Placed) arg(i int) Placed {
	_, args, _ := term.Callable(p.Term)
	layout := machine.Child(p.Layout, i)
	if layout == nil && p.Layout != nil {
		layout = &syntax.Layout{Pos: p.Layout.Pos}
	}
	return Placed{term.Deref(args[i]), layout}
}

// becomes returns t at the place of p.
func (p Placed) becomes(t term.Term) Placed { return Placed{t, p.Layout} }

// join returns name(a, b), which starts where a does.
func join(name term.Atom, a, b Placed) Placed {
	joined := Placed{Term: term.Pair(name, a.Term, b.Term)}
	if a.Layout != nil {
		joined.Layout = &syntax.Layout{Pos: a.Layout.Pos, Args: []*syntax.Layout{a.Layout, b.Layout}}
	}
	return joined
}

func and(a, b term.Term) term.Term   { return term.Pair(term.Comma, a, b) }
func equal(a, b term.Term) term.Term { return term.Pair(term.Equals, a, b) }

// Grammar translates grammar rules. Each goal that it makes has the place of the part that it comes of.
type Grammar struct {
	Machine *machine.Machine
	// Lists, if it is not nil, collects the variables that the translation adds.
	Lists map[*term.Var]bool
	depth int
}

// translateIfRule turns Head --> Body into a clause, and leaves any other term as it is.
func translateIfRule(m *machine.Machine, t term.Term) term.Term {
	if !isGrammarRule(t) {
		return t
	}
	return Grammar{Machine: m}.rule(Placed{Term: t}).Term
}

func isGrammarRule(t term.Term) bool {
	_, ok := term.Match(t, atomGrammarRule, 2)
	return ok
}

func (g Grammar) newList() term.Term {
	list := g.Machine.NewVar()
	if g.Lists != nil {
		g.Lists[list] = true
	}
	return list
}

func (g Grammar) rule(rule Placed) Placed {
	head, body := rule.arg(0), rule.arg(1)
	in, out := g.newList(), g.newList()
	if _, pushesBack := term.Match(head.Term, term.Comma, 2); !pushesBack {
		return join(term.Neck, g.nonterminal(head, in, out), g.Body(body, in, out))
	}
	rest := g.newList()
	head, pushback := head.arg(0), head.arg(1)
	goals := join(term.Comma, g.Body(body, in, rest), g.Body(pushback, out, rest))
	return join(term.Neck, g.nonterminal(head, in, out), goals)
}

func (g Grammar) nonterminal(p Placed, in, out term.Term) Placed {
	name, args := term.MustCallable(p.Term)
	if name == term.Colon && len(args) == 2 {
		return join(name, p.arg(0), g.Body(p.arg(1), in, out))
	}
	return p.becomes(term.New(name, append(slices.Clip(args), in, out)...))
}

// Body returns the goal that is true when p describes the list in up to out. It raises an error if p is no body.
func (g Grammar) Body(p Placed, in, out term.Term) Placed {
	const builtBytes = 160
	g.Machine.Poll()
	g.Machine.Reserve(builtBytes) // a body whose parts are shared unfolds into a far larger goal
	g.depth++
	if g.depth > maxGoalDepth {
		panic(term.TooDeep())
	}
	switch t := term.Deref(p.Term).(type) {
	case *term.Var:
		return p.becomes(term.New(atomPhrase, t, in, out))
	case term.String:
		return g.Body(p.becomes(term.Codes(string(t))), in, out)
	}
	name, args := term.MustCallable(p.Term)
	is := func(wanted term.Atom, arity int) bool { return name == wanted && len(args) == arity }
	readNothing := func() Placed { return p.becomes(equal(out, in)) }
	switch {
	case is(term.Nil, 0), is(term.ListCell, 2):
		return p.becomes(equal(in, term.PartialList(term.MustList(p.Term), out)))
	case is(term.Cut, 0):
		return join(term.Comma, p, readNothing())
	case is(term.Curly, 0):
		return readNothing()
	case is(term.Curly, 1):
		return join(term.Comma, p.arg(0), readNothing())
	case is(term.Not, 1):
		return join(term.Comma, g.negation(p, in), readNothing())
	case is(term.Comma, 2), is(term.IfThen, 2), is(term.SoftIf, 2):
		middle := g.newList()
		return join(name, g.Body(p.arg(0), in, middle), g.Body(p.arg(1), middle, out))
	case is(term.Semicolon, 2), is(term.Bar, 2):
		return join(term.Semicolon, g.Body(p.arg(0), in, out), g.Body(p.arg(1), in, out))
	}
	return g.nonterminal(p, in, out)
}

func (g Grammar) negation(p Placed, in term.Term) Placed {
	inner := g.Body(p.arg(0), in, g.newList())
	negated := Placed{Term: term.New(term.Not, inner.Term)}
	if p.Layout != nil {
		negated.Layout = &syntax.Layout{Pos: p.Layout.Pos, Args: []*syntax.Layout{inner.Layout}}
	}
	return negated
}

func phrase(m *machine.Machine, args []term.Term) *machine.Step {
	body, in, out := args[0], args[1], term.Term(term.Nil)
	if len(args) == 3 {
		out = args[2]
	}
	if term.IsVar(m.Unqualified(body)) {
		panic(term.InstantiationError())
	}
	mustStartAsList(in)
	mustStartAsList(out)
	return m.CallTerm(Grammar{Machine: m}.Body(Placed{Term: body}, in, out).Term)
}

// mustStartAsList looks only at the first cell, so that phrase/2 takes no longer for a long list.
func mustStartAsList(t term.Term) {
	_, isCell := term.Match(t, term.ListCell, 2)
	if isCell || term.IsVar(t) || term.Is(t, term.Nil) {
		return
	}
	fault := term.TypeError("list", t)
	if _, isString := t.(term.String); isString {
		fault.Because("a grammar reads a list; make one with string_codes/2 or `back quotes`")
	}
	panic(fault)
}
