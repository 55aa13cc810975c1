package hint

import (
	"slices"
	"time"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/explain/ports"
	"chessprolog/internal/explain/why/run"
	"chessprolog/internal/message"
)

// To try a cure, the goal runs again, without effects, on a changed copy of a predicate. The program never changes.

// change is a clause, or the query, and what is to stand in its place.
type change struct {
	of *run.Source
	to message.Rule
}

func withBody(s *run.Source, body term.Term) change {
	return change{s, message.Rule{Head: s.Head, Body: body}}
}

// replacing returns s with other wherever its body has old.
func replacing(s *run.Source, old, other term.Term) change {
	return withBody(s, substituted(s.Body, old, other))
}

// unchanged is the start of a change that is made step by step.
func unchanged(s *run.Source) change { return change{s, s.Rule} }

// throughout puts other in the place of old, in the head too.
func (c change) throughout(old, other term.Term) change {
	c.to.Head = substituted(c.to.Head, old, other)
	c.to.Body = substituted(c.to.Body, old, other)
	return c
}

func substituted(whole, old, other term.Term) term.Term {
	room := 2000 // a query may be huge, or cyclic
	var substitute func(t term.Term) term.Term
	substitute = func(t term.Term) term.Term {
		room--
		if room < 0 {
			return t
		}
		if term.Compare(t, old) == 0 {
			return other
		}
		compound, ok := term.Deref(t).(*term.Struct)
		if !ok {
			return t
		}
		copied := term.Blank(compound.Functor(), len(compound.Args))
		for i, arg := range compound.Args {
			copied.Args[i] = substitute(arg)
		}
		return copied
	}
	return substitute(whole)
}

func withArg(s *term.Struct, i int, arg term.Term) *term.Struct {
	copied := term.New(s.Functor(), s.Args...)
	copied.Args[i] = arg
	return copied
}

func swapped(s *term.Struct, i, j int) *term.Struct {
	return withArg(withArg(s, i, s.Args[j]), j, s.Args[i])
}

func conjoin(goals ...term.Term) term.Term {
	if len(goals) == 1 {
		return goals[0]
	}
	return term.Pair(term.Comma, goals[0], conjoin(goals[1:]...))
}

// moved returns the conjunction of goals, with the one at from put in the place of the one at to.
func moved(goals []term.Term, from, to int) term.Term {
	others := slices.Delete(slices.Clone(goals), from, from+1)
	return conjoin(slices.Insert(others, to, goals[from])...)
}

func indexOf(terms []term.Term, t term.Term) int {
	return slices.IndexFunc(terms, func(other term.Term) bool { return term.Compare(t, other) == 0 })
}

// All the trials of one run share trialCalls calls, and are at most mostTrials.
const trialCalls, mostTrials = 600_000, 300

// try looks for up to wanted answers of goal, which is read in the scope of the query, with some clauses changed.
// A change of the query is run in the place of goal, whose instances are still the answers.
// It finds none if the run cannot be repeated.
func (s *study) try(goal term.Term, wanted int, changes ...change) ports.Outcome {
	const fewestCalls, costOfClause = 10_000, 10
	s.trials++
	if !s.Repeatable || s.spent >= trialCalls || s.trials > mostTrials {
		return ports.Outcome{}
	}
	template := s.M.Unqualified(goal)
	rules := map[*machine.Clause]message.Rule{}
	for _, c := range changes {
		if c.of.Clause == nil {
			goal = c.to.Body
			continue
		}
		if !canStandIn(c.of.Clause.Proc) {
			return ports.Outcome{}
		}
		rules[c.of.Clause] = c.to
		s.spent += costOfClause * len(c.of.Clause.Proc.Clauses())
	}
	meter := &ports.Meter{Most: fewestCalls + min(2*s.Made, 5*fewestCalls), Dry: true, Deadline: trialDeadline(s.M)}
	o := newTrial(s.M, meter, rules).Collect(template, term.Pair(term.Colon, s.Query.Scope, goal), wanted)
	s.spent += meter.Calls
	if o.TimedOut {
		s.spent = trialCalls
	}
	return o
}

// trialDeadline leaves time to word the hint before the query's own deadline, if it has one.
func trialDeadline(m *machine.Machine) time.Time {
	deadline, ok := m.Context().Deadline()
	if !ok {
		return time.Time{}
	}
	return time.Now().Add(time.Until(deadline) / 2)
}

func canStandIn(p *machine.Proc) bool { return len(p.Clauses()) <= 2000 && !p.Tabled }

// newTrial has these rules in the place of their clauses.
func newTrial(m *machine.Machine, meter *ports.Meter, rules map[*machine.Clause]message.Rule) *ports.Trial {
	trial := &ports.Trial{M: m, Meter: meter, StandIns: map[*machine.Proc]*machine.Proc{}}
	for c := range rules {
		if trial.StandIns[c.Proc] == nil {
			trial.StandIns[c.Proc] = standIn(m, c.Proc, rules)
		}
	}
	return trial
}

func standIn(m *machine.Machine, p *machine.Proc, rules map[*machine.Clause]message.Rule) *machine.Proc {
	other := p.WithoutClauses()
	for _, c := range p.Clauses() {
		rule, changed := rules[c]
		if !changed {
			slots := make([]term.Term, c.Vars)
			rule = message.Rule{Head: m.Instantiate(c.Head, slots), Body: m.Instantiate(c.Body, slots)}
		}
		copied := p.Scope.NewClause(term.Pair(term.Neck, rule.Head, rule.Body), "", nil)
		copied.Matching = c.Matching
		m.Add(other, copied, false)
	}
	return other
}

// cures reports whether the changes give the query the answer that it lacks.
func (s *study) cures(changes ...change) bool {
	next := min(s.Wanted, s.Found+1)
	return len(s.try(s.Query.Body, next, changes...).Answers) == next
}

// manyAnswers is where a search for all the answers is taken not to end.
const manyAnswers = 200

// ends reports whether a change makes the whole search end, and keeps the answers that there were.
func (s *study) ends(c change) (ends bool, answers int) {
	o := s.try(s.Query.Body, manyAnswers, c)
	return o.Ended && s.keepsEarlier(o.Answers), len(o.Answers)
}

// keepsEarlier reports whether the answers of a trial include those of the run.
func (s *study) keepsEarlier(answers []term.Term) bool {
	var before []term.Term
	for _, earlier := range s.Earlier[:min(len(s.Earlier), manyAnswers)] {
		before = append(before, earlier.Goal)
	}
	return keeps(s.M, before, answers)
}

// keeps reports whether each answer that there was before is one of those after.
func keeps(m *machine.Machine, before, after []term.Term) bool {
	for _, old := range before {
		if !slices.ContainsFunc(after, func(answer term.Term) bool { return m.Variant(old, answer) }) {
			return false
		}
	}
	return true
}
