package grade

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"chessprolog/internal/cmd/grade/gradebook"
	"chessprolog/internal/cmd/grade/intake"
	"chessprolog/internal/text"
)

// This file has the formats that a course site imports.

// isFinal reports whether a sheet has a mark that a site may be given.
func (s sheet) isFinal() bool { return s.hold == nil && !s.incomplete() }

func marksOf(sheets []sheet) []gradebook.Mark {
	marks := make([]gradebook.Mark, len(sheets))
	for i, s := range sheets {
		earned, most := s.total()
		marks[i] = gradebook.Mark{Points: earned, Most: most, Final: s.isFinal()}
	}
	return marks
}

func hasMoodleID(s intake.Submission) bool { return s.Site == intake.Moodle && s.ID != "" }

// warnOfGroups tells when Moodle's numbers are taken for participants', and may not be.
func warnOfGroups(class []intake.Submission) {
	if slices.ContainsFunc(class, intake.Submission.MayBeGroup) {
		warn("if this is a group assignment, these ids are the groups', and an upload would reach the wrong students; " +
			"then give Moodle's grading worksheet to --gradebook")
	}
}

// checkParticipants makes sure that Moodle will know whose each mark is.
func checkParticipants(class []intake.Submission) error {
	seen := map[string]string{}
	var strangers []string
	for _, s := range class {
		if !hasMoodleID(s) {
			strangers = append(strangers, s.Name)
			continue
		}
		if other, twice := seen[s.ID]; twice {
			return fmt.Errorf("%s and %s are both Moodle's participant %s; keep the one that counts", other, s.Name, s.ID)
		}
		seen[s.ID] = s.Name
	}
	if len(seen) == 0 {
		return errors.New("the format moodle needs the names that Moodle's export has, such as " +
			"Name_123_assignsubmission_file; for any others, give the site's sheet to --gradebook")
	}
	if strangers != nil {
		warn("the worksheet leaves out what has no participant's number: " + some(strangers))
	}
	return nil
}

// writeMoodle writes the offline grading worksheet.
func writeMoodle(out io.Writer, sheets []sheet) error {
	// Moodle shows a comment as HTML.
	escape := strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")
	// With no date, Moodle keeps a grade that somebody has entered, unless it is told to overwrite those.
	const noDate = "-"
	lines := [][]string{
		{"Identifier", "Full name", "Grade", "Maximum Grade", "Last modified (grade)", "Feedback comments"},
	}
	for _, s := range sheets {
		if !hasMoodleID(s.Submission) {
			continue
		}
		earned, most := s.total()
		grade, comment := points(earned), s.comment()
		if !s.isFinal() {
			grade, comment = "", nil // Moodle passes over an empty grade
		}
		for i, line := range comment {
			comment[i] = escape.Replace(text.Printable(line))
		}
		html := defuse(strings.Join(comment, "<br>"))
		lines = append(lines, []string{"Participant " + s.ID, defuse(s.Student), grade, points(most), noDate, html})
	}
	return csv.NewWriter(out).WriteAll(lines)
}

// comment is the score, and a line for each of the first tests that lose points.
func (s sheet) comment() []string {
	const most = 10
	lines, more := []string{s.score()}, 0
	for _, r := range s.rows {
		switch {
		case r.Verdict == pass || !r.counts():
		case len(lines) > most:
			more++
		case r.Hidden:
			lines = append(lines, r.label+": "+hiddenNotice)
		default:
			lines = append(lines, r.label+": "+r.summary)
		}
	}
	if more > 0 {
		lines = append(lines, fmt.Sprintf("and %d more", more))
	}
	return lines
}

type gradescopeResults struct {
	Score  *float64         `json:"score,omitempty"`
	Output string           `json:"output"`
	Tests  []gradescopeTest `json:"tests"`
}

type gradescopeTest struct {
	Name       string  `json:"name"`
	Score      float64 `json:"score"`
	MaxScore   float64 `json:"max_score"`
	Status     string  `json:"status"`
	Output     string  `json:"output"`
	Visibility string  `json:"visibility"`
}

// writeGradescope writes the results.json of the one submission.
func writeGradescope(out io.Writer, sheets []sheet) error {
	s := sheets[0]
	if !s.isFinal() { // Gradescope takes results with no score for a run that has failed, and gives no mark
		return newEncoder(out).Encode(gradescopeResults{Output: s.heldNotice(), Tests: []gradescopeTest{}})
	}
	earned, _ := s.total()
	score, _ := strconv.ParseFloat(points(earned), 64) // 0.1 + 0.2 is 0.3
	output := s.score() + "\n" + s.loading() + s.counterexamples()
	results := gradescopeResults{Score: &score, Output: output, Tests: []gradescopeTest{}}
	for _, r := range s.rows {
		// A test that is hidden in Gradescope's sense shows neither its name nor its points.
		// So ours is visible there, and has no details.
		t := gradescopeTest{r.label, r.earned(), r.Points, "failed", r.feedback(), "visible"}
		if r.Verdict == pass {
			t.Status = "passed"
		}
		if r.counts() {
			results.Tests = append(results.Tests, t)
		}
	}
	return newEncoder(out).Encode(results)
}
