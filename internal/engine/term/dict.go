package term

import (
	"slices"
	"sort"
)

// DictName is the name of every dict. It is spelled as SWI-Prolog writes it, and comes before the true atoms.
var DictName = NewAtom("C'dict'")

// Dict is a view of the compound DictName(Tag, Value1, Key1, Value2, Key2...), whose keys are in standard order.
// So dicts unify, compare, are copied and are indexed as any compound is.
type Dict struct{ *Struct }

// Entry is a key of a dict and its value.
type Entry struct{ Key, Value Term }

// AsDict returns t if it is a dict.
func AsDict(t Term) (Dict, bool) {
	s, ok := Deref(t).(*Struct)
	if !ok || s.Functor() != DictName || len(s.Args)%2 == 0 {
		return Dict{}, false
	}
	return Dict{s}, true
}

// IsDict reports whether t is a dict.
func IsDict(t Term) bool {
	_, ok := AsDict(t)
	return ok
}

// IsKey reports whether t can be a key of a dict: an atom, or an integer of at most 64 bits.
func IsKey(t Term) bool {
	switch Deref(t).(type) {
	case Atom, Int:
		return true
	}
	return false
}

// NewDict returns the dict of entries whose keys differ and are in order.
func NewDict(tag Term, entries []Entry) Dict {
	s := Blank(DictName, 1+2*len(entries))
	s.Args[0] = tag
	for i, entry := range entries {
		s.Args[2*i+1], s.Args[2*i+2] = entry.Value, entry.Key
	}
	return Dict{s}
}

// Tag returns what stands before the brace.
func (d Dict) Tag() Term { return d.Arg(0) }

// Len counts the keys.
func (d Dict) Len() int { return len(d.Args) / 2 }

// Key returns key i, counted from 0.
func (d Dict) Key(i int) Term { return d.Arg(2*i + 2) }

// Value returns the dereferenced value of key i.
func (d Dict) Value(i int) Term { return d.Arg(d.ValueIndex(i)) }

// ValueIndex returns the index in Args of the value of key i.
func (Dict) ValueIndex(i int) int { return 2*i + 1 }

// Find returns the number of key, or the one that it would have if it were added.
func (d Dict) Find(key Term) (i int, found bool) {
	const fewKeys = 16 // equality is far quicker than order, which needs the text of atoms
	if d.Len() <= fewKeys {
		for i := range d.Len() {
			if d.Key(i) == key {
				return i, true
			}
		}
	}
	return sort.Find(d.Len(), func(i int) int { return Compare(key, d.Key(i)) })
}

// Get returns the value of key, or nil.
func (d Dict) Get(key Term) Term {
	if i, found := d.Find(key); found {
		return d.Value(i)
	}
	return nil
}

// Entries returns a new slice of the entries, in order.
func (d Dict) Entries() []Entry {
	entries := make([]Entry, d.Len())
	for i := range entries {
		entries[i] = Entry{d.Key(i), d.Value(i)}
	}
	return entries
}

// Put returns a dict like d in which key has that value.
func (d Dict) Put(key, value Term) Dict {
	i, found := d.Find(key)
	before, after := d.Args[:d.ValueIndex(i)], d.Args[d.ValueIndex(i):]
	if found {
		after = after[2:]
	}
	return Dict{&Struct{name: d.name, Args: slices.Concat(before, []Term{value, key}, after)}}
}

// MissingKey says that d lacks key.
func (d Dict) MissingKey(key Term) *Exception {
	return newError("existence_error", NewAtom("key"), key, d.Struct)
}
