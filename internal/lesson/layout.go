package lesson

import (
	"fmt"
	"slices"
	"strings"
)

// row lists answers after a label: on one line if they fit, and otherwise one below the other.
func row(label string, answers []string) string {
	const margin, width, most = 10, 90, 8
	text := strings.Join(answers, " ; ")
	if len(answers) == 0 {
		text = "no answer"
	} else if len(text) > width {
		var lines []string
		for _, answer := range answers[:min(len(answers), most)] {
			lines = append(lines, clip(answer))
		}
		if len(answers) > most {
			lines = append(lines, fmt.Sprintf("and %d more", len(answers)-most))
		}
		text = strings.Join(lines, " ;\n"+strings.Repeat(" ", margin))
	}
	return fmt.Sprintf("%-*s%s", margin, label, text)
}

func indent(text string) string {
	return "    " + strings.ReplaceAll(strings.TrimRight(text, "\n"), "\n", "\n    ")
}

// shorten keeps the start and the end of a long text, since a hint comes last, and the start of each long line.
func shorten(text string) string {
	const start, end = 14, 6
	lines := strings.Split(strings.TrimRight(text, "\n"), "\n")
	if len(lines) > start+1+end {
		lines = slices.Concat(lines[:start], []string{"..."}, lines[len(lines)-end:])
	}
	for i, line := range lines {
		lines[i] = clip(line)
	}
	return strings.Join(lines, "\n") + "\n"
}

func clip(line string) string {
	const most = 400
	if len(line) <= most {
		return line
	}
	return strings.ToValidUTF8(line[:most], "") + " ..."
}
