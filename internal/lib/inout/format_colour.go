package inout

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/lib/textual"
)

// The text styles and the colours of a terminal, in the order of their codes.
var (
	ansiStyles = [...]string{
		"reset", "bold", "faint", "italic", "underline", "", "", "negative", "conceal", "crossed_out",
	}
	ansiColours = [...]string{"black", "red", "green", "yellow", "blue", "magenta", "cyan", "white", "", "default"}
)

func formatInColour(m *machine.Machine, args []term.Term) bool {
	out := outputPort{m, m.Streams.Out}
	if !out.s.IsTerminal() || PreferencesOf(m).NoColour || os.Getenv("NO_COLOR") != "" {
		return out.format(args[1], args[2])
	}
	attributes, tail := term.Prefix(args[0])
	if !term.Is(tail, term.Nil) {
		attributes = args[:1]
	}
	var codes []string
	for _, attribute := range attributes {
		if code := ansiCode(attribute); code != "" {
			codes = append(codes, code)
		}
	}
	text, ok := captureOutput(m, 0, func(out outputPort) bool { return out.format(args[1], args[2]) })
	out.escape(strings.Join(codes, ";"))
	out.text(text)
	out.escape("0")
	return ok
}

// escape changes the terminal's style, which takes up no columns.
func (out outputPort) escape(codes string) {
	column := out.s.LinePosition()
	out.text("\x1b[" + codes + "m")
	out.s.SetColumn(column)
}

// ansiCode returns the code of an attribute, or "" for one that it does not know.
func ansiCode(attribute term.Term) string {
	name, args := term.MustCallable(attribute)
	var base int
	switch name.String() {
	case "fg", "fg8":
		base = 30
	case "bg", "bg8":
		base = 40
	case "hfg":
		base = 90
	case "hbg":
		base = 100
	}
	switch {
	case len(args) == 0:
		return ansiIndex(ansiStyles[:], name.String(), 0)
	case base == 0:
	case len(args) == 3:
		return fmt.Sprintf("%d;2;%d;%d;%d", base+8, term.MustInt(args[0]), term.MustInt(args[1]), term.MustInt(args[2]))
	case term.IsInteger(args[0]):
		return fmt.Sprintf("%d;5;%d", base+8, term.MustInt(args[0]))
	default:
		colour := textual.MustStrict(term.Deref(args[0]))
		var red, green, blue int
		if _, err := fmt.Sscanf(colour, "#%2x%2x%2x", &red, &green, &blue); err == nil {
			return fmt.Sprintf("%d;2;%d;%d;%d", base+8, red, green, blue)
		}
		return ansiIndex(ansiColours[:], colour, base)
	}
	return ""
}

func ansiIndex(names []string, name string, base int) string {
	if i := slices.Index(names, name); i >= 0 && name != "" {
		return strconv.Itoa(base + i)
	}
	return ""
}
