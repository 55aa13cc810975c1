package debug

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/message"
)

// attempt is a clause whose head matched, and the failure that got furthest in its body.
type attempt struct {
	clause  *machine.Clause
	stopped *failure
}

// failure is a call that gave no answer at all. Failures after an answer are only the end of a search, and tell nothing.
type failure struct {
	*box
	reason   string // may be empty
	attempts []attempt
	cause    *failure // the failed call of the user's, inside this one, that leads deepest
	depth    int      // of the chain of causes
}

func (f *failure) isUsers() bool { return f != nil && f.proc != nil && f.proc.Visible() }

// leads reports whether f is, or holds, a failed call of the user's.
func (f *failure) leads() bool { return f.isUsers() || f != nil && f.cause != nil }

// rank orders the failures in one clause: a plain goal before one that was only tested, then the later, then the deeper.
func rank(f, g *failure) int {
	key := func(f *failure) []int {
		k := []int{1, 0, 0, f.depth}
		if f.site != nil {
			k[1], k[2] = f.site.Pos.Line, f.site.Pos.Column
			if f.site.Tested {
				k[0] = 0
			}
		}
		return k
	}
	return slices.Compare(key(f), key(g))
}

// blame offers the failure of b to its caller. reason is the constraint that was broken, or what a negation found a proof of.
func (e *explainer) blame(b *box, reason string) {
	caller := e.recordOf(b.parent)
	if caller.answers > 0 || len(caller.attempts) == 0 || e.found > 0 {
		return
	}
	f := &failure{box: b, reason: reason, attempts: b.record.attempts}
	for _, a := range f.attempts {
		if a.stopped.leads() && (f.cause == nil || a.stopped.depth > f.cause.depth) {
			f.cause = a.stopped
		}
	}
	if f.cause != nil {
		f.depth, f.attempts = f.cause.depth+1, shallow(f.attempts, f.cause)
	}
	latest := &caller.attempts[len(caller.attempts)-1]
	if old := latest.stopped; old == nil || rank(f, old) > 0 || b.parent == nil && f.proc != old.proc && !f.precedes(old) {
		latest.stopped = f
	}
}

// shallow keeps of each attempt only the goal that stopped it, except for the cause. The rest would hold on to the whole search.
func shallow(attempts []attempt, cause *failure) (kept []attempt) {
	const most = 6
	for i, a := range attempts {
		if a.stopped != nil && a.stopped != cause {
			a.stopped = &failure{box: a.stopped.box, reason: a.stopped.reason}
		}
		if i < most || a.stopped == cause {
			kept = append(kept, a)
		}
	}
	return kept
}

// reportRivals shows the other clauses that matched the nearest caller to have any. The mistake may as well be in one of them.
func (e *explainer) reportRivals(chain []*failure) {
	for _, f := range slices.Backward(chain[:len(chain)-1]) {
		rivals := slices.DeleteFunc(slices.Clone(f.attempts),
			func(a attempt) bool { return a.clause == nil || a.stopped == f.cause })
		if len(rivals) == 0 {
			continue
		}
		goal, known := f.called.revive(e.m)
		_, args, _ := term.Callable(goal)
		list := e.say("The other clauses that match %s:", f.called.text(e.m))
		for _, a := range rivals {
			list.add(FailureNode, placeOf(a.clause)+": "+e.judge(f, verdict{clause: a.clause, misfit: len(args)}, args,
				known)).of(a.clause)
		}
		return
	}
}

// precedes reports whether, of two goals of the query, f stands before g.
func (f *failure) precedes(g *failure) bool {
	return len(f.record.before.steps()) < len(g.record.before.steps())
}

// chain lists the failures from the query down to the deepest.
func (e *explainer) chain() (chain []*failure) {
	for f := e.root.attempts[0].stopped; f != nil; f = f.cause {
		chain = append(chain, f)
	}
	return chain
}

func (e *explainer) reportFailure() {
	asked, chain := e.asked.text(e.m), e.chain()
	if e.found > 0 {
		e.say("%s has only %s.", asked, count(e.found, "answer"))
		if !e.suspectCut() {
			e.say("To see why some answer is missing, put its values in the goal and ask why/1.")
		}
		return
	}
	if e.say("%s fails.", asked); len(chain) == 0 {
		return
	}
	f := chain[len(chain)-1]
	if e.reportParse() {
		e.diagnoseFailure(nil)
		return
	}
	if len(chain) > 1 || !sameShape(f.called.goal, e.asked.goal) {
		path := e.say("The deepest goal that fails is the last of these:")
		if len(chain) == 1 {
			path.Text = "The goal that fails is:"
		}
		const first, last = 2, 3
		for i, link := range chain {
			if path.Children = append(path.Children, nil); i <= first || i >= len(chain)-last {
				path.Children[i] = new(Node).call(link.called.text(e.m), link.site)
			}
		}
		path.elide(first, last, "calls")
	}
	if f.reason != "" {
		e.say("It fails %s.", f.because())
	}
	if f.isUsers() && f.proc.Tabled && len(f.attempts) == 0 && len(f.proc.Clauses()) > 0 {
		e.say("The table of %s has no such answer.", indicator(e.m, f.proc))
		return
	}
	if f.isUsers() {
		e.reportClauses(f)
	}
	e.reportRivals(chain)
	e.diagnoseFailure(f)
}

func (f *failure) because() string {
	if f.proc == nil {
		return "because " + f.reason + " holds"
	}
	return "because " + f.reason
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

// reportClauses says what became of each clause. Of many, it picks those that came closest.
func (e *explainer) reportClauses(f *failure) {
	const most = 6
	name, clauses := indicator(e.m, f.proc), f.proc.Clauses()
	if len(clauses) == 0 {
		e.say("%s has no clauses.", name)
		return
	}
	goal, known := f.called.revive(e.m)
	_, args, _ := term.Callable(goal)
	verdicts := make([]verdict, len(clauses))
	for i, c := range clauses {
		verdicts[i] = verdict{clause: c, order: i, misfit: firstMisfit(e.m, c, args)}
		if slices.ContainsFunc(f.attempts, func(a attempt) bool { return a.clause == c }) {
			verdicts[i].misfit = len(args)
		}
	}
	slices.SortStableFunc(verdicts, func(a, b verdict) int { return cmp.Compare(b.misfit, a.misfit) })
	verdicts = verdicts[:min(most, len(verdicts))]
	slices.SortFunc(verdicts, func(a, b verdict) int { return cmp.Compare(a.order, b.order) })

	list := e.say("The clauses of %s:", name)
	for _, v := range verdicts {
		list.add(FailureNode, placeOf(v.clause)+": "+e.judge(f, v, args, known)).of(v.clause)
	}
	if rest := len(clauses) - len(verdicts); rest > 0 {
		list.add(RemarkNode, fmt.Sprintf("and %d more, which come no closer", rest))
	}
}

type verdict struct {
	clause *machine.Clause
	order  int
	misfit int // the first argument that does not unify, or the arity
}

func firstMisfit(m *machine.Machine, c *machine.Clause, args []term.Term) (i int) {
	slots := make([]term.Term, c.Vars)
	m.Try(func() bool {
		for i < len(args) && m.Unify(m.Instantiate(c.Args()[i], slots), args[i]) {
			i++
		}
		return true
	})
	return i
}

func (e *explainer) judge(f *failure, v verdict, args []term.Term, given names) (text string) {
	m, c := e.m, v.clause
	slots := make([]term.Term, c.Vars)
	head := m.Instantiate(c.Head, slots)
	known := message.WithBlanks(head, c.NamesOf(slots))
	text = c.Proc.Scope.Syntax().Format(head, styleOf(known, 0))
	if i := v.misfit; i < len(args) {
		_, wanted, _ := term.Callable(head)
		m.Try(func() bool {
			m.Unify(term.List(wanted[:i]...), term.List(args[:i]...))
			maps.Copy(known, given)
			text += fmt.Sprintf(" does not match: argument %d is %s, not %s", i+1,
				writeWithin(m, args[i], known, argument), writeWithin(m, wanted[i], known, argument))
			return true
		})
		return text
	}
	at := slices.IndexFunc(f.attempts, func(a attempt) bool { return a.clause == c })
	switch {
	case at < 0 && slices.ContainsFunc(e.cuts, func(cut *machine.Goal) bool { return cut.Clause.Proc == f.proc }):
		return text + " is not tried, because of a cut above it"
	case at < 0 && f.called.constrained:
		return text + " is ruled out by a constraint"
	case at < 0 && (f.called.partial || c.Matching):
		return text + " does not match"
	case at < 0:
		return text + " is not tried"
	}
	stopped := f.attempts[at].stopped
	switch {
	case stopped == nil:
		return text + " matches, but its body fails"
	case stopped.reason != "":
		return text + " matches, but " + stopped.called.text(m) + " fails, " + stopped.because()
	}
	return text + " matches, but " + stopped.called.text(m) + " fails"
}
