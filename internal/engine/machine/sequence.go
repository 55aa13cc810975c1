package machine

import "slices"

// sequence is a list of clauses that grows at both ends. A copy of it is a
// snapshot that later changes leave alone, which gives the logical update view.
type sequence struct {
	front  *link
	back   []*Clause
	size   int32 // the number of entries
	erased int32 // how many of them are of erased clauses
}

type link struct {
	clause *Clause
	next   *link
}

// live counts the clauses that are not erased.
func (s *sequence) live() int { return int(s.size - s.erased) }

func (s *sequence) add(c *Clause, first bool) {
	s.size++
	switch {
	case s.size == 1:
		s.back = c.alone[:] // most buckets never get a second clause, and so need no array
	case first:
		s.front = &link{c, s.front}
	default:
		s.back = append(s.back, c)
	}
}

// noteErased drops erased clauses from the start at once, and from elsewhere when they are many.
func (s *sequence) noteErased() {
	s.erased++
	for s.front != nil && s.front.clause.Erased() {
		s.front = s.front.next
		s.size--
		s.erased--
	}
	for len(s.back) > 0 && s.back[0].Erased() {
		s.back = s.back[1:]
		s.size--
		s.erased--
	}
	if s.erased > fewClauses && s.erased > s.size/4 {
		*s = s.compacted()
	}
}

// compacted returns a new sequence of the live clauses, all of them in back.
func (s *sequence) compacted() sequence {
	clauses := make([]*Clause, 0, s.size)
	for l := s.front; l != nil; l = l.next {
		clauses = append(clauses, l.clause)
	}
	clauses = append(clauses, s.back...)
	clauses = slices.DeleteFunc(clauses, (*Clause).Erased)
	return sequence{back: clauses, size: int32(len(clauses))}
}

// merged returns the clauses of two sequences, in their order.
func merged(a, b sequence) sequence {
	switch {
	case a.size == 0:
		return b
	case b.size == 0:
		return a
	}
	clauses := append(a.compacted().back, b.compacted().back...)
	slices.SortFunc(clauses, inOrder)
	return sequence{back: clauses, size: int32(len(clauses))}
}

// peek returns the first entry of a snapshot, or nil.
func (s *sequence) peek() *Clause {
	switch {
	case s.front != nil:
		return s.front.clause
	case len(s.back) > 0:
		return s.back[0]
	}
	return nil
}

// skip moves a snapshot past its first entry.
func (s *sequence) skip() {
	s.size--
	if s.front != nil {
		s.front = s.front.next
	} else {
		s.back = s.back[1:]
	}
}
