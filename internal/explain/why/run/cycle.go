package run

import (
	"slices"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/explain/ports"
	"chessprolog/internal/message"
)

// Cycle is a chain of calls that leads from a predicate back to it.
type Cycle struct {
	First *Call
	Links []Link
	// Levels has every open call of the predicate, outermost first. It is nil unless the calls differ.
	Levels []*Call
	// Cyclic lists the arguments of First that contain themselves.
	Cyclic []int

	revisits bool // the calls differ, but only in arguments that grow or count
	rounds   int
	// answers is how many First had given at the round numbered answeredAt, and it has given none since.
	answers, answeredAt int
}

// Link is a call in a cycle.
type Link struct {
	*Call
	// Lookups are the goals before it that found the values of its arguments.
	Lookups []Line
}

// newCycle records the calls from first down to again, while their bindings stand.
func (r *Run) newCycle(first, again *Call) *Cycle {
	c := &Cycle{First: first}
	for call := again; call != first; call = call.Caller {
		if call.IsUsers() {
			c.Links = append(c.Links, Link{call, r.lookups(call)})
		}
	}
	slices.Reverse(c.Links)
	return c
}

func (r *Run) lookups(c *Call) (found []Line) {
	s, written := r.Origin(c)
	if written == nil {
		return nil
	}
	stillUnbound := c.UnboundIn(written)
	isPassed := func(v term.Term) bool {
		return message.Occurrences(v, written) > 0 && !slices.Contains(stillUnbound, v)
	}
	for _, before := range c.Before.Steps() {
		source, goal := r.Origin(before.Call)
		looksUp := before.IsUsers() || before.Is("member", "select", "nth0", "nth1")
		if !looksUp || goal == nil || source != s {
			continue
		}
		if slices.ContainsFunc(before.UnboundIn(goal), isPassed) {
			found = append(found, before.line(r.M, 0))
		}
	}
	return found
}

// goRound counts a round. It looks for cyclic arguments while their bindings stand,
// but only once a loop is likely, as they may be large.
func (c *Cycle) goRound() {
	const likely = 8
	c.rounds++
	if c.First.Answers > c.answers {
		c.answers, c.answeredAt = c.First.Answers, c.rounds
	}
	if c.rounds != likely {
		return
	}
	for i, arg := range c.First.Args() {
		if !term.Acyclic(arg) {
			c.Cyclic = append(c.Cyclic, i)
		}
	}
}

// stillAnswers reports whether the later rounds have given answers too.
func (c *Cycle) stillAnswers() bool { return c.answeredAt > c.rounds/2 }

// Last returns the call that closes the cycle.
func (c *Cycle) Last() *Call { return c.Links[len(c.Links)-1].Call }

// Clause returns the one that makes the last call.
func (c *Cycle) Clause() *machine.Clause { return c.Last().Via }

// Procs lists the predicates of the cycle.
func (c *Cycle) Procs() (procs []*machine.Proc) {
	for _, l := range c.Links {
		if !slices.Contains(procs, l.Proc) {
			procs = append(procs, l.Proc)
		}
	}
	return procs
}

// IsGrammar reports whether a grammar rule closes the cycle.
func (c *Cycle) IsGrammar() bool { return message.IsGrammarRule(c.Clause()) }

// Lookups lists what one round looks up.
func (c *Cycle) Lookups() (lines []Line) {
	for _, l := range c.Links {
		lines = append(lines, l.Lookups...)
	}
	return lines
}

// FollowsData reports whether the calls take their arguments from what they look up.
func (c *Cycle) FollowsData() bool { return len(c.Lookups()) > 0 && !c.IsGrammar() }

// InData reports whether the calls go round because the data does, and not because of how the rule is written.
func (r *Run) InData(c *Cycle) bool {
	if c.Levels != nil {
		return c.revisits && !r.countsPastStop(c)
	}
	return c.FollowsData() && !c.StartsWithItself()
}

// StartsWithItself reports whether the clause that goes round has another recursive call as its first goal.
func (c *Cycle) StartsWithItself() bool {
	before := c.Last().Before.Steps()
	return len(before) > 0 && before[0].Proc == c.Clause().Proc
}

// IsImmediate reports whether each call is the first goal of its clause.
func (c *Cycle) IsImmediate() bool {
	return !slices.ContainsFunc(c.Links, func(l Link) bool { return l.Before != nil })
}

// Builds reports whether a head in the cycle, or an = before a call, makes a term where the call had a variable.
func (c *Cycle) Builds() bool {
	joinsVariables := func(s *Step) bool { return s.Is("=") && len(s.Called.Vars) > 1 }
	caller := c.First
	for _, l := range c.Links {
		given := caller.Called.Args()
		for i, arg := range l.Via.Args() {
			_, isCompound := arg.(*term.Struct)
			if isCompound && i < len(given) && ports.IsSlot(given[i]) {
				return true
			}
		}
		if slices.ContainsFunc(l.Before.Steps(), joinsVariables) {
			return true
		}
		caller = l.Call
	}
	return false
}

// Computes reports whether a clause of the cycle works out a number or a list, which may be new in each round.
func (r *Run) Computes(c *Cycle) bool {
	for _, l := range c.Links {
		for goal := range r.SourceOf(l.Via).Goals() {
			if message.IsNamed(goal, "is", "succ", "plus", "append") {
				return true
			}
		}
	}
	return false
}
