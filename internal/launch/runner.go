package launch

import (
	"chessprolog/internal/engine/machine"
	"chessprolog/internal/host"
	"chessprolog/internal/testing/runner"
	"chessprolog/prolog"
)

// Runner returns a runner of tests, with no exam yet, whose interpreters have those options and libraries.
func Runner(options host.Options, libraries []prolog.Library) *runner.Runner {
	return &runner.Runner{NewMachine: func(bare bool) (*machine.Machine, error) {
		p, err := NewBareOrNot(options, libraries, bare)
		return p.Machine(), err
	}}
}

// NewBareOrNot is [New], without the optional libraries if bare is true.
func NewBareOrNot(options host.Options, libraries []prolog.Library, bare bool) (*host.Interpreter, error) {
	if bare {
		libraries = Bare(libraries)
	}
	return New(options, libraries)
}
