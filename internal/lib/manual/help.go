package manual

import (
	"fmt"
	"slices"
	"strings"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/message"
)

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
			Doc:     "Explains the predicate Name or Name/Arity, with an example, or lists what a module exports.",
			Example: "help(true/0)",
			Output:  "true is det\n    Succeeds.\n\n    ?- true, X = 1.\n    X = 1",
			Func:    help,
		},
		{
			Modes:   "apropos(+Word) is det",
			Doc:     "Lists the predicates that have Word in their name or their meaning.",
			Example: "apropos(nospyall)",
			Output:  "nospyall/0               Removes every spy point.",
			Func:    apropos,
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
	scope, what := m.User.Strip(args[0])
	if indicator, ok := term.Match(what, term.Slash, 2); ok { // Module:Name/Arity
		var name term.Term
		scope, name = scope.Strip(indicator[0])
		what = term.Pair(term.Slash, name, indicator[1])
	} else if library, ok := term.Match(what, term.NewAtom("library"), 1); ok && term.IsAtomic(library[0]) {
		what = library[0]
	}
	arity := -1
	functor, parts, _ := term.Callable(what)
	if len(parts) == 2 && term.IsInteger(parts[1]) && strings.Trim(functor.String(), "/") == "" {
		what, arity = parts[0], term.MustNatural(parts[1])+2*(len(functor.String())-1) // Name//N has two more arguments
	} else if len(parts) > 0 {
		what, arity = functor, len(parts)
	}
	name := m.Syntax.Format(what, syntax.Plain)
	if scope != m.User && len(scope.Names(term.NewAtom(name))) > 0 {
		fmt.Fprintln(out, yourOwn(m, scope.Names(term.NewAtom(name))[0].Target()))
		return true
	}
	var pages []string
	for _, e := range Entries(m) {
		if slices.ContainsFunc(signatures(e), func(sig machine.Signature) bool {
			return sig.Name.String() == name && (arity < 0 || sig.Arity == arity)
		}) {
			pages = append(pages, e.page())
		}
	}
	if page := modulePage(m, name); page != "" && arity < 0 {
		pages = append(pages, page)
	}
	if len(pages) == 0 {
		pages = append(pages, noHelp(m, name, arity))
	}
	fmt.Fprintln(out, strings.Join(pages, "\n\n"))
	return true
}

func noHelp(m *machine.Machine, name string, arity int) string {
	if own := m.Named(term.NewAtom(name)); len(own) > 0 && own[0].IsUsers() {
		return yourOwn(m, own[0])
	}
	if near := message.Of(m).Near(name, arity, false); len(near) > 0 {
		return "There is no such predicate. Did you mean " + strings.Join(near, " or ") + "?"
	}
	return "There is no such predicate. Try apropos(" + syntax.QuoteAtom(name) + ")."
}

func yourOwn(m *machine.Machine, p *machine.Proc) string {
	name := syntax.QuoteAtom(p.Name.String())
	if p.Scope == m.User || !p.Scope.IsModule() {
		return fmt.Sprintf("%s is your own; listing(%[1]s) shows it.", name)
	}
	module := syntax.QuoteAtom(p.Scope.String())
	return fmt.Sprintf("%s is your own, in the module %s; listing(%[2]s:%[1]s) shows it.", name, module)
}

// modulePage lists the exports of the user's module, or of a library that must be imported.
// For any other name it is "".
func modulePage(m *machine.Machine, name string) string {
	module, text := m.FindModule(term.NewAtom(name)), ""
	if module != nil && module.File != "" {
		text = "The module " + syntax.QuoteAtom(name) + " exports:"
	} else {
		module = m.LibraryModule(name)
		text = "After :- use_module(library(" + name + ")), there are:"
	}
	if module == nil {
		if machine.IsStandardLibrary(name) &&
			!slices.ContainsFunc(m.Named(term.NewAtom(name)), (*machine.Proc).Defined) {
			return "library(" + name + ") is built in, and needs no loading."
		}
		return ""
	}
	var exports []string
	for _, p := range module.Exports {
		exports = append(exports, fmt.Sprintf("%s/%d", p.Name, p.Arity))
	}
	return text + paragraph(strings.Join(exports, ", "))
}

const indent = "\n    "

// paragraph wraps words into indented lines, each after a newline.
func paragraph(words string) (text string) {
	const width = 78
	column := width
	for word := range strings.FieldsSeq(words) {
		column += 1 + len(word)
		if column > width {
			text, column = text+indent+word, len(indent)+len(word)
		} else {
			text += " " + word
		}
	}
	return text
}

func (e Entry) page() string {
	text := strings.Join(e.Modes, "\n") + paragraph(e.Doc)
	if e.Module != "" {
		text += indent + "It needs :- use_module(library(" + e.Module + "))."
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
		if e.Module != "" {
			summary = "library(" + e.Module + "): " + summary
		}
		same := func(a, b machine.Signature) bool { return a.Name == b.Name && a.Arity == b.Arity }
		for _, sig := range slices.CompactFunc(signatures(e), same) {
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
