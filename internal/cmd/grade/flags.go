package grade

import (
	"errors"
	"runtime"
	"time"

	"chessprolog/internal/cmd/session"
	"chessprolog/internal/testing/shield"
	"chessprolog/prolog"
)

// marking is the part of the command that decides the marks.
type marking struct {
	libraries []prolog.Library

	tests, solution, goal  string
	with, banned, required []string
	arguments              []string
	chess, isolate         bool
	explain                bool // the sheets are to say why a goal fails

	timeout                  time.Duration
	maxMemory, maxInferences int64
	jobs                     int
}

func newMarking(libraries []prolog.Library) marking {
	return marking{libraries: libraries, maxMemory: 1 << 30, jobs: runtime.NumCPU()}
}

func (c *marking) addFlags(flags *session.Flags) {
	flags.StringVar(&c.solution, "solution", "", "grade this `FILE|FOLDER` first, and stop unless it gets full marks")
	flags.StringArrayVar(&c.with, "with", nil, "a hand-out, or a `FILE|FOLDER` of them, for both sides; may be repeated")
	flags.Func("require", "the submission must define `NAME/ARITY` itself; may be repeated", predicatesFor(&c.required))
	flags.Func("ban", "forbid `NAME/ARITY`, or with the word cut the cut; may be repeated", predicatesFor(&c.banned))
	flags.BoolVar(&c.isolate, "isolate", false, "start each test from the program as it was loaded")
	flags.StringVar(&c.goal, "goal", "main", "in a folder of tests, the `GOAL` of each that has no NAME.goal")
	flags.BoolVar(&c.chess, "chess", false, "give submissions show.pl, facts.pl and the chess builtins")
	flags.DurationVar(&c.timeout, "timeout", 10*time.Second, "the `TIME` for each test")
	flags.Var((*session.Size)(&c.maxMemory), "max-memory", "the memory for each test, as a `SIZE` such as 512MB")
	flags.Var(session.Decimal(&c.maxInferences), "max-inferences", "stop a test after `N` calls; its verdict is timeout")
	flags.VarP(session.Decimal(&c.jobs), "jobs", "j", "grade `N` submissions at a time")
}

// predicatesFor returns what checks the form of a flag's value, and adds it to lists.
func predicatesFor(lists *[]string) func(string) error {
	return func(list string) error {
		*lists = append(*lists, list)
		_, err := shield.ParsePredicates(list)
		return err
	}
}

func (c *marking) checkFlags() error {
	switch {
	case c.jobs < 1 || c.timeout <= 0:
		return errors.New("--jobs and --timeout must be more than 0")
	case c.maxInferences < 0:
		return errors.New("a limit cannot be negative")
	}
	const longest = 1000 * time.Hour // a multiple of it must not overflow
	c.timeout = min(c.timeout, longest)
	return nil
}

// teachersFiles are the files and folders that are no student's work.
func (c *marking) teachersFiles() []string { return append([]string{c.tests, c.solution}, c.with...) }
