package term

// Copy returns t with fresh variables. The result does not depend on any present binding.
func (s *Store) Copy(t Term) Term { return s.copy(t, true) }

// Duplicate is Copy that shares no compound with t, so that the result may be changed in place.
func (s *Store) Duplicate(t Term) Term { return s.copy(t, false) }

func (s *Store) copy(t Term, share bool) Term {
	if t = Deref(t); IsAtomic(t) {
		return t
	}
	born := s.clock
	c := copier{share: share, rename: func(v *Var) Term {
		if v.age > born {
			return v
		}
		return s.NewVar()
	}}
	return c.run(t)
}

// copier rebuilds a term. While it works, each variable is bound to its replacement.
type copier struct {
	cycleWatch
	share   bool
	rename  func(*Var) Term
	renamed []*Var
	tangled bool                // the quick pass met a compound twice
	copies  map[*Struct]*Struct // only in the careful pass
}

// run tries a quick pass. If t proves to have cycles or much sharing, a careful pass preserves them.
func (c *copier) run(t Term) Term {
	defer func() { release(c.renamed) }()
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
	case s.shared && c.share || len(s.Args) == 0:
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
	v, ok := t.(*Var)
	if !ok {
		return t
	}
	fresh := c.rename(v)
	if fresh != t {
		v.ref = fresh
		c.renamed = append(c.renamed, v)
	}
	return fresh
}
