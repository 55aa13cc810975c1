package dict

// Checking arguments, and making dicts.

import (
	"slices"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

// entryBytes is the memory that a key and its value take in a dict.
const entryBytes = 32

func mustDict(t term.Term) term.Dict {
	d, ok := term.AsDict(t)
	if !ok {
		panic(term.TypeError("dict", t))
	}
	return d
}

func mustKey(t term.Term) term.Term {
	if !term.IsKey(t) {
		panic(term.TypeError("dict-key", t))
	}
	return term.Deref(t)
}

// mustData expects a dict, or a list to make one of.
func mustData(m *machine.Machine, t term.Term) term.Dict {
	if d, ok := term.AsDict(t); ok {
		return d
	}
	return fromList(m, m.NewVar(), t, itemEntry)
}

func startsList(t term.Term) bool {
	_, isCell := term.Match(t, term.ListCell, 2)
	return isCell || term.Is(t, term.Nil)
}

func fromList(m *machine.Machine, tag, list term.Term, entryOf func(item term.Term) term.Entry) term.Dict {
	if !startsList(list) {
		panic(term.TypeError("dict-data", list))
	}
	items := term.MustList(list)
	m.Reserve(2 * entryBytes * len(items))
	entries := make([]term.Entry, len(items))
	for i, item := range items {
		entries[i] = entryOf(item)
	}
	slices.SortFunc(entries, func(a, b term.Entry) int {
		m.Poll()
		return term.Compare(a.Key, b.Key)
	})
	for i := 1; i < len(entries); i++ {
		if entries[i].Key == entries[i-1].Key {
			panic(&term.Exception{Formal: term.Make("duplicate_key", entries[i].Key)})
		}
	}
	return term.NewDict(tag, entries)
}

// itemEntry reads Key=Value, Key-Value, Key:Value or Key(Value).
func itemEntry(item term.Term) term.Entry {
	name, args, _ := term.Callable(item)
	isPair := name == term.Equals || name == term.Minus || name == term.Colon
	switch {
	case len(args) == 2 && isPair:
		return term.Entry{Key: mustKey(args[0]), Value: args[1]}
	case len(args) == 1 && name != term.DictName:
		return term.Entry{Key: name, Value: args[0]}
	}
	panic(term.TypeError("key-value", item))
}

func pairEntry(item term.Term) term.Entry {
	if _, ok := term.Match(item, term.Minus, 2); !ok {
		panic(term.TypeError("pair", item))
	}
	return itemEntry(item)
}

func build(m *machine.Machine, tag term.Term, entries []term.Entry) term.Term {
	m.Reserve(entryBytes * len(entries))
	return term.NewDict(tag, entries).Struct
}

func put(m *machine.Machine, d term.Dict, key, value term.Term) term.Term {
	m.Reserve(entryBytes * d.Len())
	return d.Put(key, value).Struct
}

// merge returns old with the entries of added, which win where both have a key.
func merge(m *machine.Machine, old, added term.Dict) term.Term {
	entries := make([]term.Entry, 0, old.Len()+added.Len())
	rest := old.Entries()
	for _, entry := range added.Entries() {
		for len(rest) > 0 && term.Compare(rest[0].Key, entry.Key) < 0 {
			entries, rest = append(entries, rest[0]), rest[1:]
		}
		if len(rest) > 0 && rest[0].Key == entry.Key {
			rest = rest[1:]
		}
		entries = append(entries, entry)
	}
	return build(m, old.Tag(), append(entries, rest...))
}
