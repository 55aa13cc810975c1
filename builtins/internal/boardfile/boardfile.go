// Package boardfile reads the viewer's board files: 8 rows of 8 cells, each of
// them K, Q, R, B, N, p or 0.
package boardfile

import (
	"fmt"
	"io"
	"strings"
	"unicode"

	"chessprolog/builtins/board"
	"chessprolog/internal/text"
)

const (
	size = 8
	// MaxBytes is the size of the largest file that Read accepts.
	MaxBytes = 1 << 20

	pieceCells = "PNBRQKpnbrqk" // twice over, in the order of board.Kind
	emptyCells = "0Oo.-"
)

// Error says what is wrong with a board file, and where.
type Error struct {
	Name         string
	Line, Column int // from 1, or 0 where the whole line or file is at fault
	Why          string
}

func (e *Error) Error() string {
	switch {
	case e.Line == 0:
		return fmt.Sprintf("%s: %s", e.Name, e.Why)
	case e.Column == 0:
		return fmt.Sprintf("%s:%d: %s", e.Name, e.Line, e.Why)
	}
	return fmt.Sprintf("%s:%d:%d: %s", e.Name, e.Line, e.Column, e.Why)
}

// Read reads a board. The format has no colours, so every piece is white. A
// fault in the text is an *Error that bears the name.
func Read(r io.Reader, name string) (*board.Board, error) {
	limited := &io.LimitedReader{R: r, N: MaxBytes + 1}
	data, err := io.ReadAll(limited)
	if err != nil {
		return nil, err
	}
	if limited.N == 0 {
		return nil, &Error{Name: name, Why: "the file is over 1 MB, and a board has only 64 cells"}
	}
	cells, fault := cellsOf(withoutTitle(splitLines(text.Decode(data))))
	if fault != nil {
		fault.Name = name
		return nil, fault
	}
	b := board.New(size)
	for i, cell := range cells {
		if k := strings.IndexRune(pieceCells, cell); k >= 0 {
			b.Put(board.Square{Row: i/size + 1, Column: i%size + 1}, board.Piece{Kind: board.Pawn + board.Kind(k%6)})
		}
	}
	return b, nil
}

// line is a line of the file that holds more than separators.
type line struct {
	number  int
	cells   []rune
	unknown int    // how many of the cells are neither a piece nor an empty square
	fault   *Error // the first of them
}

func splitLines(whole string) []line {
	var lines []line
	for i, content := range strings.Split(whole, "\n") {
		l := line{number: i + 1}
		for column := 1; content != ""; column++ {
			r, size := text.FirstRune(content)
			content = content[size:]
			if !unicode.IsSpace(r) && r != ',' && r != ';' {
				l.add(r, column)
			}
		}
		if len(l.cells) > 0 {
			lines = append(lines, l)
		}
	}
	return lines
}

func (l *line) add(cell rune, column int) {
	l.cells = append(l.cells, cell)
	if strings.ContainsRune(pieceCells+emptyCells, cell) {
		return
	}
	l.unknown++
	if l.fault != nil {
		return
	}
	why := fmt.Sprintf("%q is not a piece (K, Q, R, B, N, p) or an empty square (0)", cell)
	if fault := text.Fault(cell); fault != "" {
		why = fault + ": " + text.SaveAsUTF8
	}
	l.fault = &Error{Line: l.number, Column: column, Why: why}
}

// withoutTitle drops the first line unless it is meant as a row. A mistyped row
// must not pass for a title, or the error would point at the wrong line.
func withoutTitle(lines []line) []line {
	if len(lines) < 2 {
		return lines
	}
	first, rest := lines[0], lines[1:]
	restIsBoard := len(rest) == size || (len(rest) == 1 && len(rest[0].cells) == size*size)
	switch {
	case first.resemblesRow():
		return lines
	case restIsBoard, first.unknown*2 > len(first.cells):
		return rest
	case first.unknown > 0 && len(lines) != size:
		return rest
	}
	return lines
}

// resemblesRow tells a row, perhaps with one slip in it, from a title that
// happens to be spelled in the same letters, such as "Rook pin".
func (l line) resemblesRow() bool {
	n := len(l.cells)
	if l.unknown == 0 && n == size {
		return true
	}
	isNear := func(length int) bool { return length-1 <= n && n <= length+1 }
	nearRow := isNear(size) || isNear(size*size)
	cells := string(l.cells)
	empty := strings.Count(cells, "0") + strings.Count(cells, ".") + strings.Count(cells, "-")
	return nearRow && l.unknown <= 1 && empty > 2
}

// cellsOf joins 8 lines of 8 cells, or takes one line of 64.
func cellsOf(lines []line) ([]rune, *Error) {
	if len(lines) == 0 {
		return nil, &Error{Why: "the file is empty; expected 8 rows of 8 cells"}
	}
	var cells []rune
	for i, l := range lines {
		n := len(l.cells)
		switch {
		case len(cells) == size*size:
			return nil, &Error{Line: l.number, Why: "the board already has 8 rows, but the file goes on"}
		case l.fault != nil:
			return nil, l.fault
		case len(lines) == 1 && n != size && n != size*size:
			why := fmt.Sprintf("expected 8 rows of 8 cells, or 64 cells on one line, found %d", n)
			return nil, &Error{Line: l.number, Why: why}
		case n != size && (i > 0 || n != size*size):
			return nil, &Error{Line: l.number, Why: fmt.Sprintf("expected 8 cells in row %d, found %d", i+1, n)}
		}
		cells = append(cells, l.cells...)
	}
	if len(cells) < size*size {
		why := fmt.Sprintf("expected 8 rows, but the file ends after row %d", len(lines))
		return nil, &Error{Line: lines[len(lines)-1].number, Why: why}
	}
	return cells, nil
}
