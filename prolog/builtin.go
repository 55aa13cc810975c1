package prolog

import (
	"chessprolog/internal/engine/machine"
	"chessprolog/internal/host"
)

// Library is a group of predicates. A user's program may define the same names
// for itself, and the library goes on using its own.
type Library struct {
	// Title heads its section of the reference.
	Title string
	// Builtins are its predicates in Go.
	Builtins []Builtin
	// Sources are its files of Prolog.
	Sources []Source
	// Optional tells cli.Main to treat the library as it does the chess: --bare leaves it out,
	// and submissions have it only under grade --chess. Any other library is always there.
	Optional bool
}

// Builtin declares a predicate written in Go. Registration, help/1, completion
// and the reference page all come from it.
type Builtin struct {
	// Modes is the mode line, such as "double(+N, -Twice) is det". It ends in det or
	// semidet for at most one answer, and in nondet or multi if Func uses [Each].
	// A colon marks an argument that is a goal: :Goal is called as it stands, :Goal/2 with
	// two more arguments, :Goal/N with any number more, and :Body// as the body of a grammar rule.
	Modes string
	// NoEffects promises that Func only tests and binds: it changes nothing, prints nothing and reads no file.
	// To explain a failure or a loop, the goal is run again, and that is done only if all its builtins promise this.
	NoEffects bool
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
	// Name is what messages call the file, and Text is its Prolog.
	Name, Text string
	// Model marks code that is meant to be read and traced. It always runs on ichiban's VM.
	Model bool
}

// Install adds a library. It fails if a mode line is malformed.
func (p *Interpreter) Install(lib Library) error {
	h := host.Of(p)
	installed := host.Library{Title: lib.Title, Builtins: make([]machine.Builtin, len(lib.Builtins))}
	for i := range lib.Builtins {
		b := &lib.Builtins[i]
		f := b.Func
		var traits machine.Traits
		if b.NoEffects {
			traits = machine.NoEffects
		}
		installed.Builtins[i] = machine.Builtin{
			Modes: b.Modes, Traits: traits, Doc: b.Doc, Example: b.Example, Output: b.Output,
			Func: func(m *machine.Machine, args []Term) bool {
				defer m.ReturnTo(m.Query())
				return f(&Call{host: h, m: m, args: args})
			},
		}
	}
	for _, source := range lib.Sources {
		installed.Sources = append(installed.Sources, host.Source(source))
	}
	return h.Install(installed)
}
