package library

import (
	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

// A hash table is the term ht(Size, Buckets, Birth), so that it can be copied and stored like any other.
// Each argument of Buckets is [] or a chain of entry(Key, Value, Next), which is replaced and never changed.
// Birth is a variable whose age is that of the table. pl/mutable.pl has the rest of the predicates.

var hashTableBuiltins = []machine.Builtin{
	{
		Modes:   "ht_new(-Table) is det",
		Traits:  machine.NoEffects,
		Doc:     "Table is an empty hash table. It is changed in place, until backtracking.",
		Example: "ht_new(_T), ht_size(_T, N)",
		Output:  "N = 0",
		Func:    newHashTable,
	},
	{
		Modes:   "ht_put(+Table, +Key, ?Value) is det",
		Doc:     "Gives Key that value in Table.",
		Example: "ht_new(_T), ht_put(_T, rook, 4), ht_put(_T, rook, 5), ht_pairs(_T, L)",
		Output:  "L = [rook-5]",
		Func:    hashTablePut,
	},
	{
		Modes:   "ht_get(+Table, +Key, ?Value) is semidet",
		Traits:  machine.NoEffects,
		Doc:     "Key has that value in Table.",
		Example: "ht_pairs(_T, [rook-5,pawn-1]), ht_get(_T, rook, V)",
		Output:  "V = 5",
		Func:    hashTableGet,
	},
	{
		Modes:   "ht_del(+Table, +Key, ?Value) is semidet",
		Doc:     "Removes Key, which has that value, from Table.",
		Example: "ht_pairs(_T, [rook-5,pawn-1]), ht_del(_T, rook, V), ht_keys(_T, L)",
		Output:  "V = 5, L = [pawn]",
		Func:    hashTableDelete,
	},
}

var (
	atomHashTable = term.NewAtom("ht")
	atomBuckets   = term.NewAtom("buckets")
	atomEntry     = term.NewAtom("entry")
)

// The arguments of a table, and of an entry.
const (
	tableSize, tableBuckets, tableBirth = 0, 1, 2
	entryKey, entryValue, entryNext     = 0, 1, 2
)

type hashTable struct {
	m       *machine.Machine
	args    []term.Term
	buckets []term.Term
}

func newHashTable(m *machine.Machine, args []term.Term) bool {
	return m.Unify(args[0], term.New(atomHashTable, term.Int(0), emptyBuckets(m, 4), m.NewVar()))
}

func emptyBuckets(m *machine.Machine, count int) *term.Struct {
	m.Reserve(count * machine.ArgumentBytes)
	buckets := term.Blank(atomBuckets, count)
	for i := range buckets.Args {
		buckets.Args[i] = term.Nil
	}
	return buckets
}

func mustHashTable(m *machine.Machine, t term.Term) hashTable {
	if args, ok := term.Match(t, atomHashTable, 3); ok {
		if name, buckets, _ := term.Callable(args[tableBuckets]); name == atomBuckets && len(buckets) > 0 {
			return hashTable{m, args, buckets}
		}
	}
	panic(term.TypeError("hashtable", t))
}

// bucket returns the place of the chain in which key belongs.
func (h hashTable) bucket(key term.Term) *term.Term {
	if term.IsVar(key) {
		panic(term.InstantiationError())
	}
	return &h.buckets[variantHash(h.m, key)%uint64(len(h.buckets))]
}

// entries yields the arguments of each entry of a chain.
func (h hashTable) entries(chain term.Term) func(yield func([]term.Term) bool) {
	return func(yield func([]term.Term) bool) {
		for {
			entry, ok := term.Match(chain, atomEntry, 3)
			if !ok || !yield(entry) {
				return
			}
			chain = entry[entryNext]
			h.m.Poll()
		}
	}
}

// find returns the entry of a chain that has key, or nil.
func (h hashTable) find(chain, key term.Term) []term.Term {
	for entry := range h.entries(chain) {
		if term.Compare(entry[entryKey], key) == 0 {
			return entry
		}
	}
	return nil
}

// without returns a chain less the entry found. The order of the others may change.
func (h hashTable) without(chain term.Term, found []term.Term) term.Term {
	rest := found[entryNext]
	for entry := range h.entries(chain) {
		if &entry[0] == &found[0] {
			break
		}
		rest = term.New(atomEntry, entry[entryKey], entry[entryValue], rest)
	}
	return rest
}

// change sets a place in the table, and adds growth to its size, until backtracking.
// A table that is younger than every choice point needs no record of that, which keeps a long loop in constant memory.
func (h hashTable) change(place *term.Term, value term.Term, growth int) {
	size := &h.args[tableSize]
	oldValue, oldSize := *place, *size
	birth, ok := term.Deref(h.args[tableBirth]).(*term.Var)
	if !ok || birth.Age() <= h.m.Horizon {
		h.m.OnUndo(func() {
			*place, *size = oldValue, oldSize
			h.m.Mutations++
		})
	}
	*place, *size = value, term.Int(term.MustInt(oldSize)+growth)
	h.m.Mutations++
}

func (h hashTable) grow() {
	buckets := emptyBuckets(h.m, 4*len(h.buckets))
	larger := hashTable{h.m, h.args, buckets.Args}
	for _, chain := range h.buckets {
		for entry := range h.entries(chain) {
			bucket := larger.bucket(entry[entryKey])
			*bucket = term.New(atomEntry, entry[entryKey], entry[entryValue], *bucket)
		}
	}
	h.change(&h.args[tableBuckets], buckets, 0)
}

func hashTablePut(m *machine.Machine, args []term.Term) bool {
	h, key, value := mustHashTable(m, args[0]), args[1], args[2]
	bucket := h.bucket(key)
	others, growth := *bucket, 1
	if found := h.find(others, key); found != nil {
		others, growth = h.without(others, found), 0
	}
	h.change(bucket, term.New(atomEntry, key, value, others), growth)
	if term.MustInt(h.args[tableSize]) > 2*len(h.buckets) {
		h.grow()
	}
	return true
}

func hashTableGet(m *machine.Machine, args []term.Term) bool {
	h := mustHashTable(m, args[0])
	found := h.find(*h.bucket(args[1]), args[1])
	return found != nil && m.Unify(args[2], found[entryValue])
}

func hashTableDelete(m *machine.Machine, args []term.Term) bool {
	h := mustHashTable(m, args[0])
	bucket := h.bucket(args[1])
	found := h.find(*bucket, args[1])
	if found == nil || !m.Unify(args[2], found[entryValue]) {
		return false
	}
	h.change(bucket, h.without(*bucket, found), -1)
	return true
}
