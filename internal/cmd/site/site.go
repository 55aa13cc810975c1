// Package site is the command `chessprolog site`. The work is in web/site, which is linked only under the build tag
// playground: see with_page.go and without_page.go. So a binary that lacks the page does not pay for it at start-up.
package site

import (
	"errors"
	"fmt"
	"os"

	"chessprolog/internal/cmd/session"
	"chessprolog/internal/text"
	"chessprolog/prolog"
)

const usage = `Usage:
  chessprolog site [--course FOLDER] [--out FOLDER] [--port N]

Serves the playground and its course to this computer alone, or writes them to a folder for any static host.
It first checks that every solution passes and no starter does, and it reports each link that leads nowhere.
It never replaces a file that it did not write.

Exit status: 0, or 2 for an error.
`

type options struct {
	course, out string
	port        int
}

// Main runs the command, and returns its exit status.
func Main(args []string, libraries []prolog.Library) int {
	o := options{port: 8000}
	flags := session.NewFlags("chessprolog site", usage)
	flags.StringVar(&o.course, "course", "", "take the lessons from a teacher's `FOLDER`")
	flags.StringVar(&o.out, "out", "", "write the site to `FOLDER`, and do not serve it")
	flags.Var(session.Decimal(&o.port), "port", "serve on port `N`; 0 takes any that is free")
	checkUsage := func() error {
		switch {
		case flags.NArg() > 0:
			return fmt.Errorf("site takes only flags, such as --course or --out, but got %q", flags.Arg(0))
		case flags.Changed("out") && o.out == "", flags.Changed("course") && o.course == "":
			return errors.New("the name of the folder is empty")
		case flags.Changed("out") && flags.Changed("port"):
			return errors.New("--out writes the site and --port serves it: give one of them")
		case o.port < 0 || o.port > 65535:
			return errors.New("--port must be from 0 to 65535")
		}
		return nil
	}
	return flags.Run(args, checkUsage, func() int {
		if err := run(o, libraries); err != nil {
			fmt.Fprintln(os.Stderr, "error:", text.PrintableLines(err.Error()))
			return session.StatusError
		}
		return 0
	})
}
