package term

import (
	"fmt"
	"io"

	"github.com/ichiban/prolog/engine"
)

// Slot stands for a variable in a template: a stored term that holds no *Var.
type Slot int

// WriteTerm implements engine.Term.
func (n Slot) WriteTerm(w io.Writer, _ *engine.WriteOptions, _ *engine.Env) error {
	_, err := fmt.Fprintf(w, "_S%d", int(n))
	return err
}

// Compare implements engine.Term.
func (n Slot) Compare(Term, *engine.Env) int { return -1 }

// Template returns t with Slot(i) in place of vars[i], and its ground compounds marked as shared.
func Template(t Term) (template Term, vars []*Var) {
	var c copier
	c = copier{share: true, rename: func(*Var) Term { return Slot(len(c.renamed)) }}
	template = c.run(t)
	if c.tangled && len(Cycles(template)) > 0 {
		panic(RepresentationError("acyclic_term").Because("a cyclic term cannot be stored"))
	}
	markGround(template)
	return template, c.renamed
}

// markGround marks the compounds that hold no Slot, and reports whether t is free of them.
func markGround(t Term) bool {
	// Along the chain of last arguments, what is ground is the part after the last Slot.
	groundFrom := t
	ground := true
	for {
		s, ok := t.(*Struct)
		if !ok || s.shared || len(s.Args) == 0 {
			break
		}
		last := len(s.Args) - 1
		t = s.Args[last]
		for _, arg := range s.Args[:last] {
			if !markGround(arg) {
				groundFrom, ground = t, false
			}
		}
	}
	if _, open := t.(Slot); open {
		return false
	}
	for s, ok := groundFrom.(*Struct); ok && !s.shared; s, ok = s.Args[len(s.Args)-1].(*Struct) {
		if s.shared = true; len(s.Args) == 0 {
			break
		}
	}
	return ground
}

// Instantiate builds the term that a template stands for. A slot that is still nil gets a fresh variable.
func (s *Store) Instantiate(template Term, slots []Term) Term {
	var out Term
	for hole := &out; ; {
		switch t := template.(type) {
		case Slot:
			if slots[t] == nil {
				slots[t] = s.NewVar()
			}
			*hole = slots[t]
		case *Struct:
			if t.shared || len(t.Args) == 0 {
				*hole = s.Unshare(t)
				break
			}
			twin := Blank(t.Functor(), len(t.Args))
			last := len(t.Args) - 1
			for i, arg := range t.Args[:last] {
				twin.Args[i] = s.Instantiate(arg, slots)
			}
			*hole, hole, template = twin, &twin.Args[last], t.Args[last]
			continue
		default:
			*hole = t
		}
		return out
	}
}

// Unshare returns a ground part of a template for the running program to use:
// the part itself, unless the program changes terms in place.
func (s *Store) Unshare(t *Struct) Term {
	if s.Mutable {
		return s.Duplicate(t)
	}
	return t
}

// EachSlot calls visit on each occurrence of a slot in a template, left to right.
func EachSlot(template Term, visit func(Slot)) {
	w := traversal{skipGround: true, visit: func(t Term) bool {
		if n, ok := t.(Slot); ok {
			visit(n)
		}
		return true
	}}
	w.walk(template)
}
