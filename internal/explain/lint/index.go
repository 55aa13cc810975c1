package lint

import (
	"slices"
	"strings"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/lib/loader"
	"chessprolog/internal/message"
)

// This file lists where a program names its predicates, for an editor. It follows the same walk as the checks.

// Index says what the names in a program stand for. A name that it does not list is data.
type Index struct {
	Uses []Use
	// Labels are the atoms that name a file, a module, a test or a unit of tests.
	Labels []message.Place
	// Computes says that the program calls or changes predicates which its text does not name there,
	// as in call(Goal). Any data may then turn out to be a goal.
	Computes bool
	// Rewrites says that the program has term_expansion/2 or its kin.
	Rewrites bool
}

// Use is one mention of a predicate.
type Use struct {
	message.Predicate // as it is called there, which an import may have changed
	File              string
	Layout            *syntax.Layout // of the goal or the head, or of the name in an indicator
	Proc              *machine.Proc  // what it means, which may be undefined
	Role              Role
}

// Role is the way in which a predicate is mentioned.
type Role int

// The roles.
const (
	Called   Role = iota // as a goal or a closure
	Defined              // as the head of a clause
	Declared             // in a directive, or to a builtin such as assertz/1
)

// Index indexes the survey that has been read.
func (c *Checker) Index(survey *loader.Survey) *Index {
	findings := slices.Clip(c.findings)
	c.index = &Index{Rewrites: c.rewrites}
	defer func() { c.index, c.findings = nil, findings }()
	for _, p := range c.predicates {
		for _, cl := range p.clauses {
			c.index.Uses = append(c.index.Uses, Use{p.named(), cl.file.name, cl.head.layout, p.proc, Defined})
		}
	}
	for _, cl := range c.clauses {
		c.checkBody(cl)
	}
	for _, s := range survey.Sentences {
		if s.Test {
			c.indexTestHead(s)
		}
	}
	return c.index
}

func (c *Checker) indexTestHead(s loader.Sentence) {
	in := slices.IndexFunc(c.files, func(f *file) bool { return f.name == s.File })
	cl := &clause{file: c.files[in], module: c.module(s.Scope)}
	c.split(cl, phrase{s.Term, s.Layout})
	w := &walk{Checker: c, cl: cl, seen: map[*term.Var]term.Term{}}
	w.indexLabels(cl.head.arg(0))
	if keyOf(cl.head.term).arity == 2 {
		w.indexTestOptions(cl.head.arg(1), cl.module)
	}
}

// indexTestOptions finds the goals among the options of a test or a unit.
func (w *walk) indexTestOptions(options phrase, m *module) {
	for ; options.is(term.ListCell, 2); options = options.arg(1) {
		w.indexTestOptions(options.arg(0), m)
	}
	hasGoal := message.IsNamed(options.term, "setup", "cleanup", "condition", "forall", "true", "all", "set")
	if hasGoal && keyOf(options.term).arity == 1 {
		w.goal(options.arg(0), setting{module: m})
	}
}

// noteComputed hears of a goal that only a run knows.
func (c *Checker) noteComputed() {
	if c.index != nil {
		c.index.Computes = true
	}
}

func (w *walk) use(at phrase, k key, m *module, role Role) *machine.Proc {
	if k.arity > machine.MaxArity {
		return nil
	}
	proc := m.scope.Lookup(k.name, k.arity).Target()
	named := message.Predicate{Name: k.name, Arity: k.arity, Grammar: w.cl.isNonterminal(at.term)}
	w.index.Uses = append(w.index.Uses, Use{named, w.cl.file.name, at.layout, proc, role})
	return proc
}

func (w *walk) indexCall(g phrase, in setting) {
	k := keyOf(g.term)
	proc := w.use(g, k, in.module, Called)
	if proc == nil || !proc.Defined() {
		return
	}
	for i := range k.arity {
		if how := in.module.calls(k, i); how.Form != machine.NotCalled {
			w.indexCalled(g, g.arg(i), how, in)
		} else if proc.Builtin != nil {
			w.indexOperand(g, i, proc, in.module)
		}
	}
}

func (w *walk) indexCalled(g, arg phrase, how machine.GoalArgument, in setting) {
	before := len(w.index.Uses)
	w.argument(g, arg, how, in)
	isOpenList := how.Form == machine.GoalList && !term.IsList(arg.term)
	if len(w.index.Uses) == before || isOpenList {
		w.noteComputed()
	}
}

// indexOperand is for an argument that a builtin does not call. Its name in the mode line says what it holds.
func (w *walk) indexOperand(g phrase, i int, proc *machine.Proc, m *module) {
	arg, isDeclaration := g.arg(i), proc.Traits.Has(machine.Declares)
	aboutProgram := isDeclaration || proc.Traits.Has(machine.NoGoals)
	switch parameter := strings.TrimLeft(machine.Parameter(proc.Builtin.Modes, i), "+-?:@"); {
	case parameter == "Format":
		if term.IsAtomic(arg.term) && strings.Contains(m.syntax().Format(arg.term, syntax.Plain), "~@") {
			w.noteComputed() // that directive calls an argument
		}
	case parameter == "Indicators" || parameter == "Predicates":
		w.indexItems(arg, m)
	case !aboutProgram, parameter == "Flag":
	case parameter == "Indicator" || parameter == "What":
		w.indexItems(arg, m)
	case parameter == "Heads":
		w.indexHeads(arg, m)
	case parameter == "Clause" || parameter == "Head" || parameter == "Goal":
		w.indexClause(arg, m)
	case parameter == "Exports":
		m, _ = w.unqualify(m, join(term.Colon, g.arg(0), phrase{term.True, arg.layout}))
		w.indexItems(arg, m)
	case parameter == "Imports":
		w.indexImports(arg, m)
	case parameter == "Options" && message.IsNamed(g.term, "begin_tests"):
		w.indexUnitOptions(g)
	case isDeclaration && slices.Contains([]string{"File", "Files", "Name", "Unit"}, parameter):
		w.indexLabels(arg)
	case proc.TakesModule(i), parameter == "Body", parameter == "Name", parameter == "Options":
		w.noteComputed()
	}
}

func (w *walk) indexUnitOptions(begin phrase) {
	name := w.cl.module.syntax().Format(begin.arg(0).term, syntax.Plain)
	for _, group := range loader.Of(w.m).Groups() {
		if group.Name == name {
			w.indexTestOptions(begin.arg(1), w.module(group.Scope))
		}
	}
}

func (w *walk) indexLabels(p phrase) {
	for keyOf(p.term).arity > 0 {
		last := keyOf(p.term).arity - 1
		for i := range last {
			w.indexLabels(p.arg(i))
		}
		p = p.arg(last)
	}
	w.index.Labels = append(w.index.Labels, message.Place{File: w.cl.file.name, Pos: p.layout.Pos})
}

// indexClause is for a clause or a head that is given to a builtin such as assertz/1.
func (w *walk) indexClause(p phrase, m *module) {
	m, p = w.unqualify(m, p)
	if p.is(term.Neck, 2) || p.is(machine.MatchNeck, 2) {
		w.indexClause(p.arg(0), m)
		w.goal(p.arg(1), setting{module: m})
		return
	}
	_, _, callable := term.Callable(p.term)
	isPlainHead := callable && !p.is(term.Colon, 2) && !p.is(term.Comma, 2)
	if !isPlainHead || message.IsNamed(p.term, "-->") {
		w.noteComputed()
		return
	}
	w.use(p, keyOf(p.term), m, Declared)
}

// eachItem visits the parts of a declaration, which is a conjunction, a list, or any mixture of the two.
func (w *walk) eachItem(p phrase, m *module, visit func(phrase, *module)) {
	m, p = w.unqualify(m, p)
	for p.is(term.Comma, 2) || p.is(term.ListCell, 2) {
		w.eachItem(p.arg(0), m, visit)
		m, p = w.unqualify(m, p.arg(1))
	}
	if !term.Is(p.term, term.Nil) {
		visit(p, m)
	}
}

func (w *walk) indexHeads(p phrase, m *module) { w.eachItem(p, m, w.indexClause) }

// indexImports leaves out an import that is renamed or excepted, since that name means nothing in the importer.
func (w *walk) indexImports(p phrase, m *module) {
	w.eachItem(p, m, func(item phrase, m *module) {
		if message.IsNamed(item.term, "as", "except") {
			w.noteComputed()
		} else {
			w.indexItems(item, m)
		}
	})
}

func (w *walk) indexItems(p phrase, m *module) {
	w.eachItem(p, m, func(item phrase, m *module) {
		switch k := keyOf(item.term); {
		case k.String() == "as/2":
			w.indexItems(item.arg(0), m)
		case k.String() == "//2" || k.String() == "///2":
			w.indexIndicator(item, m)
		case k.String() == "op/3":
		case k.arity > 0: // a head with modes, which may name predicates too
			w.indexClause(item, m)
			w.noteComputed()
		default:
			w.noteComputed()
		}
	})
}

func (w *walk) indexIndicator(p phrase, m *module) {
	m, named := w.unqualify(m, p.arg(0))
	name, isAtom := named.term.(term.Atom)
	arity, isInt := p.arg(1).term.(term.Int)
	isArity := isInt && 0 <= arity && arity <= machine.MaxArity
	if !isAtom || !isArity {
		w.noteComputed()
		return
	}
	if !p.is(term.Slash, 2) {
		arity += 2
	}
	w.use(named, key{name, int(arity)}, m, Declared)
}
