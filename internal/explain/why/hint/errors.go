package hint

import (
	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/explain/ports"
	"chessprolog/internal/message"
)

// This file tries the cure that the message of an error is about to advise.

const mostCallsAfterError, mostAnswersAfterError = 20_000, 100

// MoveHelps reports whether a query that has met an error is the better for goal from of the clause c in the place of
// goal to. It judges by the calls of that predicate, since a query such as findall/3 succeeds whatever they lose:
// each must keep the answers that it had before the error, and one must gain an answer.
func MoveHelps(m *machine.Machine, query term.Term, c *machine.Clause, from, to int) bool {
	if !canStandIn(c.Proc) {
		return false
	}
	slots := make([]term.Term, c.Vars)
	var goals []term.Term
	for _, g := range c.Goals {
		goals = append(goals, m.Instantiate(g.Term, slots))
	}
	cure := map[*machine.Clause]message.Rule{c: {Head: m.Instantiate(c.Head, slots), Body: moved(goals, from, to)}}
	gains := false
	for _, call := range firstAndLastCalls(m, query, c.Proc) {
		before := shortTrial(m, nil).Collect(call, call, mostAnswersAfterError).Answers
		after := shortTrial(m, cure).Collect(call, call, mostAnswersAfterError).Answers
		if !keeps(m, before, after) {
			return false
		}
		gains = gains || len(after) > len(before)
	}
	return gains
}

func shortTrial(m *machine.Machine, rules map[*machine.Clause]message.Rule) *ports.Trial {
	return newTrial(m, &ports.Meter{Most: mostCallsAfterError, Dry: true}, rules)
}

// firstAndLastCalls runs the query as far as its error, and returns copies of those calls of p.
func firstAndLastCalls(m *machine.Machine, query term.Term, p *machine.Proc) (calls []term.Term) {
	const room = 200
	var first, last *ports.Snapshot
	trial := shortTrial(m, nil)
	trial.OnCall = func(called *machine.Proc, args []term.Term) {
		if called != p {
			return
		}
		last = ports.Snap(term.Apply(p.Name, args), room)
		if first == nil {
			first = last
		}
	}
	trial.Collect(term.True, query, mostAnswersAfterError)
	for _, call := range []*ports.Snapshot{first, last} {
		if call != nil && !call.Partial {
			goal, _ := call.Instance(m)
			calls = append(calls, term.Pair(term.Colon, p.Scope, goal))
		}
	}
	return calls
}
