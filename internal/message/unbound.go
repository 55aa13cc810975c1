package message

import (
	"cmp"
	"fmt"
	"slices"

	"chessprolog/internal/engine/arith"
	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/message/mistake"
)

// setting is a goal in its clause, with variables of their own.
type setting struct {
	goal, head term.Term
	earlier    term.Term // the head, and the goals before it
	later      []term.Term
	names      map[*term.Var]string
}

func (r *Reporter) settingOf(g *machine.Goal) setting {
	c := g.Clause
	slots := make([]term.Term, c.Vars)
	s := setting{goal: r.m.Instantiate(g.Term, slots), head: r.m.Instantiate(c.Head, slots)}
	s.earlier = s.head
	passed := false
	for _, conjunct := range c.Goals {
		holds := false
		conjunct.Each(func(inner *machine.Goal) { holds = holds || inner == g })
		switch goal := r.m.Instantiate(conjunct.Term, slots); {
		case passed:
			s.later = append(s.later, goal)
		case !holds || conjunct != g:
			s.earlier = term.Cons(goal, s.earlier)
		}
		passed = passed || holds
	}
	s.names = c.NamesOf(slots)
	return s
}

// unboundHint says why a variable of an arithmetic goal had no value in that call, if its clause or its caller's
// shows the reason.
func (r *Reporter) unboundHint(stack []*machine.Goal, call term.Term) (hint string) {
	if len(stack) > 1 && stack[0] == stack[1] { // under a debugger, the goal is there as its own caller too
		stack = stack[1:]
	}
	s := r.settingOf(stack[0])
	name, args, _ := term.Callable(s.goal)
	if !isArithmetic(s.goal) || !fits(s.goal, call) {
		return ""
	}
	if v := Reassigns(s.goal); v != nil {
		return mistake.Reassignment(r.written(s.goal, s.names), s.names[v]).Cure
	}
	_, values, _ := term.Callable(call)
	if name.String() == "is" && term.IsVar(values[1]) && IsExpression(args[0]) {
		return "is/2 works out its right side: write " + r.written(term.Pair(name, args[1], args[0]), s.names)
	}
	for i := range args {
		align(args[i], values[i], func(v *term.Var, value term.Term) {
			if hint == "" && term.IsVar(value) && (i == 1 || name.String() != "is") {
				hint = cmp.Or(r.BindingHint(v, s.names, s.later, Occurrences(v, s.earlier) > 0), r.callerHint(stack, s, v),
					accumulatorHint(stack[0].Clause.Proc, s, v), r.resultHint(s, v), r.calleeHint(stack[0].Clause, s, v))
			}
		})
	}
	return hint
}

// accumulatorHint is for an argument that the recursion adds to, and that the base case hands back.
func accumulatorHint(p *machine.Proc, s setting, v *term.Var) string {
	rule := Rule{s.head, term.List(s.later...)}
	at := slices.Index(rule.Args(), term.Term(v))
	sides, assigns := term.Match(s.goal, term.NewAtom("is"), 2)
	if !assigns || at < 0 {
		return ""
	}
	for _, call := range rule.Recursions() {
		for result, passed := range call {
			handsBack := func(c *machine.Clause) bool {
				slot, open := c.Args()[at].(term.Slot)
				return open && c.Goals == nil && c.Args()[result] == term.Term(slot)
			}
			if result > at && call[at] == sides[0] && passed == rule.Args()[result] &&
				slices.ContainsFunc(p.Clauses(), handsBack) {
				return fmt.Sprintf("%s is an accumulator: the first call must give argument %d a value to start from, such as 0",
					s.names[v], at+1)
			}
		}
	}
	return ""
}

// resultHint is for M is N-1 before a recursive call that has M where the head has N, when N is what the caller asks for.
func (r *Reporter) resultHint(s setting, v *term.Var) string {
	rule := Rule{s.head, term.List(s.later...)}
	at := slices.Index(rule.Args(), term.Term(v))
	sides, assigns := term.Match(s.goal, term.NewAtom("is"), 2)
	if !assigns || at < 0 || !slices.ContainsFunc(rule.Recursions(),
		func(call []term.Term) bool { return call[at] == sides[0] }) {
		return ""
	}
	return fmt.Sprintf("is/2 cannot work backwards: if %s is the result, make the recursive call first, "+
		"and then work %[1]s out from %s", s.names[v], r.written(sides[0], s.names))
}

// calleeHint is for a variable that an earlier call was to bind, when a fact of that predicate has nothing for it.
func (r *Reporter) calleeHint(c *machine.Clause, s setting, v *term.Var) string {
	const mostClauses = 50
	if Occurrences(v, s.head) > 0 || Occurrences(v, s.earlier) != 1 {
		return ""
	}
	goals, _ := term.Prefix(s.earlier)
	for _, goal := range goals {
		name, args, _ := term.Callable(goal)
		at := slices.Index(args, term.Term(v))
		if at < 0 {
			continue
		}
		p, _ := r.m.Resolve(term.Pair(term.Colon, c.Proc.Scope, goal))
		clauses := p.Target().Clauses()
		for _, other := range clauses[:min(len(clauses), mostClauses)] {
			if slot, open := other.Args()[at].(term.Slot); open && other.Source != nil &&
				Occurrences(slot, other.Head)+Occurrences(slot, other.Body) == 1 {
				return fmt.Sprintf("%s has not given %s a value: the clause at %s:%d leaves argument %d of %s unbound",
					r.written(goal, s.names), s.names[v], other.Source.File, other.Source.Pos.Line, at+1,
					Predicate{Name: name, Arity: len(args)})
			}
		}
	}
	return ""
}

// callerHint follows v, an argument of the head in s, to a caller that gives it its value only after the call.
func (r *Reporter) callerHint(stack []*machine.Goal, s setting, v *term.Var) string {
	_, parameters, _ := term.Callable(s.head)
	at := slices.IndexFunc(parameters, func(parameter term.Term) bool { return Occurrences(v, parameter) > 0 })
	if at < 0 || len(stack) < 2 || stack[1].Proc == nil || stack[1].Proc.Target() != stack[0].Clause.Proc ||
		stack[1].Clause.Source == nil {
		return ""
	}
	caller := r.settingOf(stack[1])
	_, args, _ := term.Callable(r.m.Unqualified(caller.goal))
	passed, ok := args[at].(*term.Var)
	if !ok || Occurrences(passed, caller.earlier) > 0 {
		return ""
	}
	for _, goal := range caller.later {
		if canBind(goal, passed, false) {
			return fmt.Sprintf("the caller at %s:%d passes %s before it has a value: move %s before %s",
				stack[1].Clause.Source.File,
				stack[1].Pos.Line, caller.names[passed], r.written(goal, caller.names), r.written(caller.goal, caller.names))
		}
	}
	return ""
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
			return "goals run from left to right: move this goal after " + r.written(goal, names) + ", which gives " + names[v] +
				" its value"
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
	case mentioned || IsComparison(name) || slices.Contains([]string{`\+`, `\=`, "==", `\==`, ";", "->", "write", "writeln",
		"print"}, name.String()):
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
