package host

import (
	"chessprolog/internal/engine/machine"
	"chessprolog/internal/explain/debug"
	"chessprolog/internal/lib/clpfd"
	"chessprolog/internal/lib/coroutine"
	"chessprolog/internal/lib/library"
	"chessprolog/internal/lib/loader"
	"chessprolog/internal/lib/manual"
	"chessprolog/internal/lib/tabling"
	"chessprolog/internal/message"
	"chessprolog/internal/testing/plunit"
)

// installStandard gives m the predicates that every interpreter has, in the order of the reference page.
func installStandard(m *machine.Machine) {
	message.Of(m).FindLoop = debug.FindLoop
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
