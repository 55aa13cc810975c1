// Package draw pictures a board of any size, as text or as SVG.
package draw

import (
	"bufio"
	"fmt"
	"io"
	"strconv"
	"strings"

	"chessprolog/builtins/board"
)

// Style is a way of printing a board as text.
type Style string

// The styles.
const (
	IDs     Style = "ids"     // show/2's
	Letters Style = "letters" // the simulator's
	ASCII   Style = "ascii"   // the viewer's, for any terminal
	Unicode Style = "unicode" // the viewer's, with chess glyphs
)

// Text writes the board in a style.
func Text(w io.Writer, b *board.Board, style Style) error {
	out := bufio.NewWriter(w) // it keeps the first error until Flush
	switch style {
	case IDs:
		writeIDs(out, b)
	case Letters:
		writeLetters(out, b)
	case ASCII:
		writeChequered(out, b, asciiCell)
	case Unicode:
		writeChequered(out, b, unicodeCell)
	default:
		return fmt.Errorf("draw: unknown style %q", style)
	}
	return out.Flush()
}

// writeRow writes one row's cells with a separator between them.
func writeRow(out *bufio.Writer, b *board.Board, row int, separator string, cell cellFunc) {
	for column := 1; column <= b.Size(); column++ {
		if column > 1 {
			out.WriteString(separator)
		}
		s := board.Square{Row: row, Column: column}
		out.WriteString(cell(b.At(s), isDark(s)))
	}
}

type cellFunc func(p board.Piece, dark bool) string

// isDark makes the top left corner light, as a8 is.
func isDark(s board.Square) bool { return (s.Row+s.Column)%2 == 1 }

func writeIDs(out *bufio.Writer, b *board.Board) {
	out.WriteString("Board Position:\n")
	for row := 1; row <= b.Size(); row++ {
		writeRow(out, b, row, " ", func(p board.Piece, _ bool) string { return p.String() })
		out.WriteByte('\n')
	}
}

func writeLetters(out *bufio.Writer, b *board.Board) {
	size, margin := b.Size(), len(strconv.Itoa(b.Size()))
	writeHeader(out, margin, size, func(column int) string { return columnLabel(size, column) })
	edge := strings.Repeat(" ", margin) + strings.Repeat(" -", size) + "\n"
	out.WriteString(edge)
	for row := 1; row <= size; row++ {
		fmt.Fprintf(out, "%*s|", margin, rowLabel(size, row))
		writeRow(out, b, row, " ", func(p board.Piece, _ bool) string { return string(p.Letter()) })
		out.WriteString("|\n")
	}
	out.WriteString(edge)
}

func writeChequered(out *bufio.Writer, b *board.Board, cell cellFunc) {
	margin := len(strconv.Itoa(b.Size()))
	writeHeader(out, margin+1, b.Size(), strconv.Itoa)
	for row := 1; row <= b.Size(); row++ {
		fmt.Fprintf(out, "%*d ", margin, row)
		writeRow(out, b, row, "", cell)
		out.WriteByte('\n')
	}
}

// writeHeader labels the columns. A column has room for one character, so
// longer labels read downward.
func writeHeader(out *bufio.Writer, margin, size int, label func(column int) string) {
	for place := len(label(size)); place > 0; place-- {
		out.WriteString(strings.Repeat(" ", margin))
		for column := 1; column <= size; column++ {
			character := byte(' ')
			if text := label(column); len(text) >= place {
				character = text[len(text)-place]
			}
			out.Write([]byte{' ', character})
		}
		out.WriteByte('\n')
	}
}

// columnLabel and rowLabel give a square's algebraic name where it has one,
// and its matrix notation on larger boards.
func columnLabel(size, column int) string {
	if size > board.MaxNamedSize {
		return strconv.Itoa(column)
	}
	return string(rune('a' + column - 1))
}

func rowLabel(size, row int) string {
	if size > board.MaxNamedSize {
		return strconv.Itoa(row)
	}
	return strconv.Itoa(size + 1 - row)
}

func asciiCell(p board.Piece, dark bool) string {
	if p.IsEmpty() && dark {
		return "[]"
	}
	return asciiPieces[p.Kind]
}

var asciiPieces = [...]string{"()", "pn", "kN", "Bi", "Rk", "Qu", "Kg"}

func unicodeCell(p board.Piece, dark bool) string {
	if p.IsEmpty() && dark {
		return "██"
	}
	return unicodePieces[p.Colour][p.Kind]
}

var unicodePieces = [...][board.King + 1]string{
	board.White: {"  ", "♙ ", "♘ ", "♗ ", "♖ ", "♕ ", "♔ "},
	board.Black: {"  ", "♟ ", "♞ ", "♝ ", "♜ ", "♛ ", "♚ "},
}
