package grade

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"
)

// supervise gets an outcome for every test of one submission. When a child dies, the next test gets a new one.
func supervise(ctx context.Context, rules rules, path string, tests int) (outcomes []outcome) {
	text, err := readSource(path)
	for len(outcomes) < tests {
		if err != nil {
			outcomes = append(outcomes, outcome{Verdict: "load_error", Detail: err.Error()})
			continue
		}
		outcomes = append(outcomes, runChild(ctx, order{rules, source{path, text}, len(outcomes)}, tests)...)
	}
	return outcomes
}

// runChild returns the outcomes from o.First on, for as long as the child lasts. There is at least one.
func runChild(ctx context.Context, o order, tests int) (outcomes []outcome) {
	ctx, kill := context.WithCancel(ctx)
	defer kill()
	self, _ := os.Executable() // if it is unknown, Start fails below
	request, _ := json.Marshal(o)
	var complaints bytes.Buffer
	child := exec.CommandContext(ctx, self, WorkerCommand)
	child.Stdin, child.Stderr = bytes.NewReader(request), &complaints
	replies, err := child.StdoutPipe()
	if err == nil {
		err = child.Start()
	}
	if err != nil {
		return []outcome{{Verdict: "error", Detail: "cannot start a process: " + err.Error()}}
	}

	// The child stops each test itself. This is for one that is stuck inside a single builtin.
	patience := o.Timeout + 2*time.Second
	watchdog := time.AfterFunc(patience, kill)
	defer watchdog.Stop()
	for decoder := json.NewDecoder(replies); ; watchdog.Reset(patience) {
		var next outcome
		if decoder.Decode(&next) != nil {
			break
		}
		outcomes = append(outcomes, next)
	}
	err = child.Wait()
	switch {
	case o.First+len(outcomes) == tests || err == nil && len(outcomes) > 0:
		return outcomes
	case ctx.Err() != nil:
		return append(outcomes, timedOut(o.Timeout))
	case strings.Contains(complaints.String(), "out of memory") || strings.Contains(fmt.Sprint(err), "killed"):
		return append(outcomes, outcome{Verdict: "memory", Detail: "the system ran out of memory"})
	}
	return append(outcomes, outcome{Verdict: "error", Detail: fmt.Sprint("the interpreter crashed: ", err)})
}

func timedOut(limit time.Duration) outcome {
	return outcome{Verdict: "timeout", Detail: fmt.Sprint("no answer within ", limit)}
}
