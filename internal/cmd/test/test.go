// Package test is the command `chessprolog test`. It is the package runner on the user's own files.
package test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"syscall"
	"time"

	"chessprolog/internal/cmd/junit"
	"chessprolog/internal/cmd/session"
	"chessprolog/internal/cmd/system"
	"chessprolog/internal/engine/machine"
	"chessprolog/internal/host"
	"chessprolog/internal/launch"
	"chessprolog/internal/testing/plunit"
	"chessprolog/internal/testing/runner"
	"chessprolog/internal/text"
	"chessprolog/prolog"
)

const usage = `Examples:
  chessprolog test rules.pl rules_test.pl
  chessprolog test --timeout 5s --format junit rules.pl rules_test.pl > report.xml
  chessprolog test leap.pl leap_tests.plt -- --all
  chessprolog test game.pl cases

Usage:
  chessprolog test [flags] FILE.pl ... [FOLDER] [-- ARGUMENT ...]

A folder has tests by output: each NAME.out is what is wanted, for the input NAME.in and the goal NAME.goal.

Exit status: 0 if every test passes, 1 if one does not, 2 for an error in a file or the usage, 130 if interrupted.
`

// run is one run of the command.
type run struct {
	session.Job
	format, goal           string
	folder                 string // of tests by output, if there is one
	with, banned, required []string
	isolate                bool

	latest   *host.Interpreter
	watchdog *time.Timer
}

// Main runs the command, and returns its exit status.
func Main(args []string, libraries []prolog.Library) int {
	var r run
	flags := session.NewFlags("chessprolog test", usage)
	flags.StringVar(&r.format, "format", "text", "print the results in this `FORMAT`: text, junit or json")
	flags.BoolVar(&r.isolate, "isolate", false, "start each test from the program as it was loaded")
	flags.StringVar(&r.goal, "goal", "main", "in a folder of tests, the `GOAL` of each that has no NAME.goal")
	flags.StringArrayVar(&r.with, "with", nil, "load this hand-out first, a `FILE|FOLDER`; no ban holds in it")
	flags.StringArrayVar(&r.required, "require", nil, "the program must define `NAME/ARITY` itself")
	flags.StringArrayVar(&r.banned, "ban", nil, "forbid the program `NAME/ARITY`, or with the word cut the cut")
	r.AddFlags(flags, libraries)
	flags.Lookup("timeout").Usage = "end each test after this `TIME`, such as 5s"
	flags.Lookup("max-inferences").Usage = "end each test after `N` calls"
	return flags.Run(args, func() error { return r.takeArguments(flags) }, r.start)
}

func (r *run) takeArguments(flags *session.Flags) error {
	names := flags.Args()
	if dash := flags.ArgsLenAtDash(); dash > 0 { // with no file before it, -- only ends the flags
		names, r.Args = names[:dash], names[dash:]
	}
	for _, name := range names {
		switch {
		case !isFolder(name):
			r.Files = append(r.Files, name)
		case r.folder != "":
			return fmt.Errorf("test takes one folder of tests, and %s is a second", name)
		default:
			r.folder = name
		}
	}
	switch {
	case !slices.Contains([]string{"text", "junit", "json"}, r.format):
		return fmt.Errorf("the format %q is not text, junit or json", r.format)
	case len(names) == 0:
		return errors.New("test needs a file of tests")
	}
	return r.CheckFlags(flags)
}

// isFolder reports whether a name is a folder's, and not short for a file such as name.pl.
func isFolder(name string) bool {
	info, err := os.Stat(name)
	_, noFile := os.Stat(name + ".pl")
	return err == nil && info.IsDir() && noFile != nil
}

// grace is how long a single builtin, such as one huge multiplication, may keep a test from ending.
const grace = 2 * time.Second

func (r *run) start() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	signal.Ignore(syscall.SIGPIPE) // a closed pipe is then an error from Write
	defer context.AfterFunc(ctx, func() { time.AfterFunc(grace, func() { os.Exit(session.StatusInterrupted) }) })()

	r.Stdin, r.Stdout, r.Stderr = os.Stdin, outlasting(os.Stdout), outlasting(os.Stderr)
	if r.format != "text" {
		r.Stdout = r.Stderr // the standard output holds nothing but the report
	}
	r.Colour = session.Colour()
	report, err := r.test(ctx)
	r.watch(runner.Step{})
	if err == nil {
		err = r.summarise(report)
	}
	switch {
	case ctx.Err() != nil:
		return session.StatusInterrupted
	case system.ClosedPipe(err): // the tests have not all run
		return session.StatusFailed
	case err != nil:
		fmt.Fprintln(os.Stderr, "error:", text.PrintableLines(err.Error()))
		return session.StatusError
	case len(report.Faults)+len(report.TeacherFaults) > 0:
		return session.StatusError
	case len(report.Lost()) > 0:
		return session.StatusFailed
	}
	return 0
}

func (r *run) test(ctx context.Context) (runner.Report, error) {
	const longest = 1000 * time.Hour // a multiple of it must not overflow
	tests := &runner.Runner{NewMachine: r.newMachine, Watch: r.watch}
	tests.Isolate, tests.Timeout = r.isolate, min(r.Timeout, longest)
	var err error
	if r.folder != "" {
		err = tests.ReadTests(r.folder, r.goal)
	}
	for _, list := range r.banned {
		err = errors.Join(err, tests.Ban(list))
	}
	for _, list := range r.required {
		err = errors.Join(err, tests.Require(list))
	}
	for _, given := range r.with {
		err = errors.Join(err, tests.AddHandOuts(given, r.isNamed))
	}
	answer, unusable := tests.UseDisk(r.Files)
	if err != nil || unusable != nil {
		return runner.Report{}, errors.Join(err, unusable)
	}
	if err := r.requireBanned(ctx, tests); err != nil {
		return runner.Report{}, err
	}
	if r.Trace {
		tests.Loaded = func() { r.latest.Trace() }
	}
	return tests.Check(ctx, answer)
}

// isNamed reports whether a file is one of the arguments.
func (r *run) isNamed(path string) bool {
	info, _ := os.Stat(path)
	return slices.ContainsFunc(append([]string{r.folder}, r.Files...), func(name string) bool {
		named, err := os.Stat(name)
		return err == nil && os.SameFile(info, named)
	})
}

// requireBanned tries an empty answer as grade does: in the sandbox, and with nothing printed.
func (r *run) requireBanned(ctx context.Context, tests *runner.Runner) error {
	const enough = 1_000_000
	return tests.RequireBanned(func(empty runner.Answer) (runner.Report, error) {
		options := host.Options{Sandbox: true, Args: r.Args, MaxInferences: enough, MaxMemory: r.MaxMemory}
		quiet := launch.Runner(options, r.Libraries())
		quiet.Exam = tests.Exam
		return quiet.Check(ctx, empty)
	})
}

func (r *run) newMachine(bare bool) (m *machine.Machine, err error) {
	r.latest, err = launch.NewBareOrNot(r.Options, r.Libraries(), bare)
	return r.latest.Machine(), err
}

// watch ends the process unless the next step comes soon after the time of this one.
func (r *run) watch(step runner.Step) {
	if r.watchdog != nil {
		r.watchdog.Stop()
	}
	if step.Time > 0 && step.Result == nil {
		r.watchdog = time.AfterFunc(step.Time+grace, func() {
			fmt.Fprintf(os.Stderr, "error: the time limit is reached (%v)\n", r.Timeout)
			os.Exit(session.StatusError)
		})
	}
}

func (r *run) summarise(report runner.Report) error {
	var tally plunit.Tally
	for _, o := range report.Outcomes {
		tally.Add(o.Verdict)
	}
	err := r.latest.EndLine()
	if err == nil {
		_, err = fmt.Fprintln(r.latest.Stdout(), tally)
	}
	if err == nil && r.format == "junit" {
		err = junit.Write(outlasting(os.Stdout), suitesOf(report))
	}
	if err == nil && r.format == "json" {
		err = writeJSON(outlasting(os.Stdout), report)
	}
	return err
}

func suitesOf(report runner.Report) (suites []junit.Suite) {
	if faults := slices.Concat(report.Faults, report.TeacherFaults); len(faults) > 0 {
		load := junit.Case{Class: "load", Name: "load", Verdict: "load_error", Message: faults[0].String()}
		suites = append(suites, junit.Suite{Name: "load", Cases: []junit.Case{load}})
	}
	for _, o := range report.Outcomes {
		if len(suites) == 0 || suites[len(suites)-1].Name != o.Unit {
			suites = append(suites, junit.Suite{Name: o.Unit})
		}
		suite := &suites[len(suites)-1]
		suite.Cases = append(suite.Cases, junit.Case{
			Class: o.Unit, Name: o.Name, Verdict: string(o.Verdict), Message: o.Reason(), Text: o.Account(), Time: o.Time,
		})
	}
	return suites
}
