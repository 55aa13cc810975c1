package term

// Copy returns t with fresh variables, which have copies of the attributes.
// The result shares no compound with t, and does not depend on any present binding.
func (s *Store) Copy(t Term) Term {
	copied, attributed := s.copy(t)
	if attributed {
		return s.copyWithAttributes(t)
	}
	return copied
}

// CopyPlain is Copy without the attributes.
func (s *Store) CopyPlain(t Term) Term {
	copied, _ := s.copy(t)
	return copied
}

func (s *Store) copy(t Term) (copied Term, attributed bool) {
	t = Deref(t)
	if IsAtomic(t) {
		return t, false
	}
	newest := s.clock // younger variables are the fresh ones
	c := copier{rename: func(t Term) Term {
		if v, ok := t.(*Var); ok && v.Age() <= newest {
			return s.NewVar()
		}
		return t
	}}
	copied = c.run(t)
	return copied, c.renamed.attributed != nil
}

// copier rebuilds a term. While it works, each variable is bound to its replacement.
type copier struct {
	cycleWatch
	rename  func(Term) Term // of a *Var or a Slot
	renamed tempBindings
	shared  bool                // the quick pass met a compound twice
	copies  map[*Struct]*Struct // only in the careful pass
}

// run tries a quick pass. If t proves to have cycles or much sharing, a careful pass preserves them.
func (c *copier) run(t Term) Term {
	defer c.renamed.release()
	out := c.copy(t)
	if c.shared {
		c.copies = map[*Struct]*Struct{}
		out = c.copy(t)
	}
	return out
}

func (c *copier) copy(t Term) Term {
	var out Term
	hole := &out // where the copy of t goes; looping on the last argument keeps long lists off the Go stack
	for run := 0; ; run++ {
		t = Deref(t)
		s, ok := t.(*Struct)
		if !ok {
			*hole = c.leaf(t)
			return out
		}
		if copied := c.reuse(s, run); copied != nil {
			*hole = copied
			return out
		}
		copied := Blank(s.Functor(), len(s.Args))
		*hole = copied
		if c.copies != nil {
			c.copies[s] = copied
		}
		last := len(s.Args) - 1
		c.descend()
		for i, arg := range s.Args[:last] {
			copied.Args[i] = c.copy(arg)
		}
		c.depth--
		t, hole = s.Args[last], &copied.Args[last]
	}
}

// reuse returns what stands for s in the copy, or nil if that is still to be made.
func (c *copier) reuse(s *Struct, run int) *Struct {
	switch {
	case len(s.Args) == 0:
		return s
	case c.copies != nil:
		return c.copies[s]
	case c.shared || c.revisits(s, nil, run):
		c.shared = true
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
