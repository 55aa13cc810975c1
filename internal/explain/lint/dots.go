package lint

import (
	"fmt"

	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/message"
)

// This file judges Dict.key, which the loader has made into the goal '.'(Dict, key, Value).

func (w *walk) checkDot(g phrase) {
	dict, function := g.arg(0).term, g.arg(1).term
	written := w.cl.show(term.Pair(syntax.Dot, dict, function))
	call, isCall := function.(*term.Struct)
	switch {
	case isCall && !w.mayBeFunction(call):
		w.warn(w.cl.file, g.layout, "undefined",
			message.NoFunction(call.Functor(), len(call.Args)), message.MayBeStop)
	case w.isFresh(dict):
		w.warn(w.cl.file, g.layout, "never_succeeds",
			fmt.Sprintf("nothing can have bound %s, and %s needs a dict", w.cl.show(dict), written),
			message.DotComesFirst)
	}
}

// mayBeFunction reports whether any module can have the function. Only a run knows the tag, which picks the module.
func (w *walk) mayBeFunction(call *term.Struct) bool {
	k := key{call.Functor(), len(call.Args) + 2}
	mayBeDefinedLater := w.open || w.changing[k]
	isDefined := w.anywhere[k] != nil || w.isLoaded(k)
	return message.IsDictBuiltin(call) || mayBeDefinedLater || isDefined
}
