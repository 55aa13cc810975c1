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

// Install adds a library. Of its Prolog it reads only the mode lines, and the rest when a predicate is first used.
func Install(m *machine.Machine, lib machine.Library) error {
	m.Libraries = append(m.Libraries, lib)
	for i := range lib.Builtins {
		if b := &lib.Builtins[i]; !m.Define(b) {
			return malformed(lib, b.Modes)
		}
	}
	if lib.Source == "" {
		return nil
	}
	scope := m.NewScope(strings.TrimSuffix(lib.File, ".pl"), lib.Origin)
	loaded := false
	load := func() {
		if !loaded {
			loaded = true
			loadLibrary(m, scope, lib)
		}
	}
	for line := range strings.Lines(lib.Source) {
		line, isModes := strings.CutPrefix(line, "%!")
		if !isModes {
			continue
		}
		sig, ok := machine.ParseModes(strings.TrimSpace(line))
		if !ok {
			return malformed(lib, line)
		}
		m.Autoload(sig, scope, load)
	}
	return nil
}

func malformed(lib machine.Library, modes string) error {
	return fmt.Errorf("library %s: %q is not a mode line like \"name(+In, -Out) is det\"", lib.Title, modes)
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
