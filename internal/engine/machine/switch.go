package machine

import (
	"math/bits"
	"slices"

	"chessprolog/internal/engine/term"
)

// A predicate that has stopped changing picks its clauses by a tree of switches. Each switch looks at one position
// of the call, and its case for the key there has either the clauses or a further switch. For
//
//	next(p, a, q).   next(p, b, p).   next(q, a, p).
//
// the first switch is on argument 1. Its case p leads to a switch on argument 2, and its case q to one clause.
// The tree grows only where calls go.

// switchCase is what remains to be done once a key is known.
type switchCase struct {
	key     indexKey
	next    *keySwitch // nil if no other position tells the clauses apart
	clauses []*Clause
	// unfinished is set if the tree has reached its bounds while the clauses are still many.
	unfinished bool
}

// keySwitch is a hash table from the key at one position to a case.
type keySwitch struct {
	position
	isPlain bool         // it has its cases, and looks at a whole argument
	shift   uint8        // of a hash, to make it an index of cases
	cases   []switchCase // nil until a call needs them; an empty place is the case of every other key
	unbound switchCase

	clauses []*Clause
	plan    switchPlan // for the cases
}

// switchPlan is what a branch of the tree may still do.
type switchPlan struct {
	positions []position // those to consider, in order
	narrowed  bool       // some switch has already had a key
	triesLeft int        // how many of them
	*switchTree
}

// switchTree is what all the branches of a tree share.
type switchTree struct {
	switchesLeft int     // clauses with many variables could make the tree grow exponentially
	noRule       *Clause // ends each case, if the clauses are => rules
}

// considerSwitches counts a call that found no switches, and starts the tree once that seems likely to pay.
func (p *Proc) considerSwitches() {
	const mostClauses, mostTries = 1 << 16, 48
	size := p.all.live()
	wait := size + fewClauses
	if !p.Dynamic && (size > fewClauses || p.unifyingClauses > 1) {
		wait = size / 256 // not 0, since a file may call a predicate between its clauses
	}
	p.callsSinceChange++
	if p.callsSinceChange <= wait || size > mostClauses {
		return
	}
	plan := switchPlan{triesLeft: p.Arity + mostTries, switchTree: &switchTree{switchesLeft: 256 + 4*size}}
	for arg := range p.Arity {
		plan.positions = append(plan.positions, position{arg: uint8(arg)})
	}
	if p.matching {
		plan.noRule = p.noRuleClause()
	}
	p.switches = new(plan.newCase(anyKey, p.Clauses()))
}

// newCase makes the case of a key, with a switch on the next position that tells its clauses apart.
func (plan switchPlan) newCase(key indexKey, clauses []*Clause) switchCase {
	// Each case has its own copy of the clauses that fit every key, so there must be few of those, or few cases.
	const mostOpen = 64
	unfinished := false
	for len(clauses) > 1 && len(plan.positions) > 0 {
		if plan.triesLeft == 0 || plan.switchesLeft == 0 {
			unfinished = len(clauses) > fewClauses
			break
		}
		at := plan.positions[0]
		plan.positions = plan.positions[1:]
		plan.triesLeft--
		if at.isWorthSwitch(clauses, !plan.narrowed && at.path == nil) {
			if open := at.openCount(clauses); min(open, len(clauses)-open) > mostOpen {
				unfinished = true
				break
			}
			plan.switchesLeft--
			return switchCase{key: key, next: &keySwitch{position: at, clauses: clauses, plan: plan}}
		}
		plan = plan.withInside(at, clauses)
	}
	if plan.noRule != nil {
		clauses = append(slices.Clip(clauses), plan.noRule)
	}
	return switchCase{key: key, clauses: clauses, unfinished: unfinished}
}

// withInside adds the arguments of the compound that the clauses have at a position, if they have one.
func (plan switchPlan) withInside(at position, clauses []*Clause) switchPlan {
	if len(clauses) < 2 {
		return plan
	}
	for _, c := range clauses {
		if compound, ok := at.find(c.pattern(at.arg)).(*term.Struct); ok {
			plan.positions = slices.Clip(plan.positions)
			for i := range min(len(compound.Args), plan.triesLeft+1) {
				plan.positions = append(plan.positions, at.inside(i))
			}
			break
		}
	}
	return plan
}

// isWorthSwitch reports whether the clauses differ at p. If they differ only in that the last ones have a variable,
// a switch spares no choice point, just heads that would fail. That pays only for the first switch.
func (p *position) isWorthSwitch(clauses []*Clause, first bool) bool {
	previous := p.key(clauses[0].pattern(p.arg))
	for _, c := range clauses[1:] {
		key := p.key(c.pattern(p.arg))
		if key != previous && (key != anyKey || first) {
			return true
		}
		previous = key
	}
	return false
}

// openCount counts the clauses that have a variable at p.
func (p *position) openCount(clauses []*Clause) (count int) {
	for _, c := range clauses {
		if p.key(c.pattern(p.arg)) == anyKey {
			count++
		}
	}
	return count
}

// pattern returns what an argument of the call must unify with for c to get past its first goal.
func (c *Clause) pattern(arg uint8) Term {
	inHead := c.Args()[arg]
	if variable, value := c.firstUnification(); variable == inHead {
		return value
	}
	return inHead
}

// firstUnification returns the sides of the first goal if that is Variable = Compound,
// which is how a grammar rule reads words.
func (c *Clause) firstUnification() (variable, value Term) {
	if c.Goals == nil {
		return nil, nil
	}
	first := c.Goals[0]
	sides, ok := term.Match(first.Term, term.Equals, 2)
	if !ok || !first.Proc.Target().Traits.Has(Quick) {
		return nil, nil
	}
	_, isSlot := sides[0].(term.Slot)
	_, isCompound := sides[1].(*term.Struct)
	if !isSlot || !isCompound {
		return nil, nil
	}
	return sides[0], sides[1]
}

// build makes the cases of s.
func (s *keySwitch) build() {
	byKey := map[indexKey][]*Clause{}
	var keys []indexKey // in a fixed order, for the same tree on each run
	var open []*Clause  // those that fit every key
	for _, c := range s.clauses {
		key := s.key(c.pattern(s.arg))
		if key == anyKey {
			open = append(open, c)
			for _, key := range keys {
				byKey[key] = append(byKey[key], c)
			}
			continue
		}
		if byKey[key] == nil {
			keys = append(keys, key)
			byKey[key] = slices.Clip(open)
		}
		byKey[key] = append(byKey[key], c)
	}

	sizeBits := bits.Len(uint(len(keys))) + 1 // less than half full
	s.shift = uint8(64 - sizeBits)
	s.isPlain = s.path == nil
	s.unbound = s.plan.newCase(anyKey, s.clauses)
	s.cases = slices.Repeat([]switchCase{s.plan.newCase(anyKey, open)}, 1<<sizeBits)
	plan := s.plan
	plan.narrowed = true
	for _, key := range keys {
		clauses := byKey[key]
		*s.caseOf(key) = plan.withInside(s.position, clauses).newCase(key, clauses)
	}
}

// caseOf returns the place of a key in the table.
func (s *keySwitch) caseOf(key indexKey) *switchCase {
	for at := int(key * scatter >> (s.shift & 63)); ; at++ {
		c := &s.cases[at&(len(s.cases)-1)]
		if c.key == key || c.key == anyKey {
			return c
		}
	}
}

// pick follows the switches from c to the case of a call. It is the hottest code of the machine,
// so it spells out the usual keys rather than call position.key.
func (c *switchCase) pick(args *Registers) *switchCase {
	for c.next != nil {
		s := c.next
		if !s.isPlain {
			return s.pickSlowly(args)
		}
		var key indexKey
		value := term.Deref(args[s.arg])
		if compound, ok := value.(*term.Struct); ok {
			key = functorKey(compound)
		} else if _, ok := value.(*term.Var); ok {
			c = &s.unbound
			continue
		} else if atom, ok := value.(term.Atom); ok {
			key = atomKey(atom)
		} else if n, ok := value.(term.Int); ok {
			key = intKey(n)
		} else {
			return s.pickSlowly(args)
		}
		c = s.caseOf(key)
	}
	return c
}

// pickSlowly is pick from any switch, and for any key.
func (s *keySwitch) pickSlowly(args *Registers) *switchCase {
	if s.cases == nil {
		s.build()
	}
	key := s.key(args[s.arg])
	if key == anyKey {
		return s.unbound.pick(args)
	}
	return s.caseOf(key).pick(args)
}
