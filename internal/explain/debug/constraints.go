package debug

import (
	"strings"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/lib/clpfd"
	"chessprolog/internal/message"
)

// domains lists `X in 1..3` for the first few variables of t that have a domain.
func domains(m *machine.Machine, t term.Term, known names) string {
	const most, mostParts = 8, 2000
	var shown []string
	seen, parts := map[*term.Var]bool{}, 0
	term.Walk(t, func(part term.Term) bool {
		if v, ok := part.(*term.Var); ok && !seen[v] {
			seen[v] = true
			if domain := clpfd.Domain(m, v); domain != nil {
				shown = append(shown, write(m, v, known)+" in "+writeConstraint(m, domain, nil))
			}
		}
		parts++
		return len(shown) <= most && parts < mostParts
	})
	if len(shown) > most {
		shown[most] = "..."
	}
	return strings.Join(shown, ", ")
}

// writeConstraint uses the solver's operators, whether or not user has imported them.
func writeConstraint(m *machine.Machine, t term.Term, known names) string {
	return m.LibraryModule("clpfd").Syntax().Format(m.Unqualified(t), styleOf(known, 0))
}

// constraintAgainst says which constraint has made the call b fail, or returns "". Its bindings have just been undone.
func (e *explainer) constraintAgainst(b *box) string {
	const mostAsked = 2000 // a search may meet millions of dead ends
	conflict, found := clpfd.TakeConflict(e.m)
	if !found && !b.called.constrained || b.proc.Visible() && len(b.record.attempts) > 0 {
		return ""
	}
	if e.conflicts++; e.conflicts > mostAsked {
		return ""
	}
	about := b.goal
	if conflict.Constraint != nil {
		about = term.Cons(conflict.Constraint, about)
	}
	known := namesFor(e.m, about, b)
	given := domains(e.m, about, known)
	if given != "" {
		given = ", given " + given
	}
	switch {
	case found && listed("|label|labeling|indomain|", b.name()) && conflict.Constraint != nil:
		return "every choice of values breaks a constraint; the last to break was " +
			writeConstraint(e.m, conflict.Constraint, known) + given
	case found && conflict.Constraint != nil:
		outcome := " cannot hold"
		if name := known[conflict.Variable]; name != "" && name != "_" {
			outcome = " leaves no value for " + name
		}
		return "the constraint " + writeConstraint(e.m, conflict.Constraint, known) + outcome + given
	case found:
		return "the value is outside the domain" + given
	}
	return e.delayedAgainst(b, known)
}

// delayedAgainst names the delayed goals, such as dif/2, that have refused a unification which would otherwise succeed.
func (e *explainer) delayedAgainst(b *box, known names) string {
	const most = 3
	_, args, _ := term.Callable(b.goal)
	if !(b.name() == "=" && e.m.Store.CanUnify(args[0], args[1]) || b.proc.Visible() && len(matching(e.m, b.proc, args)) > 0) {
		return ""
	}
	defer e.m.SetDebugger(e.m.Debugger())
	e.m.SetDebugger(nil)
	twin, goals := e.m.CopyWithGoals(b.goal)
	renamed, copies := names{}, term.Variables(twin)
	for i, v := range term.Variables(b.goal) {
		renamed[copies[i]] = known[v]
	}
	var texts []string
	for _, goal := range goals[:min(most, len(goals))] {
		texts = append(texts, writeConstraint(e.m, goal, message.WithBlanks(goal, renamed)))
	}
	if texts == nil {
		return ""
	}
	return "it breaks " + message.Enumerate(texts, "or")
}
