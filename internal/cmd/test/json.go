package test

import (
	"encoding/json"
	"io"
	"slices"
	"time"

	"chessprolog/internal/testing/runner"
)

// results is what --format json prints. editors/vscode reads it.
type results struct {
	Errors []string `json:"errors"` // of the load
	Tests  []result `json:"tests"`
}

type result struct {
	File         string  `json:"file"`
	Line         int     `json:"line"`
	Unit         string  `json:"unit"`
	Name         string  `json:"name"`
	Verdict      string  `json:"verdict"`
	Reason       string  `json:"reason"`
	Goal         string  `json:"goal"`
	Expected     string  `json:"expected"`
	Got          string  `json:"got"`
	Milliseconds float64 `json:"milliseconds"`
}

func writeJSON(out io.Writer, report runner.Report) error {
	all := results{Errors: []string{}, Tests: []result{}}
	for _, fault := range slices.Concat(report.Faults, report.TeacherFaults) {
		all.Errors = append(all.Errors, fault.String())
	}
	for _, o := range report.Outcomes {
		all.Tests = append(all.Tests, result{
			File: o.File, Line: o.Line, Unit: o.Unit, Name: o.Name,
			Verdict: string(o.Verdict), Reason: o.Reason(), Goal: o.Goal, Expected: o.Expected, Got: o.Got,
			Milliseconds: float64(o.Time) / float64(time.Millisecond),
		})
	}
	encoder := json.NewEncoder(out)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(all)
}
