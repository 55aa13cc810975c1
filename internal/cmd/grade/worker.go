package grade

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"time"

	"chessprolog/internal/cmd/grade/intake"
	"chessprolog/internal/cmd/session"
	"chessprolog/internal/host"
	"chessprolog/internal/launch"
	"chessprolog/prolog"
)

// WorkerCommand is the subcommand that a child process runs. It reads an order, and writes replies.
const WorkerCommand = "grade-worker"

// rules are the same for every submission.
type rules struct {
	Tests                    intake.File
	Support                  []string // the files to load first
	Data                     []string // the files that tests and submissions may read
	Shared                   []string // those, and the files that they load
	Replaced, Wanted         []string // the files, existing and not, that the tests load and the submission stands for
	Banned, Required         predicates
	Args                     []string
	Timeout                  time.Duration
	MaxMemory, MaxInferences int64
	Chess, Why               bool
}

// order is a worker's job. With no test to run, it is a survey.
type order struct {
	rules
	Files   []intake.File
	Run     []assignment
	InOrder bool     // each test finds what those before it have left
	Fatal   []string // the places of directives that have killed a worker
}

type assignment struct {
	Index int
	Key   string
}

// reply is a result, or else says what the worker is about to do.
type reply struct {
	Directive string        `json:",omitempty"` // the place of one that starts
	Starting  bool          `json:",omitempty"` // test Index starts
	Patience  time.Duration `json:",omitempty"` // until the next reply, if that is more than a test's time
	Index     int
	Outcome   *outcome `json:",omitempty"`
	Faults    []fault  `json:",omitempty"`
	Survey    *survey  `json:",omitempty"`
	Refusal   string   `json:",omitempty"` // what is wrong with the rules
}

type outcome struct {
	host.TestResult
	Changed bool // the test may have left something behind
}

type fault = host.Fault

// worker is a child process.
type worker struct {
	order
	chess    []prolog.Library
	replies  *json.Encoder
	files    files
	homework host.Homework
	slow     map[string]bool // the places of the directives that have used up their time or the memory

	p      *host.Interpreter
	tests  []host.Test
	byKey  map[string]host.Test
	loaded host.Loaded
}

// Work is the main function of a child process.
func Work(chess []prolog.Library) int {
	w := worker{chess: chess, replies: json.NewEncoder(os.Stdout), slow: map[string]bool{}}
	if err := json.NewDecoder(os.Stdin).Decode(&w.order); err != nil {
		fmt.Fprintln(os.Stderr, "error: this subcommand is for chessprolog grade alone:", err)
		return session.StatusError
	}
	go func() { // the input ends when the parent does, in whatever way
		_, _ = io.Copy(io.Discard, os.Stdin)
		os.Exit(session.StatusError)
	}()
	w.files = newFiles(&w.rules, w.Files)
	switch err := w.loadFirst(); {
	case w.Run == nil:
		w.send(w.survey(err))
	case err != nil:
		w.send(reply{Faults: []fault{{Kind: host.FaultError, Text: "the submission does not load: " + err.Error()}}})
		w.fail(w.Run, "")
	case w.InOrder:
		w.send(reply{Faults: w.loaded.Faults})
		w.run(w.Run)
	default:
		w.send(reply{Faults: w.loaded.Faults})
		w.runApart()
	}
	return 0
}

func (w *worker) send(r reply) {
	if w.replies.Encode(r) != nil {
		os.Exit(session.StatusError) // nobody is listening
	}
}

// loadFirst loads everything. It starts again if that shows a better order
// for the submission's files, or that it counts on the operators of the tests.
func (w *worker) loadFirst() error {
	w.homework = w.files.homework()
	err := w.load()
	if err == nil && w.files.reorder() {
		w.homework = w.files.homework()
		err = w.load()
	}
	if faulty := w.loaded.Errors; err == nil && faulty > 0 && len(w.loaded.Operators) > 0 {
		w.homework.Operators = w.loaded.Operators
		if err = w.load(); err != nil || w.loaded.Errors >= faulty {
			w.homework.Operators = nil
			err = w.load()
		}
	}
	return err
}

// refusal is a ban or a requirement that makes no sense.
type refusal struct{ error }

func (w *worker) newInterpreter() (err error) {
	libraries := w.chess
	if !w.Chess {
		libraries = launch.Bare(libraries)
	}
	w.p, err = launch.New(host.Options{Sandbox: true, Args: w.Args, MaxMemory: w.MaxMemory, MaxInferences: w.MaxInferences}, libraries)
	for _, banned := range w.Banned {
		err = errors.Join(err, w.p.Ban(banned.Name, banned.Arity))
	}
	for _, required := range w.Required {
		err = errors.Join(err, w.p.Require(required.Name, required.Arity))
	}
	return err
}

// load makes a fresh interpreter with the support files, the submission and the tests.
func (w *worker) load() (err error) {
	if err := w.newInterpreter(); err != nil {
		return refusal{err}
	}
	// Directives that loop get less and less time, so that together they cannot use this up.
	const reading = 10 * time.Second
	limit := 4*w.Timeout + reading
	ctx, cancel := context.WithTimeoutCause(context.Background(), limit, fmt.Errorf("loading takes more than %v", limit))
	defer cancel()
	w.send(reply{Patience: limit})
	announce := func(r reply) {
		if w.homework.Window == nil { // a directive that kills the process does so the first time
			w.send(r)
		}
	}
	w.homework.Directive = func(place string) (time.Duration, func(late bool)) {
		announce(reply{Directive: place})
		return w.timeFor(place), func(late bool) {
			if announce(reply{Patience: limit}); late {
				w.slow[place] = true
			}
		}
	}
	w.tests, w.loaded, err = w.p.LoadHomework(ctx, w.homework)
	w.byKey = make(map[string]host.Test, len(w.tests))
	for _, t := range w.tests {
		w.byKey[t.Key] = t
	}
	return err
}

// timeFor is how long a directive may run. One that is known to loop runs just long enough to do what it did before the loop.
func (w *worker) timeFor(place string) time.Duration {
	const glance = 200 * time.Millisecond
	switch {
	case slices.Contains(w.Fatal, place):
		return 0
	case w.slow[place]:
		return glance
	}
	// With less than a second, a busy computer could cost a submission a harmless directive.
	return max(max(w.Timeout, time.Second)>>len(w.slow), glance)
}

func (w *worker) survey(err error) reply {
	if errors.As(err, new(refusal)) {
		return reply{Refusal: err.Error()}
	}
	s := survey{Loads: w.files.loads, Wanted: w.files.wanted}
	for i, l := range s.Loads {
		s.Loads[i].Homework, s.Loads[i].HasRules = w.loaded.Contents[l.Path].Required, w.loaded.Contents[l.Path].Rules
	}
	for _, t := range w.tests {
		s.Tests = append(s.Tests, test{Key: t.Key, Unit: t.Unit, Name: t.Name, Points: t.Points, Hidden: t.Hidden})
	}
	for _, f := range w.loaded.TeacherFaults {
		if f.Kind == host.FaultError {
			s.Errors = append(s.Errors, f.Rendered)
		} else {
			s.Warnings = append(s.Warnings, f.Rendered)
		}
	}
	if err != nil {
		s.Errors = append(s.Errors, "error: "+err.Error())
	}
	return reply{Survey: &s}
}

func (w *worker) fail(run []assignment, detail string) {
	for _, a := range run {
		w.send(reply{Index: a.Index, Outcome: stopped(loadError, detail)})
	}
}

// runApart gives each test an interpreter that no other test has changed. One interpreter serves for as long as that holds.
// The next reads only twice as many tests as the last one ran, so that the time stays linear in the number of tests.
func (w *worker) runApart() {
	whole, end, used, spoilt := w.loaded, len(w.Run), 0, false
	for i := range w.Run {
		if spoilt || i == end {
			end = min(len(w.Run), i+2*used)
			w.homework.Window, used = whole.Window(w.Run[i].Key, w.Run[end-1].Key), 0
			if err := w.load(); err != nil {
				w.fail(w.Run[i:], "the submission does not load: "+err.Error())
				return
			}
		}
		verdict := w.run(w.Run[i : i+1])
		if verdict == "memory" {
			return // what filled the memory may be atoms, which stay, so the next test needs a new process
		}
		used, spoilt = used+1, w.p.Changed() || !ranToItsEnd(verdict)
	}
}

func ranToItsEnd(verdict host.Verdict) bool {
	return slices.Contains([]host.Verdict{pass, "wrong", "failed", "error", skipped}, verdict)
}

// run runs some tests in the present interpreter, and returns the last verdict.
func (w *worker) run(run []assignment) (last host.Verdict) {
	var tests []host.Test
	var indexes []int
	for i, a := range run {
		if t, ok := w.byKey[a.Key]; ok {
			tests, indexes = append(tests, t), append(indexes, a.Index)
		} else {
			w.fail(run[i:i+1], "this test does not load after the submission; it may need an operator from it")
		}
	}
	announce := func() {
		if len(tests) > 0 {
			w.send(reply{Starting: true, Index: indexes[0]})
		}
	}
	report := func(result host.TestResult) {
		o := outcome{result, w.p.Changed()}
		w.send(reply{Index: indexes[0], Outcome: &o})
		stuck := slices.Contains([]host.Verdict{"failed", "timeout", "memory"}, o.Verdict)
		if stuck && w.Why && !o.Changed && !tests[0].Hidden {
			ctx, cancel := context.WithTimeout(context.Background(), w.Timeout)
			defer cancel()
			o.Why = w.p.ExplainTest(ctx, tests[0])
			w.send(reply{Index: indexes[0], Outcome: &o})
		}
		tests, indexes, last = tests[1:], indexes[1:], o.Verdict
		announce()
	}
	announce()
	if err := w.p.GradeTests(context.Background(), tests, w.Timeout, report); err != nil && len(tests) > 0 {
		w.send(reply{Index: indexes[0], Outcome: stopped("error", err.Error())})
		return loadError
	}
	return last
}
