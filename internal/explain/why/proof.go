package why

import (
	"fmt"

	"chessprolog/internal/explain/tree"
	"chessprolog/internal/explain/why/run"
)

// proof shows the goals of each clause below the goal that it proves, and how a later answer differs from an earlier.
func (r *report) proof() {
	parents := []*tree.Node{&r.root} // by level
	for _, l := range r.Proof.Lines {
		parents = append(parents[:l.Level+1], addLine(parents[l.Level], l))
	}
	if r.Proof.Omitted > 0 {
		r.say("... and %d more steps", r.Proof.Omitted)
	}
	if len(r.Proof.Lines) == 0 {
		r.root.Add(tree.Goal, "true")
	}
	if n := r.Repeated(); n > 0 {
		r.repeatedAnswer(n)
		return
	}
	previous := r.Wanted - 1
	fork := r.ForkFrom(previous)
	atSameCall := fork != nil && fork.Old.Call == fork.New.Call
	if atSameCall && fork.Old.By != nil && fork.New.By != nil {
		r.addFork(r.say("The proof parts from that of answer %d here:", previous), fork, previous)
	}
}

func (r *report) repeatedAnswer(n int) {
	fork := r.ForkFrom(n)
	if fork == nil {
		r.say("This is the same answer as answer %d.", n)
		return
	}
	r.addFork(r.say("This is the same answer as answer %d. The two proofs part here:", n), fork, n)
}

func (r *report) addFork(under *tree.Node, fork *run.Fork, earlier int) {
	addLine(under, fork.Old).Note += fmt.Sprintf(", in answer %d", earlier)
	addLine(under, fork.New).Note += fmt.Sprintf(", in answer %d", r.Wanted)
}

func addLine(under *tree.Node, l run.Line) *tree.Node {
	node := under.Add(tree.Goal, l.Text).At(l.Site).Of(l.By)
	node.Note = l.Note
	return node
}
