// Package test is the command `chessprolog test`.
package test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"chessprolog/internal/cmd/junit"
	"chessprolog/internal/cmd/session"
	"chessprolog/internal/cmd/system"
	"chessprolog/internal/host"
	"chessprolog/internal/launch"
	"chessprolog/prolog"
)

const usage = `Examples:
  chessprolog test rules.pl rules_test.pl
  chessprolog test --timeout 5s --format junit rules.pl rules_test.pl > report.xml
  chessprolog test leap.pl leap_tests.plt -- --all

Usage:
  chessprolog test [flags] FILE.pl ... [-- ARGUMENT ...]

Exit status: 0 if every test passes, 1 if one does not, 2 for an error in a file or the usage, 130 if interrupted.
`

// Main runs the command, and returns its exit status.
func Main(args []string, libraries []prolog.Library) int {
	var r run
	flags := session.NewFlags("chessprolog test", usage)
	flags.StringVar(&r.format, "format", "text", "print the results in this `FORMAT`: text or junit")
	r.AddFlags(flags, libraries)
	flags.Lookup("timeout").Usage = "end each test after this `TIME`, such as 5s"
	flags.Lookup("max-inferences").Usage = "end each test after `N` calls"
	return flags.Run(args, func() error { return r.takeArguments(flags) }, r.start)
}

func (r *run) takeArguments(flags *session.Flags) error {
	r.Files = flags.Args()
	if dash := flags.ArgsLenAtDash(); dash > 0 { // with no file before it, -- only ends the flags
		r.Files, r.Args = r.Files[:dash], r.Files[dash:]
	}
	switch {
	case r.format != "text" && r.format != "junit":
		return fmt.Errorf("the format %q is not text or junit", r.format)
	case len(r.Files) == 0:
		return errors.New("test needs a file of tests")
	}
	return r.CheckFlags(flags)
}

// run is one run of the command.
type run struct {
	session.Job
	format   string
	suites   []junit.Suite
	status   int
	watchdog *time.Timer
}

// grace is how long a single builtin, such as one huge multiplication, may keep a test from ending.
const grace = 2 * time.Second

func (r *run) start() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	signal.Ignore(syscall.SIGPIPE) // a closed pipe is then an error from Write
	defer context.AfterFunc(ctx, func() { time.AfterFunc(grace, func() { os.Exit(session.StatusInterrupted) }) })()

	r.Stdin, r.Stdout, r.Stderr = os.Stdin, os.Stdout, os.Stderr
	if r.format == "junit" {
		r.Stdout = os.Stderr // the standard output holds nothing but the XML
	}
	r.Colour = session.Colour()
	p, err := launch.New(r.Options, r.Libraries())
	if err == nil {
		err = r.test(ctx, p)
	}
	err = errors.Join(err, p.Close())
	if r.format == "junit" {
		err = errors.Join(err, junit.Write(os.Stdout, r.suites))
	}
	var halt *host.Halt
	switch {
	case ctx.Err() != nil:
		return session.StatusInterrupted
	case system.ClosedPipe(err):
	case errors.As(err, &halt):
		return halt.Status
	case err != nil:
		p.Report(err)
		return session.StatusError
	}
	return r.status
}

func (r *run) test(ctx context.Context, p *host.Interpreter) error {
	defer r.watch(0)
	for _, file := range r.Files {
		if err := r.load(ctx, p, file); err != nil {
			return err
		}
	}
	if r.Trace {
		p.Trace()
	}
	r.watch(r.Timeout)
	summary, err := p.RunAllTests(ctx, r.Timeout, r.record)
	if err == nil {
		err = p.EndLine()
	}
	if err == nil {
		_, err = fmt.Fprintln(p.Stdout(), summary)
	}
	return err
}

func (r *run) load(ctx context.Context, p *host.Interpreter, file string) error {
	r.watch(r.Timeout)
	err := p.ConsultForTests(ctx, file, r.Timeout)
	if err != nil {
		message, _, _ := strings.Cut(err.Error(), "\n")
		r.status = session.StatusError
		r.suites = append(r.suites, junit.Suite{Name: file, Cases: []junit.Case{
			{Class: file, Name: "load", Verdict: "load_error", Message: message},
		}})
	}
	if errors.As(err, new(*host.Error)) {
		p.Report(err)
	} else if !errors.Is(err, host.ErrLoad) {
		return err
	}
	return nil
}

// watch ends the process unless it is called again soon after limit. With 0 it only calls off the last watch.
func (r *run) watch(limit time.Duration) {
	if r.watchdog != nil {
		r.watchdog.Stop()
	}
	if limit > 0 {
		const parts = 3 // between two results lie a group's cleanup, the next one's setup, and a test
		r.watchdog = time.AfterFunc(parts*min(limit, 1000*time.Hour)+grace, func() {
			fmt.Fprintf(os.Stderr, "error: the time limit is reached (%v)\n", limit)
			os.Exit(session.StatusError)
		})
	}
}

func (r *run) record(t host.Test, result host.TestResult) {
	r.watch(r.Timeout)
	if result.Verdict != "pass" && result.Verdict != "skipped" {
		r.status = max(r.status, session.StatusFailed)
	}
	if len(r.suites) == 0 || r.suites[len(r.suites)-1].Name != t.Unit {
		r.suites = append(r.suites, junit.Suite{Name: t.Unit})
	}
	suite := &r.suites[len(r.suites)-1]
	suite.Cases = append(suite.Cases, junit.Case{
		Class: t.Unit, Name: t.Name, Verdict: string(result.Verdict),
		Message: result.Reason(), Text: result.Account(), Time: result.Time,
	})
}
