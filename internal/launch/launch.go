// Package launch makes the interpreter of a command or of the playground: a host, with libraries in their public form.
package launch

import (
	"slices"

	"chessprolog/internal/host"
	"chessprolog/prolog"
)

// New returns an interpreter that has the libraries. If one is malformed, the interpreter can still report the error.
func New(options host.Options, libraries []prolog.Library) (*host.Interpreter, error) {
	h := host.New(options)
	var public prolog.Interpreter
	host.Attach(&public, h)
	for _, lib := range libraries {
		if err := public.Install(lib); err != nil {
			return h, err
		}
	}
	return h, nil
}

// Bare returns the libraries without the optional ones, such as the chess.
func Bare(libraries []prolog.Library) []prolog.Library {
	return slices.DeleteFunc(slices.Clone(libraries), func(lib prolog.Library) bool { return lib.Optional })
}
