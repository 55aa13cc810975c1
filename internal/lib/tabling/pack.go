package tabling

import (
	"bytes"
	"encoding/binary"
	"math"
	"reflect"
	"slices"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

// packed is a row of terms as a table stores it. Two rows have the same text just if they are variants.
type packed struct {
	text  string
	parts []term.Term // what each chunkTag and constantTag of the text stands for, in order
}

// The text is a series of words. Each is a tag and a number.
const (
	atomTag     = 'a'
	integerTag  = 'i'
	variableTag = 'v' // numbered in order of first appearance
	compoundTag = 'f' // the name; an arityTag and the arguments follow
	arityTag    = '/'
	chunkTag    = 'c'
	constantTag = 'k' // any other atomic term: the length of its spelling, which follows
)

// packer turns terms into a packed row. Its fields describe the latest row, until the next.
type packer struct {
	m      *machine.Machine
	chunks chunkStore

	text       []byte
	parts      []term.Term
	vars       []term.Term // in order of first appearance
	attributed bool        // one of vars has a constraint
	found      []instance  // the terms that were replaced by chunks

	row         []term.Term
	numbers     map[*term.Var]int // of the variables past the first few
	occurrences int               // of variables so far
	compounds   int
	unfinished  []opening
}

// opening is a compound whose last argument is still being written, and the packer's counts before it.
type opening struct {
	compound                 *term.Struct
	text, parts, occurrences int
}

// pack starts a new row.
func (p *packer) pack(row []term.Term) {
	p.text, p.parts, p.vars = p.text[:0], p.parts[:0], p.vars[:0]
	p.found, p.unfinished = p.found[:0], p.unfinished[:0]
	p.row, p.numbers, p.attributed, p.compounds = row, nil, false, 0
	p.chunks.checkInstances(p.m.Mutations)
	for _, t := range row {
		p.term(t, 0)
	}
}

// packPlain is pack for a call or an answer, which may have no constraint.
func (p *packer) packPlain(row []term.Term) {
	p.pack(row)
	if p.attributed {
		panic(term.TypeError("free_of_attvar", term.List(row...)).
			Because("a table cannot hold a variable with a constraint"))
	}
}

// result returns the latest row, to keep.
func (p *packer) result() packed { return p.since(opening{}) }

func (p *packer) since(o opening) packed {
	return packed{string(p.text[o.text:]), append([]term.Term(nil), p.parts[o.parts:]...)}
}

func (p *packer) word(tag byte, n uint64) { p.text = binary.AppendUvarint(append(p.text, tag), n) }

// term loops along last arguments, so that a long list takes no Go stack.
func (p *packer) term(t term.Term, depth int) {
	base := len(p.unfinished)
	for t != nil {
		switch part := term.Deref(t).(type) {
		case *term.Struct:
			t = p.compound(part, depth)
		default:
			p.leaf(part)
			t = nil
		}
	}
	for _, o := range slices.Backward(p.unfinished[base:]) {
		ground := o.occurrences == p.occurrences
		if ground && len(p.text)-o.text > chunkBytes {
			p.replaceByChunk(o)
		}
	}
	p.unfinished = p.unfinished[:base]
}

// compound writes s up to its last argument, and returns that, or nil if nothing is left.
func (p *packer) compound(s *term.Struct, depth int) term.Term {
	if c := p.chunks.known[s]; c != nil {
		p.refer(c)
		return nil
	}
	p.checkLimits(depth)
	p.unfinished = append(p.unfinished, opening{s, len(p.text), len(p.parts), p.occurrences})
	p.word(compoundTag, uint64(s.Functor()))
	p.word(arityTag, uint64(len(s.Args)))
	if len(s.Args) == 0 {
		return nil
	}
	last := len(s.Args) - 1
	for _, arg := range s.Args[:last] {
		p.term(arg, depth+1)
	}
	return s.Args[last]
}

func (p *packer) replaceByChunk(o opening) {
	c := p.chunks.byText[string(p.text[o.text:])]
	if c == nil {
		c = p.chunks.add(p.since(o))
	}
	p.text, p.parts = p.text[:o.text], p.parts[:o.parts]
	p.refer(c)
	p.found = append(p.found, instance{o.compound, c})
}

func (p *packer) refer(c *chunk) {
	p.word(chunkTag, c.number)
	p.parts = append(p.parts, c)
}

func (p *packer) leaf(t term.Term) {
	switch leaf := t.(type) {
	case term.Atom:
		p.word(atomTag, uint64(leaf))
	case term.Int:
		p.word(integerTag, uint64(leaf))
	case *term.Var:
		p.occurrences++
		p.word(variableTag, uint64(p.number(leaf)))
	default:
		var room [16]byte
		spelling := appendSpelling(room[:0], t)
		p.word(constantTag, uint64(len(spelling)))
		p.text, p.parts = append(p.text, spelling...), append(p.parts, t)
	}
}

// appendSpelling adds bytes that tell an atomic term from all others.
func appendSpelling(text []byte, t term.Term) []byte {
	switch constant := t.(type) {
	case term.Float:
		return binary.AppendUvarint(append(text, 'd'), math.Float64bits(float64(constant)))
	case term.String:
		return append(append(text, 's'), constant...)
	case term.Blob: // a row keeps its parts alive, so no other blob can get this address
		return binary.AppendUvarint(append(text, 'o'), uint64(reflect.ValueOf(t).Pointer()))
	}
	var digits bytes.Buffer
	_ = t.WriteTerm(&digits, nil, nil) // a number of any size; writing to a buffer cannot fail
	return append(append(text, 'n'), digits.Bytes()...)
}

func (p *packer) checkLimits(depth int) {
	const suspiciouslyMany = 1 << 18
	p.m.Poll()
	p.compounds++
	tooDeep := depth > term.MaxDepth
	if p.compounds != suspiciouslyMany && !tooDeep {
		return
	}
	if whole := term.List(p.row...); !term.Acyclic(whole) {
		panic(term.TypeError("acyclic_term", whole).Because("a table cannot hold a cyclic term"))
	}
	if tooDeep {
		panic(term.TooDeep())
	}
}

func (p *packer) number(v *term.Var) int {
	const few = 8 // which a search finds sooner than a map does
	if i := slices.Index(p.vars[:min(few, len(p.vars))], term.Term(v)); i >= 0 {
		return i
	}
	if n, known := p.numbers[v]; known {
		return n
	}
	n := len(p.vars)
	p.vars = append(p.vars, v)
	p.attributed = p.attributed || v.Attributes() != nil
	if n == few {
		p.numbers = map[*term.Var]int{}
	}
	if n >= few {
		p.numbers[v] = n
	}
	return n
}
