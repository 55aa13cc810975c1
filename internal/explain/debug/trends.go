package debug

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/message"
)

// This file says why calls nest deeper and deeper without repeating. It gives no hint unless it can tell what every argument
// is doing, since a long list or a large count goes deep too.

// nesting returns the recursion that has led to the latest call, or nil if the user's predicates are not to blame.
func (e *explainer) nesting() *cycle {
	const sampled = 200
	counts := map[*machine.Proc]int{}
	var busiest *machine.Proc
	for _, caller := range e.path[max(0, len(e.path)-sampled):] {
		if counts[caller.proc]++; caller.recurs() && counts[caller.proc] > counts[busiest] {
			busiest = caller.proc
		}
	}
	// Of predicates that call each other in turn, the one with a base case says where the recursion is heading.
	for _, caller := range e.path[max(0, len(e.path)-sampled):] {
		if busiest != nil && caller.recurs() && counts[caller.proc] >= counts[busiest]-1 && !e.hasStop(busiest) &&
			e.hasStop(caller.proc) {
			busiest = caller.proc
		}
	}
	levels := slices.DeleteFunc(slices.Clone(e.path), func(caller *box) bool { return caller.proc != busiest })
	if len(levels) < early {
		return nil
	}
	// A cycle in the data shows as a repeat of the arguments that do not grow.
	steady := func(b *box) term.Term {
		var kept []term.Term
		for i, arg := range b.called.args() {
			if t := trendOf(levels, i); t == wanders || t == stays {
				kept = append(kept, arg)
			}
		}
		return term.List(kept...)
	}
	var seen []term.Term
	for i, level := range levels[:early] {
		seen = append(seen, steady(level))
		if first := slices.IndexFunc(seen, func(t term.Term) bool { return sameShape(t, seen[i]) }); first < i {
			c, next := e.newCycle(levels[first], level), e.newCycle(level, levels[min(2*i-first, len(levels)-1)])
			if c.isInData() && c.looksUp() == next.looksUp() && !e.dwindles(levels) {
				c.levels, c.rounds = levels, 1
				return c
			}
		}
	}
	c := e.newCycle(levels[len(levels)-2], levels[len(levels)-1])
	c.levels = levels
	return c
}

// early is how many of the first calls are studied. Those are the ones with whole snapshots.
const early = 24

// trend is what an argument does from each call to the next.
type trend int

const (
	unclear trend = iota // it is too large to tell, and may be getting smaller
	stays
	wanders
	rises
	falls
	grows
)

func sizeOf(t term.Term) (size int, whole bool) {
	whole = term.Walk(t, func(part term.Term) bool {
		_, isElided := part.(elided)
		size++
		return !isElided
	})
	return size, whole
}

func trendOf(levels []*box, i int) trend {
	arg := func(level int) term.Term { return levels[level].called.args()[i] }
	last := len(levels) - 1
	_, isVar := arg(last).(term.Slot)
	live := func(level int) term.Term { return term.Deref(levels[level].goal.(*term.Struct).Args[i]) }
	if _, whole := sizeOf(arg(last)); isVar || !whole && live(last) == live(last-early+1) {
		return stays
	}
	if term.IsNumber(arg(last)) {
		order := 0
		for level := last - early + 1; level <= last; level++ {
			step := term.Compare(arg(level), arg(max(0, level-1)))
			if !term.IsNumber(arg(level)) || step*order < 0 {
				return wanders
			}
			order = cmp.Or(step, order)
		}
		return [...]trend{falls, stays, rises}[max(-1, min(order, 1))+1]
	}
	first, startsWhole := sizeOf(arg(0))
	later, staysWhole := sizeOf(arg(early - 1))
	_, endsWhole := sizeOf(arg(last))
	switch {
	case endsWhole:
		return wanders
	case startsWhole && (!staysWhole || later > first):
		return grows
	}
	return unclear
}

// gap follows the distance between the sides of one comparison, near the end of a deep run.
type gap struct {
	last    float64
	closing bool
}

func (e *explainer) noteGap(b *box) {
	const watched = 200
	if b.depth < e.deepest-watched || b.site == nil || b.proc.Arity != 2 ||
		!message.IsComparison(b.proc.Name) && !listed(`|=|==|\=|\==|`, b.name()) {
		return
	}
	distance := math.Abs(estimate(b.called.args()[0]) - estimate(b.called.args()[1]))
	if e.gaps == nil {
		e.gaps = map[*machine.Goal]*gap{}
	}
	old := e.gaps[b.site]
	e.gaps[b.site] = &gap{distance, old != nil && (distance < old.last || distance == old.last && old.closing)}
}

// estimate works out a simple expression, and returns NaN for any other term.
func estimate(t term.Term) float64 {
	switch t := t.(type) {
	case term.Int:
		return float64(t)
	case term.Float:
		return float64(t)
	case *term.BigInt:
		f, _ := t.Value.Float64()
		return f
	case *term.Struct:
		if operator := slices.Index([]string{"+", "-", "*", "/", "//"}, t.Functor().String()); operator >= 0 && len(t.Args) == 2 {
			x, y := estimate(t.Args[0]), estimate(t.Args[1])
			return [...]float64{x + y, x - y, x * y, x / y, x / y}[operator]
		}
	}
	return math.NaN()
}

// stop is a value of one argument at which a clause ends the recursion.
type stop struct {
	clause *machine.Clause
	arg    int
	value  term.Term // a number; nil if it is that of the other argument
	other  int
}

// stops lists the numbers that the heads and the equality tests of p look for in argument i.
func (e *explainer) stops(p *machine.Proc, i int) (found []stop) {
	clauses := p.Clauses()
	for n, rule := range e.rulesOf(p) {
		s := e.sourceOf(clauses[n])
		add := func(t term.Term) {
			t = term.Deref(t)
			if term.IsNumber(t) {
				found = append(found, stop{s.clause, i, t, 0})
			}
			for j, other := range rule.Args() {
				if j != i && term.IsVar(t) && term.Deref(other) == t {
					found = append(found, stop{s.clause, i, nil, j})
				}
			}
		}
		if escapes(s.clause, []*machine.Proc{p}) {
			add(rule.Args()[i])
		}
		s.eachGoal(func(goal term.Term, _ func(term.Term) change) {
			if name, args, _ := term.Callable(goal); len(args) == 2 && listed(`|=|==|=:=|\=|\==|=\=|`, name.String()) &&
				term.IsVar(rule.Args()[i]) {
				if side := slices.Index(args, rule.Args()[i]); side >= 0 {
					add(args[1-side])
				}
			}
		})
	}
	return found
}

func (e *explainer) hasStop(p *machine.Proc) bool {
	for i := range p.Arity {
		if len(e.stops(p, i)) > 0 {
			return true
		}
	}
	return false
}

// distance is how far the argument of the call b is above the stop. It is NaN if either is no number.
func (s stop) distance(b *box) float64 {
	args, target := b.called.args(), s.value
	if target == nil {
		target = args[s.other]
	}
	return estimate(args[s.arg]) - estimate(target)
}

// dwindles reports whether the recursion may be on its way to an end.
func (e *explainer) dwindles(levels []*box) bool {
	for _, g := range e.gaps {
		if g.closing {
			return true
		}
	}
	last, before := levels[len(levels)-1], levels[len(levels)-early]
	for i := range last.proc.Arity {
		if t := trendOf(levels, i); t == unclear || (t == rises || t == falls) && slices.ContainsFunc(e.stops(last.proc, i),
			func(s stop) bool { return math.Abs(s.distance(last)) < math.Abs(s.distance(before)) }) {
			return true
		}
	}
	return false
}

func (e *explainer) reportNesting(c *cycle) {
	const shown = 5
	list := e.say("The calls start:")
	for _, b := range c.levels[:shown] {
		list.call(e.callText(b, c), b.site)
	}
	if list.add(RemarkNode, "..."); e.dwindles(c.levels) || c.rounds == 0 && e.searches(c) {
		e.onlyLong = true
		e.say("They may be on their way to an end, and only long.")
		return
	}
	if e.acted > 0 && c.hasBaseCase() {
		return
	}
	p := c.first.proc
	if e.reportSlice(c); c.rounds > 0 && !e.countsPastStop(c) {
		e.reportData(c)
		e.hintNoBase(c)
		return
	}
	if e.acted > 0 || e.hintNoBase(c) {
		return
	}
	for _, wanted := range [][]trend{{rises, falls}, {grows}} {
		for i := range p.Arity {
			if t := trendOf(c.levels, i); slices.Contains(wanted, t) && e.hintTrend(c, i, t) {
				return
			}
		}
	}
	for i := range p.Arity {
		if t := trendOf(c.levels, i); t == grows || t == rises || t == falls {
			e.hint("growing_argument", c.clause(),
				"argument %d of %s %s at each call (%s), and gets no closer to a base case: the "+
					"recursive call at %s must be for a smaller problem",
				i+1, e.predicate(p, c), map[trend]string{grows: "grows", rises: "rises", falls: "falls"}[t], e.series(c, i),
				placeOf(c.clause()))
			return
		}
	}
}

// countsPastStop reports whether an argument has gone past a number that was to end the recursion.
func (e *explainer) countsPastStop(c *cycle) bool {
	for i := range c.first.proc.Arity {
		passed := func(s stop) bool { return s.distance(c.levels[0])*s.distance(c.levels[len(c.levels)-1]) <= 0 }
		if t := trendOf(c.levels, i); (t == rises || t == falls) && slices.ContainsFunc(e.stops(c.first.proc, i), passed) {
			return true
		}
	}
	return false
}

// series shows the first values of an argument.
func (e *explainer) series(c *cycle, i int) string {
	var values []string
	for _, b := range c.levels[:3] {
		values = append(values, b.called.argText(e.m, i))
	}
	return strings.Join(values, ", then ") + ", ..."
}

// hintTrend relates an argument that changes to the base case that it misses.
func (e *explainer) hintTrend(c *cycle, i int, t trend) bool {
	p := c.first.proc
	if t == grows {
		sum := slices.IndexFunc(c.levels[:early], func(b *box) bool { return message.IsExpression(b.called.args()[i]) })
		return sum >= 0 && len(e.stops(p, i)) > 0 && e.hintSum(c, i, sum) || e.hintGrowingSum(c, i)
	}
	last, before := c.levels[len(c.levels)-1], c.levels[len(c.levels)-early]
	stops := e.stops(p, i)
	slices.SortStableFunc(stops, func(a, b stop) int { // the one that is met first makes the tightest guard
		return cmp.Compare(math.Abs(b.distance(last)), math.Abs(a.distance(last)))
	})
	for _, s := range stops {
		start, end := s.distance(c.levels[0]), s.distance(last)
		if math.IsNaN(end) || math.Abs(end) <= math.Abs(s.distance(before)) && !math.IsInf(end, 0) {
			continue
		}
		// Counts go down to a constant, and up to a limit that is an argument. One that starts beyond its stop needs a guard too.
		if usual := (t == falls) == (s.value != nil); start*end <= 0 || usual {
			return e.hintGuard(c, &s)
		}
		return e.hint("growing_argument", c.clause(),
			"argument %d of %s moves away from the base case at %s (%s): does the step at %s go the wrong way?",
			i+1, indicator(e.m, p), placeOf(s.clause), e.series(c, i), placeOf(c.clause()))
	}
	return false
}

// hintGrowingSum finds the = that makes a part of a growing argument a longer sum at each call.
func (e *explainer) hintGrowingSum(c *cycle, i int) bool {
	if term.Walk(c.levels[2].called.args()[i], func(part term.Term) bool { return !isTotal(part) }) {
		return false
	}
	for _, t := range e.tests {
		s, written := e.origin(t.box)
		if sides, ok := term.Match(written, term.Equals, 2); ok && term.IsVar(sides[0]) && isTotal(t.called.args()[1]) &&
			!term.IsVar(sides[1]) {
			return e.hintEquals(s, written, 1)
		}
	}
	return false
}

// hintSum blames the = that has made a sum, or else the argument that is one.
func (e *explainer) hintSum(c *cycle, i, level int) (found bool) {
	s, written := e.origin(c.last().box)
	s.eachGoal(func(goal term.Term, _ func(term.Term) change) {
		if sides, ok := term.Match(goal, term.Equals, 2); ok && !found && written != nil && message.IsExpression(sides[1]) &&
			message.Occurrences(sides[0], written) > 0 {
			found = e.hintEquals(s, goal, 1)
		}
	})
	return found || e.hintUnevaluated(c.levels[level].called.argText(e.m, i), s.clause)
}

// passedStop returns the stop at which a repeated call has come to rest, as 0 does when it is halved, or nil.
func (e *explainer) passedStop(c *cycle) *stop {
	s, written := e.origin(c.last().box)
	for i := range c.first.proc.Arity {
		for _, found := range e.stops(c.first.proc, i) {
			if call, ok := written.(*term.Struct); ok && len(c.links) == 1 && found.value != nil &&
				found.distance(c.first) == 0 &&
				term.IsVar(s.Args()[i]) && term.Compare(call.Args[i], s.Args()[i]) != 0 {
				return &found
			}
		}
	}
	return nil
}

func (e *explainer) passesBase(c *cycle) bool { return e.passedStop(c) != nil }

// hintGuard advises the test that keeps the recursive clause from going past a stop.
func (e *explainer) hintGuard(c *cycle, passed *stop) bool {
	s := e.sourceOf(c.links[0].record.via)
	comparison, limit := ">", passed.value
	if c.levels != nil && passed.distance(c.levels[len(c.levels)-1]) > 0 {
		comparison = "<"
	}
	if limit == nil {
		limit = s.Args()[passed.other]
	}
	how := "passes"
	if c.levels != nil && !slices.ContainsFunc(c.levels, func(b *box) bool { return passed.distance(b) == 0 }) {
		if how = "steps over"; passed.distance(c.levels[0])*passed.distance(c.levels[len(c.levels)-1]) > 0 {
			how = "starts beyond"
		}
	}
	place := "at the start of the clause " + s.where()
	if passed.clause == s.clause { // the base case is a branch of it
		place = "before the recursive call " + s.where()
	}
	return e.hint("missing_guard", s.clause,
		"%s %s its base case at %s, and the recursive clause still applies: add the guard %s %s %s %s",
		indicator(e.m, c.first.proc), how, placeOf(passed.clause),
		e.show(s, s.Args()[passed.arg]), comparison, e.show(s, limit), place)
}
