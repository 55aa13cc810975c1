package run

import (
	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/explain/ports"
	"chessprolog/internal/lib/clpfd"
)

// recorder listens to a search, and fills in a Run.
type recorder struct {
	*Run
	watcher *ports.Watcher
	meter   ports.Meter
	root    Call // stands for the query
	noted   map[sighting]bool
	copied  int // the size of all the snapshots

	conflicts int // how many failures have been traced to a constraint
	parse     Parse
	loops     loopWatch
}

// sighting is something to note only once.
type sighting struct {
	proc   *machine.Proc
	clause *machine.Clause
	site   *machine.Goal
	held   bool
}

func newRecorder(run *Run) *recorder {
	r := &recorder{Run: run, noted: map[sighting]bool{}}
	r.meter = ports.Meter{Most: run.Calls, Deadline: run.Deadline, Dry: run.Dry}
	r.watcher = ports.NewWatcher(run.M, r)
	r.watcher.Meter = &r.meter
	r.root.attempts = []Attempt{{}}
	return r
}

// callOf returns what is known of a box, which may be nil.
func callOf(b *ports.Box) *Call {
	if b == nil {
		return nil
	}
	return b.Record.(*Call)
}

// orRoot returns c, or what stands for the query if c is nil.
func (r *recorder) orRoot(c *Call) *Call {
	if c == nil {
		return &r.root
	}
	return c
}

// isLong reports whether the run has copied so much that it must save memory.
func (r *recorder) isLong() bool { return r.copied > 500_000 }

func (r *recorder) snap(b *ports.Box) *ports.Snapshot {
	const ample, scant = 200, 6
	room := ample
	if r.isLong() {
		room = scant
	}
	s := ports.Snap(b.Goal, room)
	s.Name(b, r.Names)
	r.copied += s.Size
	return s
}

// firstSighting notes s, and reports whether that is news.
func (r *recorder) firstSighting(s sighting) bool {
	const most = 5000
	if r.noted[s] || len(r.noted) > most {
		return false
	}
	r.noted[s] = true
	return true
}

// open starts the record of a call or of a negation.
func (r *recorder) open(b *ports.Box) *Call {
	c := &Call{Box: b, Caller: callOf(b.Parent), effects: r.meter.Effects}
	c.Before = r.orRoot(c.Caller).proof
	for caller := b.Parent; caller != nil && c.Via == nil; caller = caller.Parent {
		c.Via = caller.Clause
	}
	b.Called, b.Record = r.snap(b), c
	return c
}

// Port implements ports.Listener.
func (r *recorder) Port(p ports.Port, b *ports.Box) ports.Action {
	switch p {
	case ports.Call:
		r.called(r.open(b))
	case ports.Exit:
		c := callOf(b)
		c.Answers++
		r.proved(c)
		r.watchExit(c)
	case ports.Fail:
		if c := callOf(b); c.Answers == 0 {
			r.failed(c, r.constraintAgainst(c))
		}
	}
	return ports.GoOn
}

func (r *recorder) called(c *Call) {
	if !c.IsUsers() {
		c.attempts = []Attempt{{}} // for the goals that it is given
	} else if r.firstSighting(sighting{proc: c.Proc}) {
		r.FirstCalls = append(r.FirstCalls, c)
	}
	clpfd.TakeConflict(r.M) // an older one is not this call's
	r.watchCall(c)
}

func (r *recorder) proved(c *Call) {
	if !c.IsUsers() {
		r.noteTest(Test{c, true})
	}
	caller := r.orRoot(c.Caller)
	ports.Set(r.M, &caller.proof, &Step{Call: c, By: c.Clause, Inside: c.proof, previous: caller.proof})
}

// failed is for a call that has given no answer. reason is as in Failure.
func (r *recorder) failed(c *Call, reason string) {
	r.orRoot(c.Caller).refused = c
	r.noteTest(Test{c, false})
	r.parse.note(c)
	r.offerFailure(c, reason)
}

func (r *recorder) noteTest(t Test) {
	if r.firstSighting(sighting{t.Proc, t.Via, t.Site, t.Held}) {
		r.Tests = append(r.Tests, t)
	}
}

// Matched implements ports.Listener.
func (r *recorder) Matched(b *ports.Box) {
	if c := callOf(b); c.Answers == 0 {
		c.attempts = append(c.attempts, Attempt{Clause: b.Clause})
	}
	if r.firstSighting(sighting{clause: b.Clause}) {
		r.Entered = append(r.Entered, b.Clause)
	}
}

// Control implements ports.Listener.
func (r *recorder) Control(g *machine.Goal, event machine.Event) {
	if g.Kind == machine.NotGoal {
		r.negation(g, event)
	}
	if g.Kind == machine.CutGoal && g.Clause != nil && r.firstSighting(sighting{site: g}) {
		r.Cuts = append(r.Cuts, g)
	}
}

// negation records \+ as a call, though it has no box of the watcher's.
func (r *recorder) negation(g *machine.Goal, event machine.Event) {
	owner := r.orRoot(callOf(r.watcher.Current()))
	switch event {
	case machine.Branched:
		b := &ports.Box{Goal: r.watcher.Instance(g), Parent: r.watcher.Current()}
		if g.Clause != nil {
			b.Site, b.SiteSlots = g, r.M.Frame.Slots
		}
		if owner.negations == nil {
			owner.negations = map[*machine.Goal]*Call{}
		}
		owner.negations[g] = r.open(b)
	case machine.Reverted:
		r.proved(owner.negations[g])
	case machine.Committed:
		c := owner.negations[g]
		negated := c.Goal.(*term.Struct).Args[0]
		r.failed(c, ports.Write(r.M, negated, ports.NamesFor(r.M, negated, c.Box))+" holds")
	}
}

// Closed implements ports.Listener.
func (r *recorder) Closed(b *ports.Box) {
	if r.meter.Over || r.loops.stopped { // giving up closes every call
		return
	}
	c := callOf(b)
	c.done = true
	c.attempts, c.refused, c.negations = nil, nil, nil
	if r.isLong() && c.Answers > 0 && c.IsUsers() { // it stays only as a step of the proof
		c.Called.Shrink()
	}
}
