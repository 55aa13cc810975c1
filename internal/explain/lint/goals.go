package lint

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"chessprolog/internal/engine/arith"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/message"
)

// This file judges one goal, given what the goals before it may have bound.

func (w *walk) never(g phrase, hint string) {
	w.warn(w.cl.file, g.layout, "never_succeeds", w.cl.show(g.term)+" can never succeed", hint)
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
	if in.caught || in.delayed || w.cl.isNonterminal(g.term) {
		return
	}
	switch k := keyOf(g.term).String(); {
	case k == "is/2" || len(args) == 2 && message.IsComparison(name):
		w.checkArithmetic(g, in)
	case k == "=/2" || k == "==/2" || k == `\=/2` || k == `\==/2`:
		w.checkEquation(g, in)
	case k == "append/3" && term.IsVar(args[2]) && args[0] == args[2] && keyOf(args[1]) == key{term.ListCell, 2}:
		w.never(g, message.ReassignmentHint(w.cl.show(args[2])))
	}
}

func (w *walk) checkArithmetic(g phrase, in setting) {
	name, args, _ := term.Callable(g.term)
	assigns := name.String() == "is"
	switch v := message.Reassigns(g.term); {
	case v != nil:
		w.warn(w.cl.file, g.layout, "reassignment", w.cl.show(g.term)+" cannot change "+w.cl.show(v),
			message.ReassignmentHint(w.cl.show(v)))
	case assigns && message.IsExpression(args[0]) && w.isFresh(args[1]):
		w.never(g, "is/2 works out its right side: write "+w.cl.show(term.Pair(name, args[1], args[0])))
	case assigns && message.IsExpression(args[0]):
		w.never(g, "is/2 works out only its right side; =:= compares two expressions")
	case assigns:
		if w.checkExpression(g, g.arg(1)) && term.IsNumber(args[1]) {
			w.checkEquation(g, in)
		}
	default:
		_ = w.checkExpression(g, g.arg(0)) && w.checkExpression(g, g.arg(1))
	}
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

func (w *walk) checkEquation(g phrase, in setting) {
	name, args, _ := term.Callable(g.term)
	left, right := w.value(args[0]), w.value(args[1])
	negative := name.String()[0] == '\\'
	unevaluated := func(sum, number term.Term) bool { return message.IsExpression(sum) && term.IsNumber(number) }
	switch {
	case unevaluated(args[0], args[1]) || unevaluated(args[1], args[0]):
		text, cure := " can never succeed", "=:="
		if negative {
			text, cure = " always succeeds", `=\=`
		}
		w.warn(w.cl.file, g.layout, "unevaluated", w.cl.show(g.term)+text,
			name.String()+" does no arithmetic: write "+w.cl.show(term.Make(cure, args...)))
	case name == term.Equals && term.IsVar(args[0]) && !w.isFresh(args[0]) && args[0] != args[1] &&
		message.Occurrences(args[0], args[1]) > 0 &&
		(message.Reassigns(g.term) != nil || keyOf(args[1]) == key{term.ListCell, 2}):
		w.warn(w.cl.file, g.layout, "reassignment", w.cl.show(g.term)+" cannot change "+w.cl.show(args[0]),
			message.ReassignmentHint(w.cl.show(args[0])))
	case negative:
		w.checkEarlyTest(g, in)
	case in.tested:
	case name.String() == "==" && args[0] != args[1] && (w.isFresh(args[0]) || w.isFresh(args[1])):
		w.never(g, "== only compares, and one side is a new variable; = would give it a value")
	case left != args[0] && !w.m.CanUnify(left, right):
		w.never(g, w.cl.show(args[0])+" is already "+w.cl.show(left)+", and "+message.ReassignmentHint(w.cl.show(args[0])))
	case !w.m.CanUnify(left, right):
		w.never(g, "its two sides can never be the same")
	}
	if v, ok := args[0].(*term.Var); ok && w.isFresh(v) && !negative && name.String() != "==" && !term.IsVar(args[1]) {
		w.see(v)
		w.seen[v] = args[1]
	}
}

// checkEarlyTest reports a negation, \= or \== that runs before the goal which binds its variable.
func (w *walk) checkEarlyTest(g phrase, in setting) {
	const mostSearched = 50
	name, args, _ := term.Callable(g.term)
	if in.tested || in.delayed || len(args) == 1 && keyOf(args[0]).name == term.Not {
		return
	}
	for _, v := range term.Variables(g.term) {
		if w.maybeBound(v) || len(args) == 2 && !slices.Contains(args, term.Term(v)) {
			continue
		}
		for _, later := range w.later[:min(len(w.later), mostSearched)] {
			k := keyOf(later.term)
			if message.Occurrences(v, later.term) == 0 ||
				in.module.find(k) == nil && !slices.Contains([]string{"member", "select", "between", "is"}, k.name.String()) {
				continue
			}
			hint := "move it after " + w.cl.show(later.term)
			if len(args) == 2 {
				hint += ", or use dif/2, which waits for values"
			}
			w.warn(w.cl.file, g.layout, "early_test", fmt.Sprintf("%s is still unbound when %s tests it", w.cl.show(v), name),
				hint)
			return
		}
	}
}

// checkMatch reports a call that the heads of its predicate rule out.
func (w *walk) checkMatch(g phrase, p *predicate, in setting) {
	const mostHeads = 2000 // every call is compared with every head
	if !w.isFixed(p) || len(p.clauses) > mostHeads || in.caught || p.key != keyOf(g.term) {
		return
	}
	_, args, _ := term.Callable(g.term)
	for i, arg := range args {
		if sum := w.value(arg); message.IsExpression(sum) && slices.ContainsFunc(sum.(*term.Struct).Args, term.IsNumber) &&
			p.wantsNumber(i) {
			w.warn(w.cl.file, g.arg(i).layout, "unevaluated",
				fmt.Sprintf("%s is a term, not a number, so it never matches the number in the head of %s", w.cl.show(sum),
					p.named()),
				"neither arguments nor = do arithmetic: work it out first with is/2")
			return
		}
	}
	call := w.m.Copy(g.term) // a recursive call shares its variables with one of the heads
	if in.tested || slices.ContainsFunc(p.clauses, func(cl *clause) bool { return w.m.CanUnify(cl.head.term, call) }) {
		return
	}
	hint := "it matches no clause of " + p.named().String()
	for i, arg := range args {
		for _, cl := range p.clauses {
			if wanted := cl.rule().Args()[i]; message.Resembles(arg, wanted) {
				w.never(g, fmt.Sprintf("%s; line %d has %s, not %s", hint, cl.head.layout.Pos.Line, cl.show(wanted),
					w.cl.show(arg)))
				return
			}
		}
	}
	for _, arg := range args {
		if name := message.TextOf(arg); len(name) == 1 && name >= "x" && name <= "z" && w.cl.rule().Uses(arg) > 1 {
			hint += fmt.Sprintf("; %s is a constant: for a variable, write %s", name, strings.ToUpper(name))
			break
		}
	}
	w.never(g, hint)
}

// wantsNumber reports whether a head has a number as argument i, and none can take a sum apart.
func (p *predicate) wantsNumber(i int) (wants bool) {
	for _, cl := range p.clauses {
		arg := cl.rule().Args()[i]
		if wants = wants || term.IsNumber(arg); !term.IsNumber(arg) && !term.IsVar(arg) {
			return false
		}
	}
	return wants
}
