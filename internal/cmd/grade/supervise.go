package grade

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"

	"chessprolog/internal/testing/plunit"
	"chessprolog/internal/testing/runner"
)

// supervise has an answer checked in a child process. When that dies, the step that it was in is to blame,
// and a new one starts again without it. If ctx ends, the report has the outcomes that were in.
func (e *exam) supervise(ctx context.Context, answer runner.Answer) (runner.Report, error) {
	o := order{Exam: e.Exam, Sandbox: e.sandbox, Answer: answer, Known: map[string]plunit.Result{}}
	for {
		var sofar runner.Report
		var last reply
		var running string
		known := len(o.Known)
		death, err := runWorker(ctx, o, func(r reply) {
			last = r
			switch {
			case r.Outcome != nil:
				sofar.Outcomes, running = append(sofar.Outcomes, *r.Outcome), ""
			case r.Step != nil && r.Step.Result != nil:
				o.Known[r.Step.ID], running = *r.Step.Result, ""
			case r.Step != nil:
				running = r.Step.ID
			}
		})
		switch {
		case last.Report != nil:
			return *last.Report, nil
		case ctx.Err() != nil:
			return sofar, context.Cause(ctx)
		case err != nil:
			return sofar, err
		case last.Error != "":
			return sofar, errors.New(last.Error)
		case running != "":
			o.Known[running] = death
		}
		const mostDirectives = 3 // each test may kill a worker too
		if len(o.Known) == known || len(sofar.Outcomes) == 0 && len(o.Known) > mostDirectives {
			sofar.Faults = []runner.Fault{{Kind: runner.LoadError, Text: "the submission does not load: " + death.Detail}}
			return sofar, nil
		}
	}
}

// runWorker hands each reply of a child process to hear. The result says why the child ended, if it did so early.
func runWorker(outer context.Context, o order, hear func(reply)) (death plunit.Result, err error) {
	ctx, kill := context.WithCancel(outer)
	defer kill()
	self, _ := os.Executable() // if it is unknown, Start fails below
	var complaints bytes.Buffer
	child := exec.CommandContext(ctx, self, WorkerCommand)
	child.Stderr = &complaints
	orders, inputErr := child.StdinPipe() // it stays open, so that the child can tell when this process is gone
	replies, outputErr := child.StdoutPipe()
	err = errors.Join(inputErr, outputErr)
	if err == nil {
		err = child.Start()
	}
	if err != nil {
		return death, fmt.Errorf("cannot start a process: %w", err)
	}
	_ = json.NewEncoder(orders).Encode(o) // if the child is dead, Wait says so

	// The child keeps its own time. This is for one that is stuck inside a single builtin.
	const toStart, grace = time.Minute, 2 * time.Second
	watchdog := time.AfterFunc(toStart, kill)
	defer watchdog.Stop()
	for decoder := json.NewDecoder(replies); ; {
		var next reply
		if decoder.Decode(&next) != nil {
			break
		}
		hear(next)
		if next.Step != nil && next.Step.Result == nil {
			watchdog.Reset(next.Step.Time + grace)
		} else {
			watchdog.Reset(toStart)
		}
	}
	end := child.Wait()
	switch {
	case end == nil:
		return death, nil
	case ctx.Err() != nil:
		return plunit.Result{Verdict: plunit.Timeout, Detail: plunit.Late{Limit: o.Exam.Timeout}.Error()}, nil
	}
	// Ctrl-C reaches the child too, and its death may be noticed first.
	select {
	case <-outer.Done():
	case <-time.After(200 * time.Millisecond):
	}
	if strings.Contains(complaints.String(), "out of memory") || strings.Contains(end.Error(), "killed") {
		return plunit.Result{Verdict: plunit.Memory, Detail: "the system ran out of memory"}, nil
	}
	return plunit.Result{Verdict: plunit.Error, Detail: "the interpreter crashed: " + end.Error()}, nil
}
