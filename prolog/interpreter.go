package prolog

import (
	"context"
	"io"
	"iter"

	"chessprolog/internal/host"
)

// Options configure an Interpreter. The zero value has no input, discards all output, and sets no limits.
type Options struct {
	// Stdin is user_input.
	Stdin io.Reader
	// Stdout is user_output. Stderr is user_error, where errors and warnings about loaded files go.
	Stdout, Stderr io.Writer
	// Colour lets diagnostics use terminal escapes.
	Colour bool
	// Args is the value of the Prolog flag argv.
	Args []string

	// MaxMemory bounds the live heap of the whole process, in bytes. Past it, the running query gets a resource error.
	MaxMemory int64
	// MaxInferences bounds each query and each load. Past it they stop with [ErrInferenceLimit].
	MaxInferences int64
	// Sandbox keeps Prolog code from files and the environment. [Interpreter.Consult] still works.
	Sandbox bool

	// NoCompile keeps every predicate on ichiban's VM, however often it is called.
	NoCompile bool
}

// Interpreter holds a Prolog program and runs queries on it. Make one with [New].
type Interpreter struct {
	//lint:ignore U1000 the package host reaches it through its method
	handle
}

type handle = host.Handle

// New returns an Interpreter with the standard library and no program.
func New(options Options) *Interpreter {
	p := new(Interpreter)
	host.Attach(p, host.New(host.Options{
		Stdin: options.Stdin, Stdout: options.Stdout, Stderr: options.Stderr,
		Colour: options.Colour, Args: options.Args,
		MaxMemory: options.MaxMemory, MaxInferences: options.MaxInferences,
		Sandbox: options.Sandbox, NoCompile: options.NoCompile,
	}))
	return p
}

// Close flushes the output, and closes the files that the program left open.
func (p *Interpreter) Close() error { return host.Of(p).Close() }

// Flush sends on what the program has written so far. Unlike the other methods, it may be called
// from another goroutine while a query runs, as when a signal is about to end the process.
// Output to an [*os.File] needs none: it is sent within 20 ms.
func (p *Interpreter) Flush() error { return host.Of(p).Flush() }

// Consult loads a file, in place of any earlier load of it. If the file has errors, the rest of it
// is still loaded, and the result is a [*LoadError]. Errors and warnings also go to Stderr.
func (p *Interpreter) Consult(ctx context.Context, path string) error {
	return publicError(host.Of(p).Consult(ctx, path))
}

// ConsultText is [Interpreter.Consult] for a program that is not in a file. Messages call it name.
func (p *Interpreter) ConsultText(ctx context.Context, name, text string) error {
	return publicError(host.Of(p).ConsultText(ctx, name, text))
}

// Query yields the answers of a goal as they are found. The leading ?- and the final full stop are optional.
// Leaving the loop, or ending ctx, stops the search.
//
// If there are args, each bare ? in the goal stands for the next one, which is data and is never parsed.
// A string is an atom, a number is a number, a bool is true or false, a slice is a list, and a [Term] is itself.
// A count that differs is an error. In the atom '?' and in a goal without args, ? has its usual meaning.
//
// An error is the last thing yielded: an [*Error], a [*Halt], a [*Panic], [ErrInferenceLimit], [ErrAborted],
// [ErrQueryOrder], a fault in args, a failure to write, or the cause of ctx's end.
func (p *Interpreter) Query(ctx context.Context, goal string, args ...any) iter.Seq2[Answer, error] {
	return func(yield func(Answer, error) bool) {
		terms, err := termsOf(args)
		if err != nil {
			yield(Answer{}, err)
			return
		}
		for answer, err := range host.Of(p).QueryWith(ctx, goal, terms) {
			if !yield(publicAnswer(answer), publicError(err)) {
				return
			}
		}
	}
}

// Once runs a goal to its first answer, and reports whether it has one. Its args and errors are those of [Interpreter.Query].
func (p *Interpreter) Once(ctx context.Context, goal string, args ...any) (bool, error) {
	terms, err := termsOf(args)
	if err != nil {
		return false, err
	}
	found, err := host.Of(p).OnceWith(ctx, goal, terms)
	return found, publicError(err)
}

// Equations is [Answer.Equations] under ctx and the limits of p. A small term with shared parts can have
// an endless text, so use this for the answers of a program that is not your own.
func (p *Interpreter) Equations(ctx context.Context, a Answer) ([]string, error) {
	equations, err := host.Of(p).Equations(ctx, a.private())
	return equations, publicError(err)
}

// JSON is [Answer.JSON] under the limits, as [Interpreter.Equations] is.
func (p *Interpreter) JSON(ctx context.Context, a Answer) (string, error) {
	text, err := host.Of(p).JSON(ctx, a.private())
	return text, publicError(err)
}
