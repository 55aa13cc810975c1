// Package mistake words each mistake that more than one tool knows. `chessprolog check` finds one in the text, and
// why/1 or an error finds it in a run; the student reads the same words from all of them.
//
// Each function takes its terms already written. A caller that shows no source line adds the place to the first,
// as in "N is N+1 at count.pl:2". Start with [Mistake].
package mistake

import (
	"fmt"
	"strings"
)

// Mistake is what is wrong, and what to do about it.
type Mistake struct {
	// Cause is its kind, as a fixed word for programs, such as "left_recursion".
	Cause         string
	Problem, Cure string
}

// String puts it in one line.
func (m Mistake) String() string { return m.Problem + "; " + m.Cure }

// Enumerate joins items as a sentence does: a, b and c.
func Enumerate(items []string, conjunction string) string {
	last := len(items) - 1
	if last == 0 {
		return items[0]
	}
	return strings.Join(items[:last], ", ") + " " + conjunction + " " + items[last]
}

// NextName names the variable that follows one: N1 for N.
func NextName(name string) string {
	if stem, ok := strings.CutSuffix(name, "1"); ok {
		return stem + "2"
	}
	return name + "1"
}

// Reassignment is a goal, such as N is N+1, that gives a variable a second value.
func Reassignment(goal, variable string) Mistake {
	return Mistake{
		Cause:   "reassignment",
		Problem: goal + " cannot change " + variable,
		Cure: "a variable never changes its value: give the new value a new name, such as " + NextName(variable) +
			", and use that from there on",
	}
}

// ComparedAsTerms is a goal such as H mod 2 = 0. test is its operator, and cure the goal with the right one.
func ComparedAsTerms(goal, test, cure string) Mistake {
	outcome := "never"
	if strings.HasPrefix(test, `\`) {
		outcome = "always"
	}
	return Mistake{
		Cause:   "unevaluated",
		Problem: goal + " compares a term with a number, so it " + outcome + " succeeds",
		Cure:    test + " does no arithmetic: write " + cure,
	}
}

// Unevaluated is an expression, such as N-1, that is passed where its value is meant.
func Unevaluated(expression string) Mistake {
	return Mistake{
		Cause:   "unevaluated",
		Problem: expression + " is a term, not a number",
		Cure:    "Prolog does no arithmetic in arguments or in =: work it out first with is/2, as in J is I+1",
	}
}

// Backwards is a goal such as X+1 is Y. cure has its sides the other way round.
func Backwards(goal, cure string) Mistake {
	return Mistake{
		Cause:   "never_succeeds",
		Problem: goal + " can never succeed",
		Cure:    "is/2 works out its right side: write " + cure,
	}
}

// Identity is == on a variable that was to get its value there. cure has = in its place.
func Identity(goal, variable, cure string) Mistake {
	return Mistake{
		Cause:   "identity",
		Problem: goal + " only compares, and " + stillUnbound([]string{variable}),
		Cure:    "to give it a value, write " + cure,
	}
}

// EarlyTest is a negation, \= or \== that runs before the goal which binds its variables.
// test is its operator, and withDif the same test by dif/2, or "".
func EarlyTest(goal, test string, variables []string, binder, withDif string) Mistake {
	meaning := "asks whether the goal fails for every value"
	switch test {
	case `\==`:
		meaning = "always succeeds"
	case `\=`:
		meaning = "fails, since a variable unifies with anything"
	}
	cure := "move it after " + binder
	if withDif != "" {
		cure += ", or write " + withDif
	}
	return Mistake{"early_test", goal + " runs while " + stillUnbound(variables) + ", so it " + meaning, cure}
}

func stillUnbound(variables []string) string {
	if len(variables) == 1 {
		return variables[0] + " is still unbound"
	}
	return Enumerate(variables, "and") + " are still unbound"
}

// Grouping is a call of bagof/3 or setof/3 with free variables. cure says how to write it.
func Grouping(predicate string, variables []string, cure string) Mistake {
	return Mistake{
		Cause:   "grouping",
		Problem: predicate + " gives a separate list for each value of " + Enumerate(variables, "and"),
		Cure:    "for one list of them all, write " + cure,
	}
}

// CommaForBar is [H,T] for [H|T].
func CommaForBar(list string, items int, rest, cure string) Mistake {
	return Mistake{
		Cause:   "list_pattern",
		Problem: fmt.Sprintf("%s is a list of exactly %d items", list, items),
		Cure:    "for a list whose rest is " + rest + ", write " + cure,
	}
}

// DroppedAccumulator is a base case that does not hand back what has been built. cure is the head that does.
func DroppedAccumulator(baseCase, predicate, cure string) Mistake {
	return Mistake{
		Cause:   "dropped_accumulator",
		Problem: "the base case " + baseCase + " drops the accumulator that " + predicate + " has built",
		Cure:    "hand it back, as in " + cure,
	}
}

// NoBaseCase is a predicate that always recurses. call is one that a base case should take, and stray is a fact for
// a predicate with nearly the same name. Either may be "".
func NoBaseCase(predicate, call, stray string) Mistake {
	cure := "it needs a base case, a clause that does not recurse"
	if call != "" {
		cure = "it needs a base case, a clause for " + call
	}
	if stray != "" {
		cure += " (is the fact for " + stray + " meant as that?)"
	}
	return Mistake{"no_base_case", "every clause of " + predicate + " calls it again", cure}
}
