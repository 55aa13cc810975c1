package run

import (
	"cmp"

	"chessprolog/internal/engine/machine"
)

// Failure is a call that gave no answer at all. A failure after an answer is only the end of a search.
type Failure struct {
	*Call
	// Reason follows "because": the constraint that was broken, or what a negation found a proof of. It may be "".
	Reason   string
	Attempts []Attempt
	// Cause is the failed call of the user's, inside this one, that leads deepest. It may be nil.
	Cause *Failure
	depth int // of the chain of causes
}

// Attempt is a clause whose head matched, and the failure that got furthest in its body. Either may be nil.
type Attempt struct {
	Clause  *machine.Clause
	Stopped *Failure
}

// Deepest returns the last of the Failures, or nil.
func (r *Run) Deepest() *Failure {
	if len(r.Failures) == 0 {
		return nil
	}
	return r.Failures[len(r.Failures)-1]
}

func (r *recorder) failures() (chain []*Failure) {
	for f := r.root.attempts[0].Stopped; f != nil; f = f.Cause {
		chain = append(chain, f)
	}
	return chain
}

// offerFailure makes c what stopped its caller's present clause, unless another failure got further.
func (r *recorder) offerFailure(c *Call, reason string) {
	caller := r.orRoot(c.Caller)
	if caller.Answers > 0 || len(caller.attempts) == 0 || r.Found > 0 {
		return
	}
	f := &Failure{Call: c, Reason: reason, Attempts: c.attempts}
	for _, a := range f.Attempts {
		if a.Stopped.leadsToUsers() && (f.Cause == nil || a.Stopped.depth > f.Cause.depth) {
			f.Cause = a.Stopped
		}
	}
	if f.Cause != nil {
		f.depth = f.Cause.depth + 1
		f.Attempts = shallow(f.Attempts, f.Cause)
	}
	latest := &caller.attempts[len(caller.attempts)-1]
	if latest.Stopped == nil || f.isFurtherThan(latest.Stopped) {
		latest.Stopped = f
	}
}

// leadsToUsers reports whether f is, or holds, a failed call of the user's.
func (f *Failure) leadsToUsers() bool { return f != nil && (f.IsUsers() || f.Cause != nil) }

// isFurtherThan orders the failures in one clause: a plain goal beats one that was only tested,
// then the later goal wins, and then the deeper failure.
func (f *Failure) isFurtherThan(old *Failure) bool {
	a, b := f.place(), old.place()
	if a.Tested != b.Tested {
		return b.Tested
	}
	if cmp.Or(a.Pos.Line-b.Pos.Line, a.Pos.Column-b.Pos.Column, f.depth-old.depth) > 0 {
		return true
	}
	otherGoalOfQuery := f.Caller == nil && f.Proc != old.Proc // those have no places
	return otherGoalOfQuery && len(f.Before.Steps()) >= len(old.Before.Steps())
}

var nowhere machine.Goal

func (f *Failure) place() *machine.Goal { return cmp.Or(f.Site, &nowhere) }

// shallow keeps of each attempt only the goal that stopped it, except for the cause.
// The rest would hold on to the whole search.
func shallow(attempts []Attempt, cause *Failure) (kept []Attempt) {
	const most = 6
	for i, a := range attempts {
		if a.Stopped != nil && a.Stopped != cause {
			a.Stopped = &Failure{Call: a.Stopped.Call, Reason: a.Stopped.Reason}
		}
		if i < most || a.Stopped == cause {
			kept = append(kept, a)
		}
	}
	return kept
}
