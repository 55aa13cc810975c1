// Package convert turns ichiban's variables and compounds into the host's, and back. Atoms and numbers are the same
// in both. Start with [Importer].
//
// A compound of the host never holds one of ichiban's,
// so a look at the root of a term tells whether it needs converting.
package convert

import (
	"github.com/ichiban/prolog/engine"

	"chessprolog/internal/engine/term"
)

// dot is the name of ichiban's list cell.
const dot term.Atom = '.'

// IsIchibans reports whether t is a variable or a compound that ichiban made.
func IsIchibans(t term.Term) bool {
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

// NameOf returns the name that the host gives to a compound of either kind.
func NameOf(c engine.Compound) term.Atom {
	if c.Functor() == dot && c.Arity() == 2 && IsIchibans(c) {
		return term.ListCell
	}
	return c.Functor()
}

// Importer makes the host's terms of ichiban's.
type Importer struct {
	Store *term.Store
	Env   *engine.Env // may be nil
	Poll  func()
	// known has what each of ichiban's variables has become, and order lists them, oldest first. Bound ones are
	// there too, since every cycle in one of ichiban's terms passes through a variable.
	known map[engine.Variable]term.Term
	order []engine.Variable
}

// Import returns t as a term of the host.
func (im *Importer) Import(t term.Term) term.Term {
	type task struct {
		from term.Term
		to   *term.Term
	}
	var result term.Term
	for todo := []task{{t, &result}}; len(todo) > 0; {
		im.Poll()
		next := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		root, source := im.root(next.from)
		*next.to = root
		if source != nil {
			args := (*next.to).(*term.Struct).Args
			for i := len(args) - 1; i >= 0; i-- {
				todo = append(todo, task{source.Arg(i), &args[i]})
			}
		}
	}
	return result
}

// root converts the root of t. If that is a new compound, its arguments are still to come from source.
func (im *Importer) root(t term.Term) (converted term.Term, source engine.Compound) {
	if !IsIchibans(t) {
		return t, nil
	}
	v, isVariable := t.(engine.Variable)
	if !isVariable {
		source = t.(engine.Compound)
		return term.Blank(NameOf(source), source.Arity()), source
	}
	if known := im.known[v]; known != nil {
		return known, nil
	}
	if value := im.Env.Resolve(v); value == term.Term(v) {
		converted = im.Store.NewVar()
	} else {
		converted, source = im.root(value)
	}
	im.remember(v, converted)
	return converted, source
}

func (im *Importer) remember(v engine.Variable, as term.Term) {
	if im.known == nil {
		im.known = map[engine.Variable]term.Term{}
	}
	im.known[v], im.order = as, append(im.order, v)
}

// Variables lists those of ichiban's variables that have been met, oldest first.
func (im *Importer) Variables() []engine.Variable { return im.order }

// Forget keeps only the first n variables. Backtracking does not unbind a variable that is
// younger than its choice point, so such a variable must be made anew.
func (im *Importer) Forget(n int) {
	for _, v := range im.order[n:] {
		delete(im.known, v)
	}
	im.order = im.order[:n]
}

// Imported converts a term whose variables mean nothing outside it.
func Imported(t term.Term, env *engine.Env) term.Term {
	if !IsIchibans(t) {
		return t
	}
	return (&Importer{Store: new(term.Store), Env: env, Poll: func() {}}).Import(t)
}

// Exporter makes ichiban's terms of the host's.
type Exporter struct {
	known map[term.Term]term.Term // what each variable and compound has become
	free  []*term.Var             // the variables among them
}

// Variables lists the free variables that have been met.
func (ex *Exporter) Variables() []*term.Var { return ex.free }

// Export raises an error for what ichiban cannot hold.
func (ex *Exporter) Export(t term.Term) term.Term {
	if !term.Acyclic(t) {
		panic(term.RepresentationError("acyclic_term").Because("a cyclic term cannot be handed to ichiban"))
	}
	if ex.known == nil {
		ex.known = map[term.Term]term.Term{}
	}
	return ex.convert(t, 0)
}

func (ex *Exporter) convert(t term.Term, depth int) term.Term {
	switch t := term.Deref(t).(type) {
	case *term.BigInt:
		panic(term.RepresentationError("max_integer").Because("ichiban's integers have 64 bits"))
	case *term.Rational:
		panic(term.RepresentationError("rational").Because("ichiban has no rational numbers"))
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

func (ex *Exporter) compound(s *term.Struct, depth int) term.Term {
	if depth > term.MaxDepth {
		panic(term.TooDeep())
	}
	if term.IsDict(s) {
		panic(term.RepresentationError("dict").Because("ichiban has no dicts"))
	}
	all := func(items []term.Term) []term.Term {
		converted := make([]term.Term, len(items))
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
