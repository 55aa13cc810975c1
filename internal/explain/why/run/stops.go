package run

import (
	"math"
	"slices"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/message"
)

// This file tells a search that is only long from one that has gone past its end: a long list or a large count goes
// deep too. It does so by the distance between a number and the value that would stop the search.

// Stop is a value of one argument at which a clause ends a recursion.
type Stop struct {
	Clause *machine.Clause
	Arg    int
	// Value is a number. If it is nil, the recursion ends where Arg equals the argument Other.
	Value term.Term
	Other int
}

// Distance is how far the argument of a call is above the stop. It is NaN if either is no number.
func (s Stop) Distance(c *Call) float64 {
	args, target := c.Called.Args(), s.Value
	if target == nil {
		target = args[s.Other]
	}
	return estimate(args[s.Arg]) - estimate(target)
}

// IsPassed reports whether the stop lies between the first level and the last.
func (s Stop) IsPassed(levels []*Call) bool {
	return s.Distance(levels[0])*s.Distance(levels[len(levels)-1]) <= 0
}

// Stops lists what the base cases and the tests for equality of p look for in argument i.
func (r *Run) Stops(p *machine.Proc, i int) (stops []Stop) {
	for _, s := range r.SourcesOf(p) {
		parameter := s.Args()[i]
		if IsBaseCase(s.Clause, p) {
			stops = append(stops, s.stopsAt(i, parameter)...)
		}
		for goal := range s.Goals() {
			if !term.IsVar(parameter) || !message.IsNamed(goal, "=", "==", "=:=", `\=`, `\==`, `=\=`) {
				continue
			}
			_, sides, _ := term.Callable(goal)
			if side := slices.Index(sides, parameter); side >= 0 && len(sides) == 2 {
				stops = append(stops, s.stopsAt(i, sides[1-side])...)
			}
		}
	}
	return stops
}

// stopsAt is for a clause that compares argument i with value, which may be a number or another argument.
func (s *Source) stopsAt(i int, value term.Term) (stops []Stop) {
	value = term.Deref(value)
	if term.IsNumber(value) {
		return []Stop{{Clause: s.Clause, Arg: i, Value: value}}
	}
	for j, other := range s.Args() {
		if j != i && term.IsVar(value) && term.Deref(other) == value {
			stops = append(stops, Stop{Clause: s.Clause, Arg: i, Other: j})
		}
	}
	return stops
}

func (r *Run) hasStop(p *machine.Proc) bool {
	for i := range p.Arity {
		if len(r.Stops(p, i)) > 0 {
			return true
		}
	}
	return false
}

// StopAtRest returns the stop at which a repeated call has come to rest, as 0 does when it is halved, or nil.
func (r *Run) StopAtRest(c *Cycle) *Stop {
	s, written := r.Origin(c.Last())
	if written == nil || len(c.Links) > 1 {
		return nil
	}
	_, passed, _ := term.Callable(written)
	for i, parameter := range s.Args() {
		if i >= len(passed) || !term.IsVar(parameter) || term.Compare(passed[i], parameter) == 0 {
			continue
		}
		for _, stop := range r.Stops(c.First.Proc, i) {
			if stop.Value != nil && stop.Distance(c.First) == 0 {
				return &stop
			}
		}
	}
	return nil
}

// countsPastStop reports whether an argument has gone past a number that was to end the recursion.
func (r *Run) countsPastStop(c *Cycle) bool {
	isPassed := func(s Stop) bool { return s.IsPassed(c.Levels) }
	for i := range c.First.Proc.Arity {
		if TrendOf(c.Levels, i).Counts() && slices.ContainsFunc(r.Stops(c.First.Proc, i), isPassed) {
			return true
		}
	}
	return false
}

// gap follows the distance between the sides of one comparison, near the end of a deep run.
type gap struct {
	width   float64
	closing bool
}

func (r *recorder) noteGap(c *Call) {
	const watched = 200
	if c.Depth < r.Depth-watched || c.Site == nil || !c.compares() {
		return
	}
	if r.loops.gaps == nil {
		r.loops.gaps = map[*machine.Goal]gap{}
	}
	old, known := r.loops.gaps[c.Site]
	width := c.gapWidth()
	closing := width < old.width || (width == old.width && old.closing)
	r.loops.gaps[c.Site] = gap{width, known && closing}
}

func (c *Call) compares() bool {
	if c.Proc == nil || c.Proc.Arity != 2 {
		return false
	}
	return message.IsComparison(c.Proc.Name) || c.Is("=", "==", `\=`, `\==`)
}

// gapWidth is the distance between the sides of a comparison, or NaN.
func (c *Call) gapWidth() float64 {
	sides := c.Called.Args()
	return math.Abs(estimate(sides[0]) - estimate(sides[1]))
}

// nearsEnd reports whether a recursion may be on its way to an end.
func (r *recorder) nearsEnd(levels []*Call) bool {
	for _, g := range r.loops.gaps {
		if g.closing {
			return true
		}
	}
	last, earlier := levels[len(levels)-1], levels[len(levels)-Studied]
	isCloser := func(s Stop) bool { return math.Abs(s.Distance(last)) < math.Abs(s.Distance(earlier)) }
	for i := range last.Proc.Arity {
		trend := TrendOf(levels, i)
		if trend == Unclear || (trend.Counts() && slices.ContainsFunc(r.Stops(last.Proc, i), isCloser)) {
			return true
		}
	}
	return false
}

// nears reports whether a comparison, which has refused a generator's latest answer, came closer than it did at first.
func (r *Run) nears(latest *Call) bool {
	return latest.compares() && slices.ContainsFunc(r.Tests, func(first Test) bool {
		samePlace := first.Site == latest.Site && first.Proc == latest.Proc
		return samePlace && !first.Held && latest.gapWidth() < first.gapWidth()
	})
}

// searches reports whether a recursion counts until a test holds, and nothing tells when that will be: the test is a
// predicate of the user's, or arithmetic such as a remainder. To look for the next perfect number is long, and no loop.
func (r *Run) searches(c *Cycle) bool {
	procs := c.Procs()
	if !HasBaseCase(procs...) || r.countsPastStop(c) {
		return false
	}
	counts, grows := false, false
	for i := range c.First.Proc.Arity {
		trend := TrendOf(c.Levels, i)
		counts = counts || trend.Counts()
		grows = grows || trend == Grows
	}
	return slices.ContainsFunc(r.Tests, func(t Test) bool {
		measures := counts || (grows && t.Is("length"))
		return measures && t.mayEnd(procs) && t.hidesDistance()
	})
}

// mayEnd reports whether the test decides on the end of a recursion:
// it chooses a branch, has failed in a base case, or guards the recursive call.
func (t Test) mayEnd(recursion []*machine.Proc) bool {
	if t.Via == nil || t.Site == nil {
		return false
	}
	if !slices.Contains(recursion, t.Via.Proc) || slices.Contains(recursion, t.Proc) {
		return false
	}
	failedInBase := !t.Held && IsBaseCase(t.Via, recursion...)
	isGuard := t.Proc != nil && message.IsComparison(t.Proc.Name)
	return t.Site.Tested || failedInBase || isGuard
}

// hidesDistance reports whether c tests a number in a way that gapWidth cannot follow.
func (c *Call) hidesDistance() bool {
	hasNumber := !term.Walk(c.Called.Goal, func(part term.Term) bool { return !term.IsNumber(part) })
	return hasNumber && (!c.compares() || math.IsNaN(c.gapWidth()))
}

// estimate works out a simple expression, and returns NaN for any other term.
func estimate(t term.Term) float64 {
	switch t := t.(type) {
	case term.Int:
		return float64(t)
	case term.Float:
		return float64(t)
	case *term.Rational:
		return t.Float()
	case *term.BigInt:
		f, _ := t.Value.Float64()
		return f
	case *term.Struct:
		if len(t.Args) == 2 {
			return estimateOperation(t)
		}
	}
	return math.NaN()
}

func estimateOperation(t *term.Struct) float64 {
	switch x, y := t.Args[0], t.Args[1]; t.Functor().String() {
	case "+":
		return estimate(x) + estimate(y)
	case "-":
		return estimate(x) - estimate(y)
	case "*":
		return estimate(x) * estimate(y)
	case "/", "//":
		return estimate(x) / estimate(y)
	}
	return math.NaN()
}
