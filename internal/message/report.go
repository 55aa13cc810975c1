// Package message puts errors and warnings into words: where, what, and what to try.
//
// Start with report.go, which lays a [Message] out. words.go says what an error term means, thrown.go finds the goal to
// blame for it, and unknown.go, unbound.go and writing.go look there for its cause.
// clauses.go has the loader's warnings.
package message

import (
	"context"
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
)

// Place is a position in a text that the Reporter has been given. The zero Place is nowhere.
type Place struct {
	File string
	Pos  syntax.Pos
}

func (p Place) String() string {
	if p.Pos.Line == 0 {
		return p.File
	}
	return fmt.Sprintf("%s:%d:%d", p.File, p.Pos.Line, p.Pos.Column)
}

// Message is one diagnostic.
type Message struct {
	Place
	Warning  bool
	IsSyntax bool   // it is a syntax error, so a clause has not been read
	Culprit  string // the predicate that raised the error; may be empty
	Text     string
	Hint     string
	Stack    []string // the user's goals, innermost first
	Fix      *Fix     // nil unless the hint has one certain cure
}

// Fix is a cure that an editor can apply: Text takes the place of what lies from From up to To, in the same file.
type Fix struct {
	Title    string
	From, To syntax.Pos
	Text     string
}

// Respell is the fix that writes another name in place of the one that starts at a place.
func Respell(at syntax.Pos, written, meant string) *Fix {
	end := syntax.Pos{Line: at.Line, Column: at.Column + utf8.RuneCountInString(written)}
	return &Fix{Title: "Change " + written + " to " + meant, From: at, To: end, Text: meant}
}

// Reporter prints the diagnostics of one machine.
type Reporter struct {
	m       *machine.Machine
	texts   map[string]*source
	library libraryListing
	Colour  bool
	// NoFlags keeps the flags of the command out of the messages.
	NoFlags bool
	Errors  int // how many have been printed
	// Listener, if set, gets each message in place of user_error.
	Listener func(Message)
	// OnError, if set, also hears of each message that is no warning.
	OnError func(Message)
	// FindLoop, if set, runs a goal again without its effects, to say why it never ends.
	FindLoop func(ctx context.Context, m *machine.Machine, goal term.Term, names map[*term.Var]string) (Loop, bool)
	// MoveHelps, if set, tries a query with goal from of a clause in the place of goal to.
	// It reports whether that keeps the answers that there were, and gives one more.
	MoveHelps func(m *machine.Machine, query term.Term, c *machine.Clause, from, to int) bool
}

// source is the text of a file. It is split into lines when the first message about it is printed.
type source struct {
	whole      string
	lines      []string
	rereadings int
	unread     []int // the lines of its syntax errors
}

func (t *source) split() []string {
	if t.lines == nil {
		t.lines = strings.Split(t.whole, "\n")
	}
	return t.lines
}

// Of returns the machine's Reporter.
func Of(m *machine.Machine) *Reporter {
	r := machine.State[Reporter](m)
	if r.m == nil {
		r.m, r.texts = m, map[string]*source{}
	}
	return r
}

// New returns a second Reporter, for texts that are read and not loaded.
func New(m *machine.Machine) *Reporter { return &Reporter{m: m, texts: map[string]*source{}} }

// Remember keeps the text of a file, so that messages can quote it.
func (r *Reporter) Remember(file, whole string) { r.texts[file] = &source{whole: whole} }

// Print writes msg to user_error.
func (r *Reporter) Print(msg Message) {
	if !msg.Warning {
		r.Errors++
		r.noteUnread(msg)
		if r.OnError != nil {
			r.OnError(msg)
		}
	}
	if r.Listener != nil {
		r.Listener(msg)
		return
	}
	_, _ = io.WriteString(r.m.Streams.UserErr, r.Render(msg, r.Colour)+"\n") // a failure has nowhere to go
}

// Warn prints a warning.
func (r *Reporter) Warn(at Place, text, hint string) {
	r.Print(Message{Place: at, Warning: true, Text: text, Hint: hint})
}

// Render lays msg out, without a final newline.
func (r *Reporter) Render(msg Message, colour bool) string {
	paint := func(code, s string) string {
		if !colour {
			return s
		}
		return "\x1b[" + code + "m" + s + "\x1b[0m"
	}
	var b strings.Builder
	if msg.File != "" {
		b.WriteString(paint("1", msg.Place.String()+":") + " ")
	}
	label, tint := "error:", "1;31"
	if msg.Warning {
		label, tint = "warning:", "1;33"
	}
	b.WriteString(paint(tint, label) + " ")
	if msg.Culprit != "" {
		b.WriteString(msg.Culprit + ": ")
	}
	b.WriteString(msg.Text)
	if line, indent, ok := r.excerpt(msg.Place); ok {
		b.WriteString("\n    " + line + "\n    " + indent + paint(tint, "^"))
	}
	if msg.Hint != "" {
		b.WriteString("\n  " + paint("36", "hint:") + " " + msg.Hint)
	}
	for _, goal := range msg.Stack {
		b.WriteString("\n  " + goal)
	}
	return b.String()
}

// excerpt returns the source line at p, cut to fit a screen, and the blanks that lead up to p.
func (r *Reporter) excerpt(p Place) (line, indent string, ok bool) {
	file := r.texts[p.File]
	if file == nil || p.Pos.Line < 1 {
		return "", "", false
	}
	if p.Pos.Line > len(file.split()) {
		return "", "", false
	}
	const reach = 70
	var shown, blanks strings.Builder
	column := 0
	for _, c := range file.lines[p.Pos.Line-1] {
		column++
		if column > p.Pos.Column+reach {
			break
		}
		if column < p.Pos.Column-reach {
			continue
		}
		blank := ' '
		if c == '\t' {
			blank = c
		} else if unicode.IsControl(c) {
			c = unicode.ReplacementChar
		}
		shown.WriteRune(c)
		if column < p.Pos.Column {
			blanks.WriteRune(blank)
		}
	}
	return shown.String(), blanks.String(), true
}

// Syntax describes a fault in the text of a file.
func Syntax(file string, e *syntax.Error) Message {
	return Message{Place: Place{file, e.Pos}, IsSyntax: !e.Missing, Text: e.Summary(), Hint: e.Hint}
}
