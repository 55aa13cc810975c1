package loader

import (
	"cmp"
	"slices"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/lib/inout"
	"chessprolog/internal/message"
)

// lacks is the error for a feature that is not here.
func lacks(kind string, culprit term.Term, feature string) *term.Exception {
	return term.ExistenceError(kind, culprit).Because(message.Lacks(feature))
}

// eachFile visits the names of the files in spec, each with r for its scope. It deals with libraries itself.
func (l *Loader) eachFile(spec term.Term, r request, visit func(name string, r request)) {
	l.m.User.EachItem(spec, func(into *machine.Scope, spec term.Term) {
		r.into, r.testUnit = l.outsideTests(into), nil
		if r.into != into {
			r.testUnit = into
		}
		if l.reading != nil {
			r.importer = l.reading.unit
		}
		alias, path, _ := term.Callable(spec)
		isLibrary := len(path) == 1 && alias == atomLibrary
		if isLibrary && l.hasLibrary(inout.PathText(l.m, path[0])) {
			l.useLibrary(inout.PathText(l.m, path[0]), r)
			return
		}
		if len(path) != 1 {
			if l.Files == nil {
				l.m.CheckAccess("open", "source_sink", spec)
			}
			visit(inout.PathText(l.m, spec), r)
			return
		}
		switch name, found := l.findAlias(spec); {
		case found:
			visit(name, r)
		case isLibrary:
			name = inout.PathText(l.m, path[0])
			tolerateOperators(r.into.Syntax(), name)
			panic(lacks("source_sink", spec, "library("+name+")"))
		case l.Files != nil: // no folder matters there, so neither does an alias for one
			visit(inout.PathText(l.m, path[0]), r)
		default:
			panic(term.ExistenceError("source_sink", spec))
		}
	})
}

// findAlias returns the first source file that Alias(Path) names.
func (l *Loader) findAlias(spec term.Term) (name string, found bool) {
	if l.Files != nil {
		return "", false
	}
	for _, path := range inout.ExpandAlias(l.m, spec) {
		l.m.CheckAccess("open", "source_sink", spec)
		name, found = l.search(path)
		if found {
			break
		}
	}
	return name, found
}

func existsSource(m *machine.Machine, args []term.Term) bool {
	l, spec := Of(m), args[0]
	if name, ok := term.Match(spec, atomLibrary, 1); ok && l.hasLibrary(inout.PathText(m, name[0])) {
		return true
	}
	if l.Files != nil && !inout.IsAlias(spec) {
		_, _, found := l.Files(inout.PathText(m, spec), l.place().File)
		return found
	}
	_, found := l.findAlias(spec)
	return found
}

func loadFiles(m *machine.Machine, args []term.Term) bool {
	files, options := args[0], map[string]term.Term{}
	for _, option := range slices.Backward(term.MustList(args[1])) {
		if name, values, _ := term.Callable(option); len(values) == 1 {
			options[name.String()] = values[0]
		}
	}
	r := requestFor(m, cmp.Or[term.Term](options["imports"], term.NewAtom("all")))
	r.reexport = term.Is(options["reexport"], term.True)
	if name := options["encoding"]; name != nil {
		r.encoding = inout.MustEncoding(name)
	}
	l, when := Of(m), cmp.Or[term.Term](options["if"], term.True)
	switch {
	case options["stream"] != nil:
		l.loadStream(files, options["stream"], r)
		return true
	case term.Is(when, term.NewAtom("exists")):
		return l.consultEach(l.existing(files), r)
	case term.Is(when, term.True):
		return l.consultEach(files, r)
	}
	return l.use(files, r)
}

// loadStream reads clauses from a stream, in place of what an earlier load under that name gave.
func (l *Loader) loadStream(name, from term.Term, r request) {
	if l.survey != nil {
		l.survey.Incomplete = true
		return
	}
	into, name := l.m.User.Strip(name)
	r.into = l.outsideTests(into)
	source := l.m.NewVar()
	l.m.Once(term.Make("read_string", from, l.m.NewVar(), source))
	label := "<" + inout.PathText(l.m, name) + ">" // it is no file, and replaces none
	l.loadText(l.unitFor(label, label), string(term.Deref(source).(term.String)), r)
}

// existing lists those of files that exist.
func (l *Loader) existing(files term.Term) term.Term {
	var found []term.Term
	l.m.User.EachItem(files, func(into *machine.Scope, file term.Term) {
		if existsSource(l.m, []term.Term{file}) {
			found = append(found, into.WithModule(file))
		}
	})
	return term.List(found...)
}

// checkEncoding is all that is left to do for the directive encoding/1, since the reader has obeyed it.
func checkEncoding(_ *machine.Machine, args []term.Term) bool {
	inout.MustEncoding(args[0])
	return true
}
