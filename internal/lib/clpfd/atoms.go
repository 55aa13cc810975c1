package clpfd

import (
	"chessprolog/internal/engine/term"
	"chessprolog/internal/lib/fd"
)

// atoms are the names that constraints are made of. They are interned on first use, not at start-up.
type atoms struct {
	module, to, union, inf, sup, in, exactly term.Atom

	comparisons map[term.Atom]comparison
	connectives map[term.Atom]fd.Connective
	binary      map[term.Atom]fd.Operator
	unary       map[term.Atom]fd.Operator
}

// comparison is Left Op Right as sign*(Left - Right) relation total.
type comparison struct {
	sign     int64
	relation fd.Relation
	total    int64
}

var (
	equal    = comparison{1, fd.Equal, 0}
	notEqual = comparison{1, fd.NotEqual, 0}
	atMost   = comparison{1, fd.AtMost, 0}
	below    = comparison{1, fd.AtMost, -1}
	atLeast  = comparison{-1, fd.AtMost, 0}
	above    = comparison{-1, fd.AtMost, -1}
)

var operatorNames = [...]string{
	fd.Times: "*", fd.Quotient: "//", fd.FloorQuotient: "div", fd.Mod: "mod", fd.Rem: "rem", fd.Power: "^",
	fd.Min: "min", fd.Max: "max", fd.BitAnd: `/\`, fd.BitOr: `\/`, fd.BitXor: "xor",
	fd.ShiftLeft: "<<", fd.ShiftRight: ">>",
	fd.Abs: "abs", fd.HighestBit: "msb", fd.LowestBit: "lsb", fd.BitCount: "popcount",
}

// impliedBy is #<==.
const impliedBy fd.Connective = 0b1101

func newAtoms() atoms {
	atom := term.NewAtom
	a := atoms{
		module: atom("clpfd"), to: atom(".."), union: atom(`\/`), inf: atom("inf"), sup: atom("sup"),
		in: atom("in"), exactly: atom("rdiv"),
		comparisons: map[term.Atom]comparison{
			atom("#="): equal, atom(`#\=`): notEqual,
			atom("#=<"): atMost, atom("#<"): below, atom("#>="): atLeast, atom("#>"): above,
		},
		connectives: map[term.Atom]fd.Connective{
			atom(`#/\`): fd.And, atom(`#\/`): fd.Or, atom(`#\`): fd.Xor,
			atom("#==>"): fd.Implies, atom("#<=="): impliedBy, atom("#<==>"): fd.Equivalent,
		},
		binary: map[term.Atom]fd.Operator{},
		unary:  map[term.Atom]fd.Operator{},
	}
	for op, name := range operatorNames {
		if fd.Operator(op) < fd.Abs {
			a.binary[atom(name)] = fd.Operator(op)
		} else {
			a.unary[atom(name)] = fd.Operator(op)
		}
	}
	return a
}

// operator returns the function that e applies, if that is not linear.
func (a *atoms) operator(e *term.Struct) (op fd.Operator, ok bool) {
	switch len(e.Args) {
	case 1:
		op, ok = a.unary[e.Functor()]
	case 2:
		op, ok = a.binary[e.Functor()]
	}
	return op, ok
}
