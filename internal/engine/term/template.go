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

// Template returns t with Slot(i) in place of vars[i]. A program never gets hold of a part of it, only of copies,
// so nothing that setarg/3 does can change what is stored.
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
	case !c.tangled:
		markGround(template)
	case len(Cycles(template)) > 0:
		panic(RepresentationError("acyclic_term").Because("a cyclic term cannot be stored"))
	}
	for _, part := range c.copies {
		part.tangled = true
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
	for s, ok := groundFrom.(*Struct); ok && !s.ground; s, ok = s.Args[len(s.Args)-1].(*Struct) {
		if s.ground = true; len(s.Args) == 0 {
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
			if t.ground || t.tangled || len(t.Args) == 0 {
				*hole = s.instantiateWhole(t, slots)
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

func (s *Store) instantiateWhole(t *Struct, slots []Term) Term {
	if !t.tangled {
		return CopyGround(t)
	}
	c := copier{copies: map[*Struct]*Struct{}, rename: func(slot Term) Term { return s.Instantiate(slot, slots) }}
	return c.copy(t)
}

// CopyGround builds the term that a Ground template stands for.
func CopyGround(template *Struct) *Struct {
	// A run of pairs, such as a list, takes a single allocation.
	pairs := 0
	for s, ok := template, true; ok && len(s.Args) == 2; s, ok = s.Args[1].(*Struct) {
		pairs++
	}
	run := make([]block[[2]Term], pairs)
	var out Term
	for hole := &out; ; {
		var twin *Struct
		if len(run) > 0 {
			twin = &run[0].Struct
			twin.name, twin.Args, run = template.name, run[0].args[:], run[1:]
		} else {
			twin = Blank(template.Functor(), len(template.Args))
		}
		*hole, hole = twin, nil
		for i, arg := range template.Args {
			if part, ok := arg.(*Struct); !ok {
				twin.Args[i] = arg
			} else if i < len(twin.Args)-1 {
				twin.Args[i] = CopyGround(part)
			} else {
				hole, template = &twin.Args[i], part
			}
		}
		if hole == nil {
			return out.(*Struct)
		}
	}
}

// UnifyTemplate unifies t with what a template stands for, and builds only the parts that a variable of t needs.
func (s *Store) UnifyTemplate(template Term, slots []Term, t Term) bool {
	for {
		pattern, compound := template.(*Struct)
		if !compound {
			if slot, ok := template.(Slot); ok && slots[slot] == nil {
				slots[slot] = t
				return true
			} else if ok {
				template = slots[slot]
			}
			return s.Unify(template, t)
		}
		value, _ := Deref(t).(*Struct)
		switch {
		case value == nil || pattern.tangled || len(value.Args) == 0:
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
			if ok && i == len(templates)-1 {
				templates, values, i = template.Args, parts, -1
			} else if !ok || !Subsumes(template.Args, parts, slots) {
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
