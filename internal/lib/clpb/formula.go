package clpb

import (
	"cmp"
	"slices"

	"chessprolog/internal/engine/term"
	"chessprolog/internal/lib/bdd"
)

// reader turns formulas into diagrams. They have been given to reviveCopies.
type reader struct {
	*store
	known      map[*term.Struct]bdd.Node // a circuit's formula shares its parts
	depth      int
	quantified bool // it has met X^Formula
}

func (s *store) newReader() *reader { return &reader{store: s, known: map[*term.Struct]bdd.Node{}} }

func notFormula(t term.Term) *term.Exception {
	return term.DomainError("clpb_expr", t).
		Because(`a formula has variables, 0, 1, ~ (not), * (and), + (or), # (xor), comparisons, ^ and card/2`)
}

func (r *reader) read(t term.Term) bdd.Node {
	switch t := term.Deref(t).(type) {
	case *term.Var:
		return r.Var(r.constrain(t).number)
	case term.Int:
		if t == 0 || t == 1 {
			return bdd.Node(t)
		}
	case term.Atom:
		if t != term.Nil {
			return r.Var(r.atom(t).number)
		}
	case *term.Struct:
		f, known := r.known[t]
		if !known {
			r.descend()
			f = r.compound(t)
			r.depth--
			r.known[t] = f
		}
		return f
	}
	panic(notFormula(t))
}

func (r *reader) descend() {
	r.m.Poll()
	r.depth++
	if r.depth > term.MaxDepth {
		panic(term.TooDeep())
	}
}

func (s *store) atom(name term.Atom) *variable {
	if s.atoms[name] == nil {
		s.atoms[name] = s.newVariable(name)
	}
	return s.atoms[name]
}

func (r *reader) compound(e *term.Struct) bdd.Node {
	name := e.Functor().String()
	switch {
	case e.Is('~', 1):
		return r.Not(r.read(e.Args[0]))
	case e.Is('v', 1) && !isCompound(e.Args[0]):
		return r.read(e.Args[0])
	case e.Is('+', 1):
		return r.combine(r.readAll(e.Args[0]), bdd.False, r.Or)
	case e.Is('*', 1):
		return r.combine(r.readAll(e.Args[0]), bdd.True, r.And)
	case e.Is('^', 2) && term.IsVar(e.Args[0]):
		r.quantified = true
		local := r.Top(r.read(e.Args[0]))
		return r.Exists(r.read(e.Args[1]), func(number bdd.Variable) bool { return number == local })
	case len(e.Args) != 2:
	case name == "card":
		return r.cardinality(e.Args[0], r.readAll(e.Args[1]))
	case name == ">=": // as in SWI-Prolog, the variables on the right come first
		return r.Implies(r.read(e.Args[1]), r.read(e.Args[0]))
	case name == ">":
		return r.connective("<")(r.read(e.Args[1]), r.read(e.Args[0]))
	default:
		if connective := r.connective(name); connective != nil {
			return connective(r.read(e.Args[0]), r.read(e.Args[1]))
		}
	}
	panic(notFormula(e))
}

func isCompound(t term.Term) bool {
	_, ok := term.Deref(t).(*term.Struct)
	return ok
}

func (s *store) connective(name string) func(f, g bdd.Node) bdd.Node {
	switch name {
	case "+":
		return s.Or
	case "*":
		return s.And
	case "#", `=\=`:
		return s.Xor
	case "=:=":
		return s.Equal
	case "=<":
		return s.Implies
	case "<":
		return func(f, g bdd.Node) bdd.Node { return s.And(s.Not(f), g) }
	}
	return nil
}

func (r *reader) readAll(list term.Term) (parts []bdd.Node) {
	for _, item := range term.MustList(list) {
		parts = append(parts, r.read(item))
	}
	return parts
}

// lastFirst sorts parts by their top variable, the last first. A diagram that is built in that order grows at its
// root, which leaves the rest of it as it is.
func (s *store) lastFirst(parts []bdd.Node) []bdd.Node {
	slices.SortStableFunc(parts, func(f, g bdd.Node) int { return cmp.Compare(s.Top(g), s.Top(f)) })
	return parts
}

func (s *store) combine(parts []bdd.Node, unit bdd.Node, connective func(f, g bdd.Node) bdd.Node) bdd.Node {
	whole := unit
	for _, part := range s.lastFirst(parts) {
		whole = connective(part, whole)
	}
	return whole
}

// cardinality returns the function that holds where the number of true parts is among counts.
func (s *store) cardinality(counts term.Term, parts []bdd.Node) bdd.Node {
	// given[k] is what the parts that are done must satisfy, if k of the others are true.
	// The last entry also stands for any higher k.
	given := allowedCounts(counts, len(parts))
	for _, part := range s.lastFirst(parts) {
		for k := range len(given) - 1 {
			s.m.Poll()
			given[k] = s.If(part, given[k+1], given[k])
		}
	}
	return given[0]
}

// allowedCounts says of each number from 0 whether counts has it, as far as the last that differs from the one before.
func allowedCounts(counts term.Term, most int) []bdd.Node {
	allowed := make([]bdd.Node, most+1)
	for _, item := range term.MustList(counts) {
		from, to := item, item
		if ends, ok := term.Match(item, term.Minus, 2); ok {
			from, to = ends[0], ends[1]
		}
		for k, last := max(term.MustInt(from), 0), min(term.MustInt(to), most); k <= last; k++ {
			allowed[k] = bdd.True
		}
	}
	for most > 0 && allowed[most] == allowed[most-1] {
		most--
	}
	return allowed[:most+1]
}

// formulaOf is the reverse of read.
func (s *store) formulaOf(f bdd.Node) term.Term {
	return bdd.Fold(s.Table, f, bit(false), bit(true), func(number bdd.Variable, low, high term.Term) term.Term {
		v := s.variables[number].prolog
		return term.Pair('#', term.Pair('*', v, high), term.Pair('*', term.New('~', v), low))
	})
}
