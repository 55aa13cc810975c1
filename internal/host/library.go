package host

import (
	"errors"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/lib/loader"
)

// Library is a group of predicates, and a section of the reference.
type Library struct {
	Title    string
	Builtins []machine.Builtin
	Sources  []Source
}

// Source is a file of a library that is written in Prolog.
type Source struct {
	Name, Text string
	// Model marks code that always runs on ichiban's VM.
	Model bool
}

// Install adds a library. It fails if a mode line is malformed.
func (p *Interpreter) Install(lib Library) error {
	p.installed = append(p.installed, lib)
	err := loader.Install(p.m, machine.Library{Title: lib.Title, Builtins: lib.Builtins})
	for _, source := range lib.Sources {
		file := machine.Library{Title: lib.Title, File: source.Name, Source: source.Text, Origin: machine.LibraryCode}
		if source.Model {
			file.Origin = machine.ModelCode
		}
		err = errors.Join(err, loader.Install(p.m, file))
	}
	return err
}

// Prove runs a goal for a builtin, to its first answer. It does so where the user's program is.
func (p *Interpreter) Prove(goal Term) bool {
	if p.caller != nil {
		return p.caller.once(goal)
	}
	return p.m.Once(goal)
}
