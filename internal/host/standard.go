package host

import (
	"slices"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/explain/trace"
	"chessprolog/internal/explain/tree"
	"chessprolog/internal/explain/why"
	"chessprolog/internal/explain/why/hint"
	"chessprolog/internal/lib/clpb"
	"chessprolog/internal/lib/clpfd"
	"chessprolog/internal/lib/coroutine"
	"chessprolog/internal/lib/dict"
	"chessprolog/internal/lib/library"
	"chessprolog/internal/lib/loader"
	"chessprolog/internal/lib/manual"
	"chessprolog/internal/lib/tabling"
	"chessprolog/internal/message"
	"chessprolog/internal/testing/plunit"
)

// installStandard gives m the predicates that every interpreter has, in the order of the reference page.
func installStandard(m *machine.Machine) {
	message.Of(m).FindLoop = why.FindLoop
	message.Of(m).MoveHelps = hint.MoveHelps
	loader.InstallStandard(m, library.With(
		library.Bounds(),
		dict.Library(),
		coroutine.Library(),
		clpfd.Library(),
		clpb.Library(),
		tabling.Library(),
		loader.Library(),
		loader.Modules(),
		loader.Arithmetic(),
		machine.Library{
			Title:    "Debugging and explaining",
			Builtins: slices.Concat(trace.Builtins(), why.Builtins(), tree.Builtins()),
		},
		plunit.Library(),
		manual.Library(),
	))
}
