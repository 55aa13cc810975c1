package grade

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"chessprolog/internal/cmd/grade/intake"
	"chessprolog/internal/text"
)

// This file has the formats that a course site imports.

// checkParticipants makes sure that Moodle will know whose each mark is.
func checkParticipants(class []intake.Submission) error {
	seen := map[string]string{}
	var strangers []string
	for _, s := range class {
		if s.Site != intake.Moodle {
			strangers = append(strangers, s.Name)
			continue
		}
		if other, twice := seen[s.ID]; twice {
			return fmt.Errorf("%s and %s are both Moodle's participant %s; with --each, a student's files are one submission",
				other, s.Name, s.ID)
		}
		seen[s.ID] = s.Name
	}
	if len(seen) == 0 {
		return errors.New("the format moodle needs the names that Moodle's export has, such as Name_123_assignsubmission_file_")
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
	lines := [][]string{{"Identifier", "Full name", "Grade", "Maximum Grade", "Last modified (grade)", "Feedback comments"}}
	for _, s := range sheets {
		if s.Site != intake.Moodle {
			continue
		}
		earned, most := s.total()
		grade := points(earned)
		if s.incomplete() {
			grade = "" // Moodle passes over an empty grade
		}
		comment := s.comment()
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
		case r.Verdict == pass || r.Verdict == incomplete || !r.counts():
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
	Score  float64          `json:"score"`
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
	earned, _ := s.total()
	results := gradescopeResults{Output: s.score() + "\n" + s.loading(), Tests: []gradescopeTest{}}
	results.Score, _ = strconv.ParseFloat(points(earned), 64) // 0.1 + 0.2 is 0.3
	for _, r := range s.rows {
		t := gradescopeTest{r.label, r.earned(), r.Points, "failed", r.feedback(), "visible"}
		if r.Verdict == pass {
			t.Status = "passed"
		}
		if r.Hidden {
			t.Visibility = "hidden"
		}
		if r.counts() {
			results.Tests = append(results.Tests, t)
		}
	}
	return newEncoder(out).Encode(results)
}
