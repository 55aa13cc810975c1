// Package loader reads Prolog files into the database.
//
// It replaces ichiban's, which has no line numbers, stops at the first error,
// hides a file's clauses from its own directives, and cannot load a file twice.
package loader

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/message"
	"chessprolog/internal/text"
)

// MaxFileSize is the size of the largest source file, in bytes.
const MaxFileSize = 64 << 20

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
	// Directive, if set, runs each directive and initialization goal, by calling run.
	Directive func(goal term.Term, at message.Origin, run func(context.Context) (bool, error)) (bool, error)
	// Skip, if set, is asked before each clause whether the reading is to go on from a later place.
	Skip func(file string, at syntax.Bookmark) (to syntax.Bookmark, ok bool)
	// Rewrite, if set, has the last word on each clause and directive, after term_expansion/2.
	Rewrite func(term.Term) term.Term
	// OnUnload hears that a file is about to be loaded again.
	OnUnload []func()

	texts map[string]string // what Files has found, by path

	auxiliaries int // how many predicates goal_expansion/2 has made for closures
}

// unit is a loaded file, with all that it includes.
type unit struct {
	name     string // as the user gave it
	path     string // absolute; the name itself for a text that is no file
	stamps   map[string]time.Time
	clauses  []*machine.Clause
	procs    map[*machine.Proc]*machine.Clause // the first clause of each
	loading  bool
	encoding text.Encoding // until the text names another
	after    []postponed

	into       *machine.Scope // the scope that it is loaded from
	scope      *machine.Scope // where its clauses go: into, or else module
	module     *machine.Scope // the one that it declares, or nil
	declaredAt message.Place
	requests   []request // of those that import the module
	tests
}

// postponed is the goal of an initialization directive.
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

// locate finds a source file. The extension may be left out, and a relative name starts from the file that is loading.
func (l *Loader) locate(name string) string {
	if l.Files != nil {
		return l.supplied(name)
	}
	if found, ok := l.search(name); ok {
		return found
	}
	missing := term.ExistenceError("source_sink", term.NewAtom(name))
	if info, err := os.Stat(name); err == nil && info.IsDir() {
		missing.Because(name + " is a folder, not a file")
	}
	panic(missing)
}

// search is locate for the disk.
func (l *Loader) search(name string) (found string, ok bool) {
	var tries []string
	if l.reading != nil && !filepath.IsAbs(name) {
		beside := filepath.Join(filepath.Dir(l.reading.file), name)
		tries = append(tries, beside+".pl", beside+".prolog", beside)
	}
	tries = append(tries, name+".pl", name+".prolog", name)
	for _, try := range tries {
		if info, err := os.Stat(try); err == nil && !info.IsDir() {
			return try, true
		}
	}
	return "", false
}

func (l *Loader) supplied(name string) (path string) {
	from := ""
	if l.reading != nil {
		from = l.reading.file
	}
	path, text, ok := l.Files(name, from)
	if !ok {
		panic(term.ExistenceError("source_sink", term.NewAtom(name)))
	}
	if l.texts == nil {
		l.texts = map[string]string{}
	}
	l.texts[path] = text
	return path
}

// pathOf gives a file that locate has found the one name by which it is known.
func (l *Loader) pathOf(name string) string {
	if l.Files != nil {
		return name
	}
	return absolute(name)
}

// read returns the text of a file of u, and notes when it was last changed.
func (l *Loader) read(u *unit, name string) string {
	if l.Files != nil {
		return text.Decode([]byte(l.texts[name]))
	}
	data, err := readLimited(name)
	var cause *fs.PathError
	switch {
	case errors.As(err, &cause):
		panic(term.PermissionError("open", "source_sink", term.NewAtom(name)).Because(cause.Err.Error()))
	case len(data) > MaxFileSize:
		panic(term.ResourceError("file_size").Because(fmt.Sprintf("%s is larger than the limit of %d MB", name, MaxFileSize>>20)))
	}
	u.stamps[absolute(name)] = modified(name)
	if _, size := text.Marked(data); size > 0 && absolute(name) == u.path {
		u.encoding = text.UTF8 // a byte-order mark overrules the option and the flag
	}
	return text.Decode(data)
}

func readLimited(name string) ([]byte, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, MaxFileSize+1))
}

// absolute returns the path by which Prolog knows a file. It has / between its parts, on Windows too.
func absolute(name string) string {
	if path, err := filepath.Abs(name); err == nil {
		return filepath.ToSlash(path)
	}
	return name
}

func modified(name string) time.Time {
	if info, err := os.Stat(name); err == nil {
		return info.ModTime()
	}
	return time.Time{}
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
		u = &unit{name: name, path: path, stamps: map[string]time.Time{}}
		l.units = append(l.units, u)
	}
	return u
}

// Consult loads a file, in place of what an earlier load of it gave. It reports
// the faults in the file and goes on; it raises an error only if there is no file to read.
func (l *Loader) Consult(name string) { l.consult(l.locate(name), request{into: l.m.User}) }

func (l *Loader) consult(located string, r request) {
	u := l.unitFor(located, l.pathOf(located))
	u.encoding = cmp.Or(r.encoding, l.m.Streams.Encoding)
	l.loadText(u, l.read(u, located), r)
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
	l.report.Remember(u.name, source)
	src := syntax.LimitedText(source, l.m)
	syntax.SetEncoding(src, cmp.Or(u.encoding, text.UTF8))
	l.load(u, src, r)
}

// load reads src into the scope of r. If it proves to be a module, r says what to import.
func (l *Loader) load(u *unit, src syntax.Source, r request) {
	if u.loading { // files may load each other
		l.serve(u, r)
		return
	}
	l.unload(u)
	outer := l.m.Syntax
	defer func() { u.loading, l.m.Syntax = false, outer }()
	u.loading, u.into, u.scope, u.module, l.m.Syntax = true, r.into, r.into, nil, r.into.Syntax()
	l.readAll(&reading{unit: u, file: u.name}, src)
	l.closeGroups(u)
	if u.loading, l.m.Syntax = false, outer; u.module != nil {
		l.checkExports(u)
		for _, earlier := range u.requests {
			l.importFrom(u.module, earlier)
		}
		l.serve(u, r)
	}
	for _, p := range u.after {
		l.run(p.goal, p.origin)
	}
}

func (l *Loader) unload(u *unit) {
	if u.into != nil {
		for _, tell := range l.OnUnload {
			tell()
		}
	}
	for _, c := range u.clauses {
		l.m.Erase(c)
	}
	for p := range u.procs {
		if p.File == u.path && !p.Dynamic && !p.Multifile {
			l.m.Abolish(p)
		}
	}
	u.groups, u.group = nil, nil
	u.clauses, u.after, u.procs = nil, nil, map[*machine.Proc]*machine.Clause{}
}

// Make reloads the files that have changed, and returns their names.
func (l *Loader) Make() []string {
	var reloaded []string
	for _, u := range slices.Clone(l.units) {
		for path, stamp := range u.stamps {
			if now := modified(path); !now.IsZero() && !now.Equal(stamp) {
				clear(u.stamps)
				l.loadText(u, l.read(u, u.path), request{into: u.into, only: true})
				reloaded = append(reloaded, u.name)
				break
			}
		}
	}
	return reloaded
}
