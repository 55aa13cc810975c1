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
func (r *Reporter) unboundHint(stack []*machine.Goal, call term.Term, origin Origin) (hint string) {
	if len(stack) > 1 && stack[0] == stack[1] { // under a debugger, the goal is there as its own caller too
		stack = stack[1:]
	}
	s := r.settingOf(stack[0])
	if !isArithmetic(s.goal) || !fits(s.goal, call) {
		return ""
	}
	goal := r.written(s.goal, s.names)
	if v := Reassigns(s.goal); v != nil {
		return mistake.Reassignment(goal, s.names[v]).Cure
	}
	name, sides, _ := term.Callable(s.goal)
	_, values, _ := term.Callable(call)
	isAssignment := name.String() == "is"
	leftHasValue := term.IsNumber(values[0]) || IsExpression(sides[0])
	if isAssignment && leftHasValue && term.IsVar(values[1]) {
		return mistake.Backwards(goal, r.written(term.Pair(name, sides[1], sides[0]), s.names)).Cure
	}
	explain := func(v *term.Var, value term.Term) {
		if hint == "" && term.IsVar(value) {
			hint = r.whyUnbound(stack, s, v, origin)
		}
	}
	if !isAssignment {
		align(sides[0], values[0], explain)
	}
	align(sides[1], values[1], explain)
	return hint
}

func (r *Reporter) whyUnbound(stack []*machine.Goal, s setting, v *term.Var, origin Origin) string {
	if hint := r.BindingHint(v, s.names, s.later, Occurrences(v, s.earlier) > 0); hint != "" {
		return hint
	}
	clause := stack[0].Clause
	return cmp.Or(r.callerHint(stack, s, v, origin), r.recursionHint(clause.Proc, s, v), r.calleeHint(clause, s, v))
}

// recursionHint is for M is N-1 before a recursive call that has M where the head has N, when N has no value.
// Then N is either an accumulator, which a base case hands back, or the result.
func (r *Reporter) recursionHint(p *machine.Proc, s setting, v *term.Var) string {
	rule := Rule{s.head, term.List(s.later...)}
	at := slices.Index(rule.Args(), term.Term(v))
	sides, isAssignment := term.Match(s.goal, term.NewAtom("is"), 2)
	if !isAssignment || at < 0 {
		return ""
	}
	for _, call := range rule.Recursions() {
		if call[at] != sides[0] {
			continue
		}
		for result := at + 1; result < len(call); result++ {
			if call[result] == rule.Args()[result] && handsBack(p, at, result) {
				return fmt.Sprintf("%s is an accumulator: the first call must give argument %d a value to start from, "+
					"such as 0", s.names[v], at+1)
			}
		}
		return fmt.Sprintf("is/2 cannot work backwards: if %s is the result, make the recursive call first, "+
			"and then work %[1]s out from %s", s.names[v], r.written(sides[0], s.names))
	}
	return ""
}

// handsBack reports whether a fact of p has one variable as both of these arguments.
func handsBack(p *machine.Proc, accumulator, result int) bool {
	return slices.ContainsFunc(p.Clauses(), func(c *machine.Clause) bool {
		slot, isVariable := c.Args()[accumulator].(term.Slot)
		return isVariable && c.Goals == nil && c.Args()[result] == term.Term(slot)
	})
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
			slot, isVariable := other.Args()[at].(term.Slot)
			if isVariable && other.Source != nil && Occurrences(slot, other.Head)+Occurrences(slot, other.Body) == 1 {
				return fmt.Sprintf("%s has not given %s a value: the clause at %s:%d leaves argument %d of %s unbound",
					r.written(goal, s.names), s.names[v], other.Source.File, other.Source.Pos.Line, at+1,
					Predicate{Name: name, Arity: len(args)})
			}
		}
	}
	return ""
}

// callerHint follows v, an argument of the head in s, to a caller that gives it its value only after the call.
func (r *Reporter) callerHint(stack []*machine.Goal, s setting, v *term.Var, origin Origin) string {
	_, parameters, _ := term.Callable(s.head)
	at := slices.IndexFunc(parameters, func(parameter term.Term) bool { return Occurrences(v, parameter) > 0 })
	if at < 0 || len(stack) < 2 {
		return ""
	}
	call := stack[1]
	if call.Proc == nil || call.Proc.Target() != stack[0].Clause.Proc || call.Clause.Source == nil {
		return ""
	}
	caller := r.settingOf(call)
	_, args, _ := term.Callable(r.m.Unqualified(caller.goal))
	passed, ok := args[at].(*term.Var)
	if !ok || Occurrences(passed, caller.earlier) > 0 {
		return ""
	}
	firstLater := len(call.Clause.Goals) - len(caller.later)
	for i, goal := range caller.later {
		if !r.canBind(goal, passed, false) {
			continue
		}
		// Any goal but an assignment may only test what the call was to find, and then to move it would lose answers.
		if !assigns(goal, passed) && !r.moveHelps(origin, call.Clause, firstLater+i, firstLater-1) {
			return ""
		}
		return fmt.Sprintf("the caller at %s:%d passes %s before it has a value: move %s before %s",
			call.Clause.Source.File, call.Pos.Line, caller.names[passed],
			r.written(goal, caller.names), r.written(caller.goal, caller.names))
	}
	return ""
}

func (r *Reporter) moveHelps(origin Origin, c *machine.Clause, from, to int) bool {
	return r.MoveHelps != nil && origin.Sentence != nil && r.MoveHelps(r.m, origin.goal(), c, from, to)
}

func isArithmetic(goal term.Term) bool {
	name, args, _ := term.Callable(goal)
	return len(args) == 2 && (IsNamed(goal, "is") || IsComparison(name))
}

// BindingHint says how to give a value to v, which a goal needs. later are the goals after it.
// mentioned says that the head or an earlier goal has v too, and so may be where the value should have come from.
func (r *Reporter) BindingHint(v *term.Var, names map[*term.Var]string, later []term.Term, mentioned bool) string {
	for _, goal := range later {
		if r.canBind(goal, v, mentioned) {
			return fmt.Sprintf("goals run from left to right: move this goal after %s, which gives %s its value",
				r.written(goal, names), names[v])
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

// assigns reports whether goal is V is Expression or V = Value.
func assigns(goal term.Term, v *term.Var) bool {
	_, sides, _ := term.Callable(goal)
	isAssignment := len(sides) == 2 && IsNamed(goal, "is", "=")
	return isAssignment && term.Deref(sides[0]) == v && Occurrences(v, sides[1]) == 0
}

// canBind reports whether a goal is there to bind v. If nothing else mentions v, any call may be that does not need it.
func (r *Reporter) canBind(goal term.Term, v *term.Var, mentioned bool) bool {
	name, args, _ := term.Callable(goal)
	at := slices.IndexFunc(args, func(arg term.Term) bool { return term.Deref(arg) == v })
	switch {
	case len(args) == 2 && IsNamed(goal, "is", "="):
		return assigns(goal, v)
	case at < 0 || len(args) > machine.MaxArity:
		return false
	case IsNamed(goal, "between", "member", "select", "length"):
		return true
	case mentioned, machine.IsControl(name, len(args)), IsNamed(goal, `\=`, "==", `\==`):
		return false
	}
	p := r.m.User.Lookup(name, len(args)).Target()
	return !IsComparison(name) && !p.Traits.Has(machine.Prints)
}

func (r *Reporter) written(t term.Term, names map[*term.Var]string) string {
	return r.m.Syntax.Format(t, syntax.Style{Quoted: true, Spacing: true, MaxDepth: 8, Names: WithBlanks(t, names)})
}

// WithBlanks returns the names of the variables of t, with _ for each that has none.
func WithBlanks(t term.Term, names map[*term.Var]string) map[*term.Var]string {
	all := map[*term.Var]string{}
	for _, v := range term.Variables(t) {
		all[v] = cmp.Or(names[v], "_")
	}
	return all
}
