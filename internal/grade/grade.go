// Package grade is `chessprolog grade`: it runs one file of tests against many submissions.
//
// Each submission gets a child process, so that a crash or a full memory harms
// no other, and each test a fresh interpreter in that process.
package grade

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/spf13/pflag"
	"golang.org/x/term"

	"chessprolog/internal/session"
	"chessprolog/prolog"
)

const usage = `Examples:
  chessprolog grade tests.pl submissions/*.pl
  chessprolog grade --format csv --ban findall/3 --ban '!/0' tests.pl submissions/*.pl > marks.csv

Usage:
  chessprolog grade [flags] TESTS.pl SUBMISSION.pl ...

Exit status: 0 once every submission has its verdicts, whatever they are; 2 for an error in the tests or the usage.

Flags:
`

// row is the verdict on one test of one submission.
type row struct {
	Submission string  `json:"submission"`
	Test       string  `json:"test"`
	Verdict    string  `json:"verdict"`
	Points     float64 `json:"points"`
	Detail     string  `json:"detail"`
}

// Main runs the command, and returns the exit status.
func Main(args []string, chess []prolog.Library) int {
	rules := rules{MaxMemory: 1 << 30}
	flags := pflag.NewFlagSet("grade", pflag.ContinueOnError)
	flags.SortFlags, flags.Usage = false, func() {}
	format := flags.String("format", "table", "print a `table`, csv or json")
	flags.DurationVar(&rules.Timeout, "timeout", 10*time.Second, "the `TIME` for each test")
	flags.Var((*session.Size)(&rules.MaxMemory), "max-memory", "the memory for each test, as a `SIZE` such as 512MB")
	flags.Int64Var(&rules.MaxInferences, "max-inferences", 0, "stop a test after `N` calls; its verdict is timeout")
	flags.BoolVar(&rules.Chess, "chess", false, "give submissions show.pl, facts.pl and the chess builtins")
	flags.Func("ban", "forbid submissions to use `NAME/ARITY`, or the cut with !; may be repeated", rules.ban)
	jobs := flags.IntP("jobs", "j", runtime.NumCPU(), "grade `N` submissions at a time")
	help := flags.BoolP("help", "h", false, "show this help")

	err := flags.Parse(args)
	write := writers()[*format]
	switch {
	case err != nil:
	case *help:
		fmt.Print(usage, flags.FlagUsages())
		return 0
	case write == nil:
		err = fmt.Errorf("the format %q is not table, csv or json", *format)
	case *jobs < 1 || rules.Timeout <= 0:
		err = errors.New("--jobs and --timeout must be more than 0")
	case flags.NArg() < 2:
		err = errors.New("grade needs a file of tests and at least one submission")
	default:
		ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
		defer stop()
		if err = gradeAll(ctx, rules, chess, flags.Args(), *jobs, write); ctx.Err() != nil {
			return session.StatusInterrupted
		}
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "error:", err)
		return session.StatusError
	}
	return 0
}

func (r *rules) ban(list string) error {
	for spec := range strings.SplitSeq(list, ",") {
		if spec = strings.TrimSpace(spec); spec == "!" || spec == "cut" {
			spec = "!/0"
		}
		slash := strings.LastIndexByte(spec, '/')
		arity, err := strconv.Atoi(spec[slash+1:])
		if err != nil || slash < 1 {
			return errors.New("expected name/arity, such as findall/3, or ! for the cut")
		}
		r.Banned = append(r.Banned, predicate{strings.Trim(spec[:slash], "()'"), arity})
	}
	return nil
}

// maxFileSize bounds a submission or a file of tests.
const maxFileSize = 16 << 20

func readSource(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxFileSize+1))
	if len(data) > maxFileSize {
		return nil, fmt.Errorf("%s is larger than the limit of %d MB", path, maxFileSize>>20)
	}
	return data, err
}

func gradeAll(ctx context.Context, rules rules, chess []prolog.Library, files []string, jobs int, write writer) error {
	var err error
	if rules.Tests.Text, err = readSource(files[0]); err != nil {
		return err
	}
	rules.Tests.Name = files[0]
	loading, cancel := context.WithTimeout(ctx, rules.Timeout)
	defer cancel()
	_, tests, err := rules.interpreter(loading, chess, io.Discard, os.Stderr)
	if err == nil && len(tests) == 0 {
		err = errors.New("there is no test between :- begin_tests(Name) and :- end_tests(Name)")
	}
	if err != nil {
		return fmt.Errorf("%s: %w", files[0], err)
	}

	submissions := files[1:]
	rows := make([][]row, len(submissions))
	progress := newProgress(len(submissions))
	var workers sync.WaitGroup
	slots := make(chan struct{}, jobs)
	for i, path := range submissions {
		slots <- struct{}{}
		workers.Go(func() {
			rows[i] = label(path, tests, supervise(ctx, rules, path, len(tests)))
			progress()
			<-slots
		})
	}
	workers.Wait()
	if ctx.Err() != nil {
		return ctx.Err()
	}
	most := 0.0
	for _, t := range tests {
		most += t.Points
	}
	return write(os.Stdout, slices.Concat(rows...), most)
}

// label makes rows of the outcomes. A test is named Unit:Name only if its name alone would be ambiguous.
func label(submission string, tests []prolog.Test, outcomes []outcome) (rows []row) {
	for i, t := range tests {
		r := row{submission, t.Name, outcomes[i].Verdict, 0, outcomes[i].Detail}
		if slices.ContainsFunc(tests, func(other prolog.Test) bool { return other.Name == t.Name && other.Unit != t.Unit }) {
			r.Test = t.Unit + ":" + t.Name
		}
		if r.Verdict == "pass" {
			r.Points = t.Points
		}
		if r.Verdict != "skipped" {
			rows = append(rows, r)
		}
	}
	return rows
}

// newProgress returns what to call as each submission is done. It shows a count only on a terminal.
func newProgress(total int) func() {
	var lock sync.Mutex
	done, watched := 0, term.IsTerminal(int(os.Stderr.Fd()))
	return func() {
		lock.Lock()
		defer lock.Unlock()
		if done++; watched && done < total {
			fmt.Fprintf(os.Stderr, "\rgraded %d of %d", done, total)
		} else if watched {
			fmt.Fprint(os.Stderr, "\r\x1b[K")
		}
	}
}
