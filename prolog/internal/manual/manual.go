// Package manual gathers the declarations of the installed predicates, for help/1, apropos/1 and the reference page.
package manual

import (
	"fmt"
	"slices"
	"strings"

	"chessprolog/prolog/internal/diagnose"
	"chessprolog/prolog/internal/machine"
	"chessprolog/prolog/internal/syntax"
	"chessprolog/prolog/internal/term"
)

// Entry documents a predicate, or several that share a comment.
type Entry struct {
	Section string
	Modes   []string
	Doc     string
	// Example is a query, and Output what `chessprolog -q` prints for it, less the last newline.
	Example, Output string
}

// Entries lists the public predicates of m's libraries.
func Entries(m *machine.Machine) (entries []Entry) {
	for _, lib := range m.Libraries {
		for _, b := range lib.Builtins {
			entries = append(entries, Entry{lib.Title, strings.Split(b.Modes, "\n"), b.Doc, b.Example, b.Output})
		}
		entries = append(entries, commentsOf(lib)...)
	}
	return slices.DeleteFunc(entries, func(e Entry) bool { return strings.HasPrefix(strings.TrimPrefix(e.Modes[0], "'"), "$") })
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
				entries = append(entries, Entry{Section: lib.Title})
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

// Library returns help/0,1 and apropos/1.
func Library() machine.Library {
	return machine.Library{Title: "Help", Builtins: []machine.Builtin{
		{
			Modes:   "help is det",
			Doc:     "Says how to find your way.",
			Example: "help",
			Output:  overview,
			Func:    help,
		},
		{
			Modes:   "help(+What) is det",
			Doc:     "Explains the predicate Name or Name/Arity, with an example.",
			Example: "help(true/0)",

			Output: "true is det\n    Succeeds.\n\n    ?- true, X = 1.\n    X = 1",
			Func:   help,
		},
		{
			Modes:   "apropos(+Word) is det",
			Doc:     "Lists the predicates that have Word in their name or their meaning.",
			Example: "apropos(nospyall)",

			Output: "nospyall/0               Removes every spy point.",
			Func:   apropos,
		},
	}}
}

const overview = `A query ends with a full stop. After an answer, ; asks for the next and Enter stops.
  help(append).    explains a predicate        [file].    loads file.pl
  apropos(sort).   searches for one            make.      reloads what you edited
  trace, Goal.     steps through a goal        listing.   shows your program
  why(Goal).       explains success or failure halt.      leaves`

func signatures(e Entry) (found []machine.Signature) {
	for _, modes := range e.Modes {
		sig, _ := machine.ParseModes(modes) // Install or the tests have checked it
		found = append(found, sig)
	}
	return found
}

func help(m *machine.Machine, args []term.Term) bool {
	out := m.Streams.Out
	if len(args) == 0 {
		fmt.Fprintln(out, overview)
		return true
	}
	what, arity := m.Unqualified(args[0]), -1
	if name, parts, _ := term.Callable(what); len(parts) == 2 && term.IsInteger(parts[1]) && strings.Trim(name.String(), "/") == "" {
		what, arity = parts[0], term.MustNatural(parts[1])+2*(len(name.String())-1) // Name//N has two more arguments
	} else if len(parts) > 0 {
		what, arity = name, len(parts)
	}
	name := m.Syntax.Format(what, syntax.Plain)
	var pages []string
	for _, e := range Entries(m) {
		if slices.ContainsFunc(signatures(e), func(sig machine.Signature) bool {
			return sig.Name.String() == name && (arity < 0 || sig.Arity == arity)
		}) {
			pages = append(pages, e.page())
		}
	}
	if len(pages) == 0 {
		pages = append(pages, noHelp(m, name, arity))
	}
	fmt.Fprintln(out, strings.Join(pages, "\n\n"))
	return true
}

func noHelp(m *machine.Machine, name string, arity int) string {
	if own := m.Named(term.NewAtom(name)); len(own) > 0 && own[0].IsUsers() {
		return fmt.Sprintf("%s is your own; listing(%[1]s) shows it.", syntax.QuoteAtom(name))
	}
	if near := diagnose.Of(m).Near(name, arity, false); len(near) > 0 {
		return "There is no such predicate. Did you mean " + strings.Join(near, " or ") + "?"
	}
	return "There is no such predicate. Try apropos(" + syntax.QuoteAtom(name) + ")."
}

func (e Entry) page() string {
	const indent, width = "\n    ", 78
	text, column := strings.Join(e.Modes, "\n"), width
	for word := range strings.FieldsSeq(e.Doc) {
		if column += 1 + len(word); column > width {
			text, column = text+indent+word, len(indent)+len(word)
		} else {
			text += " " + word
		}
	}
	if e.Example != "" {
		text += "\n" + indent + "?- " + e.Example + "."
	}
	if e.Output != "" {
		text += indent + strings.ReplaceAll(e.Output, "\n", indent)
	}
	return text
}

func apropos(m *machine.Machine, args []term.Term) bool {
	if !term.IsAtomic(args[0]) {
		panic(term.TypeError("text", args[0]))
	}
	word := strings.ToLower(m.Syntax.Format(args[0], syntax.Plain))
	var byName, byMeaning []string
	for _, e := range Entries(m) {
		summary, _, more := strings.Cut(e.Doc, ". ")
		if more {
			summary += "."
		}
		for _, sig := range slices.CompactFunc(signatures(e), func(a, b machine.Signature) bool { return a.Name == b.Name && a.Arity == b.Arity }) {
			line := fmt.Sprintf("%-24s %s", fmt.Sprintf("%s/%d", sig.Name, sig.Arity), summary)
			if strings.Contains(sig.Name.String(), word) {
				byName = append(byName, line)
			} else if strings.Contains(strings.ToLower(e.Doc), word) {
				byMeaning = append(byMeaning, line)
			}
		}
	}
	lines := append(byName, byMeaning...)
	if len(lines) == 0 {
		lines = append(lines, "Nothing mentions "+word+".")
	}
	fmt.Fprintln(m.Streams.Out, strings.Join(lines, "\n"))
	return true
}
