package grade

import (
	"errors"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"chessprolog/internal/cmd/grade/intake"
	"chessprolog/internal/cmd/session"
	"chessprolog/prolog"
)

// marking is the part of the command that decides the marks.
type marking struct {
	rules
	tests, solution string
	with, arguments []string
	jobs            int
	explain         bool // the sheets are to say why a goal fails
}

func newMarking([]prolog.Library) marking {
	return marking{rules: rules{MaxMemory: 1 << 30}, jobs: runtime.NumCPU()}
}

func (c *marking) addFlags(flags *session.Flags) {
	flags.StringVar(&c.solution, "solution", "", "grade this `FILE` first, and stop unless it gets full marks")
	flags.StringArrayVar(&c.with, "with", nil, "a support or data `FILE` that tests and submissions both see; may be repeated")
	flags.Func("require", "the submission must define `NAME/ARITY` itself; may be repeated", c.Required.add)
	flags.Func("ban", "forbid submissions to use `NAME/ARITY`, or the cut with !; may be repeated", c.Banned.add)
	flags.BoolVar(&c.Chess, "chess", false, "give submissions show.pl, facts.pl and the chess builtins")
	flags.DurationVar(&c.Timeout, "timeout", 10*time.Second, "the `TIME` for each test")
	flags.Var((*session.Size)(&c.MaxMemory), "max-memory", "the memory for each test, as a `SIZE` such as 512MB")
	flags.Var(session.Decimal(&c.MaxInferences), "max-inferences", "stop a test after `N` calls; its verdict is timeout")
	flags.VarP(session.Decimal(&c.jobs), "jobs", "j", "grade `N` submissions at a time")
}

func (c *marking) checkFlags() error {
	switch {
	case c.jobs < 1 || c.Timeout <= 0:
		return errors.New("--jobs and --timeout must be more than 0")
	case c.MaxInferences < 0:
		return errors.New("a limit cannot be negative")
	}
	const longest = 1000 * time.Hour // a multiple of it must not overflow
	c.Tests.Name, c.Args, c.Why, c.Timeout = c.tests, c.arguments, c.explain, min(c.Timeout, longest)
	c.Data, c.with = c.with, slices.DeleteFunc(slices.Clone(c.with), intake.IsData)
	return nil
}

// teachersFiles are the files and folders that are no student's work.
func (c *marking) teachersFiles() []string { return append([]string{c.tests, c.solution}, c.Data...) }

type predicate struct {
	Name  string
	Arity int
}

type predicates []predicate

// add reads name/arity or name//arity, or several with commas between them.
func (ps *predicates) add(list string) error {
	for spec := range strings.SplitSeq(list, ",") {
		if spec = strings.TrimSpace(spec); spec == "!" || spec == "cut" {
			spec = "!/0"
		}
		slash := strings.LastIndexByte(spec, '/')
		arity, err := strconv.Atoi(spec[slash+1:])
		if err != nil || slash < 1 {
			return errors.New("expected name/arity, such as findall/3, or ! for the cut")
		}
		name, isRule := strings.CutSuffix(spec[:slash], "/")
		if isRule {
			arity += 2
		}
		*ps = append(*ps, predicate{strings.Trim(name, "()'"), arity})
	}
	return nil
}
