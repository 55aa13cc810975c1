package prolog

import (
	"errors"
	"fmt"

	"chessprolog/prolog/internal/diagnose"
	"chessprolog/prolog/internal/machine"
)

var (
	// ErrLoad says that a file had errors, which have been reported on Stderr.
	ErrLoad = errors.New("the program has errors")
	// ErrInferenceLimit says that a query used up [Options.MaxInferences].
	ErrInferenceLimit = machine.ErrInferenceLimit
	// ErrAborted says that the program called abort/0, or that the user told the debugger to.
	ErrAborted = machine.ErrAborted
)

// Halt is the error with which halt/1 ends a query. Its field Status is the exit status that was asked for.
type Halt = machine.Halt

// Error is a syntax error in a query, or a thrown term that nothing caught.
type Error struct {
	// Term is what catch/3 would have received.
	Term Term
	// Message is the cause alone, in one line.
	Message        string
	plain, painted string
}

// Error returns the whole diagnostic: the place, the source line, the cause, a hint and the user's goals.
func (e *Error) Error() string { return e.plain }

func (p *Interpreter) newError(ball Term, msg diagnose.Message) *Error {
	report := diagnose.Of(p.m)
	return &Error{Term: ball, Message: msg.Text, plain: report.Render(msg, false), painted: report.Render(msg, report.Colour)}
}

// Report prints an error on Stderr, in the style of the interpreter's own diagnostics.
func (p *Interpreter) Report(err error) {
	_ = p.m.Streams.Flush() // the error in hand matters more than one from here
	var thrown *Error
	if !errors.As(err, &thrown) {
		thrown = p.newError(nil, diagnose.Message{Text: err.Error()})
	}
	fmt.Fprintln(p.m.Streams.UserErr, thrown.painted)
}
