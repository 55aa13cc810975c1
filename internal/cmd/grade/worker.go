package grade

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"

	"chessprolog/internal/cmd/session"
	"chessprolog/internal/host"
	"chessprolog/internal/launch"
	"chessprolog/internal/testing/oracle"
	"chessprolog/internal/testing/plunit"
	"chessprolog/internal/testing/runner"
	"chessprolog/prolog"
)

// WorkerCommand is the subcommand that a child process runs. It reads an order, and writes replies.
const WorkerCommand = "grade-worker"

// sandbox is how a worker sets up its interpreters.
type sandbox struct {
	Args                     []string
	MaxMemory, MaxInferences int64
}

// order is a worker's job.
type order struct {
	Exam    runner.Exam
	Sandbox sandbox
	Answer  runner.Answer
	// Known has the results of the steps that have killed an earlier worker, or have met a limit there.
	Known map[string]plunit.Result
	// Compare, if set, is done in place of checking the Answer.
	Compare *oracle.Job
}

// reply has one of its fields set. The last has the Report, the Differences or the Error.
type reply struct {
	Step    *runner.Step    `json:",omitempty"`
	Outcome *runner.Outcome `json:",omitempty"`
	Report  *runner.Report  `json:",omitempty"`
	Error   string          `json:",omitempty"`

	Differences []oracle.Difference `json:",omitempty"`
}

// Work is the main function of a child process.
func Work(libraries []prolog.Library) int {
	var o order
	if err := json.NewDecoder(os.Stdin).Decode(&o); err != nil {
		fmt.Fprintln(os.Stderr, "error: this subcommand is for chessprolog grade alone:", err)
		return session.StatusError
	}
	go func() { // the input ends when the parent does, in whatever way
		_, _ = io.Copy(io.Discard, os.Stdin)
		os.Exit(session.StatusError)
	}()
	replies := json.NewEncoder(os.Stdout)
	send := func(r reply) {
		if replies.Encode(r) != nil {
			os.Exit(session.StatusError) // nobody is listening
		}
	}

	options := host.Options{
		Sandbox: true, Args: o.Sandbox.Args, MaxMemory: o.Sandbox.MaxMemory, MaxInferences: o.Sandbox.MaxInferences,
	}
	r := launch.Runner(options, libraries)
	r.Exam, r.Known = o.Exam, o.Known
	if o.Compare != nil {
		differences, _ := oracle.Compare(context.Background(), r, *o.Compare) // marking has met any fault of the exam's
		send(reply{Differences: differences})
		return 0
	}
	r.Each = func(outcome runner.Outcome) bool {
		send(reply{Outcome: &outcome})
		return true
	}
	r.Watch = func(step runner.Step) {
		if step.Result != nil && !step.Result.Verdict.MetLimit() {
			return // it is quick to run again, and must be for its effects
		}
		send(reply{Step: &step})
		if step.Result != nil && step.Result.Verdict == plunit.Memory {
			os.Exit(0) // what filled the memory may be atoms, which stay, so the next test needs a new process
		}
	}
	report, err := r.Check(context.Background(), o.Answer)
	if err != nil {
		send(reply{Error: err.Error()})
	} else {
		send(reply{Report: &report})
	}
	return 0
}
