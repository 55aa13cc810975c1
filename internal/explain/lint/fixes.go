package lint

import (
	"strings"

	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/message"
	"chessprolog/internal/message/mistake"
)

// This file turns the cures that are certain into edits.

// noteCure is note for a mistake that is mended by writing cure in place of the phrase.
func (c *Checker) noteCure(cl *clause, at phrase, m mistake.Mistake, cure term.Term) {
	c.noteFix(cl, at, m, c.replacement(cl, at, cure, cl.nameOf()))
}

func (c *Checker) noteFix(cl *clause, at phrase, m mistake.Mistake, fix *message.Fix) {
	place := message.Place{File: cl.file.name, Pos: at.layout.Pos}
	msg := message.Message{Place: place, Warning: true, Text: m.Problem, Hint: m.Cure, Fix: fix}
	c.add(cl.file, m.Cause, msg, at.layout)
}

// replacement returns the edit that writes cure in place of old. It is nil unless the text there reads as exactly old,
// which a part of a translated grammar rule does not, and has no comment to lose.
func (c *Checker) replacement(cl *clause, old phrase, cure term.Term, names map[*term.Var]string) *message.Fix {
	from, to := old.layout.Pos, cl.file.end(old.layout)
	written := strings.TrimSuffix(cl.file.from(from), cl.file.from(to))
	dialect := cl.module.syntax()
	read, err := dialect.Parse(written, &c.m.Store)
	if err != nil || !c.m.Variant(read.Term, old.term) || len(syntax.Comments(written)) > 0 {
		return nil
	}
	style := syntax.Style{Quoted: true, Spacing: true, Names: message.WithBlanks(cure, names), Poll: c.m.Poll}
	text := dialect.Format(cure, style)
	if name, sides, _ := term.Callable(cure); len(sides) == 2 && isRelation(dialect, name) {
		style.Priority, style.Operand = relationPriority-1, true
		text = dialect.Format(sides[0], style) + " " + name.String() + " " + dialect.Format(sides[1], style)
	}
	return &message.Fix{Title: "Write " + text, From: from, To: to, Text: text}
}

// relationPriority is that of = and the comparisons, which people write with a space on each side.
const relationPriority = 700

func isRelation(dialect *syntax.Dialect, name term.Atom) bool {
	op, ok := dialect.Operator(name, syntax.Infix)
	return ok && op.Priority == relationPriority
}

// fixUnknown returns the edit that gives a goal the predicate that was meant, or nil.
func (w *walk) fixUnknown(g phrase, guess message.Guess) *message.Fix {
	if guess.Library != "" {
		return w.addImport(guess.Library)
	}
	written := syntax.QuoteAtom(keyOf(g.term).name.String())
	if guess.Name == "" || !strings.HasPrefix(w.cl.file.from(g.layout.Pos), written) {
		return nil
	}
	isInfix := len(g.layout.Args) > 0 && g.layout.Args[0].Pos == g.layout.Pos
	if isInfix {
		return nil
	}
	return message.Respell(g.layout.Pos, written, syntax.QuoteAtom(guess.Name))
}

// addImport puts use_module/1 before the first sentence of the file, or after that if it declares a module.
func (w *walk) addImport(library string) *message.Fix {
	directive := ":- use_module(library(" + library + "))."
	fix := &message.Fix{Title: "Add " + directive}
	source := syntax.TextSource(w.cl.file.text)
	first, err := w.cl.module.syntax().Read(source, &w.m.Store)
	if err != nil || strings.HasPrefix(w.cl.file.text, "#") {
		return nil
	}
	goal, isDirective := term.Match(first.Term, term.Neck, 1)
	switch {
	case isDirective && message.IsNamed(goal[0], "encoding"): // the module may be declared after it
		return nil
	case isDirective && message.IsNamed(goal[0], "module"):
		fix.From, fix.Text = syntax.BookmarkOf(source).Pos(), "\n"+directive
	default:
		fix.From, fix.Text = syntax.Pos{Line: 1, Column: 1}, directive+"\n\n"
	}
	fix.To = fix.From
	return fix
}
