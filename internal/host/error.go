package host

import (
	"errors"
	"io"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/message"
)

var (
	// ErrLoad says that a file had errors, which have been reported on Stderr.
	ErrLoad = errors.New("the program has errors")
	// ErrInferenceLimit says that a query used up [Options.MaxInferences].
	ErrInferenceLimit = machine.ErrInferenceLimit
	// ErrAborted says that the program called abort/0, or that the user told the debugger to.
	ErrAborted = machine.ErrAborted
	// ErrQueryOrder says that a query was asked for an answer while a later one was still open. Queries of one
	// interpreter nest as loops do; to take turns between two, give each an interpreter.
	ErrQueryOrder = machine.ErrQueryOrder
)

// Halt is the error with which halt/1 ends a query.
type Halt = machine.Halt

// Panic is the error with which a bug in Go code, such as an index out of range in a builtin, ends a query.
type Panic = machine.Panic

// Error is a syntax error in a query, or a thrown term that nothing caught.
type Error struct {
	// Term is what catch/3 would have received.
	Term Term
	// Message is the cause alone, in one line.
	Message string
	// InQuery says that the place of the error is in the query, and not in a file.
	InQuery        bool
	plain, painted string
}

// Error returns the whole diagnostic: the place, the source line, the cause, a hint and the user's goals.
func (e *Error) Error() string { return e.plain }

func (p *Interpreter) newError(ball Term, msg message.Message) *Error {
	report := message.Of(p.m)
	return &Error{
		Term: ball, Message: msg.Text, InQuery: msg.File == queryFile,
		plain: report.Render(msg, false), painted: report.Render(msg, report.Colour),
	}
}

// Report prints an error on Stderr, in the style of the interpreter's own diagnostics.
func (p *Interpreter) Report(err error) {
	text := p.render(err)
	if flushed := p.m.Streams.Flush(); flushed != nil {
		text += p.render(flushed)
	}
	_, _ = io.WriteString(console{p.m.Streams.UserErr}, text) // there is nowhere left to report a failure
}

func (p *Interpreter) render(err error) string {
	if both, ok := err.(TwoErrors); ok {
		return p.render(both[0]) + p.render(both[1])
	}
	thrown, ok := errors.AsType[*Error](err)
	if !ok {
		thrown = p.newError(nil, message.Message{Text: err.Error()})
	}
	return thrown.painted + "\n"
}

// TwoErrors is what ended a query, and then a failure to write its output.
type TwoErrors [2]error

func (e TwoErrors) Error() string { return e[0].Error() + "\n" + e[1].Error() }

func (e TwoErrors) Unwrap() []error { return e[:] }
