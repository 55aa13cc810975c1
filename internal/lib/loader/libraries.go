package loader

import (
	_ "embed"
	"strconv"
	"strings"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
)

// libraryExports has a line such as "dif: dif/2" for each standard library.
//
//go:embed libraries.txt
var libraryExports string

// libraryModule returns the scope of library(name) if its names exist only where it is imported, or else nil.
func (l *Loader) libraryModule(name string) *machine.Scope {
	return l.m.LibraryModule(strings.TrimPrefix(name, "clp/"))
}

func (l *Loader) hasLibrary(name string) bool {
	return machine.IsStandardLibrary(name) || l.libraryModule(name) != nil
}

// useLibrary imports from library(name), which must exist.
func (l *Loader) useLibrary(name string, r request) {
	if module := l.libraryModule(name); module != nil {
		l.importFrom(module, r)
		return
	}
	// The predicates are there anyway.
	// Importing them matters where user, which other modules fall back on, has its own.
	var all []*machine.Proc
	if r.into != l.m.User || r.reexport {
		all = l.exportsOf(name)
	}
	l.importProcs(all, r, l.m.LibraryProc)
}

// exportsOf lists the predicates of a standard library.
func (l *Loader) exportsOf(library string) (exports []*machine.Proc) {
	_, rest, _ := strings.Cut(libraryExports, "\n"+library+":")
	line, _, _ := strings.Cut(rest, "\n")
	for indicator := range strings.FieldsSeq(line) {
		slash := strings.LastIndexByte(indicator, '/')
		arity, _ := strconv.Atoi(indicator[slash+1:])
		if p := l.m.LibraryProc(term.NewAtom(indicator[:slash]), arity); p != nil {
			exports = append(exports, p)
		}
	}
	return exports
}

// tolerateOperators lets a program for a missing constraint library be read,
// so that it gets one message rather than one a clause.
func tolerateOperators(d *syntax.Dialect, library string) {
	define := func(priority int, specifier syntax.Specifier, names string) {
		for name := range strings.FieldsSeq(names) {
			d.Define(syntax.Operator{Name: term.NewAtom(name), Priority: priority, Specifier: specifier})
		}
	}
	switch {
	case library == "chr":
		define(1180, syntax.XFY, `<=> ==> @ \`)
		define(1150, syntax.FX, "chr_constraint")
	case strings.HasPrefix(library, "clp"):
		define(700, syntax.XFY, `#= #\= #< #> #=< #>= in ins #<==> #==> #<== #\/ #/\`)
		define(450, syntax.XFY, "..")
	}
}
