// Package host assembles the engine, the library, the explanations and the tests into one [Interpreter],
// with all that the commands and the playground need. The package prolog is its public face.
//
// Start with [New], and then read query.go.
package host

import (
	"io"

	"chessprolog/internal/engine/compile"
	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/stream"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/lib/library"
	"chessprolog/internal/message"
)

// Term is any Prolog term.
type Term = term.Term

// Options configure an Interpreter. The zero value has no input, discards all output, and sets no limits.
type Options struct {
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	// Colour lets diagnostics use terminal escapes.
	Colour bool
	// NoFlags keeps the flags of the command out of the messages, for a front end that has none.
	NoFlags bool
	// Args is the value of the Prolog flag argv.
	Args []string

	// MaxMemory bounds the live heap of the whole process, in bytes. Past it, the running query gets a resource error.
	MaxMemory int64
	// MayRaiseMemory says that MaxMemory is only a default, which the flag stack_limit may pass.
	MayRaiseMemory bool
	// MaxInferences bounds each query and each load. Past it they stop with [ErrInferenceLimit].
	MaxInferences int64
	// Sandbox keeps Prolog code from files and the environment. [Interpreter.Consult] still works.
	Sandbox bool

	// NoCompile keeps every predicate on ichiban's VM, however often it is called.
	NoCompile bool
	// CompileAtOnce compiles each predicate on its first call rather than when it proves hot.
	// It is for testing the compiler.
	CompileAtOnce bool
}

// Interpreter holds a Prolog program and runs queries on it.
type Interpreter struct {
	m           *machine.Machine
	installed   []Library
	caller      *bridge // nil unless plain ichiban calls the builtins
	constrained bool    // some variable has had an attribute, so answers may have constraints
}

// New returns an Interpreter with the standard library and no program.
func New(options Options) *Interpreter {
	m := machine.New(stream.NewTable(options.Stdin, options.Stdout, options.Stderr))
	m.MaxMemory, m.MaxInferences, m.Sandbox = options.MaxMemory, options.MaxInferences, options.Sandbox
	m.MayRaiseMemory = options.MayRaiseMemory
	message.Of(m).Colour = options.Colour
	message.Of(m).NoFlags = options.NoFlags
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

// Machine returns the machine that runs the program.
func (p *Interpreter) Machine() *machine.Machine { return p.m }

// Close flushes the output, and closes the files that the program left open.
func (p *Interpreter) Close() error { return p.m.Streams.Close() }

// Flush sends on what the program has written so far. Unlike the other methods, it may be called
// from another goroutine while a query runs, as when a signal is about to end the process.
// Output to an [*os.File] needs none: it is sent within 20 ms.
func (p *Interpreter) Flush() error { return p.m.Streams.Flush() }
