// Package lsp is the command `chessprolog lsp`, a server for the Language Server Protocol. It runs none of the
// user's code: all that it knows comes from the survey and the checks that `chessprolog check` makes.
//
// Start with server.go, which lists the requests. workspace.go decides which files make a program, program.go says
// what each name in one means, and file.go converts between the editor's positions and the reader's.
package lsp

import (
	"errors"
	"fmt"
	"io"
	"os"

	"chessprolog/internal/cmd/session"
	"chessprolog/prolog"
)

const usage = `Usage: chessprolog lsp [flags]

The language server, on standard input and output. An editor starts it: see docs/editors.md.
`

// Main runs the command, and returns its exit status.
func Main(args []string, libraries []prolog.Library) int {
	flags := session.NewFlags("chessprolog lsp", usage)
	chosen := flags.AddBare(libraries)
	flags.Bool("stdio", true, "use standard input and output")
	flags.Lookup("stdio").Hidden = true // there is no other way, but many editors ask for it
	checkUsage := func() error {
		if flags.NArg() > 0 {
			return errors.New("lsp takes no files: the editor sends them")
		}
		return nil
	}
	return flags.Run(args, checkUsage, func() int {
		orderly, err := Serve(standardStreams{os.Stdin, os.Stdout}, chosen())
		switch {
		case err != nil:
			fmt.Fprintln(os.Stderr, "error:", err)
			return session.StatusError
		case !orderly:
			return session.StatusFailed
		}
		return 0
	})
}

type standardStreams struct {
	io.Reader
	io.Writer
}

// Close leaves the streams to the end of the process.
func (standardStreams) Close() error { return nil }
