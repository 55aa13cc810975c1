package mistake

// LeftRecursion is a rule that leads back to the same call. Its methods are the ways in which that comes about.
type LeftRecursion struct {
	Predicate string
	// Place is where the rule is, as in "at path.pl:3", or "" if the message shows that anyway.
	Place string
	// Tables says that tabling is a cure too.
	Tables bool
}

// OrTable returns the advice to table a predicate, to follow another cure.
func OrTable(predicate string) string { return ", or put `:- table " + predicate + ".` above it" }

// Reorder is the cure of a goal that must come earlier. place is as in LeftRecursion.
func Reorder(place, first, second string) string {
	return placed("reorder the goals", place) + " so that " + first + " comes before " + second
}

func placed(subject, place string) string {
	if place == "" {
		return subject
	}
	return subject + " " + place
}

func (r LeftRecursion) mistake(problem, cure string) Mistake {
	if r.Tables {
		cure += OrTable(r.Predicate)
	}
	return Mistake{"left_recursion", "left recursion: " + problem, cure}
}

func (r LeftRecursion) rule() string { return placed("the rule", r.Place) }

func (r LeftRecursion) callsItself() string {
	return r.Predicate + " calls itself before anything has made the problem smaller"
}

// Misordered has a goal after the recursive call that belongs before it.
func (r LeftRecursion) Misordered(goal, call string) Mistake {
	return r.mistake(r.callsItself(), Reorder(r.Place, goal, call))
}

// NoStep has no goal that could be moved, as when both of its goals are recursive.
func (r LeftRecursion) NoStep() Mistake {
	return r.mistake(r.callsItself(), "start "+r.rule()+" with a goal that takes one step and does not recurse")
}

// Grammar is a grammar rule.
func (r LeftRecursion) Grammar() Mistake {
	return r.mistake(r.Predicate+" calls itself before it has read anything", "make "+r.rule()+" read something first")
}

// Mutual goes round through another predicate.
func (r LeftRecursion) Mutual(other string) Mistake {
	return r.mistake(r.Predicate+" and "+other+" are defined by each other", "define one of them without the other")
}

// Symmetric only puts its arguments in another order.
func (r LeftRecursion) Symmetric() Mistake {
	return r.mistake(r.rule()+" turns the call round, and then back again",
		"give the facts a name of their own, and call that both ways")
}

// SameArguments passes on just what it was given.
func (r LeftRecursion) SameArguments() Mistake {
	return Mistake{
		Cause:   "no_progress",
		Problem: placed(r.Predicate+" calls itself with the same arguments", r.Place),
		Cure:    "each call must be for a smaller problem",
	}
}

// BaseCaseLast would give answers, if its base case were tried first.
func (r LeftRecursion) BaseCaseLast() Mistake {
	return Mistake{
		Cause:   "clause_order",
		Problem: "the base case of " + r.Predicate + " is never tried, because " + r.rule() + " always matches",
		Cure:    "put the base case first",
	}
}
