package machine

import (
	terms "course/19-terms"
	mini "course/22-prolog"
)

// MayMatch is may_match/2, for a head and a goal of the same predicate. It binds nothing.
func MayMatch(head, goal terms.Term) bool {
	_, heads := mini.Split(head)
	_, goals := mini.Split(goal)
	if len(heads) == 0 {
		return true
	}
	a, b := terms.Deref(heads[0]), terms.Deref(goals[0])
	_, aIsVar := a.(*terms.Var)
	_, bIsVar := b.(*terms.Var)
	left, leftOK := a.(*terms.Compound)
	right, rightOK := b.(*terms.Compound)
	if leftOK && rightOK {
		return left.Name == right.Name && len(left.Args) == len(right.Args)
	}
	return aIsVar || bIsVar || a == b
}
