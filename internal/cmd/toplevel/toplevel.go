// Package toplevel is the ?- prompt.
package toplevel

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"chessprolog/internal/cmd/system"
	"chessprolog/internal/host"
)

// console is where queries come from: a person at a terminal, or a pipe.
type console interface {
	// query returns the next query, or io.EOF.
	query(ctx context.Context) (string, error)
	// wantsMore is asked after an answer that may not be the last.
	wantsMore(ctx context.Context) (bool, error)
}

// ErrInterrupted is the cause with which Ctrl-C ends a query.
var ErrInterrupted = errors.New("interrupted")

// Stoppable derives the context of one query, which ends on Ctrl-C or at a time limit.
type Stoppable func(context.Context) (_ context.Context, release func())

// Run answers queries until the input ends or one halts.
// With a keyboard it prompts and edits; with nil it reads p's input.
func Run(ctx context.Context, p *host.Interpreter, keys *Keyboard, stoppable Stoppable) error {
	var in console = &pipe{p: p}
	if keys != nil {
		t := openTerminal(p, keys)
		defer t.close()
		in = t
	}
	for {
		query, err := in.query(ctx)
		if err == io.EOF || (strings.TrimSpace(query) == "exit." && !slices.Contains(p.Complete("exit"), "exit")) {
			return nil
		}
		if err != nil {
			return err
		}
		running, release := stoppable(ctx)
		err = answer(running, p, in, query)
		release()
		p.ResetStreams()
		if errors.As(err, new(*host.Halt)) || system.ClosedPipe(err) {
			return err
		}
		if err != nil {
			if keys != nil && errors.Is(err, ErrInterrupted) {
				keys.discard()
				fmt.Fprint(p.Stdout(), " ") // the terminal has put ^C on this line, so it needs ending
			}
			if err := p.EndLine(); err != nil {
				return err
			}
			p.Report(err)
		}
		if _, err := fmt.Fprintln(p.Stdout()); err != nil {
			return err
		}
	}
}

func answer(ctx context.Context, p *host.Interpreter, in console, query string) error {
	say := func(text string) error {
		_, err := io.WriteString(p.Stdout(), text)
		return err
	}
	for a, err := range p.Query(ctx, query) {
		if err != nil {
			return err
		}
		equations, err := p.Equations(ctx, a)
		if err != nil {
			return err
		}
		text := strings.Join(equations, ",\n")
		if text == "" {
			text = "true"
		}
		if err := cmp.Or(p.EndLine(), say(text)); err != nil {
			return err
		}
		if !a.More {
			return say(".\n")
		}
		if err := say(" "); err != nil {
			return err
		}
		more, err := in.wantsMore(ctx)
		if !more {
			return cmp.Or(err, say(".\n"))
		}
		if err := say(";\n"); err != nil {
			return err
		}
	}
	return cmp.Or(p.EndLine(), say("false.\n"))
}

// pipe reads queries from input that is not a terminal. A ; after a query asks for its next answer.
type pipe struct {
	p       *host.Interpreter
	pending string
}

func (in *pipe) query(ctx context.Context) (string, error) {
	for {
		query, rest := in.p.SplitQuery(strings.TrimLeft(in.pending, "; \t\n"))
		in.pending = rest
		if query != "" {
			return query, nil
		}
		line, err := in.p.ReadLine(ctx)
		if err == io.EOF && rest != "" { // the last full stop is optional
			in.pending = ""
			return rest, nil
		}
		if err != nil {
			return "", err
		}
		in.pending += line + "\n"
	}
}

func (in *pipe) wantsMore(ctx context.Context) (more bool, err error) {
	if strings.TrimSpace(in.pending) == "" {
		line, err := in.p.ReadLine(ctx)
		if err != nil && err != io.EOF {
			return false, err
		}
		in.pending = line + "\n"
	}
	in.pending, more = strings.CutPrefix(strings.TrimLeft(in.pending, " \t"), ";")
	return more, nil
}
