package session

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"chessprolog/prolog"

	"github.com/spf13/pflag"
)

// AddGoalFlags defines the flags of the plain command, which takes its goals from them.
func (j *Job) AddGoalFlags(flags *Flags) {
	flags.FuncP("query", "q", "run `GOAL` and print its first answer; may be repeated", j.AddQuery)
	flags.beforeParsing = refuseQuietFlag
	flags.FuncP("goal", "g", "run `GOAL` once and print only its own output", j.AddGoal)
	flags.BoolVarP(&j.All, "all", "a", false, "print every answer of -q")
	flags.VarP(Decimal(&j.Limit), "limit", "n", "print the first `N` answers of -q")
	flags.BoolVar(&j.JSON, "json", false, "print each answer as a JSON object")
	flags.BoolVarP(&j.Interactive, "interactive", "i", false, "open the top level after the queries")
	flags.FuncP("script", "s", "load `FILE` first, as in SWI-Prolog", j.addScript)
	flags.FuncP("load", "l", "load `FILE` first, and do not run initialization(Main, main)", func(file string) error {
		j.skipMain = true
		return j.addScript(file)
	})
	flags.StringVarP(&j.topGoal, "toplevel", "t", "", "run `GOAL` last, in place of the top level")
	flags.BoolVar(&j.Stock, "stock", false, "run on an unmodified ichiban interpreter")
}

func (j *Job) addScript(file string) error {
	j.scripts = append(j.scripts, file)
	return nil
}

// AddFlags defines the flags of every command that runs a program.
func (j *Job) AddFlags(flags *Flags, libraries []prolog.Library) {
	j.MaxMemory = 1 << 30
	flags.BoolVar(&j.Trace, "trace", false, "print every port of the queries to standard error")
	flags.DurationVar(&j.Timeout, "timeout", 0, "stop after this `TIME`, such as 5s")
	flags.Var((*Size)(&j.MaxMemory), "max-memory", "the most memory to use, as a `SIZE` such as 512MB")
	flags.Var(Decimal(&j.MaxInferences), "max-inferences", "stop a query after `N` calls")
	flags.BoolVar(&j.Sandbox, "sandbox", false, "keep the program from files and the environment")
	j.Libraries = flags.AddBare(libraries)
	flags.BoolVar(&j.NoCompile, "no-compile", false, "keep hot predicates on ichiban's VM")
	flags.BoolVar(&j.CompileAtOnce, "compile-at-once", false,
		"compile each predicate on its first call, to test the compiler")
	flags.Lookup("compile-at-once").Hidden = true
}

// CheckFlags says what is wrong with the flags that have been parsed, if anything is.
// It also notes whether the memory limit is the user's own.
func (j *Job) CheckFlags(flags *Flags) error {
	j.MayRaiseMemory = !flags.Changed("max-memory") && !j.Sandbox
	switch {
	case flags.Changed("limit") && j.Limit < 1:
		return errors.New("--limit must be at least 1")
	case j.Timeout < 0 || j.MaxInferences < 0:
		return errors.New("a limit cannot be negative")
	case j.Interactive && j.topGoal != "":
		return errors.New("-i opens the top level, and -t replaces it: give only one")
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
