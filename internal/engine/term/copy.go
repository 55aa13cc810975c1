package term

// Copy returns t with fresh variables, which have copies of the attributes.
// The result shares no compound with t, and does not depend on any present binding.
func (s *Store) Copy(t Term) Term {
	twin, attributed := s.copy(t)
	if attributed {
		return s.copyWithAttributes(t)
	}
	return twin
}

// CopyPlain is Copy without the attributes.
func (s *Store) CopyPlain(t Term) Term {
	twin, _ := s.copy(t)
	return twin
}

func (s *Store) copy(t Term) (twin Term, attributed bool) {
	if t = Deref(t); IsAtomic(t) {
		return t, false
	}
	born := s.clock
	c := copier{rename: func(t Term) Term {
		if v, ok := t.(*Var); ok && v.Age() <= born {
			return s.NewVar()
		}
		return t
	}}
	return c.run(t), c.renamed.attributed != nil
}

// copier rebuilds a term. While it works, each variable is bound to its replacement.
type copier struct {
	cycleWatch
	rename  func(Term) Term // of a *Var or a Slot
	renamed borrowed
	tangled bool                // the quick pass met a compound twice
	copies  map[*Struct]*Struct // only in the careful pass
}

// run tries a quick pass. If t proves to have cycles or much sharing, a careful pass preserves them.
func (c *copier) run(t Term) Term {
	defer c.renamed.release()
	out := c.copy(t)
	if c.tangled {
		c.copies = map[*Struct]*Struct{}
		out = c.copy(t)
	}
	return out
}

func (c *copier) copy(t Term) Term {
	var out Term
	hole := &out
	for run := 0; ; run++ {
		t = Deref(t)
		s, ok := t.(*Struct)
		if !ok {
			*hole = c.leaf(t)
			return out
		}
		if twin := c.reuse(s, run); twin != nil {
			*hole = twin
			return out
		}
		twin := Blank(s.Functor(), len(s.Args))
		*hole = twin
		if c.copies != nil {
			c.copies[s] = twin
		}
		last := len(s.Args) - 1
		c.descend()
		for i, arg := range s.Args[:last] {
			twin.Args[i] = c.copy(arg)
		}
		c.depth--
		t, hole = s.Args[last], &twin.Args[last]
	}
}

// reuse returns what stands for s in the copy, or nil if that is still to be made.
func (c *copier) reuse(s *Struct, run int) *Struct {
	switch {
	case len(s.Args) == 0:
		return s
	case c.copies != nil:
		return c.copies[s]
	case c.tangled || c.revisits(s, nil, run):
		c.tangled = true
		return s
	}
	return nil
}

func (c *copier) leaf(t Term) Term {
	switch v := t.(type) {
	case *Var:
		fresh := c.rename(t)
		if fresh != t {
			c.renamed.bind(v, fresh)
		}
		return fresh
	case Slot:
		return c.rename(t)
	}
	return t
}
