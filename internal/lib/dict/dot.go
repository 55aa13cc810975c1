package dict

// What Dict.Function does when it runs.

import (
	"slices"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

var atomGet, atomPut = term.NewAtom("get"), term.NewAtom("put")

func dot(m *machine.Machine, args []term.Term) *machine.Step {
	d, function, result := leftOfDot(m, args[0]), args[1], args[2]
	if term.IsKey(function) {
		value := d.Get(function)
		if value == nil {
			panic(d.MissingKey(function))
		}
		return m.Proceed(m.Unify(result, value))
	}
	if term.IsVar(function) {
		return m.Proceed(lookUp(m, d, function, result))
	}
	name, parts := term.MustCallable(function)
	switch {
	case name == atomGet && len(parts) == 1:
		return m.Proceed(get(m, d, parts[0], nil, result))
	case name == atomGet && len(parts) == 2:
		return m.Proceed(get(m, d, parts[0], parts[1], result))
	case name == atomPut && len(parts) == 1:
		return m.Proceed(m.Unify(result, merge(m, d, mustData(m, parts[0]))))
	case name == atomPut && len(parts) == 2:
		return m.Proceed(m.Unify(result, putAt(m, d, stepsOf(m, parts[0]), parts[1])))
	}
	if term.IsVar(d.Tag()) {
		panic(term.InstantiationError().
			Because("this dict has no tag to name the module of the function " + term.Quote(name)))
	}
	goal := term.New(name, append(slices.Clip(parts), d.Struct, result)...)
	return m.CallTerm(term.Pair(term.Colon, term.MustAtom(d.Tag()), goal))
}

func leftOfDot(m *machine.Machine, t term.Term) term.Dict {
	if startsList(t) {
		return mustData(m, t)
	}
	return mustDict(t)
}

// stepsOf takes apart a path such as board/a1/piece.
func stepsOf(m *machine.Machine, path term.Term) (steps []term.Term) {
	for {
		parts, ok := term.Match(path, term.Slash, 2)
		if !ok {
			break
		}
		m.Poll()
		if len(steps) > term.MaxDepth {
			panic(term.TooDeep())
		}
		steps, path = append(steps, term.Deref(parts[1])), parts[0]
	}
	steps = append(steps, term.Deref(path))
	slices.Reverse(steps)
	return steps
}

// find is a value that a path leads to. keys lists what the unbound steps stand for, last first.
type find struct{ keys, value term.Term }

// get gives each value at the end of path. If there is none it gives fallback, or fails if that is nil.
func get(m *machine.Machine, d term.Dict, path, fallback, result term.Term) bool {
	finds := []find{{term.Nil, d.Struct}}
	var unbound term.Term = term.Nil
	for _, step := range stepsOf(m, path) {
		finds = follow(m, finds, step)
		if term.IsVar(step) {
			unbound = term.Cons(step, unbound)
		}
	}
	if len(finds) == 0 {
		return fallback != nil && m.Unify(result, fallback)
	}
	return machine.OneOf(m, finds, func(f find) bool { return m.Unify(unbound, f.keys) && m.Unify(result, f.value) })
}

// follow takes one step from each find. An unbound step leads to every key.
func follow(m *machine.Machine, finds []find, step term.Term) (next []find) {
	const findBytes = 128
	for _, f := range finds {
		m.Poll()
		d := mustDict(f.value)
		if term.IsVar(step) {
			m.Reserve(findBytes * d.Len())
			for _, entry := range d.Entries() {
				next = append(next, find{term.Cons(entry.Key, f.keys), entry.Value})
			}
		} else if value := d.Get(mustKey(step)); value != nil {
			next = append(next, find{f.keys, value})
		}
	}
	return next
}

// putAt returns d with value at the end of the steps. Where no dict lies on the way, it makes one.
func putAt(m *machine.Machine, d term.Dict, steps []term.Term, value term.Term) term.Term {
	dicts := append(make([]term.Dict, 0, 4), d) // on the stack
	for i, step := range steps[:len(steps)-1] {
		inner, ok := term.AsDict(dicts[i].Get(mustKey(step)))
		if !ok {
			inner = term.NewDict(m.NewVar(), nil)
		}
		dicts = append(dicts, inner)
	}
	for i, step := range slices.Backward(steps) {
		value = put(m, dicts[i], mustKey(step), value)
	}
	return value
}
