package library

import (
	"maps"
	"slices"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

var globalBuiltins = []machine.Builtin{
	{
		Modes:   "nb_setval(+Name, +Value) is det",
		Doc:     "Keeps a copy of Value under the atom Name, even after backtracking.",
		Example: "(nb_setval(best, e4), fail ; nb_getval(best, X))",
		Output:  "X = e4",
		Func:    setGlobal,
	},
	{
		Modes:   "nb_linkval(+Name, +Value) is det",
		Doc:     "As nb_setval/2 without the copy, so backtracking may undo bindings inside Value.",
		Example: "(nb_linkval(best, e4), fail ; nb_getval(best, X))",
		Output:  "X = e4",
		Func:    linkGlobal,
	},
	{
		Modes:   "b_setval(+Name, +Value) is det",
		Doc:     "Keeps Value under the atom Name until backtracking undoes that.",
		Example: "b_setval(depth, 1), (b_setval(depth, 2), fail ; b_getval(depth, X))",
		Output:  "X = 1",
		Func:    bindGlobal,
	},
	{
		Modes:   "nb_getval(+Name, -Value) is semidet",
		Traits:  machine.Repeatable,
		Doc:     "Value is what the global variable holds.",
		Example: "nb_setval(best, e4), nb_getval(best, X)",
		Output:  "X = e4",
		Func:    getGlobal,
	},
	{
		Modes:   "b_getval(+Name, -Value) is semidet",
		Traits:  machine.Repeatable,
		Doc:     "The same as nb_getval/2.",
		Example: "b_setval(best, e4), b_getval(best, X)",
		Output:  "X = e4",
		Func:    getGlobal,
	},
	{
		Modes:   "nb_current(?Name, ?Value) is nondet",
		Traits:  machine.NoEffects,
		Doc:     "Name is a global variable that holds Value.",
		Example: "nb_setval(best, e4), nb_current(Name, e4)",
		Output:  "Name = best",
		Func:    currentGlobal,
	},
	{
		Modes:   "nb_delete(+Name) is det",
		Doc:     "Removes the global variable.",
		Example: "nb_setval(best, e4), nb_delete(best), findall(_X, nb_current(best, _X), L)",
		Output:  "L = []",
		Func:    deleteGlobal,
	},
	{
		Modes:   "flag(+Key, -Old, +New) is semidet",
		Doc:     "Reads the counter Key, which starts at 0, and sets it to an atom or the value of an expression.",
		Example: "flag(nodes, _N, _N + 1), flag(nodes, X, X)",
		Output:  "X = 1",
		Func:    updateCounter,
	},
	{
		Modes:   "get_flag(+Key, -Value) is semidet",
		Doc:     "Reads a counter of flag/3.",
		Example: "get_flag(nodes, X)",
		Output:  "X = 0",
		Func:    getCounter,
	},
	{
		Modes:   "set_flag(+Key, +Value) is det",
		Doc:     "Sets a counter of flag/3.",
		Example: "set_flag(nodes, 5), get_flag(nodes, X)",
		Output:  "X = 5",
		Func:    setCounter,
	},
	{
		Modes:   "current_flag(?Key) is nondet",
		Doc:     "Key is a counter that has been set.",
		Example: "set_flag(nodes, 5), current_flag(Key)",
		Output:  "Key = nodes",
		Func:    currentCounter,
	},
}

// global is one value of a global variable. nb_setval/2 makes a new one, which
// puts it out of reach of the undoing of earlier calls of b_setval/2.
type global struct {
	value term.Term   // nil once the first b_setval/2 is undone
	vars  []*term.Var // those of the copy that nb_setval/2 made
}

type globalTable map[term.Atom]*global

func globalsOf(m *machine.Machine) globalTable {
	table := machine.State[globalTable](m)
	if *table == nil {
		*table = globalTable{}
	}
	return *table
}

func setGlobal(m *machine.Machine, args []term.Term) bool {
	g := &global{value: m.Copy(args[1])}
	if !term.IsAtomic(g.value) {
		g.vars = term.Variables(g.value)
	}
	globalsOf(m)[term.MustAtom(args[0])] = g
	return true
}

func linkGlobal(m *machine.Machine, args []term.Term) bool {
	globalsOf(m)[term.MustAtom(args[0])] = &global{value: args[1]}
	return true
}

func bindGlobal(m *machine.Machine, args []term.Term) bool {
	table, name := globalsOf(m), term.MustAtom(args[0])
	g := table[name]
	if g == nil {
		g = new(global)
		table[name] = g
	}
	old := *g
	*g = global{value: args[1]}
	m.OnUndo(func() { *g = old })
	return true
}

// read returns the value. Its variables outlive choice points that are older than
// they are, so the trail would miss their bindings: they are released by hand.
func (g *global) read(m *machine.Machine) term.Term {
	for _, v := range g.vars {
		if term.Deref(v) == term.Term(v) {
			attributes := v.Attributes()
			m.OnUndo(func() {
				m.BindQuietly(v, nil)
				m.SetAttributes(v, attributes)
			})
		}
	}
	return g.value
}

func getGlobal(m *machine.Machine, args []term.Term) bool {
	g := globalsOf(m)[term.MustAtom(args[0])]
	if g == nil || g.value == nil {
		panic(term.ExistenceError("variable", args[0]))
	}
	return m.Unify(args[1], g.read(m))
}

func currentGlobal(m *machine.Machine, args []term.Term) bool {
	table := globalsOf(m)
	var names []term.Atom
	if name, ok := args[0].(term.Atom); ok {
		names = []term.Atom{name}
	} else {
		names = slices.Sorted(maps.Keys(table))
	}
	return machine.OneOf(m, names, func(name term.Atom) bool {
		g := table[name]
		isSet := g != nil && g.value != nil
		return isSet && m.Unify(args[0], name) && m.Unify(args[1], g.read(m))
	})
}

func deleteGlobal(m *machine.Machine, args []term.Term) bool {
	delete(globalsOf(m), term.MustAtom(args[0]))
	return true
}

// storeKey names a counter or a chain of records. Of a compound, only the name and the arity count.
type storeKey struct {
	name  term.Term // an atom or a small integer
	arity int
}

func mustStoreKey(t term.Term) storeKey {
	name, arguments := nameAndArguments(t)
	if !holds[term.Atom](name) && !holds[term.Int](name) {
		panic(term.TypeError("key", t))
	}
	return storeKey{name, len(arguments)}
}

func (k storeKey) asTerm(m *machine.Machine) term.Term {
	if k.arity == 0 {
		return k.name
	}
	return freshCompound(m, k.name.(term.Atom), k.arity)
}

type counterTable struct {
	values map[storeKey]term.Term
	keys   []storeKey // in order of first use
}

func getCounter(m *machine.Machine, args []term.Term) bool {
	value, ok := machine.State[counterTable](m).values[mustStoreKey(args[0])]
	if !ok {
		value = term.Int(0)
	}
	return m.Unify(args[1], value)
}

func setCounter(m *machine.Machine, args []term.Term) bool {
	table, key, value := machine.State[counterTable](m), mustStoreKey(args[0]), term.Deref(args[len(args)-1])
	if !isTrueAtom(value) {
		value = m.Arith.Eval(value)
	}
	if table.values == nil {
		table.values = map[storeKey]term.Term{}
	}
	if _, known := table.values[key]; !known {
		table.keys = append(table.keys, key)
	}
	table.values[key] = value
	return true
}

func updateCounter(m *machine.Machine, args []term.Term) bool {
	return getCounter(m, args) && setCounter(m, args)
}

func currentCounter(m *machine.Machine, args []term.Term) bool {
	return machine.OneOf(m, machine.State[counterTable](m).keys, func(key storeKey) bool {
		return m.Unify(args[0], key.asTerm(m))
	})
}
