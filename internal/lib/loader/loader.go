// Package loader reads Prolog files into the database.
//
// It replaces ichiban's, which has no line numbers, stops at the first error,
// hides a file's clauses from its own directives, and cannot load a file twice.
//
// Start with [Loader.Consult]. It finds the file (search.go), reads it one sentence at a time (reading.go),
// expands each (expand.go, grammar.go), and runs the directive or stores the clause (predicates.go).
// A [Survey] takes the same path and runs nothing; `check` reads programs that way.
package loader

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/message"
	"chessprolog/internal/text"
)

// Loader knows which files a machine has loaded.
type Loader struct {
	m       *machine.Machine
	report  *message.Reporter
	units   []*unit  // oldest first
	reading *reading // the innermost text that is being read
	// Main is the goal of initialization(Main, main), or nil.
	Main term.Term

	// Files, if set, stands in for the disk. It finds what name means in the file from, which may be "".
	Files func(name, from string) (path, text string, ok bool)
	// Overlay, if set, gives the text to read in place of the file with that absolute path,
	// as an editor's unsaved text.
	Overlay func(path string) (source string, ok bool)
	// Supervise, if set, decides where a file that the program asks for is loaded, by calling load or not.
	// Unless again is true, load only imports from a file that is loaded already.
	Supervise func(path string, into *machine.Scope, load func(into *machine.Scope, again bool))
	// Expansion, if set, runs each call of term_expansion/2 and its kin, by calling run.
	Expansion func(hook *machine.Proc, at message.Origin, run func(context.Context) (bool, error)) (bool, error)
	// Directive, if set, runs each directive and initialization goal, by calling run.
	Directive func(goal term.Term, at message.Origin, run func(context.Context) (bool, error)) (bool, error)
	// Skip, if set, is asked before each clause whether the reading is to go on from a later place.
	Skip func(file string, at syntax.Bookmark) (to syntax.Bookmark, ok bool)
	// Rewrite, if set, has the last word on each clause and directive, after term_expansion/2.
	Rewrite func(term.Term) term.Term
	// OnUnload hears that a file is about to be loaded again.
	OnUnload []func()

	texts map[string]string // what Files has found, by path
	// importedByName has the names that use_module/2 has listed, each with the file that did so, or nil.
	importedByName map[*machine.Proc]*unit
	functions      map[function]bool // those of arithmetic_function/1
	survey         *Survey           // nil in a real load
	atHalt         []postponed       // the goals of at_halt/1 that no file has given
	auxiliaries    int               // how many predicates goal_expansion/2 has made for closures

	calledFunctions []calledFunction // on dicts, since the outermost file began
}

// unit is a loaded file, with all that it includes.
type unit struct {
	name     string // as the user gave it
	path     string // absolute; the name itself for a text that is no file
	stamps   map[string]time.Time
	claimed  map[*machine.Proc]bool // by this load or an earlier one
	loading  bool
	encoding text.Encoding // until the text names another
	contents

	into       *machine.Scope // the scope that it is loaded from
	scope      *machine.Scope // where its clauses go: into, or else module
	module     *machine.Scope // the one that it declares, or nil
	declaredAt message.Place
	requests   []request // of those that import the module
	tests
}

// contents is what one load of a unit has given.
type contents struct {
	clauses    []*machine.Clause
	firstLines map[*machine.Proc]int  // where the first clause of each predicate stands
	dynamic    map[*machine.Proc]bool // those that it declares so
	after      []postponed            // of initialization/1
	atHalt     []postponed
}

// postponed is a goal that is to run later.
type postponed struct {
	goal   term.Term
	origin message.Origin
}

// Of returns the machine's Loader.
func Of(m *machine.Machine) *Loader {
	l := machine.State[Loader](m)
	l.m, l.report = m, message.Of(m)
	return l
}

func (l *Loader) find(path string) *unit {
	if i := slices.IndexFunc(l.units, func(u *unit) bool { return u.path == path }); i >= 0 {
		return l.units[i]
	}
	return nil
}

func (l *Loader) unitFor(name, path string) *unit {
	u := l.find(path)
	if u == nil {
		u = &unit{name: name, path: path, stamps: map[string]time.Time{}, claimed: map[*machine.Proc]bool{}}
		l.units = append(l.units, u)
	}
	return u
}

// Consult loads a file, in place of what an earlier load of it gave. It reports
// the faults in the file and goes on; it raises an error only if there is no file to read.
func (l *Loader) Consult(name string) { l.consult(l.locate(name), request{into: l.m.User}) }

func (l *Loader) consult(located string, r request) {
	u := l.unitFor(located, l.pathOf(located))
	if l.survey.hasRead(u.path) {
		l.serve(u, r)
		return
	}
	u.encoding = cmp.Or(r.encoding, l.m.Streams.Encoding)
	l.loadText(u, l.read(u, located), r)
}

// fetch deals with a file that the program asks for. Unless again is true, one that is loaded is only imported.
func (l *Loader) fetch(name string, r request, again bool) {
	located := l.locate(name)
	load := func(into *machine.Scope, allowAgain bool) {
		r.into = into
		u := l.find(l.pathOf(located))
		if u == nil || (again && allowAgain) {
			l.consult(located, r)
		} else {
			l.serve(u, r)
		}
		if r.testUnit != nil && !l.isModule(located) {
			r.testUnit.HasProgram = true
		}
	}
	if l.Supervise != nil {
		l.Supervise(l.pathOf(located), r.into, load)
	} else {
		load(r.into, true)
	}
}

func (l *Loader) isModule(located string) bool {
	u := l.find(l.pathOf(located))
	return u != nil && u.module != nil
}

// ConsultText is Consult for text that is not in a file.
func (l *Loader) ConsultText(name, source string) {
	l.ConsultInto(l.m.User, name, text.Decode([]byte(source)))
}

// ConsultInto is ConsultText for any scope, and a text that is already decoded.
// If the scope is no module, module/2 in the text only defines its operators.
func (l *Loader) ConsultInto(scope *machine.Scope, name, text string) {
	l.loadText(l.unitFor(name, name), text, request{into: scope})
}

// Scope returns the scope that clauses are being read into, or user.
func (l *Loader) Scope() *machine.Scope {
	if l.reading == nil {
		return l.m.User
	}
	return l.reading.scope
}

func (l *Loader) loadText(u *unit, source string, r request) {
	l.load(u, l.open(u.name, u.path, source, cmp.Or(u.encoding, text.UTF8)), r)
}

// open makes a text ready to read, and keeps it for messages to quote.
func (l *Loader) open(name, path, source string, encoding text.Encoding) syntax.Source {
	l.report.Remember(name, source)
	if l.survey != nil {
		l.survey.Texts = append(l.survey.Texts, &Text{Name: name, Path: path, Source: source})
	}
	if rest, ok := strings.CutPrefix(source, "#"); ok { // such a first line is skipped, as that of a script is
		source = "%" + rest
	}
	src := syntax.LimitedText(source, l.m)
	syntax.SetEncoding(src, encoding)
	if l.survey != nil {
		syntax.PlaceItems(src)
	}
	return src
}

// load reads src into the scope of r. If it proves to be a module, r says what to import.
func (l *Loader) load(u *unit, src syntax.Source, r request) {
	if u.loading { // files may load each other
		l.serve(u, r)
		return
	}
	shared := l.unload(u)
	l.readUnit(u, src, r.into)
	l.restoreOrder(u, shared)
	u.release()
	if u.module != nil {
		l.checkExports(u)
		for _, earlier := range u.requests {
			l.importFrom(u.module, earlier)
		}
		l.serve(u, r)
	}
	if l.reading == nil {
		l.checkFunctions()
	}
	for _, p := range u.after {
		l.run(p.goal, p.origin)
	}
}

func (l *Loader) readUnit(u *unit, src syntax.Source, into *machine.Scope) {
	outer := l.m.Syntax
	defer func() { u.loading, l.m.Syntax = false, outer }()
	u.loading, l.m.Syntax = true, into.Syntax()
	u.into, u.scope, u.module = into, into, nil
	l.readAll(&reading{unit: u, file: u.name}, src)
	l.closeGroups(u)
}
