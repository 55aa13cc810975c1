package debug

import (
	"fmt"
	"slices"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

// answer is one that came before the wanted one.
type answer struct {
	goal  term.Term // a copy
	proof []line    // kept only for the first few, and for the latest
}

// line is a step of a proof, as it read when the proof was complete.
type line struct {
	*step
	node *Node
}

// layOut adds the present proof to root, with the goals of each clause below it. It counts the steps that find no room.
func (e *explainer) layOut(root *Node) (lines []line, omitted int) {
	const mostLines = 200
	var visit func(last *step, parent *Node)
	visit = func(last *step, parent *Node) {
		for _, s := range last.steps() {
			var node *Node
			if len(lines) == mostLines {
				omitted++
			} else {
				node = parent.add(GoalNode, "").at(s.box.site).of(s.clause)
				node.Text, node.Note = e.describe(s)
				lines = append(lines, line{s, node})
			}
			visit(s.inside, node)
		}
	}
	visit(e.root.proof, root)
	return lines, omitted
}

// describe shows a test as it was called, since it need not be true of the values that came later.
func (e *explainer) describe(s *step) (text, reason string) {
	b := s.box
	switch {
	case s.clause != nil:
		return b.text(e.m), placeOf(s.clause)
	case b.proc != nil && b.proc.Tabled:
		return b.text(e.m), "from its table"
	case b.proc == nil:
		return b.called.text(e.m), "it has no proof"
	case listed(`|\==|\=|not|var|@<|@>|@=<|@>=|`, b.name()) && len(b.called.vars) > 0:
		return b.called.text(e.m), "built in"
	}
	return b.text(e.m), "built in"
}

func (e *explainer) keepAnswer() {
	const withProofs, most = 20, 10_000
	if e.wanted > most {
		return
	}
	if last := len(e.earlier) - 1; last >= withProofs {
		e.earlier[last].proof = nil
	}
	kept := answer{goal: e.m.CopyPlain(e.goal)}
	if e.found <= withProofs || e.found == e.wanted-1 {
		kept.proof, _ = e.layOut(new(Node))
	}
	e.earlier = append(e.earlier, kept)
}

func (e *explainer) reportProof() {
	lines, omitted := e.layOut(&e.report)
	for _, l := range lines {
		e.used = append(e.used, l.step)
	}
	if omitted > 0 {
		e.say("... and %d more steps", omitted)
	}
	if len(lines) == 0 {
		e.report.add(GoalNode, "true")
	}
	now := e.m.CopyPlain(e.goal)
	for i, other := range slices.Backward(e.earlier) {
		if e.m.Variant(other.goal, now) {
			e.reportDuplicate(i+1, other.proof, lines)
			return
		}
	}
	if n := len(e.earlier); n > 0 {
		if a, b, found := parting(e.earlier[n-1].proof, lines); found && a.box == b.box && a.clause != nil && b.clause != nil {
			e.showFork(e.say("The proof parts from that of answer %d here:", n), n, a, b)
			e.hintCatchAll(a.step, b.step)
		}
	}
}

// parting returns the first steps in which two proofs differ.
func parting(old, now []line) (a, b line, found bool) {
	for i := range min(len(old), len(now)) {
		if a, b = old[i], now[i]; a.box != b.box || a.clause != b.clause ||
			a.clause == nil && a.step != b.step && a.inside == nil {
			return a, b, true
		}
	}
	return a, b, false
}

func (e *explainer) showFork(under *Node, n int, a, b line) {
	for i, l := range []line{a, b} {
		node := under.add(GoalNode, l.node.Text)
		node.File, node.Line = l.node.File, l.node.Line
		node.Note = fmt.Sprintf("%s, in answer %d", l.node.Note, [...]int{n, e.wanted}[i])
	}
}

// reportDuplicate shows where the proof parts from that of answer n, which was the same.
func (e *explainer) reportDuplicate(n int, old, now []line) {
	a, b, found := parting(old, now)
	if !found {
		e.say("This is the same answer as answer %d.", n)
		return
	}
	e.showFork(e.say("This is the same answer as answer %d. The two proofs part here:", n), n, a, b)
	switch {
	case a.node.Text != b.node.Text || a.clause == nil || b.clause == nil:
		e.hint("duplicate", b.box.record.via,
			"Prolog gives an answer once for each proof, and both of these lead to this "+
				"one; distinct/1 or setof/3 gives each answer once")
	case a.clause.Source == nil || b.clause.Source == nil:
		e.hint("overlap", b.clause,
			"%s is proved by two clauses, of which one or both were asserted: test for it before assertz/1 adds it",
			b.node.Text)
	case sameShape(a.clause.Head, b.clause.Head) && sameShape(a.clause.Body, b.clause.Body):
		e.hint("overlap", b.clause, "the clause at %s repeats the one at %s: remove it", placeOf(b.clause), placeOf(a.clause))
	default:
		e.hint("overlap", b.clause,
			"two clauses of %s prove %s, at %s and %s: %s",
			indicator(e.m, b.box.proc), b.node.Text, placeOf(a.clause), placeOf(b.clause), overlapCure(a.clause, b.clause))
	}
}

func overlapCure(a, b *machine.Clause) string {
	isOtherBase := func(c *machine.Clause) bool { return c != a && c != b && escapes(c, []*machine.Proc{a.Proc}) }
	if a.Goals == nil != (b.Goals == nil) && slices.ContainsFunc(a.Proc.Clauses(), isOtherBase) {
		return "remove the fact if the rule covers it, or add a test so that only one of them applies"
	}
	return "add a test so that only one of them applies, or use distinct/1"
}
