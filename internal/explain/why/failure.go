package why

import (
	"fmt"
	"maps"
	"slices"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/explain/ports"
	"chessprolog/internal/explain/tree"
	"chessprolog/internal/explain/why/run"
	"chessprolog/internal/message"
)

func (r *report) tooFewAnswers(hasHint bool) {
	r.say("%s has only %s.", r.Asked.Text(r.M), message.Count(r.Found, "answer"))
	if !hasHint {
		r.say("To see why some answer is missing, put its values in the goal and ask why/1.")
	}
}

// failure shows the way to the deepest goal that failed, and what became of each of its clauses.
func (r *report) failure() {
	r.say("%s fails.", r.Asked.Text(r.M))
	f := r.Deepest()
	if f == nil {
		return
	}
	if r.Parse != nil {
		r.parse()
		return
	}
	r.pathToFailure()
	if f.Reason != "" {
		r.say("It fails because %s.", f.Reason)
	}
	if f.IsUsers() {
		r.clauses(f)
	}
	r.otherClauses()
}

func (r *report) pathToFailure() {
	const first, last = 2, 3
	var path *tree.Node
	switch {
	case len(r.Failures) > 1:
		path = r.say("The deepest goal that fails is the last of these:")
	case ports.SameShape(r.Deepest().Called.Goal, r.Asked.Goal):
		return
	default:
		path = r.say("The goal that fails is:")
	}
	for i, f := range r.Failures {
		if i <= first || i >= len(r.Failures)-last {
			r.addCall(path, f.Call)
		} else {
			path.Add(tree.Goal, "") // it is elided, so to write it would be wasted
		}
	}
	path.Elide(first, last, "calls")
}

// clauses says what became of each clause. Of many, it picks those that came closest.
func (r *report) clauses(f *run.Failure) {
	const most = 6
	name, clauses := ports.Indicator(r.M, f.Proc), f.Proc.Clauses()
	if len(clauses) == 0 {
		r.say("%s has no clauses.", name)
		return
	}
	if f.Proc.Tabled && len(f.Attempts) == 0 {
		r.say("The table of %s has no such answer.", name)
		return
	}
	call := r.instanceOf(f)
	order, closeness := make([]int, len(clauses)), make([]int, len(clauses))
	for i, c := range clauses {
		order[i], closeness[i] = i, call.firstMismatch(c)
	}
	slices.SortStableFunc(order, func(a, b int) int { return closeness[b] - closeness[a] })
	closest := order[:min(most, len(order))]
	slices.Sort(closest)

	list := r.say("The clauses of %s:", name)
	for _, i := range closest {
		call.addClause(list, clauses[i])
	}
	if rest := len(clauses) - len(closest); rest > 0 {
		list.Add(tree.Remark, fmt.Sprintf("and %d more, which come no closer", rest))
	}
}

// otherClauses shows those that also matched the nearest caller to have any. The mistake may as well be in one of them.
func (r *report) otherClauses() {
	callers := r.Failures[:len(r.Failures)-1]
	for _, f := range slices.Backward(callers) {
		var list *tree.Node
		for _, a := range f.Attempts {
			if a.Clause == nil || a.Stopped == f.Cause {
				continue
			}
			if list == nil {
				list = r.say("The other clauses that match %s:", f.Called.Text(r.M))
			}
			r.instanceOf(f).addClause(list, a.Clause)
		}
		if list != nil {
			return
		}
	}
}

// failedCall is a failure with fresh variables, to compare with the heads of its predicate.
type failedCall struct {
	*run.Failure
	run   *run.Run
	args  []term.Term
	names ports.Names
}

func (r *report) instanceOf(f *run.Failure) failedCall {
	goal, names := f.Called.Instance(r.M)
	_, args, _ := term.Callable(goal)
	return failedCall{f, r.Run, args, names}
}

// attempt returns nil if the run did not enter c.
func (f failedCall) attempt(c *machine.Clause) *run.Attempt {
	for i, a := range f.Attempts {
		if a.Clause == c {
			return &f.Attempts[i]
		}
	}
	return nil
}

// firstMismatch returns the first argument that does not unify with the head of c, or the arity.
func (f failedCall) firstMismatch(c *machine.Clause) int {
	if f.attempt(c) != nil {
		return len(f.args)
	}
	return ports.FirstMismatch(f.run.M, c, f.args)
}

func (f failedCall) addClause(under *tree.Node, c *machine.Clause) {
	slots := make([]term.Term, c.Vars)
	head := f.run.M.Instantiate(c.Head, slots)
	names := message.WithBlanks(head, c.NamesOf(slots))
	text := ports.PlaceOf(c) + ": " + c.Proc.Scope.Syntax().Format(head, ports.Style(names))
	if i := f.firstMismatch(c); i < len(f.args) {
		text += " does not match: " + f.mismatch(head, names, i)
	} else {
		text += " " + f.outcome(c)
	}
	under.Add(tree.Failure, text).Of(c)
}

// mismatch shows argument i of the call and of a head, once the arguments before it have been unified.
func (f failedCall) mismatch(head term.Term, names ports.Names, i int) (text string) {
	m := f.run.M
	_, wanted, _ := term.Callable(head)
	maps.Copy(names, f.names)
	write := func(t term.Term) string { return ports.WriteWithin(m, t, names, ports.Argument) }
	m.Try(func() bool {
		m.Unify(term.List(wanted[:i]...), term.List(f.args[:i]...))
		text = fmt.Sprintf("argument %d is %s, not %s", i+1, write(f.args[i]), write(wanted[i]))
		return true
	})
	return text
}

// outcome says what became of a clause whose head unifies with the call.
func (f failedCall) outcome(c *machine.Clause) string {
	a := f.attempt(c)
	switch {
	case a == nil:
		return f.whyNotEntered(c)
	case a.Stopped == nil:
		return "matches, but its body fails"
	case a.Stopped.Reason != "":
		return "matches, but " + a.Stopped.Called.Text(f.run.M) + " fails, because " + a.Stopped.Reason
	}
	return "matches, but " + a.Stopped.Called.Text(f.run.M) + " fails"
}

func (f failedCall) whyNotEntered(c *machine.Clause) string {
	hasCut := slices.ContainsFunc(f.run.Cuts, func(cut *machine.Goal) bool { return cut.Clause.Proc == f.Proc })
	switch {
	case c.Matching && !term.Subsumes(c.Args(), f.args, make([]term.Term, c.Vars)):
		return "does not match, as the head of a => rule binds nothing in the call"
	case c.Matching:
		return "is not tried, as a => rule above it has been chosen"
	case hasCut:
		return "is not tried, because of a cut above it"
	case f.Called.Constrained:
		return "is ruled out by a constraint"
	case f.Called.Partial:
		return "does not match"
	}
	return "is not tried"
}
