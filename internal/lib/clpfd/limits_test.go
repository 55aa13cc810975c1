package clpfd_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"chessprolog/internal/host"
	"chessprolog/internal/message"
)

// Each of these goals would run for years inside the solver.
var endless = []string{
	"X #> Y, Y #> X, X in 0..1000000000000000",
	"X #> Y, Y #> X, X in 0..100000000000000000000000000",
	"[X,Y,Z] ins 0..1000000000000000, 2*X - 2*Y + Z #= 1, Z = 0",
	"length(L, 30), L ins 1..29, all_different(L), label(L)",
	"length(L, 30), L ins 1..29, all_different(L), L = [X|_], labeling([max(X)], L)",
}

func TestLimitsStopTheSolver(t *testing.T) {
	start := func(options host.Options) *host.Interpreter {
		interpreter := host.New(options)
		message.Of(interpreter.Machine()).FindLoop = nil // it would run each goal again, for a second
		if ok, err := interpreter.Once(t.Context(), "use_module(library(clpfd))"); !ok {
			t.Fatal(err)
		}
		return interpreter
	}
	for _, goal := range endless {
		timed, counted := start(host.Options{}), start(host.Options{MaxInferences: 2000})
		ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
		if _, err := timed.Once(ctx, goal); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("%s, with a deadline: %v", goal, err)
		}
		cancel()
		if _, err := counted.Once(t.Context(), goal); err == nil || !strings.Contains(err.Error(), "inference limit") {
			t.Errorf("%s, with an inference limit: %v", goal, err)
		}
		for _, interpreter := range []*host.Interpreter{timed, counted} {
			if ok, err := interpreter.Once(t.Context(), "[X,Y] ins 1..3, X #> Y + 1, X-Y == 3-1"); !ok {
				t.Errorf("the solver is broken after %s: %v", goal, err)
			}
		}
	}
}
