// Package cli is the whole chessprolog command, for a program that adds builtins of its own. See [Main].
package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"

	"chessprolog/internal/cmd/check"
	"chessprolog/internal/cmd/grade"
	"chessprolog/internal/cmd/learn"
	"chessprolog/internal/cmd/lsp"
	"chessprolog/internal/cmd/session"
	"chessprolog/internal/cmd/site"
	"chessprolog/internal/cmd/system"
	"chessprolog/internal/cmd/test"
	"chessprolog/prolog"
	"chessprolog/web/panel"
)

// Main runs the command on args, which leave out the program's name, and returns the exit status:
//
//	os.Exit(cli.Main(os.Args[1:], builtins.Library(), mine))
//
// The top level and every subcommand have the libraries. Main uses the standard streams and handles signals,
// and grade starts the running program again for its workers, so call it once, at the start of main.
func Main(args []string, libraries ...prolog.Library) int {
	session.RelaxCollector()
	system.EnableEscapes(os.Stdout)
	args = system.ExpandWildcards(args)
	if len(args) == 0 {
		return runJob("", args, libraries)
	}
	switch command, rest := args[0], args[1:]; command {
	case "learn":
		return learn.Main(rest, libraries)
	case "check":
		return check.Main(rest, libraries)
	case "test":
		return test.Main(rest, libraries)
	case "grade":
		return grade.Main(rest, libraries)
	case "site":
		return site.Main(rest, libraries)
	case "lsp":
		return lsp.Main(rest, libraries)
	case panel.Command:
		return panel.Main(libraries)
	case grade.WorkerCommand:
		return grade.Work(libraries)
	case "simulate", "view":
		return runJob(command, rest, libraries)
	}
	return runJob("", args, libraries)
}

const usage = `Examples:
  chessprolog -q "show(8, [[wk,2,3]])."          draw a board
  chessprolog family.pl                          load a file and open the top level
  chessprolog family.pl -a -q "parent(tom, X)"   print every answer
  chessprolog family.pl --trace -g main          watch a goal run

Usage:
  chessprolog [flags] [FILE.pl ...] [-- ARGUMENT ...]
  chessprolog learn [FOLDER]                     do the course's exercises, and have them checked
  chessprolog check FILE.pl ...                  find mistakes without running anything
  chessprolog test FILE.pl ...                   run plunit tests
  chessprolog grade TESTS.pl [SUBMISSION ...]    mark homework; see chessprolog grade --help
  chessprolog site [--out FOLDER]                serve the playground, or write it to a folder
  chessprolog lsp                                the language server, for an editor
  chessprolog simulate                           check moves, as in the simulator assignment
  chessprolog view [--ascii] [FILE]              print a board file

Exit status: 0 success, 1 failure, 2 error, 130 interrupted, N for halt(N).
`

// runJob runs the plain command, whose name is "", or a subcommand that stands for one goal.
func runJob(command string, args []string, libraries []prolog.Library) int {
	var job session.Job
	flags := session.NewFlags("chessprolog", usage)
	ascii := false
	switch command {
	case "":
		job.AddGoalFlags(flags)
	case "view":
		flags.BoolVar(&ascii, "ascii", false, "draw with plain letters")
	}
	job.AddFlags(flags, libraries)
	checkUsage := func() error { return cmp.Or(job.CheckFlags(flags), plan(&job, command, ascii, flags)) }
	return flags.Run(args, checkUsage, func() int { return job.Run(context.Background()) })
}

// plan turns the arguments that are not flags into files to load and goals to run.
func plan(job *session.Job, command string, ascii bool, flags *session.Flags) error {
	args, style := flags.Args(), prolog.Atom("unicode")
	if ascii {
		style = prolog.Atom("ascii")
	}
	switch {
	case command == "":
		job.Files = args
		if dash := flags.ArgsLenAtDash(); dash >= 0 {
			job.Files, job.Args = args[:dash], args[dash:]
		}
		return nil
	case command == "simulate" && len(args) == 0:
		return job.AddCommand(prolog.Atom("simulate"))
	case command == "view" && len(args) == 0:
		return job.AddCommand(prolog.Compound("view_board", style))
	case command == "view" && len(args) == 1:
		return job.AddCommand(prolog.Compound("view_board", prolog.Atom(args[0]), style))
	}
	return fmt.Errorf("too many arguments for %s: %q", command, args[len(args)-1])
}
