package tabling

import (
	"chessprolog/internal/engine/term"
)

// unpacker builds the terms of a packed row, with fresh variables.
type unpacker struct {
	*state
	rest packed
	vars []term.Term
}

func (s *state) unpacker(row packed) unpacker {
	s.packer.chunks.checkInstances(s.m.Mutations)
	return unpacker{state: s, rest: row}
}

func (s *state) unpack(row packed) (terms []term.Term) {
	for u := s.unpacker(row); u.rest.text != ""; {
		terms = append(terms, u.term())
	}
	return terms
}

// word reads what packer.word wrote: a tag, and a number in groups of seven bits.
func (u *unpacker) word() (tag byte, n uint64) {
	const more = 0x80
	text := u.rest.text
	for i := 1; ; i++ {
		n |= uint64(text[i]&^more) << (7 * (i - 1))
		if text[i] < more {
			u.rest.text = text[i+1:]
			return text[0], n
		}
	}
}

func (u *unpacker) part() term.Term {
	part := u.rest.parts[0]
	u.rest.parts = u.rest.parts[1:]
	return part
}

// term builds the next term. Like packer.term, it loops along last arguments, also where those are chunks.
func (u *unpacker) term() (whole term.Term) {
	var outside packed // where to go on, once the loop has entered a chunk
	inChunk := false
	for hole := &whole; hole != nil; {
		switch tag, n := u.word(); tag {
		case compoundTag:
			hole = u.compound(hole, term.Atom(n))
		case chunkTag:
			c := u.part().(*chunk)
			if c.instance != nil {
				*hole, hole = c.instance, nil
				break
			}
			if !inChunk {
				outside, inChunk = u.rest, true
			}
			u.rest = c.packed
			u.m.Poll()
		default:
			*hole, hole = u.leaf(tag, n), nil
		}
	}
	if inChunk {
		u.rest = outside
	}
	return whole
}

// compound fills hole with a compound, and returns the place of its last argument, which is still to be built.
func (u *unpacker) compound(hole *term.Term, name term.Atom) *term.Term {
	_, arity := u.word()
	s := term.Blank(name, int(arity))
	*hole = s
	if arity == 0 {
		return nil
	}
	for i := range arity - 1 {
		s.Args[i] = u.term()
	}
	return &s.Args[arity-1]
}

func (u *unpacker) leaf(tag byte, n uint64) term.Term {
	switch tag {
	case atomTag:
		return term.Atom(n)
	case integerTag:
		return term.Int(n)
	case variableTag:
		if int(n) == len(u.vars) {
			u.vars = append(u.vars, u.m.NewVar())
		}
		return u.vars[n]
	}
	u.rest.text = u.rest.text[n:]
	return u.part()
}
