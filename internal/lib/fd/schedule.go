package fd

import "slices"

// Serialized says that of any two tasks, one ends before the other starts.
type Serialized struct {
	Starts    []*Var
	Durations []Int
}

// Serialized posts the constraint of that name.
func (s *Solver) Serialized(starts []*Var, durations []Int) {
	s.postCostly(&Serialized{starts, durations}, onBounds)
}

// Vars implements Propagator.
func (p *Serialized) Vars() []*Var { return p.Starts }

func (p *Serialized) propagate(s *Solver) bool {
	for i, x := range p.Starts {
		s.step()
		for j, y := range p.Starts {
			// If x cannot come first, y does.
			if i != j && y.Max().less(x.Min().Add(p.Durations[i])) && !s.precede(y, p.Durations[j], x) {
				return false
			}
		}
	}
	return true
}

// Task uses Use of a resource from Start until just before End. Its domains are finite, and Use is not negative.
type Task struct{ Start, Duration, End, Use *Var }

// Cumulative says that at no time do Tasks use more than Limit.
type Cumulative struct {
	Tasks []Task
	Limit Int

	sure    []Span // for each task, the times at which it is sure to run
	changes []load
}

// load is a change in the use of the resource, or the use from then until the next one.
type load struct{ time, use Int }

// Cumulative posts the constraint of that name. It leaves Start + Duration = End to the caller.
func (s *Solver) Cumulative(tasks []Task, limit Int) {
	s.postCostly(&Cumulative{Tasks: tasks, Limit: limit}, onBounds)
}

// Vars implements Propagator.
func (p *Cumulative) Vars() (vars []*Var) {
	for _, t := range p.Tasks {
		vars = append(vars, t.Start, t.Duration, t.End, t.Use)
	}
	return vars
}

// profile returns the use that the tasks are sure to make, in order of time.
func (p *Cumulative) profile() []load {
	p.sure, p.changes = p.sure[:0], p.changes[:0]
	for _, t := range p.Tasks {
		from, until := t.Start.Max(), t.End.Min()
		p.sure = append(p.sure, Span{from, until.Sub(one)})
		if from.less(until) {
			p.changes = append(p.changes, load{from, t.Use.Min()}, load{until, t.Use.Min().Neg()})
		}
	}
	slices.SortFunc(p.changes, func(a, b load) int { return a.time.Cmp(b.time) })
	profile, use := p.changes[:0], zero
	for i, change := range p.changes {
		use = use.Add(change.use)
		if i+1 == len(p.changes) || change.time.less(p.changes[i+1].time) {
			profile = append(profile, load{change.time, use})
		}
	}
	return profile
}

// propagate keeps each task away from the times at which the others leave too little for it.
func (p *Cumulative) propagate(s *Solver) bool {
	profile := p.profile()
	if slices.ContainsFunc(profile, func(l load) bool { return p.Limit.less(l.use) }) {
		return false
	}
	for i, t := range p.Tasks {
		s.step()
		own := t.Use.Min()
		if !s.atMost(t.Use, p.Limit) {
			return false
		}
		for j := 0; j+1 < len(profile); j++ {
			times, left := Span{profile[j].time, profile[j+1].time.Sub(one)}, p.Limit.Sub(profile[j].use)
			switch {
			case !times.meet(p.sure[i]).empty():
				if !s.atMost(t.Use, left.Add(own)) {
					return false
				}
			case !left.less(own):
			case times.Lo.less(t.End.Min()) && !s.atLeast(t.Start, times.Hi.Add(one)):
				return false
			case !times.Hi.less(t.Start.Max()) && !s.atMost(t.End, times.Lo):
				return false
			}
		}
	}
	return true
}
