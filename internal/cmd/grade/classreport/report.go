// Package classreport lays out what a teacher wants to know of a whole class: as one HTML file that needs no
// server and no script, or as JSON. Start with [Class], and then [Class.HTML] in page.go.
package classreport

import (
	"bytes"
	"cmp"
	"encoding/json"
	"math"
	"slices"

	"chessprolog/internal/cmd/grade/intake"
	"chessprolog/internal/cmd/grade/similar"
	"chessprolog/internal/testing/oracle"
	"chessprolog/internal/testing/plunit"
	"chessprolog/internal/testing/runner"
)

// Class is the marked submissions for one assignment.
type Class struct {
	Title       string
	Submissions []Submission
	// Compared says that there was a solution to find Differences from.
	Compared bool
	Pairs    []similar.Pair
}

// Submission is one student's work, and how it fared.
type Submission struct {
	Name, Student string
	Points, Most  float64
	Hold          *intake.Hold // nil if it has a mark
	Tests         []Test       // those that count for it
	Faults        []runner.Fault
	Differences   []oracle.Difference
	Files         []intake.File
}

// Test is how a submission fared in one test.
type Test struct {
	Name    string
	Points  float64
	Summary string // why it did not pass, in a line
	plunit.Result
}

func (s Submission) isMarked() bool { return s.Hold == nil }

func (s Submission) lostTests() []Test {
	return slices.DeleteFunc(slices.Clone(s.Tests), func(t Test) bool { return t.Verdict == plunit.Pass })
}

func (s Submission) passesAll() bool { return s.isMarked() && len(s.lostTests()) == 0 }

type (
	jsonClass struct {
		Submissions []jsonSubmission `json:"submissions"`
		Similar     []jsonPair       `json:"similar"`
	}
	jsonSubmission struct {
		Submission  string           `json:"submission"`
		Student     string           `json:"student"`
		Points      *float64         `json:"points"`
		MaxPoints   float64          `json:"max_points"`
		Held        *jsonHold        `json:"held"`
		Tests       []jsonTest       `json:"tests"`
		Differences []jsonDifference `json:"differences"`
	}
	jsonHold struct {
		Cause string `json:"cause"`
		Cure  string `json:"cure"`
	}
	jsonTest struct {
		Test    string         `json:"test"`
		Verdict plunit.Verdict `json:"verdict"`
		Detail  string         `json:"detail"`
	}
	jsonDifference struct {
		Query      string   `json:"query"`
		Expected   []string `json:"expected"`
		Got        []string `json:"got"`
		Stop       string   `json:"stop"`
		Predicate  string   `json:"predicate"`
		File       string   `json:"file"`
		Line       *int     `json:"line"`
		ForStudent bool     `json:"for_student"`
		Test       string   `json:"test"`
	}
	jsonPair struct {
		A     string  `json:"a"`
		B     string  `json:"b"`
		Score float64 `json:"score"`
	}
)

// JSON returns the report as data. A list is never null.
func (c Class) JSON() []byte {
	report := jsonClass{Submissions: []jsonSubmission{}, Similar: []jsonPair{}}
	for _, s := range c.Submissions {
		report.Submissions = append(report.Submissions, s.json())
	}
	for _, p := range c.Pairs {
		score := math.Round(100*p.Score) / 100
		report.Similar = append(report.Similar, jsonPair{c.Submissions[p.A].Name, c.Submissions[p.B].Name, score})
	}
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(report) // these types always encode
	return out.Bytes()
}

func (s Submission) json() jsonSubmission {
	entry := jsonSubmission{
		Submission: s.Name, Student: cmp.Or(s.Student, s.Name), MaxPoints: s.Most,
		Tests: []jsonTest{}, Differences: []jsonDifference{},
	}
	if s.isMarked() {
		entry.Points = &s.Points
	} else {
		entry.Held = &jsonHold{s.Hold.Cause, s.Hold.Cure}
	}
	for _, t := range s.Tests {
		entry.Tests = append(entry.Tests, jsonTest{t.Name, t.Verdict, t.Summary})
	}
	for _, d := range s.Differences {
		difference := jsonDifference{
			Query: d.Query, Expected: append([]string{}, d.Expected...), Got: append([]string{}, d.Got...), Stop: d.Stop,
			Predicate: d.Predicate, File: d.File, ForStudent: d.ForStudent, Test: d.Test,
		}
		if d.Line > 0 {
			difference.Line = &d.Line
		}
		entry.Differences = append(entry.Differences, difference)
	}
	return entry
}
