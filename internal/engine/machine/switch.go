package machine

import (
	"math/bits"
	"slices"

	"chessprolog/internal/engine/term"
)

// switches is the index of a predicate that has stopped changing. For each argument that tells its clauses apart,
// it has the clauses for each key worked out in advance, so that a call picks them with a single probe.
type switches struct {
	all  []*Clause
	args []argSwitch // in the order in which a call tries them
	// recent remembers what pick has found for some keys of the argument first. That spares the usual call its loop.
	recent [16]switchCase
	first  uint8
}

// recall returns the clauses for the arguments in r if they are remembered, and otherwise nil.
func (s *switches) recall(r *Registers) []*Clause {
	var k indexKey
	value := term.Deref(r[s.first])
	if compound, ok := value.(*term.Struct); ok {
		k = functorKey(compound)
	} else if atom, ok := value.(term.Atom); ok {
		k = atomKey(atom)
	} else if n, ok := value.(term.Int); ok {
		k = intKey(n)
	}
	if c := &s.recent[k*scatter>>60]; c.key == k {
		return c.clauses
	}
	return nil
}

// argSwitch is a hash table from the key of an argument to the clauses that may match it.
type argSwitch struct {
	arg uint8
	// inner keys a compound by its first argument, as grammar rules need for the next word of their list.
	inner bool
	shift uint8
	cases []switchCase // nil until a call needs them
}

type switchCase struct {
	key     indexKey // 0 in an empty place, which has the clauses that fit every key
	clauses []*Clause
}

// settle counts a call that found no switches, and builds them once they seem likely to pay.
func (p *Proc) settle() {
	const most = 1 << 16
	size, patience := p.all.size, p.all.size+hashAbove
	deep := !p.Dynamic && (size > hashAbove || size > 1 && p.readers > 1)
	if deep {
		patience = size / 256 // a file may call a predicate between its clauses
	}
	if p.calm++; p.calm <= patience || size > most {
		return
	}
	s := &switches{all: p.Clauses()}
	for _, arg := range p.keyedArgs {
		s.args = append(s.args, argSwitch{arg: uint8(arg)})
	}
	for arg := range p.Arity {
		inner := argSwitch{arg: uint8(arg), inner: true}
		if deep && slices.ContainsFunc(s.all, func(c *Clause) bool { return inner.keyOf(c) != 0 }) {
			s.args = append(s.args, inner)
		}
	}
	if p.switches = s; s.args != nil {
		s.first = s.args[0].arg
	}
}

func innerKey(t Term) indexKey {
	if s, ok := t.(*term.Struct); ok && len(s.Args) > 0 {
		if k := shallowKey(term.Deref(s.Args[0])); k != 0 {
			return mix(shallowKey(t), k) | 1
		}
		return 0
	}
	return shallowKey(t)
}

func (a *argSwitch) keyOf(c *Clause) indexKey {
	if !a.inner {
		return c.keys[a.arg]
	}
	if arg, pattern := c.firstUnification(); arg == c.Args()[a.arg] {
		return innerKey(pattern)
	}
	return innerKey(c.Args()[a.arg])
}

// firstUnification returns the sides of the first goal if that is Variable = Compound, which is how a grammar rule reads words.
func (c *Clause) firstUnification() (variable, pattern Term) {
	if c.Goals != nil {
		if sides, ok := term.Match(c.Goals[0].Term, term.Equals, 2); ok && c.Goals[0].Proc.Target().Traits.Has(Quick) {
			if _, isSlot := sides[0].(term.Slot); isSlot && !term.IsAtomic(sides[1]) {
				return sides[0], sides[1]
			}
		}
	}
	return nil, nil
}

func (a *argSwitch) build(all []*Clause) {
	byKey := map[indexKey][]*Clause{}
	var open []*Clause
	for _, c := range all {
		k := a.keyOf(c)
		if k == 0 {
			open = append(open, c)
			for k := range byKey {
				byKey[k] = append(byKey[k], c)
			}
			continue
		}
		if byKey[k] == nil {
			byKey[k] = slices.Clip(open)
		}
		byKey[k] = append(byKey[k], c)
	}
	size := bits.Len(uint(len(byKey))) + 1
	a.shift, a.cases = uint8(64-size), slices.Repeat([]switchCase{{clauses: open}}, 1<<size)
	for k, clauses := range byKey {
		*a.find(k) = switchCase{k, clauses}
	}
}

func (a *argSwitch) find(k indexKey) *switchCase {
	for at := int(k * scatter >> (a.shift & 63)); ; at++ {
		if c := &a.cases[at&(len(a.cases)-1)]; c.key == k || c.key == 0 {
			return c
		}
	}
}

// pick returns the clauses for the arguments in r, and reports whether some switch has left few enough.
func (s *switches) pick(r *Registers) (clauses []*Clause, few bool) {
	for i := range s.args {
		a := &s.args[i]
		var k indexKey
		switch value := term.Deref(r[a.arg]).(type) {
		case *term.Var:
			continue
		case *term.Struct:
			if k = functorKey(value); a.inner {
				if k = innerKey(value); k == 0 {
					continue
				}
			}
		default:
			k = shallowKey(value)
		}
		if a.cases == nil {
			a.build(s.all)
		}
		switch clauses = a.find(k).clauses; {
		case len(clauses) > hashAbove:
		case i > 0 && len(clauses) > 1:
			return s.trim(clauses, r, i), true
		case i == 0 && !a.inner:
			s.recent[k*scatter>>60] = switchCase{k, clauses}
			fallthrough
		default:
			return clauses, true
		}
	}
	return s.all, len(s.all) <= hashAbove
}

// trim drops the last clauses if the first n switches rule them out, so that they leave no choice point.
func (s *switches) trim(clauses []*Clause, r *Registers, n int) []*Clause {
	for i := range s.args[:n] {
		a := &s.args[i]
		if k := shallowKey(term.Deref(r[a.arg])); k != 0 && !a.inner {
			for len(clauses) > 0 && !clauses[len(clauses)-1].fits(a.arg, k) {
				clauses = clauses[:len(clauses)-1]
			}
			break
		}
	}
	return clauses
}

func (c *Clause) fits(arg uint8, k indexKey) bool { return c.keys[arg] == 0 || c.keys[arg] == k }
