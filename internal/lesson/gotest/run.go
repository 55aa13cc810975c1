package gotest

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"chessprolog/internal/text"
)

// maxOutput is how much a test may print.
const maxOutput = 1 << 20

var (
	errEndless = errors.New("the test does not end")
	errVerbose = errors.New("the test prints too much")
)

// run runs one test, and says why it does not pass, or returns "" if it does.
func (f *Folder) run(ctx context.Context, folder, test string) (explanation string, err error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	defer time.AfterFunc(f.Limit, func() { stop(errEndless) }).Stop()

	out := &recorder{stop: stop}
	cmd := exec.CommandContext(ctx, f.program(folder), "-test.v", "-test.paniconexit0", "-test.run", "^"+test+"$")
	cmd.Dir, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = filepath.Join(f.path, folder), out, out, time.Second
	err = cmd.Run()

	heading := "This test does not pass: " + test + ".\n\n"
	switch cause := context.Cause(ctx); {
	case cause == errEndless:
		return fmt.Sprintf("%s    It was stopped after %v. Look for a loop that never ends.\n", heading, f.Limit), nil
	case cause == errVerbose:
		return heading + "    It was stopped after printing 1 MB. Look for a loop that never ends.\n", nil
	case cause != nil:
		return "", cause
	case err != nil && !errors.As(err, new(*exec.ExitError)):
		return "", err
	case err == nil && strings.Contains(out.String(), "--- PASS: "+test+" "):
		return "", nil
	case err == nil:
		return heading + "    It was skipped, so nothing shows that the answer is right.\n", nil
	}
	return heading + excerpt(failureIn(out.String())), nil
}

// recorder keeps what a test prints, and stops the test when that is too much.
type recorder struct {
	strings.Builder
	stop context.CancelCauseFunc
}

func (r *recorder) Write(data []byte) (int, error) {
	if r.Len() > maxOutput {
		r.stop(errVerbose)
		return len(data), nil
	}
	return r.Builder.Write(data)
}

// failureIn picks out what matters in the output of a test that has failed: its first message, or else its crash.
func failureIn(output string) string {
	// The package testing indents a message, puts its place first, and indents any further lines more.
	message := regexp.MustCompile(`(?m)^    \S+\.go:\d+: (.*\n(?:        .*\n)*)`).FindStringSubmatch(output)
	crash := regexp.MustCompile(`(?ms)^(?:panic|fatal error): .*`).FindString(output)
	switch {
	case message != nil && crash == "":
		return strings.ReplaceAll(message[1], "\n        ", "\n")
	case crash != "":
		return crashIn(crash)
	}
	return output
}

// crashIn returns the cause of a crash, and the innermost place in its trace that is not Go's own.
func crashIn(report string) string {
	cause, trace, _ := strings.Cut(report, "\n")
	cause, _, _ = strings.Cut(cause, " [recovered")
	if strings.Contains(cause, "stack overflow") {
		cause += ", so a function calls itself without end"
	}
	for _, call := range regexp.MustCompile(`(?m)^(\S+)\(.*\)\n\t(.+:\d+)`).FindAllStringSubmatch(trace, -1) {
		owner, _, _ := strings.Cut(call[1], ".")
		if !slices.Contains([]string{"runtime", "testing", "panic"}, owner) {
			return cause + "\nat " + filepath.Base(call[2])
		}
	}
	return cause
}

// excerpt indents the start of a text.
func excerpt(said string) string {
	const mostLines, longest = 40, 400
	lines := strings.Split(strings.TrimRight(said, "\n"), "\n")
	if len(lines) > mostLines {
		lines = append(lines[:mostLines], "...")
	}
	var indented strings.Builder
	for _, line := range lines {
		indented.WriteString("    " + text.Clip(line, longest) + "\n")
	}
	return indented.String()
}
