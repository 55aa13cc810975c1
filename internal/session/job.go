// Package session runs what the command line asks for: files, queries and the top level.
package session

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"golang.org/x/term"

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
	tasks     []task

	All, JSON, Trace, Interactive bool
	Limit                         int
	Timeout                       time.Duration
}

// task is a goal to run.
type task struct {
	goal    string
	answers bool // print its bindings
	typed   bool // the user wrote it, so an error may quote it
}

// AddQuery adds a goal whose answers are printed.
func (j *Job) AddQuery(goal string) error {
	j.tasks = append(j.tasks, task{goal: goal, answers: true, typed: true})
	return nil
}

// AddGoal adds a goal that is run for its own output.
func (j *Job) AddGoal(goal string) error {
	j.tasks = append(j.tasks, task{goal: goal, typed: true})
	return nil
}

// AddCommand adds the goal behind a subcommand.
func (j *Job) AddCommand(goal prolog.Term) error {
	j.tasks = append(j.tasks, task{goal: prolog.Format(goal)})
	return nil
}

var (
	errFailed      = errors.New("false.")
	errInterrupted = errors.New("interrupted")
)

// Run does the job on the standard streams, and returns the exit status.
func (j *Job) Run(ctx context.Context) int {
	j.Stdin, j.Stdout, j.Stderr = os.Stdin, os.Stdout, os.Stderr
	j.Colour = term.IsTerminal(int(os.Stderr.Fd())) && os.Getenv("NO_COLOR") == ""
	p := prolog.New(j.Options)
	err := j.run(ctx, p)
	if closing := p.Close(); closing != nil && (err == nil || errors.As(err, new(*prolog.Halt))) {
		err = closing
	}
	var halt *prolog.Halt
	switch {
	case errors.Is(err, syscall.EPIPE):
		return 0
	case errors.As(err, &halt):
		return halt.Status
	case errors.Is(err, errInterrupted):
		return StatusInterrupted
	case errors.Is(err, errFailed):
		fmt.Fprintln(os.Stderr, err)
		if p.LoadErrors() == 0 {
			return StatusFailed
		}
	case err == nil && p.LoadErrors() == 0:
		return 0
	case err != nil && !errors.Is(err, prolog.ErrLoad):
		p.Report(err)
	}
	return StatusError
}

func (j *Job) run(ctx context.Context, p *prolog.Interpreter) error {
	for _, lib := range j.Libraries {
		if err := p.Install(lib); err != nil {
			return err
		}
	}
	return j.batch(ctx, p)
}

// batch loads the files and runs the goals.
func (j *Job) batch(ctx context.Context, p *prolog.Interpreter) error {
	ctx, stop := j.stoppable(ctx)
	defer stop()
	var unreadable error
	for _, file := range j.Files {
		if err := p.Consult(ctx, file); errors.As(err, new(*prolog.Error)) {
			p.Report(err)
			unreadable = prolog.ErrLoad
		} else if err != nil && !errors.Is(err, prolog.ErrLoad) {
			return err
		}
	}
	if main := p.Main(); main != "" {
		j.tasks = append(j.tasks, task{goal: main})
	}
	if j.Trace {
		p.Trace()
	}
	for _, t := range j.tasks {
		err := j.runTask(ctx, p, t)
		if errors.Is(err, errFailed) && unreadable != nil {
			fmt.Fprintln(os.Stderr, err)
			break
		}
		if err != nil {
			return err
		}
	}
	return unreadable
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

// stoppable returns a context that ends on Ctrl-C, and after the time limit.
func (j *Job) stoppable(ctx context.Context) (context.Context, func()) {
	ctx, cancel := context.WithCancelCause(ctx)
	signals, done := make(chan os.Signal, 1), make(chan struct{})
	signal.Notify(signals, os.Interrupt)
	var expired <-chan time.Time
	if j.Timeout > 0 {
		expired = time.After(j.Timeout)
	}
	go func() {
		status := StatusError
		select {
		case <-done:
			return
		case <-signals:
			cancel(errInterrupted)
			status = StatusInterrupted
		case <-expired:
			cancel(fmt.Errorf("the time limit is reached (%v)", j.Timeout))
		}
		// One builtin, such as the power of a huge integer, may not notice for a long time.
		select {
		case <-done:
		case <-time.After(3 * time.Second):
			fmt.Fprintln(os.Stderr, "error:", context.Cause(ctx))
			os.Exit(status)
		}
	}()
	return ctx, func() {
		signal.Stop(signals)
		close(done)
		cancel(nil)
	}
}
