package lint

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"chessprolog/internal/engine/arith"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/message"
	"chessprolog/internal/message/mistake"
)

// This file judges one goal, given what the goals before it may have bound.

func (w *walk) never(g phrase, hint string) {
	w.warn(w.cl.file, g.layout, "never_succeeds", w.cl.show(g.term)+" can never succeed", hint)
}

// note reports a mistake that why/1 knows too, in the same words.
func (c *Checker) note(cl *clause, at phrase, m mistake.Mistake) {
	c.noteFix(cl, at, m, nil)
}

func (w *walk) reassigns(g phrase, v term.Term) {
	w.note(w.cl, g, mistake.Reassignment(w.cl.show(g.term), w.cl.show(v)))
}

// value returns what t is known to be.
func (w *walk) value(t term.Term) term.Term {
	if v, ok := t.(*term.Var); ok && w.seen[v] != nil {
		return w.seen[v]
	}
	return t
}

func (w *walk) isFresh(t term.Term) bool {
	v, ok := t.(*term.Var)
	return ok && !w.maybeBound(v)
}

func (w *walk) checkBuiltin(g phrase, in setting) {
	name, args, _ := term.Callable(g.term)
	if in.caught || w.cl.isNonterminal(g.term) {
		return
	}
	switch keyOf(g.term).String() {
	case "is/2":
		w.checkIs(g, in)
	case "=/2", "==/2", `\=/2`, `\==/2`:
		w.checkEquation(g, in)
	case "./3":
		w.checkDot(g)
	case "append/3":
		if term.IsVar(args[2]) && args[0] == args[2] && g.arg(1).is(term.ListCell, 2) {
			w.reassigns(g, args[2])
		}
	}
	if len(args) == 2 && message.IsComparison(name) && w.checkExpression(g, g.arg(0)) {
		w.checkExpression(g, g.arg(1))
	}
}

func (w *walk) checkIs(g phrase, in setting) {
	name, sides, _ := term.Callable(g.term)
	left, right := sides[0], sides[1]
	switch v := message.Reassigns(g.term); {
	case v != nil:
		w.reassigns(g, v)
	case w.isFresh(right) && (message.IsExpression(left) || w.mayBeNumber(left)):
		cure := term.Pair(name, right, left)
		w.noteCure(w.cl, g, mistake.Backwards(w.cl.show(g.term), w.cl.show(cure)), cure)
	case message.IsExpression(left):
		w.never(g, "is/2 works out only its right side; =:= compares two expressions")
	default:
		if w.checkExpression(g, g.arg(1)) && term.IsNumber(right) {
			w.checkEquation(g, in)
		}
	}
}

// mayBeNumber reports whether t is a number, or a variable that an earlier goal, and not the head, may have bound.
func (w *walk) mayBeNumber(t term.Term) bool {
	inHead := w.cl.head.term != nil && message.Occurrences(t, w.cl.head.term) > 0
	if term.IsVar(t) {
		return !w.isFresh(t) && !inHead
	}
	return term.IsNumber(t)
}

// checkExpression reports the first part of e that arithmetic cannot work out, and whether there is none.
func (w *walk) checkExpression(g, e phrase) bool {
	name, args, callable := term.Callable(e.term)
	switch v, isVar := e.term.(*term.Var); {
	case isVar && !w.maybeBound(v):
		var later []term.Term
		for _, goal := range w.later {
			later = append(later, goal.term)
		}
		hint := w.report.BindingHint(v, w.cl.nameOf(), later, false)
		w.warn(w.cl.file, e.layout, "unbound_arithmetic",
			fmt.Sprintf("nothing can have bound %s, and %s/2 needs a value there", w.cl.show(v), keyOf(g.term).name),
			cmp.Or(hint, "the head or an earlier goal must bind it; check the spelling too"))
		return false
	case name == term.ListCell && len(args) == 2 && !term.Is(args[1], term.Nil):
		w.warn(w.cl.file, e.layout, "not_evaluable", w.cl.show(e.term)+" is a list, not a number",
			"is/2 is for arithmetic: to build a list, use =")
		return false
	case !callable || name == term.ListCell:
		return true
	case !arith.Exists(name, len(args)):
		text, hint := w.report.NotEvaluable(term.Indicator(name, len(args)))
		w.warn(w.cl.file, e.layout, "not_evaluable", text, hint)
		return false
	}
	for i := range args {
		if !w.checkExpression(g, e.arg(i)) {
			return false
		}
	}
	return true
}

// checkEquation judges =, ==, \= and \==, and is/2 with a number on its right.
func (w *walk) checkEquation(g phrase, in setting) {
	name, sides, _ := term.Callable(g.term)
	isNegative := strings.HasPrefix(name.String(), `\`)
	isUnevaluated := func(sum, number term.Term) bool { return message.IsExpression(sum) && term.IsNumber(number) }
	switch {
	case isUnevaluated(sides[0], sides[1]) || isUnevaluated(sides[1], sides[0]):
		cure := term.Make("=:=", sides...)
		if isNegative {
			cure = term.Make(`=\=`, sides...)
		}
		w.noteCure(w.cl, g, mistake.ComparedAsTerms(w.cl.show(g.term), name.String(), w.cl.show(cure)), cure)
	case w.buildsOnItself(g):
		w.reassigns(g, sides[0])
	case isNegative:
		w.checkEarlyTest(g, in)
	case !in.tested:
		w.checkSides(g)
	}
	assigns := message.IsNamed(g.term, "=", "is") && w.isFresh(sides[0]) && !term.IsVar(sides[1])
	if assigns {
		w.see(sides[0])
		w.seen[sides[0].(*term.Var)] = sides[1]
	}
}

// buildsOnItself reports whether g is like N = N+1 or L = [X|L], for a variable that may have a value.
func (w *walk) buildsOnItself(g phrase) bool {
	v, value := g.arg(0).term, g.arg(1)
	if !g.is(term.Equals, 2) || !term.IsVar(v) || w.isFresh(v) {
		return false
	}
	return message.Reassigns(g.term) != nil || (value.is(term.ListCell, 2) && message.Occurrences(v, value.term) > 0)
}

// checkSides reports an equation whose sides can never be the same.
func (w *walk) checkSides(g phrase) {
	left, right := g.arg(0).term, g.arg(1).term
	fresh := slices.IndexFunc([]term.Term{left, right}, w.isFresh)
	switch {
	case message.IsNamed(g.term, "==") && left != right && fresh >= 0:
		cure := term.Pair(term.Equals, left, right)
		found := mistake.Identity(w.cl.show(g.term), w.cl.show(g.arg(fresh).term), w.cl.show(cure))
		found.Cause = "never_succeeds"
		w.noteCure(w.cl, g, found, cure)
	case w.m.CanUnify(w.value(left), w.value(right)):
	case w.value(left) != left:
		w.reassigns(g, left)
	default:
		w.never(g, "its two sides can never be the same")
	}
}

// checkEarlyTest reports a negation, \= or \== that runs before the goals which bind its variables.
func (w *walk) checkEarlyTest(g phrase, in setting) {
	const mostSearched = 50
	name, args, _ := term.Callable(g.term)
	isDoubleNegation := len(args) == 1 && g.arg(0).is(term.Not, 1)
	if in.tested || isDoubleNegation {
		return
	}
	later := w.later[:min(len(w.later), mostSearched)]
	var variables []string
	last := -1
	for _, v := range term.Variables(g.term) {
		isInsideSide := len(args) == 2 && !slices.Contains(args, term.Term(v)) // as in X \= f(_), which is a fair test
		if w.maybeBound(v) || isInsideSide {
			continue
		}
		binds := func(goal phrase) bool {
			isOwn := in.module.find(keyOf(goal.term)) != nil
			generates := isOwn || message.IsNamed(goal.term, "member", "select", "between", "is")
			return generates && message.Occurrences(v, goal.term) > 0
		}
		if i := slices.IndexFunc(later, binds); i >= 0 {
			variables, last = append(variables, w.cl.show(v)), max(last, i)
		}
	}
	if variables == nil {
		return
	}
	withDif := ""
	if len(args) == 2 {
		withDif = w.cl.show(term.Make("dif", args...))
	}
	binder := w.cl.show(later[last].term)
	w.note(w.cl, g, mistake.EarlyTest(w.cl.show(g.term), name.String(), variables, binder, withDif))
}

// checkMatch reports a call that the heads of its predicate rule out.
func (w *walk) checkMatch(g phrase, p *predicate, in setting) {
	const mostHeads = 2000 // every call is compared with every head
	if !w.isFixed(p) || len(p.clauses) > mostHeads {
		return
	}
	if in.caught || p.key != keyOf(g.term) {
		return
	}
	_, args, _ := term.Callable(g.term)
	for i, arg := range args {
		value := w.value(arg)
		_, operands, _ := term.Callable(value)
		if message.IsExpression(value) && slices.ContainsFunc(operands, term.IsNumber) && p.wantsNumber(i) {
			w.note(w.cl, g.arg(i), mistake.Unevaluated(w.cl.show(value)))
			return
		}
	}
	call := w.m.Copy(g.term) // a recursive call shares its variables with one of the heads
	matches := func(cl *clause) bool { return w.m.CanUnify(cl.head.term, call) }
	if !in.tested && !slices.ContainsFunc(p.clauses, matches) {
		w.never(g, "it matches no clause of "+p.named().String()+w.slipIn(args, p))
	}
}

// slipIn names an argument that may be miswritten, as the end of a hint. It may be "".
func (w *walk) slipIn(args []term.Term, p *predicate) string {
	for i, arg := range args {
		for _, cl := range p.clauses {
			if wanted := cl.rule().Args()[i]; message.Resembles(arg, wanted) {
				return fmt.Sprintf("; line %d has %s, not %s", cl.head.layout.Pos.Line, cl.show(wanted), w.cl.show(arg))
			}
		}
	}
	for _, arg := range args {
		if term.IsAtomic(arg) && message.IsNamed(arg, "x", "y", "z") && w.cl.rule().Uses(arg) > 1 {
			name := message.TextOf(arg)
			return fmt.Sprintf("; %s is a constant: for a variable, write %s", name, strings.ToUpper(name))
		}
	}
	return ""
}

// wantsNumber reports whether a head has a number as argument i, and none can take a sum apart.
func (p *predicate) wantsNumber(i int) (wants bool) {
	for _, cl := range p.clauses {
		arg := cl.rule().Args()[i]
		if !term.IsNumber(arg) && !term.IsVar(arg) {
			return false
		}
		wants = wants || term.IsNumber(arg)
	}
	return wants
}
