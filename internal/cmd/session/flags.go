package session

import (
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"
)

// AddGoalFlags defines the flags of the plain command, which takes its goals from them.
func (j *Job) AddGoalFlags(flags *pflag.FlagSet) {
	flags.FuncP("query", "q", "run `GOAL` and print its first answer; may be repeated", j.AddQuery)
	flags.FuncP("goal", "g", "run `GOAL` once and print only its own output", j.AddGoal)
	flags.BoolVarP(&j.All, "all", "a", false, "print every answer of -q")
	flags.VarP(Decimal(&j.Limit), "limit", "n", "print the first `N` answers of -q")
	flags.BoolVar(&j.JSON, "json", false, "print each answer as a JSON object")
	flags.BoolVarP(&j.Interactive, "interactive", "i", false, "open the top level after the queries")
	flags.BoolVar(&j.Stock, "stock", false, "run on an unmodified ichiban interpreter")
}

// AddFlags defines the flags of every command that runs a program. The result is the value of --bare.
func (j *Job) AddFlags(flags *pflag.FlagSet) (bare *bool) {
	j.MaxMemory = 1 << 30
	flags.BoolVar(&j.Trace, "trace", false, "print every port of the queries to standard error")
	flags.DurationVar(&j.Timeout, "timeout", 0, "stop after this `TIME`, such as 5s")
	flags.Var((*Size)(&j.MaxMemory), "max-memory", "the most memory to use, as a `SIZE` such as 512MB")
	flags.Var(Decimal(&j.MaxInferences), "max-inferences", "stop a query after `N` calls")
	flags.BoolVar(&j.Sandbox, "sandbox", false, "keep the program from files and the environment")
	bare = flags.Bool("bare", false, "leave out show.pl, facts.pl and the chess builtins")
	flags.BoolVar(&j.NoCompile, "no-compile", false, "keep hot predicates on ichiban's VM")
	flags.BoolVar(&j.CompileAtOnce, "compile-at-once", false, "compile each predicate on its first call, to test the compiler")
	return bare
}

// HasGoal reports whether the plain command would find a -q or a -g in args.
func HasGoal(args []string) bool {
	var j Job
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.Usage = func() {}
	j.AddGoalFlags(flags)
	j.AddFlags(flags)
	_ = flags.Parse(args) // a goal before the error counts
	return len(j.tasks) > 0
}

// CheckFlags says what is wrong with the flags that have been parsed, if anything is.
func (j *Job) CheckFlags(flags *pflag.FlagSet) error {
	switch {
	case flags.Changed("limit") && j.Limit < 1:
		return errors.New("--limit must be at least 1")
	case j.Timeout < 0 || j.MaxInferences < 0:
		return errors.New("a limit cannot be negative")
	case !j.Stock:
		return nil
	}
	var refused []string
	flags.Visit(func(flag *pflag.Flag) {
		if !slices.Contains([]string{"stock", "query", "goal", "all", "limit", "timeout", "bare"}, flag.Name) {
			refused = append(refused, "--"+flag.Name)
		}
	})
	switch dash := flags.ArgsLenAtDash(); {
	case refused != nil:
		return fmt.Errorf("--stock does not work with %s", strings.Join(refused, " or "))
	case dash >= 0 && dash < flags.NArg():
		return errors.New("--stock does not work with arguments after --")
	case len(j.tasks) == 0:
		return errors.New("--stock has no top level: give it a goal with -q or -g")
	}
	return nil
}

// Decimal makes a flag of an integer. Unlike pflag's own, it does not take 010 for octal.
func Decimal[T int | int64](n *T) pflag.Value { return decimal[T]{n} }

type decimal[T int | int64] struct{ n *T }

func (d decimal[T]) Set(text string) error {
	n, err := strconv.ParseInt(text, 10, 64)
	if err != nil {
		n, err = strconv.ParseInt(text, 0, 64) // as in 1_000 and 0x10
	}
	if err != nil || int64(T(n)) != n {
		return errors.New("expected a whole number")
	}
	*d.n = T(n)
	return nil
}

func (d decimal[T]) String() string { return strconv.FormatInt(int64(*d.n), 10) }

func (decimal[T]) Type() string { return "int" }

// Version returns what --version prints.
func Version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return "chessprolog " + info.Main.Version
	}
	return "chessprolog (devel)"
}

// Print writes the whole output of a command, such as its help, and returns the exit status.
func Print(text string) int {
	if _, err := os.Stdout.WriteString(text); err != nil && !readerLeft(err) {
		fmt.Fprintln(os.Stderr, "error: cannot write the output:", errors.Unwrap(err))
		return StatusError
	}
	return 0
}
