package term

import (
	"cmp"
	"math"
	"strings"
	"unicode/utf8"
)

// Compare orders terms as SWI-Prolog does: variables, numbers, strings, blobs, atoms, compounds.
// It returns -1, 0 or 1.
func Compare(a, b Term) int {
	var watch cycleWatch
	return compare(a, b, &watch)
}

func compare(a, b Term, watch *cycleWatch) int {
	for run := 0; ; run++ {
		a, b = Deref(a), Deref(b)
		x, _ := a.(*Struct)
		y, _ := b.(*Struct)
		switch {
		case x == nil || y == nil:
			return compareLeaves(a, b)
		case x == y:
			return 0
		case len(x.Args) != len(y.Args):
			return cmp.Compare(len(x.Args), len(y.Args))
		case x.name != y.name:
			return compareAtoms(x.Functor(), y.Functor())
		case len(x.Args) == 0 || watch.revisits(x, y, run):
			return 0
		}
		last := len(x.Args) - 1
		watch.descend()
		for i, arg := range x.Args[:last] {
			p, isInt := arg.(Int)
			q, bothInts := y.Args[i].(Int)
			if isInt && bothInts { // as the keys of a sort or a tree often are
				if p != q {
					return cmp.Compare(p, q)
				}
			} else if order := compare(arg, y.Args[i], watch); order != 0 {
				return order
			}
		}
		watch.depth--
		a, b = x.Args[last], y.Args[last]
	}
}

func compareLeaves(a, b Term) int {
	if x, ok := a.(Int); ok {
		if y, ok := b.(Int); ok {
			return cmp.Compare(x, y)
		}
	}
	if x, ok := a.(Atom); ok {
		if y, ok := b.(Atom); ok {
			return compareAtoms(x, y)
		}
	}
	if order := cmp.Compare(rank(a), rank(b)); order != 0 {
		return order
	}
	switch x := a.(type) {
	case *Var:
		return cmp.Compare(x.Age(), b.(*Var).Age())
	case String:
		return strings.Compare(string(x), string(b.(String)))
	case Blob:
		return strings.Compare(x.String(), b.(Blob).String())
	}
	return compareNumbers(a, b)
}

// rank is the place of the kind of t in the standard order. A blob has 3.
func rank(t Term) int {
	switch t.(type) {
	case *Var:
		return 0
	case Int, *BigInt, *Rational, Float:
		return 1
	case String:
		return 2
	case Atom:
		return 4
	case *Struct:
		return 5
	}
	return 3
}

func compareAtoms(a, b Atom) int {
	switch {
	case a == b:
		return 0
	case a <= utf8.MaxRune && b <= utf8.MaxRune:
		return cmp.Compare(a, b)
	case a == Nil: // a reserved symbol, which comes before all true atoms
		return -1
	case b == Nil:
		return 1
	case a == DictName: // likewise
		return -1
	case b == DictName:
		return 1
	}
	return strings.Compare(a.String(), b.String())
}

// compareNumbers orders by value. NaN comes first, and a float before any other number that equals it.
func compareNumbers(a, b Term) int {
	x, xFloat := a.(Float)
	y, yFloat := b.(Float)
	switch {
	case xFloat && yFloat:
		if x == 0 && y == 0 {
			return cmp.Compare(math.Copysign(1, float64(x)), math.Copysign(1, float64(y)))
		}
		return cmp.Compare(x, y)
	case xFloat:
		if math.IsNaN(float64(x)) {
			return -1
		}
		return cmp.Or(compareToExact(float64(x), b), -1)
	case yFloat:
		return -compareNumbers(b, a)
	}
	return CompareExact(a, b)
}
