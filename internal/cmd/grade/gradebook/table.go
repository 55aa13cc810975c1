package gradebook

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"strings"

	"chessprolog/internal/text"
)

// table is a CSV file that knows where each cell stands in its text.
type table struct {
	source    string
	separator rune
	hasMark   bool // it began with a byte-order mark, which Excel needs to see that it is UTF-8
	rows      []row
}

type row struct {
	index int // in the table
	cells []string
	edges []int // where each cell starts, and then one past where the last ends
}

// text is what a cell says. A spreadsheet may leave out the empty cells at the end of a row.
func (r row) text(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return strings.TrimSpace(r.cells[column])
}

// read finds the separator with which a file is a site's sheet.
func read(name string, data []byte) (table, layout, error) {
	isWorkbook := bytes.HasPrefix(data, []byte("PK\x03\x04")) || bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0"))
	if isWorkbook {
		return table{}, layout{}, fmt.Errorf("%s: it is a workbook; save it as CSV, or use the site's own CSV file", name)
	}
	decoded, _ := io.ReadAll(text.NewReader(bytes.NewReader(data))) // it keeps the line endings, and cannot fail
	_, markSize := text.Marked(data)
	for _, separator := range ",;\t" {
		t := table{source: string(decoded), separator: separator, hasMark: markSize > 0}
		err := t.parse()
		l, isSheet := recognise(t)
		var fault *csv.ParseError
		if isSheet && errors.As(err, &fault) {
			return t, l, fmt.Errorf("%s:%d:%d: %w; download the sheet again", name, fault.Line, fault.Column, fault.Err)
		}
		if isSheet {
			return t, l, nil
		}
	}
	return table{}, layout{}, fmt.Errorf("%s: its headings are not those of Moodle's grading worksheet (Identifier), "+
		"or of a gradebook of Canvas (Student, ID), Blackboard (Username) or Brightspace (End-of-Line Indicator)", name)
}

// parse reads rows up to the first fault.
func (t *table) parse() error {
	// Excel for the Mac ends a line with a lone CR. Mending that moves nothing.
	source := strings.NewReplacer("\r\n", "\r\n", "\r", "\n").Replace(t.source)
	lineStarts := []int{0}
	for line := range strings.Lines(source) {
		lineStarts = append(lineStarts, lineStarts[len(lineStarts)-1]+len(line))
	}
	reader := csv.NewReader(strings.NewReader(source))
	reader.Comma, reader.FieldsPerRecord = t.separator, -1
	for {
		cells, err := reader.Read()
		if err == io.EOF {
			return nil
		}
		if err != nil {
			return err
		}
		r := row{index: len(t.rows), cells: cells}
		for i := range cells {
			line, column := reader.FieldPos(i)
			r.edges = append(r.edges, lineStarts[line-1]+column-1)
		}
		end := len(strings.TrimRight(source[:reader.InputOffset()], "\r\n"))
		r.edges = append(r.edges, end+1)
		t.rows = append(t.rows, r)
	}
}

// withCells returns the text with new numbers in one column of some rows.
func (t table) withCells(column int, numbers map[int]string) string {
	var out strings.Builder
	if t.hasMark {
		out.WriteRune(text.ByteOrderMark)
	}
	copied := 0
	for _, r := range t.rows {
		cell, changes := numbers[r.index]
		if !changes {
			continue
		}
		if strings.ContainsRune(cell, t.separator) {
			cell = `"` + cell + `"`
		}
		var start, end int
		if column < len(r.cells) {
			start, end = r.edges[column], r.edges[column+1]-1
		} else {
			start = r.edges[len(r.cells)] - 1
			end = start
			cell = strings.Repeat(string(t.separator), column+1-len(r.cells)) + cell
		}
		out.WriteString(t.source[copied:start] + cell)
		copied = end
	}
	return out.String() + t.source[copied:]
}
