package homework

import (
	"context"
	"errors"
	"time"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/stream"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/message"
	"chessprolog/internal/testing/plunit"
	"chessprolog/internal/testing/shield"
)

var errWaits = errors.New("it waits for input")

// Cause is why a directive was abandoned.
type Cause int

// The causes.
const (
	Loops Cause = iota
	Halts
	Waits
	Banned
)

// Minder keeps a leftover directive from ending the load of a file whose tests are still to run.
type Minder struct {
	*machine.Machine
	// Time is as Homework.Directive, but a negative limit is none.
	Time func(place string) (limit time.Duration, done func(late bool))
	// Isolate drops what a directive prints, and abandons one that reads the standard input.
	Isolate   bool
	Abandoned func(at message.Place, cause Cause, text string)
	// Excused, if set, reports whether an error is to be ignored.
	Excused func(goal term.Term, at message.Origin, thrown *machine.Error) bool

	clock *clock // of the directive that is running
}

// clock ends a directive that has used up its time. The time of the directives in a file that it loads is their own.
type clock struct {
	timer *time.Timer
	end   time.Time
}

func (c *clock) pause() (resume func()) {
	if c == nil {
		return func() {}
	}
	c.timer.Stop()
	left := time.Until(c.end)
	return func() {
		c.end = time.Now().Add(left)
		c.timer.Reset(left)
	}
}

// Run is for loader.Loader.Directive.
func (d *Minder) Run(goal term.Term, at message.Origin, run func(context.Context) (bool, error)) (ok bool, err error) {
	abandon := func(cause Cause, reason string) (bool, error) {
		d.Abandoned(at.Place(), cause, "this directive is abandoned, since "+reason)
		return true, nil
	}
	limit, done := d.Time(at.Place().String())
	if limit == 0 {
		done(false)
		return abandon(Loops, "it takes too much time or memory")
	}
	ctx, stop := context.WithCancelCause(d.Context())
	defer stop(nil)
	outer, inferences := d.clock, d.Inferences
	defer outer.pause()()
	if d.clock = nil; limit > 0 {
		d.clock = &clock{time.AfterFunc(limit, func() { stop(plunit.Late{Limit: limit}) }), time.Now().Add(limit)}
		defer d.clock.timer.Stop()
	}
	if stopped := d.Protect(d.Context(), func() { d.isolated(func() { ok, err = run(ctx) }) }); err == nil {
		err = stopped
	}
	d.clock, d.Inferences = outer, inferences // each directive has the limit on inferences to itself
	var thrown *machine.Error
	done(errors.As(err, new(plunit.Late)) || errors.As(err, &thrown) && plunit.OutOfMemory(thrown))

	switch {
	case err == nil || d.Context().Err() != nil:
	case errors.Is(err, plunit.ErrReserved), errors.As(err, &thrown) && d.Excused != nil && d.Excused(goal, at, thrown):
		return true, nil
	case errors.As(err, new(plunit.Late)), errors.Is(err, machine.ErrInferenceLimit):
		return abandon(Loops, "it does not end within the limit")
	case errors.Is(err, plunit.ErrOutputLimit):
		return abandon(Loops, "it has "+err.Error())
	case errors.As(err, new(*machine.Halt)), errors.Is(err, machine.ErrAborted):
		return abandon(Halts, "it stops Prolog")
	case errors.Is(err, errWaits):
		return abandon(Waits, err.Error())
	case errors.Is(err, shield.ErrBanned):
		return abandon(Banned, err.Error())
	}
	return ok, err
}

type noInput struct{}

func (noInput) Read([]byte) (int, error) { panic(errWaits) }

func (d *Minder) isolated(run func()) {
	if !d.Isolate {
		run()
		return
	}
	streams := d.Streams
	in, userIn := streams.In, streams.UserIn
	defer func() { streams.In, streams.UserIn = in, userIn }()
	streams.UserIn = stream.NewReader(noInput{})
	streams.In = streams.UserIn
	plunit.Muted(d.Machine, run)
}

// Unlimited is a Minder's Time for directives that may take any.
func Unlimited(string) (time.Duration, func(bool)) { return -1, func(bool) {} }
