package text

import (
	"strings"
	"unicode"
)

// Clip returns at most the first most characters of s, and then "..." if it has more.
func Clip(s string, most int) string {
	count := 0
	for at := range s {
		if count == most {
			return s[:at] + "..."
		}
		count++
	}
	return s
}

// Printable returns s as one line that cannot steer a terminal. Each control character becomes a space.
func Printable(s string) string { return withoutControls(s, "") }

// PrintableLines is [Printable], but keeps line ends and tabs.
func PrintableLines(s string) string { return withoutControls(s, "\n\t") }

func withoutControls(s, kept string) string {
	return strings.Map(func(r rune) rune {
		turnsDirection := r > unicode.MaxLatin1 && unicode.Is(unicode.Bidi_Control, r)
		steers := unicode.IsControl(r) || turnsDirection
		if steers && !strings.ContainsRune(kept, r) {
			return ' '
		}
		return r
	}, s)
}
