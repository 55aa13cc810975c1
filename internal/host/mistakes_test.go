package host_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"chessprolog/internal/fixture"
	"chessprolog/internal/host"
)

// mistake is a case of testdata/mistakes: a program, one of these ways to meet its fault,
//
//	?- Goal                  why/1; or with `?- N: Goal`, why/2
//	run: Goal                the error of a query
//	load:                    the warnings of the loader
//	check: cause 1:2-1:5     Check, and its first finding with its start and end
//
// and then what must come of that:
//
//	cause: name line         of the first hint of why; the line may be left out
//	says: text | text        must appear
//	never: text | text       must not
//
// The entries of sound.txtar have no fault, and must get no hint.
type mistake struct {
	program string
	fields  map[string]string
}

func mistakeOf(c fixture.Case) mistake {
	m := mistake{fields: map[string]string{}}
lines:
	for line := range strings.Lines(c.Text) {
		for _, field := range []string{"?-", "run:", "load:", "check:", "cause:", "says:", "never:"} {
			if value, ok := strings.CutPrefix(line, field); ok {
				m.fields[field] = strings.TrimSpace(value)
				continue lines
			}
		}
		m.program += line
	}
	return m
}

// meet returns what the user is told, and the cause that is named.
func (m mistake) meet(t *testing.T) (text, cause string) {
	var stderr strings.Builder
	p := host.New(host.Options{Stderr: &stderr, MaxInferences: 20_000}) // which lowers the bounds of why/1 too
	if _, ok := m.fields["check:"]; ok {
		found, err := p.CheckText(t.Context(), "case.pl", m.program)
		if err != nil {
			t.Fatal(err)
		}
		if len(found) == 0 {
			return "", ""
		}
		d := found[0]
		return d.String(), fmt.Sprintf("%s %d:%d-%d:%d", d.Cause, d.Start.Line, d.Start.Column, d.End.Line, d.End.Column)
	}
	err := p.ConsultText(t.Context(), "case.pl", m.program)
	if _, ok := m.fields["load:"]; ok {
		return stderr.String(), ""
	} else if err != nil {
		t.Fatal(err, stderr.String())
	}
	if goal := m.fields["run:"]; goal != "" {
		if _, err = p.Once(t.Context(), goal); err == nil {
			t.Fatal("there is no error")
		}
		return err.Error(), ""
	}
	goal, n := m.fields["?-"], 1
	if number, rest, ok := strings.Cut(goal, ": "); ok {
		n, _ = strconv.Atoi(number)
		goal = rest
	}
	explanation, err := p.Why(t.Context(), goal, n)
	if err != nil {
		t.Fatal(err)
	}
	if len(explanation.Hints) > 0 {
		cause = fmt.Sprint(explanation.Hints[0].Cause, " ", explanation.Hints[0].Line)
	}
	return explanation.Text, cause
}

func TestMistakes(t *testing.T) {
	for _, c := range fixture.Read(t, "testdata/mistakes/*.txtar") {
		t.Run(c.Name, func(t *testing.T) {
			m := mistakeOf(c)
			text, cause := m.meet(t)
			t.Log("\n" + text)
			if want := m.fields["cause:"] + m.fields["check:"]; want != "" && !strings.HasPrefix(cause+" ", want+" ") {
				t.Errorf("the cause is %q, want %q", cause, want)
			}
			if c.Archive == "sound.txtar" && (cause != "" || strings.Contains(text, "hint:")) {
				t.Error("a sound program gets a hint")
			}
			for field, wanted := range map[string]bool{"says:": true, "never:": false} {
				for part := range strings.SplitSeq(m.fields[field], " | ") {
					if part != "" && strings.Contains(text, part) != wanted {
						t.Errorf("it is not so that it %s %s", field, part)
					}
				}
			}
		})
	}
}
