package term

// Each Must function returns its argument as a Go value, or raises the ISO error for its type.

// MustInt expects an integer that fits in an int.
func MustInt(t Term) int {
	switch n := Deref(t).(type) {
	case Int:
		if Int(int(n)) != n {
			panic(RepresentationError("int"))
		}
		return int(n)
	case *BigInt:
		panic(RepresentationError("int64_t"))
	default:
		panic(TypeError("integer", n))
	}
}

// MustNatural expects an integer that is not negative.
func MustNatural(t Term) int {
	n := MustInt(t)
	if n < 0 {
		panic(TypeError("not_less_than_zero", Int(n)))
	}
	return n
}

// MustAtom expects an atom.
func MustAtom(t Term) Atom {
	a, ok := Deref(t).(Atom)
	if !ok {
		panic(TypeError("atom", t))
	}
	return a
}

// MustStruct expects a compound.
func MustStruct(t Term) *Struct {
	s, ok := Deref(t).(*Struct)
	if !ok {
		panic(TypeError("compound", t))
	}
	return s
}

// MustCallable expects an atom, or a compound that is not a dict.
func MustCallable(t Term) (name Atom, args []Term) {
	name, args, ok := Callable(t)
	if !ok || name == DictName {
		panic(TypeError("callable", t))
	}
	return name, args
}

// MustList expects a proper list, and returns its dereferenced items.
func MustList(t Term) []Term {
	items, tail := Prefix(t)
	switch {
	case IsVar(tail):
		panic(InstantiationError())
	case !Is(tail, Nil):
		panic(TypeError("list", t))
	}
	return items
}
