package message

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"chessprolog/internal/engine/arith"
	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

// This file recognises the shapes of mistakes that both a run and `chessprolog check` can meet.

// IsExpression reports whether t is a compound that is/2 could work out, once its variables are numbers.
func IsExpression(t term.Term) bool {
	const largest = 1000
	size := 0
	return !term.IsAtomic(t) && !term.IsVar(t) && term.Walk(t, func(t term.Term) bool {
		s, compound := t.(*term.Struct)
		size++
		return size < largest && (term.IsNumber(t) || term.IsVar(t) ||
			compound && s.Functor() != term.ListCell && arith.Exists(s.Functor(), len(s.Args)))
	})
}

// IsComparison reports whether name/2 compares numbers.
func IsComparison(name term.Atom) bool {
	return slices.Contains([]string{"<", ">", "=<", ">=", "=:=", `=\=`}, name.String())
}

// Reassigns returns the variable that a goal such as N is N+1 tries to change, or nil.
func Reassigns(goal term.Term) *term.Var {
	name, args, _ := term.Callable(goal)
	if len(args) != 2 || name != term.Equals && name.String() != "is" {
		return nil
	}
	v, _ := term.Deref(args[0]).(*term.Var)
	operator, operands, _ := term.Callable(args[1])
	if v == nil || len(operands) != 2 || !slices.Contains([]string{"+", "-", "*", "/", "//"}, operator.String()) {
		return nil
	}
	if term.Deref(operands[0]) == v || term.Deref(operands[1]) == v && (operator == term.Plus || operator == '*') {
		return v
	}
	if inner, _, _ := term.Callable(operands[0]); operator == term.Plus && (inner == term.Plus || inner == '*') { // N*10+D
		return Reassigns(term.Pair(name, v, operands[0]))
	}
	return nil
}

// ReassignmentHint is the cure for a goal that tries to change the variable of that name.
func ReassignmentHint(name string) string {
	return "a variable never changes its value: give the new value a new name, such as " + NextName(name) +
		", and use that from there on"
}

// NextName names the variable that follows one: N1 for N.
func NextName(name string) string {
	if strings.HasSuffix(name, "1") {
		return strings.TrimSuffix(name, "1") + "2"
	}
	return name + "1"
}

// Misspelt reports whether one name may be a slip for the other. Names that only number or pluralise each other are not.
func Misspelt(a, b string) bool {
	stem := func(s string) string { return strings.TrimRightFunc(s, unicode.IsDigit) }
	x, y := squash(a), squash(b)
	switch shortest := min(len(x), len(y)); {
	case a == b || shortest < 3:
		return false
	case slices.Equal(x, y):
		return true
	case stem(a) == stem(b) || a+"s" == b || b+"s" == a:
		return false
	default:
		tolerance := 1 + min(1, shortest/8)
		return distance(x, y, tolerance) <= tolerance
	}
}

// Conjuncts lists the goals of a conjunction.
func Conjuncts(body term.Term) (goals []term.Term) {
	for {
		parts, ok := term.Match(body, term.Comma, 2)
		if !ok {
			return append(goals, term.Deref(body))
		}
		goals, body = append(goals, Conjuncts(parts[0])...), parts[1]
	}
}

// Occurrences counts the places where v stands in t.
func Occurrences(v term.Term, t term.Term) (n int) {
	v = term.Deref(v)
	term.Walk(t, func(part term.Term) bool {
		if part == v {
			n++
		}
		return true
	})
	return n
}

// Rule is a clause with variables of its own.
type Rule struct{ Head, Body term.Term }

// Args returns the arguments of the head.
func (r Rule) Args() []term.Term {
	_, args, _ := term.Callable(r.Head)
	return args
}

// Uses counts the places where v stands in the clause.
func (r Rule) Uses(v term.Term) int { return Occurrences(v, r.Head) + Occurrences(v, r.Body) }

// Recursions lists the arguments of each call that the clause makes to its own predicate.
func (r Rule) Recursions() (calls [][]term.Term) {
	name, own, _ := term.Callable(r.Head)
	term.Walk(r.Body, func(t term.Term) bool {
		if called, args, _ := term.Callable(t); called == name && len(args) == len(own) {
			calls = append(calls, args)
		}
		return true
	})
	return calls
}

// Accumulation is a predicate that builds a value in one argument, and hands another down unchanged for the result.
type Accumulation struct {
	Base                int // the only clause that does not recurse
	Accumulator, Result int // arguments, from 0
}

// DroppedAccumulator finds a base case that does not hand the accumulator to the result.
// If certain is false, the base case tests the accumulator, which may be all that it is for.
func DroppedAccumulator(rules []Rule) (found Accumulation, certain, ok bool) {
	const mostClauses = 20
	isBase := func(r Rule) bool { return len(r.Recursions()) == 0 }
	if found.Base = slices.IndexFunc(rules, isBase); found.Base < 0 || len(rules) < 2 || len(rules) > mostClauses ||
		slices.ContainsFunc(rules[found.Base+1:], isBase) {
		return found, false, false
	}
	base, steps := rules[found.Base], slices.Delete(slices.Clone(rules), found.Base, found.Base+1)
	idle := func(t term.Term) bool { return term.IsAtomic(t) || term.IsVar(t) && base.Uses(t) == 1 }
	for result, handed := range slices.Backward(base.Args()) {
		if !idle(handed) || slices.ContainsFunc(steps, func(r Rule) bool { return !r.handsDown(result) }) {
			continue
		}
		for i, last := range base.Args() {
			built, used := false, false
			for _, r := range steps {
				builds, uses := r.accumulates(i)
				built, used = built || builds, used || uses
			}
			if i != result && idle(last) && built && !used && len(base.Args()) > 2 {
				found.Accumulator, found.Result = i, result
				return found, term.IsVar(last), true
			}
		}
	}
	return found, false, false
}

// handsDown reports whether the clause does nothing with argument i but pass it on.
func (r Rule) handsDown(i int) bool {
	v, calls := term.Deref(r.Args()[i]), r.Recursions()
	return term.IsVar(v) && r.Uses(v) == 1+len(calls) &&
		!slices.ContainsFunc(calls, func(args []term.Term) bool { return term.Deref(args[i]) != v })
}

// accumulates reports whether the clause adds to argument i, and whether it has any other use for it.
func (r Rule) accumulates(i int) (builds, uses bool) {
	v, calls := term.Deref(r.Args()[i]), r.Recursions()
	if r.handsDown(i) {
		return false, false
	}
	if !term.IsVar(v) || r.Uses(v) != 2 || len(calls) != 1 {
		return false, true
	}
	next := calls[0][i]
	builds = Occurrences(v, next) > 0 || term.IsVar(next) && r.Uses(next) == 2 &&
		slices.ContainsFunc(Conjuncts(r.Body), func(goal term.Term) bool {
			name, _, _ := term.Callable(goal)
			return Occurrences(v, goal) > 0 && Occurrences(next, goal) > 0 &&
				slices.Contains([]string{"is", "=", "append"}, name.String())
		})
	return builds, !builds
}

// IsGrammarRule reports whether c was written with -->: only the translation uses a variable twice without naming it.
func IsGrammarRule(c *machine.Clause) bool {
	args := c.Args()
	if c.Source == nil || len(args) < 2 {
		return false
	}
	rest, isSlot := args[len(args)-1].(term.Slot)
	return isSlot && c.Name(rest) == "" && Occurrences(rest, c.Head)+Occurrences(rest, c.Body) > 1
}

// Resembles reports whether two constants differ only by a slip: in spelling, or in being an atom, a string or a number.
func Resembles(a, b term.Term) bool {
	a, b = term.Deref(a), term.Deref(b)
	x, y := TextOf(a), TextOf(b)
	return x != "" && y != "" && term.Compare(a, b) != 0 && (x == y || !term.IsNumber(a) && !term.IsNumber(b) && Misspelt(x, y))
}

// TextOf returns the characters of an atom, a string or an integer, and "" for any other term.
func TextOf(t term.Term) string {
	switch t := term.Deref(t).(type) {
	case term.Atom:
		return t.String()
	case term.String:
		return string(t)
	case term.Int:
		return strconv.FormatInt(int64(t), 10)
	}
	return ""
}

// CommaForBar finds [H,T] in a recursive clause that treats T as the rest of the list, and returns it with [H|T].
// rules are all the clauses of the predicate.
func CommaForBar(r Rule, rules []Rule) (list, cure term.Term) {
	calls := r.Recursions()
	if len(calls) != 1 {
		return nil, nil
	}
	for i, own := range r.Args() {
		isEnd := func(other Rule) bool { return term.IsList(other.Args()[i]) && len(other.Recursions()) == 0 }
		isOpen := func(other Rule) bool {
			cells, tail := term.Skip(other.Args()[i])
			return cells > 0 && term.IsVar(tail)
		}
		for n, pair := range [][2]term.Term{{own, calls[0][i]}, {calls[0][i], own}} { // a list taken apart, or an accumulator
			items, tail := term.Prefix(pair[0])
			last := len(items) - 1
			if last > 0 && term.Is(tail, term.Nil) && term.IsVar(items[last]) && items[last] == term.Deref(pair[1]) &&
				(n == 1 || slices.ContainsFunc(rules, isEnd) && !slices.ContainsFunc(rules, isOpen)) {
				return pair[0], term.PartialList(items[:last], items[last])
			}
		}
	}
	return nil, nil
}
