// Package grade is `chessprolog grade`: it runs one file of tests against many submissions.
//
// Each submission gets a child process, so that a crash or a full memory harms no other.
// In that process, each test finds the submission as it was when it had just been loaded.
package grade

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"chessprolog/internal/cmd/session"
	"chessprolog/internal/cmd/system"
	"chessprolog/internal/text"
	"chessprolog/prolog"
)

const usage = `Examples:
  chessprolog grade tests.pl submissions/*.pl
  chessprolog grade --solution model.pl --each export.zip --feedback feedback --format moodle tests.pl > marks.csv
  chessprolog grade --format csv --require last/2 --ban reverse/2 --ban '!' tests.pl ann.pl bo.zip cy/

Usage:
  chessprolog grade [flags] TESTS.pl [SUBMISSION ...] [-- ARGUMENT ...]

A submission is a file, a folder or a zip.

Exit status: 0 once every submission has its verdicts, whatever they are; 2 for an error in the tests, the solution
or the usage; 130 if interrupted.
`

// command is what the teacher asks for.
type command struct {
	marking
	format, feedback     string
	exports, submissions []string
}

// Main runs the command, and returns the exit status.
func Main(args []string, libraries []prolog.Library) int {
	c := command{marking: newMarking(libraries)}
	flags := c.flags()
	checkUsage := func() error { return c.takeArguments(flags.Args(), flags.ArgsLenAtDash()) }
	return flags.Run(args, checkUsage, func() int { return statusOf(c.run(interruptible())) })
}

// statusOf reports how a run has ended, and returns the exit status.
func statusOf(err error) int {
	var stop interruption
	switch {
	case err == nil || system.ClosedPipe(err):
		return 0
	case errors.As(err, &stop):
		fmt.Fprintln(os.Stderr, "error:", err)
		return 128 + int(stop.signal)
	}
	fmt.Fprintln(os.Stderr, "error:", text.PrintableLines(err.Error()))
	return session.StatusError
}

func (c *command) flags() *session.Flags {
	flags := session.NewFlags("chessprolog grade", usage)
	flags.StringArrayVar(&c.exports, "each", nil, "grade every entry of this `FOLDER|ZIP`, as Moodle or Canvas exports it")
	flags.StringVar(&c.format, "format", "table", "print this `FORMAT`: "+formatNames)
	flags.StringVar(&c.feedback, "feedback", "", "write a file for each submission in this `FOLDER`")
	c.addFlags(flags)
	return flags
}

// takeArguments sorts out what is not a flag, and checks the flags. dash is where -- stood, or -1.
func (c *command) takeArguments(args []string, dash int) error {
	missing := func(name string) bool { _, err := os.Stat(name); return err != nil }
	if dash > 0 && slices.ContainsFunc(args[dash:], missing) { // files after -- are submissions with odd names
		args, c.arguments = args[:dash], args[dash:]
	}
	switch {
	case writerOf(c.format) == nil:
		return fmt.Errorf("the format %q is not %s", c.format, formatNames)
	case len(args) == 0 || len(args) == 1 && c.exports == nil && c.solution == "":
		return errors.New("grade needs a file of tests and at least one submission")
	}
	c.tests, c.submissions = args[0], args[1:]
	c.explain = c.feedback != "" || c.format == "gradescope" || c.format == "junit"
	return c.checkFlags()
}

// interruption is the cause of a run that a signal has ended.
type interruption struct{ signal syscall.Signal }

func (interruption) Error() string { return "interrupted, so the results are incomplete" }

// interruptible returns a context that ends at the first signal. A second one ends the process.
func interruptible() context.Context {
	ctx, cancel := context.WithCancelCause(context.Background())
	received := make(chan os.Signal, 1)
	for _, sig := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
		if sig == os.Interrupt || !signal.Ignored(sig) { // nohup must keep its effect
			signal.Notify(received, sig)
		}
	}
	go func() {
		sig := <-received
		signal.Stop(received)
		cancel(interruption{sig.(syscall.Signal)})
	}()
	return ctx
}

func warn(said string) { fmt.Fprintln(os.Stderr, "warning:", text.Printable(said)) }
