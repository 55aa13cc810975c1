// Package check has what the exercises' tests share: a Prolog to compare with, inputs from the smallest up,
// and a guard that turns a panic or an endless loop into a message.
package check

import (
	"fmt"
	"runtime/metrics"
	"strings"
	"testing"
	"time"
)

// Same fails the test unless your Go gives the same as the Prolog. The tests try their inputs
// from the smallest up, so the first difference is the smallest.
func Same(t *testing.T, input, prolog string, yours func() string) {
	t.Helper()
	if got := guarded(t, input, yours); got != prolog {
		t.Fatalf("%s\n%s\n%s", input, labelled("your Go gives:", got), labelled("Prolog gives: ", prolog))
	}
}

// Want fails the test unless your Go gives what is wanted.
func Want(t *testing.T, input, wanted string, yours func() string) {
	t.Helper()
	if got := guarded(t, input, yours); got != wanted {
		t.Fatalf("%s\n%s\n%s", input, labelled("your Go gives: ", got), labelled("it should give:", wanted))
	}
}

// labelled quotes a text in which white space could hide the difference.
func labelled(label, text string) string {
	if text == "" || strings.Contains(text, "\n") || strings.TrimSpace(text) != text {
		return fmt.Sprintf("  %s %q", label, text)
	}
	return "  " + label + " " + text
}

// The limits of one case.
const (
	maxTime   = 5 * time.Second
	maxMemory = 200 << 20
)

// guarded runs your code beside the test, which can then give up on it.
func guarded(t *testing.T, input string, yours func() string) string {
	t.Helper()
	result, panicked := make(chan string, 1), make(chan any, 1)
	go func() {
		defer func() {
			if cause := recover(); cause != nil {
				panicked <- cause
			}
		}()
		result <- yours()
	}()
	deadline, tick := time.After(maxTime), time.Tick(20*time.Millisecond)
	for {
		select {
		case got := <-result:
			return got
		case cause := <-panicked:
			t.Fatalf("%s\n  your Go panics: %v", input, cause)
		case <-deadline:
			t.Fatalf("%s\n  your Go has not ended after %v: look for a loop that never ends", input, maxTime)
		case <-tick:
			if memory() > maxMemory {
				t.Fatalf("%s\n  your Go takes ever more memory: look for a recursion or a loop that never ends", input)
			}
		}
	}
}

func memory() uint64 {
	sample := []metrics.Sample{{Name: "/memory/classes/total:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
