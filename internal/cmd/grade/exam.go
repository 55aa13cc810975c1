package grade

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"chessprolog/internal/cmd/grade/intake"
	"chessprolog/internal/text"
)

// exam is the tests, once it is settled what they load and how they read.
type exam struct {
	rules
	tests []test
	blank sheet // of an empty file
}

// test is what the parent knows of a test. Its points come from here, and never from a submission's process.
type test struct {
	Key, Unit, Name string
	Points          float64
	Hidden          bool
	label           string
}

// survey is what a worker learns by loading the tests.
type survey struct {
	Tests            []test
	Errors, Warnings []string // ready to print
	Loads            []load   // the files that they load, directly or not
	Wanted           []string // the names of those that do not exist
}

// load is a file that the tests load and that exists.
type load struct {
	Path     string
	Direct   bool // a file of tests loads it, and not a support file
	HasTests bool
	HasRules bool
	Homework bool // it defines a predicate that is required
}

// prepare reads the tests, and settles which of the files that they load stands for the submission.
func (c *command) prepare(ctx context.Context, class []intake.Submission) (e *exam, err error) {
	e = &exam{rules: c.rules}
	if e.Tests, err = intake.ReadFile(c.Tests.Name); err != nil {
		return nil, err
	}
	for _, name := range c.Data {
		if info, err := os.Stat(name); err == nil && info.Mode().IsRegular() && intake.IsData(name) {
			continue // it may be of any size
		}
		if _, err := intake.ReadFile(name); err != nil {
			return nil, err
		}
	}
	donors := class
	if c.solution != "" {
		donors = []intake.Submission{intake.One(c.solution)}
	}
	for e.Support = slices.Clone(c.with); ; {
		found, err := e.survey(ctx, donors)
		if err != nil {
			return nil, err
		}
		doubtful := slices.DeleteFunc(slices.Clone(found.Loads), func(l load) bool { return among(c.with, l.Path) })
		e.Wanted = found.Wanted
		homework := c.homeworkByName(doubtful, class)
		if homework == nil && e.addSupport(found.Loads) {
			continue
		}
		if homework == nil {
			if err = e.adopt(ctx, found); err == nil {
				homework, err = e.homeworkByElimination(doubtful)
			}
		}
		if homework == nil {
			for _, warning := range found.Warnings {
				fmt.Fprintln(os.Stderr, text.PrintableLines(warning))
			}
			return e, err
		}
		for _, path := range homework {
			if !intake.SameFile(path, c.solution) {
				warn("the tests load " + path + ", which is taken to mean the submission; " +
					"if it is a support file, give it to --with")
			}
		}
		e.Replaced, e.Support = append(e.Replaced, homework...), slices.Clone(c.with)
	}
}

func among(files []string, file string) bool {
	return slices.ContainsFunc(files, func(other string) bool { return intake.SameFile(file, other) })
}

// survey loads the tests alone. If they need a submission's operators, it tries them with each of the first donors.
func (e *exam) survey(ctx context.Context, donors []intake.Submission) (survey, error) {
	alone, err := e.askSurvey(ctx, nil)
	if err != nil || alone.Errors == nil && len(alone.Tests) > 0 || e.wouldAddSupport(alone.Loads) {
		return alone, err
	}
	const mostDonors = 20
	for _, donor := range donors[:min(len(donors), mostDonors)] {
		if files, err := donor.Files(); err == nil {
			if helped, err := e.askSurvey(ctx, files); err == nil && helped.Errors == nil && len(helped.Tests) > 0 {
				return helped, nil
			}
		}
	}
	return alone, nil
}

func (e *exam) isNewSupport(l load) bool { return l.Direct && !l.HasTests && !among(e.Support, l.Path) }

func (e *exam) wouldAddSupport(loads []load) bool { return slices.ContainsFunc(loads, e.isNewSupport) }

// addSupport reports whether the tests load a file that is not yet loaded ahead of them.
func (e *exam) addSupport(loads []load) (added bool) {
	for _, l := range loads {
		if e.isNewSupport(l) {
			e.Support, added = append(e.Support, l.Path), true
		}
	}
	return added
}

// adopt takes the tests of a survey, and grades an empty file with them.
func (e *exam) adopt(ctx context.Context, found survey) error {
	if found.Errors != nil {
		fmt.Fprintln(os.Stderr, text.PrintableLines(strings.Join(found.Errors, "\n")))
		return fmt.Errorf("%s: the tests have errors", e.Tests.Name)
	}
	if len(found.Tests) == 0 {
		return fmt.Errorf("%s: there is no test between :- begin_tests(Name) and :- end_tests(Name)", e.Tests.Name)
	}
	e.tests, e.Shared = found.Tests, nil
	for _, l := range found.Loads {
		if !l.HasTests {
			e.Shared = append(e.Shared, l.Path)
		}
	}
	// A test is named Unit:Name only if its name alone would be ambiguous.
	units, ambiguous := map[string]string{}, map[string]bool{}
	for _, t := range e.tests {
		if unit, seen := units[t.Name]; seen && unit != t.Unit {
			ambiguous[t.Name] = true
		}
		units[t.Name] = t.Unit
	}
	for i, t := range e.tests {
		if e.tests[i].label = t.Name; ambiguous[t.Name] {
			e.tests[i].label = t.Unit + ":" + t.Name
		}
	}
	e.blank = sheet{}
	blank := *e
	blank.Why = false
	e.blank = e.sheetOf(intake.Submission{}, blank.supervise(ctx, nil))
	return nil
}

// homeworkByName picks the files that are plainly the student's: a teacher's folder often holds a solution under that name.
func (c *command) homeworkByName(loads []load, class []intake.Submission) (homework []string) {
	if len(loads) == 0 {
		return nil
	}
	// A submission's only file is the homework, unless it is just a copy of the teacher's.
	const sampled = 30
	var only []intake.File
	for _, s := range class[:min(len(class), sampled)] {
		if files, err := s.Files(); err == nil && len(files) == 1 {
			only = append(only, files[0])
		}
	}
	for _, l := range loads {
		teachers, _ := intake.ReadFile(l.Path) // the survey has read it
		votes := 0
		for _, file := range only {
			if intake.Original(file.Name) == intake.Stem(l.Path) && !bytes.Equal(file.Text, teachers.Text) {
				votes++
			}
		}
		isSolution := c.solution != "" && intake.Stem(c.solution) == intake.Stem(l.Path)
		if l.Homework || isSolution || 2*votes > len(only) || among(c.submissions, l.Path) && len(loads) == 1 {
			homework = append(homework, l.Path)
		}
	}
	return homework
}

// homeworkByElimination finds the student's file when the files that the tests load leave nothing for a submission to define.
func (e *exam) homeworkByElimination(loads []load) ([]string, error) {
	needsMore := func(r row) bool { return r.Unknown || r.Verdict == loadError }
	tells := slices.ContainsFunc(e.blank.rows, row.counts)
	if len(e.Wanted)+len(e.Replaced) > 0 || !tells || slices.ContainsFunc(e.blank.rows, needsMore) {
		return nil, nil
	}
	var paths, programs, tested []string
	for _, l := range loads {
		if l.HasTests {
			tested = append(tested, l.Path)
		} else {
			paths = append(paths, l.Path)
		}
		if l.HasRules {
			programs = append(programs, l.Path)
		}
	}
	if programs != nil { // beside a program, a file of facts is its data
		paths = programs
	} else if tested != nil && hasTests(e.Tests.Text) { // a solution may have tests of its own
		paths = tested
	}
	if len(paths) > 1 {
		return nil, errors.New("the tests load " + strings.Join(paths, " and ") +
			", which leave nothing for a submission to define; give those that are not the student's to --with")
	}
	return paths, nil
}
