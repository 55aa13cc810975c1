package pgn

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"unicode"

	"chessprolog/builtins/internal/chess"
)

// readEPD returns the records of a text, and a line for each record or error.
func readEPD(in io.Reader) (records []*Record, summary string) {
	var lines []string
	for r := NewEPDReader(in); ; {
		record, err := r.Next()
		if err == nil {
			records, lines = append(records, record), append(lines, formatRecord(record))
			continue
		}
		if err != io.EOF {
			lines = append(lines, err.Error())
		}
		if _, ok := errors.AsType[*Fault](err); !ok {
			return records, strings.Join(lines, "\n")
		}
	}
}

func formatRecord(r *Record) string {
	text := r.Position.FEN()
	for _, op := range r.Operations {
		text += " " + op.Code
		for _, operand := range op.Operands {
			if operand.Quoted {
				text += fmt.Sprintf(` "%s"`, strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(operand.Text))
			} else {
				text += " " + operand.Text
			}
		}
		text += ";"
	}
	return text
}

func TestEPD(t *testing.T) {
	const pieces = "4k3/8/8/8/8/8/8/4K2R"
	const fields, fen = pieces + " w K - ", pieces + " w K - 0 1"
	for _, c := range []struct{ name, text, want string }{
		{"plain", fields + `bm 0-0 h1h8; id "a; \"b\" “c”"; noop`, fen + ` bm O-O Rh8+; id "a; \"b\" “c”"; noop;`},
		{"line of play", fields + "pv Rh8 Ke7 Rh7;", fen + " pv Rh8+ Ke7 Rh7+;"},
		{"counters", fields + "hmvc 3; fmvn 9;", pieces + " w K - 3 9 hmvc 3; fmvn 9;"},
		{"perft suite", fields + "2 5 ;D1 15 ;D2 66", pieces + " w K - 2 5 D1 15; D2 66;"},
		{"only pieces", pieces, pieces + " w - - 0 1"},
		{"as saved", "\uFEFF# title\r\n\r\n" + fields + "id “R\u00e9ti”\r" + fields + "c0 \"R\xe9ti\"",
			fen + " id \"Réti\";\n" + fen + " c0 \"Réti\";"},
		{"as pasted", pieces + " w K – id\u00A0\"a\u00A0b\"", fen + ` id "a b";`},
		{"gzip", gzipped(fields), fen},
		{"empty", "\n", "1:1: this file is empty: it has no positions"},
		{"stale right", pieces + " w Kk -",
			"1:1: black has the right to castle kingside, but no rook on h8; the right is dropped\n" + fen},
		{"illegal move", fields + "bm Qh5;",
			"1:31: in bm, illegal move Qh5: white has no queen; it is kept as written\n" + fen + " bm Qh5;"},
		{"open quote", fields + "id \"x\n" + fields, "1:31: the text that \" opens is never closed\n" + fen},
		{"no opcode", fields + `"x";`, `1:28: expected an opcode such as bm or id, found "x"`},
		{"bad counter", fields + "hmvc x;", "1:28: hmvc takes one number, from 0 to 1000000000"},
		{"bad position", "8/8 w - -", "1:1: malformed FEN: expected 8 ranks, found 2"},
		{"long line", strings.Repeat("x", 2*maxLine) + "\n" + fields, "1:1: the line is over 15999 bytes long\n" + fen},
	} {
		if _, got := readEPD(strings.NewReader(c.text)); got != c.want {
			t.Errorf("%s:\ngot  %s\nwant %s", c.name, got, c.want)
		}
	}
}

func FuzzEPD(f *testing.F) {
	f.Add(`kbK5/pp6/1P6/8/8/8/8/R7 w - - bm Ra6; pv Ra6 ba b7; dm 2; id "a \"b\"; c"; hmvc 4;`)
	f.Add("\uFEFF# x\r\nr3k2r/8/8/3pP3/8/8/8/4K3 w KQkq d6 0 9 ;D1 7 ;c0 “x”\n4k3/8/8/8/8/8/8/4K3")
	f.Fuzz(func(t *testing.T, text string) {
		records, summary := readEPD(iotest.OneByteReader(strings.NewReader(text)))
		if strings.ContainsFunc(strings.ReplaceAll(summary, "\n", ""), unicode.IsControl) {
			t.Fatalf("a control character gets through: %q", summary)
		}
		for _, record := range records {
			if p, err := chess.ParseFEN(record.Position.FEN()); err != nil || p != record.Position {
				t.Fatalf("%s: %v", record.Position.FEN(), err)
			}
			line := formatRecord(record)
			again, summary := readEPD(strings.NewReader(line))
			if len(line) < maxLine && (len(again) != 1 || formatRecord(again[0]) != line) {
				t.Fatalf("%s reads back as %s", line, summary)
			}
		}
	})
}
