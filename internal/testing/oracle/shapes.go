package oracle

import (
	"slices"

	"chessprolog/internal/engine/term"
)

// shape is a set of terms that is inferred from samples, such as the lists of integers, or the trees of nil and t/3.
type shape struct {
	samples []term.Term
	forms   []*form
	// constants has its atomic terms, by their size.
	constants [][]term.Term
	counts    map[int]int // of its terms, by size
}

// form is a kind of compound in a shape. One without a name is a list of a fixed length, such as [Row, Column].
type form struct {
	name   string
	parts  []*shape
	counts map[[2]int]int
}

// inference finds the shapes of one predicate's arguments.
type inference struct{ shapes []*shape }

// shapesOf returns a shape for each argument.
func (c *comparison) shapesOf(seeds []seed) (shapes []*shape) {
	if len(seeds) == 0 {
		return nil
	}
	columns := make([][]term.Term, seeds[0].predicate.Arity)
	for _, s := range seeds {
		for i, arg := range s.args() {
			if isInput(arg) {
				columns[i] = append(columns[i], arg)
			}
		}
	}
	var in inference
	for _, own := range columns {
		var samples []term.Term
		for _, column := range columns { // two trees, say, are of one shape
			if shareFunctor(own, column) {
				samples = append(samples, column...)
			}
		}
		samples = append(samples, own...)
		shapes = append(shapes, in.infer(samples, nil))
	}
	known := c.vocabularyOf(seeds, in.shapes)
	for _, s := range in.shapes {
		known.fill(s)
	}
	return shapes
}

// infer returns the shape of some samples that stand inside the outer shapes. It may be one of those: a recursive shape.
func (in *inference) infer(samples []term.Term, outer []*shape) *shape {
	for _, o := range slices.Backward(outer) {
		if o.recursAs(samples) {
			o.add(samples)
			return o
		}
	}
	s := &shape{}
	s.add(samples)
	in.shapes = append(in.shapes, s)
	inner := len(in.shapes)
	for known := 0; known < len(s.samples); { // its parts may add to its samples
		known, in.shapes = len(s.samples), in.shapes[:inner]
		s.forms = in.formsOf(s, append(slices.Clip(outer), s))
	}
	return s
}

func (s *shape) add(samples []term.Term) {
	for _, sample := range samples {
		if !contains(s.samples, sample) {
			s.samples = append(s.samples, sample)
		}
	}
}

func contains(terms []term.Term, t term.Term) bool {
	return slices.ContainsFunc(terms, func(other term.Term) bool { return term.Compare(t, other) == 0 })
}

// recursAs reports whether samples from inside s are of that shape again:
// they share a functor with it, or they are only its constants, such as nil.
func (s *shape) recursAs(samples []term.Term) bool {
	own := recordsAmong(s.samples)
	if len(own) == 0 || len(samples) == 0 {
		return false
	}
	isOther := func(t term.Term) bool {
		isZeroOfNumerals := t == term.Int(0) && len(own) == 1 && len(own[0].Args) == 1 // s(0) is the only sample
		return !isZeroOfNumerals && (!term.IsAtomic(t) || !contains(s.samples, t))
	}
	return shareFunctor(s.samples, samples) || !slices.ContainsFunc(samples, isOther)
}

// shareFunctor leaves out lists, and pairs, which hold anything.
func shareFunctor(these, those []term.Term) bool {
	others := recordsAmong(those)
	return slices.ContainsFunc(recordsAmong(these), func(record *term.Struct) bool {
		isAlike := func(other *term.Struct) bool { return other.Is(record.Functor(), len(record.Args)) }
		return !record.Is(term.Minus, 2) && slices.ContainsFunc(others, isAlike)
	})
}

// recordsAmong returns the compounds that are no lists.
func recordsAmong(samples []term.Term) (records []*term.Struct) {
	for _, sample := range samples {
		if compound, ok := sample.(*term.Struct); ok && !term.IsList(sample) {
			records = append(records, compound)
		}
	}
	return records
}

func (in *inference) formsOf(s *shape, outer []*shape) (forms []*form) {
	var lists [][]term.Term
	for _, sample := range s.samples {
		if term.IsList(sample) {
			lists = append(lists, term.MustList(sample))
		}
	}
	switch {
	case lists == nil:
	case len(lists) < len(s.samples): // lists among other items may nest to any depth
		s.add(slices.Concat(lists...))
		list := &shape{samples: []term.Term{term.Nil}}
		list.forms = []*form{{name: term.ListCell.String(), parts: []*shape{s, list}}}
		in.shapes, forms = append(in.shapes, list), slices.Clone(list.forms)
	case areTuples(lists):
		forms = []*form{in.formOf("", lists, outer)}
	default:
		item := in.infer(slices.Concat(lists...), outer)
		forms = []*form{{name: term.ListCell.String(), parts: []*shape{item, s}}}
	}

	for records := recordsAmong(s.samples); len(records) > 0; {
		first, rows := records[0], [][]term.Term(nil)
		records = slices.DeleteFunc(records, func(record *term.Struct) bool {
			isAlike := record.Is(first.Functor(), len(first.Args))
			if isAlike {
				rows = append(rows, record.Args)
			}
			return isAlike
		})
		forms = append(forms, in.formOf(first.Functor().String(), rows, outer))
	}
	return forms
}

func (in *inference) formOf(name string, rows [][]term.Term, outer []*shape) *form {
	f := &form{name: name}
	for i := range rows[0] {
		var column []term.Term
		for _, row := range rows {
			column = append(column, row[i])
		}
		f.parts = append(f.parts, in.infer(column, outer))
	}
	return f
}

// areTuples reports whether some lists stand for records. They have one length, and either they are too many for
// that to be chance, or they mix atoms with numbers, as [wk, 8, 5] does.
func areTuples(lists [][]term.Term) bool {
	const tooManyForChance = 3
	first := lists[0]
	if len(first) < 2 || slices.ContainsFunc(lists, func(list []term.Term) bool { return len(list) != len(first) }) {
		return false
	}
	isMixed := slices.ContainsFunc(first, term.IsNumber) && slices.ContainsFunc(first, isName)
	return isMixed || len(lists) >= tooManyForChance
}

// isName reports whether t is an atom other than [].
func isName(t term.Term) bool {
	_, isAtom := t.(term.Atom)
	return isAtom && t != term.Nil
}

// The terms of a shape are numbered within each size, so that any of them can be built without the others.
// A compound adds compoundSize to the sizes of its parts. Counts stop at manyTerms, so that no product overflows.
const compoundSize, manyTerms = 2, 1 << 30

func (f *form) ownSize() int {
	if f.name == "" {
		return 0
	}
	return compoundSize
}

func (s *shape) constantsOf(size int) []term.Term {
	if size >= len(s.constants) {
		return nil
	}
	return s.constants[size]
}

// count returns how many terms of that size s has.
func (s *shape) count(size int) int {
	count, known := s.counts[size]
	if known {
		return count
	}
	count = len(s.constantsOf(size))
	for _, f := range s.forms {
		count = min(count+f.count(0, size-f.ownSize()), manyTerms)
	}
	if s.counts == nil {
		s.counts = map[int]int{}
	}
	s.counts[size] = count
	return count
}

// count returns in how many ways the parts from that one on can make up a size.
func (f *form) count(part, size int) int {
	if part == len(f.parts) && size == 0 {
		return 1
	}
	count, known := f.counts[[2]int{part, size}]
	if known || part == len(f.parts) {
		return count
	}
	for first := 0; first <= size; first++ {
		count = min(count+f.parts[part].count(first)*f.count(part+1, size-first), manyTerms)
	}
	if f.counts == nil {
		f.counts = map[[2]int]int{}
	}
	f.counts[[2]int{part, size}] = count
	return count
}

// nth builds a term of that size. The index must be less than their count.
func (s *shape) nth(size, index int) term.Term {
	constants := s.constantsOf(size)
	if index < len(constants) {
		return constants[index]
	}
	index -= len(constants)
	forms := s.forms
	for index >= forms[0].count(0, size-forms[0].ownSize()) {
		index -= forms[0].count(0, size-forms[0].ownSize())
		forms = forms[1:]
	}
	parts := forms[0].nth(0, size-forms[0].ownSize(), index)
	if forms[0].name == "" {
		return term.List(parts...)
	}
	return term.Make(forms[0].name, parts...)
}

// nth builds the parts from that one on.
func (f *form) nth(part, size, index int) []term.Term {
	if part == len(f.parts) {
		return nil
	}
	for first := 0; ; first++ {
		heads, tails := f.parts[part].count(first), f.count(part+1, size-first)
		if index < heads*tails {
			head := f.parts[part].nth(first, index%heads)
			return append([]term.Term{head}, f.nth(part+1, size-first, index/heads)...)
		}
		index -= heads * tails
	}
}
