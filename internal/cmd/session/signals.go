package session

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/term"

	"chessprolog/internal/cmd/system"
	"chessprolog/internal/cmd/toplevel"
)

// signals turns Ctrl-C into the end of a context, and if the process must end at once,
// saves the output and the terminal.
type signals struct {
	input    int         // the descriptor of standard input
	terminal *term.State // nil if the input is not one
	flush    atomic.Pointer[func() error]
	cancel   atomic.Pointer[context.CancelCauseFunc]
	editing  atomic.Bool // the line editor deals with Ctrl-C between queries
}

func watchSignals() *signals {
	s := &signals{input: int(os.Stdin.Fd())}
	s.terminal, _ = term.GetState(s.input)
	signal.Ignore(syscall.SIGPIPE) // a closed pipe is then an error from Write
	if s.terminal != nil && term.IsTerminal(int(os.Stdout.Fd())) {
		s.catch()
	} else { // catching takes two new threads, which a script's short run is spared
		time.AfterFunc(shortRun, s.catch)
	}
	return s
}

func (s *signals) catch() {
	received := make(chan os.Signal, 1)
	signal.Notify(received, os.Interrupt, syscall.SIGTERM, syscall.SIGQUIT)
	if !signal.Ignored(syscall.SIGHUP) { // as under nohup
		signal.Notify(received, syscall.SIGHUP)
	}
	go s.serve(received)
}

func (s *signals) serve(received <-chan os.Signal) {
	for sig := range received {
		switch cancel := s.cancel.Load(); {
		case sig == os.Interrupt && cancel != nil:
			(*cancel)(toplevel.ErrInterrupted)
		case sig != os.Interrupt || !s.editing.Load():
			s.exit(128+int(sig.(syscall.Signal)), nil)
		}
	}
}

// exit ends the process while the program is still running. cause, if not nil, is reported after the program's output.
func (s *signals) exit(status int, cause error) {
	if s.terminal != nil {
		_ = term.Restore(s.input, s.terminal) // it fails only if the terminal is gone
	}
	if flush := s.flush.Load(); flush != nil {
		patiently(func() {
			if err := (*flush)(); err != nil && !system.ClosedPipe(err) {
				fmt.Fprintln(os.Stderr, "error:", err)
			}
		})
	}
	if cause != nil {
		patiently(func() { fmt.Fprintln(os.Stderr, "error:", cause) })
	}
	os.Exit(status)
}

// patiently waits a second for write, which a pipe that nobody empties would hold up for ever.
func patiently(write func()) {
	done := make(chan struct{})
	go func() {
		write()
		close(done)
	}()
	select {
	case <-done:
	case <-time.After(time.Second):
	}
}

// timeLimit is the error of --timeout.
type timeLimit time.Duration

func (t timeLimit) Error() string {
	return fmt.Sprintf("the time limit is reached (%v)", time.Duration(t))
}

func (timeLimit) Unwrap() error { return context.DeadlineExceeded }

// stoppable returns a context that ends on Ctrl-C, and after timeout unless that is 0.
func (s *signals) stoppable(ctx context.Context, timeout time.Duration) (context.Context, func()) {
	ctx, cancel := context.WithCancelCause(ctx)
	s.cancel.Store(&cancel)
	stopTimer := func() bool { return false }
	if timeout > 0 {
		stopTimer = time.AfterFunc(timeout, func() { cancel(timeLimit(timeout)) }).Stop
	}
	return ctx, func() {
		stopTimer()
		s.cancel.Store(nil)
		cancel(nil)
	}
}

// enforce ends the process if work goes on for long after ctx has ended, as one
// huge multiplication or a read from a device can. Call release when the work is over.
func (s *signals) enforce(ctx context.Context) (release func()) {
	const grace = 2 * time.Second
	done := make(chan struct{})
	stop := context.AfterFunc(ctx, func() {
		select {
		case <-done:
		case <-time.After(grace):
			if errors.Is(context.Cause(ctx), toplevel.ErrInterrupted) {
				s.exit(StatusInterrupted, nil)
			}
			s.exit(StatusError, context.Cause(ctx))
		}
	})
	return func() {
		stop()
		close(done)
	}
}
