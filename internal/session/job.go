// Package session runs what the command line asks for: files, queries and the top level.
package session

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"syscall"
	"time"

	"golang.org/x/term"

	"chessprolog/internal/toplevel"
	"chessprolog/prolog"
)

// Exit statuses.
const (
	StatusFailed      = 1
	StatusError       = 2
	StatusInterrupted = 130
)

// Job is one run of the command.
type Job struct {
	prolog.Options
	Libraries []prolog.Library
	Files     []string

	All, JSON, Trace, Interactive bool
	Limit                         int
	Timeout                       time.Duration

	tasks      []task
	builtIn    bool // the goal is a subcommand's, not the user's
	unreadable bool // a file could not be loaded at all
	signals    *signals
	keyboard   *toplevel.Keyboard // nil if the input is not a terminal
}

// task is a goal to run.
type task struct {
	goal    string
	answers bool // print its bindings
}

// AddQuery adds a goal whose answers are printed.
func (j *Job) AddQuery(goal string) error {
	j.tasks = append(j.tasks, task{goal: goal, answers: true})
	return nil
}

// AddGoal adds a goal that is run for its own output.
func (j *Job) AddGoal(goal string) error {
	j.tasks = append(j.tasks, task{goal: goal})
	return nil
}

// AddCommand adds the goal behind a subcommand.
func (j *Job) AddCommand(goal prolog.Term) error {
	j.tasks, j.builtIn = append(j.tasks, task{goal: prolog.Format(goal)}), true
	return nil
}

var errFailed = errors.New("false.") //lint:ignore ST1005 it is Prolog's word for failure

// Run does the job on the standard streams, and returns the exit status.
func (j *Job) Run(ctx context.Context) int {
	j.signals = watchSignals()
	j.Stdin, j.Stdout, j.Stderr = os.Stdin, os.Stdout, os.Stderr
	if j.signals.terminal != nil {
		j.keyboard = &toplevel.Keyboard{File: os.Stdin}
		j.Stdin = j.keyboard
	}
	j.Colour = term.IsTerminal(int(os.Stderr.Fd())) && os.Getenv("NO_COLOR") == ""
	p := prolog.New(j.Options)
	err := j.run(ctx, p)
	if closing := p.Close(); closing != nil && (err == nil || errors.As(err, new(*prolog.Halt))) {
		err = closing
	}
	return j.conclude(p, err)
}

// conclude reports how the job ended, and returns the exit status.
func (j *Job) conclude(p *prolog.Interpreter, err error) int {
	var halt *prolog.Halt
	status := 0
	switch {
	case errors.Is(err, syscall.EPIPE):
		return 0
	case errors.As(err, &halt):
		return halt.Status
	case errors.Is(err, toplevel.ErrInterrupted):
		return StatusInterrupted
	case errors.Is(err, errFailed):
		if status = StatusFailed; !j.builtIn {
			fmt.Fprintln(os.Stderr, err)
		}
	case err != nil:
		status = StatusError
		j.report(p, err)
	}
	if j.unreadable || p.LoadErrors() > 0 {
		return StatusError
	}
	return status
}

func (j *Job) report(p *prolog.Interpreter, err error) {
	var thrown *prolog.Error
	if !j.builtIn || !errors.As(err, &thrown) {
		p.Report(err)
		return
	}
	// The user wrote no goal, so there is none to quote. The message may start with a place in a file.
	if place, cause, ok := strings.Cut(thrown.Message, ": "); ok && strings.Contains(place, ":") {
		fmt.Fprintf(os.Stderr, "%s: error: %s\n", place, cause)
	} else {
		p.Report(errors.New(thrown.Message))
	}
}

func (j *Job) run(ctx context.Context, p *prolog.Interpreter) error {
	for _, lib := range j.Libraries {
		if err := p.Install(lib); err != nil {
			return err
		}
	}
	err := j.batch(ctx, p)
	if len(j.tasks) > 0 && !j.Interactive || errors.As(err, new(*prolog.Halt)) {
		return err
	}
	if err != nil && j.conclude(p, err) == StatusInterrupted && j.keyboard == nil {
		return err
	}
	j.signals.editing.Store(j.keyboard != nil)
	return toplevel.Run(ctx, p, j.keyboard, func(ctx context.Context) (context.Context, func()) {
		return j.signals.stoppable(ctx, j.Timeout)
	})
}

// batch loads the files and runs the goals.
func (j *Job) batch(ctx context.Context, p *prolog.Interpreter) error {
	ctx, stop := j.signals.stoppable(ctx, j.Timeout)
	defer stop()
	defer j.signals.enforce(ctx)()
	for _, file := range j.Files {
		if err := p.Consult(ctx, file); errors.As(err, new(*prolog.Error)) {
			p.Report(err)
			j.unreadable = true
		} else if err != nil && !errors.Is(err, prolog.ErrLoad) {
			return err
		}
	}
	if main := p.Main(); main != "" && !j.builtIn {
		j.tasks = append(j.tasks, task{goal: main})
	}
	if j.Trace {
		p.Trace()
	}
	for _, t := range j.tasks {
		if err := j.runTask(ctx, p, t); err != nil {
			return err
		}
	}
	return nil
}

func (j *Job) runTask(ctx context.Context, p *prolog.Interpreter, t task) error {
	if !t.answers {
		ok, err := p.Once(ctx, t.goal)
		if err == nil && !ok {
			return errFailed
		}
		return err
	}
	count := 0
	for answer, err := range p.Query(ctx, t.goal) {
		if err == nil {
			err = j.print(p, answer)
		}
		if count++; err != nil || count == j.Limit || j.Limit == 0 && !j.All {
			return err
		}
	}
	if count == 0 {
		return errFailed
	}
	return nil
}

func (j *Job) print(p *prolog.Interpreter, answer prolog.Answer) error {
	format := answer.String
	if j.JSON {
		format = answer.JSON
	}
	line := format()
	if line == "" {
		return nil
	}
	if err := p.EndLine(); err != nil {
		return err
	}
	_, err := fmt.Fprintln(p.Stdout(), line)
	return err
}
