package lint

import (
	"slices"
	"strconv"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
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
	name      term.Atom
	parent    *module // has the names that this one does not; nil for user
	own       map[key]*predicate
	imports   map[key]export
	exports   []export
	operators []syntax.Operator // those that it exports
	dialect   *syntax.Dialect
}

// export is a name for a predicate of some module.
type export struct {
	as, original key
	from         *module
}

func (c *Checker) module(name term.Atom) *module {
	if c.modules[name] == nil {
		m := newModule(name, c.user)
		if library := c.m.LibraryModule(name.String()); library != nil {
			m.operators = library.Operators
			for _, p := range library.Exports {
				m.provide(key{p.Name, p.Arity})
			}
		}
		c.modules[name] = m
	}
	return c.modules[name]
}

// provide makes m export a predicate of the library's.
func (m *module) provide(k key) {
	m.own[k], m.exports = &predicate{key: k, module: m}, append(m.exports, export{k, k, m})
}

func newModule(name term.Atom, parent *module) *module {
	return &module{name: name, parent: parent, own: map[key]*predicate{}, imports: map[key]export{}}
}

// find returns the program's predicate that a name means in the module, or nil.
func (m *module) find(k key) *predicate {
	for ; m != nil; m = m.parent {
		if p := m.own[k]; p != nil {
			return p
		}
		if e, ok := m.imports[k]; ok && e.from.own[e.original] != nil {
			return e.from.own[e.original]
		}
	}
	return nil
}

type predicate struct {
	key
	module                         *module
	clauses                        []*clause
	dynamic, tabled, discontiguous bool
	meta                           []term.Term // from meta_predicate/1
	fixed                          *bool       // what isFixed has found
}

func (c *Checker) predicate(m *module, k key) *predicate {
	if m.own[k] == nil {
		m.own[k] = &predicate{key: k, module: m}
		c.predicates, c.anywhere[k] = append(c.predicates, m.own[k]), m.own[k]
	}
	return m.own[k]
}

// isFixed reports whether the clauses that were read for p are exactly those that will run.
func (c *Checker) isFixed(p *predicate) bool {
	if p.fixed == nil {
		fixed := len(p.clauses) > 0 && !p.dynamic && !c.changing[p.key] && !c.rewrites &&
			!slices.ContainsFunc(p.clauses, func(cl *clause) bool { return cl.conditional || cl.file != p.clauses[0].file })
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
	return phrase{term.Pair(name, a.term, b.term), &syntax.Layout{Pos: a.layout.Pos, Args: []*syntax.Layout{a.layout, b.layout}}}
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

func (m *module) syntax() *syntax.Dialect {
	for m.dialect == nil {
		m = m.parent
	}
	return m.dialect
}

func (c *Checker) newList(cl *clause) *term.Var {
	if cl.lists == nil {
		cl.lists = map[*term.Var]bool{}
	}
	v := c.m.NewVar()
	cl.lists[v] = true
	return v
}

// translate turns the body of a grammar rule into goals. Unlike the loader's translation, it keeps their places.
func (c *Checker) translate(cl *clause, p phrase, in, out term.Term) phrase {
	goal := func(t term.Term) phrase { return phrase{t, p.layout} }
	skip := goal(term.Pair(term.Equals, in, out))
	if text, ok := p.term.(term.String); ok {
		p.term = term.Codes(string(text))
	}
	name, args, callable := term.Callable(p.term)
	switch k := keyOf(p.term); {
	case term.IsVar(p.term):
		return goal(term.Make("phrase", p.term, in, out))
	case !callable:
		return p
	case term.IsList(p.term):
		return goal(term.Pair(term.Equals, in, term.PartialList(term.MustList(p.term), out)))
	case k == key{term.Cut, 0}:
		return join(term.Comma, p, skip)
	case k == key{term.Curly, 0}:
		return skip
	case k == key{term.Curly, 1}:
		return join(term.Comma, p.arg(0), skip)
	case k == key{term.Not, 1}:
		inner := c.translate(cl, p.arg(0), in, c.newList(cl))
		negation := phrase{term.New(name, inner.term), &syntax.Layout{Pos: p.layout.Pos, Args: []*syntax.Layout{inner.layout}}}
		return join(term.Comma, negation, skip)
	case k == key{term.Colon, 2}:
		return join(name, p.arg(0), c.translate(cl, p.arg(1), in, out))
	case k.arity == 2 && (name == term.Comma || name == term.IfThen || name == term.SoftIf):
		middle := c.newList(cl)
		return join(name, c.translate(cl, p.arg(0), in, middle), c.translate(cl, p.arg(1), middle, out))
	case k.arity == 2 && (name == term.Semicolon || name == term.Bar):
		return join(term.Semicolon, c.translate(cl, p.arg(0), in, out), c.translate(cl, p.arg(1), in, out))
	}
	return goal(term.New(name, append(slices.Clone(args), in, out)...))
}
