package loader

import (
	"fmt"
	"io"
	"strings"

	"chessprolog/prolog/internal/diagnose"
	"chessprolog/prolog/internal/machine"
	"chessprolog/prolog/internal/syntax"
	"chessprolog/prolog/internal/term"
)

// InstallStandard adds the libraries that come with the host.
func InstallStandard(m *machine.Machine, libs []machine.Library) {
	const about = 900
	all := make([]machine.Declaration, 0, about)
	for i := range libs {
		all = appendDeclarations(all, m, &libs[i])
	}
	m.Libraries = libs
	m.Defer(all)
}

// Install adds a library.
func Install(m *machine.Machine, lib machine.Library) error {
	m.Libraries = append(m.Libraries, lib)
	for _, d := range appendDeclarations(nil, m, &lib) {
		if !m.Define(d) {
			return fmt.Errorf("library %s: %q is not a mode line like \"name(+In, -Out) is det\"", lib.Title, d.Modes)
		}
	}
	return nil
}

// appendDeclarations reads only the mode lines of a library's Prolog. The rest waits until a predicate is first used.
func appendDeclarations(all []machine.Declaration, m *machine.Machine, lib *machine.Library) []machine.Declaration {
	for i := range lib.Builtins {
		all = append(all, machine.Declaration{Modes: lib.Builtins[i].Modes, Builtin: &lib.Builtins[i]})
	}
	if lib.Source == "" {
		return all
	}
	scope, loaded := m.NewScope(strings.TrimSuffix(lib.File, ".pl"), lib.Origin), false
	file := &machine.LibraryFile{Scope: scope, Load: func() {
		if !loaded {
			loaded = true
			loadLibrary(m, scope, *lib)
		}
	}}
	for line := range strings.Lines(lib.Source) {
		if modes, ok := strings.CutPrefix(line, "%!"); ok {
			all = append(all, machine.Declaration{Modes: strings.TrimSpace(modes), File: file})
		}
	}
	return all
}

// loadLibrary reads with the standard operators and flags, whatever the user has made of them.
func loadLibrary(m *machine.Machine, scope *machine.Scope, lib machine.Library) {
	defer m.Uninterrupted()()
	diagnose.Of(m).Remember(lib.File, lib.Source)
	dialect, src := syntax.NewDialect(), syntax.TextSource(lib.Source)
	for {
		sentence, err := dialect.Read(src, &m.Store)
		if err == io.EOF {
			return
		}
		if err != nil {
			panic(term.SyntaxError("library").Because(fmt.Sprintf("in the library file %s: %v", lib.File, err)))
		}
		if goal := directiveOf(sentence.Term); goal != nil {
			m.Once(term.Pair(term.Colon, scope, scope.Qualify(goal)))
			continue
		}
		c := scope.NewClause(translateIfRule(m, sentence.Term), lib.File, sentence)
		name, args, _ := term.Callable(c.Head)
		m.Add(scope.Own(name, len(args)), c, false)
	}
}
