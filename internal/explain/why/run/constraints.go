package run

import (
	"chessprolog/internal/engine/term"
	"chessprolog/internal/explain/ports"
	"chessprolog/internal/lib/clpfd"
	"chessprolog/internal/message"
)

// constraintAgainst says which constraint has made c fail, or returns "". The bindings of c have just been undone.
func (r *recorder) constraintAgainst(c *Call) string {
	const mostTraced = 2000 // a search may meet millions of dead ends
	conflict, found := clpfd.TakeConflict(r.M)
	bodyFailed := c.IsUsers() && len(c.attempts) > 0
	if bodyFailed || (!found && !c.Called.Constrained) {
		return ""
	}
	r.conflicts++
	if r.conflicts > mostTraced {
		return ""
	}
	about := c.Goal
	if conflict.Constraint != nil {
		about = term.Cons(conflict.Constraint, about)
	}
	names := ports.NamesFor(r.M, about, c.Box)
	if !found {
		return r.delayedAgainst(c, names)
	}
	given := ports.Domains(r.M, about, names)
	if given != "" {
		given = ", given " + given
	}
	if conflict.Constraint == nil {
		return "the value is outside the domain" + given
	}
	constraint := ports.WriteConstraint(r.M, conflict.Constraint, names)
	if c.Is("label", "labeling", "indomain") {
		return "every choice of values breaks a constraint; the last to break was " + constraint + given
	}
	if name := names[conflict.Variable]; name != "" && name != "_" {
		return "the constraint " + constraint + " leaves no value for " + name + given
	}
	return "the constraint " + constraint + " cannot hold" + given
}

// delayedAgainst names the delayed goals, such as dif/2, that have refused a unification which would otherwise succeed.
func (r *recorder) delayedAgainst(c *Call, names ports.Names) string {
	const most = 3
	if !r.wouldUnify(c) {
		return ""
	}
	defer r.M.SetDebugger(r.M.Debugger())
	r.M.SetDebugger(nil)
	copied, goals := r.M.CopyWithGoals(c.Goal)
	namesOfCopies, copies := ports.Names{}, term.Variables(copied)
	for i, v := range term.Variables(c.Goal) {
		namesOfCopies[copies[i]] = names[v]
	}
	var texts []string
	for _, goal := range goals[:min(most, len(goals))] {
		texts = append(texts, ports.WriteConstraint(r.M, goal, message.WithBlanks(goal, namesOfCopies)))
	}
	if texts == nil {
		return ""
	}
	return "it breaks " + message.Enumerate(texts, "or")
}

func (r *recorder) wouldUnify(c *Call) bool {
	if c.IsUsers() {
		return len(ports.MatchingClauses(r.M, c.Proc, c.Args())) > 0
	}
	sides, isEquation := term.Match(c.Goal, term.Equals, 2)
	return isEquation && r.M.Store.CanUnify(sides[0], sides[1])
}
