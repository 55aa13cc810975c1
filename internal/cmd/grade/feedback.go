package grade

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"chessprolog/internal/cmd/grade/intake"
	"chessprolog/internal/text"
)

const hiddenNotice = "the details of this test are hidden"

// prepareFeedback makes the folder before the grading, which may take long.
func (c *command) prepareFeedback() error {
	if c.feedback == "" {
		return nil
	}
	if among(slices.Concat(c.exports, c.submissions), c.feedback) {
		return fmt.Errorf("%s holds submissions; give --feedback a folder of its own", c.feedback)
	}
	return os.MkdirAll(c.feedback, 0o777)
}

// writeFeedback writes a file for each sheet.
func (c *command) writeFeedback(sheets []sheet) (err error) {
	if c.feedback == "" {
		return nil
	}
	taken := map[string]bool{}
	for _, s := range sheets {
		stem := fileStem(s.Submission)
		path := filepath.Join(c.feedback, stem+".txt")
		for n := 2; taken[strings.ToLower(path)] || intake.SameFile(path, s.Name); n++ {
			path = filepath.Join(c.feedback, fmt.Sprintf("%s-%d.txt", stem, n))
		}
		taken[strings.ToLower(path)] = true
		err = errors.Join(err, os.WriteFile(path, []byte(s.feedback()), 0o666))
	}
	return err
}

// fileStem is a name for the submission that every system takes for a file's.
func fileStem(s intake.Submission) string {
	name := s.Student
	if s.Site != "" {
		name = filepath.Base(s.Name)
	}
	name = strings.Map(func(r rune) rune {
		if strings.ContainsRune(`/\:*?"<>|`, r) {
			return '_'
		}
		return r
	}, text.Printable(name))
	const longest = 200 // bytes
	if name = strings.ToValidUTF8(strings.TrimLeft(name[:min(len(name), longest)], ". "), ""); name == "" {
		return "submission"
	}
	return name
}

// feedback is all that the student is to read.
func (s sheet) feedback() string {
	var said strings.Builder
	fmt.Fprintf(&said, "%s: %s\n", s.Student, s.score())
	if loading := s.loading(); loading != "" {
		said.WriteString("\n" + loading)
	}
	roomy := true
	for _, r := range s.rows {
		if !r.counts() {
			continue
		}
		reasons := r.feedback()
		if roomy || reasons != "" {
			said.WriteString("\n")
		}
		verdict := r.Verdict
		if r.Hidden && verdict != pass && verdict != incomplete {
			verdict = "failed" // a choice among the verdicts would let a submission signal what it was asked
		}
		fmt.Fprintf(&said, "%s: %s, %s of %s\n", text.Printable(r.label), verdict, points(r.earned()), points(r.Points))
		for line := range strings.Lines(reasons) {
			said.WriteString("    " + line)
		}
		roomy = reasons != ""
	}
	return text.PrintableLines(said.String())
}

// loading tells what went wrong while the submission was loaded.
func (s sheet) loading() string {
	var text strings.Builder
	for _, f := range s.faults {
		if f.Rendered == "" {
			f.Rendered = f.String()
		}
		text.WriteString(f.Rendered + "\n")
	}
	return text.String()
}

// feedback is what the student may know of a test, in lines.
func (r row) feedback() string {
	var text strings.Builder
	switch {
	case r.Hidden && r.Verdict == pass:
		return ""
	case r.Hidden:
		return hiddenNotice + "\n"
	case r.Verdict == pass:
	case r.Goal == "":
		return r.summary + "\n"
	case r.Detail != "the goal fails" && r.Detail != r.Got && r.Detail != "expected "+r.Expected+", got "+r.Got:
		text.WriteString(r.Detail + "\n")
	}
	text.WriteString(r.Account())
	for _, note := range r.Notes {
		fmt.Fprintf(&text, "%-10s%s\n", "note:", note)
	}
	return text.String()
}
