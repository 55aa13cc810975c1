package prolog

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"

	"chessprolog/prolog/internal/diagnose"
	"chessprolog/prolog/internal/loader"
	"chessprolog/prolog/internal/machine"
	"chessprolog/prolog/internal/syntax"
	"chessprolog/prolog/internal/term"
)

// Library is a group of predicates. A user's program may define the same names
// for itself, and the library goes on using its own.
type Library struct {
	// Title heads its section of the reference.
	Title    string
	Builtins []Builtin
	Sources  []Source
}

// Builtin declares a predicate written in Go. Registration, help/1, completion
// and the reference page all come from it.
type Builtin struct {
	// Modes is the mode line, such as "double(+N, -Twice) is det". It ends in det or
	// semidet for at most one answer, and in nondet or multi if Func uses [Each].
	// A colon marks an argument that is a goal.
	Modes string
	// Doc says when the predicate is true. One whose name starts with $ needs none, and is left out of the help.
	Doc string
	// Example is a query, and Output what `chessprolog -q` prints for it, less the last newline.
	Example, Output string
	// Func reports whether the call succeeds.
	Func func(*Call) bool
}

// Source is a file of a library that is written in Prolog. It is read when one of its predicates is first used.
//
// A predicate is public if it has a comment that starts with `%!` and its mode
// line, goes on with its meaning, and ends with `?- Example.` and that query's
// output. The others are helpers that only this file can see.
type Source struct {
	Name, Text string
	// Model marks code that is meant to be read and traced. It always runs on ichiban's VM.
	Model bool
}

// Install adds a library. It fails if a mode line is malformed.
func (p *Interpreter) Install(lib Library) error {
	builtins := make([]machine.Builtin, len(lib.Builtins))
	for i, b := range lib.Builtins {
		builtins[i] = machine.Builtin{Modes: b.Modes, Doc: b.Doc, Example: b.Example, Output: b.Output,
			Func: func(m *machine.Machine, args []Term) bool { return b.Func(&Call{m, args}) }}
	}
	err := loader.Install(p.m, machine.Library{Title: lib.Title, Builtins: builtins})
	for _, source := range lib.Sources {
		origin := machine.LibraryCode
		if source.Model {
			origin = machine.ModelCode
		}
		err = errors.Join(err, loader.Install(p.m, machine.Library{Title: lib.Title, File: source.Name, Source: source.Text, Origin: origin}))
	}
	return err
}

// Call is one call of a builtin. A method that meets a term of the wrong type
// raises the ISO error for it and does not return, as [Call.Throw] does.
type Call struct {
	m    *machine.Machine
	args []Term
}

// Arg returns argument i, counted from 0.
func (c *Call) Arg(i int) Term { return term.Deref(c.args[i]) }

// Int expects an integer.
func (c *Call) Int(t Term) int { return term.MustInt(t) }

// Atom expects an atom.
func (c *Call) Atom(t Term) string { return term.MustAtom(t).String() }

// Text expects an atom or a string.
func (c *Call) Text(t Term) string {
	text, ok := AsText(t)
	if !ok {
		panic(term.TypeError("text", t))
	}
	return text
}

// List expects a proper list.
func (c *Call) List(t Term) []Term { return term.MustList(t) }

// NewVar returns a fresh variable.
func (c *Call) NewVar() Term { return c.m.NewVar() }

// Unify unifies two terms. Backtracking undoes what it binds, even if it fails halfway.
func (c *Call) Unify(a, b Term) bool { return c.m.Unify(a, b) }

// Throw raises error(Formal, _), and does not return. The message says in plain words what is wrong, and may be empty.
func (c *Call) Throw(formal Term, message string) {
	panic(&term.Exception{Formal: formal, Message: message})
}

// Each gives a nondet builtin one answer for each item that fits; the builtin
// returns its result. answer makes the bindings for an item. Items are taken as
// backtracking asks for them, one ahead so that the last answer leaves no choice point.
func Each[T any](c *Call, items iter.Seq[T], answer func(T) bool) bool {
	return machine.Each(c.m, items, answer)
}

// Once runs a goal to its first answer and keeps its bindings. An error in the goal goes on through the builtin.
func (c *Call) Once(goal Term) bool { return c.m.Once(goal) }

// Try reports whether f succeeds, and undoes its bindings either way.
func (c *Call) Try(f func() bool) bool { return c.m.Try(f) }

// Context ends when the query must stop.
func (c *Call) Context() context.Context { return c.m.Context() }

// Poll stops the builtin if the query must stop or memory has run out. Call it now and then in long work; it is cheap.
func (c *Call) Poll() {
	if ctx := c.m.Context(); ctx.Err() != nil {
		panic(context.Cause(ctx))
	}
	c.m.Poll()
}

// Output is the program's current output.
func (c *Call) Output() io.Writer { return c.m.Streams.Out }

// Input is the program's current input.
func (c *Call) Input() io.Reader { return c.m.Streams.In }

// Terminal returns user_error if a person is watching it, and otherwise nil. It is the place for progress.
func (c *Call) Terminal() io.Writer {
	if errs := c.m.Streams.UserErr; errs.IsTerminal() {
		return errs
	}
	return nil
}

// Report prints an error in a file that the builtin reads, and returns. It counts in [Interpreter.LoadErrors].
func (c *Call) Report(file string, line, column int, message string) {
	diagnose.Of(c.m).Print(diagnose.Message{Place: diagnose.Place{File: file, Pos: syntax.Pos{Line: line, Column: column}}, Text: message})
}

// Open opens a file for reading, unless the sandbox forbids it.
func (c *Call) Open(path string) *os.File { return c.open(path, os.Open) }

// Create opens a file for writing, unless the sandbox forbids it.
func (c *Call) Create(path string) *os.File { return c.open(path, os.Create) }

func (c *Call) open(path string, open func(string) (*os.File, error)) *os.File {
	culprit := term.NewAtom(path)
	c.m.CheckAccess("open", "source_sink", culprit)
	file, err := open(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		panic(term.ExistenceError("source_sink", culprit))
	case err != nil:
		panic(term.PermissionError("open", "source_sink", culprit).Because(fmt.Sprint(errors.Unwrap(err))))
	}
	return file
}
