package prolog

import (
	"github.com/ichiban/prolog/engine"

	"chessprolog/internal/engine/term"
)

// This file converts between ichiban's variables and compounds and the host's. Atoms and numbers are the same in both.
//
// A compound of the host never holds one of ichiban's, since [Compound] and [List] then make ichiban's kind.
// So a look at the root of a term tells whether it needs converting.

// dot is the name of ichiban's list cell.
const dot term.Atom = '.'

// isIchibans reports whether t is a variable or a compound that ichiban made.
func isIchibans(t Term) bool {
	switch t.(type) {
	case term.Atom, term.Int, *term.Struct, *term.Var:
		return false
	case engine.Variable, engine.Compound:
		return true
	case nil:
		panic("prolog: a Term is nil")
	}
	return false
}

// nameOf returns the name that the host gives to a compound of either kind.
func nameOf(c engine.Compound) term.Atom {
	if c.Functor() == dot && c.Arity() == 2 && isIchibans(c) {
		return term.ListCell
	}
	return c.Functor()
}

// importer makes the host's terms of ichiban's.
type importer struct {
	store *term.Store
	env   *engine.Env // may be nil
	poll  func()
	// known has what each of ichiban's variables has become, and order lists them, oldest first. Bound ones are
	// there too, since every cycle in one of ichiban's terms passes through a variable.
	known map[engine.Variable]Term
	order []engine.Variable
}

func (im *importer) convert(t Term) Term {
	type task struct {
		from Term
		to   *Term
	}
	var result Term
	for todo := []task{{t, &result}}; len(todo) > 0; {
		im.poll()
		next := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		var source engine.Compound
		if *next.to, source = im.root(next.from); source != nil {
			args := (*next.to).(*term.Struct).Args
			for i := len(args) - 1; i >= 0; i-- {
				todo = append(todo, task{source.Arg(i), &args[i]})
			}
		}
	}
	return result
}

// root converts the root of t. If that is a new compound, its arguments are still to come from source.
func (im *importer) root(t Term) (converted Term, source engine.Compound) {
	if !isIchibans(t) {
		return t, nil
	}
	v, isVariable := t.(engine.Variable)
	if !isVariable {
		source = t.(engine.Compound)
		return term.Blank(nameOf(source), source.Arity()), source
	}
	if known := im.known[v]; known != nil {
		return known, nil
	}
	if value := im.env.Resolve(v); value == Term(v) {
		converted = im.store.NewVar()
	} else {
		converted, source = im.root(value)
	}
	im.remember(v, converted)
	return converted, source
}

func (im *importer) remember(v engine.Variable, as Term) {
	if im.known == nil {
		im.known = map[engine.Variable]Term{}
	}
	im.known[v], im.order = as, append(im.order, v)
}

// forget keeps only the first n variables. Backtracking does not unbind a variable that is
// younger than its choice point, so such a variable must be made anew.
func (im *importer) forget(n int) {
	for _, v := range im.order[n:] {
		delete(im.known, v)
	}
	im.order = im.order[:n]
}

// imported converts a term whose variables mean nothing outside it.
func imported(t Term, env *engine.Env) Term {
	if !isIchibans(t) {
		return t
	}
	return (&importer{store: new(term.Store), env: env, poll: func() {}}).convert(t)
}

// exporter makes ichiban's terms of the host's.
type exporter struct {
	known map[Term]Term // what each variable and compound has become
	free  []*term.Var   // the variables among them
}

// export raises an error for what ichiban cannot hold.
func (ex *exporter) export(t Term) Term {
	if !term.Acyclic(t) {
		panic(term.RepresentationError("acyclic_term").Because("a cyclic term cannot be handed to ichiban"))
	}
	if ex.known == nil {
		ex.known = map[Term]Term{}
	}
	return ex.convert(t, 0)
}

func (ex *exporter) convert(t Term, depth int) Term {
	switch t := term.Deref(t).(type) {
	case *term.BigInt:
		panic(term.RepresentationError("max_integer").Because("ichiban's integers have 64 bits"))
	case *term.Var:
		if ex.known[t] == nil {
			ex.known[t], ex.free = engine.NewVariable(), append(ex.free, t)
		}
		return ex.known[t]
	case *term.Struct:
		if ex.known[t] == nil {
			ex.known[t] = ex.compound(t, depth+1)
		}
		return ex.known[t]
	default:
		return t
	}
}

func (ex *exporter) compound(s *term.Struct, depth int) Term {
	if depth > term.MaxDepth {
		panic(term.TooDeep())
	}
	all := func(items []Term) []Term {
		converted := make([]Term, len(items))
		for i, item := range items {
			converted[i] = ex.convert(item, depth)
		}
		return converted
	}
	if !s.Is(term.ListCell, 2) {
		return s.Functor().Apply(all(s.Args)...)
	}
	items, tail := term.Prefix(s)
	if term.Is(tail, term.Nil) {
		return engine.List(all(items)...)
	}
	return engine.PartialList(ex.convert(tail, depth), all(items)...)
}
