// Package session runs what the command line asks for: files, queries and the top level.
package session

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"slices"
	"strings"
	"time"

	"chessprolog/internal/cmd/system"
	"chessprolog/internal/cmd/toplevel"
	"chessprolog/internal/host"
	"chessprolog/internal/launch"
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
	host.Options
	Libraries func() []prolog.Library // known once the flags are parsed
	Files     []string

	All, JSON, Trace, Interactive, Stock bool
	Limit                                int
	Timeout                              time.Duration

	tasks      []task
	scripts    []string // of -s and -l, which load before Files
	skipMain   bool     // -l
	topGoal    string   // -t
	builtIn    bool     // the goal is a subcommand's, not the user's
	unreadable bool     // a file could not be loaded at all
	signals    *signals
	keyboard   *toplevel.Keyboard // nil if the input is not a terminal
}

// engine is what loads the files and runs the goals: the interpreter, or with --stock plain ichiban.
type engine interface {
	Consult(ctx context.Context, path string) error
	Once(ctx context.Context, goal string) (bool, error)
	Query(ctx context.Context, goal string) iter.Seq2[host.Answer, error]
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
	growStack()
	j.signals = watchSignals()
	j.Stdin, j.Stdout, j.Stderr = os.Stdin, os.Stdout, os.Stderr
	if j.signals.terminal != nil {
		j.keyboard = &toplevel.Keyboard{File: os.Stdin}
		j.Stdin = j.keyboard
	}
	j.Colour = Colour()
	p, err := launch.New(j.Options, j.Libraries())
	if err != nil {
		p.Report(err)
		return StatusError
	}
	j.signals.flush.Store(new(p.Flush))
	err = j.run(ctx, p)
	status := j.conclude(p, err)
	if ranToItsEnd := err == nil || errors.Is(err, errFailed) || errors.As(err, new(*host.Error)); ranToItsEnd {
		if err := j.runAtHalt(ctx, p); err != nil {
			status = j.conclude(p, err)
		}
	}
	if err := p.Close(); err != nil && !readerLeft(err) {
		p.Report(err)
		return StatusError
	}
	return status
}

// runAtHalt runs the goals of at_halt/1, under the same limits as the others.
func (j *Job) runAtHalt(ctx context.Context, p *host.Interpreter) error {
	if !p.HasAtHalt() {
		return nil
	}
	ctx, stop := j.signals.stoppable(ctx, j.Timeout)
	defer stop()
	defer j.signals.enforce(ctx)()
	return p.RunAtHalt(ctx)
}

// conclude reports how the job ended, and returns the exit status.
func (j *Job) conclude(p *host.Interpreter, err error) int {
	halt, halted := errors.AsType[*host.Halt](err)
	status := 0
	switch unwritten := errors.As(err, new(*fs.PathError)); {
	case unwritten && !readerLeft(err):
		status = StatusError
		p.Report(withoutHalt(err))
	case halted:
		return halt.Status
	case errors.Is(err, toplevel.ErrInterrupted):
		return StatusInterrupted
	case unwritten && !errors.As(err, new(*host.Error)):
		return 0
	case errors.Is(err, errFailed):
		status = StatusFailed
		if !j.builtIn {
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

// readerLeft reports whether err says only that the reader of standard output has seen enough, as head does.
// If standard error alone is closed, the results are cut short for someone who still wants them.
func readerLeft(err error) bool {
	failed, ok := errors.AsType[*fs.PathError](err)
	if !ok || !system.ClosedPipe(failed) {
		return false
	}
	if failed.Path != os.Stderr.Name() {
		return failed.Path == os.Stdout.Name()
	}
	out, _ := os.Stdout.Stat() // SameFile is false of nil
	errs, _ := os.Stderr.Stat()
	return os.SameFile(out, errs)
}

// withoutHalt returns the failure to write that came after a halt, or else err itself.
func withoutHalt(err error) error {
	if both, ok := err.(interface{ Unwrap() []error }); ok && errors.As(both.Unwrap()[0], new(*host.Halt)) {
		return errors.Join(both.Unwrap()[1:]...)
	}
	return err
}

func (j *Job) report(p *host.Interpreter, err error) {
	var thrown *host.Error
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

func (j *Job) run(ctx context.Context, p *host.Interpreter) error {
	if j.Stock {
		stock, err := p.Stock()
		if err != nil {
			return err
		}
		return j.batch(ctx, p, stock)
	}
	if j.topGoal == "prolog" { // SWI-Prolog's name for its top level
		j.topGoal, j.Interactive = "", true
	}
	err := j.batch(ctx, p, p)
	endsWithTasks := len(j.tasks) > 0 && !j.Interactive
	if endsWithTasks || errors.As(err, new(*host.Halt)) {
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
func (j *Job) batch(ctx context.Context, p *host.Interpreter, e engine) error {
	ctx, stop := j.signals.stoppable(ctx, j.Timeout)
	defer stop()
	defer j.signals.enforce(ctx)()
	for _, file := range slices.Concat(j.scripts, j.Files) {
		if err := e.Consult(ctx, file); errors.As(err, new(*host.Error)) {
			p.Report(err)
			j.unreadable = true
		} else if err != nil && !errors.Is(err, host.ErrLoad) {
			return err
		}
	}
	if main := p.Main(); main != "" && !j.builtIn && !j.skipMain {
		j.tasks = append(j.tasks, task{goal: main})
	} else if j.topGoal != "" {
		j.tasks = append(j.tasks, task{goal: j.topGoal})
	}
	if j.Trace {
		p.Trace()
	}
	for _, t := range j.tasks {
		if err := j.runTask(ctx, p, e, t); err != nil {
			return err
		}
	}
	return nil
}

func (j *Job) runTask(ctx context.Context, p *host.Interpreter, e engine, t task) error {
	if !t.answers {
		ok, err := e.Once(ctx, t.goal)
		if err == nil && !ok {
			return errFailed
		}
		return err
	}
	before := p.Printed()
	err := j.printAnswers(ctx, p, e, t.goal)
	if err == nil && p.Printed() == before {
		fmt.Fprintln(os.Stderr, "true.") // beside false., so that standard output holds only results
	}
	return err
}

func (j *Job) printAnswers(ctx context.Context, p *host.Interpreter, e engine, goal string) error {
	wanted := j.Limit // 0 is all
	if wanted == 0 && !j.All {
		wanted = 1
	}
	count := 0
	for answer, err := range e.Query(ctx, goal) {
		if err == nil {
			err = j.print(ctx, p, answer)
		}
		count++
		if err != nil || count == wanted {
			return err
		}
	}
	if count == 0 {
		return errFailed
	}
	return nil
}

func (j *Job) print(ctx context.Context, p *host.Interpreter, answer host.Answer) error {
	line, err := j.format(ctx, p, answer)
	if err != nil || line == "" {
		return err
	}
	if err := p.EndLine(); err != nil {
		return err
	}
	_, err = fmt.Fprintln(p.Stdout(), line)
	return err
}

func (j *Job) format(ctx context.Context, p *host.Interpreter, answer host.Answer) (string, error) {
	if j.JSON {
		return p.JSON(ctx, answer)
	}
	equations, err := p.Equations(ctx, answer)
	return strings.Join(equations, ", "), err
}
