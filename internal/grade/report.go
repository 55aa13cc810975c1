package grade

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"
	"text/tabwriter"
	"unicode"
)

// writer prints the rows. most is the points of all the tests together.
type writer func(out io.Writer, rows []row, most float64) error

func writers() map[string]writer {
	return map[string]writer{"table": writeTable, "csv": writeCSV, "json": writeJSON}
}

func header() []string { return []string{"submission", "test", "verdict", "points", "detail"} }

func points(n float64) string { return strconv.FormatFloat(n, 'g', 12, 64) }

// cells passes each text that a student or a teacher wrote through safe.
func (r row) cells(safe func(string) string) []string {
	return []string{safe(r.Submission), safe(r.Test), r.Verdict, points(r.Points), safe(r.Detail)}
}

func writeJSON(out io.Writer, rows []row, _ float64) error {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(append([]row{}, rows...))
}

func writeCSV(out io.Writer, rows []row, _ float64) error {
	records := [][]string{header()}
	for _, r := range rows {
		records = append(records, r.cells(defuse))
	}
	return csv.NewWriter(out).WriteAll(records)
}

// defuse keeps a spreadsheet from running a cell as a formula.
func defuse(cell string) string {
	cell = printable(cell)
	if trimmed := strings.TrimSpace(cell); trimmed != "" && strings.ContainsAny(trimmed[:1], "=+-@") {
		return "'" + cell
	}
	return cell
}

// printable keeps a cell on its line, and out of the terminal's controls.
func printable(cell string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, cell)
}

func writeTable(out io.Writer, rows []row, most float64) error {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, strings.Join(header(), "\t"))
	var submissions []string
	var totals []float64
	for i, r := range rows {
		fmt.Fprintln(table, strings.Join(r.cells(printable), "\t"))
		if i == 0 || r.Submission != rows[i-1].Submission {
			submissions, totals = append(submissions, r.Submission), append(totals, 0)
		}
		totals[len(totals)-1] += r.Points
	}
	fmt.Fprintln(table)
	for i, name := range submissions {
		fmt.Fprintf(table, "%s\t%s of %s\n", printable(name), points(totals[i]), points(most))
	}
	_ = table.Flush() // a strings.Builder does not fail
	for line := range strings.Lines(text.String()) {
		if _, err := fmt.Fprintln(out, strings.TrimRight(line, " \n")); err != nil {
			return err
		}
	}
	return nil
}
