package lint

import (
	"slices"
	"strconv"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/lib/loader"
	"chessprolog/internal/message"
)

type key struct {
	name  term.Atom
	arity int
}

func keyOf(t term.Term) key {
	name, args, _ := term.Callable(t)
	return key{name, len(args)}
}

// String returns name/arity without quotes, for use in a switch.
func (k key) String() string { return k.name.String() + "/" + strconv.Itoa(k.arity) }

// module is a namespace: user, a module, or a unit of tests.
type module struct {
	scope   *machine.Scope
	checker *Checker
}

func (c *Checker) module(scope *machine.Scope) *module { return &module{scope, c} }

// lookup returns what a name means in the module, or nil if it is not defined.
func (m *module) lookup(k key) *machine.Proc {
	if k.arity > machine.MaxArity {
		return nil
	}
	if p := m.scope.Lookup(k.name, k.arity).Target(); p.Defined() {
		return p
	}
	return nil
}

// find returns the program's predicate that a name means in the module, or nil.
func (m *module) find(k key) *predicate { return m.checker.byProc[m.lookup(k)] }

func (m *module) syntax() *syntax.Dialect { return m.scope.Syntax() }

// predicate is one of the program's. Its clauses are here, and not in proc, which has only its declarations.
type predicate struct {
	key
	proc            *machine.Proc
	module          *module
	clauses         []*clause
	dynamic, tabled bool
	fixed           *bool                  // what isFixed has found
	calls           []machine.GoalArgument // what inferCalls has found, by argument
}

func (c *Checker) predicate(proc *machine.Proc) *predicate {
	if p := c.byProc[proc]; p != nil {
		return p
	}
	p := &predicate{
		key: key{proc.Name, proc.Arity}, proc: proc, module: c.module(proc.Scope),
		dynamic: proc.Dynamic || proc.Multifile, tabled: proc.Tabled,
	}
	c.predicates = append(c.predicates, p)
	c.byProc[proc], c.anywhere[p.key] = p, p
	return p
}

// isFixed reports whether the clauses that were read for p are exactly those that will run.
func (c *Checker) isFixed(p *predicate) bool {
	if p.fixed == nil {
		mayChange := p.dynamic || c.changing[p.key] || c.rewrites
		mayNotLoad := func(cl *clause) bool { return cl.conditional || cl.file != p.clauses[0].file }
		fixed := len(p.clauses) > 0 && !mayChange && !slices.ContainsFunc(p.clauses, mayNotLoad)
		p.fixed = &fixed
	}
	return *p.fixed
}

func (p *predicate) named() message.Predicate {
	return message.Predicate{Name: p.name, Arity: p.arity, Grammar: len(p.clauses) > 0 && p.clauses[0].grammar}
}

// phrase is a term, and where it is written.
type phrase struct {
	term   term.Term
	layout *syntax.Layout
}

// arg returns argument i. If its own place is not known, it has that of the whole.
func (p phrase) arg(i int) phrase {
	part := phrase{term.Deref(p.term.(*term.Struct).Args[i]), machine.Child(p.layout, i)}
	if part.layout == nil {
		part.layout = &syntax.Layout{Pos: p.layout.Pos}
	}
	return part
}

func (p phrase) is(name term.Atom, arity int) bool { return keyOf(p.term) == key{name, arity} }

func join(name term.Atom, a, b phrase) phrase {
	layout := &syntax.Layout{Pos: a.layout.Pos, Args: []*syntax.Layout{a.layout, b.layout}}
	return phrase{term.Pair(name, a.term, b.term), layout}
}

func (p phrase) conjuncts() (goals []phrase) {
	for ; p.is(term.Comma, 2); p = p.arg(1) {
		goals = append(goals, p.arg(0).conjuncts()...)
	}
	return append(goals, p)
}

// clause is a clause, with a grammar rule translated, or a directive, whose head has no term.
type clause struct {
	head, body  phrase
	file        *file
	module      *module
	names       []syntax.Name
	grammar     bool
	matches     bool               // it is written with =>
	conditional bool               // it stands under :- if, which only a run can decide
	mayFail     bool               // it is a test, and failing or throwing may be its point
	lists       map[*term.Var]bool // the variables that the translation of a grammar rule has added
}

func (cl *clause) rule() message.Rule { return message.Rule{Head: cl.head.term, Body: cl.body.term} }

func (cl *clause) nameOf() map[*term.Var]string {
	return message.NamesIn(&syntax.Sentence{Names: cl.names})
}

// isNonterminal reports whether a goal or the head has got its last two arguments from the translation.
func (cl *clause) isNonterminal(t term.Term) bool {
	_, args, _ := term.Callable(t)
	if len(args) < 2 {
		return false
	}
	rest, _ := args[len(args)-1].(*term.Var)
	return cl.lists[rest]
}

// show writes a part of the clause as it stands in the source.
func (cl *clause) show(t term.Term) string {
	if name, args, _ := term.Callable(t); cl.isNonterminal(t) {
		t = term.Apply(name, args[:len(args)-2])
	}
	style := syntax.Style{Quoted: true, Spacing: true, MaxDepth: 10, Names: message.WithBlanks(t, cl.nameOf())}
	return cl.module.syntax().Format(t, style)
}

func (c *Checker) newList(cl *clause) *term.Var {
	if cl.lists == nil {
		cl.lists = map[*term.Var]bool{}
	}
	v := c.m.NewVar()
	cl.lists[v] = true
	return v
}

// translate turns a grammar body into goals. One that is malformed becomes a variable, of which nothing is known.
func (c *Checker) translate(cl *clause, body phrase, in, out term.Term) phrase {
	goals := loader.Placed{Term: c.m.NewVar(), Layout: body.layout}
	grammar := loader.Grammar{Machine: c.m, Lists: cl.lists}
	err := c.m.Protect(c.m.Context(), func() {
		goals = grammar.Body(loader.Placed{Term: body.term, Layout: body.layout}, in, out)
	})
	if _, thrown := err.(*machine.Error); err != nil && !thrown {
		panic(err)
	}
	return phrase{goals.Term, goals.Layout}
}
