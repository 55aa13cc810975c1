package lsp

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/explain/lint"
	"chessprolog/internal/host"
	"chessprolog/internal/message"
)

// This file finds what is said of a predicate: in the library's manual, or in the comment above the user's own.

// page documents one predicate. It has at least one mode line.
type page struct {
	message.Predicate
	host.Entry
}

// manual returns the pages of the library, by name and arity.
type manual func() map[signature][]page

type signature struct {
	name  term.Atom
	arity int
}

func newManual(interpreter *host.Interpreter) manual {
	return sync.OnceValue(func() map[signature][]page {
		pages := map[signature][]page{}
		for _, entry := range interpreter.Manual() {
			for key, modes := range modesBySignature(entry.Modes) {
				own := entry
				own.Modes = modes
				isGrammar := strings.Contains(modes[0], "// is ")
				named := message.Predicate{Name: key.name, Arity: key.arity, Grammar: isGrammar}
				pages[key] = append(pages[key], page{named, own})
			}
		}
		return pages
	})
}

func modesBySignature(lines []string) map[signature][]string {
	modes := map[signature][]string{}
	for _, line := range lines {
		if sig, ok := machine.ParseModes(line); ok {
			key := signature{sig.Name, sig.Arity}
			modes[key] = append(modes[key], line)
		}
	}
	return modes
}

// pageOf documents a predicate. One that is undefined has a page if a library could be imported for it.
func (s *server) pageOf(p *program, proc *machine.Proc) (found page, ok bool) {
	if proc.IsUsers() {
		return p.ownPage(proc), true
	}
	isStandard := p.Machine().LibraryProc(proc.Name, proc.Arity) == proc
	for _, each := range slices.Backward(s.manual()[signature{proc.Name, proc.Arity}]) { // the later library wins
		if isStandard == (each.Module == "") {
			return each, true
		}
	}
	return page{}, false
}

func (p *program) ownPage(proc *machine.Proc) page {
	own := page{Predicate: message.Predicate{Name: proc.Name, Arity: proc.Arity}}
	definitions := p.definitions(proc)
	if len(definitions) > 0 {
		own.Grammar, own.Section = definitions[0].Grammar, definitions[0].place()
	}
	var doc []string
	for _, line := range p.commentOn(proc) {
		if isModeLine(line, proc) {
			own.Modes = append(own.Modes, strings.TrimSuffix(line, "."))
		} else {
			doc = append(doc, line)
		}
	}
	own.Doc = strings.TrimSpace(strings.Join(doc, "\n"))
	if own.Modes == nil {
		own.Modes = []string{p.inventHead(own.Predicate, definitions)}
	}
	return own
}

// isModeLine reports whether a line of a comment is a head for proc, with at most its determinism after it.
func isModeLine(line string, proc *machine.Proc) bool {
	line = strings.TrimSuffix(line, ".")
	if !strings.Contains(line, " is ") {
		line += " is det"
	}
	sig, ok := machine.ParseModes(line)
	_, determinism, _ := strings.Cut(line, " is ")
	isOneWord := !strings.Contains(determinism, " ")
	namesProc := ok && sig.Name == proc.Name && sig.Arity == proc.Arity
	return namesProc && isOneWord
}

// commentOn returns the lines above the first clause of proc, or else above a directive that declares it.
func (p *program) commentOn(proc *machine.Proc) []string {
	hasSeenClause := false
	for _, m := range p.names().byProc[proc] { // the heads come first
		first, _ := m.clause()
		isFirstClause := m.Role == lint.Defined && !hasSeenClause
		hasSeenClause = hasSeenClause || isFirstClause
		declares := m.Role == lint.Declared && first.startsDirective() && first.plus(2) == m.word
		if !isFirstClause && !declares {
			continue
		}
		if lines := commentAbove(first); lines != nil {
			return lines
		}
	}
	return nil
}

// commentAbove returns the text of the comments that stand directly above w, without their marks.
// A blank line may come between if they start as PlDoc's do.
func commentAbove(w word) (lines []string) {
	all := w.file.tokensAndComments()
	end := search(all, w.token().Start)
	start := end
	for start > 0 && isComment(all[start-1]) {
		comment := all[start-1]
		followsCode := start > 1 && all[start-2].End.Line == comment.Start.Line
		isApart := start < end && comment.End.Line < all[start].Start.Line-1
		if followsCode || isApart {
			break
		}
		start--
	}
	if start == end {
		return nil
	}
	opening := all[start].Text
	isPlDoc := strings.HasPrefix(opening, "%!") ||
		strings.HasPrefix(opening, "%% ") ||
		strings.HasPrefix(opening, "/**")
	if all[end-1].End.Line < all[end].Start.Line-1 && !isPlDoc {
		return nil
	}
	for _, comment := range all[start:end] {
		text, marks := comment.Text, "%!"
		if block, isBlock := strings.CutPrefix(text, "/*"); isBlock {
			text, marks = strings.TrimSuffix(block, "*/"), "*"
		}
		for line := range strings.Lines(text) {
			lines = append(lines, strings.TrimSpace(strings.TrimLeft(strings.TrimSpace(line), marks)))
		}
	}
	return lines
}

// inventHead stands in for a mode line. It names each argument as the first clause with a variable there does.
func (p *program) inventHead(of message.Predicate, definitions []mention) string {
	const mostClauses = 20
	names, suffix := make([]string, of.Arity), ""
	if of.Grammar {
		names, suffix = names[:of.Arity-2], "//"
	}
	for _, head := range definitions[:min(len(definitions), mostClauses)] {
		for i, arg := range head.Layout.Args[:min(len(names), len(head.Layout.Args))] {
			t := head.file.wordFrom(arg.Pos).token()
			name := strings.TrimLeft(t.Text, "_")
			isVariable := t.Kind == syntax.VariableToken && len(arg.Args) == 0 && syntax.IsVariableName(name)
			if isVariable && names[i] == "" && !slices.Contains(names, name) {
				names[i] = name
			}
		}
	}
	for i, name := range names {
		if name == "" {
			names[i] = "Arg" + strconv.Itoa(i+1)
		}
	}
	head := syntax.QuoteAtom(of.Name.String())
	if len(names) > 0 {
		head += "(" + strings.Join(names, ", ") + ")"
	}
	return head + suffix
}

// parameters names the arguments that a call has to write: List for +List:list, and Goal for :Goal/2.
func (p page) parameters() (names []string) {
	count := p.Arity
	if p.Grammar {
		count -= 2
	}
	isOther := func(r rune) bool { return !syntax.IsAlphanumeric(r) }
	for i := range count {
		words := strings.FieldsFunc(machine.Parameter(p.Modes[0], i), isOther)
		if at := slices.IndexFunc(words, syntax.IsVariableName); at >= 0 {
			names = append(names, words[at])
		} else {
			names = append(names, "Arg"+strconv.Itoa(i+1))
		}
	}
	return names
}
