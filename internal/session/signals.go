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

	"chessprolog/internal/toplevel"
)

// signals turns Ctrl-C into the end of a context, and restores the terminal if the process must end at once.
type signals struct {
	terminal *term.State // nil if the input is not one
	cancel   atomic.Pointer[context.CancelCauseFunc]
	editing  atomic.Bool // the line editor deals with Ctrl-C between queries
}

func watchSignals() *signals {
	s := new(signals)
	s.terminal, _ = term.GetState(int(os.Stdin.Fd()))
	signal.Ignore(syscall.SIGPIPE) // a closed pipe is then an error from Write
	if s.terminal != nil && term.IsTerminal(int(os.Stdout.Fd())) {
		s.catch()
	} else { // catching takes two new threads, which a script's short run is spared
		time.AfterFunc(3*time.Millisecond, s.catch)
	}
	return s
}

func (s *signals) catch() {
	received := make(chan os.Signal, 1)
	signal.Notify(received, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
	go s.serve(received)
}

func (s *signals) serve(received <-chan os.Signal) {
	for sig := range received {
		switch cancel := s.cancel.Load(); {
		case sig == os.Interrupt && cancel != nil:
			(*cancel)(toplevel.ErrInterrupted)
		case sig != os.Interrupt || !s.editing.Load():
			s.exit(128 + int(sig.(syscall.Signal)))
		}
	}
}

func (s *signals) exit(status int) {
	if s.terminal != nil {
		_ = term.Restore(int(os.Stdin.Fd()), s.terminal) // it fails only if the terminal is gone
	}
	os.Exit(status)
}

// stoppable returns a context that ends on Ctrl-C, and after timeout unless that is 0.
func (s *signals) stoppable(ctx context.Context, timeout time.Duration) (context.Context, func()) {
	ctx, cancel := context.WithCancelCause(ctx)
	s.cancel.Store(&cancel)
	stopTimer := func() bool { return false }
	if timeout > 0 {
		stopTimer = time.AfterFunc(timeout, func() { cancel(fmt.Errorf("the time limit is reached (%v)", timeout)) }).Stop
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
	context.AfterFunc(ctx, func() {
		select {
		case <-done:
		case <-time.After(grace):
			if errors.Is(context.Cause(ctx), toplevel.ErrInterrupted) {
				s.exit(StatusInterrupted)
			}
			fmt.Fprintln(os.Stderr, "error:", context.Cause(ctx))
			s.exit(StatusError)
		}
	})
	return func() { close(done) }
}
