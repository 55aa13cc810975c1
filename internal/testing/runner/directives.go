package runner

import (
	"context"
	"errors"
	"slices"
	"time"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/stream"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/message"
	"chessprolog/internal/testing/plunit"
	"chessprolog/internal/testing/shield"
)

// A directive that loops, halts or waits for input is abandoned, and the loading goes on.

// goal runs a directive or a call of term_expansion/2.
type goal = func(context.Context) (bool, error)

var (
	errWaits = errors.New("it waits for input")
	errFatal = errors.New("it takes too much time or memory")
)

// runDirective is for the loader's Directive.
func (s *Session) runDirective(directive term.Term, at message.Origin, run goal) (bool, error) {
	if s.ready { // a test is loading a file, and has its own limits
		return run(s.Machine.Context())
	}
	if s.isGoalOfCases(directive) {
		return true, nil
	}
	ok, err := s.limited(at.Place().String(), run)
	if errors.Is(err, plunit.ErrReserved) || s.abandons("this directive", at, err) {
		return true, nil
	}
	thrown, isThrown := errors.AsType[*machine.Error](err)
	if !isThrown || s.trial.disk != nil {
		return ok, err
	}
	if library, lacks := term.Match(plunit.MissingFile(thrown), term.NewAtom("library"), 1); lacks {
		s.request(Request{Name: "library(" + s.show(library[0]) + ")", From: at.File})
	}
	if s.shield.Author != shield.Student && s.excuses(directive, at, thrown) {
		return true, nil
	}
	return ok, err
}

// runExpansion is for the loader's Expansion. A hook that is abandoned is not tried on later clauses.
func (s *Session) runExpansion(hook *machine.Proc, at message.Origin, run goal) (bool, error) {
	if s.ready {
		return run(s.Machine.Context())
	}
	if s.brokenHooks[hook] {
		return false, nil
	}
	name := s.show(hook.Indicator())
	ok, err := s.limited(name, run)
	if s.abandons(name, at, err) {
		s.brokenHooks[hook] = true
		return false, nil
	}
	return ok, err
}

func (s *Session) show(t term.Term) string { return s.Machine.Syntax.Format(t, syntax.Quoted) }

// abandons reports whether err is a reason to give up a goal, and says so if it is.
func (s *Session) abandons(what string, at message.Origin, err error) bool {
	if err == nil || s.Machine.Context().Err() != nil {
		return false
	}
	// A script's last line often halts or reads, and that is no fault in a teacher's file or on one's own computer.
	kind, reason, isUsual := Abandoned, err.Error(), false
	switch {
	case errors.Is(err, errFatal):
	case errors.As(err, new(plunit.Late)), errors.Is(err, machine.ErrInferenceLimit):
		reason = "it does not end within the limit"
	case errors.Is(err, plunit.ErrOutputLimit):
		reason = "it has " + reason
	case errors.As(err, new(*machine.Halt)), errors.Is(err, machine.ErrAborted):
		reason, isUsual = "it stops Prolog", true
	case errors.Is(err, errWaits):
		isUsual = true
	case errors.Is(err, shield.ErrBanned):
		kind = BannedUse
	default:
		return false
	}
	if !isUsual || s.shield.Author == shield.Student && s.trial.disk == nil {
		said := what + " is abandoned, since " + reason
		s.complain(kind, message.Message{Place: at.Place(), Warning: true, Text: said})
	}
	return true
}

// excuses reports whether an error in a directive of the teacher's comes only of how it is run here:
// it calls what the answer lacks, or it looks around on the disk.
func (s *Session) excuses(directive term.Term, at message.Origin, thrown *machine.Error) bool {
	msg := message.Message{Place: at.Place(), Warning: true}
	missing := plunit.UnknownProcedure(thrown)
	switch {
	case missing != nil:
		msg.Text = "this directive calls " + s.show(missing) + ", which is left for the submission to define"
	case plunit.MetSandbox(thrown):
		msg.Text = "this directive is abandoned, since " + machine.SandboxMessage
	default:
		return false
	}
	if !term.Is(s.Machine.Unqualified(directive), term.NewAtom("main")) {
		s.addFault(Warning, msg)
	}
	return true
}

// limited runs a goal with the limits to itself and with no input. place is the same in every load.
func (s *Session) limited(place string, run goal) (ok bool, err error) {
	t, m := s.trial, s.Machine
	step := Step{ID: "directive " + place, Time: t.timeFor(place)}
	if _, hasKilled := t.Known[step.ID]; hasKilled {
		return false, errFatal
	}
	if s.window == nil { // a directive that kills the process does so the first time
		t.watch(step)
		defer t.watch(Step{Time: t.timeToLoad()})
	}
	ctx, stop := context.WithCancelCause(m.Context())
	defer stop(nil)
	outer, inferences := s.clock, m.Inferences
	resume := outer.pause()
	s.clock = startClock(step.Time, stop)
	stopped := m.Protect(m.Context(), func() {
		s.withoutConsole(func() { ok, err = run(ctx) })
	})
	s.clock.pause()
	s.clock, m.Inferences = outer, inferences
	resume()

	if err == nil {
		err = stopped
	}
	thrown, isThrown := errors.AsType[*machine.Error](err)
	if errors.As(err, new(plunit.Late)) || isThrown && plunit.OutOfMemory(thrown) {
		t.slow[place] = true
	}
	return ok, err
}

// timeFor is how long a directive may run, or 0. Each that loops halves the time of the next.
// One that is known to loop runs just long enough to do what it did before the loop.
func (t *trial) timeFor(place string) time.Duration {
	const glance = 200 * time.Millisecond
	switch {
	case t.Timeout == 0:
		return 0
	case t.slow[place]:
		return glance
	}
	// With less than a second, a busy computer could cost an answer a harmless directive.
	return max(max(t.Timeout, time.Second)>>len(t.slow), glance)
}

// clock ends a directive that has used up its time. The time of the directives in a file that it loads is their own.
type clock struct {
	timer *time.Timer
	end   time.Time
}

// startClock returns nil if there is no limit.
func startClock(limit time.Duration, stop func(error)) *clock {
	if limit == 0 {
		return nil
	}
	return &clock{time.AfterFunc(limit, func() { stop(plunit.Late{Limit: limit}) }), time.Now().Add(limit)}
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

type noInput struct{}

func (noInput) Read([]byte) (int, error) { panic(errWaits) }

// withoutConsole runs a directive with no standard input. What it prints is dropped, unless a user is watching.
func (s *Session) withoutConsole(run func()) {
	streams := s.Machine.Streams
	in, userIn := streams.In, streams.UserIn
	defer func() { streams.In, streams.UserIn = in, userIn }()
	streams.UserIn = stream.NewReader(noInput{})
	if in == userIn { // and not a file that an outer directive is reading
		streams.In = streams.UserIn
	}
	if s.trial.disk != nil && s.window == nil && s.trial.Cases == nil {
		run()
	} else {
		plunit.Muted(s.Machine, run)
	}
}

// isGoalOfCases reports whether a directive, such as initialization(main), starts the program that the cases run.
func (s *Session) isGoalOfCases(directive term.Term) bool {
	name, isAtom := s.Machine.Unqualified(directive).(term.Atom)
	isItsGoal := func(c Case) bool { return c.IsDefault && c.Goal == name.String() }
	return isAtom && slices.ContainsFunc(s.trial.Cases, isItsGoal)
}
