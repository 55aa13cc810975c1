package debug

import (
	"errors"
	"math/bits"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
)

// Moment is one step of a recorded run.
type Moment struct {
	// Port is Call, Exit, Redo, Fail or Exception, as in the tracer; or Match, when
	// the head of a clause has matched; or Cut; or Answer, when the query has one.
	Port string
	// Depth is 1 for a goal of the query, and 0 for an Answer.
	Depth int
	Goal  string
	// Caller is the number, from 0, of the Moment that called the goal around this one, or -1.
	Caller int
	// File and Clause say where the clause that is running starts, and Site where Goal stands in it.
	// They are zero for what is in no file. Site is zero if Goal is the clause's head.
	File         string
	Clause, Site syntax.Pos
	// Bindings has `Name = Value` for each variable of that clause, or of the query, that has a value.
	Bindings []string
	// Stack has Goal as a term, then its nearest callers, and last the query. It is valid until the run goes on.
	Stack []term.Term
}

var errEnough = errors.New("the recording is long enough")

// recorder turns what a watcher sees into Moments.
type recorder struct {
	watcher
	query *syntax.Sentence
	keep  func(Moment) bool
	full  bool
	count int
	calls map[*box]int // the number of each box's Call
}

// Record runs a query through all its answers, and hands each step to keep until that returns false.
func Record(m *machine.Machine, query *syntax.Sentence, keep func(Moment) bool) {
	r := &recorder{query: query, keep: keep, calls: map[*box]int{}}
	r.m, r.listener = m, r
	err := r.observe(query.Term, func() bool {
		r.full = !keep(r.moment("Answer", nil, query.Term, nil, nil))
		return !r.full
	})
	if err != nil && !errors.Is(err, errEnough) {
		panic(err)
	}
}

func (r *recorder) add(moment Moment) {
	if !r.full && !r.keep(moment) {
		r.full = true
		panic(errEnough)
	}
}

func (r *recorder) port(p port, b *box) action {
	name := portNames[bits.TrailingZeros8(uint8(p))]
	if p == callPort {
		r.calls[b] = r.count
	}
	switch {
	case p == exitPort && b.clause != nil:
		r.add(r.moment(name, b, b.goal, b.clause, b.slots))
	case b.site != nil && b.site.Clause != nil:
		r.add(r.moment(name, b, b.goal, b.site.Clause, b.siteSlots).at(b.site))
	case b.parent != nil && b.parent.clause != nil:
		r.add(r.moment(name, b, b.goal, b.parent.clause, b.parent.slots))
	default:
		r.add(r.moment(name, b, b.goal, nil, nil))
	}
	return goOn
}

func (r *recorder) clause(b *box) { r.add(r.moment("Match", b, b.goal, b.clause, b.slots)) }

func (r *recorder) control(g *machine.Goal, _ machine.Event) {
	if b := r.current; g.Kind == machine.CutGoal && b != nil && g.Clause == b.clause {
		moment := r.moment("Cut", b, term.NewAtom("!"), b.clause, b.slots).at(g)
		moment.Depth, moment.Caller = b.depth+1, r.calls[b]
		r.add(moment)
	}
}

func (*recorder) closed(*box) {}

func (m Moment) at(site *machine.Goal) Moment {
	if m.File != "" {
		m.Site = site.Pos
	}
	return m
}

// moment describes goal, which is b's or stands in b's clause. A nil clause is the query.
func (r *recorder) moment(port string, b *box, goal term.Term, clause *machine.Clause, slots []term.Term) Moment {
	const nearest = 20
	moment := Moment{Port: port, Caller: -1}
	r.count++
	var labels []string
	var values []term.Term
	note := func(name string, value term.Term) {
		if name != "" && value != nil && !term.IsVar(value) {
			labels, values = append(labels, name), append(values, value)
		}
	}
	scope := b
	if clause == nil {
		for _, name := range r.query.Names {
			note(name.Text, name.Var)
		}
	} else if clause.Source != nil {
		moment.File, moment.Clause = clause.Source.File, clause.Source.Pos
		for i := range clause.Vars {
			note(clause.Name(term.Slot(i)), slots[i])
		}
		scope = &box{parent: b, site: &machine.Goal{Clause: clause}, siteSlots: slots}
	}
	known := namesFor(r.m, term.List(append([]term.Term{goal}, values...)...), scope)
	moment.Goal = write(r.m, goal, known)
	for i, value := range values {
		moment.Bindings = append(moment.Bindings, labels[i]+" = "+write(r.m, value, known))
	}
	if b != nil {
		if moment.Depth = b.depth; b.parent != nil {
			moment.Caller = r.calls[b.parent]
		}
	}
	for ; b != nil && len(moment.Stack) < nearest; b = b.parent {
		moment.Stack = append(moment.Stack, b.goal)
	}
	moment.Stack = append(moment.Stack, r.query.Term)
	return moment
}
