package run

import (
	"cmp"
	"slices"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/explain/ports"
)

// This file describes calls that nest deeper and deeper without repeating.

// Studied is how many of the first, or of the last, levels are studied. A cycle with Levels has at least so many.
const Studied = 24

// nesting returns the recursion that has led to the latest call, or nil if the user's predicates are not to blame.
func (r *recorder) nesting() *Cycle {
	path := r.path()
	p := r.recursing(path)
	levels := slices.DeleteFunc(path, func(c *Call) bool { return c.Proc != p })
	if len(levels) < Studied {
		return nil
	}
	c := r.revisit(levels)
	if c == nil {
		c = r.newCycle(levels[len(levels)-2], levels[len(levels)-1])
	}
	c.Levels = levels
	return c
}

// recursing returns the predicate with the most calls near the end of the path, or nil.
func (r *Run) recursing(path []*Call) (busiest *machine.Proc) {
	const sampled = 200
	recent := path[max(0, len(path)-sampled):]
	counts := map[*machine.Proc]int{}
	for _, c := range recent {
		counts[c.Proc]++
		if c.MayLoop() && counts[c.Proc] > counts[busiest] {
			busiest = c.Proc
		}
	}
	if busiest == nil || r.hasStop(busiest) {
		return busiest
	}
	// Of predicates that call each other in turn, the one with a base case says where the recursion is heading.
	for _, c := range recent {
		takesTurns := c.MayLoop() && counts[c.Proc] >= counts[busiest]-1
		if takesTurns && r.hasStop(c.Proc) {
			return c.Proc
		}
	}
	return busiest
}

// revisit finds a cycle in the data, which shows as a repeat of the arguments that neither grow nor count.
func (r *recorder) revisit(levels []*Call) *Cycle {
	var steady []int
	for i := range levels[0].Proc.Arity {
		if t := TrendOf(levels, i); t == Wanders || t == Stays {
			steady = append(steady, i)
		}
	}
	for i, level := range levels[:Studied] {
		first := slices.IndexFunc(levels[:i], func(earlier *Call) bool { return agree(earlier, level, steady) })
		if first < 0 {
			continue
		}
		round := r.newCycle(levels[first], level)
		nextRound := r.newCycle(level, levels[min(2*i-first, len(levels)-1)])
		sameLookups := slices.EqualFunc(round.Lookups(), nextRound.Lookups(), func(a, b Line) bool {
			return a.Text == b.Text && a.By == b.By
		})
		if round.FollowsData() && sameLookups && !r.nearsEnd(levels) {
			round.revisits = true
			return round
		}
	}
	return nil
}

// agree reports whether two calls had the same values as these arguments.
func agree(a, b *Call, arguments []int) bool {
	return !slices.ContainsFunc(arguments, func(i int) bool {
		return !ports.SameShape(a.Called.Args()[i], b.Called.Args()[i])
	})
}

// Trend is what an argument does from each call to the next.
type Trend string

// The trends.
const (
	Unclear Trend = "unclear" // it is too large to tell, and may be getting smaller
	Stays   Trend = "stays"
	Wanders Trend = "wanders"
	Rises   Trend = "rises"
	Falls   Trend = "falls"
	Grows   Trend = "grows"
)

// Counts reports whether the argument is a number that goes one way.
func (t Trend) Counts() bool { return t == Rises || t == Falls }

// TrendOf returns that of argument i.
func TrendOf(levels []*Call, i int) Trend {
	recent := levels[len(levels)-Studied:]
	last := recent[Studied-1]
	value := last.Called.Args()[i]
	_, endsWhole := sizeOf(value)
	handedDown := term.Deref(last.Args()[i]) == term.Deref(recent[0].Args()[i])
	switch {
	case ports.IsSlot(value), !endsWhole && handedDown:
		return Stays
	case term.IsNumber(value):
		return numberTrend(recent, i)
	case endsWhole:
		return Wanders
	}
	firstSize, startsWhole := sizeOf(levels[0].Called.Args()[i])
	laterSize, staysWhole := sizeOf(levels[Studied-1].Called.Args()[i])
	if startsWhole && (!staysWhole || laterSize > firstSize) {
		return Grows
	}
	return Unclear
}

func numberTrend(levels []*Call, i int) Trend {
	direction := 0
	for n := 1; n < len(levels); n++ {
		value := levels[n].Called.Args()[i]
		step := term.Compare(value, levels[n-1].Called.Args()[i])
		if !term.IsNumber(value) || step*direction < 0 {
			return Wanders
		}
		direction = cmp.Or(step, direction)
	}
	switch {
	case direction < 0:
		return Falls
	case direction > 0:
		return Rises
	}
	return Stays
}

// sizeOf counts the parts of an argument of a snapshot, and reports whether none is elided.
func sizeOf(t term.Term) (size int, whole bool) {
	whole = term.Walk(t, func(part term.Term) bool {
		_, isElided := part.(ports.Elided)
		size++
		return !isElided
	})
	return size, whole
}
