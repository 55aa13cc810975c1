package grade

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"chessprolog/internal/cmd/grade/classreport"
	"chessprolog/internal/cmd/grade/intake"
	"chessprolog/internal/cmd/grade/outbox"
	"chessprolog/internal/cmd/grade/similar"
	"chessprolog/internal/testing/runner"
)

// reportForm returns what makes a class report of the kind that its name asks for.
func reportForm(path string) (func(classreport.Class) []byte, error) {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".html", ".htm":
		return classreport.Class.HTML, nil
	case ".json":
		return classreport.Class.JSON, nil
	}
	return nil, fmt.Errorf("the name of the report, %q, must end in .html or .json", path)
}

// writeReports writes the class report into each file that --report names.
func (c *command) writeReports(e *exam, sheets []sheet) error {
	if len(c.reports) == 0 {
		return nil
	}
	class := classreport.Class{Title: filepath.Base(c.tests), Compared: c.solution != ""}
	var programs [][]intake.File
	for _, s := range sheets {
		entry := s.forReport()
		class.Submissions, programs = append(class.Submissions, entry), append(programs, entry.Files)
	}
	var given []intake.File
	for _, f := range slices.Concat(e.HandOuts, e.Available, e.MoreTests, []runner.File{e.Tests}) {
		given = append(given, intake.File{Name: f.Name, Text: f.Text})
	}
	class.Pairs = similar.Pairs(programs, given)
	for _, path := range c.reports {
		form, _ := reportForm(path) // the flags have been checked
		if err := outbox.Replace(path, form(class)); err != nil {
			return err
		}
	}
	return nil
}

func (s sheet) forReport() classreport.Submission {
	work, _ := s.Read() // if it cannot be read, the sheet says so already
	entry := classreport.Submission{
		Name: s.Name, Student: s.Student, Hold: s.hold, Faults: s.faults, Differences: s.differences, Files: work.Programs,
	}
	entry.Points, entry.Most = s.total()
	for _, r := range s.rows {
		if r.counts() {
			entry.Tests = append(entry.Tests, classreport.Test{Name: r.label, Points: r.Points, Summary: r.summary, Result: r.Result})
		}
	}
	return entry
}

// checkReport finds what would keep a report from being written, or make it take the place of the marks.
func (c *command) checkReport(path string) error {
	if c.output != "" && (filepath.Clean(path) == filepath.Clean(c.output) || intake.SameFile(path, c.output)) {
		return fmt.Errorf("--report and --output both name %s", path)
	}
	if _, err := reportForm(path); err != nil {
		return err
	}
	return c.checkOutput(path)
}
