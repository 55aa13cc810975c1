package prolog

import (
	"cmp"
	"context"
	"errors"
	"io"
	"iter"
	"strings"

	"chessprolog/internal/engine/compile"
	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/stream"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/explain/debug"
	"chessprolog/internal/lib/library"
	"chessprolog/internal/lib/loader"
	"chessprolog/internal/message"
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
	m           *machine.Machine
	constrained bool // some variable has had an attribute, so answers may have constraints
}

// New returns an Interpreter with the standard library and no program.
func New(options Options) *Interpreter {
	m := machine.New(stream.NewTable(options.Stdin, options.Stdout, options.Stderr))
	m.MaxMemory, m.MaxInferences, m.Sandbox = options.MaxMemory, options.MaxInferences, options.Sandbox
	message.Of(m).Colour = options.Colour
	library.SetArguments(m, options.Args)
	installStandard(m)
	if !options.NoCompile {
		m.Compile = compile.Clause
		if !options.CompileAtOnce {
			m.HotAfter = compile.HotAfter
		}
	}
	p := &Interpreter{m: m}
	m.OnAttributed = func(*term.Var) { p.constrained = true }
	return p
}

// Close flushes the output, and closes the files that the program left open.
func (p *Interpreter) Close() error { return p.m.Streams.Close() }

// Flush sends on what the program has written so far. Unlike the other methods, it may be called
// from another goroutine while a query runs, as when a signal is about to end the process.
// Output to an [*os.File] needs none: it is sent within 20 ms.
func (p *Interpreter) Flush() error { return p.m.Streams.Flush() }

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
	if err = p.finish(err, message.Origin{}); err == nil && p.LoadErrors() > before {
		return ErrLoad
	}
	return err
}

// LoadErrors counts the errors that have been reported so far without stopping anything, as those in a loaded file are.
func (p *Interpreter) LoadErrors() int { return message.Of(p.m).Errors }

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
// a [*Halt], a [*Panic], [ErrInferenceLimit], [ErrAborted], [ErrQueryOrder], a failure to write, or the cause of ctx's end.
func (p *Interpreter) Query(ctx context.Context, goal string) iter.Seq2[Answer, error] {
	return func(yield func(Answer, error) bool) {
		sentence, err := p.parseQuery(goal)
		if err != nil {
			yield(Answer{}, err)
			return
		}
		origin := message.Origin{File: queryFile, Sentence: sentence}
		wanted, err := p.yieldAnswers(ctx, sentence, yield)
		if err = p.finish(err, origin); err != nil && wanted {
			yield(Answer{}, err)
		} else if err != nil {
			p.Report(err) // from a cleanup goal, after the caller stopped listening
		}
	}
}

// yieldAnswers reports whether the caller is still listening when it ends.
func (p *Interpreter) yieldAnswers(
	ctx context.Context, query *syntax.Sentence, yield func(Answer, error) bool,
) (wanted bool, err error) {
	q := p.m.Solve(ctx, query.Term)
	defer func() {
		if closing := q.Close(); err == nil {
			err = closing
		}
	}()
	for {
		if found, err := q.Next(); !found {
			return true, err
		}
		if ctx.Err() != nil {
			return true, context.Cause(ctx)
		}
		var answer Answer
		if err := p.m.Protect(ctx, func() { answer = p.answer(query); p.m.Streams.UserOut.Flush() }); err != nil {
			return true, err
		}
		answer.More = q.More()
		if !yield(answer, nil) {
			return false, nil
		}
		if answer.More && ctx.Err() != nil { // the search for the next answer must not even start
			return true, context.Cause(ctx)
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
	return ok, p.finish(err, message.Origin{File: queryFile, Sentence: sentence})
}

func (p *Interpreter) parseQuery(text string) (*syntax.Sentence, error) {
	message.Of(p.m).Remember(queryFile, text)
	sentence, err := p.m.Syntax.Parse(withoutPrompt(text), &p.m.Store)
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
	return nil, p.newError(Compound("error", fault.Exception().Formal, p.m.NewVar()), message.Syntax(queryFile, fault))
}

// withoutPrompt blanks a leading ?-, so that the rest keeps its columns.
func withoutPrompt(query string) string {
	if strings.HasPrefix(strings.TrimLeft(query, " \t\r\n"), "?-") {
		return strings.Replace(query, "?-", "  ", 1)
	}
	return query
}

// finish flushes the output of a query, and puts its error in the public form.
func (p *Interpreter) finish(err error, origin message.Origin) error {
	flushed := p.m.Streams.Flush()
	if thrown, ok := errors.AsType[*machine.Error](err); ok {
		var msg message.Message
		if p.m.Protect(context.Background(), func() { msg = message.Of(p.m).Thrown(thrown, origin) }) != nil {
			msg.Text = "an exception that is too large to show"
		}
		err = p.newError(thrown.Ball, msg)
	} else if err != nil {
		err = message.Of(p.m).Stopped(err, origin)
	}
	if err != nil && flushed != nil {
		return twoErrors{err, flushed}
	}
	return cmp.Or(err, flushed)
}

// Stdout returns the writer behind user_output. Write through it to keep your own lines in order with Prolog's.
func (p *Interpreter) Stdout() io.Writer { return userOutput{p.m.Streams} }

// EndLine starts a new line on user_output, unless it is at the start of one.
func (p *Interpreter) EndLine() error {
	if p.m.Streams.UserOut.Column() == 0 {
		return nil
	}
	_, err := io.WriteString(p.Stdout(), "\n")
	return err
}

// userOutput follows the alias, which a program may give to another stream.
type userOutput struct{ streams *stream.Table }

func (u userOutput) Write(data []byte) (int, error) { return console{u.streams.UserOut}.Write(data) }

// console writes to a standard stream at once, and turns its panics into errors.
type console struct{ s *stream.Stream }

func (c console) Write(data []byte) (n int, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			failure, ok := cause.(*stream.WriteError)
			if !ok {
				panic(cause)
			}
			err = failure
		}
	}()
	if n, err = c.s.Write(data); err != nil {
		return n, err
	}
	return n, c.s.Flush()
}
