package toplevel

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/peterh/liner"
)

// historyFile, in the home folder, has one query a line, oldest first.
const historyFile = ".chessprolog_history"

// history keeps the queries of an editor.
type history struct {
	editor *liner.State
	path   string // empty if there is no home folder
}

func openHistory(editor *liner.State) history {
	home, err := os.UserHomeDir()
	if err != nil {
		return history{editor: editor}
	}
	h := history{editor, filepath.Join(home, historyFile)}
	saved, _ := os.ReadFile(h.path) // a missing history is no reason not to start
	_, _ = editor.ReadHistory(strings.NewReader(readable(string(saved))))
	return h
}

// longestLine is the most that liner can read back.
const longestLine = 4000

// readable passes over the lines at which liner would give up, and lose all that follow.
func readable(saved string) string {
	var kept strings.Builder
	for line := range strings.Lines(saved) {
		if len(line) <= longestLine && utf8.ValidString(line) {
			kept.WriteString(line)
		}
	}
	return kept.String()
}

// add writes to the file at once, so that nothing is lost however the program ends,
// and sessions do not overwrite each other.
func (h history) add(query string) {
	line := oneLine(query)
	h.editor.AppendHistory(line)
	if file, err := os.OpenFile(h.path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600); err == nil {
		defer file.Close()
		if len(line) < longestLine {
			fmt.Fprintln(file, line)
		}
	}
}

// oneLine returns a query that means the same and has no newline or tab.
// A % comment is dropped, since it would take in the rest.
func oneLine(query string) string {
	blanks := strings.NewReplacer("\n", " ", "\t", " ")
	var line strings.Builder
	for rest := query; rest != ""; {
		size, text := 1, blanks.Replace(rest[:1])
		switch {
		case rest[0] == '%':
			size, text = len(firstLine(rest)), ""
			if !strings.HasSuffix(line.String(), " ") {
				text = " "
			}
		case strings.HasPrefix(rest, "/*"):
			comment, _, _ := strings.Cut(rest[2:], "*/")
			size = min(len(rest), len(comment)+len("/**/"))
			text = blanks.Replace(rest[:size])
		case strings.IndexByte("'\"`", rest[0]) >= 0:
			size, text = quoted(query[:len(query)-len(rest)], rest)
		}
		line.WriteString(text)
		rest = rest[size:]
	}
	return strings.TrimSpace(line.String())
}

// quoted returns the length of the quoted text at the start of rest, and that text with escapes for newlines and tabs.
func quoted(before, rest string) (size int, text string) {
	escapes := strings.NewReplacer(`\\`, `\\`, "\\\n", "", "\n", `\n`, "\t", `\t`)
	word := before[len(strings.TrimRightFunc(before, isNameCharacter)):]
	switch isNumber := rest[0] == '\'' && word != "" && strings.Trim(word, "0123456789") == ""; {
	case isNumber && word != "0": // as in 16'ff
		size = 1
	case isNumber && (strings.HasPrefix(rest, `'''`) || strings.HasPrefix(rest, `'\`)):
		size = 3
	case isNumber: // as in 0'%
		size = 2
	default:
		for size = 1; size < len(rest) && rest[size] != rest[0]; size++ {
			if rest[size] == '\\' {
				size += escapeLength(rest[size+1:])
			}
		}
		size++
	}
	size = min(size, len(rest))
	return size, escapes.Replace(rest[:size])
}

// escapeLength measures what follows a backslash. One by number, such as \x41\, may end in another backslash.
func escapeLength(text string) int {
	digits := "01234567"
	code, isHex := strings.CutPrefix(text, "x")
	if isHex {
		digits = "0123456789abcdefABCDEF"
	}
	if after := strings.TrimLeft(code, digits); after != code && strings.HasPrefix(after, `\`) {
		return len(text) - len(after) + 1
	}
	return 1
}
