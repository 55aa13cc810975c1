package grade

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"chessprolog/internal/cmd/grade/intake"
	"chessprolog/internal/host"
)

// findings are what the workers have said of one submission.
type findings struct {
	outcomes []outcome // without a verdict until the test has run
	faults   []fault
}

func (e *exam) newFindings() findings { return findings{outcomes: make([]outcome, len(e.tests))} }

// supervise gets an outcome for every test, unless ctx ends.
func (e *exam) supervise(ctx context.Context, files []intake.File) findings {
	return e.complete(ctx, order{rules: e.rules, Files: files}, e.newFindings())
}

// complete runs the tests that have no outcome yet.
// When a worker dies, what it was doing is to blame, and the rest get a new one.
func (e *exam) complete(ctx context.Context, o order, found findings) findings {
	for ctx.Err() == nil {
		o.Run = nil
		for i, t := range e.tests {
			if found.outcomes[i].Verdict == "" {
				o.Run = append(o.Run, assignment{i, t.Key})
			}
		}
		if o.Run == nil {
			break
		}
		var last reply
		death := runWorker(ctx, o, func(r reply) {
			if r.Outcome != nil {
				found.outcomes[r.Index] = *r.Outcome
			}
			if r.Faults != nil {
				found.faults = r.Faults
			}
			last = r
		})
		const mostFatal = 3
		switch {
		case death == nil || ctx.Err() != nil:
		case last.Directive != "" && len(o.Fatal) < mostFatal:
			o.Fatal = append(o.Fatal, last.Directive)
		case last.Starting:
			found.outcomes[last.Index] = *death
		case last.Outcome == nil:
			text := "the submission does not load: " + death.Detail
			found.faults = append(found.faults, fault{Kind: host.FaultError, Text: text})
			for _, a := range o.Run {
				if found.outcomes[a.Index].Verdict == "" {
					found.outcomes[a.Index].Verdict = loadError
				}
			}
		}
	}
	return found
}

// inOrderIfBetter serves test files whose tests build on each other's side effects, as they can in SWI-Prolog.
// The run in order counts only if it loses no test, or else a submission could have two tries at each.
func (e *exam) inOrderIfBetter(ctx context.Context, files []intake.File, apart findings) findings {
	mayDepend := func(o outcome) bool {
		return o.Verdict == "wrong" || o.Verdict == "failed" || o.Verdict == "error" || o.Verdict == skipped
	}
	changer := slices.IndexFunc(apart.outcomes, func(o outcome) bool { return o.Changed })
	if changer < 0 || !slices.ContainsFunc(apart.outcomes[changer+1:], mayDepend) {
		return apart
	}
	together := e.newFindings()
	for i, o := range apart.outcomes {
		if o.Verdict != pass && !mayDepend(o) { // a test that has met a limit would only meet it again
			together.outcomes[i] = o
		}
	}
	together = e.complete(ctx, order{rules: e.rules, Files: files, InOrder: true}, together)
	for i, o := range together.outcomes {
		if apart.outcomes[i].Verdict == pass && o.Verdict != pass && o.Verdict != "" {
			return apart
		}
	}
	// Only passes are taken over. The detail of a failure could carry what the submission has seen of a hidden test.
	for i, o := range together.outcomes {
		switch {
		case apart.outcomes[i].Verdict == pass || !mayDepend(apart.outcomes[i]):
		case ctx.Err() != nil:
			apart.outcomes[i] = outcome{}
		case o.Verdict == pass:
			o.Notes = append(o.Notes, "it passes only after the tests before it")
			apart.outcomes[i] = o
		}
	}
	return apart
}

// askSurvey has a worker load the tests, after files.
func (e *exam) askSurvey(ctx context.Context, files []intake.File) (found survey, err error) {
	death := runWorker(ctx, order{rules: e.rules, Files: files}, func(r reply) {
		if r.Survey != nil {
			found = *r.Survey
		}
		if r.Refusal != "" {
			err = errors.New(r.Refusal)
		}
	})
	if death != nil {
		return found, fmt.Errorf("%s: the tests do not load: %s", e.Tests.Name, death.Detail)
	}
	return found, err
}

// runWorker hands each reply of a child process to hear. If the child does not finish, the result says why.
func runWorker(outer context.Context, o order, hear func(reply)) *outcome {
	ctx, kill := context.WithCancel(outer)
	defer kill()
	self, _ := os.Executable() // if it is unknown, Start fails below
	var complaints bytes.Buffer
	child := exec.CommandContext(ctx, self, WorkerCommand)
	child.Stderr = &complaints
	orders, err := child.StdinPipe() // it stays open, so that the child can tell when this process is gone
	replies, later := child.StdoutPipe()
	if err = errors.Join(err, later); err == nil {
		err = child.Start()
	}
	if err != nil {
		return stopped("error", "cannot start a process: "+err.Error())
	}
	_ = json.NewEncoder(orders).Encode(o) // if the child is dead, Wait says so

	// The child keeps its own time. This is for one that is stuck inside a single builtin.
	const grace = 2 * time.Second
	watchdog := time.AfterFunc(o.Timeout+grace, kill)
	defer watchdog.Stop()
	for decoder := json.NewDecoder(replies); ; {
		var next reply
		if decoder.Decode(&next) != nil {
			break
		}
		hear(next)
		watchdog.Reset(max(o.Timeout, next.Patience) + grace)
	}
	switch err = child.Wait(); {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return stopped("timeout", fmt.Sprint("no answer within ", o.Timeout))
	}
	// Ctrl-C reaches the child too, and its death may be noticed first.
	select {
	case <-outer.Done():
	case <-time.After(200 * time.Millisecond):
	}
	if strings.Contains(complaints.String(), "out of memory") || strings.Contains(err.Error(), "killed") {
		return stopped("memory", "the system ran out of memory")
	}
	return stopped("error", "the interpreter crashed: "+err.Error())
}

func stopped(verdict host.Verdict, detail string) *outcome {
	return &outcome{TestResult: host.TestResult{Verdict: verdict, Detail: detail}}
}
