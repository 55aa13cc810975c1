package grade

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"chessprolog/internal/cmd/grade/intake"
	"chessprolog/internal/host"
	"chessprolog/internal/launch"
	"chessprolog/internal/testing/runner"
	"chessprolog/internal/text"
)

// exam is what is the same for every submission.
type exam struct {
	*runner.Runner
	sandbox sandbox
	// solution is what each submission is compared with. It is nil if there is none, or if nobody would read the result.
	solution  *runner.Answer
	hasReport bool

	// These are known once the guards have passed it.
	tests     []test
	reference runner.Report             // the solution's, if there is one
	empty     map[string]runner.Outcome // what an empty submission gets, by the key of the test
	beside    []string                  // the paths of the files that the tests load from beside them
	unsettled []runner.Leaning          // the library's names that may be homework
}

// test is what the parent knows of a test. Its points come from here, and never from a submission's process.
type test struct {
	runner.Test
	label string
	// isSkipped is true if it does not count for the solution, or failing that for an empty submission.
	isSkipped bool
}

// readExam reads the tests, with their rules, and the hand-outs.
func (c *command) readExam() (*exam, error) {
	e := &exam{sandbox: sandbox{c.arguments, c.maxMemory, c.maxInferences}}
	e.Runner = launch.Runner(host.Options{}, c.libraries)
	e.Exam = runner.Exam{Bare: !c.chess, Isolate: c.isolate, Timeout: c.timeout, Marking: true, Explain: c.explain}
	err := e.ReadTests(c.tests, c.goal)
	for _, list := range c.banned {
		err = errors.Join(err, e.Ban(list))
	}
	for _, list := range c.required {
		err = errors.Join(err, e.Require(list))
	}
	secrets := slices.Concat([]string{c.tests, c.solution, c.feedback, c.gradebook, c.output}, c.exports, c.submissions)
	secrets = append(secrets, c.reports...)
	for _, given := range c.with {
		if isAmong(given, []string{c.tests, c.solution}) {
			return nil, fmt.Errorf("%s is no hand-out: students can read what --with names", given)
		}
		err = errors.Join(err, e.AddHandOuts(given, func(path string) bool { return isAmong(path, secrets) }))
	}
	return e, err
}

// prepare reads the exam, and has the guards check it.
func (c *command) prepare(ctx context.Context, class []intake.Submission) (*exam, error) {
	e, err := c.readExam()
	if err != nil {
		return nil, err
	}
	guard := runner.Guard{Runner: e.Runner, Beside: fileBeside(c.tests), Class: answersOf(class)}
	guard.Try = func(answer runner.Answer) (runner.Report, error) { return e.supervise(ctx, answer) }
	solution := intake.One(c.solution)
	if c.solution != "" {
		work, hold := solution.Read()
		if hold != nil {
			return nil, fmt.Errorf("the solution %s cannot be used: %s", c.solution, hold.Cause)
		}
		guard.Solution = new(answerOf(work))
	}
	e.hasReport = len(c.reports) > 0
	if e.hasReport || c.feedback != "" || c.format == "gradescope" {
		e.solution = guard.Solution
	}
	err = guard.Settle()
	if faulty, ok := errors.AsType[*runner.FaultyTests](err); ok {
		printFaults(faulty.Faults)
	}
	tell(guard.Notes...)
	if err != nil {
		return nil, err
	}
	printFaults(guard.Reference.TeacherFaults)
	e.adopt(guard.Reference, guard.Empty)
	e.beside, e.unsettled = guard.FromBeside(), guard.Unsettled()
	if c.solution != "" {
		err = checkSolution(e.sheetOf(solution, guard.Reference, nil))
	}
	return e, err
}

func printFaults(faults []runner.Fault) {
	for _, f := range faults {
		fmt.Fprintln(os.Stderr, text.PrintableLines(f.Rendered))
	}
}

func answerOf(work intake.Work) (answer runner.Answer) {
	for _, f := range work.Programs {
		answer.Programs = append(answer.Programs, runner.File{Name: f.Name, Text: f.Text})
	}
	for _, f := range work.Data {
		answer.Data = append(answer.Data, runner.File{Name: f.Name, Text: f.Text})
	}
	return answer
}

// answersOf reads those of the submissions that can be read, one at a time.
func answersOf(class []intake.Submission) iter.Seq[runner.Answer] {
	return func(yield func(runner.Answer) bool) {
		for _, s := range class {
			if work, hold := s.Read(); hold == nil && !yield(answerOf(work)) {
				return
			}
		}
	}
}

// fileBeside returns what finds a file of the teacher's as consult/1 would.
func fileBeside(tests string) func(name, from string) (runner.File, bool) {
	return func(name, from string) (runner.File, bool) {
		places := []string{name}
		if !filepath.IsAbs(name) {
			places = []string{filepath.Join(filepath.Dir(from), name), filepath.Join(filepath.Dir(tests), name)}
		}
		if from == "" {
			places = places[len(places)-1:]
		}
		for _, place := range places {
			for _, extension := range []string{".pl", ".prolog", ""} {
				if file, err := runner.ReadFile(place + extension); err == nil {
					return file, true
				}
			}
		}
		return runner.File{}, false
	}
}

// adopt takes the list of the tests from a report that has them all.
func (e *exam) adopt(reference, empty runner.Report) {
	e.reference, e.empty = reference, empty.ByKey()
	// A test is named Unit:Name only if its name alone would be ambiguous.
	units, isAmbiguous := map[string]string{}, map[string]bool{}
	for _, o := range reference.Outcomes {
		if unit, seen := units[o.Name]; seen && unit != o.Unit {
			isAmbiguous[o.Name] = true
		}
		units[o.Name] = o.Unit
	}
	for _, o := range reference.Outcomes {
		t := test{Test: o.Test, label: o.Name, isSkipped: o.Verdict == skipped}
		if isAmbiguous[o.Name] {
			t.label = o.Unit + ":" + o.Name
		}
		e.tests = append(e.tests, t)
	}
}

// checkSolution fails unless the teacher's own solution passes every test.
func checkSolution(s sheet) error {
	var lost []string
	for _, r := range s.rows {
		if r.Verdict.Lost() {
			lost = append(lost, fmt.Sprintf("\n  %s: %s: %s", r.label, r.Verdict, r.summary))
		}
	}
	const shown = 20
	if len(lost) > shown {
		lost = append(lost[:shown], fmt.Sprintf("\n  and %d more", len(lost)-shown))
	}
	switch {
	case s.hold != nil:
		return fmt.Errorf("the solution %s gets no mark, so nothing is graded: %s\n  cure: %s",
			s.Name, s.hold.Cause, s.hold.Cure)
	case lost != nil:
		return fmt.Errorf("the solution %s gets %s, so nothing is graded:%s", s.Name, s.score(), strings.Join(lost, ""))
	case !slices.ContainsFunc(s.rows, row.counts):
		return fmt.Errorf("the solution %s passes no test, since every one is skipped", s.Name)
	}
	for _, fault := range s.faults {
		if fault.Kind != runner.Warning {
			warn("in the solution, " + fault.String())
		}
	}
	return nil
}
