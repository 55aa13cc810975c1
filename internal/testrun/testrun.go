// Package testrun is the command `chessprolog test`.
package testrun

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/pflag"

	"chessprolog/internal/session"
	"chessprolog/prolog"
)

// Main runs the command, and returns its exit status.
func Main(args []string, libraries []prolog.Library) int {
	var job session.Job
	flags := pflag.NewFlagSet("chessprolog test", pflag.ContinueOnError)
	bare := job.AddFlags(flags)
	err := flags.Parse(args)
	if job.Files = flags.Args(); err == nil && len(job.Files) == 0 {
		err = errors.New("test needs a file of tests")
	}
	if err != nil {
		fmt.Fprintf(os.Stderr, "error: %v\n  hint: chessprolog --help shows the usage\n", err)
		return session.StatusError
	}
	if !*bare {
		job.Libraries = libraries
	}
	_ = job.AddCommand(prolog.Compound(":", prolog.Atom("plunit"), prolog.Atom("run_tests")))
	return job.Run(context.Background())
}
