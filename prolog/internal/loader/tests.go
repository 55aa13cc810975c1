package loader

import (
	"strconv"

	"chessprolog/prolog/internal/diagnose"
	"chessprolog/prolog/internal/machine"
	"chessprolog/prolog/internal/syntax"
	"chessprolog/prolog/internal/term"
)

// Group is what stands between begin_tests/1,2 and end_tests/1.
type Group struct {
	Name    string
	Options term.Term
	Scope   *machine.Scope
	// Tests has a clause for each test, whose head has the arguments Name and Options.
	Tests []*machine.Clause
	at    diagnose.Place
}

// tests is the part of a unit that concerns plunit.
type tests struct {
	groups []*Group
	group  *Group         // the one that is open
	own    *machine.Scope // set if even the clauses outside groups are private
	// held has the private clauses that are read and not yet stored. A clause
	// can be stored only when it is known which names its scope has.
	held []heldClause
}

type heldClause struct {
	term     term.Term
	file     string
	sentence *syntax.Sentence
	scope    *machine.Scope
	testOf   *Group // nil for a helper
}

// Groups lists the tests that are loaded.
func (l *Loader) Groups() (groups []*Group) {
	for _, u := range l.units {
		groups = append(groups, u.groups...)
	}
	return groups
}

// ConsultPrivately is ConsultText for a file of tests whose every predicate is out of the program's reach.
func (l *Loader) ConsultPrivately(name, text string) *machine.Shield {
	shield := l.m.Shield()
	l.unitFor(name, name).own = shield.Scope
	l.ConsultText(name, text)
	return shield
}

func (l *Loader) openUnit() *unit {
	if l.reading == nil {
		panic(&term.Exception{Formal: term.Make("context_error", term.NewAtom("directive")), Message: "this is a directive, for use in a file"})
	}
	return l.reading.unit
}

func beginTests(m *machine.Machine, args []term.Term) bool {
	l := Of(m)
	u, name := l.openUnit(), m.Syntax.Format(args[0], syntax.Plain)
	l.closeGroup(u, "")
	outer := u.scope
	if u.own != nil {
		outer = u.own
	}
	u.group = &Group{Name: name, Options: term.Nil, Scope: outer.Nest(name), at: l.reading.origin().Place()}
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
	l.closeGroup(u, m.Syntax.Format(args[0], syntax.Plain))
	if u.own == nil {
		l.storeHeld(u)
	}
	return true
}

func (l *Loader) closeGroup(u *unit, name string) {
	if g := u.group; g != nil && g.Name != name {
		l.report.Print(diagnose.Message{Place: g.at, Text: "this begin_tests has no matching `:- end_tests(" + g.Name + ").`"})
	}
	u.group = nil
}

func (l *Loader) finishTests(u *unit) {
	l.closeGroup(u, "")
	l.storeHeld(u)
}

// hold keeps a clause back if it is private, and reports whether it is.
func (l *Loader) hold(r *reading, t term.Term) bool {
	h := heldClause{term: t, file: r.file, sentence: r.sentence, scope: r.own}
	if r.group != nil {
		h.scope = r.group.Scope
	}
	if h.scope == nil {
		return false
	}
	head, _ := l.m.Split(t)
	name, args := term.MustCallable(head)
	switch {
	case r.group != nil && name.String() == "test" && (len(args) == 1 || len(args) == 2):
		h.testOf = r.group
	case r.scope.Lookup(name, len(args)).Dynamic: // shared with the program
		return false
	}
	r.held = append(r.held, h)
	return true
}

func (l *Loader) storeHeld(u *unit) {
	held := u.held
	u.held = nil
	for _, h := range held {
		l.check(l.m.Protect(l.m.Context(), func() {
			c := h.scope.NewClause(h.term, h.file, h.sentence)
			name, args, _ := term.Callable(c.Head)
			if g := h.testOf; g != nil { // each test is a predicate of its own, since names may repeat
				name = term.NewAtom("test " + strconv.Itoa(len(g.Tests)+1))
				if len(args) == 1 {
					args = append(args[:1:1], term.Nil)
				}
				c.Head, g.Tests = term.Apply(name, args), append(g.Tests, c)
			}
			l.m.Add(h.scope.Own(name, len(args)), c, false)
		}), diagnose.Origin{File: h.file, Sentence: h.sentence})
	}
}

// Checked runs f, and reports an error that it raises as a fault at that place.
func (l *Loader) Checked(at diagnose.Place, f func()) {
	where := &syntax.Sentence{Term: term.True, Layout: &syntax.Layout{Pos: at.Pos}}
	l.check(l.m.Protect(l.m.Context(), f), diagnose.Origin{File: at.File, Sentence: where})
}
