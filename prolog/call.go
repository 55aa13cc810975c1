package prolog

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"math"
	"math/big"
	"os"

	"chessprolog/internal/engine/convert"
	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/host"
	"chessprolog/internal/message"
)

// Call is one call of a builtin. A method that meets a term of the wrong type
// raises the ISO error for it and does not return, as [Call.Throw] does.
type Call struct {
	host *host.Interpreter
	m    *machine.Machine
	args []Term
	in   *convert.Importer // nil until the builtin hands over one of ichiban's terms
}

// own returns t as a term of the host. One of ichiban's variables means the same variable throughout the call.
func (c *Call) own(t Term) Term {
	if !convert.IsIchibans(t) {
		return t
	}
	if c.in == nil {
		c.in = &convert.Importer{Store: &c.m.Store, Poll: c.m.Poll}
	}
	return c.in.Import(t)
}

// variables counts those of ichiban's variables that the call has met.
func (c *Call) variables() int {
	if c.in == nil {
		return 0
	}
	return len(c.in.Variables())
}

// backtrack returns to when the call had met n of them.
func (c *Call) backtrack(n int) {
	if c.in != nil {
		c.in.Forget(n)
	}
}

// Arg returns argument i, counted from 0.
func (c *Call) Arg(i int) Term { return term.Deref(c.args[i]) }

// Int expects an integer that fits in an int.
func (c *Call) Int(t Term) int { return term.MustInt(c.own(t)) }

// BigInt expects an integer of any size, and returns a copy.
func (c *Call) BigInt(t Term) *big.Int {
	n, ok := AsBigInt(t)
	if !ok {
		panic(term.TypeError("integer", c.own(t)))
	}
	return n
}

// Float expects a number, and rounds an integer to the nearest float.
func (c *Call) Float(t Term) float64 {
	if f, ok := AsFloat(t); ok {
		return f
	}
	n, ok := AsBigInt(t)
	if !ok {
		panic(term.TypeError("number", c.own(t)))
	}
	f, _ := n.Float64()
	if math.IsInf(f, 0) {
		panic(term.EvaluationError("float_overflow"))
	}
	return f
}

// Atom expects an atom.
func (c *Call) Atom(t Term) string { return term.MustAtom(c.own(t)).String() }

// Text expects an atom or a string.
func (c *Call) Text(t Term) string {
	text, ok := AsText(t)
	if !ok {
		panic(term.TypeError("text", c.own(t)))
	}
	return text
}

// List expects a proper list.
func (c *Call) List(t Term) []Term { return term.MustList(c.own(t)) }

// NewVar returns a fresh variable.
func (c *Call) NewVar() Term { return c.m.NewVar() }

// Unify unifies two terms. Backtracking undoes what it binds, even if it fails halfway.
func (c *Call) Unify(a, b Term) bool { return c.m.Unify(c.own(a), c.own(b)) }

// Throw raises error(Formal, _), and does not return. The message says in plain words what is wrong, and may be empty.
func (c *Call) Throw(formal Term, message string) {
	panic(&term.Exception{Formal: c.own(formal), Message: message})
}

// Each gives a nondet builtin one answer for each item that fits; the builtin
// returns its result. answer makes the bindings for an item. Items are taken as
// backtracking asks for them, one ahead so that the last answer leaves no choice point.
// The iterator must not yield from inside a query of the same interpreter: collect those answers first.
func Each[T any](c *Call, items iter.Seq[T], answer func(T) bool) bool {
	query, variables := c.m.Query(), c.variables()
	return machine.Each(c.m, func(yield func(T) bool) {
		defer machine.KeepStack() // the iterator runs on a stack of its own
		items(func(item T) bool {
			if c.m.Query() != query {
				panic(ErrQueryOrder)
			}
			return yield(item)
		})
	}, func(item T) bool {
		defer c.m.ReturnTo(query)
		c.backtrack(variables)
		return answer(item)
	})
}

// Once runs a goal to its first answer and keeps its bindings. An error in the goal goes on through the builtin.
func (c *Call) Once(goal Term) bool {
	return c.host.Prove(c.own(goal))
}

// Try reports whether f succeeds, and undoes its bindings either way.
func (c *Call) Try(f func() bool) bool {
	defer c.backtrack(c.variables())
	return c.m.Try(f)
}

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

// Report prints an error in a file that the builtin reads, and returns. The command then ends with status 2.
func (c *Call) Report(file string, line, column int, text string) {
	place := message.Place{File: file, Pos: syntax.Pos{Line: line, Column: column}}
	message.Of(c.m).Print(message.Message{Place: place, Text: text})
}

// Warn is [Call.Report] for a fault that the builtin has mended. It does not count as an error.
func (c *Call) Warn(file string, line, column int, text string) {
	place := message.Place{File: file, Pos: syntax.Pos{Line: line, Column: column}}
	message.Of(c.m).Warn(place, text, "")
}

// Open opens a file for reading, unless the sandbox forbids it.
func (c *Call) Open(path string) *os.File {
	if allowed, ok := c.m.Readable(path); ok {
		if file, err := os.Open(allowed); err == nil {
			return file
		}
	}
	return c.open(path, os.Open)
}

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
