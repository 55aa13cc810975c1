package term

// Rename is copy_term/2. Unlike Copy it keeps the ground parts of t as they are, which is what lets nb_setarg/3
// reach them through a lambda. The result is good only until the present bindings are undone.
func (s *Store) Rename(t Term) Term { return s.rename(t, true) }

// RenamePlain is Rename without the attributes.
func (s *Store) RenamePlain(t Term) Term { return s.rename(t, false) }

func (s *Store) rename(t Term, attributes bool) Term {
	r := renamer{s: s, newest: s.clock, budget: 100_000}
	renamed, _ := r.rename(t, 0)
	r.renamed.release()
	gaveUp := r.budget < 0
	switch {
	case gaveUp && Ground(t):
		return t
	case attributes && (gaveUp || r.renamed.attributed != nil):
		return s.Copy(t)
	case gaveUp:
		return s.CopyPlain(t)
	}
	return renamed
}

type renamer struct {
	s       *Store
	newest  int64 // younger variables are the fresh ones
	budget  int   // compounds still to visit before the term counts as huge or cyclic
	renamed tempBindings
}

func (r *renamer) rename(t Term, depth int) (renamed Term, changed bool) {
	t = Deref(t)
	switch t := t.(type) {
	case *Var:
		if t.Age() <= r.newest {
			r.renamed.bind(t, r.s.NewVar())
		}
		return Deref(t), true
	case *Struct:
		r.budget--
		if r.budget < 0 || depth > MaxDepth {
			r.budget = -1
			break
		}
		var copied *Struct
		for i, arg := range t.Args {
			if arg, changed := r.rename(arg, depth+1); changed {
				if copied == nil {
					copied = New(t.Functor(), t.Args...)
				}
				copied.Args[i] = arg
			}
		}
		if copied != nil {
			return copied, true
		}
	}
	return t, false
}
