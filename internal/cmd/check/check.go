// Package check is the command `chessprolog check`.
package check

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"

	"chessprolog/internal/cmd/session"
	"chessprolog/internal/host"
	"chessprolog/internal/launch"
	"chessprolog/prolog"
)

const usage = `Usage: chessprolog check [flags] FILE.pl ...

Reads the files as one program, and finds mistakes without running any of it.
Exit status: 0 none found, 1 warnings, 2 errors.
`

// Main runs the command, and returns its exit status.
func Main(args []string, libraries []prolog.Library) int {
	flags := session.NewFlags("chessprolog check", usage)
	format := flags.String("format", "text", "`text` on standard error, or json on standard output")
	chosen := flags.AddBare(libraries)
	checkUsage := func() error {
		switch {
		case *format != "text" && *format != "json":
			return fmt.Errorf("--format must be text or json, not %q", *format)
		case flags.NArg() == 0:
			return errors.New("check needs a file")
		}
		return nil
	}
	return flags.Run(args, checkUsage, func() int {
		status := 0
		p, err := launch.New(host.Options{Stderr: os.Stderr, Colour: session.Colour(), MaxMemory: 1 << 30}, chosen())
		if err == nil {
			status, err = run(p, flags.Args(), *format)
		}
		if err != nil {
			p.Report(err)
			return session.StatusError
		}
		return status
	})
}

func run(p *host.Interpreter, files []string, format string) (status int, err error) {
	found, err := p.Check(context.Background(), files...)
	if err != nil {
		return 0, err
	}
	for _, d := range found {
		status = max(status, session.StatusFailed)
		if d.Severity == "error" {
			status = session.StatusError
		}
		if format == "text" {
			fmt.Fprintln(os.Stderr, d)
		}
	}
	if format == "json" {
		out := json.NewEncoder(os.Stdout)
		out.SetIndent("", "  ")
		out.SetEscapeHTML(false)
		err = out.Encode(found)
	}
	return status, err
}
