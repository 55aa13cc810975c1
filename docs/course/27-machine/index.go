package machine

import terms "course/19-terms"

// MayMatch is may_match/2, for a head and a goal of the same predicate. It binds nothing.
func MayMatch(head, goal terms.Term) bool {
	panic("not written yet: MayMatch, in 27-machine/index.go")
}
