package loader

import (
	"fmt"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
)

// A file claims each predicate that it has a clause for, and each that it is the first to declare.
// Its first clause for a predicate that it has not claimed replaces the clauses that were there,
// unless the predicate is multifile.

// store adds a clause of the text that is being read.
func (l *Loader) store(r *reading, t term.Term) {
	c := r.home().NewClause(t, r.file, r.sentence)
	owner, _, _ := r.home().Split(t)
	name, args, _ := term.Callable(c.Head)
	p := l.own(owner, name, len(args))
	l.noteClause(r, p, nil)
	l.m.Add(p, c, false)
	r.clauses = append(r.clauses, c)
}

// Declare returns the predicate that a declaration such as dynamic/1 is about, and defines it if need be.
func (l *Loader) Declare(scope *machine.Scope, name term.Atom, arity int) *machine.Proc {
	p := l.own(scope, name, arity)
	if r := l.reading; r != nil && p.File == "" {
		r.claim(p)
	}
	return p
}

// MakeDynamic declares p dynamic. It stays so even if the file that is loading goes on to replace its clauses.
func (l *Loader) MakeDynamic(p *machine.Proc) {
	p.Dynamic = true
	if r := l.reading; r != nil {
		r.dynamic[p] = true
	}
}

// own returns the scope's own predicate of that name, which hides one that the scope has imported.
func (l *Loader) own(scope *machine.Scope, name term.Atom, arity int) *machine.Proc {
	p := scope.Lookup(name, arity)
	theirs := p.Target()
	if !p.Imported() || !theirs.Defined() {
		return scope.Own(name, arity)
	}
	indicator := l.show(term.Indicator(name, arity))
	if _, byName := l.importedByName[p]; byName {
		fault := term.PermissionError("redefine", "imported_procedure", theirs.Indicator())
		panic(fault.Because("take " + indicator + " out of the list of use_module/2, or give this one another name"))
	}
	if theirs.IsUsers() && !theirs.Scope.Private { // a hand-out is no module to the student
		l.warnOfOverride(l.place(), indicator, theirs.Scope)
	}
	return scope.Own(name, arity)
}

func (u *unit) claim(p *machine.Proc) {
	u.claimed[p], p.File = true, u.path
}

// noteClause hears that the sentence in hand is a clause of p. head is the layout of its head, and may be nil.
func (l *Loader) noteClause(r *reading, p *machine.Proc, head *syntax.Layout) {
	firstLine, begun := r.firstLines[p]
	mayBeApart := p.Discontiguous || p.Dynamic || p.Multifile || r.unchecked["discontiguous"]
	switch {
	case !begun:
		r.firstLines[p] = r.sentence.Layout.Pos.Line
		l.begin(r, p)
	case p == r.previous, r.previous == nil, mayBeApart, r.warned[p]:
	default:
		r.warned[p] = true
		l.complain(ApartFault, l.report.Apart(r.file, r.sentence, l.show(p.Indicator()), firstLine), head)
	}
	r.previous = p
}

// begin makes way for the first clause that a file has for p.
func (l *Loader) begin(r *reading, p *machine.Proc) {
	if isHook(l.m, p) {
		p.Dynamic, p.Multifile = true, true
	}
	var replaced []*machine.Clause
	if !p.Multifile {
		for _, c := range p.Clauses() {
			if wasAsserted := c.Source == nil; !wasAsserted || !r.claimed[p] {
				replaced = append(replaced, c)
			}
		}
	}
	if len(replaced) > 0 {
		l.warnOfReplacing(r, p)
		if !r.claimed[p] {
			p.Dynamic = r.dynamic[p]
		}
	}
	for _, c := range replaced {
		l.m.Erase(c)
	}
	r.claim(p)
}

func (l *Loader) warnOfReplacing(r *reading, p *machine.Proc) {
	at, indicator := r.origin().Place(), l.show(p.Indicator())
	other := l.find(p.File)
	if other == nil {
		l.report.Warn(at, indicator+" replaces the clauses that were asserted for it",
			"to add to them, put `:- dynamic "+indicator+".` above this clause")
		return
	}
	hint := "to keep the clauses of both files, put `:- multifile " + indicator + ".` in each"
	if p.Dynamic { // that cure would double the facts that a program has saved
		hint = "if this file holds saved facts, that is as it should be; otherwise, " + hint
	}
	l.report.Warn(at, fmt.Sprintf("%s replaces its definition in %s", indicator, other.name), hint)
}
