package pgn

import (
	"io"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"chessprolog/builtins/internal/chess"
	"chessprolog/internal/text"
)

// Record is a line of Extended Position Description: the first four fields of
// FEN, and operations such as bm Qg6; id "WAC.001";
type Record struct {
	Position   chess.Position
	Operations []Operation
}

// Operation is an opcode and its operands.
type Operation struct {
	Code     string
	Operands []Operand
}

// Operand is a word, or a text that was in quotes. A move is in standard SAN.
type Operand struct {
	Text   string
	Quoted bool
	at     Place
}

// Number returns the operand's value if it is written as a number.
func (o Operand) Number() (float64, bool) {
	x, ok := decimal(o.Text)
	return x, ok && !o.Quoted
}

// EPDReader reads the records of a file in turn.
type EPDReader struct {
	scanner
	started  bool
	warnings []*Fault // they come out before the record that is waiting
	waiting  *Record
}

// NewEPDReader returns an EPDReader of r, which may be gzipped.
func NewEPDReader(r io.Reader) *EPDReader { return &EPDReader{scanner: newScanner(r)} }

// Next returns the next record, or io.EOF when there are no more. After a
// *Fault it can be called again; any other error is final.
func (r *EPDReader) Next() (*Record, error) {
	for r.waiting == nil {
		for r.skipWideSpace() {
		}
		atEnd, at, line := r.peek() == 0, r.at, r.restOfLine()
		r.skipLine()
		if err := r.failure(); err != nil {
			return nil, err
		}
		r.read()
		content := text.Printable(strings.ReplaceAll(decoded(strings.Clone(line)), "\u00A0", " "))
		switch first := strings.TrimSpace(content); {
		case atEnd && r.started:
			return nil, io.EOF
		case atEnd:
			r.started = true
			return nil, mendedAt(Place{1, 1}, "this file is empty: it has no positions")
		case first == "", first[0] == '#', first[0] == '%', first[0] == ';':
			continue
		}
		r.started = true
		if len(line) == maxLine {
			return nil, faultAt(at, "the line is over %d bytes long", maxLine-1)
		}
		if fault := r.parse(content, at); fault != nil {
			r.warnings = nil
			return nil, fault
		}
	}
	if len(r.warnings) > 0 {
		warning := r.warnings[0]
		r.warnings = r.warnings[1:]
		return nil, warning
	}
	record := r.waiting
	r.waiting = nil
	return record, nil
}

func (r *EPDReader) parse(line string, at Place) *Fault {
	groups, fault := splitOperations(line, at)
	if fault != nil {
		return fault
	}
	var fields []string
	for _, field := range groups[0] { // many files have all six fields of FEN
		if len(fields) == chess.AllFields || (len(fields) >= 4 && numberIn(field.Text) < 0) {
			break
		}
		fields = append(fields, field.Text)
	}
	p, mended, err := chess.MendFEN(strings.Join(fields, " "))
	if err != nil {
		return faultAt(at, "%v", err)
	}
	for _, why := range mended {
		r.warnings = append(r.warnings, mendedAt(at, "%s", why))
	}
	record := &Record{Position: p}
	groups[0] = groups[0][len(fields):]
	for _, words := range groups {
		if len(words) == 0 {
			continue
		}
		if code := words[0]; code.Quoted || !isLetter(code.Text[0]) {
			return faultAt(code.at, "expected an opcode such as bm or id, found %q", excerpt(code.Text))
		}
		if fault := r.add(record, Operation{words[0].Text, words[1:]}, words[0].at); fault != nil {
			return fault
		}
	}
	r.waiting = record
	return nil
}

// add gives the record an operation, and reads those operands that are counters or moves.
func (r *EPDReader) add(record *Record, op Operation, at Place) *Fault {
	switch p := record.Position; op.Code {
	case "hmvc", "fmvn":
		n := -1
		if len(op.Operands) == 1 {
			n = numberIn(op.Operands[0].Text)
		}
		switch {
		case n < 0 || n > chess.MaxCounter:
			return faultAt(at, "%s takes one number, from 0 to %d", op.Code, chess.MaxCounter)
		case op.Code == "hmvc":
			record.Position.Halfmove = int32(n)
		default:
			record.Position.Fullmove = int32(max(n, 1))
		}
	case "am", "bm", "pm", "sm", "pv":
		for i, operand := range op.Operands {
			m, err := p.ParseSAN(strings.TrimSuffix(operand.Text, ","))
			if err != nil {
				r.warnings = append(r.warnings, mendedAt(operand.at, "in %s, %v; it is kept as written", op.Code, err))
				break
			}
			op.Operands[i] = Operand{Text: p.SAN(m)}
			if op.Code == "pv" {
				p.Advance(m)
			}
		}
	}
	record.Operations = append(record.Operations, op)
	return nil
}

// splitOperations splits a line into words, in groups that semicolons part.
func splitOperations(line string, at Place) ([][]Operand, *Fault) {
	groups := [][]Operand{nil}
	for line != "" {
		first, length := utf8.DecodeRuneInString(line)
		last := &groups[len(groups)-1]
		switch {
		case unicode.IsSpace(first):
		case first == ';':
			groups = append(groups, nil)
		case slices.Contains([]rune{'"', '“', '”', '„'}, first):
			text, rest, closed := cutQuoted(line[length:], first)
			if !closed {
				return nil, faultAt(at, "the text that %c opens is never closed", first)
			}
			*last, length = append(*last, Operand{text, true, at}), len(line)-len(rest)
		default:
			endsOperand := func(r rune) bool { return r == ';' || r == '"' || unicode.IsSpace(r) }
			length = strings.IndexFunc(line, endsOperand)
			if length < 0 {
				length = len(line)
			}
			*last = append(*last, Operand{line[:length], false, at})
		}
		at.Column += utf8.RuneCountInString(line[:length])
		line = line[length:]
	}
	return groups, nil
}

// cutQuoted reads from after an opening quote. Curly quotes are plain text inside straight ones.
func cutQuoted(line string, opening rune) (text, rest string, closed bool) {
	var unescaped strings.Builder
	escaped := false
	for i, r := range line {
		switch after := line[i+utf8.RuneLen(r):]; {
		case escaped:
			escaped = false
		case r == '"', opening != '"' && (r == '”' || r == '“'):
			return unescaped.String(), after, true
		case r == '\\' && isEscaped(after):
			escaped = true
			continue
		}
		unescaped.WriteRune(r)
	}
	return "", "", false
}
