package host_test

import (
	"fmt"
	"strings"
	"testing"

	"chessprolog/internal/host"
)

func record(t *testing.T, program, goal string, limit int) (steps []string, err error) {
	t.Helper()
	p := host.New(host.Options{})
	if err := p.ConsultText(t.Context(), "p.pl", program); err != nil {
		t.Fatal(err)
	}
	err = p.Record(t.Context(), goal, func(m host.Moment) bool {
		steps = append(steps, fmt.Sprintf("%s %d %s @%d:%d %v", m.Port, m.Depth, m.Goal, m.Clause.Line, m.Site.Line, m.Bindings))
		return len(steps) < limit
	})
	return steps, err
}

func TestRecordHasPortsClausesAndBindings(t *testing.T) {
	steps, err := record(t, "n(1).\nn(2).\nbig(N) :-\n n(N),\n N > 1,\n !.\n", "big(X)", 100)
	want := `Call 1 big(X) @0:0 []
Match 1 big(N) @3:0 []
Call 2 n(N) @3:4 []
Match 2 n(1) @1:0 []
Exit 2 n(1) @1:0 []
Call 2 1>1 @3:5 [N = 1]
Fail 2 1>1 @3:5 [N = 1]
Redo 2 n(N) @3:4 []
Match 2 n(2) @2:0 []
Exit 2 n(2) @2:0 []
Call 2 2>1 @3:5 [N = 2]
Exit 2 2>1 @3:5 [N = 2]
Cut 2 ! @3:6 [N = 2]
Exit 1 big(2) @3:0 [N = 2]
Answer 0 big(2) @0:0 [X = 2]`
	if got := strings.Join(steps, "\n"); got != want || err != nil {
		t.Errorf("got %v and\n%s\nwant\n%s", err, got, want)
	}
}

func TestRecordStopsWhenItHasEnough(t *testing.T) {
	for _, goal := range []string{"loop", "repeat", "catch(loop, _, loop)", "findall(x, loop, _)"} {
		if steps, err := record(t, "loop :- loop.", goal, 50); len(steps) != 50 || err != nil {
			t.Errorf("%s: %d steps and %v, want 50 and no error", goal, len(steps), err)
		}
	}
}

func TestRecordEndsWithTheError(t *testing.T) {
	steps, err := record(t, "p(X) :- X is foo + 1.", "p(_)", 50)
	if err == nil || !strings.HasPrefix(err.Error(), "p.pl:1:") || !strings.HasPrefix(steps[len(steps)-1], "Exception 1") {
		t.Errorf("got %v after %q", err, steps)
	}
}
