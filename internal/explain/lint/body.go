package lint

import (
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
	trail []*term.Var       // the keys of seen, oldest first
	uses  map[*term.Var]int // in the whole clause; made when a goal is given to another
}

// setting is where a goal stands.
type setting struct {
	module *module
	tested bool // its failure is provided for
	caught bool // so are its errors
}

func (c *Checker) checkBody(cl *clause) {
	w := &walk{Checker: c, cl: cl, seen: map[*term.Var]term.Term{}}
	if cl.head.term != nil {
		w.see(cl.head.term)
	} else if message.IsNamed(cl.body.term, "if", "elif", "else", "endif", "include") {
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
			w.seen[v] = nil
			w.trail = append(w.trail, v)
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
		w.noteComputed()
		w.see(g.term)
	case !callable && !in.caught:
		w.refuse(w.cl.file, g.layout, "clause", w.cl.show(g.term)+" is not a goal", "")
	case !callable, k == key{term.Cut, 0}:
	case k == key{term.Comma, 2}:
		for _, part := range g.conjuncts() {
			w.goal(part, in)
		}
	case k == key{term.Semicolon, 2} || k == key{term.Bar, 2}:
		w.disjunction(g, tested)
	case k == key{term.IfThen, 2} || k == key{term.SoftIf, 2}:
		w.goal(g.arg(0), tested)
		w.goal(g.arg(1), in)
	case k == key{term.Not, 1} || k.String() == "not/1":
		w.checkEarlyTest(g, in)
		w.apart(func() { w.goal(g.arg(0), tested) })
	case k == key{term.Colon, 2}:
		in.module, g = w.unqualify(in.module, g)
		if g.is(term.Colon, 2) { // only a run knows the module
			w.noteComputed()
			w.see(g.term)
		} else {
			w.goal(g, in)
		}
	default:
		w.call(g, in)
	}
}

// disjunction walks each branch as if the others had not run. After it, what any of them binds may be bound.
func (w *walk) disjunction(g phrase, in setting) {
	var bound []term.Term
	branch := func(b phrase) {
		boundHere := w.apart(func() { w.goal(b, in) })
		bound = append(bound, boundHere...)
	}
	for g.is(term.Semicolon, 2) || g.is(term.Bar, 2) {
		branch(g.arg(0))
		g = g.arg(1)
	}
	branch(g)
	w.see(term.List(bound...))
}

func (w *walk) call(g phrase, in setting) {
	k := keyOf(g.term)
	switch {
	case w.index != nil:
		w.indexCall(g, in)
	case in.module.lookup(k) == nil:
		w.reportUndefined(g, in)
	case in.module.find(k) == nil:
		w.checkBuiltin(g, in)
		w.goalArguments(g, in)
	default:
		w.checkMatch(g, in.module.find(k), in)
		w.goalArguments(g, in)
	}
	w.see(g.term)
}
