package prolog

import (
	"io"
	"os"

	"github.com/ichiban/prolog/engine"

	"chessprolog/internal/host"
)

// Register adds the Go builtins of lib to any ichiban interpreter: pass the address of its field VM.
// They print on out, have no input, and report faults in files on [os.Stderr]. The library's Sources are not loaded.
//
// A builtin backtracks there as it does here, and its errors are ISO terms. A call finds all its answers before
// it gives the first; past 100,000 it raises a resource error. ichiban has no strings or big integers:
// a string is an atomic term that it can carry and write, and a big integer is a representation error.
// Register fails if a mode line is malformed, or has more than ichiban's 8 arguments.
func Register(vm *engine.VM, out io.Writer, lib Library) error {
	p := New(Options{Stdout: out, Stderr: os.Stderr})
	if err := p.Install(Library{Title: lib.Title, Builtins: lib.Builtins}); err != nil {
		return err
	}
	return host.Of(p).Serve(vm)
}
