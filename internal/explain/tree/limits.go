package tree

import (
	"errors"
	"fmt"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/explain/ports"
	"chessprolog/internal/message"
)

// This file has what both trees share: where they stop, and what they say there.

// A tree stops at maxNodes goals and answers, or at maxCalls calls, those inside library predicates included.
const maxNodes, maxCalls = 300, 100_000

const (
	tooManySteps = "stopped here: the tree is limited to 300 steps"
	tooManyCalls = "stopped here: this goal makes more than 100000 calls"
	endlessLoop  = "loops: this call repeats one above it, so the branch never ends"
)

// stoppedBy says why a tree ends where err was raised.
func stoppedBy(m *machine.Machine, err error) string {
	if errors.Is(err, ports.ErrBound) {
		return tooManyCalls
	}
	thrown, ok := errors.AsType[*machine.Error](err)
	if !ok {
		return "stopped here"
	}
	_, text, _ := message.Of(m).Words(thrown.Ball)
	return "error: " + text
}

// unlessBound drops the error with which a tree stops itself.
func unlessBound(err error) error {
	if errors.Is(err, ports.ErrBound) {
		return nil
	}
	return err
}

// limits ends a tree that is too large, and each branch that only repeats itself.
type limits struct {
	meter  ports.Meter
	nodes  int
	finite bool // a trial has shown that the search ends
	stuck  bool // a branch has been ended that Prolog would never leave
}

func newLimits(m *machine.Machine, goal term.Term) limits {
	trial := ports.Trial{M: m, Meter: &ports.Meter{Most: 10 * maxNodes, Dry: true}}
	return limits{meter: ports.Meter{Most: maxCalls}, finite: trial.Collect(term.True, goal, maxNodes).Ended}
}

// hasRoom counts a node, and reports whether the tree may have it.
func (l *limits) hasRoom() bool {
	l.nodes++
	return l.nodes < maxNodes
}

// progress is what tells whether a call that is repeated is a loop.
type progress struct {
	called  *ports.Snapshot
	effects int // the meter's count when it was made
	answers int
	round   int // how many of its callers are the same call
}

func (l *limits) begin(goal term.Term) progress {
	const room = 200
	return progress{called: ports.Snap(goal, room), effects: l.meter.Effects}
}

// endsBranch is told of a call that repeats its caller, and reports whether to end the branch there.
// A caller that has given answers will give more on each round, so a few rounds are shown.
func (l *limits) endsBranch(call, caller *progress) bool {
	const mostRounds = 3
	call.round = caller.round + 1
	mayDiffer := call.called.Partial || caller.called.Partial || caller.effects != call.effects
	worthShowing := caller.answers > 0 && call.round < mostRounds
	if l.finite || mayDiffer || worthShowing {
		return false
	}
	l.stuck = true
	return true
}

// success is the text of a leaf with these bindings.
func (l *limits) success(bindings string) string {
	text := "success"
	if l.stuck {
		text += " (never reached)"
	}
	if bindings != "" {
		text += ": " + bindings
	}
	return text
}

// The reasons that an alternative is left untried. Each follows the name of the alternative.
const (
	byCut       = "removed by a cut"
	byRule      = "not tried, as a => rule has been chosen"
	byCondition = "not tried, as a condition needs only one proof"
	byNegation  = `not tried, as \+ needs only one proof`
)

const (
	elseNotTried  = "else is not tried"
	negationHolds = "so the negation holds"
	negationFails = "proved, so the negation fails"
)

// reasonOf says why the goal g, which has just committed, removes alternatives.
func reasonOf(g *machine.Goal) string {
	switch {
	case g.Kind == machine.NotGoal:
		return byNegation
	case g.Kind != machine.CutGoal:
		return byCondition
	case isCommitOfRule(g):
		return byRule
	}
	return byCut
}

// isCommitOfRule reports whether g is the cut that the machine puts after the guard of a => rule.
func isCommitOfRule(g *machine.Goal) bool {
	if g.Clause == nil || !g.Clause.Matching {
		return false
	}
	for _, conjunct := range g.Clause.Goals {
		if conjunct.Kind == machine.CutGoal {
			return conjunct == g
		}
	}
	return false
}

// addUntried shows under n the clauses that are left untried.
func (n *Node) addUntried(clauses []*machine.Clause, reason string) {
	const most = 5
	for _, c := range clauses[:min(most, len(clauses))] {
		n.Add(Pruned, ports.PlaceOf(c)+" is "+reason).Of(c)
	}
	if len(clauses) > most {
		n.Add(Pruned, fmt.Sprintf("%d more clauses are %s", len(clauses)-most, reason))
	}
}
