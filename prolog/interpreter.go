// Package prolog is a Prolog system for Go programs. It hosts the interpreter
// github.com/ichiban/prolog, and gives the answers that SWI-Prolog gives.
//
// Make an [Interpreter], [Interpreter.Install] any builtins of your own,
// [Interpreter.Consult] a program, and range over [Interpreter.Query].
// An Interpreter serves one goroutine at a time; separate ones share nothing.
package prolog

import (
	"context"
	"errors"
	"io"
	"iter"
	"strings"

	"chessprolog/prolog/internal/compile"
	"chessprolog/prolog/internal/debug"
	"chessprolog/prolog/internal/diagnose"
	"chessprolog/prolog/internal/library"
	"chessprolog/prolog/internal/loader"
	"chessprolog/prolog/internal/machine"
	"chessprolog/prolog/internal/stream"
	"chessprolog/prolog/internal/syntax"
)

// Options configure an Interpreter. The zero value has no input, discards all output, and sets no limits.
type Options struct {
	Stdin          io.Reader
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
	// CompileAtOnce compiles each predicate on its first call rather than when it proves hot. It is for testing the compiler.
	CompileAtOnce bool
}

// Interpreter holds a Prolog program and runs queries on it.
type Interpreter struct {
	m *machine.Machine
}

// New returns an Interpreter with the standard library and no program.
func New(options Options) *Interpreter {
	m := machine.New(stream.NewTable(options.Stdin, options.Stdout, options.Stderr))
	m.MaxMemory, m.MaxInferences, m.Sandbox = options.MaxMemory, options.MaxInferences, options.Sandbox
	diagnose.Of(m).Colour = options.Colour
	library.SetArguments(m, options.Args)
	installStandard(m)
	if !options.NoCompile {
		m.Compile = compile.Clause
		if !options.CompileAtOnce {
			m.HotAfter = compile.HotAfter
		}
	}
	return &Interpreter{m}
}

// Close flushes the output, and closes the files that the program left open.
func (p *Interpreter) Close() error { return p.m.Streams.Close() }

// Consult loads a file, in place of any earlier load of it. Faults in the file go to
// Stderr with their places, the rest of it is loaded, and the result is [ErrLoad].
func (p *Interpreter) Consult(ctx context.Context, path string) error {
	return p.load(ctx, func(l *loader.Loader) { l.Consult(path) })
}

// ConsultText is [Interpreter.Consult] for a program that is not in a file. Messages call it name.
func (p *Interpreter) ConsultText(ctx context.Context, name, text string) error {
	return p.load(ctx, func(l *loader.Loader) { l.ConsultText(name, text) })
}

func (p *Interpreter) load(ctx context.Context, load func(*loader.Loader)) error {
	before := p.LoadErrors()
	err := p.m.Protect(ctx, func() { load(loader.Of(p.m)) })
	if err = p.finish(err, diagnose.Origin{}); err == nil && p.LoadErrors() > before {
		return ErrLoad
	}
	return err
}

// LoadErrors counts the errors that have been reported so far without stopping anything, as those in a loaded file are.
func (p *Interpreter) LoadErrors() int { return diagnose.Of(p.m).Errors }

// Main returns the goal of the directive `:- initialization(Goal, main)` as a query, or "" if there was none.
func (p *Interpreter) Main() string {
	if goal := loader.Of(p.m).Main; goal != nil {
		return p.m.Syntax.Format(goal, syntax.Quoted)
	}
	return ""
}

// queryFile is what messages call the text of a query.
const queryFile = "<query>"

// Query yields the answers of a goal as they are found. The leading ?- and the
// final full stop are optional. An error is the last thing yielded: an [*Error],
// a [*Halt], [ErrInferenceLimit], [ErrAborted], or the cause of ctx's end.
func (p *Interpreter) Query(ctx context.Context, goal string) iter.Seq2[Answer, error] {
	return func(yield func(Answer, error) bool) {
		sentence, err := p.parseQuery(goal)
		if err != nil {
			yield(Answer{}, err)
			return
		}
		origin := diagnose.Origin{File: queryFile, Sentence: sentence}
		q := p.m.Solve(ctx, sentence.Term)
		wanted := true
		func() {
			defer func() { err = errors.Join(err, q.Close()) }()
			for found := true; found && wanted; {
				if found, err = q.Next(); !found {
					break
				}
				var answer Answer
				if err = p.m.Protect(ctx, func() { answer = p.answer(sentence); p.m.Streams.UserOut.Flush() }); err != nil {
					break
				}
				answer.More = q.More()
				wanted = yield(answer, nil)
			}
		}()
		if err = p.finish(err, origin); err != nil && wanted {
			yield(Answer{}, err)
		} else if err != nil {
			p.Report(err) // from a cleanup goal, after the caller stopped listening
		}
	}
}

// Once runs a goal to its first answer, and reports whether it has one.
func (p *Interpreter) Once(ctx context.Context, goal string) (bool, error) {
	sentence, err := p.parseQuery(goal)
	if err != nil {
		return false, err
	}
	ok, err := p.m.Attempt(ctx, sentence.Term)
	return ok, p.finish(err, diagnose.Origin{File: queryFile, Sentence: sentence})
}

func (p *Interpreter) parseQuery(text string) (*syntax.Sentence, error) {
	diagnose.Of(p.m).Remember(queryFile, text)
	if trimmed := strings.TrimLeft(text, " \t\r\n"); strings.HasPrefix(trimmed, "?-") {
		text = strings.Replace(text, "?-", "  ", 1)
	}
	sentence, err := p.m.Syntax.Parse(text, &p.m.Store)
	var fault *syntax.Error
	switch {
	case errors.As(err, &fault):
	case err != nil:
		fault = &syntax.Error{Pos: syntax.Pos{Line: 1, Column: 1}, Kind: "end_of_file", Message: "the query is empty"}
	default:
		debug.TracerOf(p.m).StartQuery(sentence)
		p.m.Streams.DropLineEnd()
		return sentence, nil
	}
	return nil, p.newError(Compound("error", fault.Exception().Formal, p.m.NewVar()), diagnose.Syntax(queryFile, fault))
}

// finish flushes the output of a query, and puts its error in the public form.
func (p *Interpreter) finish(err error, origin diagnose.Origin) error {
	flushed := p.m.Streams.Flush()
	var thrown *machine.Error
	switch {
	case errors.As(err, &thrown):
		var msg diagnose.Message
		if p.m.Protect(context.Background(), func() { msg = diagnose.Of(p.m).Thrown(thrown, origin) }) != nil {
			msg.Text = "an exception that is too large to show"
		}
		return p.newError(thrown.Ball, msg)
	case err != nil:
		return err
	}
	return flushed
}

// Stdout returns the writer behind user_output. Write through it to keep your own lines in order with Prolog's.
func (p *Interpreter) Stdout() io.Writer { return console{p.m} }

// EndLine starts a new line on user_output, unless it is at the start of one.
func (p *Interpreter) EndLine() error {
	if p.m.Streams.UserOut.Column() == 0 {
		return nil
	}
	_, err := io.WriteString(p.Stdout(), "\n")
	return err
}

// console writes to user_output at once, and turns its panics into errors.
type console struct{ m *machine.Machine }

func (c console) Write(data []byte) (n int, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = cause.(*stream.WriteError)
		}
	}()
	n, _ = c.m.Streams.UserOut.Write(data)
	return n, c.m.Streams.UserOut.Flush()
}
