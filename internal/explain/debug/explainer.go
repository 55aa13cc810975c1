package debug

import (
	"slices"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/lib/clpfd"
	"chessprolog/internal/message"
)

// explainer listens to a run, and gathers what an explanation of any verdict will need.
type explainer struct {
	watcher
	meter
	goal          term.Term
	names         names     // of its variables
	asked         *snapshot // goal, before the run
	wanted, found int       // answers
	firstAt       int       // how many calls the first answer took
	deepest       int       // the bound on nested calls

	root       record
	copied     int               // the size of all the snapshots
	procs      []*machine.Proc   // the user's that were called, in order
	firstCalls []*snapshot       // of each of procs
	entered    []*machine.Clause // whose heads matched, in order
	cuts       []*machine.Goal   // that were passed
	tests      []test
	noted      map[sighting]bool
	earlier    []answer
	used       []*step // the steps of the proof, in order
	loops
	parse parse

	sources                  map[*machine.Clause]*source
	trials, spent, conflicts int
	report                   Node
	hints                    []Hint
}

// sighting is something to note only once.
type sighting struct {
	proc   *machine.Proc
	clause *machine.Clause
	site   *machine.Goal
	held   bool
}

// test is the first call that failed at some place, or the first call of a builtin or negation that held there.
type test struct {
	*box
	held bool
}

// record is what is known of one call.
type record struct {
	proof    *step           // of its goals so far, last first; backtracking restores it
	before   *step           // of the goals that its caller had proved when it was made
	via      *machine.Clause // the clause that its caller was running then; nil in the query
	answers  int
	acted    int // the meter's count when it was made
	done     bool
	attempts []attempt // one for each clause that matched
	refused  *box      // the latest of its goals to fail
	negation map[*machine.Goal]*box
}

// step is a goal in a proof.
type step struct {
	box      *box
	clause   *machine.Clause
	inside   *step
	previous *step
}

// steps lists the goals up to last, in the order of their calls.
func (last *step) steps() (steps []*step) {
	for s := last; s != nil; s = s.previous {
		steps = append(steps, s)
	}
	slices.Reverse(steps)
	return steps
}

func newExplainer(m *machine.Machine, goal term.Term, known names, within bounds) *explainer {
	e := &explainer{goal: goal, names: known, wanted: 1, deepest: within.depth, hints: []Hint{}}
	e.m, e.listener, e.metered = m, e, &e.meter
	e.most = within.calls
	e.root.attempts, e.noted, e.sources = []attempt{{}}, map[sighting]bool{}, map[*machine.Clause]*source{}
	e.asked = e.snap(&box{goal: m.Unqualified(goal)})
	return e
}

// plenty is the total size of snapshots at which a run has proved long.
const plenty = 500_000

// snap takes smaller snapshots once the run has proved long.
func (e *explainer) snap(b *box) *snapshot {
	const ample, scant = 200, 6
	room := ample
	if e.copied > plenty {
		room = scant
	}
	s := snap(b.goal, room).name(b, e.names)
	e.copied += s.size
	return s
}

func (e *explainer) recordOf(b *box) *record {
	if b == nil {
		return &e.root
	}
	return b.record
}

func (e *explainer) isNew(s sighting) bool {
	const most = 5000
	if e.noted[s] || len(e.noted) > most {
		return false
	}
	e.noted[s] = true
	return true
}

// open starts the record of a call or of a negation.
func (e *explainer) open(b *box) {
	b.called, b.record = e.snap(b), &record{before: e.recordOf(b.parent).proof, acted: e.acted}
	for caller := b.parent; caller != nil && b.record.via == nil; caller = caller.parent {
		b.record.via = caller.clause
	}
}

func (e *explainer) prove(b *box, s step) {
	r := e.recordOf(b.parent)
	s.box, s.previous = b, r.proof
	set(e.m, &r.proof, &s)
}

func (e *explainer) port(p port, b *box) action {
	switch p {
	case callPort:
		if e.open(b); !b.proc.Visible() {
			b.record.attempts = []attempt{{}}
		} else if e.isNew(sighting{proc: b.proc}) {
			e.procs, e.firstCalls = append(e.procs, b.proc), append(e.firstCalls, b.called)
		}
		clpfd.TakeConflict(e.m)
		e.watchCall(b)
	case exitPort:
		b.record.answers++
		e.noteTest(b, true)
		e.prove(b, step{clause: b.clause, inside: b.record.proof})
		e.watchExit(b)
	case failPort:
		if b.record.answers == 0 {
			e.refuse(b, e.constraintAgainst(b))
		}
	}
	return goOn
}

func (e *explainer) refuse(b *box, reason string) {
	e.recordOf(b.parent).refused = b
	e.noteTest(b, false)
	e.noteParse(b)
	e.blame(b, reason)
}

func (e *explainer) noteTest(b *box, held bool) {
	if (b.proc == nil || !b.proc.Visible() || !held) && e.isNew(sighting{b.proc, b.record.via, b.site, held}) {
		e.tests = append(e.tests, test{b, held})
	}
}

func (e *explainer) clause(b *box) {
	if b.record.answers == 0 {
		b.record.attempts = append(b.record.attempts, attempt{clause: b.clause})
	}
	if e.isNew(sighting{clause: b.clause}) {
		e.entered = append(e.entered, b.clause)
	}
}

func (e *explainer) control(g *machine.Goal, event machine.Event) {
	r := e.recordOf(e.current)
	switch {
	case g.Kind == machine.CutGoal && g.Clause != nil && e.isNew(sighting{site: g}):
		e.cuts = append(e.cuts, g)
	case g.Kind != machine.NotGoal:
	case event == machine.Branched:
		b := &box{goal: e.instance(g), parent: e.current}
		if g.Clause != nil {
			b.site, b.siteSlots = g, e.m.Frame.Slots
		}
		if e.open(b); r.negation == nil {
			r.negation = map[*machine.Goal]*box{}
		}
		r.negation[g] = b
	case event == machine.Reverted:
		e.noteTest(r.negation[g], true)
		e.prove(r.negation[g], step{})
	default:
		b := r.negation[g]
		proved := b.goal.(*term.Struct).Args[0]
		e.refuse(b, write(e.m, proved, namesFor(e.m, proved, b)))
	}
}

func (e *explainer) closed(b *box) {
	if !e.over && e.certain == nil && e.depth <= e.deepest { // giving up closes every call
		b.record.done, b.record.attempts, b.record.refused, b.record.negation = true, nil, nil, nil
		if e.copied > plenty && b.record.answers > 0 && b.proc.Visible() { // it stays only as a step of the proof
			b.called.shrink()
		}
	}
}

// name is that of the predicate, or \+ for a negation.
func (b *box) name() string {
	name, _, _ := term.Callable(b.goal)
	return name.String()
}

// origin returns the clause that made the call b, and the goal as it is written there, or nil if that is not known.
func (e *explainer) origin(b *box) (s *source, written term.Term) {
	name, args, _ := term.Callable(b.goal)
	if b.site != nil && b.site.Clause.Proc.Visible() {
		s = e.sourceOf(b.site.Clause)
		written = e.m.Unqualified(s.written(e.m, b.site))
		if other, given, _ := term.Callable(written); other != name || len(given) != len(args) { // it is called through call/N
			return s, nil
		}
		return s, written
	}
	s = e.sourceOf(b.record.via)
	count := 0
	s.eachGoal(func(goal term.Term, _ func(term.Term) change) {
		if other, given, _ := term.Callable(goal); other == name && len(given) == len(args) {
			written, count = goal, count+1
		}
	})
	if count != 1 {
		return s, nil
	}
	return s, written
}

// suspects lists the query and the clauses of the predicates that it called. Of a large predicate, only those that matched.
func (e *explainer) suspects() []*source {
	const small, most = 100, 400
	all := []*source{e.sourceOf(nil)}
	for _, p := range e.procs {
		clauses := p.Clauses()
		if len(clauses) > small {
			clauses = slices.DeleteFunc(slices.Clone(e.entered), func(c *machine.Clause) bool { return c.Proc != p })
		}
		for _, c := range clauses[:min(len(clauses), small)] {
			if p.IsUsers() && len(all) < most {
				all = append(all, e.sourceOf(c))
			}
		}
	}
	return all
}

// rulesOf returns the clauses of a predicate that is small enough to study.
func (e *explainer) rulesOf(p *machine.Proc) (rules []message.Rule) {
	const small = 50
	if clauses := p.Clauses(); len(clauses) <= small && p.IsUsers() {
		for _, c := range clauses {
			rules = append(rules, e.sourceOf(c).Rule)
		}
	}
	return rules
}
