// Package manual gathers the declarations of the installed predicates, for help/1, apropos/1 and the reference page.
package manual

import (
	"slices"
	"strings"

	"chessprolog/internal/engine/machine"
)

// Entry documents a predicate, or several that share a comment.
type Entry struct {
	Section string
	Modes   []string
	Doc     string
	// Example is a query, and Output what `chessprolog -q` prints for it, less the last newline.
	Example, Output string
	// Module, if set, names the library that a program must import first.
	Module string
}

// Entries lists the public predicates of m's libraries.
func Entries(m *machine.Machine) (entries []Entry) {
	for _, lib := range m.Libraries {
		for _, b := range lib.Builtins {
			modes := strings.Split(b.Modes, "\n")
			entries = append(entries, Entry{lib.Title, modes, b.Doc, b.Example, b.Output, lib.Module})
		}
		entries = append(entries, commentsOf(lib)...)
	}
	isInternal := func(e Entry) bool { return strings.HasPrefix(strings.TrimPrefix(e.Modes[0], "'"), "$") }
	return slices.DeleteFunc(entries, isInternal)
}

// commentsOf reads the comments that start with %! in a library's Prolog.
func commentsOf(lib machine.Library) (entries []Entry) {
	var e *Entry
	for line := range strings.Lines(lib.Source) {
		line = strings.TrimRight(line, "\r\n")
		modes, isModes := strings.CutPrefix(line, "%!")
		text := strings.TrimPrefix(strings.TrimPrefix(line, "%"), "   ")
		switch {
		case isModes:
			if e == nil || e.Doc != "" {
				entries = append(entries, Entry{Section: lib.Title, Module: lib.Module})
				e = &entries[len(entries)-1]
			}
			e.Modes = append(e.Modes, strings.TrimSuffix(strings.TrimSpace(modes), "."))
		case e == nil || !strings.HasPrefix(line, "%"):
			e = nil
		case e.Example == "" && strings.HasPrefix(text, "?- "):
			e.Example = strings.TrimPrefix(text, "?- ")
		case e.Example == "":
			e.Doc = strings.TrimSpace(e.Doc + " " + text)
		case !strings.HasSuffix(e.Example, "."):
			e.Example += " " + strings.TrimSpace(text)
		default:
			e.Output += text + "\n"
		}
	}
	for i := range entries {
		e := &entries[i]
		e.Example, e.Output = strings.TrimSuffix(e.Example, "."), strings.TrimSuffix(e.Output, "\n")
	}
	return entries
}
