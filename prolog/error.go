package prolog

import (
	"errors"
	"fmt"

	"chessprolog/internal/host"
)

var (
	// ErrLoad is what [errors.Is] finds in a [*LoadError].
	ErrLoad = host.ErrLoad
	// ErrInferenceLimit says that a query used up [Options.MaxInferences].
	ErrInferenceLimit = host.ErrInferenceLimit
	// ErrAborted says that the program called abort/0, or that the user told the debugger to.
	ErrAborted = host.ErrAborted
	// ErrQueryOrder says that a query was asked for an answer while a later one was still open. Queries of one
	// interpreter nest as loops do; to take turns between two, give each an interpreter.
	ErrQueryOrder = host.ErrQueryOrder
)

// Error is a syntax error in a query, or a thrown term that nothing caught.
type Error struct {
	// Term is what catch/3 would have received.
	Term Term
	// Message is the cause alone, in one line.
	Message string

	diagnostic string
}

// Error returns the whole diagnostic: the place, the source line, the cause, a hint and the user's goals.
func (e *Error) Error() string { return e.diagnostic }

// LoadError says that a program has errors. The rest of it has been loaded.
type LoadError struct {
	// Errors has at least one, in the order that they were met.
	Errors []SourceError
}

// Error returns a line for each error.
func (e *LoadError) Error() string { return errors.Join(e.Unwrap()...).Error() }

// Unwrap returns each error as a [*SourceError].
func (e *LoadError) Unwrap() []error {
	all := make([]error, len(e.Errors))
	for i := range e.Errors {
		all[i] = &e.Errors[i]
	}
	return all
}

// Is reports whether target is [ErrLoad].
func (e *LoadError) Is(target error) bool { return target == ErrLoad }

// SourceError is one error in a program, such as bad syntax or a directive that raises an exception.
type SourceError struct {
	// File is the file that has it, which may be one that the consulted file loads.
	File string
	// Line and Column count from 1, and columns count code points. They are 0 if the error has no place.
	Line, Column int
	// Message is the cause, in one line.
	Message string
	// Hint says what to try. It may be empty.
	Hint string
}

// Error returns `file:line:column: message`.
func (e *SourceError) Error() string {
	if e.Line == 0 {
		return e.Message
	}
	return fmt.Sprintf("%s:%d:%d: %s", e.File, e.Line, e.Column, e.Message)
}

// Halt is the error with which halt/1 ends a query. It does not end the process.
type Halt struct {
	// Status is the exit status that was asked for.
	Status int
}

// Error returns the goal, as in `halt(0)`.
func (h *Halt) Error() string { return (*host.Halt)(h).Error() }

// Panic is the error with which a bug in Go code, such as an index out of range in a builtin, ends a query.
// No catch/3 sees it.
type Panic struct {
	// Value is what the code panicked with.
	Value any
	// Stack is the Go stack at that moment.
	Stack string
}

// Error returns the value and the stack.
func (p *Panic) Error() string { return (*host.Panic)(p).Error() }

// publicError puts an error of the host in this package's types.
func publicError(err error) error {
	switch err := err.(type) {
	case *host.Error:
		return &Error{Term: err.Term, Message: err.Message, diagnostic: err.Error()}
	case *host.Halt:
		return (*Halt)(err)
	case *host.Panic:
		return (*Panic)(err)
	case *host.LoadError:
		return publicLoadError(err)
	case host.TwoErrors:
		return errors.Join(publicError(err[0]), err[1])
	}
	return err
}

func publicLoadError(err *host.LoadError) *LoadError {
	public := new(LoadError)
	for _, msg := range err.Errors {
		text := msg.Text
		if msg.Culprit != "" {
			text = msg.Culprit + ": " + text
		}
		public.Errors = append(public.Errors, SourceError{
			File: msg.File, Line: msg.Pos.Line, Column: msg.Pos.Column, Message: text, Hint: msg.Hint,
		})
	}
	return public
}
