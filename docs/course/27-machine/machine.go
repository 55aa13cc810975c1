// Package machine runs the programs of lesson 22 as a real Prolog does: in one loop, with its stacks as data.
package machine

import terms "course/19-terms"

// Goals is a continuation: the goals that are still to be proved. nil has none, and so is an answer.
type Goals struct {
	First terms.Term
	Rest  *Goals
}

// Choice is a choice point: all that it takes to go back and try another clause.
type Choice struct {
	Mark    int          // of the trail
	Goals   *Goals       // the call, and what follows it
	Clauses []terms.Term // those that are left to try
}
