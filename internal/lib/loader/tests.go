package loader

import (
	"slices"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/message"
)

// Group is what stands between begin_tests/1,2 and end_tests/1.
type Group struct {
	Name    string
	Options term.Term
	Scope   *machine.Scope // of its helpers
	Tests   []Test
	at      message.Place
	outer   *Group // the one that was open at its start
}

// Test is a clause whose head has the arguments Name and Options. No predicate has it, so no program can inspect it.
type Test struct {
	*machine.Clause
	// Extent is its text, with the layout before it. It is zero for a test that term_expansion/2 has made.
	Extent Extent
	// BodyStart is where its first goal stands, if it has an Extent and a body.
	BodyStart syntax.Pos
}

// Extent is a stretch of a text.
type Extent struct{ From, To syntax.Bookmark }

// tests is the part of a unit that concerns plunit.
type tests struct {
	groups []*Group
	group  *Group // the one that is open
}

// Groups lists the tests that are loaded.
func (l *Loader) Groups() (groups []*Group) {
	for _, u := range l.units {
		groups = append(groups, u.groups...)
	}
	return groups
}

func (l *Loader) openUnit() *unit {
	if l.reading == nil {
		formal := term.Make("context_error", term.NewAtom("directive"))
		panic(&term.Exception{Formal: formal, Message: "this is a directive, for use in a file"})
	}
	return l.reading.unit
}

func beginTests(m *machine.Machine, args []term.Term) bool {
	l := Of(m)
	u, name := l.openUnit(), m.Syntax.Format(args[0], syntax.Plain)
	u.group = &Group{
		Name: name, Options: term.Nil, Scope: u.home().Nest(name),
		at: l.reading.origin().Place(), outer: u.group,
	}
	m.Syntax = u.group.Scope.Syntax() // as a module does, it has flags and operators of its own
	if len(args) == 2 {
		u.group.Options = m.Copy(term.List(term.MustList(args[1])...))
	}
	u.groups = append(u.groups, u.group)
	return true
}

func endTests(m *machine.Machine, args []term.Term) bool {
	l := Of(m)
	u := l.openUnit()
	if u.group == nil {
		panic(term.ExistenceError("begin_tests", args[0]))
	}
	if u.group.Name != m.Syntax.Format(args[0], syntax.Plain) {
		l.report.Print(u.group.unclosed())
	}
	u.group = u.group.outer
	m.Syntax = u.home().Syntax()
	return true
}

func (g *Group) unclosed() message.Message {
	return message.Message{Place: g.at, Text: "this begin_tests has no matching `:- end_tests(" + g.Name + ").`"}
}

// closeGroups ends the groups that are open at the end of a file.
// SWI-Prolog runs them, so that is worth only a warning.
func (l *Loader) closeGroups(u *unit) {
	for ; u.group != nil; u.group = u.group.outer {
		msg := u.group.unclosed()
		msg.Warning = true
		l.report.Print(msg)
	}
}

// home is the scope of the clauses and directives that are being read.
func (u *unit) home() *machine.Scope {
	if u.group != nil {
		return u.group.Scope
	}
	return u.scope
}

// outsideTests is where a file goes that is loaded into scope. Several groups may load it, so it is none's own.
func (l *Loader) outsideTests(scope *machine.Scope) *machine.Scope {
	for _, u := range l.units {
		if slices.ContainsFunc(u.groups, func(g *Group) bool { return g.Scope == scope }) {
			return u.scope
		}
	}
	return scope
}

// keepTest keeps t if it is a test of the open group, and reports whether it is.
func (l *Loader) keepTest(r *reading, t term.Term) bool {
	if r.group == nil {
		return false
	}
	_, head, _ := r.home().Split(t)
	name, args, _ := term.Callable(head)
	if name.String() != "test" || (len(args) != 1 && len(args) != 2) {
		return false
	}
	test := Test{Clause: r.home().NewClause(t, r.file, r.sentence)}
	if len(args) == 1 {
		test.Head = term.Pair(name, test.Args()[0], term.Nil)
	}
	if t == r.sentence.Term {
		test.Extent = r.extent
		if _, hasBody := term.Match(t, term.Neck, 2); hasBody {
			test.BodyStart = r.sentence.Layout.Args[1].Pos
		}
	}
	r.group.Tests = append(r.group.Tests, test)
	return true
}

// Checked runs f, and reports an error that it raises as a fault at that place.
func (l *Loader) Checked(at message.Place, f func()) {
	where := &syntax.Sentence{Term: term.True, Layout: &syntax.Layout{Pos: at.Pos}}
	l.check(l.m.Protect(l.m.Context(), f), message.Origin{File: at.File, Sentence: where})
}

// ConsultFile is Consult for any scope.
func (l *Loader) ConsultFile(scope *machine.Scope, name string) {
	l.consult(l.locate(name), request{into: scope})
}
