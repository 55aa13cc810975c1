package lint

import (
	"slices"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/lib/loader"
)

// This file turns the loader's survey of a program into the clauses and predicates that the checks judge.

// file is a text that has been read.
type file struct {
	name, path, text string
	lines            []int // where each starts in text; made on first use
	named            bool  // it is to be judged, and not only read for its definitions
}

// Read takes in a survey that was made on the Checker's machine.
func (c *Checker) Read(survey *loader.Survey) {
	c.open, c.lost = survey.Incomplete, survey.Misread
	files := map[string]*file{}
	for _, t := range survey.Texts {
		f := &file{name: t.Name, path: t.Path, text: t.Source, named: t.Named}
		files[t.Name], c.files = f, append(c.files, f)
	}
	for _, s := range survey.Sentences {
		c.m.Poll()
		c.accept(files[s.File], s)
	}
	c.addDeclared()
	for _, fault := range survey.Faults {
		if f := files[fault.File]; f != nil && f.named && c.isCertain(fault.Kind) {
			c.add(f, string(fault.Kind), fault.Message, fault.Layout)
		}
	}
}

// isCertain reports whether a load would meet such a fault too, whatever the program's expansions make of its text.
func (c *Checker) isCertain(kind loader.FaultKind) bool {
	switch kind {
	case loader.SyntaxFault, loader.SingletonFault, loader.MissingFileFault:
		return true
	case loader.ModuleFault:
		return !c.rewrites && !c.open
	}
	return !c.rewrites
}

func (c *Checker) accept(f *file, s loader.Sentence) {
	cl := &clause{
		file: f, module: c.module(s.Scope), names: s.Names,
		conditional: s.Conditional, grammar: s.Lists != nil, lists: s.Lists,
	}
	whole := phrase{s.Term, s.Layout}
	c.noteChanges(s)
	if s.Directive {
		cl.body = whole
	} else {
		c.split(cl, whole)
	}
	switch {
	case s.Test:
		cl.mayFail = keyOf(cl.head.term).arity == 2 && expectsTrouble(cl.head.arg(1).term)
	case s.Proc != nil:
		p := c.predicate(s.Proc)
		p.clauses = append(p.clauses, cl)
		c.rewrites = c.rewrites || p.name.String() == "term_expansion" || p.name.String() == "goal_expansion"
	}
	if !term.Is(cl.body.term, term.True) {
		c.clauses = append(c.clauses, cl)
	}
}

// addDeclared adds the predicates that have a declaration and no clause.
func (c *Checker) addDeclared() {
	scopes := c.m.Modules()
	for _, group := range loader.Of(c.m).Groups() {
		scopes = append(scopes, group.Scope)
	}
	for _, scope := range scopes {
		for _, p := range scope.Procs() {
			c.predicate(p)
		}
	}
}

// split gives cl its head and its body. A rule written with => commits after its guard.
func (c *Checker) split(cl *clause, whole phrase) {
	cl.module, whole = c.unqualify(cl.module, whole)
	cl.head, cl.body = whole, phrase{term.True, whole.layout}
	cl.matches = whole.is(machine.MatchNeck, 2)
	if cl.matches || whole.is(term.Neck, 2) {
		cl.head, cl.body = whole.arg(0), whole.arg(1)
	}
	if cl.matches {
		cl.body = join(term.Comma, phrase{term.Cut, cl.body.layout}, cl.body)
		if cl.head.is(term.Comma, 2) {
			cl.head, cl.body = cl.head.arg(0), join(term.Comma, cl.head.arg(1), cl.body)
		}
	}
	_, cl.head = c.unqualify(cl.module, cl.head)
}

// unqualify takes the Module: prefixes off p, which is written in m.
func (c *Checker) unqualify(m *module, p phrase) (*module, phrase) {
	for p.is(term.Colon, 2) {
		name, ok := p.arg(0).term.(term.Atom)
		if !ok {
			break
		}
		m, p = c.module(c.m.Module(name)), p.arg(1)
	}
	return m, p
}

// expectsTrouble reports whether a test's options let its body fail or throw.
func expectsTrouble(options term.Term) bool {
	items := []term.Term{options}
	if term.IsList(options) {
		items = term.MustList(options)
	}
	trouble := []string{"fail", "false", "throws", "error", "blocked", "fixme", "all", "set"}
	return slices.ContainsFunc(items, func(option term.Term) bool {
		return slices.Contains(trouble, keyOf(option).name.String())
	})
}
