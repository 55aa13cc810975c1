package grade

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"chessprolog/internal/session"
	"chessprolog/prolog"
)

// WorkerCommand is the subcommand that a child process runs. It reads an order, and writes an outcome for each test.
const WorkerCommand = "grade-worker"

// rules are the same for every submission.
type rules struct {
	Tests                    source
	Timeout                  time.Duration
	MaxMemory, MaxInferences int64
	Chess                    bool
	Banned                   []predicate
}

type source struct {
	Name string
	Text []byte
}

type predicate struct {
	Name  string
	Arity int
}

type order struct {
	rules
	Submission source
	First      int // the test to start at
}

type outcome struct{ Verdict, Detail string }

// interpreter returns a fresh one with the tests loaded. They come first, so that a submission's operators and flags cannot change how they read.
func (r *rules) interpreter(ctx context.Context, chess []prolog.Library, stdout, stderr io.Writer) (*prolog.Interpreter, []prolog.Test, error) {
	p := prolog.New(prolog.Options{Stdout: stdout, Stderr: stderr, Sandbox: true, MaxMemory: r.MaxMemory, MaxInferences: r.MaxInferences})
	var err error
	if r.Chess {
		for _, lib := range chess {
			err = errors.Join(err, p.Install(lib))
		}
	}
	for _, banned := range r.Banned {
		err = errors.Join(err, p.Ban(banned.Name, banned.Arity))
	}
	if err != nil {
		return nil, nil, err
	}
	tests, err := p.LoadTests(ctx, r.Tests.Name, string(r.Tests.Text))
	return p, tests, err
}

// Work is the main function of a child process.
func Work(chess []prolog.Library) int {
	var o order
	if err := json.NewDecoder(os.Stdin).Decode(&o); err != nil {
		fmt.Fprintln(os.Stderr, "error: this subcommand is for chessprolog grade alone:", err)
		return session.StatusError
	}
	replies := json.NewEncoder(os.Stdout)
	for i, count := o.First, o.First+1; i < count; i++ {
		var result outcome
		result, count = o.runTest(chess, i)
		// What filled the memory may be atoms, which stay, so the next test needs a new process.
		if replies.Encode(result) != nil || result.Verdict == "memory" {
			break
		}
	}
	return 0
}

// meter counts what a test prints, stops it past the limit, and keeps the start of it.
type meter struct {
	start strings.Builder
	total int
	stop  context.CancelCauseFunc
}

func (m *meter) Write(data []byte) (int, error) {
	const limit, kept = 1 << 20, 64 << 10
	if m.total += len(data); m.total > limit {
		m.stop(prolog.ErrOutputLimit)
		return 0, prolog.ErrOutputLimit
	}
	if m.total < kept {
		m.start.Write(data)
	}
	return len(data), nil
}

// firstError finds the first error among diagnostics.
func firstError(diagnostics string) string {
	for line := range strings.Lines(diagnostics) {
		if place, cause, ok := strings.Cut(line, " error: "); ok && !strings.HasPrefix(line, " ") {
			return place + " " + strings.TrimSpace(cause)
		}
	}
	return "the file has errors"
}

// runTest loads the submission and runs test i. It also returns the number of tests.
func (o *order) runTest(chess []prolog.Library, i int) (outcome, int) {
	ctx, stop := context.WithCancelCause(context.Background())
	defer stop(nil)
	ctx, cancel := context.WithTimeout(ctx, o.Timeout)
	defer cancel()
	stdout, stderr := &meter{stop: stop}, &meter{stop: stop}
	p, tests, err := o.interpreter(ctx, chess, stdout, stderr)
	if err != nil || i >= len(tests) {
		return outcome{"error", fmt.Sprint("the tests did not load as before: ", err)}, 0
	}
	defer p.Close()

	var result outcome
	err = p.ConsultText(ctx, o.Submission.Name, string(o.Submission.Text))
	faulty, fault := p.LoadErrors() > 0, firstError(stderr.start.String())
	if err == nil || errors.Is(err, prolog.ErrLoad) {
		result.Verdict, result.Detail, err = p.RunTest(ctx, tests[i])
	}
	if errors.Is(context.Cause(ctx), prolog.ErrOutputLimit) {
		err = prolog.ErrOutputLimit
	}
	if err != nil {
		result = o.stopped(err)
	}
	switch {
	case result.Verdict == "pass":
		result.Detail = ""
	case faulty && result.Verdict != "skipped":
		result = outcome{"load_error", fault}
	}
	return result, len(tests)
}

// stopped is the outcome of a test that did not get to its end.
func (o *order) stopped(err error) outcome {
	var thrown *prolog.Error
	switch {
	case errors.Is(err, prolog.ErrOutputLimit):
		return outcome{"output_limit", prolog.ErrOutputLimit.Error()}
	case errors.Is(err, context.DeadlineExceeded):
		return timedOut(o.Timeout)
	case errors.Is(err, prolog.ErrInferenceLimit):
		return outcome{"timeout", err.Error()}
	case errors.Is(err, prolog.ErrBanned):
		return outcome{"forbidden", err.Error()}
	case errors.As(err, new(*prolog.Halt)), errors.Is(err, prolog.ErrAborted):
		return outcome{"halted", "the program stopped Prolog: " + err.Error()}
	case errors.As(err, &thrown):
		return outcome{"error", thrown.Message}
	}
	return outcome{"error", err.Error()}
}
