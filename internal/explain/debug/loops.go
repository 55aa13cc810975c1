package debug

import (
	"fmt"
	"slices"
	"strings"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/message"
)

// This file finds the calls that go round. cycles.go says why a call repeats, and trends.go why calls nest without repeating.

// loops is what the explainer knows of a search that may not end.
type loops struct {
	ancestry
	repeats  []*cycle // for each place that repeats a call, the first time that it did so under a call that is still open
	certain  *cycle   // one that can give no answer
	depth    int      // of the latest call
	tooDeep  *cycle   // the recursion that has passed the bound on depth
	fertile  *box     // the open call with the most answers
	lastCall int      // the count at the latest call outside the library
	onlyLong bool     // the search shows no sign of a loop
	gaps     map[*machine.Goal]*gap
}

// cycle is a chain of calls that leads from a predicate back to it.
type cycle struct {
	first  *box
	links  []link
	rounds int
	levels []*box // if the calls differ: all those of the predicate, outermost first
	cyclic []int  // the arguments of first that contain themselves
}

// link is a call in a cycle.
type link struct {
	*box
	feeds []*Node // the goals before it that looked its arguments up
}

func (c *cycle) last() link { return c.links[len(c.links)-1] }

// newCycle records the calls from first down to again, while their bindings stand.
func (e *explainer) newCycle(first, again *box) *cycle {
	c := &cycle{first: first}
	for b := again; b != first; b = b.parent {
		if b.proc.Visible() {
			c.links = append(c.links, link{b, e.feeds(b)})
		}
	}
	slices.Reverse(c.links)
	return c
}

func (e *explainer) feeds(b *box) (found []*Node) {
	s, written := e.origin(b)
	for _, before := range b.record.before.steps() {
		source, goal := e.origin(before.box)
		if p := before.box.proc; p == nil || goal == nil || written == nil || source.clause != s.clause ||
			!p.Visible() && !listed("|member|select|nth0|nth1|", before.box.name()) {
			continue
		}
		fed := func(v term.Term) bool {
			return message.Occurrences(v, written) > 0 && !slices.Contains(e.unbound(b, written), v)
		}
		if slices.ContainsFunc(e.unbound(before.box, goal), fed) {
			node := (&Node{Kind: GoalNode}).at(before.box.site).of(before.clause)
			node.Text, node.Note = e.describe(before)
			found = append(found, node)
		}
	}
	return found
}

// watchCall stops the run at a call that is sure to loop, or that is too deep.
func (e *explainer) watchCall(b *box) {
	e.noteGap(b)
	e.lastCall = e.calls
	if first := e.ancestry.enter(b); first != nil && first.record.acted == e.acted {
		if first.record.answers == 0 && !b.called.partial && !first.called.partial {
			// b will do all that first has done so far, which was to call b.
			e.certain = e.newCycle(first, b)
			panic(errBound)
		}
		e.noteRepeat(first, b)
	}
	if e.depth = b.depth; e.depth > e.deepest {
		e.tooDeep = e.nesting()
		panic(errBound)
	}
}

func (e *explainer) noteRepeat(first, b *box) {
	i := slices.IndexFunc(e.repeats, func(c *cycle) bool { return c.last().site == b.site && c.first.proc == b.proc })
	switch {
	case i < 0:
		e.repeats = append(e.repeats, e.newCycle(first, b))
	case e.repeats[i].first.record.done:
		e.repeats[i] = e.newCycle(first, b)
	default:
		e.repeats[i].goRound()
	}
}

// goRound counts a round. It looks for cyclic arguments while their bindings stand, but only once a loop is likely, as they may be large.
func (c *cycle) goRound() {
	const likely = 8
	if c.rounds++; c.rounds != likely {
		return
	}
	_, args, _ := term.Callable(c.first.goal)
	for i, arg := range args {
		if !term.Acyclic(arg) {
			c.cyclic = append(c.cyclic, i)
		}
	}
}

// watchExit counts an answer as a call, since passing answers up through a deep recursion is work too.
func (e *explainer) watchExit(b *box) {
	if b.record.answers > 1 {
		e.count(e.m)
	}
	if !b.proc.Visible() && (e.fertile == nil || e.fertile.record.done || b.record.answers > e.fertile.record.answers) &&
		isEndless(b) {
		e.fertile = b
	}
}

// isEndless reports whether b is a call of a library predicate that has no end of answers.
func isEndless(b *box) bool {
	args := b.called.args()
	open := func(i int) bool {
		_, tail := term.Skip(args[i])
		_, isSlot := tail.(term.Slot)
		return isSlot
	}
	switch name := b.name(); {
	case name == "repeat":
		return len(args) == 0
	case name == "between" && len(args) == 3:
		return listed("|inf|infinite|", message.TextOf(args[1])) && open(2)
	case len(args) == 2 && listed("|length|reverse|permutation|", name):
		return open(0) && open(1)
	case len(args) == 2 && name == "member", len(args) == 3 && listed("|nth0|nth1|", name) && open(0):
		return open(1)
	case len(args) == 2 && name == "last":
		return open(0)
	case len(args) == 3 && name == "append":
		return open(0) && open(2)
	case len(args) == 3 && name == "select":
		return open(1) && open(2)
	}
	return false
}

func (e *explainer) reportLoop() Verdict {
	const fewestRounds, fewestAnswers = 3, 10 // that show a loop to be what the search is busy with
	after := ""
	if e.found > 0 {
		after = " after " + count(e.found, "answer")
	}
	if c := e.certain; c != nil {
		e.say("%s never ends%s.", e.asked.text(e.m), after)
		e.reportCycle(c)
		return Endless
	}
	if e.depth > e.deepest {
		e.say("%s goes on%s until the calls are nested %d deep, where why/1 gives up.", e.asked.text(e.m), after, e.deepest)
	} else {
		e.say("%s goes on%s for %d calls, where why/1 gives up.", e.asked.text(e.m), after, min(e.calls, e.most))
	}
	var busiest *cycle
	for _, c := range e.repeats {
		if !c.first.record.done && c.rounds >= fewestRounds && (busiest == nil || c.rounds > busiest.rounds) {
			busiest = c
		}
	}
	switch b := e.fertile; {
	case busiest != nil:
		e.reportCycle(busiest)
	case e.tooDeep != nil:
		e.reportNesting(e.tooDeep)
	case b != nil && b.record.answers >= fewestAnswers && !b.record.done:
		e.reportGenerator(b, nil)
	case len(e.path) > 0:
		e.onlyLong = len(e.repeats) == 0 && e.fertile == nil && e.calls-e.lastCall < e.calls/2
		e.reportRunning()
	}
	return Unfinished
}

// reportRunning shows what a long search was doing.
func (e *explainer) reportRunning() {
	const most = 4
	list := e.say("It was last in:")
	for _, b := range e.path[:min(most, len(e.path))] {
		list.call(b.called.text(e.m), b.site)
	}
}

// consumer returns the goal that has refused the answers of b, or the findall/3 or the like that collects them.
func (e *explainer) consumer(b *box) (refusing, collecting *box) {
	for ; b != nil; b = b.parent {
		if r := e.recordOf(b.parent).refused; r != nil &&
			slices.ContainsFunc(r.record.before.steps(), func(s *step) bool { return s.box == b }) {
			return r, nil
		}
		if b.parent != nil && listed("|findall|bagof|setof|aggregate_all|forall|", b.parent.name()) {
			return nil, b.parent
		}
	}
	return nil, nil
}

// reportGenerator explains a call that gives answers without end. c is its recursion, if it is the user's.
func (e *explainer) reportGenerator(b *box, c *cycle) {
	refusing, collecting := e.consumer(b)
	s, _ := e.origin(b)
	list := e.say("This call gives answers without end:")
	list.call(b.called.text(e.m), b.site)
	if refusing != nil {
		e.say("This goal refuses them, and so asks for the next:").call(refusing.called.text(e.m), refusing.site)
	}
	if c != nil {
		e.reportSlice(c)
	}
	name := b.called.text(e.m)
	switch {
	case collecting != nil:
		e.hint("generator", collecting.record.via,
			"%s/%d waits for the last answer of %s, and there is none: bound it, or take a few with limit/2",
			collecting.name(), collecting.proc.Arity, name)
	case refusing == nil:
	case e.nears(refusing):
		e.onlyLong = true
		e.say("The answers are coming closer to passing it, so the search may only be long.")
	case listed("|fail|false|", refusing.name()):
		e.hint("generator", s.clause,
			"fail asks %s for one more answer for ever: end the loop with a test that succeeds in the end, and a cut", name)
	case e.acted > 0 || b.name() == "repeat":
		e.hint("generator", s.clause,
			"%s starts again each time that %s fails, and only the success of that goal ends the loop",
			name, refusing.called.text(e.m))
	case e.hintReorderCallers(b, name+" generates before its test, and never runs out"):
	case c != nil && e.hintReorderCycle("generator", c, name+" recurses on unbound arguments before its test, and never runs out",
		""):
	default:
		e.hint("generator", s.clause,
			"%s generates before its test, and never runs out, so the search ends only if an answer passes; if none may, "+
				"give it a bound first, as between/3 or length/2 with a known length does",
			name)
	}
}

// hintReorder advises moving a later goal before this one, if that makes the search end. also is another cure, or empty.
func (e *explainer) hintReorder(cause string, s *source, goal term.Term, problem, also string) bool {
	goals := message.Conjuncts(s.Body)
	at := indexOf(goals, goal)
	if at < 0 || s.isNonterminal(s.Head) {
		return false
	}
	for later := at + 1; later < len(goals) && !term.Is(goals[later], term.Cut); later++ {
		if ends, answers := e.ends(s.withBody(moved(goals, later, at))); ends && answers >= e.found &&
			!listed("|fail|false|", message.TextOf(goals[later])) {
			return e.hint(cause, s.clause,
				"%s: reorder the goals %s so that %s comes before %s%s",
				problem, s.where(), e.show(s, goals[later]), e.show(s, goal), also)
		}
	}
	return false
}

func (e *explainer) hintReorderCallers(b *box, problem string) bool {
	const nearest = 3
	for n := 0; b != nil && n < nearest; b, n = b.parent, n+1 {
		if s, written := e.origin(b); written != nil && e.hintReorder("generator", s, written, problem, "") {
			return true
		}
	}
	return false
}

func (e *explainer) hintReorderCycle(cause string, c *cycle, problem, also string) bool {
	return slices.ContainsFunc(c.links[:min(len(c.links), 4)], func(l link) bool {
		s, written := e.origin(l.box)
		return written != nil && e.hintReorder(cause, s, written, problem, also)
	})
}

// reportSlice shows the failure slice: the clauses of the cycle, each as far as the call that goes round.
func (e *explainer) reportSlice(c *cycle) {
	const most = 6
	slice := e.say("This much of the program loops by itself:")
	for _, l := range c.links {
		s, written := e.origin(l.box)
		if s.clause == nil {
			continue
		}
		text := placeOf(s.clause) + ": " + e.sliceText(s, written)
		if !slices.ContainsFunc(slice.Children, func(n *Node) bool { return n.Text == text }) {
			slice.add(GoalNode, text).of(s.clause)
		}
	}
	slice.elide(most, 0, "clauses")
}

func (e *explainer) sliceText(s *source, last term.Term) string {
	neck, grammar := " :- ", s.isNonterminal(s.Head)
	if grammar {
		neck = " --> "
	}
	var parts []string
	goals := message.Conjuncts(s.Body)
	for i, goal := range goals {
		text := writeWithin(e.m, goal, message.WithBlanks(goal, s.names), argument)
		if sides, ok := term.Match(goal, term.Equals, 2); grammar && ok && e.show(s, sides[0]) == "_" {
			terminals, _ := term.Prefix(sides[1])
			text = e.show(s, term.List(terminals...))
		} else if s.isNonterminal(goal) {
			text = e.show(s, goal)
		} else if grammar {
			text = fmt.Sprintf("{%s}", text)
		}
		if text != "[]" {
			parts = append(parts, text)
		}
		if last != nil && i < len(goals)-1 && !term.Walk(goal,
			func(part term.Term) bool { return term.Compare(part, last) != 0 }) {
			return e.show(s, s.Head) + neck + strings.Join(parts, ", ") + ", ..."
		}
	}
	return e.show(s, s.Head) + neck + strings.Join(parts, ", ") + "."
}
