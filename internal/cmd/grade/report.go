package grade

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"chessprolog/internal/cmd/junit"
	"chessprolog/internal/text"
)

const formatNames = "totals, moodle, gradescope, junit, table, csv or json"

// writerOf returns what prints the sheets in that format, or nil.
func writerOf(format string) func(io.Writer, []sheet) error {
	switch format {
	case "table":
		return writeTable
	case "csv":
		return writeCSV
	case "json":
		return writeJSON
	case "totals":
		return writeTotals
	case "moodle":
		return writeMoodle
	case "gradescope":
		return writeGradescope
	case "junit":
		return writeJUnit
	}
	return nil
}

// record is a row as table, csv and json give it.
type record struct {
	Submission string   `json:"submission"`
	Test       string   `json:"test"`
	Verdict    string   `json:"verdict"`
	Points     *float64 `json:"points"` // nil if the verdict is held, which is not 0
	Detail     string   `json:"detail"`
	MaxPoints  float64  `json:"max_points"`
}

func recordsOf(sheets []sheet) []record {
	records := []record{}
	for _, s := range sheets {
		for _, r := range s.rows {
			if !r.counts() {
				continue
			}
			earned := new(r.earned())
			if r.Verdict == held {
				earned = nil
			}
			records = append(records, record{s.Name, r.label, string(r.Verdict), earned, r.summary, r.Points})
		}
	}
	return records
}

func header() []string { return []string{"submission", "test", "verdict", "points", "detail"} }

// cells passes each text that a student or a teacher wrote through safe.
func (r record) cells(safe func(string) string) []string {
	earned := ""
	if r.Points != nil {
		earned = points(*r.Points)
	}
	return []string{safe(r.Submission), safe(r.Test), r.Verdict, earned, safe(r.Detail)}
}

func newEncoder(out io.Writer) *json.Encoder {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder
}

func writeJSON(out io.Writer, sheets []sheet) error { return newEncoder(out).Encode(recordsOf(sheets)) }

func writeCSV(out io.Writer, sheets []sheet) error {
	lines := [][]string{append(header(), "max_points")}
	for _, r := range recordsOf(sheets) {
		lines = append(lines, append(r.cells(defuse), points(r.MaxPoints)))
	}
	return csv.NewWriter(out).WriteAll(lines)
}

func writeTotals(out io.Writer, sheets []sheet) error {
	const byteOrderMark = "\uFEFF" // without it, Excel reads UTF-8 as the local code page
	lines := [][]string{{byteOrderMark + "submission", "student", "id", "points", "max_points"}}
	for _, s := range sheets {
		earned, most := s.total()
		mark := points(earned)
		if s.incomplete() {
			mark = incomplete
		} else if s.hold != nil {
			mark = held
		}
		lines = append(lines, []string{defuse(s.Name), defuse(s.Student), defuse(s.ID), mark, points(most)})
	}
	return csv.NewWriter(out).WriteAll(lines)
}

func writeJUnit(out io.Writer, sheets []sheet) error {
	var suites []junit.Suite
	for _, s := range sheets {
		suite := junit.Suite{Name: s.Name}
		for _, r := range s.rows {
			suite.Cases = append(suite.Cases, junit.Case{
				Class: s.Name, Name: r.label, Verdict: string(r.Verdict), Message: r.summary, Text: r.Account(), Time: r.Time,
			})
		}
		suites = append(suites, suite)
	}
	return junit.Write(out, suites)
}

// defuse keeps a spreadsheet from running a cell as a formula.
func defuse(cell string) string {
	cell = text.Printable(cell)
	if trimmed := strings.TrimSpace(cell); trimmed != "" && strings.ContainsAny(trimmed[:1], "=+-@") {
		return "'" + cell
	}
	return cell
}

func writeTable(out io.Writer, sheets []sheet) error {
	var said, trimmed strings.Builder
	table := tabwriter.NewWriter(&said, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, strings.Join(header(), "\t"))
	for _, r := range recordsOf(sheets) {
		fmt.Fprintln(table, strings.Join(r.cells(text.Printable), "\t"))
	}
	fmt.Fprintln(table)
	for _, s := range sheets {
		mark := s.score()
		if s.hold != nil {
			mark = held
		}
		fmt.Fprintf(table, "%s\t%s\n", text.Printable(s.Name), mark)
	}
	_ = table.Flush() // a strings.Builder does not fail
	for line := range strings.Lines(said.String()) {
		trimmed.WriteString(strings.TrimRight(line, " \n") + "\n")
	}
	_, err := io.WriteString(out, trimmed.String())
	return err
}
