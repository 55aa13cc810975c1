package prolog

import (
	"chessprolog/prolog/internal/clpfd"
	"chessprolog/prolog/internal/coroutine"
	"chessprolog/prolog/internal/debug"
	"chessprolog/prolog/internal/diagnose"
	"chessprolog/prolog/internal/library"
	"chessprolog/prolog/internal/loader"
	"chessprolog/prolog/internal/machine"
	"chessprolog/prolog/internal/manual"
	"chessprolog/prolog/internal/plunit"
	"chessprolog/prolog/internal/tabling"
)

// installStandard gives m the predicates that every interpreter has, in the order of the reference page.
func installStandard(m *machine.Machine) {
	m.Classify, diagnose.Of(m).FindLoop = library.Classify, debug.FindLoop
	loader.InstallStandard(m, library.With(
		library.Bounds(),
		coroutine.Library(),
		clpfd.Library(),
		tabling.Library(),
		loader.Library(),
		loader.Modules(),
		debug.Library(),
		plunit.Library(),
		manual.Library(),
	))
}
