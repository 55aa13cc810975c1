package diagnose

import (
	"slices"

	"chessprolog/prolog/internal/arith"
	"chessprolog/prolog/internal/machine"
	"chessprolog/prolog/internal/syntax"
	"chessprolog/prolog/internal/term"
)

// unboundHint says why a variable of an arithmetic goal had no value in that call, if its clause shows the reason.
func (r *Reporter) unboundHint(g *machine.Goal, call term.Term) string {
	c := g.Clause
	slots := make([]term.Term, c.Vars)
	written := r.m.Instantiate(g.Term, slots)
	name, args, _ := term.Callable(written)
	at := slices.IndexFunc(c.Goals, func(top *machine.Goal) (holds bool) {
		top.Each(func(inner *machine.Goal) { holds = holds || inner == g })
		return holds
	})
	if !isArithmetic(written) || !fits(written, call) || at < 0 {
		return ""
	}
	head := r.m.Instantiate(c.Head, slots)
	var later []term.Term
	earlier := head
	for i, other := range c.Goals {
		if i < at {
			earlier = term.Cons(r.m.Instantiate(other.Term, slots), earlier)
		} else if i > at {
			later = append(later, r.m.Instantiate(other.Term, slots))
		}
	}
	names := c.NamesOf(slots)
	if v := Reassigns(written); v != nil {
		return ReassignmentHint(names[v])
	}
	_, values, _ := term.Callable(call)
	if name.String() == "is" && term.IsVar(values[1]) && IsExpression(args[0]) {
		return "is/2 works out its right side: write " + r.written(term.Pair(name, args[1], args[0]), names)
	}
	hint := ""
	for i := range args {
		align(args[i], values[i], func(v *term.Var, value term.Term) {
			if hint == "" && term.IsVar(value) && (i == 1 || name.String() != "is") {
				hint = r.BindingHint(v, names, later, Occurrences(v, earlier) > 0)
			}
		})
	}
	return hint
}

func isArithmetic(goal term.Term) bool {
	name, args, _ := term.Callable(goal)
	return len(args) == 2 && (name.String() == "is" || IsComparison(name))
}

// BindingHint says how to give a value to v, which a goal needs. later are the goals after it.
// mentioned says that the head or an earlier goal has v too, and so may be where the value should have come from.
func (r *Reporter) BindingHint(v *term.Var, names map[*term.Var]string, later []term.Term, mentioned bool) string {
	for _, goal := range later {
		if canBind(goal, v, mentioned) {
			return "goals run from left to right: move this goal after " + r.written(goal, names) + ", which gives " + names[v] + " its value"
		}
	}
	if mentioned || names[v] == "" {
		return ""
	}
	var alike []string
	for _, other := range names {
		if Misspelt(names[v], other) {
			alike = append(alike, other)
		}
	}
	if len(alike) > 0 {
		return "is " + names[v] + " a misspelling of " + slices.Min(alike) + "?"
	}
	if arith.Exists(term.NewAtom(lowerFirst(names[v])), 0) && len(names[v]) > 1 {
		return "the constant is written " + lowerFirst(names[v]) + ", in lower case"
	}
	return ""
}

// canBind reports whether a goal is there to bind v. Any call may be, if nothing else has v.
func canBind(goal term.Term, v *term.Var, mentioned bool) bool {
	name, args, _ := term.Callable(goal)
	switch {
	case len(args) == 2 && (name.String() == "is" || name == term.Equals):
		return term.Deref(args[0]) == v && Occurrences(v, args[1]) == 0
	case slices.Contains([]string{"between", "member", "select", "length"}, name.String()):
	case mentioned || IsComparison(name) || slices.Contains([]string{`\+`, `\=`, "==", `\==`, ";", "->", "write", "writeln", "print"}, name.String()):
		return false
	}
	return slices.ContainsFunc(args, func(arg term.Term) bool { return term.Deref(arg) == v })
}

func (r *Reporter) written(t term.Term, names map[*term.Var]string) string {
	return r.m.Syntax.Format(t, syntax.Style{Quoted: true, Spacing: true, MaxDepth: 8, Names: WithBlanks(t, names)})
}

// WithBlanks returns the names of the variables of t, with _ for each that has none.
func WithBlanks(t term.Term, names map[*term.Var]string) map[*term.Var]string {
	all := map[*term.Var]string{}
	for _, v := range term.Variables(t) {
		if all[v] = names[v]; all[v] == "" {
			all[v] = "_"
		}
	}
	return all
}
