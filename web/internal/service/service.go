// Package service is the playground's side of the engine. It takes requests from
// the page and answers with events, both as JSON; src/engine/protocol.ts has the same types.
// It knows nothing of the browser, so its tests run as ordinary Go.
package service

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"chessprolog/builtins"
	"chessprolog/internal/host"
	"chessprolog/internal/launch"
	"chessprolog/internal/lesson"
	"chessprolog/internal/message"
	"chessprolog/internal/text"
	"chessprolog/prolog"
)

// maxMemory is small enough for a phone. The collector needs up to twice as much.
const maxMemory = 256 << 20

// Request starts a job, or steers the one that is running.
type Request struct {
	Op string `json:"op"`
	// Load names the files to consult. Revision changes whenever any file does.
	Load     []string `json:"load"`
	Revision int      `json:"revision"`
	// Bare leaves out the chess, as the tests of some exercises do.
	Bare bool `json:"bare"`
	// Text is a goal, a line of input, the name of a file to check, or the answer to an exercise.
	Text string `json:"text"`
	// Count is how many answers to find before pausing, or which one to explain.
	Count int `json:"count"`
	// Exercise is what Text is an answer to.
	Exercise lesson.Exercise `json:"exercise"`
}

// Service runs one job at a time. The page waits for the event "done" before it starts another.
type Service struct {
	libraries []prolog.Library
	console   *console

	// The program stays loaded until its files change, so that what one query asserts is there for the next.
	program  *host.Interpreter
	loaded   []string
	revision int

	stop context.CancelCauseFunc
	more chan int
}

// Libraries returns the command's libraries, given the texts of show.pl and facts.pl.
func Libraries(show, facts string) []prolog.Library {
	return []prolog.Library{
		{Title: "Boards", Optional: true, Sources: []prolog.Source{
			{Name: "show.pl", Text: show, Model: true},
			{Name: "facts.pl", Text: facts, Model: true},
		}},
		builtins.Library(),
	}
}

// New returns a Service whose interpreters have the libraries, and which hands each event to send.
func New(libraries []prolog.Library, send func(event string)) *Service {
	return &Service{libraries: libraries, console: &console{send: send}, stop: func(error) {}}
}

// Handle takes a request, and returns at once.
func (s *Service) Handle(request string) {
	var r Request
	if err := json.Unmarshal([]byte(request), &r); err != nil {
		s.console.emit(event{Type: "done", Error: "error: " + err.Error()})
		return
	}
	switch r.Op {
	case "stop":
		s.stop(nil)
	case "timeout": // the page keeps the clock, since it knows when the job waits for the user
		s.stop(context.DeadlineExceeded)
	case "more":
		offer(s.more, r.Count)
	case "input":
		offer(s.console.lines, r.Text)
	default:
		ctx, stop := context.WithCancelCause(context.Background())
		s.stop, s.more = stop, make(chan int, 1)
		s.console.start(ctx)
		go func() {
			err := s.run(ctx, r)
			stop(nil)
			s.console.emit(s.conclude(err))
		}()
	}
}

// offer drops a value that nobody has asked for.
func offer[T any](to chan T, value T) {
	select {
	case to <- value:
	default:
	}
}

func (s *Service) run(ctx context.Context, r Request) error {
	switch r.Op {
	case "check":
		return s.check(ctx, r)
	case "exercise":
		return s.exercise(ctx, r)
	}
	job := map[string]func(context.Context, Request) error{
		"ask": s.ask, "solve": s.solve, "record": s.record, "why": s.why, "tree": s.tree, "sld": s.tree,
	}[r.Op]
	if job == nil {
		return fmt.Errorf("there is no request %q", r.Op)
	}
	if err := s.load(ctx, r); err != nil {
		return err
	}
	return job(ctx, r)
}

func (s *Service) conclude(err error) event {
	done := event{Type: "done"}
	var halt *host.Halt
	switch {
	case err == nil, errors.Is(err, context.Canceled):
	case errors.Is(err, context.DeadlineExceeded):
		if loop, found := message.LoopBehind(err); found {
			lines := append([]string{"hint: " + loop.Hint}, loop.Evidence...)
			done.Diagnosis = text.Clip(strings.Join(lines, "\n"), maxText)
		}
	case errors.As(err, &halt):
		done.Halted, s.loaded, s.program = &halt.Status, nil, nil
	case errors.As(err, new(*host.Error)):
		done.Error = text.Clip(err.Error(), maxText)
	default:
		done.Error = "error: " + text.Clip(err.Error(), maxText)
	}
	return done
}

func (s *Service) newInterpreter(r Request, options host.Options) (*host.Interpreter, error) {
	options.MaxMemory, options.NoFlags = maxMemory, true
	if r.Bare {
		return launch.New(options, launch.Bare(s.libraries))
	}
	return launch.New(options, s.libraries)
}

// load makes s.program hold the files. A program with errors is read anew each time, so that they are shown each time.
func (s *Service) load(ctx context.Context, r Request) error {
	if s.program != nil && s.revision == r.Revision && slices.Equal(s.loaded, r.Load) {
		s.program.ResetStreams()
		s.program.Machine().Streams.DiscardInput()
		return nil
	}
	const stale = -1
	in := &input{console: s.console}
	p, err := s.newInterpreter(r, host.Options{
		Stdin: in, Stdout: s.console.writer("output"), Stderr: s.console.writer("message"),
	})
	if err != nil {
		return err
	}
	in.machine = p.Machine()
	s.program, s.loaded, s.revision = p, r.Load, stale
	if _, err := p.Once(ctx, "set_stream(user_output, buffer(false))"); err != nil {
		return err
	}
	for _, file := range r.Load {
		if err := p.Consult(ctx, file); err != nil && !errors.Is(err, host.ErrLoad) {
			return err
		}
	}
	if p.LoadErrors() == 0 {
		s.revision = r.Revision
	}
	return nil
}

func (s *Service) exercise(ctx context.Context, r Request) error {
	verdict, err := r.Exercise.Check(ctx, r.Text, s.libraries)
	if err != nil {
		return err
	}
	return result(s.console, verdict)
}
