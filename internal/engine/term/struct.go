package term

import (
	"io"

	"github.com/ichiban/prolog/engine"
)

// Struct is a compound term. A list cell is '[|]'(Head, Tail).
//
// ichiban's own compounds are not used because their arguments are reachable
// only through an interface call, and its lists allocate at each step.
type Struct struct {
	name   uint32
	ground bool   // it is a part of a template that holds no Slot
	shared bool   // it is a part of a template that would be huge if its shared parts were copied apart
	Args   []Term // may hold bound variables: Deref each before looking at it
}

// Blank returns a compound whose arguments the caller fills in.
// Up to arity 6, it and its arguments are a single allocation.
func Blank(name Atom, arity int) *Struct {
	switch arity {
	case 1:
		b := new(block[[1]Term])
		b.name, b.Args = uint32(name), b.args[:]
		return &b.Struct
	case 2:
		b := new(block[[2]Term])
		b.name, b.Args = uint32(name), b.args[:]
		return &b.Struct
	case 3:
		b := new(block[[3]Term])
		b.name, b.Args = uint32(name), b.args[:]
		return &b.Struct
	case 4:
		b := new(block[[4]Term])
		b.name, b.Args = uint32(name), b.args[:]
		return &b.Struct
	case 5, 6:
		b := new(block[[6]Term])
		b.name, b.Args = uint32(name), b.args[:arity]
		return &b.Struct
	}
	return &Struct{name: uint32(name), Args: make([]Term, arity)}
}

// block is a compound with the array that its Args point into.
type block[A [1]Term | [2]Term | [3]Term | [4]Term | [6]Term] struct {
	Struct
	args A
}

// BlankWithVars is Blank, and room for that many variables, for Store.InitVar.
// In the common cases it is all one allocation.
func BlankWithVars(name Atom, arity, vars int) (*Struct, []Var) {
	switch {
	case arity == 2 && vars == 1:
		b := new(withVars[[2]Term, [1]Var])
		b.name, b.Args = uint32(name), b.args[:]
		return &b.Struct, b.vars[:]
	case arity <= 2:
		b := new(withVars[[2]Term, [2]Var])
		b.name, b.Args = uint32(name), b.args[:arity]
		return &b.Struct, b.vars[:]
	case arity == 3:
		b := new(withVars[[3]Term, [3]Var])
		b.name, b.Args = uint32(name), b.args[:]
		return &b.Struct, b.vars[:]
	}
	return Blank(name, arity), make([]Var, vars)
}

type withVars[A [2]Term | [3]Term, V [1]Var | [2]Var | [3]Var] struct {
	block[A]
	vars V
}

// New returns the compound name(args...). It copies args.
func New(name Atom, args ...Term) *Struct {
	s := Blank(name, len(args))
	copy(s.Args, args)
	return s
}

// Pair returns the compound name(a, b).
func Pair(name Atom, a, b Term) *Struct {
	p := new(block[[2]Term])
	p.name, p.Args = uint32(name), p.args[:]
	p.args[0], p.args[1] = a, b
	return &p.Struct
}

// OpenPair returns the compound name(first, _), in one allocation with its fresh variable.
func (s *Store) OpenPair(name Atom, first Term) *Struct {
	p := new(withVars[[2]Term, [1]Var])
	p.name, p.Args = uint32(name), p.args[:]
	p.args[0], p.args[1] = first, s.InitVar(&p.vars[0])
	return &p.Struct
}

// Make is New for a name that is not yet interned. With no arguments it returns the atom.
func Make(name string, args ...Term) Term { return Apply(NewAtom(name), args) }

// Apply returns name(args...), or the atom itself when there are no arguments.
func Apply(name Atom, args []Term) Term {
	if len(args) == 0 {
		return name
	}
	return New(name, args...)
}

// Match returns the arguments of t if it is a compound of that name and arity.
func Match(t Term, name Atom, arity int) ([]Term, bool) {
	if s, ok := Deref(t).(*Struct); ok && s.Is(name, arity) {
		return s.Args, true
	}
	return nil, false
}

// Callable splits an atom or a compound into its name and arguments.
func Callable(t Term) (name Atom, args []Term, ok bool) {
	switch t := Deref(t).(type) {
	case Atom:
		return t, nil, true
	case *Struct:
		return t.Functor(), t.Args, true
	}
	return 0, nil, false
}

// Indicator returns Name/Arity.
func Indicator(name Atom, arity int) Term { return Pair(Slash, name, Int(arity)) }

// Is reports whether s has that name and arity.
func (s *Struct) Is(name Atom, arity int) bool { return Atom(s.name) == name && len(s.Args) == arity }

// Ground reports whether s is a part of a Template that is known to hold no Slot.
func (s *Struct) Ground() bool { return s.ground }

// Functor implements engine.Compound.
func (s *Struct) Functor() Atom { return Atom(s.name) }

// Arity implements engine.Compound.
func (s *Struct) Arity() int { return len(s.Args) }

// Arg returns argument n, counted from 0 and dereferenced. It implements engine.Compound.
func (s *Struct) Arg(n int) Term { return Deref(s.Args[n]) }

// WriteTerm implements engine.Term.
func (s *Struct) WriteTerm(w io.Writer, opts *engine.WriteOptions, env *engine.Env) error {
	return engine.WriteCompound(w, s, opts, env)
}

// Compare implements engine.Term.
func (s *Struct) Compare(t Term, env *engine.Env) int { return engine.CompareCompound(s, t, env) }
