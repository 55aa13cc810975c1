// Chessprolog is a Prolog for learning, with a chessboard to think on.
package main

import (
	"cmp"
	"context"
	_ "embed"
	"fmt"
	"os"

	"github.com/spf13/pflag"

	"chessprolog/builtins"
	"chessprolog/internal/cmd/check"
	"chessprolog/internal/cmd/grade"
	"chessprolog/internal/cmd/learn"
	"chessprolog/internal/cmd/session"
	"chessprolog/internal/cmd/system"
	"chessprolog/internal/cmd/testrun"
	"chessprolog/prolog"
)

var (
	//go:embed show.pl
	showSource string
	//go:embed facts.pl
	factsSource string
)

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
  chessprolog simulate                           check moves, as in the simulator assignment
  chessprolog view [--ascii] [FILE]              print a board file

Exit status: 0 success, 1 failure, 2 error, 130 interrupted, N for halt(N).

Flags:
`

func main() { os.Exit(run(system.ExpandWildcards(os.Args[1:]))) }

func run(args []string) int {
	session.RelaxCollector()
	system.EnableEscapes(os.Stdout)
	command, args := subcommand(args)
	switch command {
	case "test":
		return testrun.Main(args, chess())
	case "check":
		return check.Main(args, chess())
	case "learn":
		return learn.Main(args, chess())
	case "grade":
		return grade.Main(args, chess())
	case grade.WorkerCommand:
		return grade.Work(chess())
	}

	var job session.Job
	flags := pflag.NewFlagSet("chessprolog", pflag.ContinueOnError)
	flags.SortFlags = false
	flags.Usage = func() {}
	if command == "" {
		job.AddGoalFlags(flags)
	}
	ascii := false
	if command == "view" {
		flags.BoolVar(&ascii, "ascii", false, "draw with plain letters")
	}
	bare := job.AddFlags(flags)
	help := flags.BoolP("help", "h", false, "show this help")
	showVersion := flags.Bool("version", false, "show the version")

	err := flags.Parse(args)
	switch {
	case err != nil:
	case *help:
		return session.Print(usage + flags.FlagUsages())
	case *showVersion:
		return session.Print(session.Version() + "\n")
	default:
		err = cmp.Or(job.CheckFlags(flags), plan(&job, command, ascii, flags))
	}
	if err != nil {
		fmt.Fprintf(os.Stderr, "error: %v\n  hint: chessprolog --help shows the usage\n", err)
		return session.StatusError
	}
	if !*bare {
		job.Libraries = chess()
	}
	return job.Run(context.Background())
}

// subcommand splits off the name of a subcommand. The name is "" for the plain command.
func subcommand(args []string) (name string, rest []string) {
	if len(args) == 0 {
		return "", args
	}
	switch args[0] {
	case "simulate", "view", "test", "grade", grade.WorkerCommand:
		return args[0], args[1:]
	case "check", "learn": // with a goal, these mean check.pl and learn.pl
		if !session.HasGoal(args[1:]) {
			return args[0], args[1:]
		}
	}
	return "", args
}

// plan turns the arguments that are not flags into files to load and goals to run.
func plan(job *session.Job, command string, ascii bool, flags *pflag.FlagSet) error {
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

func chess() []prolog.Library {
	return []prolog.Library{
		{Title: "Boards", Sources: []prolog.Source{
			{Name: "show.pl", Text: showSource, Model: true},
			{Name: "facts.pl", Text: factsSource, Model: true},
		}},
		builtins.Library(),
	}
}
