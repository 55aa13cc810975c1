package plunit

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/stream"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/text"
)

// MaxOutput is how many bytes a test may print while its output is captured.
const MaxOutput = 1 << 20

// ErrOutputLimit stops a test that prints more than MaxOutput.
var ErrOutputLimit = errors.New("printed more than 1 MB")

// capture keeps what is printed.
type capture struct{ strings.Builder }

func (c *capture) Write(data []byte) (int, error) {
	if c.Len()+len(data) > MaxOutput {
		panic(ErrOutputLimit)
	}
	return c.Builder.Write(data)
}

// Captured returns what run prints on the standard output. Past MaxOutput it raises ErrOutputLimit.
func Captured(m *machine.Machine, run func()) string {
	var printed capture
	streams := m.Streams
	sink := streams.Add(stream.NewWriter(struct{ io.Writer }{&printed}))
	out, userOut := streams.Out, streams.UserOut
	defer func() {
		streams.Discard(sink)
		streams.Out, streams.UserOut = out, userOut
	}()
	streams.Out, streams.UserOut = sink, sink
	run()
	if !sink.IsClosed() {
		_ = sink.Flush() // a capture fails only by panicking
	}
	return printed.String()
}

// Muted drops what run prints on either standard stream. Past MaxOutput it raises ErrOutputLimit.
func Muted(m *machine.Machine, run func()) {
	userErr := m.Streams.UserErr
	defer func() { m.Streams.UserErr = userErr }()
	Captured(m, func() {
		m.Streams.UserErr = m.Streams.UserOut
		run()
	})
}

// printing runs the body, and checks what it prints if the options ask for that.
func (t Test) printing(o options, body term.Term) (result Result) {
	if o.output == nil {
		return t.outcome(o, body)
	}
	printed := Captured(t.m, func() { result = t.toHalt(o, body) })
	if result.Verdict != Pass && result.Verdict != Failed {
		return result
	}
	asString, library := t.m.NewVar(), t.m.NewScope("output", machine.LibraryCode)
	t.m.Once(term.Pair(term.Colon, library, term.Make("text_to_string", o.output, asString)))
	expected := t.m.Syntax.Format(asString, syntax.Plain)
	difference := compareOutput(expected, printed)
	switch {
	case difference == "":
		return result
	case result.Verdict == Failed:
		return result.withDetail(result.Detail + " (" + difference + ")")
	}
	return Result{Verdict: Wrong, Detail: difference, Expected: excerpt(expected), Got: excerpt(printed)}
}

// toHalt is outcome for a whole program, which may end with halt. That settles nothing else that the options ask.
func (t Test) toHalt(o options, body term.Term) (result Result) {
	err := t.m.Protect(t.m.Context(), func() { result = t.outcome(o, body) })
	halt, halted := errors.AsType[*machine.Halt](err)
	asksMore := o.fails || o.checks != nil || cmp.Or(o.throws, o.all, o.set) != nil
	if halted && halt.Status == 0 && !asksMore {
		return Result{Verdict: Pass}
	}
	if err != nil {
		panic(err)
	}
	return result
}

// excerpt is the start of a text, short enough for a report.
func excerpt(whole string) string {
	const mostLines, width = 12, 160
	lines := trimmedLines(whole)
	if len(lines) == 0 {
		return "no output"
	}
	if len(lines) > mostLines {
		lines = append(lines[:mostLines], fmt.Sprintf("... and %d more lines", len(lines)-mostLines))
	}
	for i, line := range lines {
		lines[i] = text.Clip(line, width)
	}
	return strings.Join(lines, "\n")
}

// trimmedLines splits a text into lines without trailing white space, and drops blank lines at the end.
func trimmedLines(text string) (lines []string) {
	for line := range strings.Lines(strings.TrimRight(text, " \t\r\n")) {
		lines = append(lines, strings.TrimRight(line, " \t\r\n"))
	}
	return lines
}

// compareOutput describes the first difference, or returns "". In a square grid, such as a board, it names the cell.
func compareOutput(expectedText, gotText string) string {
	expected, got := trimmedLines(expectedText), trimmedLines(gotText)
	at := 0
	for at < len(expected) && at < len(got) && expected[at] == got[at] {
		at++
	}
	switch {
	case at == len(expected) && at == len(got):
		return ""
	case at == len(got):
		return fmt.Sprintf("line %d: expected %s, got nothing", at+1, quote(expected[at]))
	case at == len(expected):
		return fmt.Sprintf("line %d: expected nothing, got %s", at+1, quote(got[at]))
	}
	difference := fmt.Sprintf("line %d: expected %s, got %s", at+1, quote(expected[at]), quote(got[at]))
	wanted, cells, top := strings.Fields(expected[at]), strings.Fields(got[at]), gridTop(expected)
	if at < top || len(cells) != len(wanted) {
		return difference
	}
	for i, cell := range cells {
		if cell != wanted[i] {
			return fmt.Sprintf("row %d, column %d: expected %s, got %.40s; %s", at-top+1, i+1, wanted[i], cell, difference)
		}
	}
	return difference
}

// gridTop returns the first of the N last lines if each has N words, and otherwise len(lines).
func gridTop(lines []string) int {
	size := len(strings.Fields(lines[len(lines)-1]))
	top := len(lines) - size
	ragged := func(line string) bool { return len(strings.Fields(line)) != size }
	if top < 0 || size < 2 || slices.ContainsFunc(lines[top:], ragged) {
		return len(lines)
	}
	return top
}

func quote(line string) string { return fmt.Sprintf("%.100q", line) }
