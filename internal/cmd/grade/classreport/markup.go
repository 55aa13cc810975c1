package classreport

import (
	"fmt"
	"html"
	"strings"

	"chessprolog/internal/text"
)

// markup is HTML. A plain string cannot be added to it by mistake: it has to go through [escape].
//
// The package html/template would do this too, but it costs every chessprolog command time at its start.
type markup string

func escape(s string) markup {
	return markup(html.EscapeString(text.PrintableLines(strings.ToValidUTF8(s, "\uFFFD"))))
}

// fill is Sprintf for HTML. Each argument that is a string is escaped, and the layout must be a constant.
func fill(layout markup, args ...any) markup {
	for i, arg := range args {
		if s, isText := arg.(string); isText {
			args[i] = escape(s)
		}
	}
	return markup(fmt.Sprintf(string(layout), args...))
}

// each joins the markup for each of the items.
func each[T any](items []T, render func(T) markup) markup {
	var joined strings.Builder
	for _, item := range items {
		joined.WriteString(string(render(item)))
	}
	return markup(joined.String())
}

// count returns "1 student" or "2 students".
func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

func points(n float64) string { return fmt.Sprintf("%.10g", n) }
