// Chessprolog is a Prolog for learning, with a chessboard to think on.
package main

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"slices"

	"github.com/spf13/pflag"

	"chessprolog/builtins"
	"chessprolog/internal/check"
	"chessprolog/internal/grade"
	"chessprolog/internal/learn"
	"chessprolog/internal/session"
	"chessprolog/internal/testrun"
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
  chessprolog simulate                           check moves, as in the simulator assignment
  chessprolog view [--ascii] [FILE]              print a board file
  chessprolog test FILE.pl ...                   run plunit tests
  chessprolog grade TESTS.pl SUBMISSION.pl ...   mark homework; see chessprolog grade --help

Exit status: 0 success, 1 failure, 2 error, 130 interrupted, N for halt(N).

Flags:
`

func main() { os.Exit(run(os.Args[1:])) }

func run(args []string) int {
	session.RelaxCollector()
	command := ""
	if len(args) > 0 && slices.Contains([]string{"simulate", "view", "test", "check", "learn", "grade", grade.WorkerCommand}, args[0]) {
		command, args = args[0], args[1:]
	}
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
		flags.FuncP("query", "q", "run `GOAL` and print its first answer; may be repeated", job.AddQuery)
		flags.FuncP("goal", "g", "run `GOAL` once and print only its own output", job.AddGoal)
		flags.BoolVarP(&job.All, "all", "a", false, "print every answer of -q")
		flags.IntVarP(&job.Limit, "limit", "n", 0, "print the first `N` answers of -q")
		flags.BoolVar(&job.JSON, "json", false, "print each answer as a JSON object")
		flags.BoolVarP(&job.Interactive, "interactive", "i", false, "open the top level after the queries")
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
		fmt.Print(usage, flags.FlagUsages())
		return 0
	case *showVersion:
		fmt.Println("chessprolog", version())
		return 0
	case flags.Changed("limit") && job.Limit < 1:
		err = errors.New("--limit must be at least 1")
	case job.Timeout < 0 || job.MaxInferences < 0:
		err = errors.New("a limit cannot be negative")
	default:
		err = plan(&job, command, ascii, flags)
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

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
