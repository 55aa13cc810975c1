// Package dict holds the predicates on dicts, such as point{x:1, y:2}.
//
// A dict is a compound with a reserved name: see term.Dict. The package syntax reads and writes it, and the
// loader turns Point.x into a call of '.'/3. Start with the declarations here, and then read dot.go.
package dict

import (
	_ "embed"
	"slices"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

//go:embed dicts.pl
var source string

// Library returns the predicates on dicts, with those of library(dicts).
func Library() machine.Library {
	return machine.Library{
		Title: "Dicts", Builtins: builtins, File: "dicts.pl", Source: source, Origin: machine.LibraryCode,
	}
}

var builtins = []machine.Builtin{
	{
		Modes:   "is_dict(@Term) is semidet",
		Traits:  machine.Repeatable,
		Doc:     "Term is a dict.",
		Example: "member(X, [[x=1],point{x:1}]), is_dict(X)",
		Output:  "X = point{x:1}",
		Func:    isDict,
	},
	{
		Modes:   "is_dict(@Term, ?Tag) is semidet",
		Traits:  machine.Repeatable,
		Doc:     "Term is a dict with that Tag.",
		Example: "is_dict(point{x:1}, Tag)",
		Output:  "Tag = point",
		Func:    hasTag,
	},
	{
		Modes:   "get_dict(?Key, +Dict, ?Value) is nondet",
		Traits:  machine.NoEffects,
		Doc:     "Key has that Value in Dict. It fails if Dict lacks Key.",
		Example: "get_dict(worth, rook{worth:5}, N)",
		Output:  "N = 5",
		Func:    getDict,
	},
	{
		Modes:   "get_dict(+Key, +Dict, ?Value, -NewDict, ?NewValue) is semidet",
		Traits:  machine.Repeatable,
		Doc:     "Key has Value in Dict, and NewValue in NewDict, which is otherwise the same.",
		Example: "get_dict(row, rook{row:1}, Old, D, 4)",
		Output:  "Old = 1, D = rook{row:4}",
		Func:    replaceValue,
	},
	{
		Modes:   "put_dict(+New, +Dict, -NewDict) is det",
		Traits:  machine.Repeatable,
		Doc:     "NewDict is Dict with the keys and values of New, which is a dict or a list of Key=Value.",
		Example: "put_dict([row=4,column=1], rook{row:1}, D)",
		Output:  "D = rook{column:1,row:4}",
		Func:    putDict,
	},
	{
		Modes:   "put_dict(+Key, +Dict, ?Value, -NewDict) is det",
		Traits:  machine.Repeatable,
		Doc:     "NewDict is Dict with Value for Key, which may be new.",
		Example: "put_dict(row, rook{row:1}, 4, D)",
		Output:  "D = rook{row:4}",
		Func:    putKey,
	},
	{
		Modes:   "del_dict(+Key, +Dict, ?Value, -Rest) is semidet",
		Traits:  machine.Repeatable,
		Doc:     "Key has Value in Dict, and Rest is Dict without it.",
		Example: "del_dict(row, rook{row:1,worth:5}, V, D)",
		Output:  "V = 1, D = rook{worth:5}",
		Func:    deleteKey,
	},
	{
		Modes:   "dict_create(-Dict, ?Tag, +Items) is det",
		Traits:  machine.Repeatable,
		Doc:     "Makes Dict of a list of Key=Value, Key-Value, Key:Value or Key(Value). No key may come twice.",
		Example: "dict_create(D, point, [y=2,x(1)])",
		Output:  "D = point{x:1,y:2}",
		Func:    dictCreate,
	},
	{
		Modes:   "dict_pairs(?Dict, ?Tag, ?Pairs) is semidet",
		Traits:  machine.Repeatable,
		Doc:     "Pairs lists each Key-Value of Dict in order. If Dict is unbound, it is made of Pairs.",
		Example: "dict_pairs(point{y:2,x:1}, Tag, Pairs)",
		Output:  "Tag = point, Pairs = [x-1,y-2]",
		Func:    dictPairs,
	},
	{
		Modes:   "dict_size(+Dict, -Count) is det",
		Traits:  machine.Repeatable,
		Doc:     "Dict has Count keys.",
		Example: "dict_size(point{x:1,y:2}, N)",
		Output:  "N = 2",
		Func:    dictSize,
	},
	{
		Modes:   ":<(+Pattern, +Dict) is semidet",
		Traits:  machine.Repeatable,
		Doc:     "Dict has every key of Pattern. Their values unify, and so do the tags.",
		Example: "_{x:X} :< point{x:1,y:2}",
		Output:  "X = 1",
		Func:    fitsPattern,
	},
	{
		Modes:   "select_dict(+Pattern, +Dict, -Rest) is semidet",
		Traits:  machine.Repeatable,
		Doc:     "As Pattern :< Dict. Rest has the other keys, and an unbound tag.",
		Example: "select_dict(_{x:X}, point{x:1,y:2}, _Rest), dict_pairs(_Rest, _, Pairs)",
		Output:  "X = 1, Pairs = [y-2]",
		Func:    selectDict,
	},
	{
		Modes:   ">:<(+Dict1, +Dict2) is semidet",
		Traits:  machine.Repeatable,
		Doc:     "Unifies the tags, and the values of the keys that both dicts have.",
		Example: "_{x:X,z:3} >:< point{x:1,y:2}",
		Output:  "X = 1",
		Func:    agree,
	},
	{
		Modes:  "'.'(+Dict, ?Function, -Value) is nondet",
		Traits: machine.NoEffects,
		Doc: "What Dict.Function in a clause or a query stands for. Function is a key, get(Path), " +
			"get(Path, Default), put(New), put(Path, Value), or one that the module named by the tag defines.",
		Example: "_P = point{x:1}.put(y, 2), Sum is _P.x + _P.y + _P.get(z, 0)",
		Output:  "Sum = 3",
		Control: dot,
	},
	{
		Modes:  "$dict_argument(+Key, +Dict, -Number) is det",
		Traits: machine.Repeatable,
		Func:   argumentOfKey,
	},
}

func isDict(_ *machine.Machine, args []term.Term) bool { return term.IsDict(args[0]) }

func hasTag(m *machine.Machine, args []term.Term) bool {
	d, ok := term.AsDict(args[0])
	return ok && m.Unify(args[1], d.Tag())
}

func getDict(m *machine.Machine, args []term.Term) bool {
	return lookUp(m, mustDict(args[1]), args[0], args[2])
}

// lookUp tries each key in turn if key is unbound.
func lookUp(m *machine.Machine, d term.Dict, key, value term.Term) bool {
	if !term.IsVar(key) {
		found := d.Get(mustKey(key))
		return found != nil && m.Unify(value, found)
	}
	next := 0
	return d.Len() > 0 && m.Choose(func() (ok, more bool) {
		ok = m.Unify(key, d.Key(next)) && m.Unify(value, d.Value(next))
		next++
		return ok, next < d.Len()
	})
}

func replaceValue(m *machine.Machine, args []term.Term) bool {
	key, d := mustKey(args[0]), mustData(m, args[1])
	old := d.Get(key)
	return old != nil && m.Unify(args[2], old) && m.Unify(args[3], put(m, d, key, args[4]))
}

func putDict(m *machine.Machine, args []term.Term) bool {
	return m.Unify(args[2], merge(m, mustData(m, args[1]), mustData(m, args[0])))
}

func putKey(m *machine.Machine, args []term.Term) bool {
	key, d := mustKey(args[0]), mustData(m, args[1])
	return m.Unify(args[3], put(m, d, key, args[2]))
}

func deleteKey(m *machine.Machine, args []term.Term) bool {
	key, d := mustKey(args[0]), mustData(m, args[1])
	i, found := d.Find(key)
	return found && m.Unify(args[2], d.Value(i)) &&
		m.Unify(args[3], build(m, d.Tag(), slices.Delete(d.Entries(), i, i+1)))
}

func dictCreate(m *machine.Machine, args []term.Term) bool {
	if term.IsDict(args[2]) {
		return m.Unify(args[0], args[2])
	}
	return m.Unify(args[0], fromList(m, args[1], args[2], itemEntry).Struct)
}

func dictPairs(m *machine.Machine, args []term.Term) bool {
	if term.IsVar(args[0]) {
		return m.Unify(args[0], fromList(m, args[1], args[2], pairEntry).Struct)
	}
	const pairBytes = 128
	d := mustData(m, args[0])
	m.Reserve(pairBytes * d.Len())
	pairs := make([]term.Term, d.Len())
	for i := range pairs {
		pairs[i] = term.Pair(term.Minus, d.Key(i), d.Value(i))
	}
	return m.Unify(args[1], d.Tag()) && m.Unify(args[2], term.List(pairs...))
}

func dictSize(m *machine.Machine, args []term.Term) bool {
	return m.Unify(args[1], term.Int(mustDict(args[0]).Len()))
}

func fitsPattern(m *machine.Machine, args []term.Term) bool {
	return fits(m, mustData(m, args[0]), mustData(m, args[1]))
}

func selectDict(m *machine.Machine, args []term.Term) bool {
	pattern, d := mustData(m, args[0]), mustData(m, args[1])
	rest := slices.DeleteFunc(d.Entries(), func(entry term.Entry) bool { return pattern.Get(entry.Key) != nil })
	return fits(m, pattern, d) && m.Unify(args[2], build(m, m.NewVar(), rest))
}

func agree(m *machine.Machine, args []term.Term) bool {
	_, ok := unifyShared(m, mustData(m, args[0]), mustData(m, args[1]))
	return ok
}

func fits(m *machine.Machine, pattern, d term.Dict) bool {
	shared, ok := unifyShared(m, pattern, d)
	return ok && shared == pattern.Len()
}

// unifyShared unifies the tags, and the values of the keys that both dicts have, which it counts.
func unifyShared(m *machine.Machine, a, b term.Dict) (shared int, ok bool) {
	ok = m.Unify(a.Tag(), b.Tag())
	for i := 0; ok && i < a.Len(); i++ {
		m.Poll()
		if value := b.Get(a.Key(i)); value != nil {
			shared++
			ok = m.Unify(a.Value(i), value)
		}
	}
	return shared, ok
}

// argumentOfKey finds the argument that setarg/3 must change.
func argumentOfKey(m *machine.Machine, args []term.Term) bool {
	key, d := mustKey(args[0]), mustDict(args[1])
	i, found := d.Find(key)
	if !found {
		panic(d.MissingKey(key))
	}
	return m.Unify(args[2], term.Int(d.ValueIndex(i)+1))
}
