package host

import (
	"errors"
	"runtime"
	"testing"
)

func liveBytes() int64 {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

// TestStoppedQueryKeepsNoMemory matters since whatever is live counts against the limit of the next query.
func TestStoppedQueryKeepsNoMemory(t *testing.T) {
	const program = `
		frames(L) :- frames([a|L]), length(L, _).
		choices(L) :- ( choices([a|L]) ; true ).
		bindings([a|L]) :- bindings(L).
		bindings([]).
		collected(L) :- findall(x, collected([a|L]), _).`
	s := newSession(t, Options{MaxInferences: 100_000}, program)
	for _, goal := range []string{"frames([])", "choices([])", "bindings(_)", "collected([])"} {
		before := liveBytes()
		if _, err := s.Once(t.Context(), goal); !errors.Is(err, ErrInferenceLimit) {
			t.Fatalf("%s: the error is %v", goal, err)
		}
		if kept := liveBytes() - before; kept > 1<<20 {
			t.Errorf("%s has left %d bytes behind", goal, kept)
		}
	}
	s.run("true") // the interpreter must be live until here
}
