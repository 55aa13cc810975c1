// Package lint finds mistakes in a program without running any of it.
//
// A false alarm teaches a student to ignore the next one, so each check reports only what is certain, or as good as.
//
// The loader reads the program (loader.Survey). Start with [Checker.Read], and then [Checker.Findings].
package lint

import (
	"cmp"
	"slices"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/message"
)

// MaxFindings is how many findings one check reports.
const MaxFindings = 500

// Finding is one mistake.
type Finding struct {
	message.Message
	End   syntax.Pos // just past its last character
	Cause string     // its kind, as a fixed word for programs
}

// Checker judges the files of one program together.
type Checker struct {
	m      *machine.Machine // on which the program is surveyed
	loaded *machine.Machine // has what the program may take for granted
	report *message.Reporter
	files  []*file
	byProc map[*machine.Proc]*predicate
	// predicates and clauses are in the order of reading. A directive is a clause without a head.
	predicates []*predicate
	clauses    []*clause
	anywhere   map[key]*predicate // the latest of each name, in whatever module
	// changing holds the names that the program asserts, retracts or asks about, which may be defined only later.
	changing map[key]bool
	// open says that the program makes predicates whose names its text does not show.
	open     bool
	rewrites bool // it has term_expansion/2 or its kin, so the text is not what will run
	lost     bool // a clause could not be read
	unknowns map[message.Predicate]unknown
	findings []Finding
	index    *Index // while that is being made
}

// New returns a Checker for a program that is surveyed on m. What loaded has from other files counts as defined.
// Its methods raise errors as builtins do.
func New(m, loaded *machine.Machine) *Checker {
	return &Checker{
		m: m, loaded: loaded, report: message.Of(m),
		byProc:   map[*machine.Proc]*predicate{},
		anywhere: map[key]*predicate{},
		changing: map[key]bool{},
		unknowns: map[message.Predicate]unknown{},
	}
}

// Findings judges what has been read. They come in the order of the files and of their lines.
func (c *Checker) Findings() []Finding {
	for _, cl := range c.clauses {
		c.m.Poll()
		if cl.file.named && !cl.conditional && !c.rewrites {
			c.checkBody(cl)
		}
	}
	for _, p := range c.predicates {
		c.m.Poll()
		if c.isFixed(p) && p.clauses[0].file.named {
			c.checkPredicate(p)
		}
	}
	order := func(f Finding) int {
		return slices.IndexFunc(c.files, func(in *file) bool { return in.name == f.File })
	}
	slices.SortStableFunc(c.findings, func(a, b Finding) int {
		return cmp.Or(order(a)-order(b), a.Pos.Line-b.Pos.Line, a.Pos.Column-b.Pos.Column)
	})
	return c.findings
}

// Render lays a finding out as the loader would, with its line of source.
func (c *Checker) Render(f Finding, colour bool) string { return c.report.Render(f.Message, colour) }

// add records msg, which is about the term at its place. That term has the given layout, if it is more than one token.
func (c *Checker) add(f *file, cause string, msg message.Message, layout *syntax.Layout) {
	if layout == nil {
		layout = &syntax.Layout{Pos: msg.Pos}
	}
	if len(c.findings) < MaxFindings {
		c.findings = append(c.findings, Finding{msg, f.end(layout), cause})
	}
}

func (c *Checker) warn(f *file, at *syntax.Layout, cause, text, hint string) {
	place := message.Place{File: f.name, Pos: at.Pos}
	c.add(f, cause, message.Message{Place: place, Warning: true, Text: text, Hint: hint}, at)
}

func (c *Checker) refuse(f *file, at *syntax.Layout, cause, text, hint string) {
	c.add(f, cause, message.Message{Place: message.Place{File: f.name, Pos: at.Pos}, Text: text, Hint: hint}, at)
}
