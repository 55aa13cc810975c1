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
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"chessprolog/internal/cmd/grade/intake"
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
	rules
	format, solution, feedback string
	exports, with, submissions []string
	jobs                       int
}

// Main runs the command, and returns the exit status.
func Main(args []string, _ []prolog.Library) int {
	c := command{rules: rules{MaxMemory: 1 << 30}, jobs: runtime.NumCPU()}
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
	flags.StringVar(&c.solution, "solution", "", "grade this `FILE` first, and stop unless it gets full marks")
	flags.StringArrayVar(&c.with, "with", nil, "a support or data `FILE` that tests and submissions both see; may be repeated")
	flags.Func("require", "the submission must define `NAME/ARITY` itself; may be repeated", c.Required.add)
	flags.Func("ban", "forbid submissions to use `NAME/ARITY`, or the cut with !; may be repeated", c.Banned.add)
	flags.BoolVar(&c.Chess, "chess", false, "give submissions show.pl, facts.pl and the chess builtins")
	flags.StringVar(&c.format, "format", "table", "print this `FORMAT`: "+formatNames)
	flags.StringVar(&c.feedback, "feedback", "", "write a file for each submission in this `FOLDER`")
	flags.DurationVar(&c.Timeout, "timeout", 10*time.Second, "the `TIME` for each test")
	flags.Var((*session.Size)(&c.MaxMemory), "max-memory", "the memory for each test, as a `SIZE` such as 512MB")
	flags.Var(session.Decimal(&c.MaxInferences), "max-inferences", "stop a test after `N` calls; its verdict is timeout")
	flags.VarP(session.Decimal(&c.jobs), "jobs", "j", "grade `N` submissions at a time")
	return flags
}

// takeArguments sorts out what is not a flag, and checks the flags. dash is where -- stood, or -1.
func (c *command) takeArguments(args []string, dash int) error {
	missing := func(name string) bool { _, err := os.Stat(name); return err != nil }
	if dash > 0 && slices.ContainsFunc(args[dash:], missing) { // files after -- are submissions with odd names
		args, c.Args = args[:dash], args[dash:]
	}
	switch {
	case writerOf(c.format) == nil:
		return fmt.Errorf("the format %q is not %s", c.format, formatNames)
	case c.jobs < 1 || c.Timeout <= 0:
		return errors.New("--jobs and --timeout must be more than 0")
	case c.MaxInferences < 0:
		return errors.New("a limit cannot be negative")
	case len(args) == 0 || len(args) == 1 && c.exports == nil && c.solution == "":
		return errors.New("grade needs a file of tests and at least one submission")
	}
	const longest = 1000 * time.Hour // a multiple of it must not overflow
	c.Tests.Name, c.submissions, c.Timeout = args[0], args[1:], min(c.Timeout, longest)
	c.Data, c.with = c.with, slices.DeleteFunc(slices.Clone(c.with), intake.IsData)
	c.Why = c.feedback != "" || c.format == "gradescope" || c.format == "junit"
	return nil
}

type predicate struct {
	Name  string
	Arity int
}

type predicates []predicate

// add reads name/arity or name//arity, or several with commas between them.
func (ps *predicates) add(list string) error {
	for spec := range strings.SplitSeq(list, ",") {
		if spec = strings.TrimSpace(spec); spec == "!" || spec == "cut" {
			spec = "!/0"
		}
		slash := strings.LastIndexByte(spec, '/')
		arity, err := strconv.Atoi(spec[slash+1:])
		if err != nil || slash < 1 {
			return errors.New("expected name/arity, such as findall/3, or ! for the cut")
		}
		name, isRule := strings.CutSuffix(spec[:slash], "/")
		if isRule {
			arity += 2
		}
		*ps = append(*ps, predicate{strings.Trim(name, "()'"), arity})
	}
	return nil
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
