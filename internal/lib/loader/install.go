package loader

import (
	"fmt"
	"io"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/message"
)

// InstallStandard adds the libraries that come with the host.
func InstallStandard(m *machine.Machine, libs []machine.Library) {
	m.LoadLibrary = func(scope *machine.Scope, lib *machine.Library) { loadLibrary(m, scope, lib) }
	m.OnUnknown = func(p *machine.Proc) *machine.Proc {
		Of(m).warnOfUnknown(p)
		return nil
	}
	m.Libraries = libs
	m.Defer(libs)
}

// Install adds a library.
func Install(m *machine.Machine, lib machine.Library) error {
	m.Libraries = append(m.Libraries, lib)
	if malformed, ok := m.Install(&lib); !ok {
		return fmt.Errorf("library %s: %q is not a mode line like \"name(+In, -Out) is det\"", lib.Title, malformed)
	}
	return nil
}

// loadLibrary reads with the standard operators and flags, whatever the user has made of them.
func loadLibrary(m *machine.Machine, scope *machine.Scope, lib *machine.Library) {
	defer m.Uninterrupted()()
	message.Of(m).Remember(lib.File, lib.Source)
	dialect, src := scope.Syntax(), syntax.TextSource(lib.Source)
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
