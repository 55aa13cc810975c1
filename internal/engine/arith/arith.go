// Package arith evaluates arithmetic as SWI-Prolog 9 does, with unbounded integers and rationals.
//
// A number is a term.Int, a *term.BigInt, a *term.Rational or a term.Float. Errors are raised with panic.
// Start with Evaluator.Eval, and then read functions.go, which names every function.
package arith

import (
	"cmp"
	"math/big"
	"math/rand/v2"
	"unicode/utf8"

	"chessprolog/internal/engine/term"
)

// Evaluator holds the little state that arithmetic has. The zero value is ready.
type Evaluator struct {
	// PreferRationals makes / and ** of two integers exact.
	PreferRationals bool
	// Rand is made on first use. Read it through Random.
	Rand *rand.Rand
	// Reserve, if set, panics when that much memory is not available.
	Reserve func(bytes int)
	// Poll, if set, is called now and then in a long evaluation, and panics to end it.
	Poll func()
	// Inferences, if set, counts the calls made so far.
	Inferences func() int64
	// OnVarying, if set, is called before a value is read that differs from run to run: a random number, or a clock.
	OnVarying func()
}

func (e *Evaluator) readsVarying() {
	if e.OnVarying != nil {
		e.OnVarying()
	}
}

// An expression that nests this far is unusual enough to pay for a check for cycles.
const suspiciousDepth = 1000

// Eval returns the value of the expression t.
func (e *Evaluator) Eval(t term.Term) term.Term { return e.eval(t, 0) }

func (e *Evaluator) eval(t term.Term, depth int) term.Term {
	t = term.Deref(t)
	switch x := t.(type) {
	case term.Int, term.Float, *term.BigInt, *term.Rational:
		return t
	case *term.Struct:
		if depth > 8 {
			e.watch(x, depth)
		}
		return e.apply(x, depth+1)
	case term.Atom:
		if x == term.Nil {
			panic(term.TypeError("evaluable", t))
		}
		return e.constant(x)
	case term.String:
		r, size := utf8.DecodeRuneInString(string(x))
		if size == 0 || size != len(x) {
			panic(notOneCharacter(t))
		}
		return term.Int(r)
	}
	panic(term.TypeError("evaluable", t))
}

// watch keeps cyclic, very deep and heavily shared expressions from running away.
func (e *Evaluator) watch(s *term.Struct, depth int) {
	if depth == suspiciousDepth && !term.Acyclic(s) {
		panic(term.TypeError("expression", s).Because("cyclic term"))
	}
	if depth > term.MaxDepth {
		panic(term.TooDeep())
	}
	e.poll()
}

// apply evaluates the arguments from right to left and only then looks for the
// function, because that order decides which error SWI-Prolog reports.
func (e *Evaluator) apply(s *term.Struct, depth int) term.Term {
	name := s.Functor()
	if name == term.DictName {
		panic(term.TypeError("evaluable", s))
	}
	switch len(s.Args) {
	case 0:
		return e.constant(name)
	case 1:
		x := e.eval(s.Args[0], depth)
		if f := Unary(name); f != nil {
			return f(e, x)
		}
	case 2:
		if name == term.ListCell {
			return character(s)
		}
		if name == atomRoundToward {
			return e.roundToward(s, depth)
		}
		y := e.eval(s.Args[1], depth)
		x := e.eval(s.Args[0], depth)
		if f := Binary(name); f != nil {
			return f(e, x, y)
		}
	default:
		values := make([]term.Term, len(s.Args))
		for i := len(values) - 1; i >= 0; i-- {
			values[i] = e.eval(s.Args[i], depth)
		}
		if s.Is(atomPowm, 3) {
			return powm(values[0], values[1], values[2])
		}
	}
	panic(term.TypeError("evaluable", term.Indicator(name, len(s.Args))))
}

// character evaluates [X], the old way to write a character's code.
func character(list *term.Struct) term.Term {
	if !term.Is(list.Args[1], term.Nil) {
		panic(notOneCharacter(list))
	}
	switch c := list.Arg(0).(type) {
	case term.Int:
		if c >= 0 && c <= utf8.MaxRune {
			return c
		}
	case term.Atom:
		if c <= utf8.MaxRune {
			return term.Int(c)
		}
	}
	panic(term.TypeError("character", list.Arg(0)))
}

func notOneCharacter(t term.Term) *term.Exception {
	return term.TypeError("[]", t).Because(`"x" must hold one character`)
}

func (e *Evaluator) roundToward(s *term.Struct, depth int) term.Term {
	if term.MustAtom(s.Args[1]).String() != "to_nearest" {
		panic(term.DomainError("round", s.Arg(1)).Because("floats are only ever rounded to_nearest"))
	}
	return e.eval(s.Args[0], depth)
}

func (e *Evaluator) poll() {
	if e.Poll != nil {
		e.Poll()
	}
}

// Compare orders two numbers by value. As in SWI-Prolog 9.0, any number that meets a float is rounded to one.
// ordered is false if either is NaN.
func Compare(a, b term.Term) (order int, ordered bool) {
	switch x := a.(type) {
	case term.Int:
		if y, ok := b.(term.Int); ok {
			return cmp.Compare(x, y), true
		}
	case term.Float:
		return compareFloat(float64(x), b)
	}
	if y, ok := b.(term.Float); ok {
		order, ordered = compareFloat(float64(y), a)
		return -order, ordered
	}
	return term.CompareExact(a, b), true
}

func compareFloat(x float64, b term.Term) (order int, ordered bool) {
	if x != x {
		return 0, false
	}
	switch y := b.(type) {
	case term.Float:
		return cmp.Compare(x, float64(y)), y == y
	case term.Int:
		return cmp.Compare(x, float64(y)), true
	case *term.Rational:
		if rounded := y.Float(); finite(rounded) {
			return cmp.Compare(x, rounded), true
		}
	}
	y := new(big.Float).SetPrec(53).SetRat(term.ToRat(b)) // as a float64, but it cannot overflow
	return big.NewFloat(x).Cmp(y), true
}
