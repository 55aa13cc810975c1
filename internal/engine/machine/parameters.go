package machine

import "strings"

// Parameter returns argument i of a mode line as it is written, such as "+List". It is "" if there is none.
func Parameter(modes string, i int) string {
	line, _, _ := strings.Cut(modes, "\n")
	for place, text := range argumentsOf(line) {
		if place == i {
			return text
		}
	}
	return ""
}
