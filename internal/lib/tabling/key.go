package tabling

import (
	"encoding/binary"
	"math"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

// keyWriter spells terms in bytes, so that two get the same key just if they are variants.
type keyWriter struct {
	m       *machine.Machine
	key     []byte
	vars    []term.Term // in order of first appearance
	numbers map[*term.Var]int
	whole   []term.Term
	checkAt int // the length at which to look at the limits
}

// write starts a new key. That and vars are good until the next.
func (w *keyWriter) write(terms []term.Term) {
	w.key, w.vars, w.numbers, w.whole, w.checkAt = w.key[:0], w.vars[:0], nil, terms, 1<<16
	for _, t := range terms {
		w.term(t, 0)
	}
}

func (w *keyWriter) word(tag byte, n uint64) { w.key = binary.AppendUvarint(append(w.key, tag), n) }

func (w *keyWriter) text(tag byte, text string) {
	w.word(tag, uint64(len(text)))
	w.key = append(w.key, text...)
}

func (w *keyWriter) term(t term.Term, depth int) {
	for {
		switch part := term.Deref(t).(type) {
		case term.Atom:
			w.word('a', uint64(part))
		case term.Int:
			w.word('i', uint64(part))
		case *term.Var:
			w.word('v', uint64(w.number(part)))
		case *term.Struct:
			if len(w.key) > w.checkAt || depth > term.MaxDepth {
				w.check(depth)
			}
			w.word('f', uint64(part.Functor()))
			if w.word('/', uint64(len(part.Args))); len(part.Args) == 0 {
				return
			}
			for _, arg := range part.Args[:len(part.Args)-1] {
				w.term(arg, depth+1)
			}
			t = part.Args[len(part.Args)-1]
			continue
		case term.Float:
			w.word('d', math.Float64bits(float64(part)))
		case term.String:
			w.text('s', string(part))
		case *term.BigInt:
			w.text('b', part.Value.Text(16))
		case term.Blob:
			w.text('o', part.String())
		}
		return
	}
}

func (w *keyWriter) check(depth int) {
	whole := term.List(w.whole...)
	switch {
	case !term.Acyclic(whole):
		panic(term.TypeError("acyclic_term", whole).Because("a table cannot hold a cyclic term"))
	case depth > term.MaxDepth:
		panic(term.TooDeep())
	}
	w.checkAt *= 2
	w.m.Poll()
	w.m.Reserve(2 * w.checkAt)
}

func (w *keyWriter) number(v *term.Var) int {
	const few = 8
	if v.Attributes() != nil {
		panic(term.TypeError("free_of_attvar", term.List(w.whole...)).Because("a table cannot hold a variable with a constraint"))
	}
	for i, known := range w.vars[:min(few, len(w.vars))] {
		if known == term.Term(v) {
			return i
		}
	}
	if n, known := w.numbers[v]; known {
		return n
	}
	if len(w.vars) == few {
		w.numbers = map[*term.Var]int{}
	}
	if w.vars = append(w.vars, v); w.numbers != nil {
		w.numbers[v] = len(w.vars) - 1
	}
	return len(w.vars) - 1
}
