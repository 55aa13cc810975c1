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

// Template returns t with Slot(i) in place of vars[i]. A program never gets hold of a part of it,
// only of copies, so nothing that setarg/3 does can change what is stored.
func Template(t Term) (template Term, vars []*Var) {
	var c copier
	c.rename = func(t Term) Term {
		if _, renamed := t.(Slot); renamed {
			return t
		}
		return Slot(len(c.renamed.vars))
	}
	template = c.run(t)
	switch {
	case !c.shared:
		markGround(template)
	case len(Cycles(template)) > 0:
		panic(RepresentationError("acyclic_term").Because("a cyclic term cannot be stored"))
	}
	for _, part := range c.copies {
		part.shared = true
	}
	return template, c.renamed.vars
}

// markGround marks the compounds that hold no Slot, and reports whether t is free of them.
func markGround(t Term) bool {
	// Along the chain of last arguments, what is ground is the part after the last Slot.
	groundFrom := t
	ground := true
	for {
		s, ok := t.(*Struct)
		if !ok || s.ground || len(s.Args) == 0 {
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
	markChain(groundFrom)
	return ground
}

// markChain marks t as ground, and its last argument, and so on.
func markChain(t Term) {
	for {
		s, ok := t.(*Struct)
		if !ok || s.ground {
			return
		}
		s.ground = true
		if len(s.Args) == 0 {
			return
		}
		t = s.Args[len(s.Args)-1]
	}
}

// Instantiate builds the term that a template stands for. A slot that is still nil gets a fresh variable.
func (s *Store) Instantiate(template Term, slots []Term) Term {
	if slot, ok := template.(Slot); ok {
		if slots[slot] == nil {
			slots[slot] = s.NewVar()
		}
		return slots[slot]
	}
	t, ok := template.(*Struct)
	switch {
	case !ok:
		return template
	case t.shared:
		return s.instantiateShared(t, slots)
	case t.isConstant():
		return CopyGround(t)
	}
	whole := Blank(t.Functor(), len(t.Args))
	for built := whole; ; { // looping on the last argument keeps long lists off the Go stack
		last := len(t.Args) - 1
		for i, arg := range t.Args[:last] {
			if slot, ok := arg.(Slot); ok && slots[slot] != nil { // the usual case, without a call
				built.Args[i] = slots[slot]
			} else {
				built.Args[i] = s.Instantiate(arg, slots)
			}
		}
		next, ok := t.Args[last].(*Struct)
		if !ok || next.shared || next.isConstant() {
			built.Args[last] = s.Instantiate(t.Args[last], slots)
			return whole
		}
		inner := Blank(next.Functor(), len(next.Args))
		built.Args[last] = inner
		built, t = inner, next
	}
}

func (s *Struct) isConstant() bool { return s.ground || len(s.Args) == 0 }

// instantiateShared builds each part of t once, however often it occurs.
func (s *Store) instantiateShared(t *Struct, slots []Term) Term {
	c := copier{
		copies: map[*Struct]*Struct{},
		rename: func(slot Term) Term { return s.Instantiate(slot, slots) },
	}
	return c.copy(t)
}

// CopyGround builds the term that a Ground template stands for.
func CopyGround(template *Struct) *Struct {
	pairs := make([]block[[2]Term], countPairs(template)) // so a list takes a single allocation
	var whole Term
	for hole := &whole; hole != nil; {
		var copied *Struct
		if len(pairs) > 0 {
			copied = &pairs[0].Struct
			copied.name, copied.Args = template.name, pairs[0].args[:]
			pairs = pairs[1:]
		} else {
			copied = Blank(template.Functor(), len(template.Args))
		}
		*hole = copied
		hole = nil
		for i, arg := range template.Args {
			part, compound := arg.(*Struct)
			switch {
			case !compound:
				copied.Args[i] = arg
			case i < len(copied.Args)-1:
				copied.Args[i] = CopyGround(part)
			default:
				hole, template = &copied.Args[i], part
			}
		}
	}
	return whole.(*Struct)
}

// countPairs counts the compounds of two arguments at the start of a chain of last arguments.
func countPairs(s *Struct) (count int) {
	for s != nil && len(s.Args) == 2 {
		count++
		s, _ = s.Args[1].(*Struct)
	}
	return count
}

// UnifyTemplate unifies t with what a template stands for, and builds only the parts that a variable of t needs.
func (s *Store) UnifyTemplate(template Term, slots []Term, t Term) bool {
	for {
		pattern, compound := template.(*Struct)
		if !compound {
			slot, isSlot := template.(Slot)
			switch {
			case !isSlot:
				return s.Unify(template, t)
			case slots[slot] != nil:
				return s.Unify(slots[slot], t)
			}
			slots[slot] = t
			return true
		}
		value, _ := Deref(t).(*Struct)
		switch {
		case value == nil || pattern.shared || len(value.Args) == 0:
			return !IsAtomic(t) && s.Unify(s.Instantiate(template, slots), t)
		case pattern.name != value.name || len(pattern.Args) != len(value.Args):
			return false
		}
		last := len(value.Args) - 1
		for i, arg := range pattern.Args[:last] {
			if !s.UnifyTemplate(arg, slots, value.Args[i]) {
				return false
			}
		}
		template, t = pattern.Args[last], value.Args[last]
	}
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

// Subsumes reports whether values are an instance of templates, and fills slots if so. It binds nothing.
func Subsumes(templates, values, slots []Term) bool {
	for i := 0; i < len(templates); i++ {
		switch template := templates[i].(type) {
		case Slot:
			if slots[template] == nil {
				slots[template] = values[i]
			} else if Compare(slots[template], values[i]) != 0 {
				return false
			}
		case *Struct:
			parts, ok := Match(values[i], template.Functor(), len(template.Args))
			switch {
			case !ok:
				return false
			case i == len(templates)-1: // start again on the last argument, rather than recurse
				templates, values = template.Args, parts
				i = -1
			case !Subsumes(template.Args, parts, slots):
				return false
			}
		default:
			if Compare(template, values[i]) != 0 {
				return false
			}
		}
	}
	return true
}
