package inout

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/stream"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/text"
)

// outputPort is a stream in use by a builtin. Writing to it raises Prolog's
// errors, and lets the limits end a long output.
type outputPort struct {
	m *machine.Machine
	s *stream.Stream
}

func (out outputPort) text(text string) {
	out.m.Poll()
	if out.s.IsClosed() { // by a goal that the builtin has called
		panic(term.ExistenceError("stream", out.s))
	}
	_, err := out.s.WriteString(text)
	checkIO("write", out.s, err)
}

func (out outputPort) Write(p []byte) (int, error) {
	out.text(string(p))
	return len(p), nil
}

func (out outputPort) term(t term.Term, style syntax.Style) {
	style.Poll = out.m.Poll
	checkIO("write", out.s, out.m.Syntax.Write(out, t, style))
}

// repeatRune sends n copies of r to emit, in pieces of a bounded size.
func repeatRune(emit func(string), r rune, n int) {
	const piece = 4096
	for ; n > 0; n -= piece {
		emit(strings.Repeat(string(r), min(n, piece)))
	}
}

// textSink gathers output within the memory limit.
type textSink struct {
	m    *machine.Machine
	text strings.Builder
}

func (sink *textSink) Write(p []byte) (int, error) {
	sink.m.Poll()
	sink.reserve(len(p))
	return sink.text.Write(p)
}

func (sink *textSink) add(r rune) {
	sink.reserve(utf8.UTFMax)
	sink.text.WriteRune(r)
}

func (sink *textSink) reserve(n int) {
	if size := sink.text.Len() + n; size > sink.text.Cap() {
		sink.m.Reserve(2 * size)
		sink.text.Grow(n)
	}
}

// writtenText is Dialect.Format within the limits.
func writtenText(m *machine.Machine, t term.Term, style syntax.Style) string {
	sink := textSink{m: m}
	style.Poll = m.Poll
	_ = m.Syntax.Write(&sink, t, style) // a sink fails only by panicking
	return sink.text.String()
}

// captureOutput runs write on a new stream that starts at that column, and returns what it wrote.
func captureOutput(m *machine.Machine, column int, write func(outputPort) bool) (text string, ok bool) {
	sink := textSink{m: m}
	s := m.Streams.Add(stream.NewWriter(&sink))
	s.SetColumn(column)
	defer m.Streams.Discard(s)
	ok = write(outputPort{m, s})
	checkIO("write", s, s.Flush())
	return sink.text.String(), ok
}

// call runs goal once with out as the current output.
func (out outputPort) call(goal term.Term) bool {
	streams, self := out.m.Streams, out.m.Running()
	saved := streams.Out
	defer func() {
		streams.Out = saved
		if saved.IsClosed() {
			streams.Out = streams.UserOut
		}
		out.m.Blame(self)
	}()
	streams.Out = out.s
	return out.m.Once(goal)
}

// inputPort is the counterpart of outputPort. It is a syntax.Source.
type inputPort struct {
	m *machine.Machine
	*stream.Stream
}

// endOfInput is the code that Prolog reads at the end of a stream.
const endOfInput = -1

func (in inputPort) ReadRune() (rune, int, error) {
	in.m.Poll()
	return in.Stream.ReadRune()
}

// Limits lets the reader stop in a huge clause.
func (in inputPort) Limits() syntax.Limits { return in.m }

func (in inputPort) checkNotPast() {
	if in.IsPastEnd() && in.EOFAction == stream.EOFError {
		panic(term.PermissionError("input", "past_end_of_stream", in.Stream))
	}
}

func (in inputPort) codeOf(r rune, err error) rune {
	if err == io.EOF {
		return endOfInput
	}
	checkIO("read", in.Stream, err)
	return r
}

func (in inputPort) next() rune {
	in.checkNotPast()
	r, _, err := in.ReadRune()
	in.checkCharacter(r, 1)
	return in.codeOf(r, err)
}

func (in inputPort) peek() rune {
	in.checkNotPast()
	r, err := in.PeekRune()
	in.checkCharacter(r, 0)
	return in.codeOf(r, err)
}

// checkCharacter raises an error if r is a byte that is not UTF-8. It stands that many columns back.
func (in inputPort) checkCharacter(r rune, back int) {
	if !text.IsStray(r) {
		return
	}
	line, column := in.Position()
	panic(&term.Exception{
		Formal: term.Make("representation_error", term.NewAtom("character")),
		Message: fmt.Sprintf(
			"%s:%d:%d: %s: %s; if it is Latin-1, you can instead give the stream encoding(iso_latin_1)",
			cmp.Or(in.FileName, "the input"), line, column-back, text.Fault(r), text.SaveAsUTF8),
	})
}

// until reads up to and including one of the separators, and returns the text before it, and it or endOfInput.
func (in inputPort) until(separators string) (text string, end rune) {
	sink := textSink{m: in.m}
	for {
		r := in.next()
		if r == endOfInput || strings.ContainsRune(separators, r) {
			return sink.text.String(), r
		}
		sink.add(r)
	}
}

// spellAs returns text as that kind of term, within the memory limit. A list ends in tail.
func spellAs(m *machine.Machine, kind syntax.Quotes, text string, tail term.Term) term.Term {
	if kind == syntax.AsAtom || kind == syntax.AsString {
		return kind.Term(text)
	}
	m.Reserve(machine.CellBytes * len(text))
	list := kind.Term(text)
	if term.Is(tail, term.Nil) {
		return list
	}
	items, _ := term.Prefix(list)
	return term.PartialList(items, tail)
}
