package hint

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"chessprolog/internal/engine/term"
	"chessprolog/internal/explain/ports"
	"chessprolog/internal/explain/why/run"
	"chessprolog/internal/message"
	"chessprolog/internal/message/mistake"
)

// This file says why an argument never comes to its base case.

// missedStop finds a count that moves away from the number at which it was to end.
func missedStop(s *study) *Hint {
	c := s.Loop.Cycle
	last, earlier := c.Levels[len(c.Levels)-1], c.Levels[len(c.Levels)-run.Studied]
	distance := func(stop run.Stop, call *run.Call) float64 { return math.Abs(stop.Distance(call)) }
	for i := range c.First.Proc.Arity {
		trend := run.TrendOf(c.Levels, i)
		if !trend.Counts() {
			continue
		}
		stops := s.Stops(c.First.Proc, i)
		// The one that is furthest behind was met first, and makes the tightest guard.
		slices.SortStableFunc(stops, func(a, b run.Stop) int {
			return cmp.Compare(distance(b, last), distance(a, last))
		})
		for _, stop := range stops {
			movesAway := distance(stop, last) > distance(stop, earlier) || math.IsInf(distance(stop, last), 0)
			if !movesAway || guardLosesAnswers(s, stop) {
				continue
			}
			// Counts go down to a constant, and up to a limit that is an argument.
			goesUsualWay := (trend == run.Falls) == (stop.Value != nil)
			if stop.IsPassed(c.Levels) || goesUsualWay {
				return guardHint(s, stop)
			}
			return newHint("growing_argument", c.Clause(),
				"argument %d of %s moves away from the base case at %s (%s): does the step at %s go the wrong way?",
				i+1, s.indicator(c.First.Proc), ports.PlaceOf(stop.Clause), series(s, i), ports.PlaceOf(c.Clause()))
		}
	}
	return nil
}

// guardAtRest finds a count that has come to its base case, and stays there.
func guardAtRest(s *study) *Hint {
	if stop := s.StopAtRest(s.Loop.Cycle); stop != nil {
		return guardHint(s, *stop)
	}
	return nil
}

// guardFor returns the test that keeps the recursive clause from going past a stop.
func guardFor(s *study, stop run.Stop) (in *run.Source, guard *term.Struct) {
	c := s.Loop.Cycle
	in = s.SourceOf(c.Links[0].Via)
	comparison, limit := ">", stop.Value
	if c.Levels != nil && stop.Distance(c.Levels[len(c.Levels)-1]) > 0 {
		comparison = "<"
	}
	if limit == nil {
		limit = in.Args()[stop.Other]
	}
	return in, term.New(term.NewAtom(comparison), in.Args()[stop.Arg], limit)
}

// guardLosesAnswers reports whether some answer has come from beyond the stop, as from a second base case.
func guardLosesAnswers(s *study, stop run.Stop) bool {
	in, guard := guardFor(s, stop)
	if s.Found == 0 || stop.Clause == in.Clause {
		return false
	}
	o := s.try(s.Query.Body, manyAnswers, withBody(in, conjoin(guard, in.Body)))
	return o.Ended && !s.keepsEarlier(o.Answers)
}

func guardHint(s *study, stop run.Stop) *Hint {
	c := s.Loop.Cycle
	in, test := guardFor(s, stop)
	place := "at the start of the clause"
	if stop.Clause == in.Clause { // the base case is a branch of it
		place = "before the recursive call"
	}
	guard := in.Show(test.Args[0]) + " " + test.Functor().String() + " " + in.Show(test.Args[1])
	return newHint("missing_guard", in.Clause,
		"%s %s its base case at %s, and the recursive clause still applies: add the guard %s %s %s",
		s.indicator(c.First.Proc), howItMisses(c.Levels, stop), ports.PlaceOf(stop.Clause), guard, place, in.Where())
}

func howItMisses(levels []*run.Call, stop run.Stop) string {
	isAtStop := func(c *run.Call) bool { return stop.Distance(c) == 0 }
	switch {
	case levels == nil || slices.ContainsFunc(levels, isAtStop):
		return "passes"
	case stop.IsPassed(levels):
		return "steps over"
	}
	return "starts beyond"
}

// growingExpression finds an argument that holds a longer expression at each call, as N-1-1-1 is.
func growingExpression(s *study) *Hint {
	c := s.Loop.Cycle
	for i := range c.First.Proc.Arity {
		if run.TrendOf(c.Levels, i) != run.Grows {
			continue
		}
		third := c.Levels[2].Called
		wantsNumber := message.IsExpression(third.Args()[i]) && len(s.Stops(c.First.Proc, i)) > 0
		if !wantsNumber && !holdsTotal(third.Args()[i]) {
			continue
		}
		for w := range s.tests() {
			if e := (expression{w.in, w.goal, 1}); e.isAssigned() && message.IsExpression(e.term()) {
				return e.hint()
			}
		}
		if wantsNumber {
			return shared(c.Clause(), mistake.Unevaluated(c.Levels[1].Called.ArgText(s.M, i)))
		}
	}
	return nil
}

// growingArgument is for an argument that changes one way, and whose base case is not known.
func growingArgument(s *study) *Hint {
	c := s.Loop.Cycle
	for i := range c.First.Proc.Arity {
		if trend := run.TrendOf(c.Levels, i); trend == run.Grows || trend.Counts() {
			return newHint("growing_argument", c.Clause(),
				"argument %d of %s %s at each call (%s), and gets no closer "+
					"to a base case; the recursive call at %s must be for a smaller problem",
				i+1, nameInCycle(s, c.First.Proc), trend, series(s, i), ports.PlaceOf(c.Clause()))
		}
	}
	return nil
}

// series shows the first values of an argument.
func series(s *study, i int) string {
	var values []string
	for _, call := range s.Loop.Cycle.Levels[:3] {
		values = append(values, call.Called.ArgText(s.M, i))
	}
	return strings.Join(values, ", then ") + ", ..."
}
