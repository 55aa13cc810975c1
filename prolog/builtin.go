package prolog

import (
	"errors"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/lib/loader"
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
	err := p.installBuiltins(lib, nil)
	for _, source := range lib.Sources {
		file := machine.Library{Title: lib.Title, File: source.Name, Source: source.Text, Origin: machine.LibraryCode}
		if source.Model {
			file.Origin = machine.ModelCode
		}
		err = errors.Join(err, loader.Install(p.m, file))
	}
	return err
}

// installBuiltins adds the Go part of a library. caller is nil unless stock ichiban makes the calls.
func (p *Interpreter) installBuiltins(lib Library, caller *bridge) error {
	builtins := make([]machine.Builtin, len(lib.Builtins))
	for i := range builtins {
		b := &lib.Builtins[i]
		f := b.Func
		builtins[i] = machine.Builtin{Modes: b.Modes, Doc: b.Doc, Example: b.Example, Output: b.Output,
			Func: func(m *machine.Machine, args []Term) bool {
				defer m.ReturnTo(m.Query())
				return f(&Call{m: m, args: args, caller: caller})
			}}
	}
	return loader.Install(p.m, machine.Library{Title: lib.Title, Builtins: builtins})
}
