package inout

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/lib/textual"
)

// writeFormatted is writef/1,2. A directive that it cannot carry out is written as it stands.
func writeFormatted(m *machine.Machine, args []term.Term) bool {
	w := writefCall{out: outputPort{m, m.Streams.Out}}
	if len(args) == 2 {
		w.args, _ = term.Prefix(args[1])
	}
	for rest := textual.MustAny("text", args[0]); rest != ""; {
		at := strings.IndexAny(rest, `%\`)
		if at < 0 || at == len(rest)-1 {
			w.out.text(rest)
			break
		}
		w.out.text(rest[:at])
		var used int
		if rest[at] == '%' {
			used = w.directive(rest[at+1:])
		} else {
			used = w.escape(rest[at+1:])
		}
		if used == 0 {
			w.out.text(rest[at : at+1])
		}
		rest = rest[at+1+used:]
	}
	return true
}

type writefCall struct {
	out  outputPort
	args []term.Term
}

func leadingDigits(text string) string {
	return text[:len(text)-len(strings.TrimLeft(text, "0123456789"))]
}

// escape writes what follows a backslash, and returns how many bytes of text that took.
func (w *writefCall) escape(text string) int {
	if i := strings.IndexByte(`nlrt\%`, text[0]); i >= 0 {
		w.out.text("\n\n\r\t\\%"[i : i+1])
		return 1
	}
	digits := leadingDigits(text[:min(len(text), 3)])
	if code, err := strconv.Atoi(digits); err == nil {
		w.out.text(string(rune(code)))
	}
	return len(digits)
}

// directive is escape for what follows a percent sign.
func (w *writefCall) directive(text string) int {
	m := w.out.m
	if text[0] == 'f' {
		flushTerminal(m, nil)
		return 1
	}
	if len(w.args) == 0 {
		return 0
	}
	switch arg := w.args[0]; text[0] {
	case 'w':
		w.out.term(arg, syntax.Plain)
	case 'd', 'p':
		w.out.term(arg, printStyle(m))
	case 'n':
		w.out.text(string(mustCharacter(arg)))
	case 's':
		if _, tail := term.Skip(arg); !term.IsVar(tail) && !term.Is(tail, term.Nil) {
			return 0
		}
		for _, character := range term.MustList(arg) {
			w.out.text(string(mustCharacter(character)))
		}
	case 'r':
		if len(w.args) < 2 {
			return 0
		}
		for range term.MustInt(w.args[1]) {
			m.Poll()
			w.out.term(arg, syntax.Plain)
		}
		w.args = w.args[1:]
	default:
		return w.column(text)
	}
	w.args = w.args[1:]
	return 1
}

// column writes the next argument as %8L, %8R or %8C says.
func (w *writefCall) column(text string) int {
	digits := leadingDigits(text)
	width, err := strconv.Atoi(digits)
	if err != nil || digits == text {
		return 0
	}
	item := writtenText(w.out.m, w.args[0], syntax.Plain)
	padding := max(width-utf8.RuneCountInString(item), 0)
	var before int
	switch text[len(digits)] {
	case 'l', 'L':
	case 'r', 'R':
		before = padding
	case 'c', 'C':
		before = padding / 2
	default:
		return 0
	}
	repeatRune(w.out.text, ' ', before)
	w.out.text(item)
	repeatRune(w.out.text, ' ', padding-before)
	w.args = w.args[1:]
	return len(digits) + 1
}
