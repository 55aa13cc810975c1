package message

import (
	"context"
	"errors"
	"strings"
	"time"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

// Loop is the reason that a goal never ends.
type Loop struct {
	Hint     string
	Evidence []string
	// Absent says that no loop was seen, and that the search may only be long.
	Absent bool
}

// patience bounds the search for a cause, which makes few calls, but one of them may be slow.
const patience = time.Second

// goal returns what the query or the directive runs. It needs a Sentence.
func (o Origin) goal() term.Term {
	goal := o.Sentence.Term
	for _, wrapper := range []string{":-", "?-", "initialization"} {
		if _, args, _ := term.Callable(goal); len(args) > 0 && IsNamed(goal, wrapper) {
			goal = args[0]
		}
	}
	return goal
}

// loopIn diagnoses the goal of origin, which has met a limit.
func (r *Reporter) loopIn(origin Origin) (loop Loop, found bool) {
	if r.FindLoop == nil || origin.Sentence == nil {
		return loop, false
	}
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	return r.FindLoop(ctx, r.m, origin.goal(), NamesIn(origin.Sentence))
}

// Stopped adds the cause to a time-out or to the inference limit, if that is a loop.
// Any other error comes back as it is.
func (r *Reporter) Stopped(err error, origin Origin) error {
	isLimit := errors.Is(err, machine.ErrInferenceLimit) || errors.Is(err, context.DeadlineExceeded)
	if !isLimit || errors.As(err, new(*looped)) {
		return err
	}
	loop, found := r.loopIn(origin)
	limit, _ := errors.AsType[machine.InferenceLimit](err)
	switch {
	case found && !loop.Absent:
		return &looped{err, loop}
	case found && limit.Blame.Endless: // the recursion is only deep
		limit.Blame.Endless = false
		return &looped{limit, loop}
	}
	return err
}

// LoopBehind returns the loop that [Reporter.Stopped] has found to be the cause of err, if it has found one.
func LoopBehind(err error) (loop Loop, found bool) {
	stopped, ok := errors.AsType[*looped](err)
	if !ok || stopped.Absent {
		return Loop{}, false
	}
	return stopped.Loop, true
}

// looped is a limit with its cause.
type looped struct {
	limit error
	Loop
}

func (e *looped) Error() string {
	if e.Absent {
		return e.limit.Error()
	}
	return e.limit.Error() + "\n  hint: " + e.Hint + "\n  " + strings.Join(e.Evidence, "\n  ")
}

func (e *looped) Unwrap() error { return e.limit }
