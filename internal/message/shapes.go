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
	if _, isCompound := term.Deref(t).(*term.Struct); !isCompound {
		return false
	}
	size := 0
	return term.Walk(t, func(part term.Term) bool {
		size++
		s, isCompound := part.(*term.Struct)
		if !isCompound {
			return term.IsNumber(part) || term.IsVar(part)
		}
		return size < largest && s.Functor() != term.ListCell && arith.Exists(s.Functor(), len(s.Args))
	})
}

// IsNamed reports whether t is an atom or a compound with one of these names.
func IsNamed(t term.Term, names ...string) bool {
	name, _, ok := term.Callable(t)
	return ok && slices.Contains(names, name.String())
}

// IsComparison reports whether name/2 compares numbers.
func IsComparison(name term.Atom) bool {
	return slices.Contains([]string{"<", ">", "=<", ">=", "=:=", `=\=`}, name.String())
}

// Reassigns returns the variable that a goal such as N is N+1 tries to change, or nil.
func Reassigns(goal term.Term) *term.Var {
	name, args, _ := term.Callable(goal)
	if len(args) != 2 || !IsNamed(goal, "=", "is") {
		return nil
	}
	v, _ := term.Deref(args[0]).(*term.Var)
	_, operands, _ := term.Callable(args[1])
	if v == nil || len(operands) != 2 || !IsNamed(args[1], "+", "-", "*", "/", "//") {
		return nil
	}
	commutes := IsNamed(args[1], "+", "*")
	if term.Deref(operands[0]) == v || (commutes && term.Deref(operands[1]) == v) {
		return v
	}
	if IsNamed(args[1], "+") && IsNamed(operands[0], "+", "*") { // N*10+D
		return Reassigns(term.Pair(name, v, operands[0]))
	}
	return nil
}

// Misspelt reports whether one name may be a slip for the other.
// Names that only number or pluralise each other are not.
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

// IsGrammarRule reports whether c was written with -->: only the translation uses a variable twice without naming it.
func IsGrammarRule(c *machine.Clause) bool {
	args := c.Args()
	if c.Source == nil || len(args) < 2 {
		return false
	}
	rest, isSlot := args[len(args)-1].(term.Slot)
	return isSlot && isAddedList(c, rest)
}

// isAddedList reports whether a variable of c is one that the translation of a grammar rule has added.
func isAddedList(c *machine.Clause, v term.Slot) bool {
	return c.Name(v) == "" && Occurrences(v, c.Head)+Occurrences(v, c.Body) > 1
}

// Resembles reports whether two constants differ only by a slip:
// in spelling, or in being an atom, a string or a number.
func Resembles(a, b term.Term) bool {
	a, b = term.Deref(a), term.Deref(b)
	x, y := TextOf(a), TextOf(b)
	if x == "" || y == "" || term.Compare(a, b) == 0 {
		return false
	}
	areNames := !term.IsNumber(a) && !term.IsNumber(b)
	return x == y || (areNames && Misspelt(x, y))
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
