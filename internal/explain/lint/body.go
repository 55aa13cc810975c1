package lint

import (
	"cmp"
	"slices"
	"strings"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/message"
)

// walk follows a body from left to right, and knows which variables may have a value.
type walk struct {
	*Checker
	cl    *clause
	later []phrase // the conjuncts after the one in hand
	// seen has each variable that may be bound, with the term that it must be, if that is known.
	seen  map[*term.Var]term.Term
	trail []*term.Var // the keys of seen, oldest first
}

// setting is where a goal stands.
type setting struct {
	module  *module
	tested  bool // its failure is provided for
	caught  bool // so are its errors
	delayed bool // it runs at some other time
}

func (c *Checker) checkBody(cl *clause) {
	w := &walk{Checker: c, cl: cl, seen: map[*term.Var]term.Term{}}
	if cl.head.term != nil {
		w.see(cl.head.term)
	} else if slices.Contains([]string{"if", "elif", "else", "endif", "include"}, keyOf(cl.body.term).name.String()) {
		return
	}
	goals := cl.body.conjuncts()
	for i, goal := range goals {
		w.later = goals[i+1:]
		w.goal(goal, setting{module: cl.module, tested: cl.mayFail, caught: cl.mayFail})
	}
}

func (w *walk) see(t term.Term) {
	for _, v := range term.Variables(t) {
		if !w.maybeBound(v) {
			w.seen[v], w.trail = nil, append(w.trail, v)
		}
	}
}

func (w *walk) maybeBound(v *term.Var) bool {
	_, seen := w.seen[v]
	return seen
}

// apart runs f, forgets the variables that it has seen, and returns them.
func (w *walk) apart(f func()) (forgotten []term.Term) {
	mark := len(w.trail)
	f()
	for _, v := range w.trail[mark:] {
		delete(w.seen, v)
		forgotten = append(forgotten, v)
	}
	w.trail = w.trail[:mark]
	return forgotten
}

func (w *walk) goal(g phrase, in setting) {
	w.m.Poll()
	tested := in
	tested.tested = true
	_, _, callable := term.Callable(g.term)
	switch k := keyOf(g.term); {
	case term.IsVar(g.term):
		w.see(g.term)
	case !callable && !in.caught:
		w.refuse(w.cl.file, g.layout, "clause", w.cl.show(g.term)+" is not a goal", "")
	case !callable:
	case k == key{term.Comma, 2}:
		for _, part := range g.conjuncts() {
			w.goal(part, in)
		}
	case k == key{term.Semicolon, 2} || k == key{term.Bar, 2}:
		var either []term.Term
		for ; g.is(term.Semicolon, 2) || g.is(term.Bar, 2); g = g.arg(1) {
			either = append(either, w.apart(func() { w.goal(g.arg(0), tested) })...)
		}
		w.see(term.List(append(either, w.apart(func() { w.goal(g, tested) })...)...))
	case k == key{term.IfThen, 2} || k == key{term.SoftIf, 2}:
		w.goal(g.arg(0), tested)
		w.goal(g.arg(1), in)
	case k == key{term.Not, 1} || k.String() == "not/1":
		w.checkEarlyTest(g, in)
		w.apart(func() { w.goal(g.arg(0), tested) })
	case k == key{term.Colon, 2}:
		if in.module, g = w.unqualify(in.module, g); g.is(term.Colon, 2) {
			w.see(g.term)
		} else {
			w.goal(g, in)
		}
	default:
		w.call(g, in)
	}
}

func (w *walk) call(g phrase, in setting) {
	k := keyOf(g.term)
	p, defined := w.resolve(g, k, in)
	switch {
	case p != nil:
		w.checkMatch(g, p, in)
		w.see(g.term)
		for i, spec := range p.meta {
			if extra, ok := spec.(term.Int); ok {
				w.closure(g.arg(i), int(extra), setting{in.module, true, true, true})
			}
		}
	case defined:
		w.checkBuiltin(g, in)
		w.goalArguments(g, in)
	}
	w.see(g.term)
}

// goalArguments walks the goals that a library predicate is given.
func (w *walk) goalArguments(g phrase, in setting) {
	k := keyOf(g.term)
	tested := in
	tested.tested = true
	switch name := k.name.String(); {
	case k.arity == 0:
	case name == "findall" && k.arity >= 3, name == "aggregate_all" && k.arity == 3:
		w.apart(func() { w.goal(g.arg(1), tested) })
	case (name == "bagof" || name == "setof" || name == "aggregate") && k.arity == 3:
		inner := g.arg(1)
		for inner.is(term.Caret, 2) {
			inner = inner.arg(1)
		}
		w.goal(inner, tested)
	case name == "forall" && k.arity == 2:
		w.apart(func() { w.goal(join(term.Comma, g.arg(0), g.arg(1)), tested) })
	case strings.HasPrefix(name, "catch") && k.arity == 3:
		tested.caught = true
		w.goal(g.arg(0), tested)
		w.see(g.term)
		w.goal(g.arg(2), tested)
	case k.arity == 1 && slices.Contains([]string{"once", "call", "time"}, name), name == "initialization":
		w.goal(g.arg(0), in)
	case k.arity == 1 && slices.Contains([]string{"ignore", "assertion", "why", "search_tree", "sld_tree"}, name):
		w.goal(g.arg(0), tested)
	case k.arity == 2 && slices.Contains([]string{"freeze", "when", "limit", "call_with_time_limit", "with_output_to"}, name):
		tested.delayed = true
		w.goal(g.arg(1), tested)
	case name == "phrase" && k.arity >= 2:
		w.see(g.term)
		if body := g.arg(0); !term.IsVar(body.term) {
			w.goal(w.translate(w.cl, body, w.newList(w.cl), w.newList(w.cl)), tested)
		}
	case name == "call" || name == "maplist" || name == "foldl":
		w.see(g.term)
		w.closure(g.arg(0), k.arity-1, tested)
	case k.arity == 3 && (name == "include" || name == "exclude"), k.arity == 4 && name == "partition":
		w.see(g.term)
		w.closure(g.arg(0), 1, tested)
	case k.arity == 3 && name == "predsort":
		w.see(g.term)
		w.closure(g.arg(0), 3, tested)
	}
}

// closure checks a goal that is called with more arguments.
func (w *walk) closure(g phrase, extra int, in setting) {
	in.module, g = w.unqualify(in.module, g)
	k := keyOf(g.term)
	switch _, _, callable := term.Callable(g.term); {
	case extra == 0 && callable:
		w.goal(g, in)
	case k.String() == ">>/2":
		if parameters, _ := term.Skip(g.arg(0).term); parameters == extra {
			w.goal(g.arg(1), in)
		}
	case callable && !slices.Contains([]string{":", `\`, "^", "/", ">>"}, k.name.String()):
		w.resolve(g, key{k.name, k.arity + extra}, in)
	}
}

const mostUnknowns = 100

// unknown is what diagnose says of a predicate that is not defined.
type unknown struct {
	text, hint string
	slip       bool
}

// resolve finds the predicate that g calls, and reports it if there is none. p is nil for one of the library's.
func (w *walk) resolve(g phrase, k key, in setting) (p *predicate, defined bool) {
	if p := in.module.find(k); p != nil {
		return p, true
	}
	if in.module.lookup(k) != nil || k == (key{term.Cut, 0}) {
		return nil, true
	}
	isExcused := w.changing[k] || in.caught || in.module.scope.Unknown != machine.UnknownRaises
	if isExcused || w.isLoaded(k) || len(w.findings) == MaxFindings {
		return nil, false
	}
	called := message.Predicate{Name: k.name, Arity: k.arity, Grammar: w.cl.isNonterminal(g.term)}
	if p := w.anywhere[k]; p != nil {
		w.reportHidden(g, p)
		return nil, false
	}
	u, known := w.unknowns[called]
	if !known && len(w.unknowns) == mostUnknowns { // each takes a search through every name
		return nil, false
	} else if !known {
		var own []message.Predicate
		for _, p := range w.predicates {
			own = append(own, p.named())
		}
		u.text, u.hint, u.slip = w.report.Unknown(called, own)
		w.unknowns[called] = u
	}
	cause := "undefined"
	if strings.HasPrefix(u.hint, "there is ") {
		cause = "arity"
	}
	if !w.open || u.slip && !w.lost {
		w.warn(w.cl.file, g.layout, cause, u.text, cmp.Or(message.AlternativeHint(g.term, w.cl.rule().Body), u.hint))
	}
	return nil, false
}

// reportHidden reports a call of a predicate that only another module can see.
func (w *walk) reportHidden(g phrase, p *predicate) {
	name, owner := p.named().String(), p.module.scope.String()
	switch {
	case !p.module.scope.IsModule():
		w.warn(w.cl.file, g.layout, "undefined", name+" belongs to the tests "+owner,
			"move it above begin_tests, where all the tests see it")
	case p.proc.Exported():
		w.warn(w.cl.file, g.layout, "undefined", name+" is not imported",
			"the module "+owner+" exports it: import it with use_module/1,2")
	default:
		w.warn(w.cl.file, g.layout, "undefined", name+" is private to the module "+owner, "add it to the exports of "+owner)
	}
}

func (c *Checker) library(k key) *machine.Proc {
	if k.arity > machine.MaxArity {
		return nil
	}
	return c.m.LibraryProc(k.name, k.arity)
}

// isLoaded reports whether the machine has the predicate from a file that is not being checked.
func (c *Checker) isLoaded(k key) bool {
	if k.arity > machine.MaxArity {
		return false
	}
	p := c.loaded.User.Lookup(k.name, k.arity).Target()
	return p.Defined() && !slices.ContainsFunc(c.files, func(f *file) bool { return p.File == f.path || p.File == f.name })
}
