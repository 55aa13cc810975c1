package machine

import (
	"math"
	"slices"

	"chessprolog/internal/engine/term"
)

// index holds the clauses of a predicate, and finds those that may match a call.
type index struct {
	all       sequence
	keyedArgs []int     // the arguments in which some clause has a key
	tables    []*table  // built when a call first needs them
	switches  *switches // nil since the last change, until calm calls have passed
	readers   int       // how many clauses have had a firstUnification
	calm      int
	compiled  bool
	matching  bool // its clauses are => rules
}

// hashAbove is the number of clauses past which a hash table beats a scan.
const hashAbove = 8

// indexKey sums up an argument. Terms whose keys differ do not unify, except that the key 0 fits all.
type indexKey uint64

// shallowKey looks at the principal functor of a dereferenced term.
func shallowKey(t Term) indexKey {
	switch t := t.(type) {
	case *term.Struct:
		return functorKey(t)
	case term.Atom:
		return atomKey(t)
	case term.Int:
		return intKey(t)
	case *term.Var, term.Slot:
		return 0
	}
	return rareKey(t)
}

func atomKey(a term.Atom) indexKey { return indexKey(a)<<2 | 2 }

func intKey(n term.Int) indexKey { return indexKey(n)<<2 | 3 }

func functorKey(s *term.Struct) indexKey {
	return indexKey(s.Functor())<<16 | indexKey(uint8(len(s.Args)))<<2 | 1
}

func rareKey(t Term) indexKey {
	var hash indexKey
	switch t := t.(type) {
	case term.Float:
		if t == t {
			hash = indexKey(math.Float64bits(float64(t)))
		}
	case term.String:
		for i := range len(t) {
			hash = mix(hash, indexKey(t[i]))
		}
	case *term.BigInt:
		for _, word := range t.Value.Bits() {
			hash = mix(hash, indexKey(word))
		}
	}
	return mix(hash, hash>>32)<<3 | 4
}

func mix(hash, part indexKey) indexKey { return (hash<<5 | hash>>59 ^ part) * scatter }

// scatter is an odd number whose multiples are well spread.
const scatter = 0x9E3779B97F4A7C15

// deepKey looks at the first parts of a compound, so that visited([1,2,3]) is found at once. It is 0 if one is unbound.
func deepKey(t Term) indexKey {
	var hash indexKey
	parts, open := 0, false
	term.Walk(t, func(t Term) bool {
		k := shallowKey(t)
		hash, open = mix(hash, k), k == 0
		parts++
		return !open && parts < 200
	})
	if open {
		return 0
	}
	return hash | 1
}

// sequence is a list of clauses that grows at both ends. A copy of it is a
// snapshot that later changes leave alone, which gives the logical update view.
type sequence struct {
	front       *link
	back        []*Clause
	size, stale int // entries, and how many of them are erased
}

type link struct {
	clause *Clause
	next   *link
}

func (s *sequence) insert(c *Clause, first bool) {
	if s.size++; first {
		s.front = &link{c, s.front}
	} else {
		s.back = append(s.back, c)
	}
}

// noteErased drops erased clauses from the start at once, and from elsewhere when they are many.
func (s *sequence) noteErased() {
	s.stale++
	for ; s.front != nil && s.front.clause.Erased(); s.size, s.stale = s.size-1, s.stale-1 {
		s.front = s.front.next
	}
	for ; len(s.back) > 0 && s.back[0].Erased(); s.size, s.stale = s.size-1, s.stale-1 {
		s.back = s.back[1:]
	}
	if s.stale > hashAbove && 4*s.stale > s.size {
		*s = s.compacted()
	}
}

func (s *sequence) compacted() sequence {
	live := make([]*Clause, 0, s.size-s.stale)
	for l := s.front; l != nil; l = l.next {
		live = append(live, l.clause)
	}
	live = slices.DeleteFunc(append(live, s.back...), (*Clause).Erased)
	return sequence{back: live, size: len(live)}
}

// Clauses returns the clauses of p as they are now.
func (p *Proc) Clauses() []*Clause {
	p.Load()
	return p.all.compacted().back
}

// Compiled reports whether any clause of p has left ichiban's VM.
func (p *Proc) Compiled() bool { return p.compiled }

// table groups clauses by the key of one argument.
type table struct {
	arg     int
	deep    bool
	buckets map[indexKey]*sequence
	open    sequence // the clauses with the key 0, which every bucket has too
}

func (t *table) key(c *Clause) indexKey {
	if t.deep {
		return deepKey(c.Args()[t.arg])
	}
	return c.keys[t.arg]
}

// each visits the sequences in which c belongs.
func (t *table) each(c *Clause, visit func(*sequence)) {
	k := t.key(c)
	if k == 0 {
		visit(&t.open)
		for _, bucket := range t.buckets {
			visit(bucket)
		}
		return
	}
	bucket := t.buckets[k]
	if bucket == nil {
		open := t.open.compacted()
		bucket = &open
		t.buckets[k] = bucket
	}
	if visit(bucket); bucket.size == 0 {
		delete(t.buckets, k)
	}
}

func (x *index) insert(c *Clause, first bool) {
	args := c.Args()
	c.alone[0], c.keys = c, make([]indexKey, len(args))
	for i, arg := range args {
		c.keys[i] = shallowKey(arg)
		if at, found := slices.BinarySearch(x.keyedArgs, i); c.keys[i] != 0 && !found {
			x.keyedArgs = slices.Insert(x.keyedArgs, at, i)
		}
	}
	if variable, _ := c.firstUnification(); variable != nil {
		x.readers++
	}
	x.all.insert(c, first)
	x.switches, x.calm = nil, 0
	for _, t := range x.tables {
		t.each(c, func(s *sequence) { s.insert(c, first) })
	}
}

func (x *index) remove(c *Clause) {
	x.all.noteErased()
	x.switches, x.calm = nil, 0
	for _, t := range x.tables {
		t.each(c, (*sequence).noteErased)
	}
}

func (x *index) bucket(arg int, deep bool, k indexKey) *sequence {
	at := slices.IndexFunc(x.tables, func(t *table) bool { return t.arg == arg && t.deep == deep })
	if at < 0 {
		t := &table{arg: arg, deep: deep, buckets: map[indexKey]*sequence{}}
		for _, c := range x.all.compacted().back {
			t.each(c, func(s *sequence) { s.insert(c, false) })
		}
		at, x.tables = len(x.tables), append(x.tables, t)
	}
	if bucket := x.tables[at].buckets[k]; bucket != nil {
		return bucket
	}
	return &x.tables[at].open
}

// narrowest returns a short sequence that holds every clause that may match args.
func (x *index) narrowest(args []Term) *sequence {
	best := &x.all
	for _, deep := range [...]bool{false, true} {
		for _, i := range x.keyedArgs {
			arg := term.Deref(args[i])
			k := shallowKey(arg)
			if deep {
				if term.IsAtomic(arg) {
					continue
				}
				k = deepKey(arg)
			}
			if k == 0 {
				continue
			}
			if bucket := x.bucket(i, deep, k); bucket.size < best.size {
				best = bucket
			}
			if best.size <= hashAbove {
				return best
			}
		}
	}
	return best
}

// Cursor walks the clauses that may match a call, as they were when the call began.
type Cursor struct {
	front      *link
	back       []*Clause
	generation int64
	key        indexKey // of the first bound argument that tells clauses apart
	arg        uint8
	exact      bool // back has just the clauses that there were
}

// Open points the cursor at the clauses of p for these arguments.
func (m *Machine) Open(cur *Cursor, p *Proc, args []Term) {
	s := &p.all
	if s.size > hashAbove {
		s = p.narrowest(args)
	}
	cur.front, cur.back, cur.generation, cur.key = s.front, s.back, m.generation, 0
	cur.exact = s.front == nil && s.stale == 0
	for _, i := range p.keyedArgs {
		if k := shallowKey(term.Deref(args[i])); k != 0 {
			cur.key, cur.arg = k, uint8(i)
			return
		}
	}
}

// Next returns the next clause, or nil.
func (cur *Cursor) Next() *Clause {
	for cur.front != nil {
		c := cur.front.clause
		if cur.front = cur.front.next; cur.admits(c) {
			return c
		}
	}
	for i, c := range cur.back {
		if cur.admits(c) {
			cur.back = cur.back[i+1:]
			return c
		}
	}
	cur.back = nil
	return nil
}

// take returns the next few clauses, and a cursor for the rest if there are any. It may change cur.
func (cur *Cursor) take() (clauses []*Clause, later *Cursor) {
	const most = 4
	if cur.exact && cur.key == 0 {
		return cur.back, nil
	}
	first, second := cur.Next(), cur.Next()
	if second == nil {
		if first == nil {
			return nil, nil
		}
		return first.alone[:], nil
	}
	clauses = append(make([]*Clause, 0, 4), first, second)
	for rest := *cur; ; rest = *cur {
		switch c := cur.Next(); {
		case c == nil:
			return clauses, nil
		case len(clauses) == most:
			later = new(Cursor)
			*later = rest
			return clauses, later
		default:
			clauses = append(clauses, c)
		}
	}
}

func (cur *Cursor) admits(c *Clause) bool {
	return (cur.key == 0 || c.fits(cur.arg, cur.key)) && cur.generation < c.died
}
