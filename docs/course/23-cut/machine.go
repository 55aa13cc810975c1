// Package cut is the Prolog of lesson 22, with the cut, if-then-else and negation.
package cut

import (
	terms "course/19-terms"
	mini "course/22-prolog"
)

// Machine keeps the program, the trail and the builtins of lesson 22. Only its solver is new.
type Machine struct{ *mini.Machine }

// Solve is as in lesson 22. A cut in the goal reaches no further than the goal.
func (m Machine) Solve(goal terms.Term, next mini.Next) bool {
	cut := false
	return m.Body(goal, &cut, next) || cut
}

// Body solves a part of a clause's body. All the parts of one call share the flag cut.
func (m Machine) Body(goal terms.Term, cut *bool, next mini.Next) bool {
	key, args := mini.Split(goal)
	switch key {
	case "!/0":
		return Cut(cut, next)
	case ",/2":
		return m.Body(args[0], cut, func() bool { return m.Body(args[1], cut, next) })
	case ";/2":
		if left, parts := mini.Split(args[0]); left == "->/2" {
			return m.IfThenElse(parts[0], parts[1], args[1], cut, next)
		}
		return m.Body(args[0], cut, next) && m.Body(args[1], cut, next)
	case "->/2":
		return m.IfThenElse(args[0], args[1], terms.Atom("fail"), cut, next)
	case `\+/1`:
		return m.Not(args[0], next)
	}
	if mini.Builtins[key] != nil {
		return m.Machine.Solve(goal, next)
	}
	return m.Call(goal, next)
}
