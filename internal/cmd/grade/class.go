package grade

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"chessprolog/internal/cmd/grade/gradebook"
	"chessprolog/internal/cmd/grade/intake"
	"chessprolog/internal/cmd/grade/outbox"
	"chessprolog/internal/cmd/system"
)

// errHeld ends a run in which some marks wait for the teacher.
var errHeld = errors.New("some marks are held")

// run grades the class, and writes the results.
func (c *command) run(ctx context.Context) error {
	own := slices.Concat(c.teachersFiles(), []string{c.feedback, c.output, c.gradebook}, c.reports)
	class, err := intake.Gather(c.exports, c.submissions, own)
	if err != nil {
		return err
	}
	tell(class.Notes...)
	e, err := c.prepare(ctx, class.Submissions)
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if err != nil {
		return err
	}
	submissions := c.withoutFiles(class.Submissions, e.beside)
	to, err := c.openOutputs(submissions)
	if err != nil {
		return err
	}
	sheets := e.markClass(ctx, submissions, c.jobs)
	if len(sheets) == 0 && c.solution == "" {
		return errors.New("there is no submission, only the tests and what they load")
	}
	if len(sheets) == 0 {
		_, err = fmt.Println("the solution gets full marks")
		return err
	}
	err = c.writeResults(to, e, sheets)
	count := listHeld(sheets)
	switch {
	case err != nil:
		return err
	case slices.ContainsFunc(sheets, sheet.incomplete):
		return context.Cause(ctx)
	case count > 0:
		return errHeld
	}
	return nil
}

// withoutFiles leaves out the entries of the exports that have proved to be the teacher's, as after --each .
func (c *command) withoutFiles(class []intake.Submission, teachers []string) []intake.Submission {
	return slices.DeleteFunc(class, func(s intake.Submission) bool {
		isTeachers := slices.ContainsFunc(c.exports, func(export string) bool {
			return isAmong(filepath.Join(export, s.Name), teachers)
		})
		if isTeachers {
			tell(s.Name + " is loaded by the tests, so it is no submission")
		}
		return isTeachers
	})
}

// outputs is where the results go, apart from the file of marks.
type outputs struct {
	book     *gradebook.Book // nil without --gradebook
	feedback *outbox.Folder  // nil without --feedback
}

// openOutputs finds what would keep the results from being written, before the marking, which may take long.
func (c *command) openOutputs(class []intake.Submission) (to outputs, err error) {
	switch {
	case c.gradebook != "":
		to.book, err = gradebook.Open(c.gradebook, c.column, class)
	case c.format == "gradescope" && len(class) > 1:
		err = fmt.Errorf("the format gradescope is for one submission, and there are %d", len(class))
	case c.format == "moodle" && len(class) > 0:
		err = checkParticipants(class)
	}
	if err != nil {
		return to, err
	}
	if to.book == nil && (c.format == "moodle" || c.feedback != "") {
		warnOfGroups(class)
	}
	if c.output != "" {
		err = c.checkOutput(c.output)
	}
	for _, path := range c.reports {
		err = errors.Join(err, c.checkReport(path))
	}
	if err != nil || c.feedback == "" {
		return to, err
	}
	if isAmong(c.feedback, slices.Concat(c.exports, c.submissions)) {
		return to, fmt.Errorf("%s holds submissions; give --feedback a folder of its own", c.feedback)
	}
	to.feedback, err = outbox.OpenFolder(c.feedback)
	return to, err
}

// checkOutput makes sure that a file can be written, and that it would replace nothing that the run reads.
func (c *command) checkOutput(path string) error {
	inputs := slices.Concat(c.teachersFiles(), c.exports, c.submissions, []string{c.gradebook})
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return outbox.Check(path)
	}
	// Marks from an earlier run may lie among the submissions, as after --each . -o marks.csv.
	isMarks := slices.Contains([]string{".csv", ".json", ".xml", ".html"}, strings.ToLower(filepath.Ext(path)))
	isEarlierMarks := isMarks && isAmong(filepath.Dir(path), c.exports) && !isAmong(path, inputs)
	if intake.IsProlog(path) || isWithin(path, inputs) && !isEarlierMarks {
		return fmt.Errorf("%s is a program, or one of the files that grade reads; give the results another name", path)
	}
	return outbox.Check(path)
}

func isAmong(path string, paths []string) bool {
	return slices.ContainsFunc(paths, func(other string) bool { return intake.SameFile(path, other) })
}

// isWithin reports whether a path, or a folder above it, is among some others.
func isWithin(path string, paths []string) bool {
	path, _ = filepath.Abs(path) // it fails only without a working folder, and then nothing is among anything
	for !isAmong(path, paths) {
		if filepath.Dir(path) == path {
			return false
		}
		path = filepath.Dir(path)
	}
	return true
}

// writeResults writes the marks, the feedback and the report. A run that was interrupted writes no file, so that it
// replaces no finished results, and prints what it has.
func (c *command) writeResults(to outputs, e *exam, sheets []sheet) error {
	var marks bytes.Buffer
	if to.book != nil {
		filled, notes := to.book.Fill(marksOf(sheets))
		marks.WriteString(filled)
		tell(notes...)
	} else {
		_ = writerOf(c.format)(&marks, sheets) // a buffer does not fail
	}
	if slices.ContainsFunc(sheets, sheet.incomplete) {
		if c.output != "" || c.feedback != "" || c.reports != nil {
			warn("no file is written, so any results of an earlier run stay as they are")
		}
		return printMarks(marks.Bytes())
	}
	err := c.writeReports(e, sheets)
	if to.feedback != nil {
		err = errors.Join(err, writeFeedback(to, sheets))
	}
	if c.output != "" {
		return errors.Join(err, outbox.Replace(c.output, marks.Bytes()))
	}
	return errors.Join(err, printMarks(marks.Bytes()))
}

// printMarks takes it for no error that the reader has had enough, as head does.
func printMarks(marks []byte) error {
	_, err := os.Stdout.Write(marks)
	if system.ClosedPipe(err) {
		return nil
	}
	return err
}

// listHeld tells the teacher of each held mark, and returns how many there are.
func listHeld(sheets []sheet) (count int) {
	for _, s := range sheets {
		if s.hold != nil {
			tell("held: "+s.Name+": "+s.hold.Cause, "  cure: "+s.hold.Cure)
			count++
		}
	}
	if count > 0 {
		tell(fmt.Sprintf("marks held: %d of %d", count, len(sheets)))
	}
	return count
}
