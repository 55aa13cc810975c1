package machine

import (
	"math"
	"math/big"

	"chessprolog/internal/engine/term"
)

// indexKey sums up a term. Terms whose keys differ do not unify, unless one key is anyKey.
// The lowest bits tell the kinds of term apart.
type indexKey uint64

const (
	anyKey    indexKey = 0 // of a variable
	absentKey indexKey = 8 // of a position that a term does not have
)

// scatter is an odd number whose multiples are well spread.
const scatter = 0x9E3779B97F4A7C15

// maxKeyParts bounds how much of a term an index looks at.
const maxKeyParts = 1024

// shallowKey looks at the principal functor of a dereferenced term.
func shallowKey(t Term) indexKey {
	switch t := t.(type) {
	case *term.Struct:
		return functorKey(t)
	case term.Atom:
		return atomKey(t)
	case term.Int:
		return intKey(t)
	case *term.Var, term.Slot:
		return anyKey
	}
	return hashedKey(t)
}

func atomKey(a term.Atom) indexKey { return indexKey(a)<<2 | 2 }

func intKey(n term.Int) indexKey { return indexKey(n)<<2 | 3 }

func functorKey(s *term.Struct) indexKey {
	return indexKey(s.Functor())<<32 | indexKey(len(s.Args))<<2 | 1
}

// hashedKey is for the atomic terms that do not fit in a key.
func hashedKey(t Term) indexKey {
	var hash indexKey
	switch t := t.(type) {
	case term.Float:
		if !math.IsNaN(float64(t)) {
			hash = indexKey(math.Float64bits(float64(t)))
		}
	case term.String:
		for i := range len(t) {
			hash = mix(hash, indexKey(t[i]))
		}
	case *term.BigInt:
		hash = mixDigits(hash, t.Value)
	case *term.Rational:
		hash = mixDigits(mixDigits(hash, t.Value.Num()), t.Value.Denom())
	}
	return mix(hash, hash>>32)<<3 | 4
}

func mixDigits(hash indexKey, n *big.Int) indexKey {
	for _, word := range n.Bits() {
		hash = mix(hash, indexKey(word))
	}
	return hash
}

func mix(hash, part indexKey) indexKey { return (hash<<5 | hash>>59 ^ part) * scatter }

// wholeKey looks at all the parts of a term, so that visited([1,2,3]) is found at once.
// It is anyKey if one of them is a variable.
func wholeKey(t Term) indexKey {
	var hash indexKey
	parts, ground := 0, true
	term.Walk(t, func(part Term) bool {
		key := shallowKey(part)
		hash = mix(hash, key)
		ground = key != anyKey
		parts++
		return ground && parts < maxKeyParts
	})
	if !ground {
		return anyKey
	}
	return hash | 1
}

// position is a place in a head or in a call. In on([Id,Row,Column]), Row has arg 0 and the path 1, 0.
type position struct {
	arg   uint8
	whole bool  // its key is a wholeKey
	path  []int // which argument to take of each compound on the way in
}

// inside returns the position of argument i of the compound at p.
func (p position) inside(i int) position {
	depth := len(p.path)
	return position{arg: p.arg, path: append(p.path[:depth:depth], i)}
}

// find returns what stands at p, given the argument that p starts from.
// That is a variable if one stands on the way, and nil if the argument has no such place.
func (p *position) find(argument Term) Term {
	t := term.Deref(argument)
	for _, i := range p.path {
		s, compound := t.(*term.Struct)
		switch {
		case compound && i < len(s.Args):
			t = term.Deref(s.Args[i])
		case shallowKey(t) == anyKey:
			return t
		default:
			return nil
		}
	}
	return t
}

// key returns the key of what find returns.
func (p *position) key(argument Term) indexKey {
	t := p.find(argument)
	switch {
	case t == nil:
		return absentKey
	case p.whole:
		return wholeKey(t)
	default:
		return shallowKey(t)
	}
}

// mayUnify compares the keys of a head with those of a call, at each place where both have one. It binds nothing.
// partsLeft bounds the work: once that is used up, the rest counts as fitting.
func mayUnify(patterns, values []Term, partsLeft *int) bool {
	for i, pattern := range patterns {
		if _, isSlot := pattern.(term.Slot); isSlot {
			continue
		}
		value := term.Deref(values[i])
		if _, unbound := value.(*term.Var); unbound {
			continue
		}
		p, compound := pattern.(*term.Struct)
		if !compound {
			if shallowKey(pattern) != shallowKey(value) {
				return false
			}
			continue
		}
		parts, same := term.Match(value, p.Functor(), len(p.Args))
		*partsLeft--
		if !same || (*partsLeft > 0 && !mayUnify(p.Args, parts, partsLeft)) {
			return false
		}
	}
	return true
}
