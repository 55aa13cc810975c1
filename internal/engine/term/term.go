// Package term holds Prolog's data and the operations that walk it.
//
// Atoms, small integers and floats are ichiban's own. The other kinds implement
// ichiban's interfaces, so its VM can pass them around. Every walk here ends on
// cyclic terms, and raises a resource error past MaxDepth.
//
// Start with store.go, which has variables and the trail, and then read struct.go and unify.go.
// template.go has the form in which clauses are stored.
package term

import (
	"io"
	"math/big"
	"strings"

	"github.com/ichiban/prolog/engine"
)

type (
	// Term is one of *Var, Int, *BigInt, *Rational, Float, Atom, String, *Struct or a Blob.
	Term = engine.Term
	// Atom is an interned name.
	Atom = engine.Atom
	// Int is an integer that fits in 64 bits.
	Int = engine.Integer
	// Float is a floating-point number.
	Float = engine.Float
)

// NewAtom interns name.
func NewAtom(name string) Atom { return engine.NewAtom(name) }

// Atoms that several packages need.
var (
	Nil       = NewAtom("[]")
	ListCell  = NewAtom("[|]")
	Curly     = NewAtom("{}")
	True      = NewAtom("true")
	False     = NewAtom("false")
	Neck      = NewAtom(":-")
	IfThen    = NewAtom("->")
	SoftIf    = NewAtom("*->")
	Not       = NewAtom(`\+`)
	EndOfFile = NewAtom("end_of_file")
)

// ichiban represents an atom of one character by that character.
const (
	Comma     Atom = ','
	Semicolon Atom = ';'
	Bar       Atom = '|'
	Cut       Atom = '!'
	Colon     Atom = ':'
	Minus     Atom = '-'
	Plus      Atom = '+'
	Slash     Atom = '/'
	Equals    Atom = '='
	Caret     Atom = '^'
)

// Bool returns the atom true or false.
func Bool(b bool) Atom {
	if b {
		return True
	}
	return False
}

// String is SWI-Prolog's string: the value of "double-quoted text".
type String string

// WriteTerm implements engine.Term.
func (s String) WriteTerm(w io.Writer, _ *engine.WriteOptions, _ *engine.Env) error {
	_, err := io.WriteString(w, string(s))
	return err
}

// Compare implements engine.Term.
func (s String) Compare(t Term, env *engine.Env) int {
	return engine.CompareAtomic(s, t, func(a, b String) int { return strings.Compare(string(a), string(b)) }, env)
}

// BigInt is an integer that does not fit in an Int. Make one with FromBig, and never change it.
type BigInt struct{ Value *big.Int }

// FromBig returns n as an Int if it fits, and otherwise as a BigInt that owns n.
func FromBig(n *big.Int) Term {
	if n.IsInt64() {
		return Int(n.Int64())
	}
	return &BigInt{n}
}

// ToBig returns the value of an Int or a BigInt, which must not be changed, or nil for any other term.
func ToBig(t Term) *big.Int {
	switch t := t.(type) {
	case Int:
		return big.NewInt(int64(t))
	case *BigInt:
		return t.Value
	}
	return nil
}

// WriteTerm implements engine.Term.
func (b *BigInt) WriteTerm(w io.Writer, _ *engine.WriteOptions, _ *engine.Env) error {
	_, err := io.WriteString(w, b.Value.String())
	return err
}

// Compare implements engine.Term.
func (b *BigInt) Compare(t Term, env *engine.Env) int { return Compare(b, env.Resolve(t)) }

// Blob is a Go pointer that Prolog handles as an atomic term, such as a stream.
// A type becomes one by embedding Opaque and adding String.
type Blob interface {
	Term
	String() string
	opaque()
}

// Opaque supplies the methods that ichiban asks of a term that it only carries.
type Opaque struct{}

//lint:ignore U1000 it is what makes a type a Blob
func (Opaque) opaque() {}

// WriteTerm implements engine.Term.
func (Opaque) WriteTerm(w io.Writer, _ *engine.WriteOptions, _ *engine.Env) error {
	_, err := io.WriteString(w, "<blob>")
	return err
}

// Compare implements engine.Term.
func (Opaque) Compare(Term, *engine.Env) int { return 1 }

// IsVar reports whether t is an unbound variable.
func IsVar(t Term) bool {
	_, ok := Deref(t).(*Var)
	return ok
}

// IsInteger reports whether t is an integer of any size.
func IsInteger(t Term) bool {
	switch Deref(t).(type) {
	case Int, *BigInt:
		return true
	}
	return false
}

// IsNumber reports whether t is an integer, a fraction or a float.
func IsNumber(t Term) bool {
	switch Deref(t).(type) {
	case Int, *BigInt, *Rational, Float:
		return true
	}
	return false
}

// IsAtomic reports whether t is neither a variable nor a compound.
func IsAtomic(t Term) bool {
	switch Deref(t).(type) {
	case *Var, *Struct:
		return false
	}
	return true
}

// Is reports whether t is the atom a.
func Is(t Term, a Atom) bool {
	b, ok := Deref(t).(Atom)
	return ok && a == b
}
