package trace

import (
	"errors"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/explain/ports"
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
	m       *machine.Machine
	watcher *ports.Watcher
	query   *syntax.Sentence
	keep    func(Moment) bool
	full    bool
	count   int
	calls   map[*ports.Box]int // the number of each box's Call
}

// Record runs a query through all its answers, and hands each step to keep until that returns false.
func Record(m *machine.Machine, query *syntax.Sentence, keep func(Moment) bool) {
	r := &recorder{m: m, query: query, keep: keep, calls: map[*ports.Box]int{}}
	r.watcher = ports.NewWatcher(m, r)
	err := r.watcher.Observe(query.Term, func() bool {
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

func (r *recorder) Port(p ports.Port, b *ports.Box) ports.Action {
	name := p.String()
	if p == ports.Call {
		r.calls[b] = r.count
	}
	switch {
	case p == ports.Exit && b.Clause != nil:
		r.add(r.moment(name, b, b.Goal, b.Clause, b.Slots))
	case b.Site != nil && b.Site.Clause != nil:
		r.add(r.moment(name, b, b.Goal, b.Site.Clause, b.SiteSlots).at(b.Site))
	case b.Parent != nil && b.Parent.Clause != nil:
		r.add(r.moment(name, b, b.Goal, b.Parent.Clause, b.Parent.Slots))
	default:
		r.add(r.moment(name, b, b.Goal, nil, nil))
	}
	return ports.GoOn
}

func (r *recorder) Matched(b *ports.Box) { r.add(r.moment("Match", b, b.Goal, b.Clause, b.Slots)) }

func (r *recorder) Control(g *machine.Goal, _ machine.Event) {
	b := r.watcher.Current()
	if g.Kind == machine.CutGoal && b != nil && g.Clause == b.Clause {
		moment := r.moment("Cut", b, term.NewAtom("!"), b.Clause, b.Slots).at(g)
		moment.Depth, moment.Caller = b.Depth+1, r.calls[b]
		r.add(moment)
	}
}

func (*recorder) Closed(*ports.Box) {}

func (m Moment) at(site *machine.Goal) Moment {
	if m.File != "" {
		m.Site = site.Pos
	}
	return m
}

// moment describes goal, which is b's or stands in b's clause. A nil clause is the query.
func (r *recorder) moment(
	port string, b *ports.Box, goal term.Term, clause *machine.Clause, slots []term.Term,
) Moment {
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
		scope = &ports.Box{Parent: b, Site: &machine.Goal{Clause: clause}, SiteSlots: slots}
	}
	known := ports.NamesFor(r.m, term.List(append([]term.Term{goal}, values...)...), scope)
	moment.Goal = ports.Write(r.m, goal, known)
	for i, value := range values {
		moment.Bindings = append(moment.Bindings, labels[i]+" = "+ports.Write(r.m, value, known))
	}
	if b != nil {
		moment.Depth = b.Depth
	}
	if b != nil && b.Parent != nil {
		moment.Caller = r.calls[b.Parent]
	}
	for ; b != nil && len(moment.Stack) < nearest; b = b.Parent {
		moment.Stack = append(moment.Stack, b.Goal)
	}
	moment.Stack = append(moment.Stack, r.query.Term)
	return moment
}
