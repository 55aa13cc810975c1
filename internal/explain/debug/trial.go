package debug

import (
	"context"
	"slices"
	"time"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/message"
)

// A guess at a cure is worth little, so hints are tried out first: the goal runs again, without effects, on a repaired
// copy of a clause. The program itself never changes.

// source is a clause, or the query, as a term to repair.
type source struct {
	message.Rule
	clause *machine.Clause // nil for the query
	slots  []term.Term
	names  names
}

// sourceOf returns the same term for a clause each time.
func (e *explainer) sourceOf(c *machine.Clause) *source {
	if c == nil {
		return &source{Rule: message.Rule{Head: term.True, Body: e.goal}, names: e.names}
	}
	if e.sources[c] == nil {
		slots := make([]term.Term, c.Vars)
		rule := message.Rule{Head: e.m.Instantiate(c.Head, slots), Body: e.m.Instantiate(c.Body, slots)}
		e.sources[c] = &source{rule, c, slots, c.NamesOf(slots)}
	}
	return e.sources[c]
}

// written returns a goal of the clause.
func (s *source) written(m *machine.Machine, g *machine.Goal) term.Term {
	return m.Instantiate(g.Term, s.slots)
}

// show writes a part of s, with the source's names.
func (e *explainer) show(s *source, t term.Term) string {
	if name, args, _ := term.Callable(t); s.isNonterminal(t) {
		t = term.Apply(name, args[:len(args)-2])
	}
	if s.clause == nil {
		return write(e.m, t, message.WithBlanks(t, s.names))
	}
	return s.clause.Proc.Scope.Syntax().Format(t, styleOf(message.WithBlanks(t, s.names), 0))
}

// where says where s is, to follow the mention of a part of it.
func (s *source) where() string {
	switch {
	case s.clause == nil:
		return "in the query"
	case s.clause.Source == nil:
		return "in an asserted clause"
	}
	return "at " + placeOf(s.clause)
}

func (s *source) withBody(body term.Term) change {
	return change{s, message.Rule{Head: s.Head, Body: body}}
}

// change is a clause, and what is to stand in its place.
type change struct {
	of *source
	to message.Rule
}

// eachPart visits the parts of t, outermost first. replace returns t with another term in that place.
func eachPart(t term.Term, visit func(part term.Term, replace func(term.Term) term.Term)) {
	room := 500
	var walk func(t term.Term, replace func(term.Term) term.Term)
	walk = func(t term.Term, replace func(term.Term) term.Term) {
		if room--; room < 0 {
			return
		}
		t = term.Deref(t)
		visit(t, replace)
		if s, ok := t.(*term.Struct); ok {
			for i, arg := range s.Args {
				walk(arg, func(other term.Term) term.Term { return replace(withArg(s, i, other)) })
			}
		}
	}
	walk(t, func(other term.Term) term.Term { return other })
}

// eachPart visits the parts of the head and of the body.
func (s *source) eachPart(visit func(part term.Term, replace func(term.Term) change)) {
	eachPart(term.Pair(term.Neck, s.Head, s.Body), func(part term.Term, replace func(term.Term) term.Term) {
		visit(part, func(other term.Term) change {
			sides := replace(other).(*term.Struct).Args
			return change{s, message.Rule{Head: sides[0], Body: sides[1]}}
		})
	})
}

// eachGoal visits the goals of the body, those inside control constructs and findall/3 and its kin too.
func (s *source) eachGoal(visit func(goal term.Term, replace func(term.Term) change)) {
	var walk func(t term.Term, replace func(term.Term) change)
	walk = func(t term.Term, replace func(term.Term) change) {
		t = term.Deref(t)
		name, args, ok := term.Callable(t)
		if !ok {
			return
		}
		visit(t, replace)
		for i, arg := range args {
			if listed(`|,|;|->|*->|\+|not|once|forall|`, name.String()) ||
				i == 1 && listed("|:|^|findall|bagof|setof|aggregate_all|", name.String()) {
				walk(arg, func(other term.Term) change { return replace(withArg(t.(*term.Struct), i, other)) })
			}
		}
	}
	walk(s.Body, s.withBody)
}

func withArg(s *term.Struct, i int, arg term.Term) *term.Struct {
	twin := term.New(s.Functor(), s.Args...)
	twin.Args[i] = arg
	return twin
}

func conjoin(goals ...term.Term) term.Term {
	if len(goals) == 1 {
		return goals[0]
	}
	return term.Pair(term.Comma, goals[0], conjoin(goals[1:]...))
}

// moved returns the conjunction of goals, with the one at from put in the place of the one at to.
func moved(goals []term.Term, from, to int) term.Term {
	return conjoin(slices.Insert(slices.Delete(slices.Clone(goals), from, from+1), to, goals[from])...)
}

func indexOf(goals []term.Term, goal term.Term) int {
	return slices.IndexFunc(goals, func(other term.Term) bool { return term.Compare(goal, other) == 0 })
}

// outcome is what came of a trial.
type outcome struct {
	answers []term.Term // copies of the goal
	ended   bool        // there are no more
}

// trial is a machine.Debugger that calls repaired predicates in place of the real ones.
type trial struct {
	m *machine.Machine
	meter
	standIns map[*machine.Proc]*machine.Proc
}

func (t *trial) Call(p *machine.Proc) *machine.Step {
	if !t.admit(t.m, p) {
		return t.m.Succeed()
	}
	if other := t.standIns[p]; other != nil {
		p = other
	}
	return t.m.Enter(p)
}

func (*trial) Clause(*machine.Clause, []term.Term)         {}
func (*trial) Backtrack(retry *machine.Step) *machine.Step { return retry }
func (*trial) Control(*machine.Goal, machine.Event)        {}

// run looks for up to wanted answers, and binds nothing. An error only ends it.
func (t *trial) run(goal term.Term, wanted int) (o outcome) {
	const patience = 2 * time.Second // for what makes few calls and is slow, such as squaring a number again and again
	ctx, cancel := context.WithTimeout(t.m.Context(), patience)
	defer cancel()
	defer t.m.Unmetered()()
	t.m.Try(func() bool {
		return t.m.Protect(ctx, func() {
			err := solveUnder(t.m, t, goal, func() bool {
				o.answers = append(o.answers, t.m.CopyPlain(goal))
				return len(o.answers) < wanted
			})
			o.ended = err == nil && len(o.answers) < wanted
		}) == nil
	})
	if ctx.Err() != nil {
		t.calls = trialCalls
	}
	return o
}

// All the trials of one explanation share trialCalls calls, and are at most mostTrials.
const trialCalls, mostTrials = 600_000, 300

// try runs goal, or the query if that is nil, with some clauses changed.
// It finds nothing if the program has had effects, since then a second run is not the same run.
func (e *explainer) try(goal term.Term, wanted int, changes ...change) outcome {
	const least, mostClauses = 10_000, 2000
	if e.trials++; e.acted > 0 || e.spent >= trialCalls || e.trials > mostTrials {
		return outcome{}
	}
	t := &trial{m: e.m, meter: meter{most: least + min(2*e.calls, 5*least), dry: true}}
	t.standIns = map[*machine.Proc]*machine.Proc{}
	if goal == nil {
		goal = e.goal
	}
	for _, c := range changes {
		if c.of.clause == nil {
			goal = c.to.Body
		} else if p := c.of.clause.Proc; len(p.Clauses()) > mostClauses || p.Tabled {
			return outcome{}
		} else if t.standIns[p] == nil {
			t.standIns[p] = e.standIn(p, changes)
			e.spent += 10 * len(p.Clauses())
		}
	}
	defer func() { e.spent += t.calls }()
	return t.run(goal, wanted)
}

// standIn returns a twin of p, with its clauses as they are after the changes.
func (e *explainer) standIn(p *machine.Proc, changes []change) *machine.Proc {
	other := p.Twin()
	for _, c := range p.Clauses() {
		rule := e.sourceOf(c).Rule
		if i := slices.IndexFunc(changes, func(ch change) bool { return ch.of.clause == c }); i >= 0 {
			rule = changes[i].to
		}
		repaired := p.Scope.NewClause(term.Pair(term.Neck, rule.Head, rule.Body), "", nil)
		repaired.Matching = c.Matching
		e.m.Add(other, repaired, false)
	}
	return other
}

// cures reports whether the changes give the query the answer that it lacks.
func (e *explainer) cures(changes ...change) bool {
	next := min(e.wanted, e.found+1)
	return len(e.try(nil, next, changes...).answers) == next
}

// ends reports whether the changes make the search for all the answers of the query end, and how many it has.
func (e *explainer) ends(changes ...change) (ends bool, answers int) {
	const many = 200
	o := e.try(nil, many, changes...)
	return o.ended, len(o.answers)
}
