// Package check is the command `chessprolog check`.
package check

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/pflag"
	"golang.org/x/term"

	"chessprolog/internal/cmd/session"
	"chessprolog/prolog"
)

const usage = `Usage: chessprolog check [flags] FILE.pl ...

Reads the files as one program, and finds mistakes without running any of it.
Exit status: 0 none found, 1 warnings, 2 errors.

Flags:
`

// Main runs the command, and returns its exit status.
func Main(args []string, libraries []prolog.Library) int {
	flags := pflag.NewFlagSet("chessprolog check", pflag.ContinueOnError)
	flags.Usage = func() {}
	format := flags.String("format", "text", "`text` on standard error, or json on standard output")
	bare := flags.Bool("bare", false, "leave out show.pl, facts.pl and the chess builtins")
	help := flags.BoolP("help", "h", false, "show this help")
	err := flags.Parse(args)
	switch {
	case err != nil:
	case *help:
		return session.Print(usage + flags.FlagUsages())
	case *format != "text" && *format != "json":
		err = fmt.Errorf("--format must be text or json, not %q", *format)
	case flags.NArg() == 0:
		err = errors.New("check needs a file")
	}
	if err != nil {
		fmt.Fprintf(os.Stderr, "error: %v\n  hint: chessprolog check --help shows the usage\n", err)
		return session.StatusError
	}
	if *bare {
		libraries = nil
	}
	p := prolog.New(prolog.Options{
		Stderr:    os.Stderr,
		Colour:    term.IsTerminal(int(os.Stderr.Fd())) && os.Getenv("NO_COLOR") == "",
		MaxMemory: 1 << 30,
	})
	status, err := run(p, libraries, flags.Args(), *format)
	if err != nil {
		p.Report(err)
		return session.StatusError
	}
	return status
}

func run(p *prolog.Interpreter, libraries []prolog.Library, files []string, format string) (status int, err error) {
	for _, lib := range libraries {
		if err := p.Install(lib); err != nil {
			return 0, err
		}
	}
	found, err := p.Check(context.Background(), files...)
	if err != nil {
		return 0, err
	}
	for _, d := range found {
		if status = max(status, session.StatusFailed); d.Severity == "error" {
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
