package loader

import (
	"fmt"

	"chessprolog/internal/engine/term"
	"chessprolog/internal/message"
)

// branch is an open :- if.
type branch struct {
	at     message.Place
	active bool // the text that follows is to be loaded
	taken  bool // no later :- elif or :- else may be
}

func (r *reading) skipping() bool {
	return len(r.branches) > 0 && !r.branches[len(r.branches)-1].active
}

// conditional deals with :- if, elif, else and endif, and reports whether t is one of them.
func (l *Loader) conditional(r *reading, t term.Term) bool {
	goal := directiveOf(t)
	if goal == nil {
		return false
	}
	name, args, _ := term.Callable(goal)
	switch fmt.Sprintf("%s/%d", name, len(args)) {
	case "if/1":
		r.branches = append(r.branches, branch{at: r.origin().Place(), taken: r.skipping()})
		l.enterBranch(r, args[0])
	case "elif/1":
		l.enterBranch(r, args[0])
	case "else/0":
		l.enterBranch(r, term.True)
	case "endif/0":
		r.mustBeInBranch()
		r.branches = r.branches[:len(r.branches)-1]
	default:
		return false
	}
	return true
}

func (r *reading) mustBeInBranch() {
	if len(r.branches) == 0 {
		panic(term.SyntaxError("no_if").Because("there is no :- if above this line"))
	}
}

func (l *Loader) enterBranch(r *reading, condition term.Term) {
	r.mustBeInBranch()
	b := &r.branches[len(r.branches)-1]
	if l.survey != nil { // only a run can decide, so every branch is read
		b.active = true
		return
	}
	b.active = !b.taken && l.holds(r, condition)
	b.taken = b.taken || b.active
}

func (l *Loader) holds(r *reading, condition term.Term) bool {
	if term.Is(condition, term.True) {
		return true
	}
	condition = l.liftGoal(r.scope, Placed{Term: condition}, r.sentence).Term
	ok, err := l.attempt(r.qualified(condition), r.origin())
	if err != nil {
		panic(err)
	}
	return ok
}

// closeBranches reports each :- if that is open at the end of a text.
func (l *Loader) closeBranches(r *reading) {
	open := r.branches
	r.branches = nil
	for _, b := range open {
		l.complain(SyntaxFault, message.Message{Place: b.at, Text: "this :- if has no :- endif"}, nil)
	}
}
