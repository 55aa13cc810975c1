package learn

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"

	"chessprolog/internal/lesson"
	"chessprolog/internal/lesson/gotest"
	"chessprolog/internal/text"
	"chessprolog/prolog"
)

// report is one run of the command.
type report struct {
	options
	libraries []prolog.Library
	folder    string
	record    *record
	goFolder  *gotest.Folder
	goResults map[string]lesson.Result
	// command is what to type to run it again.
	command string
	text    strings.Builder
	failed  bool
}

// work is what a student has done on an exercise.
type work struct {
	*lesson.Exercise
	answer          string
	started, passed bool
}

func (r *report) say(format string, args ...any) { fmt.Fprintf(&r.text, format+"\n", args...) }

func (r *report) run(ctx context.Context, folder string) error {
	c, err := readCourse(r.course)
	if err != nil {
		return err
	}
	for _, warning := range c.Warnings {
		fmt.Fprintln(os.Stderr, text.Printable(warning))
	}
	chosen := c.Exercise(strings.TrimSuffix(strings.TrimSuffix(filepath.Base(r.exercise), ".pl"), ".go"))
	if chosen == nil && r.exercise != "" {
		return fmt.Errorf("there is no exercise %s: give the name of its file, as its lesson has it", r.exercise)
	}
	r.command, r.folder = "chessprolog learn", folder
	if r.course != "" {
		r.command += " --course " + quoted(r.course)
	}
	if folder == "" {
		r.folder = findFolder(c)
	} else {
		r.command += " " + quoted(folder)
	}
	if sameFolder(r.folder, r.course) {
		return errors.New("the answers need a folder of their own, apart from the course's")
	}
	wasBegun := hasCourse(r.folder, c)
	if count, err := writeMissing(c, r.folder); err != nil {
		return err
	} else if count == 1 {
		r.say("Wrote 1 file into %s.\n", r.folder)
	} else if count > 1 {
		r.say("Wrote %d files into %s.\n", count, r.folder)
	}

	if err = r.openRecord(c, wasBegun); err != nil {
		return err
	}
	if r.goFolder, err = gotest.Open(r.folder, c); err != nil {
		return err
	}
	if chosen != nil {
		r.command += " -e " + quoted(chosen.Name)
		w, err := r.read(chosen)
		if err != nil {
			return err
		}
		return r.show(ctx, c, w)
	}
	all, err := r.checkAll(ctx, c)
	if err != nil {
		return err
	}
	if len(all) == 0 {
		r.say("This course has no exercises. Its lessons are in %s.", r.folder)
		return nil
	}
	if r.hints == 0 && !r.solution {
		r.progress(c, all)
	}
	if next := r.next(all); next >= 0 {
		return r.show(ctx, c, all[next])
	}
	r.say("Every exercise passes. You have finished the course.")
	if r.hints > 0 || r.solution {
		r.say("To look at one again, add -e and the name of its file.")
	}
	return nil
}

// next returns the index of the exercise to work on, or -1. It is the first that does not pass,
// unless that is held up by a compile error in the answer to another.
func (r *report) next(all []work) int {
	first := slices.IndexFunc(all, func(w work) bool { return !w.passed })
	if first < 0 || !all[first].started || all[first].Language != lesson.Go {
		return first
	}
	blamed := slices.IndexFunc(all, func(w work) bool { return w.Folder == all[first].Folder && r.goFolder.Blames(w.Exercise) })
	return max(first, blamed)
}

func (r *report) path(e *lesson.Exercise) string { return filepath.Join(r.folder, e.Folder, e.File()) }

func (r *report) read(e *lesson.Exercise) (work, error) {
	answer, err := readAnswer(r.path(e))
	return work{Exercise: e, answer: answer, started: strings.TrimSpace(answer) != strings.TrimSpace(e.Starter)}, err
}

func (r *report) checkAll(ctx context.Context, c *lesson.Course) (all []work, err error) {
	for _, e := range c.Exercises() {
		w, err := r.read(e)
		if err == nil && w.started {
			w.passed, err = r.passes(ctx, w)
		}
		if err != nil {
			return nil, err
		}
		all = append(all, w)
	}
	return all, nil
}

// check checks an answer. For one in Go it does so only once, since a loop takes seconds to show.
func (r *report) check(ctx context.Context, w work) (result lesson.Result, err error) {
	if w.Language == lesson.Prolog {
		result, err = r.record.exerciseFor(w).Check(ctx, w.answer, r.libraries)
		if result.Passed {
			r.record.add(w)
		}
		return result, err
	}
	result, known := r.goResults[w.Name]
	if !known {
		result, err = r.goFolder.Check(ctx, w.Exercise)
		r.goResults[w.Name] = result
	}
	return result, err
}

func (r *report) passes(ctx context.Context, w work) (bool, error) {
	if w.Language == lesson.Prolog {
		passes, err := r.record.exerciseFor(w).Passes(ctx, w.answer, r.libraries)
		if passes {
			r.record.add(w)
		}
		return passes, err
	}
	result, err := r.check(ctx, w)
	return result.Passed, err
}

// progress has a line for each lesson that is begun, and the total.
func (r *report) progress(c *lesson.Course, all []work) {
	table, total := tabwriter.NewWriter(&r.text, 0, 0, 2, ' ', 0), 0
	for _, l := range c.Lessons {
		passed, unfinished := 0, []string{}
		for _, w := range all {
			if w.Folder == l.Folder && w.passed {
				passed++
			} else if w.Folder == l.Folder && w.started {
				unfinished = append(unfinished, w.File())
			}
		}
		if total += passed; len(unfinished) > 0 {
			fmt.Fprintf(table, "%s\t%d of %d, not yet %s\n", l.Title, passed, len(l.Exercises()), strings.Join(unfinished, ", "))
		} else if passed > 0 {
			fmt.Fprintf(table, "%s\t%d of %d\n", l.Title, passed, len(l.Exercises()))
		}
	}
	_ = table.Flush() // a strings.Builder takes everything
	r.say("%d of %d exercises done.\n", total, len(all))
}

func (r *report) show(ctx context.Context, c *lesson.Course, w work) error {
	r.say("Exercise: %s", w.Title)
	its := slices.IndexFunc(c.Lessons, func(l *lesson.Lesson) bool { return l.Folder == w.Folder })
	r.say("  Read  %s", filepath.Join(r.folder, w.Folder, c.Lessons[its].Page))
	r.say("  Edit  %s\n", r.path(w.Exercise))
	r.say("%s\n", plain(w.Task))
	if w.started {
		result, err := r.check(ctx, w)
		if err != nil {
			return err
		}
		w.passed, r.failed = result.Passed, !result.Passed
		r.verdicts(result)
	} else if w.Language == lesson.Go && !gotest.Installed() {
		r.say("%s", gotest.Missing)
	}
	for i, hint := range w.Hints[:min(r.hints, len(w.Hints))] {
		r.say("Hint %d of %d: %s\n", i+1, len(w.Hints), plain(hint))
	}
	if r.solution {
		r.say("A solution:\n\n%s", w.Solution)
	}
	if w.passed {
		return nil
	}
	r.say("Check your answer:  %s", r.command)
	if r.hints < len(w.Hints) && !r.solution {
		r.say("Get a hint:         %s --hint %d", r.command, r.hints+1)
	} else if !r.solution {
		r.say("See a solution:     %s --solution", r.command)
	}
	return nil
}

func (r *report) verdicts(result lesson.Result) {
	if result.Passed {
		r.say("Your answer passes every test.\n")
		return
	}
	passed := 0
	for _, v := range result.Tests {
		if v.Outcome == "not_run" { // a count would be too low
			passed = 0
			break
		} else if v.Outcome == "pass" {
			passed++
		}
	}
	if passed > 0 && passed < len(result.Tests) {
		r.say("Your answer passes %d of %d tests.", passed, len(result.Tests))
	}
	r.say("%s", result.Explanation)
}

// plain is Markdown for a terminal: a link such as [last.pl](last.pl) is its text alone. Code stays as it is.
func plain(markdown string) string {
	parts := strings.Split(markdown, "`")
	for i := 0; i < len(parts); i += 2 {
		for {
			before, rest, found := strings.Cut(parts[i], "](")
			_, after, closed := strings.Cut(rest, ")")
			open := strings.LastIndex(before, "[")
			if !found || !closed || open < 0 {
				break
			}
			parts[i] = before[:open] + before[open+1:] + after
		}
	}
	return strings.Join(parts, "`")
}

// quoted writes an argument so that it can be pasted into a shell.
func quoted(argument string) string {
	switch {
	case strings.ContainsAny(argument, "\"$`!"):
		return "'" + strings.ReplaceAll(argument, "'", `'\''`) + "'"
	case strings.ContainsAny(argument, " \t'&;|<>()*?[]{}#~"):
		return `"` + argument + `"`
	}
	return argument
}
