// Package grade is `chessprolog grade`: it runs one file of tests against many submissions.
//
// Start with [command.run] in class.go. It has package intake find whose work is whose, has each submission
// marked in a child process, so that a crash or a full memory harms no other, and writes the results:
// in a format (report.go, sites.go) or into a site's sheet (package gradebook), as feedback (feedback.go),
// and as a report on the class (overview.go).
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
  chessprolog grade --solution model.pl --each export.zip --gradebook grades.csv -o marks.csv tests.pl
  chessprolog grade --format csv --require last/2 --ban reverse/2 --ban cut tests.pl ann.pl bo.zip cy/

Usage:
  chessprolog grade [flags] TESTS [SUBMISSION ...] [-- ARGUMENT ...]

TESTS is a file of plunit tests, or a folder with the wanted output of each test in NAME.out.
A submission is a file, a folder or a zip. An export is a folder or a zip of them: a plain one, or one from
Moodle, Canvas, Blackboard, Brightspace, Gradescope or GitHub Classroom.

Exit status: 0 once every submission has its mark, whatever it is; 1 if a mark is held for you to settle;
2 for an error in the tests, the solution or the usage; 130 if interrupted.
`

// command is what the teacher asks for.
type command struct {
	marking
	exports, submissions []string
	format               string
	gradebook, column    string
	output, feedback     string
	reports              []string
}

// Main runs the command, and returns the exit status.
func Main(args []string, libraries []prolog.Library) int {
	c := command{marking: newMarking(libraries)}
	flags := c.flags()
	checkUsage := func() error { return c.takeArguments(flags) }
	return flags.Run(args, checkUsage, func() int { return statusOf(c.run(interruptible())) })
}

// statusOf reports how a run has ended, and returns the exit status.
func statusOf(err error) int {
	var stop interruption
	switch {
	case err == nil || system.ClosedPipe(err):
		return 0
	case errors.Is(err, errHeld):
		return 1
	case errors.As(err, &stop):
		fmt.Fprintln(os.Stderr, "error:", err)
		return 128 + int(stop.signal)
	}
	fmt.Fprintln(os.Stderr, "error:", text.PrintableLines(err.Error()))
	return session.StatusError
}

func (c *command) flags() *session.Flags {
	flags := session.NewFlags("chessprolog grade", usage)
	flags.StringArrayVar(&c.exports, "each", nil, "grade each student in this export, a `FOLDER|ZIP`; may be repeated")
	flags.StringVar(&c.format, "format", "table", "print this `FORMAT`: "+formatNames)
	flags.StringVar(&c.gradebook, "gradebook", "", "print the site's own sheet, a CSV `FILE`, with the marks filled in")
	flags.StringVar(&c.column, "column", "", "the `NAME` of the assignment in that sheet, if it has several")
	flags.StringVarP(&c.output, "output", "o", "", "write the marks to this `FILE`, and do not print them")
	flags.StringVar(&c.feedback, "feedback", "", "write a file for each submission in this `FOLDER`")
	flags.StringArrayVar(&c.reports, "report", nil, "write the class report to this `FILE`.html or FILE.json; may be repeated")
	c.addFlags(flags)
	return flags
}

// takeArguments sorts out what is not a flag, and checks the flags.
func (c *command) takeArguments(flags *session.Flags) error {
	args, dash := flags.Args(), flags.ArgsLenAtDash()
	missing := func(name string) bool { _, err := os.Stat(name); return err != nil }
	if dash > 0 && slices.ContainsFunc(args[dash:], missing) { // files after -- are submissions with odd names
		args, c.arguments = args[:dash], args[dash:]
	}
	switch {
	case writerOf(c.format) == nil:
		return fmt.Errorf("the format %q is not %s", c.format, formatNames)
	case c.gradebook != "" && flags.Changed("format") && c.format != "moodle":
		return errors.New("--gradebook writes the site's own sheet, so leave out --format")
	case c.column != "" && c.gradebook == "":
		return errors.New("--column names a column of the sheet that --gradebook gives")
	case len(args) == 0 || len(args) == 1 && c.exports == nil && c.solution == "":
		return errors.New("grade needs the tests and at least one submission")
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

// tell writes lines for the teacher on standard error.
func tell(lines ...string) {
	for _, line := range lines {
		fmt.Fprintln(os.Stderr, text.Printable(line))
	}
}

func warn(said string) { tell("warning: " + said) }
