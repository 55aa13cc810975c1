package machine

import (
	"math"
	"slices"

	"chessprolog/internal/engine/term"
)

// The index narrows the clauses of a predicate down to a few, by hash tables that calls make as they need them.
// The call at(3, 5) may find the clauses with 3 in one table, and among those the one with 5 in another.
// The tables follow each assert and retract.
// A predicate that has stopped changing gets a quicker index, in switch.go.

// index holds the clauses of a predicate, and finds those that may match a call.
type index struct {
	all       group
	keyedArgs []int // the arguments in which some clause has a key

	switches         *switchCase // nil until callsSinceChange is high enough
	callsSinceChange int
	unifyingClauses  int // how many have had a firstUnification

	compiled bool
	matching bool // its clauses are => rules
}

// fewClauses is the most clauses for which a scan beats a hash table.
const fewClauses = 8

// group is some clauses of one predicate, in their order, with the tables that divide them further.
type group struct {
	sequence
	tables *table
}

// table divides a group by the key at one position.
type table struct {
	position
	buckets map[indexKey]*group
	open    group  // the clauses with a variable there, which fit every key
	next    *table // of the same group
}

// Clauses returns the clauses of p as they are now.
func (p *Proc) Clauses() []*Clause {
	p.Load()
	return p.all.compacted().back
}

// Compiled reports whether any clause of p has left ichiban's VM.
func (p *Proc) Compiled() bool { return p.compiled }

func (x *index) insert(c *Clause, first bool) {
	c.alone[0] = c
	for i, arg := range c.Args() {
		if _, isSlot := arg.(term.Slot); isSlot {
			continue
		}
		if at, found := slices.BinarySearch(x.keyedArgs, i); !found {
			x.keyedArgs = slices.Insert(x.keyedArgs, at, i)
		}
	}
	if variable, _ := c.firstUnification(); variable != nil {
		x.unifyingClauses++
	}
	x.all.insert(c, first)
	x.switches, x.callsSinceChange = nil, 0
}

func (x *index) remove(c *Clause) {
	x.all.remove(c)
	x.switches, x.callsSinceChange = nil, 0
}

func (g *group) insert(c *Clause, first bool) {
	g.add(c, first)
	for t := g.tables; t != nil; t = t.next {
		t.groupOf(c).insert(c, first)
	}
}

func (g *group) remove(c *Clause) {
	g.noteErased()
	for t := g.tables; t != nil; t = t.next {
		t.remove(c)
	}
}

// groupOf returns the part of t in which c belongs.
func (t *table) groupOf(c *Clause) *group {
	key := t.key(c.Args()[t.arg])
	if key == anyKey {
		return &t.open
	}
	bucket := t.buckets[key]
	if bucket == nil {
		bucket = new(group)
		t.buckets[key] = bucket
	}
	return bucket
}

func (t *table) remove(c *Clause) {
	key := t.key(c.Args()[t.arg])
	if key == anyKey {
		t.open.remove(c)
		return
	}
	bucket := t.buckets[key]
	bucket.remove(c)
	if bucket.live() == 0 {
		delete(t.buckets, key)
	}
}

// narrow returns two sequences that together hold every clause of g that may match args: those of the last bucket
// that it has come to, and the open ones that it has met on the way. They are short, unless many clauses do match.
func (g *group) narrow(args []Term) (keyed, open sequence) {
	for g.size > fewClauses {
		t, bucket := g.bestTable(args)
		if t == nil && g.addTable(args) {
			t, bucket = g.bestTable(args)
		}
		if t == nil {
			break
		}
		if t.open.size > 0 {
			open = merged(open, merged(t.open.narrow(args)))
		}
		if bucket == nil {
			return open, sequence{}
		}
		g = bucket
	}
	return g.sequence, open
}

// bestTable returns the table of g that leaves the fewest clauses for args, or nil if none is on a position
// that args have bound. bucket is nil if no clause has their key there.
func (g *group) bestTable(args []Term) (best *table, bucket *group) {
	fewest := int32(math.MaxInt32)
	for t := g.tables; t != nil && fewest > fewClauses; t = t.next {
		key := t.key(args[t.arg])
		if key == anyKey {
			continue
		}
		found, size := t.buckets[key], t.open.size
		if found != nil {
			size += found.size
		}
		if size < fewest {
			best, bucket, fewest = t, found, size
		}
	}
	return best, bucket
}

// addTable gives g a table for calls like args, and reports whether it found a position that is worth one.
func (g *group) addTable(args []Term) bool {
	if !slices.ContainsFunc(args, func(arg Term) bool { return !term.IsVar(arg) }) {
		return false
	}
	s := survey{call: args, partsLeft: maxKeyParts}
	if !s.takeSample(g) {
		return false
	}
	for i := range args {
		s.visit(position{arg: uint8(i)})
	}
	if s.ruledOut < sampleSize/4 {
		return false
	}
	t := &table{position: s.best, buckets: map[indexKey]*group{}, next: g.tables}
	for _, c := range g.compacted().back {
		t.groupOf(c).insert(c, false)
	}
	g.tables = t
	return true
}

const sampleSize = 8

// survey finds the position at which a call rules out the most clauses of a sample.
type survey struct {
	call      []Term
	heads     [sampleSize][]Term
	partsLeft int

	best     position
	ruledOut int // by best
}

// takeSample picks clauses from all over g, and reports whether it has any.
func (s *survey) takeSample(g *group) bool {
	if inFront := int(g.size) - len(g.back); inFront > len(g.back)/4 {
		g.sequence = g.compacted() // only back can be sampled
	}
	if len(g.back) == 0 {
		return false
	}
	stride := len(g.back) / sampleSize
	for i := range s.heads {
		// Even steps might meet the same column in each row of a grid.
		offset := int(uint64(i) * scatter >> 33 % uint64(max(1, stride)))
		s.heads[i] = g.back[i*len(g.back)/sampleSize+offset].Args()
	}
	return true
}

// visit tries a position, and those inside it.
func (s *survey) visit(at position) {
	if s.partsLeft == 0 || s.ruledOut == sampleSize {
		return
	}
	s.partsLeft--
	someFit := s.try(at)
	compound, ok := at.find(s.call[at.arg]).(*term.Struct)
	if !ok || !someFit {
		return
	}
	if at.path == nil {
		s.try(position{arg: at.arg, whole: true})
	}
	for i := range compound.Args {
		s.visit(at.inside(i))
	}
}

// try makes a position the best if it is so far. It reports whether some head has the call's key there.
func (s *survey) try(at position) (someFit bool) {
	wanted := at.key(s.call[at.arg])
	if wanted == anyKey {
		return false
	}
	ruledOut := 0
	for _, head := range s.heads {
		switch at.key(head[at.arg]) {
		case anyKey:
		case wanted:
			someFit = true
		default:
			ruledOut++
		}
	}
	if ruledOut > s.ruledOut {
		s.best, s.ruledOut = at, ruledOut
	}
	return someFit
}
