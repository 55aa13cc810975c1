package run

import (
	"slices"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/explain/ports"
	"chessprolog/internal/message"
)

// Shape is what a search was doing when it was given up.
type Shape int

// The shapes.
const (
	Busy        Shape = iota // nothing in particular
	Repeats                  // a call leads to the very same call
	Constrained              // a call leads to one that differs only in its constraints
	Nests                    // calls go deeper and deeper, with other arguments
	Generates                // a call gives answers without end
)

// Loop describes a search that was given up.
type Loop struct {
	Shape Shape
	// Certain says that the search never ends, and MayEnd that it shows signs of being only long.
	Certain, MayEnd bool
	// TooDeep says that it was given up for its depth, and not for its length.
	TooDeep bool
	// Cycle is the recursion. It is nil for a search that is Busy, and for a Generator of the library's.
	Cycle *Cycle
	// Path has the calls that were open, outermost first.
	Path []*Call

	// Generator is the call that Generates. Refusing is the goal that fails for each of its answers,
	// and Collecting the call, as of findall/3, that waits for them all. Either may be nil.
	Generator, Refusing, Collecting *Call
}

// loopWatch is what the recorder knows of a search that may not end.
type loopWatch struct {
	ancestry ports.Ancestry
	// repeats has, for each place that repeats a call, the first time that it did so under a call that is still open.
	repeats []*Cycle
	certain *Cycle // one that can give no answer
	nesting *Cycle // the recursion that has passed the bound on depth
	stopped bool   // by one of those two
	// generator is the open call of the library's that has no end of answers, and has given most.
	generator *Call
	lastCall  int // the meter's count at the latest call that has a box
	gaps      map[*machine.Goal]gap
}

// watchCall stops the run at a call that is sure to loop, or that is too deep.
func (r *recorder) watchCall(c *Call) {
	w := &r.loops
	r.noteGap(c)
	w.lastCall = r.meter.Calls
	first := callOf(w.ancestry.Enter(c.Box))
	if first != nil && first.effects == r.meter.Effects {
		if first.Answers == 0 && !c.Called.Partial && !first.Called.Partial {
			// c will do all that first has done so far, which was to call c.
			w.certain, w.stopped = r.newCycle(first, c), true
			panic(ports.ErrBound)
		}
		r.noteRepeat(first, c)
	}
	if c.Depth > r.Depth {
		w.nesting, w.stopped = r.nesting(), true
		panic(ports.ErrBound)
	}
}

func (r *recorder) noteRepeat(first, again *Call) {
	w := &r.loops
	i := slices.IndexFunc(w.repeats, func(c *Cycle) bool {
		return c.Last().Site == again.Site && c.First.Proc == again.Proc
	})
	switch {
	case i < 0:
		w.repeats = append(w.repeats, r.newCycle(first, again))
	case w.repeats[i].First.done:
		w.repeats[i] = r.newCycle(first, again)
	default:
		w.repeats[i].goRound()
	}
}

func (r *recorder) watchExit(c *Call) {
	if c.Answers > 1 { // to pass answers up through a deep recursion is work too
		r.meter.Count(r.M)
	}
	old := r.loops.generator
	hasMost := old == nil || old.done || c.Answers > old.Answers
	if hasMost && !c.IsUsers() && isEndless(c) {
		r.loops.generator = c
	}
}

// isEndless reports whether c, a call of the library's, has no end of answers.
func isEndless(c *Call) bool {
	args := c.Called.Args()
	areOpen := func(places ...int) bool {
		return !slices.ContainsFunc(places, func(i int) bool {
			_, tail := term.Skip(args[i])
			return !ports.IsSlot(tail)
		})
	}
	type indicator struct {
		name  string
		arity int
	}
	switch (indicator{c.Name(), len(args)}) {
	case indicator{"repeat", 0}:
		return true
	case indicator{"between", 3}:
		high := message.TextOf(args[1])
		return (high == "inf" || high == "infinite") && areOpen(2)
	case indicator{"last", 2}:
		return areOpen(0)
	case indicator{"member", 2}:
		return areOpen(1)
	case indicator{"length", 2}, indicator{"reverse", 2}, indicator{"permutation", 2},
		indicator{"nth0", 3}, indicator{"nth1", 3}:
		return areOpen(0, 1)
	case indicator{"append", 3}:
		return areOpen(0, 2)
	case indicator{"select", 3}:
		return areOpen(1, 2)
	}
	return false
}

func (r *recorder) path() (calls []*Call) {
	for _, b := range r.loops.ancestry.Path {
		calls = append(calls, callOf(b))
	}
	return calls
}

// loop says what the search was doing, once it has been given up.
func (r *recorder) loop() *Loop {
	const fewestAnswers = 10 // that show a generator to be what the search is busy with
	w := &r.loops
	l := &Loop{Certain: w.certain != nil, TooDeep: w.stopped && w.certain == nil, Path: r.path()}
	busiest := w.busiest()
	switch {
	case l.Certain:
		r.describeCycle(l, w.certain)
	case busiest != nil:
		r.describeCycle(l, busiest)
	case w.nesting != nil:
		l.Shape, l.Cycle = Nests, w.nesting
		l.MayEnd = r.nearsEnd(l.Cycle.Levels) || (!l.Cycle.revisits && r.searches(l.Cycle))
	case w.generator != nil && w.generator.Answers >= fewestAnswers && !w.generator.done:
		r.describeGenerator(l, w.generator)
	default:
		stuckInLibrary := w.lastCall <= r.meter.Calls/2
		showsNoPattern := len(w.repeats) == 0 && w.generator == nil
		l.MayEnd = len(l.Path) > 0 && showsNoPattern && !stuckInLibrary
	}
	return l
}

// busiest returns the open cycle that has gone round most often, or nil.
func (w *loopWatch) busiest() (found *Cycle) {
	const fewestRounds = 3
	for _, c := range w.repeats {
		if c.First.done || c.rounds < fewestRounds {
			continue
		}
		if found == nil || c.rounds > found.rounds {
			found = c
		}
	}
	return found
}

func (r *recorder) describeCycle(l *Loop, c *Cycle) {
	l.Shape, l.Cycle = Repeats, c
	switch {
	case c.First.Called.Constrained && !c.IsImmediate(): // the domains may be shrinking
		l.Shape, l.MayEnd = Constrained, true
	case r.generates(c):
		r.describeGenerator(l, c.First)
	}
}

// generates reports whether each round of the cycle makes a new answer of an old one.
func (r *Run) generates(c *Cycle) bool {
	if c.First.Answers == 0 || c.FollowsData() || r.StopAtRest(c) != nil {
		return false
	}
	if c.Builds() {
		return true
	}
	return r.Computes(c) && c.IsImmediate() && c.stillAnswers()
}

func (r *recorder) describeGenerator(l *Loop, generator *Call) {
	l.Shape, l.Generator = Generates, generator
	for c := generator; c != nil; c = c.Caller {
		if refused := r.orRoot(c.Caller).refused; refused != nil && refused.follows(c) {
			l.Refusing, l.MayEnd = refused, r.nears(refused)
			return
		}
		// A predicate of the library's that gets answer after answer, and gives none, waits for them all.
		if caller := c.Caller; caller != nil && !caller.IsUsers() && caller.Answers == 0 {
			l.Collecting = caller
			return
		}
	}
}

// follows reports whether c was made after an answer of an earlier goal of the same body.
func (c *Call) follows(earlier *Call) bool {
	return slices.ContainsFunc(c.Before.Steps(), func(s *Step) bool { return s.Call == earlier })
}
